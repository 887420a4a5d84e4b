/** A use of an ability or a manoeuvre: the user's dice, and each target's dice and damage. */

import { term } from "../core/labels.js";
import { div, p, small, strong } from "../core/tags.js";
import { badge } from "../ui/notices.js";
import { working } from "./sheet-rolls.js";
import { conditionBadge, stateBadge } from "./wound-track.js";

/** @import { Roll } from "../roll/rolls.js" */

const WOUNDS = /** @type {const} */ (["bashing", "lethal", "aggravated"]);

/**
 * @param {Extract<Roll, {kind: "d10.use"}>} roll
 * @param {(id: string) => string} nameOf
 * @param {(request: Api["Check"], result: Api["CheckResult"]) => Child} drawCheck
 */
export function drawUse({ data }, nameOf, drawCheck) {
  /** @param {Pick<Api["D10TargetRoll"], "request" | "result" | "parts">} check */
  const drawn = ({ request, result, parts }) =>
    request && result && [parts && working(parts, request), drawCheck(request, result)];
  const targets = "targets" in data ? data.targets : [{ ...data, character: data.defender }];
  return div(
    "roll",
    drawn(data),
    targets.map(({ character, rolls, dealt, dead, condition }) =>
      div(
        "roll",
        p(
          "row",
          strong("", nameOf(character)),
          WOUNDS.map(
            (wound) =>
              !!dealt?.[wound] && badge(`${term("d10.wound", wound)} +${dealt[wound]}`, "bad", "bolt"),
          ),
          dead ? stateBadge("dead") : conditionBadge(condition),
        ),
        rolls?.map((each) => each.result && [small("muted", term("d10.purpose", each.purpose)), drawn(each)]),
      ),
    ),
  );
}
