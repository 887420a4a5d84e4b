/** Scoring d10 rolls again, so that a server cannot show true dice with a false count of successes. */

import { checksOf } from "../roll/rolls.js";

/** @import { Roll } from "../roll/rolls.js" */

/**
 * What a pool's result must say, given its faces. With too few faces or too many, its `dice` differ.
 * @param {Api["Pool"]} request
 * @param {Api["Die"][]} rolled
 */
function scorePool(request, rolled) {
  const { pool, again, bonus_successes: bonus, lost_successes: lost, halved } = request;
  const luck = request.luck ?? 0;
  const chance = pool <= 0;
  const [successFrom, againFrom] = chance ? [10 - luck, Math.max(again, 10)] : [8, again];
  /** @type {(number | null)[]} one for each die that is owed */
  const parents = Array(Math.min(Math.max(pool, 1), rolled.length + 1)).fill(null);
  const dice = [];
  for (const [index, parent] of parents.entries()) {
    const face = rolled[index]?.face ?? 0;
    dice.push({ sides: 10, face, success: face >= successFrom, again: face >= againFrom, parent });
    if (face >= againFrom) parents.push(index);
  }
  const hits = dice.filter((die) => die.success).length;
  const bonusApplied = hits > lost && !chance ? bonus : 0;
  return {
    dice,
    successes: Math.floor((Math.max(hits - lost, 0) + bonusApplied) / (halved ? 2 : 1)),
    rolled_successes: hits,
    bonus_applied: bonusApplied,
    ones: dice.filter((die) => die.face === 1).length,
    chance_die: chance,
    dramatic_failure: chance && !luck && dice[0]?.face === 1,
  };
}

/**
 * @param {Api["Pool"] & {dc?: number | null, step_dc?: number | null}} request a check's, or a period's
 * @param {Api["CheckResult"]} result
 */
function scoreCheck(request, result) {
  const scored = scorePool(request, result.dice);
  const dc = request.dc ?? request.step_dc ?? null;
  const margin = dc === null ? null : scored.successes - dc;
  return { ...scored, dc, margin, success: margin === null ? null : margin >= 0 };
}

/**
 * @param {Api["OpposedCheck"]} request
 * @param {Api["OpposedResult"]} result
 */
function scoreOpposed(request, result) {
  const active = scorePool(request.active, result.active.dice);
  const passive = scorePool(request.passive, result.passive.dice);
  const needed = request.ties === "passive" ? passive.successes + 1 : Math.max(passive.successes, 1);
  const winner = active.successes >= needed ? "active" : "passive";
  return { active, passive, winner, margin: active.successes - passive.successes };
}

/**
 * Whether a result has all that is expected of it. It may have more fields, but no more dice.
 * @param {any} result
 * @param {unknown} expected
 * @returns {boolean}
 */
function agrees(result, expected) {
  if (!(expected instanceof Object)) return result === expected;
  if (Array.isArray(expected) && result?.length !== expected.length) return false;
  return Object.entries(expected).every(([name, part]) => agrees(result?.[name], part));
}

/** @param {{request: Api["Pool"] | null, result: Api["CheckResult"] | null}} check */
const isCheckScoredRight = ({ request, result }) =>
  request && result ? agrees(result, scoreCheck(request, result)) : request === result;

/**
 * Whether a roll's result follows from its request and its faces. Those of other games are not scored.
 * @param {Roll} roll
 */
export function isScoredRight(roll) {
  const { kind, request, result } = roll;
  switch (kind) {
    case "d10.use":
      return checksOf(roll.data).every(isCheckScoredRight);
    case "d10.check":
    case "d10.sheet_roll":
      return isCheckScoredRight({ request, result });
    case "d10.opposed_check":
      return agrees(result, scoreOpposed(request, result));
    case "d10.initiative": {
      if (!request || !result) return request === result;
      return agrees(result, { dice: request.characters.map(() => ({ sides: 10 })) });
    }
    default:
      return true;
  }
}
