/** The terms on which Aspects are bought: the Build view's own, or a table's. */

import { formOf } from "../core/hooks.js";
import { t } from "../core/i18n.js";
import { terms } from "../core/labels.js";
import { details, p, summary } from "../core/tags.js";
import { selectField } from "../ui/fields.js";
import { numberField, optionalNumberField } from "../ui/typed-fields.js";
import { aspectEditor } from "./editor.js";

/**
 * @typedef {object} BuildTerms
 * @property {number | null} budget
 * @property {number} max_rank
 * @property {Api["Rung"]["access"]} access
 * @property {import("./rows.js").Row[]} template
 */

/** @param {Bound<BuildTerms["access"]>} bound */
export const accessField = (bound) =>
  selectField(t("Access"), bound, terms("aspects.access", "mundane", "ether", "empyrean"));

/** @param {Bound<BuildTerms>} bound */
export function termsFields(bound) {
  const { bind, values } = formOf(bound);
  return [
    optionalNumberField(t("Budget"), bind("budget"), 0, 1_000_000),
    numberField(t("Highest rank"), bind("max_rank"), 1, 10),
    accessField(bind("access")),
    details(
      "more wide",
      summary("", `${t("Template")} (${values.template.length})`),
      p("muted", t("Every character gets these ranks for free.")),
      aspectEditor(bind("template")),
    ),
  ];
}
