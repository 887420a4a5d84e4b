// node verify.mjs export.json: the numbering, the chain and the dice, as docs/fairness.md describes them.
import { createHash, createHmac } from "node:crypto";
import { readFileSync } from "node:fs";

const ORDER = ["results", "result", "active", "passive", "attacker", "defender", "dice", "helpers"];
const diceIn = (value) =>
  Array.isArray(value) ? value.flatMap(diceIn) : !value ? [] : value.sides && "face" in value ? [value] : ORDER.flatMap((name) => diceIn(value[name]));

function* words(secret, clientSeed) {
  for (let n = 0; ; n++) {
    const block = createHmac("sha256", secret).update(`rollwright-v1:${n}:${clientSeed}`).digest();
    for (let at = 0; at < 32; at += 4) yield block.readUInt32BE(at);
  }
}

function holds({ proof, data }) {
  const secret = Buffer.from(proof.secret, "hex"), run = words(secret, proof.client_seed);
  return createHash("sha256").update(secret).digest("hex") === proof.commitment && diceIn(data).every(({ sides, face }) => {
    let word;
    do word = run.next().value; while (word >= 2 ** 32 - (2 ** 32 % sides));
    return face === (word % sides) + 1;
  });
}

const { table, events } = JSON.parse(readFileSync(process.argv[2], "utf8"));
const bad = (seq) => (console.log(`bad ${seq}`), process.exit(1));
let commitment = events[0].data.table.commitment, link = 1, checked = 0;
for (const [index, event] of events.entries()) {
  if (event.seq !== index + 1) bad(index + 1);
  if (!event.proof) continue;
  if (event.proof.commitment !== commitment) bad(event.seq);
  if (event.type !== "hidden") holds(event) ? checked++ : bad(event.seq);
  [commitment, link] = [event.proof.next_commitment, event.seq];
}
if (events.length !== table.seq) bad(Math.min(events.length, table.seq) + 1);
if (commitment !== table.commitment) bad(link);
console.log(`ok ${checked}`);
