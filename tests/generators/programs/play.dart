// `play URL` plays against a server. With no argument, it reads and writes again each `Shape<TAB>JSON` line.

import 'dart:convert';
import 'dart:io';

import 'package:rollwright/api.dart';

Future<void> play(String url) async {
  ApiClient as(String? token) =>
      ApiClient(basePath: url, authentication: token == null ? null : (HttpBearerAuth()..accessToken = token));
  final check = await D10Api(as(null)).rollCheck(CheckRequest(pool: 3, faces: Optional.present([8, 1, 9])));
  print('check ${check!.successes}');

  final made = (await TablesApi(as(null)).createTable(NewTable(name: 'Пятница 盾')))!;
  final id = made.table.id, gm = as(made.token);
  final player = as((await MembersApi(gm).addMember(id, NewMember(name: 'Mei', role: NewMemberRoleEnum.player)))!.token);
  print('table ${made.table.name} ${made.table.commitment}');

  final roll = RollsAtATableApi(player).rollTableCheck;
  final seen = (await roll(id, TableCheck(pool: 4, again: Optional.present(11), clientSeed: Optional.present('mine'))))!;
  print('public ${seen.data.value!.result.dice.length} ${seen.proof!.clientSeed.value} ${seen.proof!.secret.value}');
  final blind = (await roll(id, TableCheck(pool: 4, visibility: Optional.present('blind'))))!;
  print('blind ${blind.type} ${blind.seq}');

  final whole = (await EventsApi(player).syncTable(id))!;
  final hidden = whole.events.where((event) => event.type == 'hidden').length;
  print('sync ${whole.me.name} ${whole.resources.member.length} ${whole.events.length} $hidden');
  await TablesApi(gm).updateTable(id, tablePatch: TablePatch(name: Optional.present('Saturday')));
  final delta = (await EventsApi(player).syncTable(id, since: whole.asOfSeq, epoch: whole.epoch))!;
  print('delta ${delta.table.name} ${delta.events.length}');

  try {
    await roll(id, TableCheck(pool: 5000));
  } on ApiException catch (error) {
    final problem = Problem.fromJson(jsonDecode(error.message!))!;
    print('error ${problem.status} ${problem.code}');
  }
}

Future<void> main(List<String> arguments) async {
  if (arguments.isNotEmpty) return play(arguments.single);
  await for (final line in stdin.transform(utf8.decoder).transform(const LineSplitter())) {
    final [name, text] = line.split('\t');
    final shape = const {'Export', 'Sync'}.contains(name) ? 'Model$name' : name; // reserved words
    print(jsonEncode(ApiClient.fromJson(jsonDecode(text), shape)));
  }
}
