/** Build: a character, priced by the server as it is typed. */

import { h } from "preact";
import { formOf, useQuery, useStore } from "../core/hooks.js";
import { t } from "../core/i18n.js";
import { callStateless } from "../core/keys.js";
import { stored } from "../core/store.js";
import { div, h2, section } from "../core/tags.js";
import { curl } from "../roll/curl.js";
import { fields } from "../ui/forms.js";
import { intro } from "../ui/intro.js";
import { aspectEditor } from "./editor.js";
import { Ladder } from "./ladder.js";
import { pinnedPrice, priceSummary } from "./price.js";
import { aspectsOf, rowOf } from "./rows.js";
import { termsFields } from "./terms.js";

/** @typedef {{rows: import("./rows.js").Row[], terms: import("./terms.js").BuildTerms}} Draft */

/** Empty until the first edit, so that the example follows the language. */
const edited = stored("build", /** @type {Draft | null} */ (null));

/** @returns {Draft} the build on this view, which a table offers to a new character */
export const currentDraft = () =>
  edited.value ?? {
    rows: [
      { name: t("Storm caller"), rank: 4, trump: true },
      { name: t("Duellist"), rank: 3 },
      { name: t("Silver tongue"), rank: 2 },
    ].map((aspect, index) => ({ ...rowOf(aspect), key: `example-${index}` })),
    terms: { budget: 15, max_rank: 10, access: "ether", template: [] },
  };

export function BuildView() {
  useStore(edited);
  const { values, bind } = formOf({ value: currentDraft(), onChange: (next) => edited.set(next) });
  const template = aspectsOf(values.terms.template);
  /** @type {Api["Build"]} */
  const build = { aspects: aspectsOf(values.rows, template), ...values.terms, template };
  /** @type {Query<Api["Price"]>} */
  const pricing = useQuery(build, () => callStateless("price_aspects", build));
  return [
    intro(t("Build a character"), t("Name the Aspects and set their ranks. The price follows as you type.")),
    div(
      "two-columns builder",
      div(
        "stack",
        section(
          "card stack",
          h2("small-heading", t("Aspects")),
          aspectEditor(bind("rows"), { price: pricing.answer, template }),
          pinnedPrice(pricing),
        ),
        section(
          "card stack terms",
          h2("small-heading", t("The GM’s terms")),
          fields(termsFields(bind("terms"))),
        ),
      ),
      div(
        "stack",
        section(
          "card stack tight",
          h2("small-heading", t("Price")),
          priceSummary(pricing, values.rows),
          curl("v1/aspects/prices", build),
        ),
        div("card", h(Ladder, { ranks: pricing.answer?.items.map((item) => item.rank) ?? [] })),
      ),
    ),
  ];
}
