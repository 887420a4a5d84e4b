/** What a character can do to others: attack, use an ability, or make a manoeuvre. */

import { useQuery } from "../core/hooks.js";
import { t } from "../core/i18n.js";
import { term, terms } from "../core/labels.js";
import { manyField } from "../ui/fields.js";
import { optionalNumberField } from "../ui/typed-fields.js";

/**
 * @typedef {object} Deed
 * @property {string} key empty for a plain attack
 * @property {string} name
 * @property {Api["D10Use"]} use
 * @property {Api["D10Ability"]} [ability]
 * @property {Api["D10Manoeuvre"]} [manoeuvre]
 */
/** @typedef {Record<string, number | null>} Levels by a manoeuvre's id; null leaves it to the server */

/** @type {Api["D10Manoeuvre"][]} */
let manoeuvres = [];

/**
 * The manoeuvres are read when a form first needs them, so that a table opens without them.
 * @param {Session} session
 * @param {Api["D10Character"]} character
 * @returns {[Deed, ...Deed[]]}
 */
export function useDeeds(session, { sheet, derived }) {
  useQuery(manoeuvres.length ? null : true, async () => {
    manoeuvres = (await session.read("list_d10_manoeuvres")).items;
  });
  return [
    { key: "", name: t("verb|Attack"), use: { attack: {} } },
    ...sheet.abilities.flatMap((ability) =>
      ability.use ? { key: `ability ${ability.name}`, name: ability.name, use: ability.use, ability } : [],
    ),
    ...manoeuvres
      .filter(({ rides, requires }) => !rides && (!requires || derived.states?.includes(requires)))
      .map((each) => ({
        key: each.id,
        name: term("d10.manoeuvre.id", each.id),
        use: each.use,
        manoeuvre: each,
      })),
  ];
}

/**
 * A deed's own manoeuvre, and those chosen to go with its attack.
 * @param {Deed} deed
 * @param {string[]} riders
 */
export const manoeuvresOf = ({ manoeuvre, use }, riders) =>
  manoeuvres.filter((each) => each === manoeuvre || (use.attack && riders.includes(each.id)));

/** @param {Bound<string[]>} bound */
export const ridersField = (bound) =>
  manyField(
    t("Manoeuvres"),
    bound,
    terms("d10.manoeuvre.id", ...manoeuvres.flatMap(({ id, rides }) => (rides ? id : []))),
  );

/**
 * @param {Api["D10Manoeuvre"][]} chosen
 * @param {Bound<Levels>} levels
 */
export const levelFields = (chosen, { value, onChange }) =>
  chosen.map(
    ({ id, most_level }) =>
      most_level &&
      optionalNumberField(
        `${t("Level")}: ${term("d10.manoeuvre.id", id)}`,
        { value: value[id] ?? null, onChange: (level) => onChange({ ...value, [id]: level }) },
        1,
        1000,
      ),
  );
