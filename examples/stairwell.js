// Makes a table with a fight under way, to try character.html on. It needs only Node.js 20.
//
//     node examples/stairwell.js http://localhost:8000

import { Client } from "../app/rollwright/sdk/index.js";

const url = process.argv[2] ?? "http://localhost:8000";
const server = new Client(url, { token: process.env.ROLLWRIGHT_API_KEY });
const { table, token } = await server.call("create_table", { name: "Friday night" });
const gm = server.with({ table: table.id, token });

const { member } = await gm.call("add_member", { name: "Ann", role: "player" });
const mei = await gm.call("create_d10_character", {
  name: "Lin Mei",
  owner: member.id,
  sheet: {
    attributes: { strength: 2, dexterity: 4, stamina: 3 },
    skills: { firearms: 3 },
    weapons: [
      { name: "Pistol", kind: "gun", damage: 2 },
      { name: "Knife", kind: "melee", damage: 1 },
    ],
  },
});
const ghoul = await gm.call("create_d10_character", {
  name: "Ghoul",
  public_name: "A shape", // which makes its sheet private
  npc: true,
  sheet: { attributes: { strength: 3, stamina: 4 }, skills: { brawl: 2 } },
});
await gm.call("create_d10_combat", {
  name: "The stairwell",
  fighters: [{ character: mei.id }, { character: ghoul.id }],
  faces: [9, 2], // so that Lin Mei goes first
});

const { code } = await gm.with({ actingAs: member.id }).call("create_pairing_code");
console.log(`Ann's pairing code: ${code}`);
console.log(`The GM's console: ${url}/#/join/${table.id}/${token}`);
