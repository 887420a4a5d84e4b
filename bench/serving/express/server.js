// The peer: rpg-dice-roller on Express, as its users would serve it. It has no access log and no metrics.
import { DiceRoll } from "@dice-roller/rpg-dice-roller";
import express from "express";

const app = express();
app.disable("etag"); // no roll is cached, so hashing each answer would only slow the peer
app.use(express.json());
app.post("/roll", (request, response) => {
  const { sides, target, label } = request.body;
  // A roll's own JSON would also work out its least, greatest and mean totals, which nobody asked for.
  const results = sides.map((notation) => new DiceRoll(notation)).map(({ total, output }) => ({ total, output }));
  const against = results[1]?.total ?? target;
  response.json({ label, results, success: against === null ? null : results[0].total >= against });
});
app.listen(Number(process.argv[2]), "127.0.0.1");
