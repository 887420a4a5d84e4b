/** What is asked before a character is hurt, healed, rested, rewarded or copied. */

import { h } from "preact";
import { formOf, useQuery, useStore } from "../core/hooks.js";
import { t } from "../core/i18n.js";
import { terms } from "../core/labels.js";
import { div, p } from "../core/tags.js";
import { editDialog } from "../table/edit-dialog.js";
import { D10_CHARACTERS } from "../table/paths.js";
import { formDialog } from "../ui/dialogs.js";
import { choiceField, selectField, toggle } from "../ui/fields.js";
import { moreFields } from "../ui/forms.js";
import { numberField, optionalNumberField, textField } from "../ui/typed-fields.js";
import { BLANK_SHEET, NO_COST } from "./sheet-draft.js";
import { isAudited, latestOf } from "./sheet-editor.js";
import { costFields, MAX_NUMBER, MAX_WOUNDS, woundFields } from "./sheet-fields.js";
import { costText } from "./sheet-view.js";
import { traitName } from "./traits.js";
import { stateBadge, woundTrack } from "./wound-track.js";

/** @import { CharacterDialog } from "./sheet-editor.js" */

const MINUTES_IN = { minute: 1, hour: 60, day: 24 * 60 };
const MAX_MINUTES = 10_000_000;

/** @type {(verb: string, character: {name: string}) => {title: string, verb: string}} */
export const named = (verb, { name }) => ({
  title: t("{verb}: {name}", { verb, name }),
  verb,
});

/** @param {Bound<string>} bound */
const reasonField = (bound) => moreFields(textField(t("Reason"), bound, { maxLength: 4000 }));

/**
 * Posts some amounts with their reason, or nothing if they are all 0.
 * @param {Session} session
 * @param {Press} press
 * @param {string} path under the characters
 * @param {Record<string, number>} amounts
 * @param {string} reason
 */
async function postAmounts(session, press, path, amounts, reason) {
  if (!Object.values(amounts).some(Boolean)) return;
  await session.post(press, `${D10_CHARACTERS}/${path}`, { ...amounts, reason: reason.trim() || undefined });
}

/** @param {{session: Session, character: Api["D10Character"], damage: Api["D10Wounds"]}} props */
function TrackAfter({ session, character, damage }) {
  useStore(session.changed);
  const body = { sheet: latestOf(session, character).sheet, damage };
  /** @type {Query<Api["D10Derived"]>} */
  const { answer, stale } = useQuery(body, () => session.postStateless("v1/d10/sheets/derive", body));
  const { wounds, state } = answer ?? character.derived;
  return div({ class: "heading top wide", "aria-busy": stale }, woundTrack(wounds), stateBadge(state));
}

/** @type {CharacterDialog} */
export const dealDamage = (session, character) =>
  formDialog({
    ...named(t("Take damage"), character),
    initial: { wounds: BLANK_SHEET.wounds, reason: "" },
    fields: ({ bind, values }) => [
      woundFields(bind("wounds")),
      h(TrackAfter, { session, character, damage: values.wounds }),
      reasonField(bind("reason")),
    ],
    submit: ({ wounds, reason }, press) =>
      postAmounts(session, press, `${character.id}/damage`, wounds, reason),
  });

/** @type {CharacterDialog} */
export const heal = (session, character) =>
  formDialog({
    ...named(t("Heal"), character),
    initial: { wounds: BLANK_SHEET.wounds, reason: "" },
    fields: ({ bind }) => [
      div("wide", woundTrack(character.derived.wounds)),
      woundFields(bind("wounds")),
      reasonField(bind("reason")),
    ],
    submit: ({ wounds, reason }, press) =>
      postAmounts(session, press, `${character.id}/healing`, wounds, reason),
  });

