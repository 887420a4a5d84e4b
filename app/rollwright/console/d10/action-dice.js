/** Where an extended action's dice come from: a pool that is typed in, or a character's sheet. */

import { formOf, useQuery } from "../core/hooks.js";
import { t } from "../core/i18n.js";
import { div } from "../core/tags.js";
import { againOptions, poolFields, poolOf } from "../roll/inputs.js";
import { selectField } from "../ui/fields.js";
import { numberField, textField } from "../ui/typed-fields.js";
import { idsOf, plainSkills, trainedSkills, traitOptions, traits } from "./traits.js";

/** @typedef {ReturnType<typeof diceOf>} ActionDice */

/** @param {Api["Pool"] & Partial<Api["Action"]>} action */
export const diceOf = (action) => ({
  pool: poolOf(action),
  character: action.character ?? "",
  first: action.traits?.[0] ?? idsOf(traits.attributes)[0] ?? "",
  second: action.traits?.[1] ?? "",
  specialty: action.specialty ?? "",
  modifier: action.modifier ?? 0,
});

/** @param {ActionDice} dice */
const workingOf = ({ first, second, specialty, modifier }) => ({
  traits: [first, second].filter(Boolean),
  specialty: specialty.trim() || null,
  modifier,
});

/**
 * @param {Session} session
 * @param {string} id
 */
function ownSheet(session, id) {
  const sheet = session.d10Character(id);
  return session.may("roll_d10_character_check", sheet) ? sheet : undefined;
}

/**
 * The fields of a request that say what to roll. Another member's sheet is rolled as the action has it.
 * @param {Session} session
 * @param {ActionDice} dice
 */
export function diceBody(session, dice) {
  const { pool, character } = dice;
  if (!character) return pool;
  return { again: pool.again, ...(ownSheet(session, character) && { character, ...workingOf(dice) }) };
}

/**
 * The pool that these dice give now, for their odds.
 * @param {Session} session
 * @param {ActionDice} dice
 * @returns {Query<Api["D10SheetCheckOdds"]> & {pool?: Api["Pool"]}}
 */
export function usePool(session, dice) {
  const { character, pool } = dice;
  const roll = workingOf(dice);
  const query = useQuery(character ? [character, roll] : null, () =>
    session.read("get_d10_character_check_odds", { character_id: character, ...roll }),
  );
  if (!query.answer?.check) return { ...query, pool: character ? undefined : pool };
  // Help that waits on the sheet goes to its next check, and never to an action.
  const help = query.answer.parts.find(({ source }) => source === "help");
  const check = {
    ...query.answer.check,
    pool: query.answer.check.pool - (help?.dice ?? 0),
    again: pool.again,
  };
  const parts = query.answer.parts.filter((part) => part !== help);
  return { ...query, answer: { ...query.answer, check, parts }, pool: poolOf(check) };
}

/**
 * @param {Session} session
 * @param {Bound<ActionDice>} bound
 * @param {Child} [beside] the field that stands beside the pool's size
 * @param {string | null} [present] the action's own character, which may be another member's
 */
export function diceFields(session, bound, beside, present) {
  const { values, bind } = formOf(bound);
  const own = session.d10Characters.filter((each) => ownSheet(session, each.id));
  /** @type {[string, string][]} */
  const sheets = [...new Set([...(present ? [present] : []), ...idsOf(own)])].map((id) => [
    id,
    session.characterName(id),
  ]);
  const source =
    sheets.length > 0 &&
    selectField(t("Dice from"), bind("character"), [["", t("A pool that is typed in")], ...sheets]);
  if (!values.character) return [source && div("wide", source), poolFields(bind("pool"), beside)];

  const sheet = ownSheet(session, values.character);
  const attributes = idsOf(traits.attributes);
  const skills = [...trainedSkills(sheet?.derived.values ?? {}), ...idsOf(plainSkills())];
  /** @type {(chosen: string, ids: string[]) => [string, string][]} */
  const options = (chosen, ids) => traitOptions([...new Set([...ids, chosen])].filter(Boolean));
  return [
    div("wide", source),
    sheet && [
      selectField(t("Attribute"), bind("first"), options(values.first, attributes)),
      selectField(t("Skill or second attribute"), bind("second"), [
        ["", "—"],
        ...options(values.second, [...skills, ...attributes]),
      ]),
      textField(t("Specialty that it calls for"), bind("specialty")),
      numberField(t("Modifier"), bind("modifier"), -1000, 1000),
    ],
    selectField(t("Extra die on"), formOf(bind("pool")).bind("again"), againOptions()),
    beside,
  ];
}
