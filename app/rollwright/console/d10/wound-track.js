/** Health as a track of boxes. Each kind of wound has its own mark, so nothing depends on colour. */

import { t } from "../core/i18n.js";
import { term } from "../core/labels.js";
import { div, p, path, span, strong, svg } from "../core/tags.js";
import { badge } from "../ui/notices.js";
import { traitName } from "./traits.js";

export const WOUNDS = /** @type {const} */ (["bashing", "lethal", "aggravated"]);

const MARKS = {
  aggravated: "M4 4l12 12M16 4 4 16M10 2.5v15M2.5 10h15",
  lethal: "M4 4l12 12M16 4 4 16",
  bashing: "M16 4 4 16",
  intact: "",
};

/** @param {keyof typeof MARKS} kind */
const box = (kind) =>
  svg({ class: `box ${kind}`, viewBox: "0 0 20 20", "aria-hidden": true }, path({ d: MARKS[kind] }));

/** @param {Api["D10Track"]} track */
const healthOf = (track) => track.intact + track.bashing + track.lethal + track.aggravated;

/**
 * The worst wounds come first, as on paper. The boxes are in fives, to be counted at a glance.
 * @param {Api["D10Track"]} track
 * @param {number} most a longer track is told only in numbers
 */
function boxes(track, most) {
  if (healthOf(track) > most) return null;
  const kinds = /** @type {(keyof typeof MARKS)[]} */ (Object.keys(MARKS));
  const all = kinds.flatMap((kind) => Array.from({ length: track[kind] }, () => box(kind)));
  return div(
    "boxes",
    all.map((_, index) => index % 5 === 0 && span("", all.slice(index, index + 5))),
  );
}

/**
 * @param {string} name
 * @param {Child} value
 * @param {Child} [mark]
 */
export const gauge = (name, value, mark) => span("gauge", mark, `${name} `, strong("", value), " ");

/** @param {Api["D10Track"]} track */
const healthGauge = (track) => gauge(traitName("health"), `${track.intact}/${healthOf(track)}`);

/** @param {Api["D10Track"]} track */
export const shortTrack = (track) => div("short-track", boxes(track, 20), healthGauge(track));

/** @param {Api["D10Track"]} track */
export const woundTrack = (track) =>
  div(
    "wound-track",
    boxes(track, 100),
    p(
      "gauges",
      healthGauge(track),
      WOUNDS.map((kind) => track[kind] > 0 && gauge(term("d10.wound", kind), track[kind], box(kind))),
    ),
  );

/** @param {Api["D10Derived"]["state"] | null | undefined} state */
export const stateBadge = (state) =>
  state && state !== "up" && badge(term("d10.state", state), "bad", state === "dead" ? "cross" : "warning");

/**
 * In words, how a character is down. After first aid its wounds still make it `dying`, but it no longer is.
 * @param {Api["D10Character"] | undefined} character
 */
export function downText(character) {
  const state = character?.derived.state ?? "up";
  return state !== "up" && (character?.stable ? t("Stable") : term("d10.state", state));
}

/** @param {Api["D10Character"] | undefined} character */
export const downBadge = (character) =>
  character?.stable ? badge(t("Stable"), "warn", "check") : stateBadge(character?.derived.state);

/** @param {Api["D10Derived"]["condition"] | null} condition */
export const conditionBadge = (condition) =>
  condition && badge(term("d10.condition", condition), condition === "unhurt" ? "" : "warn");
