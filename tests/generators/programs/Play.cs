// `Play URL` plays against a server. With no argument, it reads and writes again each `Shape<TAB>JSON` line.

using System;
using System.Collections.Generic;
using System.Linq;
using System.Text.Json;
using Microsoft.Extensions.DependencyInjection;
using Rollwright.Api;
using Rollwright.Client;
using Rollwright.Extensions;
using Rollwright.Model;

T As<T>(string token) => new Func<IServiceCollection, T>(services => {
    services.AddLogging().AddApi(host => host
        .AddTokens(new BearerToken(token))
        .AddTokens(new ApiKeyToken("", ClientUtils.ApiKeyHeader.Ticket))
        .AddApiHttpClients(client => client.BaseAddress = new Uri(args[0])));
    return services.BuildServiceProvider().GetRequiredService<T>();
})(new ServiceCollection());

Console.OutputEncoding = new System.Text.UTF8Encoding();
if (args.Length == 0) {
    var json = As<JsonSerializerOptionsProvider>("").Options;
    while (Console.ReadLine()?.Split('\t') is [var name, var text]) {
        var shape = Type.GetType("Rollwright.Model." + (name == "Action" ? "ExtendedAction" : name), throwOnError: true);
        Console.WriteLine(JsonSerializer.Serialize(JsonSerializer.Deserialize(text, shape, json), shape, json));
    }
    return;
}

var check = await As<ID10Api>("").RollCheckAsync(new CheckRequest(3, faces: new List<long> { 8, 1, 9 }));
Console.WriteLine($"check {check.Ok().Successes}");

var made = (await As<ITablesApi>("").CreateTableAsync(new NewTable("Пятница 盾"))).Created();
var id = made.Table.Id;
var player = (await As<IMembersApi>(made.Token).AddMemberAsync(id, new NewMember("Mei", NewMember.RoleEnum.Player))).Created().Token;
Console.WriteLine($"table {made.Table.Name} {made.Table.Commitment}");

var rolls = As<IRollsAtATableApi>(player);
var seen = (await rolls.RollTableCheckAsync(id, new TableCheck(4, again: 11, clientSeed: "mine"))).Created();
Console.WriteLine($"public {seen.Data.Result.Dice.Count} {seen.Proof.ClientSeed} {seen.Proof.Secret}");
var blind = (await rolls.RollTableCheckAsync(id, new TableCheck(4, visibility: "blind"))).Created();
Console.WriteLine($"blind {blind.Type} {blind.Seq}");

var whole = (await As<IEventsApi>(player).SyncTableAsync(id)).Ok();
var hidden = whole.Events.Count(each => each.Type == "hidden");
Console.WriteLine($"sync {whole.Me.Name} {whole.Resources.Member.Count} {whole.Events.Count} {hidden}");
await As<ITablesApi>(made.Token).UpdateTableAsync(id, tablePatch: new TablePatch(name: "Saturday"));
var delta = (await As<IEventsApi>(player).SyncTableAsync(id, since: whole.AsOfSeq, epoch: whole.Epoch)).Ok();
Console.WriteLine($"delta {delta.Table.Name} {delta.Events.Count}");

var problem = (await rolls.RollTableCheckAsync(id, new TableCheck(5000))).UnprocessableContent();
Console.WriteLine($"error {problem.Status} {problem.Code}");
