/** The kinds of field that several of this game's forms have. */

import { locale, t, WORDS } from "../core/i18n.js";
import { terms } from "../core/labels.js";
import { div } from "../core/tags.js";
import { selectField } from "../ui/fields.js";
import { textField } from "../ui/typed-fields.js";
import { idsOf, plainSkills, traitName, traitOptions, traits } from "./traits.js";

/** @type {[null, string]} */
export const NONE = [null, "—"];

/**
 * Options for every value that the server labels in a set.
 * @param {string} set
 * @returns {[any, string][]}
 */
export const allTerms = (set) =>
  terms(
    set,
    ...Object.keys(WORDS.labels[locale.value] ?? {}).flatMap((key) =>
      key.startsWith(`${set}.`) ? key.slice(set.length + 1) : [],
    ),
  );

/**
 * A field that may be left out. `none` is shown for that.
 * @type {(bound: Bound<any>, none?: unknown) => Bound<any>}
 */
export const optional = ({ value, onChange }, none = null) => ({
  value: value ?? none,
  onChange: (next) => onChange(next === none ? null : next),
});

/**
 * A select for one place in a list. The rest of the list stays.
 * @type {(name: string, list: Bound<any>, options: [string | null, string][], at?: number) => Child}
 */
export function placeField(name, { value, onChange }, options, at = 0) {
  const chosen = value?.[at] ?? null;
  const isListed = options.some(([id]) => id === chosen);
  return selectField(
    name,
    { value: chosen, onChange: (id) => onChange((value ?? []).toSpliced(at, 1, ...(id ? [id] : []))) },
    isListed ? options : [[chosen, traitName(chosen ?? "—")], ...options],
  );
}

/** @param {Bound<any>} pair a check's traits */
export const traitFields = (pair) => [
  placeField(t("Attribute"), pair, traitOptions(idsOf(traits.attributes))),
  placeField(t("Skill"), pair, [NONE, ...traitOptions(idsOf([...plainSkills(), ...traits.attributes]))], 1),
];

export const saveOptions = () => [NONE, ...terms("d10.save", "will", "reflex", "fortitude")];

/** @type {(bound: Bound<any>, name?: string) => Child} */
export const formulaField = (bound, name = t("Amount")) =>
  div("", textField(name, optional(bound, ""), { placeholder: t("number or formula") }));

/** @param {Bound<any>} types */
export const damageTypeField = (types) =>
  placeField(t("Type of damage"), types, [NONE, ...allTerms("d10.types")]);

/** @param {string} name of a meter, or `willpower` */
export const meterName = (name) => (name === "willpower" ? traitName(name) : name);
