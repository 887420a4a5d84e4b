/** The fields of pools, actions and contests, and the request bodies that they make. */

import { formOf } from "../core/hooks.js";
import { t } from "../core/i18n.js";
import { terms } from "../core/labels.js";
import { parseWholeNumber } from "../core/numbers.js";
import { div, span } from "../core/tags.js";
import { button } from "../ui/buttons.js";
import { choiceField, selectField, toggle } from "../ui/fields.js";
import { numberField, optionalNumberField, textField } from "../ui/typed-fields.js";

const MAX_HELPERS = 20;

/** @type {Api["Pool"]} */
export const POOL = { pool: 7, again: 10, bonus_successes: 0, lost_successes: 0 };
export const TERMS = {
  dc: 12,
  deadline_periods: /** @type {number | null} */ (6),
  blunders: false,
  pace: /** @type {Api["Action"]["pace"]} */ ("extended"),
  step_dc: 1,
};
export const SIDE = {
  rank: 4,
  trump: false,
  overload: 0,
  modifier: 0,
  helpers: /** @type {number[]} */ ([]),
};

/** @param {Api["Pool"]} source */
export const poolOf = ({ pool, again, bonus_successes, lost_successes }) => ({
  pool,
  again,
  bonus_successes,
  lost_successes,
});

/**
 * An action's terms as they are shown: the DC of a step has a field only at the repeated pace.
 * @param {typeof TERMS} source
 */
export const termsOf = ({ dc, deadline_periods, blunders, pace, step_dc }) => ({
  dc,
  deadline_periods,
  blunders,
  pace,
  step_dc: pace === "repeated" ? step_dc : TERMS.step_dc,
});

/** @type {() => [number, string][]} */
export const againOptions = () => [
  [10, "10"],
  [9, "9+"],
  [8, "8+"],
  [11, t("Never")],
];

/**
 * @param {Bound<Api["Pool"]>} pool
 * @param {Child} [second] the field that stands beside the pool's size
 */
export function poolFields(pool, second) {
  const { bind } = formOf(pool);
  const agains = againOptions();
  return [
    numberField(t("Dice pool"), bind("pool"), -2000, 2000),
    second || selectField(t("Extra die on"), bind("again"), agains),
    numberField(t("Bonus successes"), bind("bonus_successes"), 0, 1000),
    numberField(t("Lost successes"), bind("lost_successes"), 0, 1000),
    second && choiceField(t("Extra die on"), bind("again"), agains),
  ];
}

/**
 * @param {Bound<typeof TERMS["pace"]>} pace
 * @param {Bound<number>} stepDc
 */
export const paceFields = (pace, stepDc) => [
  selectField(t("Pace"), pace, [
    ["extended", t("Extended")],
    ["repeated", t("Step by step")],
  ]),
  pace.value === "repeated" && numberField(t("DC of a step"), stepDc, 1, 10_000),
];

/**
 * @param {(dcField: Child) => Child} diceFields
 * @param {Bound<typeof TERMS>} actionTerms
 */
export function actionFields(diceFields, actionTerms, mayChooseBlunders = true) {
  const { bind } = formOf(actionTerms);
  return [
    diceFields(numberField(t("Difficulty (DC)"), bind("dc"), 1, 10_000)),
    optionalNumberField(t("Deadline, periods"), bind("deadline_periods"), 1, 10_000),
    paceFields(bind("pace"), bind("step_dc")),
    div(
      "wide",
      toggle(t("Blunders on"), { ...bind("blunders"), ...(!mayChooseBlunders && { disabled: true }) }),
    ),
  ];
}

/** @param {Bound<typeof SIDE>} side */
export function sideFields(side, mayBeHelped = true) {
  const { values, bind, update } = formOf(side);
  const { helpers } = values;
  const helperFields = helpers.map((value, index) =>
    numberField(
      t("Helper {number}, rank", { number: index + 1 }),
      { value, onChange: (rank) => update({ helpers: helpers.with(index, rank) }) },
      1,
      10,
    ),
  );
  return [
    numberField(t("Rank"), bind("rank"), 1, 10),
    numberField(t("Overload"), bind("overload"), 0, 20),
    numberField(t("Modifier"), bind("modifier"), -1000, 1000),
    toggle(t("Trump"), bind("trump")),
    mayBeHelped && [
      helperFields,
      div(
        "row wide",
        span("label", t("Helpers")),
        helpers.length < MAX_HELPERS &&
          button(t("Add"), () => update({ helpers: [...helpers, 2] }), {
            kind: "small",
            icon: "plus",
          }),
        helpers.length > 0 &&
          button(t("Remove"), () => update({ helpers: helpers.slice(0, -1) }), {
            kind: "small",
            icon: "minus",
          }),
      ),
    ],
  ];
}

/** @param {typeof SIDE} side */
export const sideOf = (side) => ({ ...side, helpers: side.helpers.map((rank) => ({ rank })) });

/** @typedef {"public" | "private" | "blind"} Visibility */

/** @param {Bound<Visibility>} bound */
export const visibilityField = (bound) =>
  selectField(t("Who sees it"), bound, terms("visibility", "public", "private", "blind"));

/** @param {string} text */
const parseFaces = (text) =>
  text
    .normalize("NFKC")
    .split(/[\s,;、]+/)
    .filter(Boolean)
    .map(parseWholeNumber);

/**
 * @param {Session} session
 * @param {Bound<string>} bound
 */
export const facesField = (session, bound) =>
  session.mayEnterFaces &&
  textField(t("Faces of physical dice, in order"), bound, {
    placeholder: "8 10 3 1",
    maxLength: 4000,
    check: (text) =>
      !parseFaces(text).every((face) => face > 0) &&
      t("Whole numbers from 1, with spaces or commas between them"),
  });

/**
 * @param {Session} session
 * @param {string} text ignored if its field is no longer offered
 */
export const facesOf = (session, text) =>
  session.mayEnterFaces && text.trim() ? parseFaces(text) : undefined;
