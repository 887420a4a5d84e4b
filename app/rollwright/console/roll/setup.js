/** A roll being set up: its four kinds, their fields, and the request that each makes. */

import { t } from "../core/i18n.js";
import { terms } from "../core/labels.js";
import { choiceField, selectField, toggle } from "../ui/fields.js";
import { fields, group } from "../ui/forms.js";
import { numberField, optionalNumberField } from "../ui/typed-fields.js";
import { POOL, poolFields, SIDE, sideFields, sideOf, TERMS, termsOf } from "./inputs.js";

/** @typedef {"check" | "opposed" | "action" | "contest"} Kind */

export const SETUP = {
  kind: /** @type {Kind} */ ("check"),
  pool: POOL,
  dc: /** @type {number | null} */ (2),
  passive: { ...POOL, pool: 5 },
  passiveWinsTies: false,
  terms: TERMS,
  attacker: SIDE,
  access: /** @type {Api["Rung"]["access"] | ""} */ (""),
  defender: SIDE,
  against: /** @type {"dice" | "rank" | "number"} */ ("dice"),
  target: 14,
};

const kindNames = () => ({
  check: t("Check"),
  opposed: t("Opposed"),
  action: t("Extended"),
  contest: t("Contest"),
});

/**
 * @param {Form<typeof SETUP>} form
 * @param {Kind[]} kinds
 */
export const kindField = (form, kinds) =>
  choiceField(
    t("Kind of roll"),
    form.bind("kind"),
    kinds.map((kind) => [kind, kindNames()[kind]]),
    "modes",
  );

/** @param {Form<typeof SETUP>} form of a single roll, which an extended action is not */
export function setupFields({ values, bind }) {
  switch (values.kind) {
    case "check":
      return fields(
        poolFields(bind("pool"), optionalNumberField(t("Difficulty (DC)"), bind("dc"), 1, 10_000)),
      );
    case "opposed":
      return [
        group(t("Active side"), poolFields(bind("pool"))),
        group(
          t("Passive side"),
          poolFields(bind("passive")),
          toggle(t("Wins ties"), bind("passiveWinsTies")),
        ),
      ];
    case "contest":
      return [
        group(
          t("Attacker"),
          sideFields(bind("attacker")),
          selectField(t("Access"), bind("access"), [
            ["", t("No limit")],
            ...terms("aspects.access", "mundane", "ether", "empyrean"),
          ]),
        ),
        group(
          t("Defender"),
          againstField(bind("against")),
          values.against === "number"
            ? numberField(t("Target"), bind("target"), 1, 10_000)
            : sideFields(bind("defender"), values.against === "dice"),
        ),
      ];
  }
}

/** @param {Bound<typeof SETUP["against"]>} bound */
export const againstField = (bound) =>
  choiceField(t("Resists with"), bound, [
    ["dice", t("Dice")],
    ["rank", t("Rank’s target")],
    ["number", t("A number")],
  ]);

/** For each kind: its odds, its roll without state and at a table, its event's type, and the path that `curl` shows. */
export const OPERATIONS = /** @type {const} */ ({
  check: {
    odds: "get_check_odds",
    roll: "roll_check",
    atTable: "roll_table_check",
    type: "d10.check",
    path: "d10/checks",
  },
  opposed: {
    odds: "get_opposed_check_odds",
    roll: "roll_opposed_check",
    atTable: "roll_table_opposed_check",
    type: "d10.opposed_check",
    path: "d10/opposed-checks",
  },
  contest: {
    odds: "get_contest_odds",
    roll: "roll_contest",
    atTable: "roll_table_contest",
    type: "aspects.contest",
    path: "aspects/contests",
  },
  action: { odds: "get_extended_action_odds", atTable: "roll_action", path: "d10/extended-actions/odds" },
});

/**
 * @typedef {{kind: "check", body: Api["CheckRequest"]}
 *   | {kind: "opposed", body: Api["OpposedRequest"]}
 *   | {kind: "action", body: Api["ActionOddsRequest"]}
 *   | {kind: "contest", body: Api["ContestRequest"]}} RollRequest
 */

/**
 * @param {typeof SETUP} setup
 * @returns {RollRequest}
 */
export function requestOf(setup) {
  const { kind, pool, dc, against } = setup;
  switch (kind) {
    case "check":
      return { kind, body: dc === null ? { ...pool, open: true } : { ...pool, dc } };
    case "opposed": {
      const ties = setup.passiveWinsTies ? "passive" : "active";
      return { kind, body: { active: pool, passive: setup.passive, ties } };
    }
    case "action":
      return { kind, body: { ...pool, ...termsOf(setup.terms) } };
    case "contest": {
      const defender = {
        ...sideOf(setup.defender),
        ...(against === "rank" && { as_target: true, helpers: [] }),
      };
      const opponent = against === "number" ? { target: setup.target } : { defender };
      return {
        kind,
        body: { attacker: { ...sideOf(setup.attacker), access: setup.access || undefined }, ...opponent },
      };
    }
  }
}
