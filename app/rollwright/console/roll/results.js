/** A roll's dice, its verdict, and the sum that explains its total. */

import { drawContest } from "../aspects/contest-result.js";
import { t, tn } from "../core/i18n.js";
import { term } from "../core/labels.js";
import { div, small, span, strong } from "../core/tags.js";
import { drawInitiative, drawSheetRoll } from "../d10/sheet-rolls.js";
import { drawUse } from "../d10/use-rolls.js";
import { diceRow } from "../ui/dice.js";
import { badge } from "../ui/notices.js";
import { sideResult, sum, verdict, winsBadge } from "./result-parts.js";

/** @import { Roll } from "./rolls.js" */

/**
 * @param {Api["PoolResult"]} result
 * @param {{bonus_successes?: number | null}} request
 * @param {Child[]} after
 */
function pool(result, request, ...after) {
  const { successes, rolled_successes: rolled, bonus_applied: bonus } = result;
  /** @type {[number, string][]} */
  const terms = [
    [rolled, t("on the dice")],
    [successes - rolled - bonus, t("lost")],
    [bonus, t("bonus")],
  ];
  return [
    diceRow(result.dice),
    div(
      "row",
      sum(terms, successes, { unit: tn("after a number|success", "successes", successes) }),
      ...after,
      result.chance_die && badge(t("Chance die"), "warn"),
      result.dramatic_failure && badge(t("Dramatic failure"), "bad", "warning"),
    ),
    Boolean(request.bonus_successes) &&
      !bonus &&
      small("muted", t("This roll did not earn its bonus successes.")),
  ];
}

/**
 * @param {Roll} roll
 * @param {(id: string) => string} [nameOf] names a stored character
 * @returns {Child}
 */
export function drawRoll(roll, nameOf = String) {
  switch (roll.kind) {
    case "d10.check": {
      const { result, periodLabel } = roll;
      const against = result.dc !== null && span("muted", t("against DC {dc}", { dc: result.dc }));
      return div(
        "roll",
        result.period &&
          small(
            "muted",
            periodLabel ? `${periodLabel} ${result.period}` : t("Period {period}", { period: result.period }),
          ),
        pool(result, roll.request, against, verdict(result.success)),
      );
    }
    case "d10.opposed_check":
      return div(
        "roll sides",
        /** @type {const} */ (["active", "passive"]).map((role) =>
          sideResult(
            [strong("", term("d10.winner", role)), winsBadge(roll.result.winner === role)],
            pool(roll.result[role], roll.request[role]),
          ),
        ),
      );
    case "d10.sheet_roll": {
      const { request, result } = roll;
      return drawSheetRoll(
        roll,
        nameOf,
        request && result && drawRoll({ kind: "d10.check", request, result }),
      );
    }
    case "d10.use":
      return drawUse(roll, nameOf, (request, result) => drawRoll({ kind: "d10.check", request, result }));
    case "d10.initiative":
      return drawInitiative(roll, nameOf);
    case "aspects.contest":
      return drawContest(roll, nameOf);
    case "dice":
      return div(
        "roll",
        diceRow(roll.result.dice),
        div("row", sum([], roll.result.total, { name: t("Total") }), verdict(roll.result.success)),
      );
  }
}
