/** The odds of an attack, and the cost and odds of a use. */

import { decimal, percent, t } from "../core/i18n.js";
import { p, small, strong } from "../core/tags.js";
import { columnChart } from "../ui/charts.js";
import { meterName } from "./field-kinds.js";
import { noRoll, working } from "./sheet-rolls.js";
import { gauge } from "./wound-track.js";

/** Less likely amounts of damage are left off the chart. */
const LEAST_CHARTED = 0.001;

/** @type {(mean: number, down: number) => string} */
const damageAside = (mean, down) =>
  t("mean damage {mean} · down afterwards {down}", { mean: decimal(mean), down: percent(down) });

/** @param {Api["D10AttackOdds"]} odds */
export function attackOdds({ distribution, mean, down }) {
  const columns = distribution
    .filter((each) => each.at_least >= LEAST_CHARTED)
    .map(({ damage, probability }) => ({
      label: damage,
      description: `${t("Damage")} ${damage}: ${percent(probability)}`,
      parts: /** @type {import("../ui/charts.js").Column["parts"]} */ ([
        [damage ? "good" : "plain", probability],
      ]),
    }));
  return {
    figure: percent(distribution[1]?.at_least ?? 0),
    meaning: t("to wound"),
    aside: damageAside(mean, down),
    chart: columnChart(t("Chance of each amount of damage, %"), columns),
  };
}

/**
 * @param {Api["D10UseOdds"]} odds
 * @param {Api["D10Character"]} user
 * @param {import("./attack-form.js").Targets} targets
 */
export function drawUseOdds({ check, parts, costs, targets: each }, { sheet, derived }, targets) {
  const left = (/** @type {string} */ name) => sheet.meters[name]?.current ?? derived.willpower_left;
  return [
    parts.length > 0 && (check ? working(parts, check) : noRoll()),
    p(
      "gauges",
      Object.entries(costs).map(([name, n]) => gauge(meterName(name), `${left(name)} → ${left(name) - n}`)),
    ),
    each.map(({ affected, mean_damage: mean, down }, index) =>
      p(
        "",
        `${targets[index]?.[1]}: `,
        strong("", percent(affected)),
        ` ${t("to affect")} `,
        mean > 0 && small("muted", damageAside(mean, down)),
      ),
    ),
  ];
}
