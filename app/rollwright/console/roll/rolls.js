/** The rolls inside an event or a command's answer, in the order in which their dice were drawn. */

/**
 * @typedef {{kind: "d10.check", request: Api["Pool"], result: Api["CheckResult"] & {period?: number},
 *      periodLabel?: string | null}
 *   | {kind: "d10.opposed_check", request: Api["OpposedCheck"], result: Api["OpposedResult"]}
 *   | {kind: "d10.sheet_roll", request: Api["Check"] | null, result: Api["CheckResult"] | null,
 *      data: Api["D10CharacterChecked"] | Api["D10CharacterAttacked"]}
 *   | {kind: "d10.use", request: null, result: Api["CheckResult"] | null,
 *      data: Api["D10CharacterUsed"] | Api["D10CharacterAttacked"]}
 *   | {kind: "d10.initiative", request: Api["D10Initiative"] | null, result: Api["D10InitiativeResult"] | null}
 *   | {kind: "aspects.contest", request: Partial<Api["SheetContest"]>, result: Api["ContestResult"],
 *      losses?: Api["Loss"][]}
 *   | {kind: "dice", request: unknown, result: Api["PlainResult"]}} Roll
 */

/**
 * @param {string} type an event's type
 * @param {any} data
 * @returns {Roll[]}
 */
export function rollsIn(type, data) {
  const { request, result, results, losses } = data;
  switch (type) {
    case "d10.check":
    case "d10.opposed_check":
      return [{ kind: type, request, result }];
    case "d10.character.checked":
    case "d10.character.attacked":
    case "d10.character.used": {
      if (!(data.targets || data.rolls || "sure_successes" in data)) {
        return [{ kind: "d10.sheet_roll", request, result, data }];
      }
      // Its first dice stand for all in saying where they came from.
      const first = checksOf(data).find((check) => check.result)?.result ?? null;
      return [{ kind: "d10.use", request: null, result: first, data }];
    }
    case "d10.character.rested":
    case "d10.character.gene_lock_closed":
      return (data.rolls ?? []).map((/** @type {Api["D10SaveRoll"]} */ { request, result }) => ({
        kind: "d10.check",
        request,
        result,
      }));
    case "d10.character.gene_lock_tried":
      return result ? [{ kind: "dice", request, result }] : [];
    case "d10.character.meditated":
    case "d10.character.condition_resisted":
      return result ? [{ kind: "d10.check", request, result }] : [];
    case "d10.character.opposed": {
      const [side, other] = ["active", "passive"].filter((each) => result[each]);
      if (other) return [{ kind: "d10.opposed_check", request, result }];
      // A side that failed with no roll has no dice, and the other's are an open check.
      const open = { dc: null, margin: null, success: null, source: result.source };
      return side
        ? [{ kind: "d10.check", request: request[side], result: { ...result[side], ...open } }]
        : [];
    }
    case "d10.combat.created":
    case "d10.combat.joined":
      return [{ kind: "d10.initiative", request, result }];
    case "aspects.contest":
    case "aspects.character.contested":
    case "aspects.conflict.round":
      return [{ kind: "aspects.contest", request, result, losses }];
    case "d10.extended_action.rolled":
      return results.map((/** @type {Api["PeriodResult"]} */ result) => ({
        kind: "d10.check",
        request,
        result,
        periodLabel: data.action?.period.label,
      }));
    case "command":
      return results;
    default:
      return [];
  }
}

/**
 * The user's check, and then each roll on a target or by it.
 * @param {Api["D10CharacterUsed"] | Api["D10CharacterAttacked"]} data
 * @returns {{request: Api["Check"] | null, result: Api["CheckResult"] | null}[]}
 */
export const checksOf = (data) => [
  data,
  ...("targets" in data ? data.targets : [data]).flatMap((target) => target.rolls ?? []),
];

/**
 * @param {Roll} roll
 * @returns {Api["Die"][]}
 */
export function diceOf(roll) {
  const { kind, result } = roll;
  if (kind === "d10.use") return checksOf(roll.data).flatMap((check) => check.result?.dice ?? []);
  if (kind === "d10.opposed_check") return [...result.active.dice, ...result.passive.dice];
  if (kind !== "aspects.contest") return result?.dice ?? [];
  return [result.attacker, result.defender].flatMap((side) =>
    side ? [side, ...side.helpers].flatMap((each) => each.dice) : [],
  );
}
