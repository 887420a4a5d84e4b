// Rolls a check at a new table, then an extended action to its end, with the TypeScript client.
//
//     make node_modules && npm run example -- http://localhost:8000

import { Client } from "rollwright";
import { describe } from "./events.js";

const service = new Client(process.argv[2] ?? "http://localhost:8000", { token: process.env.ROLLWRIGHT_API_KEY });
const { table, token } = await service.call("create_table", { name: "Friday night" });
const gm = service.with({ table: table.id, token: token! });
console.log(`Table ${table.id}`);

const check = await gm.call("roll_table_check", { pool: 7, dc: 3, label: "Find a publisher" });
// A player's blind roll comes back hidden. Event types are an open set, so narrow by `data`, not by `type`.
if ("data" in check) {
  const { dice, successes } = check.data.result;
  console.log(`Rolled ${dice.map((die) => die.face).join(" ")}: ${successes} successes`);
}

let action = await gm.call("create_action", {
  name: "Write a novel",
  pool: 5,
  dc: 15,
  deadline_periods: 12,
  period: { unit: "week" },
});
const log = await gm.call("list_events");
console.log(`So far: ${log.items.map(describe).join("; ")}`);

while (action.status === "active") {
  action = (await gm.call("roll_action", { action_id: action.id }, { version: action.version })).data.action;
  console.log(`Week ${action.periods_elapsed}: ${action.successes} of ${action.dc}, ${action.status}`);
}

const refusal = await gm.dryRun("roll_action", { action_id: action.id });
console.log(`One more week: ${refusal?.code}`);
