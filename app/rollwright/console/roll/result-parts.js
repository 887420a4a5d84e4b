/** What the results of both games are made of. */

import { t } from "../core/i18n.js";
import { div, p, span, strong } from "../core/tags.js";
import { badge } from "../ui/notices.js";

/**
 * A sum such as "3 on the dice + 2 bonus = 5 successes". Terms of 0 are left out.
 * @param {[number, string][]} terms
 * @param {number} total
 * @param {{name?: string, unit?: string}} words `name` is shown when the sum has only one term
 */
export function sum(terms, total, { name, unit }) {
  const shown = terms.filter(([amount], index) => amount !== 0 || index === 0);
  const steps = shown.map(([amount, what], index) =>
    span("term", index > 0 && (amount < 0 ? "− " : "+ "), strong("", Math.abs(amount)), ` ${what} `),
  );
  const lead = shown.length > 1 ? "= " : name && `${name} `;
  return p("sum", shown.length > 1 && steps, span("term total", lead, strong("", total), unit && ` ${unit}`));
}

/** @param {boolean | null} success */
export const verdict = (success) =>
  success !== null && (success ? badge(t("Success"), "good", "check") : badge(t("Failure"), "bad", "cross"));

/** @param {boolean} won */
export const winsBadge = (won) => won && badge(t("Wins"), "good", "check");

/**
 * @param {Child} heading
 * @param {Child[]} children
 */
export const sideResult = (heading, ...children) => div("side", div("row", heading), ...children);