/** @type {CharacterDialog} */
export const rest = (session, character) =>
  formDialog({
    ...named(t("Rest"), character),
    initial: {
      betweenFilms: false,
      amount: 8,
      unit: /** @type {keyof typeof MINUTES_IN} */ ("hour"),
      aggravated: /** @type {number | null} */ (null),
    },
    fields: ({ bind, values }) => [
      choiceField(
        t("Rest"),
        bind("betweenFilms"),
        [
          [false, t("For a time")],
          [true, t("Between films")],
        ],
        "modes",
      ),
      values.betweenFilms
        ? [
            p(
              "wide muted",
              t("Aggravated wounds are paid for in reward points. The purse has: {purse}.", {
                purse: costText(character.purse),
              }),
            ),
            optionalNumberField(t("Most aggravated wounds to pay for"), bind("aggravated"), 0, MAX_WOUNDS),
          ]
        : [
            // So many days are within the server's limit of minutes.
            numberField(t("How long"), bind("amount"), 1, Math.floor(MAX_MINUTES / MINUTES_IN.day)),
            selectField(t("Unit"), bind("unit"), terms("unit", "minute", "hour", "day")),
          ],
    ],
    submit: ({ betweenFilms, amount, unit, aggravated }, press) =>
      session.post(
        press,
        `${D10_CHARACTERS}/${character.id}/rest`,
        betweenFilms ? { between_films: true, aggravated } : { minutes: amount * MINUTES_IN[unit] },
      ),
  });

/** @type {CharacterDialog} */
export const award = (session, character) =>
  formDialog({
    ...named(t("verb|Award"), character),
    initial: { cost: NO_COST, willpower: 0, reason: "" },
    fields: ({ bind }) => [
      p(
        "wide muted",
        t("The purse has: {purse}. A number below 0 takes away.", { purse: costText(character.purse) }),
      ),
      costFields(bind("cost"), -MAX_NUMBER),
      numberField(traitName("willpower"), bind("willpower"), -MAX_NUMBER, MAX_NUMBER),
      reasonField(bind("reason")),
    ],
    submit: ({ cost, willpower, reason }, press) =>
      postAmounts(session, press, `${character.id}/awards`, { ...cost, willpower }, reason),
  });

/** @type {CharacterDialog} */
export const makeCopies = (session, character) =>
  formDialog({
    ...named(t("Copy"), character),
    initial: { count: 1 },
    fields: ({ bind }) => numberField(t("How many copies"), bind("count"), 1, 50),
    submit: (values, press) => session.post(press, `${D10_CHARACTERS}/${character.id}/copies`, values),
  });

/** @type {CharacterDialog} */
export function spend(session, character) {
  const { willpower_left: left, values } = character.derived;
  const { meters } = character.sheet;
  const most = values.willpower ?? 0;
  const mayRefill = !isAudited(session);
  editDialog(session, `${D10_CHARACTERS}/${character.id}`, {
    title: named(t("Spend"), character).title,
    initial: { left, meters },
    fields: ({ bind }) => [
      p("wide muted", t("Enter what is left.")),
      numberField(traitName("willpower"), bind("left"), 0, mayRefill ? most : left),
      Object.entries(meters).map(([name, { current }]) =>
        numberField(
          name,
          formOf(formOf(bind("meters")).bind(name)).bind("current"),
          -MAX_NUMBER,
          mayRefill ? MAX_NUMBER : current,
        ),
      ),
    ],
    toBody: (edited) => ({ sheet: { willpower_spent: most - edited.left, meters: edited.meters } }),
  });
}

/** @type {CharacterDialog} */
export const editGuard = (session, character) =>
  editDialog(session, `${D10_CHARACTERS}/${character.id}`, {
    title: named(t("Guard"), character).title,
    initial: character.guard,
    fields: ({ bind }) => [
      div("wide", toggle(t("Spend willpower on each attack against this character"), bind("willpower"))),
      div(
        "wide",
        optionalNumberField(
          t("Most defence successes for one attack; empty for all"),
          bind("successes"),
          0,
          10_000,
        ),
      ),
    ],
    toBody: (guard) => ({ guard }),
  });
