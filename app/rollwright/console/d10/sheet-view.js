/** A whole sheet, to read. Its values are the server's, with every bonus in them. */

import { t, tn } from "../core/i18n.js";
import { term } from "../core/labels.js";
import { div, li, p, small, span, strong, ul } from "../core/tags.js";
import { CURRENCIES } from "./sheet-fields.js";
import { idsOf, trainedSkills, traitName, traits } from "./traits.js";

/** @param {{to: string, amount: number}[]} bonuses */
export const bonusesText = (bonuses) =>
  bonuses
    .filter(({ amount }) => typeof amount === "number")
    .map(({ to, amount }) => `${traitName(to)} ${amount < 0 ? "−" : "+"}${Math.abs(amount)}`)
    .join(", ");

/** @param {Api["D10Cost"]} cost */
export const costText = (cost) =>
  CURRENCIES.flatMap((name) => (cost[name] ? `${term("d10.currency", name)} ${cost[name]}` : [])).join(
    " · ",
  ) || "0";

/** @param {Api["D10Effect"]} effect */
export const effectText = ({ name, rounds }) =>
  rounds ? `${name} · ${tn("{n} round", "{n} rounds", rounds)}` : name;

/** @param {[name: string, value: number, note?: string][]} values */
export const valueList = (values) =>
  ul(
    "values",
    values.map(([name, value, note]) =>
      li("", span("grow", name, note && small("muted", note)), " ", strong("", value)),
    ),
  );

/**
 * Those that are not 0.
 * @param {Record<string, number>} values
 */
export const derivedValues = (values) =>
  valueList(idsOf(traits.derived).flatMap((id) => (values[id] ? [[traitName(id), values[id]]] : [])));

/** @type {(title: string, content: Child) => Child} */
const titled = (title, content) => div("", p("small-heading", title), content);

/**
 * @template {{name: string}} Item
 * @param {string} title
 * @param {Item[]} items
 * @param {(item: Item) => unknown[]} notes
 */
const itemList = (title, items, notes) =>
  items.length > 0 &&
  titled(
    title,
    ul(
      "sheet",
      items.map((item) =>
        li("", div("", item.name, small("muted message", notes(item).filter(Boolean).join(" · ")))),
      ),
    ),
  );

/** @param {Api["D10Weapon"]} weapon */
const weaponNotes = (weapon) => [
  term("d10.weapon.kind", weapon.kind),
  `${t("Damage")} ${weapon.damage}`,
  term("d10.wound", weapon.wound),
  weapon.specialty && `${t("Specialty")}: ${weapon.specialty}`,
  weapon.again !== 10 && `${t("Extra die on")}: ${weapon.again > 10 ? t("Never") : `${weapon.again}+`}`,
  weapon.piercing && `${t("Piercing")} ${weapon.piercing}`,
  weapon.high_speed && `${t("High speed")} ${weapon.high_speed}`,
  weapon.strength && `${t("The bow’s strength")} ${weapon.strength}`,
  weapon.bonus_successes && `${t("Bonus successes")} ${weapon.bonus_successes}`,
  weapon.touch && t("Touch attack"),
];

/** @param {Api["D10Character"]} character */
export function sheetView({ description, sheet, derived: { values } }) {
  /** @param {string[]} ids */
  const traitList = (ids) =>
    valueList(ids.map((id) => [traitName(id), values[id] ?? 0, sheet.specialties[id]?.join(", ")]));
  const skills = trainedSkills(values);
  return div(
    "stack tight",
    description && p("message", description),
    titled(t("Attributes"), traitList(idsOf(traits.attributes))),
    skills.length > 0 && titled(t("Skills"), traitList(skills)),
    titled(t("Derived values"), derivedValues(values)),
    itemList(t("Weapons"), sheet.weapons, weaponNotes),
    itemList(t("Abilities"), sheet.abilities, ({ level, bonuses, description }) => [
      level && `${t("Feat level")} ${level}`,
      bonusesText(bonuses),
      description,
    ]),
    itemList(t("Effects"), sheet.effects, ({ rounds, bonuses }) => [
      rounds && tn("{n} round", "{n} rounds", rounds),
      bonusesText(bonuses),
    ]),
    titled(t("Other numbers"), valueList([[t("Size"), sheet.size], ...Object.entries(sheet.custom)])),
  );
}
