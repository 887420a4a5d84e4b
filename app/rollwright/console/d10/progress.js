import { t } from "../core/i18n.js";
import { term } from "../core/labels.js";
import { div } from "../core/tags.js";
import { progress } from "../ui/charts.js";
import { badge, notice } from "../ui/notices.js";

/** @param {Api["Action"]} action */
export function statusBadge({ status }) {
  const text = term("d10.action.status", status);
  if (status === "active") return null;
  if (status === "completed") return badge(text, "good", "check");
  return status === "paused" ? badge(text, "warn", "clock") : badge(text, "bad", "cross");
}

/**
 * Where an extended action stands: its successes, its deadline and its 1s.
 * @param {Api["Action"]} action
 */
export function actionProgress(action) {
  const { dc, deadline_periods: deadline, periods_elapsed: elapsed } = action;
  return [
    progress(t("Successes"), action.successes, dc, "good"),
    div(
      "meters",
      deadline
        ? progress(t("Deadline, periods"), Math.min(elapsed, deadline), deadline, "plain")
        : div("muted", t("Periods so far: {elapsed}", { elapsed })),
      action.blunders
        ? progress(t("1s to blunder"), action.ones, dc, "bad")
        : div("muted", t("1s rolled: {ones}", { ones: action.ones })),
    ),
    action.blunder_warning &&
      notice(
        "warn",
        t("Close to a blunder: the 1s are at {ones}, and at {dc} all is lost.", { ones: action.ones, dc }),
      ),
  ];
}
