/** A rolled contest: each side's dice, who helped it, and what it lost. */

import { t } from "../core/i18n.js";
import { term } from "../core/labels.js";
import { div, p, small, strong } from "../core/tags.js";
import { sideResult, sum, verdict, winsBadge } from "../roll/result-parts.js";
import { diceRow } from "../ui/dice.js";
import { badge } from "../ui/notices.js";

/** @typedef {Extract<import("../roll/rolls.js").Roll, {kind: "aspects.contest"}>} Contest */
/** @typedef {"attacker" | "defender"} Role */
/** @typedef {(id: string) => string} NameOf */

/**
 * An Aspect's name, with its character's if that is an ally of the side.
 * @param {Partial<Api["Used"]>} used
 * @param {Api["Used"] | null | undefined} side
 * @param {NameOf} nameOf
 */
const aspectName = ({ character, aspect }, side, nameOf) =>
  character && character !== side?.character ? `${nameOf(character)}: ${aspect}` : aspect;

/**
 * The ranks that a side really lost. A result's own figures are costs, which can exceed the ranks left.
 * @param {Role} role
 * @param {Contest} contest
 * @param {NameOf} nameOf
 * @returns {[cause: "armor" | "damage" | "overload", ranks: number, whose?: string | null][]}
 */
function lossesOf(role, { request, result, losses }, nameOf) {
  const [side, rolled] = [request[role], result[role]];
  if (!side || !rolled) return [];
  if (!losses) {
    return [
      ["armor", rolled.armor_damage],
      ["damage", rolled.damage_taken],
      ["overload", Math.min(rolled.overload_cost, side.rank - rolled.damage_taken)],
    ];
  }
  /** @type {(loss: Api["Loss"], used?: Api["Used"] | null) => boolean} */
  const isOf = (loss, used) => loss.character === used?.character && loss.aspect_id === used.aspect_id;
  return losses
    .filter((loss) => isOf(loss, side) || isOf(loss, side.armor))
    .map((loss) =>
      isOf(loss, side) ? [loss.cause, loss.ranks] : ["armor", loss.ranks, aspectName(loss, side, nameOf)],
    );
}

/**
 * @param {Role} role
 * @param {Contest} contest
 * @param {NameOf} nameOf
 */
function drawSide(role, contest, nameOf) {
  const { request, result } = contest;
  const [side, rolled, won] = [request[role], result[role], result.winner === role];
  // Only the attacker succeeds or fails against an obstacle or a target. A green mark on those misleads.
  const hasObstacle = Boolean(request.attacker?.character) && !request.defender?.character;
  const isTest = hasObstacle || result.target !== null;
  const mark = isTest ? role === "attacker" && result.winner !== "tie" && verdict(won) : winsBadge(won);
  if (!rolled)
    return sideResult(strong("", t("Obstacle")), sum([], result.target ?? 0, { name: t("Target") }));

  const onDice = rolled.dice.reduce((total, die) => total + die.face, 0);
  const help = rolled.helpers.reduce((total, helper) => total + helper.added, 0);
  /** @type {[number, string][]} */
  const terms = [
    [onDice, t("on the dice")],
    [help, t("help")],
    [rolled.total - onDice - help, t("modifier")],
  ];
  const rolls = rolled.dice.length > 0;
  const cancelled = result.cancelled && !won && side?.cancel_with;
  const unnamed = hasObstacle ? t("Obstacle") : term("aspects.winner", role);
  return sideResult(
    [
      strong("", side?.character ? `${nameOf(side.character)} · ${side.aspect}` : unnamed),
      small("muted", `${t("Rank")} ${rolled.effective_rank}`, rolls && ` · ${rolled.notation}`),
      mark,
    ],
    diceRow(rolled.dice),
    rolled.helpers.map((helper, index) => {
      const name = aspectName(side?.helpers?.[index] ?? {}, side, nameOf) ?? `${t("Rank")} ${helper.rank}`;
      return [small("muted", `${t("Help")} · ${name}: +${helper.added}`), diceRow(helper.dice)];
    }),
    div(
      "row",
      sum(rolls ? terms : [], rolled.total, { name: rolls ? t("Total") : t("Target") }),
      side?.immune && badge(t("Cannot be harmed this way"), "accent", "shield"),
      cancelled && badge(`${t("Cancels with")} · ${aspectName(cancelled, side, nameOf)}`, "accent", "shield"),
      lossesOf(role, contest, nameOf).map(([cause, ranks, whose]) => {
        const costs = {
          armor: t("Armour −{ranks}", { ranks }),
          damage: t("Damage −{ranks}", { ranks }),
          overload: t("Overload −{ranks}", { ranks }),
        };
        const text = [costs[cause], whose].filter(Boolean).join(" · ");
        return ranks > 0 && badge(text, cause === "damage" ? "bad" : "warn");
      }),
    ),
  );
}

/**
 * @param {Contest} contest
 * @param {NameOf} nameOf
 */
export const drawContest = (contest, nameOf) =>
  div(
    "roll",
    div("sides", drawSide("attacker", contest, nameOf), drawSide("defender", contest, nameOf)),
    contest.result.winner === "tie" && p("", badge(t("Tie"), "", "equal")),
    contest.result.cancelled && p("", badge(t("The damage is cancelled"), "accent", "shield")),
  );
