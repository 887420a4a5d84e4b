/** A sheet's attributes, skills and saves, as buttons that choose what to roll. */

import { t } from "../core/i18n.js";
import { term } from "../core/labels.js";
import { button as buttonTag, details, div, span, strong, summary } from "../core/tags.js";
import { idsOf, isAttribute, trainedSkills, traitName, traits } from "./traits.js";

/** @typedef {{traits: string[], save: typeof SAVES[number] | null}} Pick */

const SAVES = /** @type {const} */ (["will", "reflex", "fortitude"]);

/**
 * A check takes two traits at most, so a new one replaces the one that it cannot go with.
 * @param {string[]} chosen
 * @param {string} tapped
 */
function afterTap(chosen, tapped) {
  if (chosen.includes(tapped)) return chosen.filter((id) => id !== tapped);
  const [attribute, skill] = [chosen.findLast(isAttribute), chosen.find((id) => !isAttribute(id))];
  const next = !isAttribute(tapped) ? [attribute, tapped] : skill ? [tapped, skill] : [attribute, tapped];
  return next.filter((id) => id !== undefined);
}

/**
 * @param {string} name
 * @param {boolean} pressed
 * @param {() => void} onClick
 * @param {number} [value]
 */
export const chip = (name, pressed, onClick, value) =>
  buttonTag(
    { type: "button", class: "chip", "aria-pressed": pressed, onClick },
    span("", name),
    value !== undefined && [" ", strong("", value)],
  );

/** @type {(name: string, chips: Child[], className?: string) => Child} */
export const chipGroup = (name, chips, className = "") =>
  chips.length > 0 && div({ class: `chip-group ${className}`, role: "group", "aria-label": name }, chips);

/**
 * @param {Record<string, number>} values
 * @param {Pick} pick
 * @param {(pick: Pick) => void} onPick
 * @param {boolean} savesOnly
 */
export function traitPicker(values, pick, onPick, savesOnly) {
  /** @param {string} id */
  const traitChip = (id) =>
    chip(
      traitName(id),
      pick.traits.includes(id),
      () => onPick({ traits: afterTap(pick.traits, id), save: null }),
      values[id] || (isAttribute(id) ? 0 : undefined),
    );
  /** @param {typeof SAVES[number]} save */
  const saveChip = (save) =>
    chip(term("d10.save", save), pick.save === save, () =>
      onPick({ traits: [], save: pick.save === save ? null : save }),
    );
  const untrained = idsOf(traits.skills).filter((id) => !values[id]);
  return div(
    "trait-picker",
    !savesOnly && [
      chipGroup(t("Attributes"), idsOf(traits.attributes).map(traitChip), "attributes"),
      chipGroup(t("Skills"), trainedSkills(values).map(traitChip)),
      details(
        "more",
        summary("", t("Untrained skills")),
        chipGroup(t("Untrained skills"), untrained.map(traitChip)),
      ),
    ],
    chipGroup(t("Saves"), SAVES.map(saveChip), "saves"),
  );
}
