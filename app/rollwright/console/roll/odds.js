/** The server's exact odds for a roll, drawn again when its inputs change. */

import { useQuery } from "../core/hooks.js";
import { decimal, percent, t, tn } from "../core/i18n.js";
import { div, p } from "../core/tags.js";
import { columnChart, headline, shortFigure, splitBar } from "../ui/charts.js";
import { failureNotice, loading, notice } from "../ui/notices.js";
import { OPERATIONS } from "./setup.js";

/** @import { Column } from "../ui/charts.js" */

/** Columns under this share of the tallest would not be seen. */
const MIN_VISIBLE_SHARE = 0.004;

/** @typedef {{figure: string, meaning: string, aside?: Child, chart: Child}} Drawn */

/**
 * @param {Api["CheckOdds"]} odds
 * @param {number | null} [dc]
 * @returns {Drawn}
 */
export function checkOdds(odds, dc) {
  const floor = MIN_VISIBLE_SHARE * Math.max(...odds.distribution.map((each) => each.probability));
  const first = odds.distribution.findIndex((each) => each.probability >= floor);
  const last = odds.distribution.findLastIndex((each) => each.probability >= floor);
  /** @type {Column[]} */
  const columns = odds.distribution.slice(first < 4 ? 0 : first, last + 1).map((each) => ({
    label: each.successes,
    description: t("Successes {count}: {exactly} exactly, {atLeast} at least", {
      count: each.successes,
      exactly: percent(each.probability),
      atLeast: percent(each.at_least),
    }),
    parts: [[each.successes >= (dc ?? 0) ? "good" : "plain", each.probability]],
  }));
  const [mean, onAverage] = [decimal(odds.mean), tn("success on average", "successes on average", odds.mean)];
  const risk = odds.dramatic_failure > 0 && `${t("Dramatic failure")} ${percent(odds.dramatic_failure)}`;
  const chart = columnChart(t("Chance of each number of successes, %"), columns);
  if (odds.success === null) return { figure: mean, meaning: onAverage, aside: risk, chart };
  const aside = [`${mean} ${onAverage}`, risk].filter(Boolean).join(" · ");
  return { figure: percent(odds.success), meaning: t("to succeed"), aside, chart };
}

/** @param {Api["OpposedOdds"]} odds */
const opposedOdds = (odds) => ({
  figure: percent(odds.active),
  meaning: t("to win"),
  chart: splitBar([
    ["good", t("Active side"), odds.active],
    ["bad", t("Passive side"), odds.passive],
  ]),
});

/** @param {Api["ActionOdds"]} odds */
function actionOdds(odds) {
  const settled = odds.by_period.findIndex((each) => each.completed + each.blundered > 0.999);
  /** @type {Column[]} */
  const columns = odds.by_period.slice(0, settled < 0 ? undefined : settled + 1).map((each) => ({
    label: each.period,
    description: t("By period {period}: {completed} completed, {blundered} blundered", {
      period: each.period,
      completed: percent(each.completed),
      blundered: percent(each.blundered),
    }),
    parts: [
      ["good", each.completed],
      ["bad", each.blundered],
    ],
  }));
  const chart = [
    splitBar([
      ["good", t("Completed"), odds.completed],
      ["bad", t("Blundered"), odds.blundered],
      ["plain", t("Out of time"), odds.expired],
      ["plain", t("Never ends"), odds.endless],
    ]),
    columns.length > 0 && columnChart(t("Chance of being done by each period, %"), columns, 1),
  ];
  return { figure: percent(odds.completed), meaning: t("to finish"), chart };
}

/**
 * @param {Api["ContestOdds"]} odds
 * @param {"attacker" | "defender"} reader the side whose win is the good outcome
 */
export const contestSplit = (odds, reader = "attacker") =>
  splitBar([
    [reader === "attacker" ? "good" : "bad", t("Attacker"), odds.attacker],
    ["plain", t("Tie"), odds.tie],
    [reader === "attacker" ? "bad" : "good", t("Defender"), odds.defender],
  ]);

/**
 * @param {Api["DuelOdds"]} odds
 * @param {Api["ContestRequest"]} contest
 */
function overloadAdvice({ advice, best_overload: best }, { attacker, defender }) {
  const chanceWith = (/** @type {number} */ overload) => percent(advice[overload]?.win ?? 0);
  const leftOut =
    defender?.overload || [attacker, defender].some((side) => side?.modifier || side?.helpers?.length);
  return div(
    "advice stack tight",
    p("small-heading", t("If it goes on to the end, one on one")),
    p(
      "",
      best
        ? t("Overload by {best} now: you then win {win} of the time, and {without} without it.", {
            best,
            win: chanceWith(best),
            without: chanceWith(0),
          })
        : t("Do not overload now: you then win {win} of the time.", { win: chanceWith(0) }),
    ),
    leftOut
      ? notice(
          "warn",
          t(
            "This advice counts only the two ranks and your trump. It leaves out helpers, modifiers and the defender’s overload.",
          ),
        )
      : null,
    columnChart(
      t("Chance to win it with each overload now, %"),
      advice.map(({ overload, win }) => ({
        label: overload,
        description: `${t("Overload")} ${overload}: ${percent(win)}`,
        parts: [["good", win]],
      })),
    ),
  );
}

/** @typedef {(operation: any, fields: any) => Promise<any>} Post */

/**
 * @param {import("./setup.js").RollRequest} request
 * @param {Post} post
 * @returns {Promise<() => Drawn>} draws the odds in the language that is then chosen
 */
async function fetchOdds({ kind, body }, post) {
  const odds = await post(OPERATIONS[kind].odds, body);
  if (kind === "check") return () => checkOdds(odds, body.dc);
  if (kind === "opposed") return () => opposedOdds(odds);
  if (kind === "action") return () => actionOdds(odds);
  const { attacker, defender } = body;
  const duel =
    defender &&
    !defender.as_target &&
    (await post("get_duel_odds", {
      attacker: { rank: attacker.rank, trump: attacker.trump, access: attacker.access },
      defender: { rank: defender.rank },
    }));
  return () => ({
    figure: percent(odds.attacker),
    meaning: t("to win"),
    chart: [contestSplit(odds), duel && overloadAdvice(duel, body)],
  });
}

/**
 * @param {import("./setup.js").RollRequest | null} request null asks nothing
 * @param {Post} post
 * @returns {{chart: Child, summary: Child}} the odds in full, and their main figure for a `pinnedBar`
 */
export function useOdds(request, post) {
  const { answer, failure, stale } = useQuery(request, async () => request && fetchOdds(request, post));
  const drawn = answer?.();
  return {
    chart: div(
      { class: "odds stack", "aria-busy": stale },
      drawn
        ? [headline(drawn.figure, drawn.meaning, drawn.aside), drawn.chart]
        : (failureNotice({ failure }) ?? loading()),
    ),
    summary: drawn && shortFigure(drawn.figure, drawn.meaning, stale),
  };
}
