import { t, tn } from "../core/i18n.js";
import { term } from "../core/labels.js";
import { div, li, p, small, span, strong, ul } from "../core/tags.js";
import { headline, progress, shortFigure } from "../ui/charts.js";
import { pinnedBar } from "../ui/in-view.js";
import { badge, failureNotice, loading, namedViolationText } from "../ui/notices.js";
import { drawViolation } from "./editor.js";

/** @param {Api["PriceItem"]} item */
const drawItem = ({ name, rank, from_rank: from, price }) =>
  li(
    "",
    span("grow", name),
    span("muted", from > 0 && from !== rank ? `${from} → ${rank}` : rank),
    strong("", price),
  );

export const noBudgetBadge = () => badge(t("No budget: any price passes"), "warn", "warning");

/**
 * A build's price, item by item, with the violations that no row shows: the whole build's and the template's.
 * @param {Query<Api["Price"]>} pricing
 * @param {{name: string}[]} rows
 */
export function priceSummary({ answer: price, failure, stale }, rows) {
  if (!price) return failureNotice({ failure }) ?? loading();
  if (!price.items.length) return p("muted", t("Name an Aspect to see its price."));
  const { total, remaining, valid } = price;
  return div(
    { class: "price-summary stack tight", "aria-busy": stale },
    headline(
      String(total),
      tn("after a number|point", "points", total),
      remaining !== null && t("Points left: {remaining}", { remaining }),
    ),
    remaining !== null &&
      total + remaining > 0 &&
      progress(t("Budget"), total, total + remaining, remaining < 0 ? "bad" : "good"),
    ul("items", price.items.map(drawItem)),
    price.violations
      .filter((each) => !rows.some((row) => row.name === each.aspect))
      .map(namedViolationText)
      .map(drawViolation),
    div(
      "row",
      !valid && badge(t("Rules broken: {count}", { count: price.violations.length }), "bad", "cross"),
      remaining === null ? noBudgetBadge() : valid && badge(t("Within the rules"), "good", "check"),
      badge(t("Access needed: {access}", { access: term("aspects.access", price.required_access) })),
    ),
  );
}

/** @param {Query<Api["Price"]>} pricing */
export function pinnedPrice({ answer: price, stale }) {
  if (!price?.items.length) return null;
  const { total, remaining, violations } = price;
  return pinnedBar([
    shortFigure(String(total), tn("after a number|point", "points", total), stale),
    remaining !== null && small("muted", t("Points left: {remaining}", { remaining })),
    violations.length > 0 && badge(t("Rules broken: {count}", { count: violations.length }), "bad", "cross"),
  ]);
}
