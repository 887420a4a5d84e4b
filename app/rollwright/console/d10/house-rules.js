/** The d10 game's part of a table's house rules. */

import { formOf } from "../core/hooks.js";
import { t } from "../core/i18n.js";
import { term } from "../core/labels.js";
import { details, div, p, summary } from "../core/tags.js";
import { choiceField, toggle } from "../ui/fields.js";
import { fields } from "../ui/forms.js";
import { numberField } from "../ui/typed-fields.js";
import { POINTS } from "./sheet-summary.js";

/** @param {Bound<Api["D10Settings"]>} bound */
export function houseRuleFields(bound) {
  // Only old events lack some of these. A table always has them all.
  const { bind, values } = formOf(/** @type {Bound<Required<Api["D10Settings"]>>} */ (bound));
  const creation = formOf(bind("creation"));
  return [
    choiceField(t("Bookkeeping"), bind("bookkeeping"), [
      ["free", t("Free")],
      ["priced", t("Priced")],
    ]),
    p(
      "wide muted",
      values.bookkeeping === "priced"
        ? t("A GM approves each new character, and growth is bought.")
        : t("Players change their own sheets, and the log shows it."),
    ),
    div(
      "wide",
      toggle(t("During a film: XP prices double"), bind("in_film")),
      toggle(t("Players may attack each other"), bind("player_vs_player")),
      toggle(t("New actions can be blundered"), bind("blunders")),
    ),
    details(
      "more",
      summary("", t("What a new character gets")),
      fields(
        POINTS.map((name) => numberField(term("d10.points", name), creation.bind(name), 0, 10_000)),
        numberField(t("Highest attribute"), creation.bind("attribute_cap"), 1, 200),
        numberField(t("Highest skill"), creation.bind("skill_cap"), 0, 15),
      ),
    ),
  ];
}
