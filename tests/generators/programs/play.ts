// `play URL` plays against a server. With no argument, it reads and writes again each `Shape<TAB>JSON` line.

import { readFileSync } from "node:fs";
import * as api from "./index.js";

async function play(basePath: string): Promise<void> {
  const as = (accessToken?: string | null) => new api.Configuration({ basePath, accessToken: accessToken ?? undefined });
  const check = await new api.D10Api(as()).rollCheck({ checkRequest: { pool: 3, faces: [8, 1, 9] } });
  console.log("check", check.successes);

  const made = await new api.TablesApi(as()).createTable({ newTable: { name: "Пятница 盾" } });
  const tableId = made.table.id;
  const newMember: api.NewMember = { name: "Mei", role: "player" };
  const player = as((await new api.MembersApi(as(made.token)).addMember({ tableId, newMember }))?.token);
  console.log("table", made.table.name, made.table.commitment);

  const rolls = new api.RollsAtATableApi(player);
  const seen = await rolls.rollTableCheck({ tableId, tableCheck: { pool: 4, again: 11, clientSeed: "mine" } });
  if (seen && "data" in seen) console.log("public", seen.data.result.dice.length, seen.proof?.clientSeed, seen.proof?.secret);
  const blind = await rolls.rollTableCheck({ tableId, tableCheck: { pool: 4, visibility: "blind" } });
  if (blind && !("data" in blind)) console.log("blind", blind.type, blind.seq);

  const events = new api.EventsApi(player);
  const whole = await events.syncTable({ tableId });
  const hidden = whole.events.filter((event) => !("data" in event));
  console.log("sync", whole.me.name, whole.resources.member.length, whole.events.length, hidden.length);
  await new api.TablesApi(as(made.token)).updateTable({ tableId, tablePatch: { name: "Saturday" } });
  const delta = await events.syncTable({ tableId, since: whole.asOfSeq, epoch: whole.epoch });
  console.log("delta", delta.table.name, delta.events.length);

  try {
    await rolls.rollTableCheck({ tableId, tableCheck: { pool: 5000 } });
  } catch (error) {
    const problem = api.ProblemFromJSON(await (error as api.ResponseError).response.json());
    console.log("error", problem.status, problem.code);
  }
}

if (process.argv[2]) await play(process.argv[2]);
else
  for (const line of readFileSync(0, "utf-8").trimEnd().split("\n")) {
    const [shape, json] = line.split("\t");
    const call = (suffix: string, value: unknown) => Reflect.get(api, shape + suffix)(value);
    console.log(JSON.stringify(call("ToJSON", call("FromJSON", JSON.parse(json)))));
  }
