/** What the server makes of a sheet as it is typed: its derived values, its points left, or its price. */

import { drawViolation } from "../build/editor.js";
import { useQuery } from "../core/hooks.js";
import { t } from "../core/i18n.js";
import { term } from "../core/labels.js";
import { div, li, p, span, strong, ul } from "../core/tags.js";
import { pinnedBar } from "../ui/in-view.js";
import { badge, failureNotice, textOf } from "../ui/notices.js";
import { CURRENCIES } from "./sheet-fields.js";
import { costText, derivedValues, valueList } from "./sheet-view.js";
import { traitName } from "./traits.js";
import { gauge } from "./wound-track.js";

/** @typedef {{violations: Api["Violation"][], full: Child, pinned: Child}} Summary */

export const POINTS = /** @type {const} */ ([
  "attribute_points",
  "skill_points",
  "specialties",
  "feat_levels",
]);

/**
 * @param {Session} session
 * @param {Fields<"price_d10_sheet"> | null} build
 */
function usePrice(session, build) {
  const body = build && { ...build, creation: session.table.settings.d10.creation };
  return useQuery(body, async () => body && session.read("price_d10_sheet", body));
}

/** @param {Api["Violation"][]} violations */
const violationList = (violations) =>
  div({ "aria-live": "polite" }, violations.map(textOf).map(drawViolation));

/** @param {Api["Violation"][]} violations */
const firstViolation = ([first]) => first && drawViolation(textOf(first));

/**
 * @param {Session} session
 * @param {Api["D10Sheet"]} sheet
 * @param {"binding" | "advice" | false} judged whether, and how, it is held to the terms of a new character
 * @returns {Summary}
 */
export function useSheetSummary(session, sheet, judged) {
  const derived = useQuery(sheet, () => session.read("derive_d10_sheet", { sheet }));
  const price = usePrice(session, judged ? { sheet } : null);
  const { left, violations = [] } = price.answer ?? {};
  const values = derived.answer?.values;
  const full = div(
    { class: "sheet-summary stack tight", "aria-busy": derived.stale || (Boolean(judged) && price.stale) },
    failureNotice(derived) ?? failureNotice(price),
    left && [
      div(
        "",
        p("small-heading", t("Free points left")),
        valueList(POINTS.map((name) => [term("d10.points", name), left[name]])),
      ),
      violationList(violations),
      violations.length === 0 && p("", badge(t("Within the rules"), "good", "check")),
      violations.length > 0 &&
        judged === "advice" &&
        p("muted", t("These are the terms of a new character. You may save the sheet anyway.")),
    ],
    values && div("", p("small-heading", t("Derived values")), derivedValues(values)),
  );
  const pinned = pinnedBar([
    values && ["health", "willpower", "initiative"].map((id) => gauge(traitName(id), values[id])),
    left && gauge(t("Free points, attributes / skills"), `${left.attribute_points} / ${left.skill_points}`),
    firstViolation(violations),
  ]);
  return { violations, full, pinned };
}

/** @param {Api["D10PriceItem"]} item */
function drawItem({ kind, name, before, after, cost }) {
  const bought = kind === "attribute" || kind === "skill" ? traitName(name ?? "") : name;
  const label = kind === "free_specialty" ? t("Specialty “{name}”", { name }) : (bought ?? t("Specialties"));
  return li(
    "",
    span("grow", label, after > before && ` ${before} → ${after}`),
    " ",
    strong("", costText(cost)),
  );
}

/**
 * @param {Session} session
 * @param {Pick<Api["D10Build"], "before" | "sheet" | "pay_attributes_with">} growth
 * @param {Api["D10Cost"]} purse
 * @returns {Summary}
 */
export function useGrowthSummary(session, growth, purse) {
  const { in_film } = session.table.settings.d10;
  const price = usePrice(session, { ...growth, in_film });
  const { cost, items = [], violations = [] } = price.answer ?? {};
  const totals = [
    cost && gauge(t("Price"), costText(cost)),
    gauge(t("Purse"), costText(purse)),
    cost &&
      CURRENCIES.some((name) => cost[name] > purse[name]) &&
      badge(t("More than the purse has"), "bad", "cross"),
  ];
  const full = div(
    { class: "sheet-summary stack tight", "aria-busy": price.stale },
    failureNotice(price),
    in_film && p("", badge(t("During a film: XP prices double"), "warn", "clock")),
    items.length > 0 ? ul("items", items.map(drawItem)) : p("muted", t("Raise a number to see its price.")),
    div({ class: "gauges", role: "status" }, totals),
    violationList(violations),
  );
  return { violations, full, pinned: pinnedBar([totals, firstViolation(violations)]) };
}
