// `Play URL` plays against a server. With no argument, it reads and writes again each `Shape<TAB>JSON` line.

import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.util.List;
import rollwright.ApiClient;
import rollwright.ApiException;
import rollwright.api.*;
import rollwright.model.*;

public class Play {
    static final ObjectMapper JSON = new ApiClient().getObjectMapper();
    static final PrintStream OUT = new PrintStream(System.out, true, StandardCharsets.UTF_8);

    static ApiClient client(String url, String token) {
        var client = new ApiClient();
        client.updateBaseUri(url);
        return token == null ? client : client.setRequestInterceptor(each -> each.header("Authorization", "Bearer " + token));
    }

    static Object roll(ApiClient player, String id, TableCheck check) throws ApiException {
        var request = RollsAtATableApi.APIRollTableCheckRequest.newBuilder().tableId(id).tableCheck(check).build();
        return new RollsAtATableApi(player).rollTableCheck(request).getActualInstance();
    }

    static void play(String url) throws Exception {
        var anyone = client(url, null);
        var checkRequest = new CheckRequest().pool(3).faces(List.of(8L, 1L, 9L));
        var check = new D10Api(anyone).rollCheck(D10Api.APIRollCheckRequest.newBuilder().checkRequest(checkRequest).build());
        OUT.println("check " + check.getSuccesses());

        var newTable = new NewTable().name("Пятница 盾");
        var made = new TablesApi(anyone).createTable(TablesApi.APICreateTableRequest.newBuilder().newTable(newTable).build());
        var id = made.getTable().getId();
        var gm = client(url, made.getToken());
        var mei = new NewMember().name("Mei").role(NewMember.RoleEnum.PLAYER);
        var added = new MembersApi(gm).addMember(MembersApi.APIAddMemberRequest.newBuilder().tableId(id).newMember(mei).build());
        var player = client(url, added.getToken());
        OUT.println("table " + made.getTable().getName() + " " + made.getTable().getCommitment());

        var seen = (CheckEvent) roll(player, id, new TableCheck().pool(4).again(11).clientSeed("mine"));
        var proof = seen.getProof();
        OUT.println("public " + seen.getData().getResult().getDice().size() + " " + proof.getClientSeed() + " " + proof.getSecret());
        var blind = (HiddenEvent) roll(player, id, new TableCheck().pool(4).visibility(TableCheck.VisibilityEnum.BLIND));
        OUT.println("blind " + blind.getType() + " " + blind.getSeq());

        var sync = EventsApi.APISyncTableRequest.newBuilder().tableId(id);
        var whole = new EventsApi(player).syncTable(sync.build());
        var hidden = whole.getEvents().stream().filter(event -> event.getActualInstance() instanceof HiddenEvent).count();
        OUT.printf("sync %s %d %d %d%n", whole.getMe().getName(), whole.getResources().getMember().size(), whole.getEvents().size(), hidden);
        var patch = new TablePatch().name("Saturday");
        new TablesApi(gm).updateTable(TablesApi.APIUpdateTableRequest.newBuilder().tableId(id).tablePatch(patch).build());
        var delta = new EventsApi(player).syncTable(sync.since(whole.getAsOfSeq()).epoch(whole.getEpoch()).build());
        OUT.println("delta " + delta.getTable().getName() + " " + delta.getEvents().size());

        try {
            roll(player, id, new TableCheck().pool(5000));
        } catch (ApiException error) {
            var problem = JSON.readValue(error.getResponseBody(), Problem.class);
            OUT.println("error " + problem.getStatus() + " " + problem.getCode());
        }
    }

    public static void main(String[] arguments) throws Exception {
        if (arguments.length > 0) {
            play(arguments[0]);
            return;
        }
        for (var line : new String(System.in.readAllBytes(), StandardCharsets.UTF_8).split("\n")) {
            var parts = line.split("\t");
            OUT.println(JSON.writeValueAsString(JSON.readValue(parts[1], Class.forName("rollwright.model." + parts[0]))));
        }
    }
}
