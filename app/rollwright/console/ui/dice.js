/** Dice as they fell. What a die is worth comes from the server's flags, never from its face. */

import { h } from "preact";
import { useState } from "preact/hooks";
import { t } from "../core/i18n.js";
import { classes, div, path, span, svg } from "../core/tags.js";
import { button } from "./buttons.js";
import { icon } from "./icons.js";

const SHOWN_AT_FIRST = 60;
const ROUND = "M20 2a18 18 0 1 0 0 36 18 18 0 0 0 0-36z";
/** @type {Record<number, string>} */
const OUTLINES = {
  4: "M20 1 39 34H1z",
  6: "M9 4h22q5 0 5 5v22q0 5-5 5H9q-5 0-5-5V9q0-5 5-5z",
  8: "M20 1 39 20 20 39 1 20z",
  10: "M20 1.5 38 16v9L20 38.5 2 25v-9z",
  12: "M20 1.5 39 15l-7.3 22H8.3L1 15z",
  20: "M20 1 37 10.5v19L20 39 3 29.5v-19z",
};

/** @typedef {Api["Die"] & Partial<Api["PoolDie"]> & {kept?: boolean}} AnyDie */

/** @param {AnyDie} die */
function drawDie({ sides, face, success, parent, kept }) {
  const name = [
    `d${sides}: ${face}`,
    success && t("Success"),
    typeof parent === "number" && t("extra die"),
    kept === false && t("dropped"),
  ];
  const className = classes(
    "die",
    success && "hit",
    success === false && (face === 1 ? "one" : "miss"),
    kept === false && "miss dropped",
  );
  return span(
    { class: className, role: "img", "aria-label": name.filter(Boolean).join(", ") },
    svg({ viewBox: "0 0 40 40", "aria-hidden": true }, path({ d: OUTLINES[sides] ?? ROUND })),
    span(face > 99 ? "face long" : "face", face),
    success && icon("check"),
  );
}

/**
 * Each die of the pool, followed by the extra dice that descend from it.
 * @param {AnyDie[]} dice
 */
function chainsOf(dice) {
  /** @type {AnyDie[][]} */
  const chainByDie = [];
  for (const die of dice) {
    const chain = chainByDie[die.parent ?? -1] ?? [];
    chain.push(die);
    chainByDie.push(chain);
  }
  return [...new Set(chainByDie)];
}

/** @param {{dice: AnyDie[]}} props */
function DiceRow({ dice }) {
  const [all, setAll] = useState(false);
  const chains = chainsOf(dice);
  const shown = all ? chains : chains.slice(0, SHOWN_AT_FIRST);
  return div(
    "dice",
    shown.map((chain) =>
      span(
        chain.length > 1 ? "chain" : "",
        chain.map((die, index) => [index > 0 && icon("next"), drawDie(die)]),
      ),
    ),
    shown.length < chains.length &&
      button(t("Show all {count} dice", { count: dice.length }), () => setAll(true), { kind: "small" }),
  );
}

/** @param {AnyDie[]} dice */
export const diceRow = (dice) => dice.length > 0 && h(DiceRow, { dice });
