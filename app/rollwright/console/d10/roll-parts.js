/** What the forms for a check and for an attack share. */

import { Failure } from "../core/http.js";
import { t } from "../core/i18n.js";
import { details, div, span, summary } from "../core/tags.js";
import { button } from "../ui/buttons.js";
import { toggle } from "../ui/fields.js";
import { pinnedBar } from "../ui/in-view.js";
import { failureNotice } from "../ui/notices.js";

/**
 * The odds in a line, which opens to show their chart.
 * @param {import("../roll/odds.js").Drawn} odds
 */
export const foldedOdds = ({ figure, meaning, aside, chart }) =>
  details(
    "more folded-odds",
    summary("", span({ role: "status" }, `${figure} ${meaning}`), aside && ` · ${aside}`),
    chart,
  );

/**
 * A roll's working and odds, or why it would be refused, unless its field or its button says so already.
 * @param {Query<unknown>} odds
 * @param {Task<any>} task
 * @param {Child} content
 */
export const preview = (odds, task, content) =>
  div(
    { class: "preview", "aria-busy": odds.stale },
    content,
    odds.failure?.problem.code !== "mistyped" && !task.failure && failureNotice(odds),
  );

/**
 * @param {Api["D10Character"]} character
 * @param {Bound<boolean>} bound
 */
export const willpowerField = ({ derived }, bound) =>
  derived.willpower_left > 0 && div("wide", toggle(t("Spend willpower"), bound));

/**
 * It is there before anything is chosen, or on a phone it would come up under the finger that chooses.
 * @param {string} verb
 * @param {Task<any>} task
 * @param {Child} summary
 */
export const rollBar = (verb, task, summary) =>
  pinnedBar(summary, button(verb, "submit", { kind: "primary large", icon: "die", busy: task.busy }));

/**
 * The failure of a press that comes before its choices.
 * @param {string} hint
 */
export const notChosen = (hint) => new Failure({ status: 422, code: "notChosen", text: hint });
