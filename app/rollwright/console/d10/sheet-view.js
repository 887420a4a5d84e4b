/** A whole sheet, to read. Its values are the server's, with every bonus in them. */

import { h } from "preact";
import { useState } from "preact/hooks";
import { t } from "../core/i18n.js";
import { term } from "../core/labels.js";
import { details, div, li, p, small, span, strong, summary, ul } from "../core/tags.js";
import { Line } from "./line-editor.js";
import { CURRENCIES } from "./sheet-fields.js";
import { idsOf, trainedSkills, traitName, traits } from "./traits.js";

/** @param {Api["D10Cost"]} cost */
export const costText = (cost) =>
  CURRENCIES.flatMap((name) => (cost[name] ? `${term("d10.currency", name)} ${cost[name]}` : [])).join(
    " · ",
  ) || "0";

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
 * Its line is asked for when it is unfolded, as a sheet can have hundreds.
 * @param {{session: Session, kind: import("./line-editor.js").Kind, item: import("./line-editor.js").Item}} props
 */
function FoldedItem({ session, kind, item }) {
  const [isOpen, setOpen] = useState(false);
  return details(
    { class: "more", onToggle: () => setOpen(true) },
    summary("", kind === "effect" ? term("d10.effect", item.name) : item.name),
    isOpen && [h(Line, { session, kind, item }), item.description && p("muted message", item.description)],
  );
}

/**
 * @param {Session} session
 * @param {{description?: string | null, sheet: Api["D10Sheet"], derived: Api["D10Derived"]}} character
 */
export function sheetView(session, { description, sheet, derived: { values } }) {
  /** @type {(title: string, kind: import("./line-editor.js").Kind, items: {name: string}[]) => Child} */
  const itemList = (title, kind, items) =>
    items.length > 0 &&
    titled(
      title,
      items.map((item) => h(FoldedItem, { session, kind, item })),
    );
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
    itemList(t("Weapons"), "weapon", sheet.weapons),
    itemList(t("Abilities"), "ability", sheet.abilities),
    itemList(t("Effects"), "effect", sheet.effects),
    titled(t("Other numbers"), valueList([[t("Size"), sheet.size], ...Object.entries(sheet.custom)])),
  );
}
