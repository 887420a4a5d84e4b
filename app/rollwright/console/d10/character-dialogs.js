/** What is asked before a character is hurt, healed, rested, rewarded or copied. */

import { h } from "preact";
import { useQuery } from "../core/hooks.js";
import { t } from "../core/i18n.js";
import { terms } from "../core/labels.js";
import { div, p } from "../core/tags.js";
import { editDialog } from "../table/edit-dialog.js";
import { liveDialog } from "../table/live-dialog.js";
import { choiceField, selectField, toggle } from "../ui/fields.js";
import { moreFields } from "../ui/forms.js";
import { numberField, optionalNumberField, textField } from "../ui/typed-fields.js";
import { damageTypeField, traitFields } from "./field-kinds.js";
import { BLANK_SHEET, NO_COST } from "./sheet-draft.js";
import { isAudited } from "./sheet-editor.js";
import { costFields, MAX_NUMBER, MAX_WOUNDS, woundFields } from "./sheet-fields.js";
import { costText } from "./sheet-view.js";
import { traitName } from "./traits.js";
import { stateBadge, WOUNDS, woundTrack } from "./wound-track.js";

/** @import { CharacterDialog } from "./sheet-editor.js" */

const MINUTES_IN = { minute: 1, hour: 60, day: 24 * 60 };
const MAX_MINUTES = 10_000_000;

/** @type {(verb: string, character: {name: string}) => {title: string, verb: string}} */
export const named = (verb, { name }) => ({
  title: t("{verb}: {name}", { verb, name }),
  verb,
});

/** @param {Bound<string>} bound */
export const reasonField = (bound) => moreFields(textField(t("Reason"), bound, { maxLength: 4000 }));

/**
 * Posts some amounts with their reason, or nothing if they are all 0.
 * @param {Session} session
 * @param {Press} press
 * @param {OperationId} operation
 * @param {{id: string}} character
 * @param {Record<string, number>} amounts
 * @param {string} reason
 */
export async function postAmounts(session, press, operation, { id }, amounts, reason, more = {}) {
  if (!Object.values(amounts).some(Boolean)) return;
  await session.send(press, operation, {
    character_id: id,
    ...amounts,
    ...more,
    reason: reason.trim() || undefined,
  });
}

/** @param {{session: Session, character: Api["D10Character"], damage: Api["D10Wounds"], types: string[]}} props */
function TrackAfter({ session, character, damage, types }) {
  const { sheet } = character;
  const blows = WOUNDS.map((wound) => ({ wound, amount: damage[wound], types })).filter(
    (each) => each.amount,
  );
  // Only damage of a type goes through protections.
  const { answer, stale } = useQuery([sheet, damage, types], async () =>
    types.length && blows.length
      ? session.read("damage_d10_sheet", { sheet, damage: blows })
      : session.read("derive_d10_sheet", { sheet, damage }),
  );
  const { wounds, state } = answer ?? character.derived;
  return div({ class: "heading top wide", "aria-busy": stale }, woundTrack(wounds), stateBadge(state));
}

/** @type {CharacterDialog} */
export const dealDamage = (session, character) =>
  liveDialog(session, character, {
    ...named(t("Take damage"), character),
    initial: { wounds: BLANK_SHEET.wounds, types: /** @type {string[]} */ ([]), reason: "" },
    fields: ({ bind, values }, now) => [
      woundFields(bind("wounds")),
      damageTypeField(bind("types")),
      h(TrackAfter, { session, character: now, damage: values.wounds, types: values.types }),
      reasonField(bind("reason")),
    ],
    submit: ({ wounds, types, reason }, press) =>
      postAmounts(
        session,
        press,
        "damage_d10_character",
        character,
        wounds,
        reason,
        types.length ? { types } : {},
      ),
  });

/** @type {CharacterDialog} */
export const heal = (session, character) =>
  liveDialog(session, character, {
    ...named(t("Heal"), character),
    initial: { wounds: BLANK_SHEET.wounds, reason: "" },
    fields: ({ bind }, now) => [
      div("wide", woundTrack(now.derived.wounds)),
      woundFields(bind("wounds")),
      reasonField(bind("reason")),
    ],
    submit: ({ wounds, reason }, press) =>
      postAmounts(session, press, "heal_d10_character", character, wounds, reason),
  });

/** @type {CharacterDialog} */
export const rest = (session, character) =>
  liveDialog(session, character, {
    ...named(t("Rest"), character),
    initial: {
      betweenFilms: false,
      amount: 8,
      unit: /** @type {keyof typeof MINUTES_IN} */ ("hour"),
      aggravated: /** @type {number | null} */ (null),
    },
    fields: ({ bind, values }, now) => [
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
                purse: costText(now.purse),
              }),
            ),
            optionalNumberField(t("Most aggravated wounds to pay for"), bind("aggravated"), 0, MAX_WOUNDS),
          ]
        : [
            // So many days are within the server's limit of minutes.
            numberField(t("How long"), bind("amount"), 1, Math.floor(MAX_MINUTES / MINUTES_IN.day)),
            selectField(t("Unit"), bind("unit"), terms("d10.unit", "minute", "hour", "day")),
          ],
    ],
    submit: ({ betweenFilms, amount, unit, aggravated }, press) =>
      session.send(press, "rest_d10_character", {
        character_id: character.id,
        ...(betweenFilms ? { between_films: true, aggravated } : { minutes: amount * MINUTES_IN[unit] }),
      }),
  });

/** @type {CharacterDialog} */
export const award = (session, character) =>
  liveDialog(session, character, {
    ...named(t("verb|Award"), character),
    initial: { cost: NO_COST, willpower: 0, reason: "" },
    fields: ({ bind }, now) => [
      p(
        "wide muted",
        t("The purse has: {purse}. A number below 0 takes away.", { purse: costText(now.purse) }),
      ),
      costFields(bind("cost"), -MAX_NUMBER),
      numberField(traitName("willpower"), bind("willpower"), -MAX_NUMBER, MAX_NUMBER),
      reasonField(bind("reason")),
    ],
    submit: ({ cost, willpower, reason }, press) =>
      postAmounts(session, press, "award_d10_character", character, { ...cost, willpower }, reason),
  });

/** @type {CharacterDialog} */
export const makeCopies = (session, character) =>
  liveDialog(session, character, {
    ...named(t("Copy"), character),
    initial: { count: 1 },
    fields: ({ bind }) => numberField(t("How many copies"), bind("count"), 1, 50),
    submit: (values, press) =>
      session.send(press, "copy_d10_character", { character_id: character.id, ...values }),
  });

/** @type {(character: {sheet: Api["D10Sheet"]}) => [string, string][]} */
const meterOptions = ({ sheet }) =>
  Object.entries(sheet.meters).map(([name, { current, max }]) => [name, `${name} ${current}/${max}`]);

/**
 * It sends an amount, and never what is left, so it keeps whatever else was spent meanwhile.
 * @type {CharacterDialog}
 */
export const spend = (session, character) =>
  liveDialog(session, character, {
    ...named(t("Spend"), character),
    initial: { meter: "", amount: 1 },
    fields: ({ bind }, { derived, sheet }) => [
      choiceField(t("Spend from"), bind("meter"), [
        ["", `${traitName("willpower")} ${derived.willpower_left}/${derived.values.willpower}`],
        ...meterOptions({ sheet }),
      ]),
      numberField(t("Amount"), bind("amount"), isAudited(session) ? 0 : -MAX_NUMBER, MAX_NUMBER),
      !isAudited(session) && p("wide muted", t("A number below 0 refills.")),
    ],
    async submit({ meter, amount }, press) {
      const change = { character_id: character.id, amount: -amount };
      if (!amount) return;
      if (meter) await session.send(press, "change_d10_meter", { ...change, meter });
      else await session.send(press, "change_d10_willpower", change);
    },
  });

/** @type {CharacterDialog} */
export const meditate = (session, character) =>
  liveDialog(session, character, {
    ...named(t("Meditate"), character),
    initial: { meter: Object.keys(character.sheet.meters)[0] ?? "", traits: ["resolve", "composure"] },
    fields: ({ bind, values }, now) => [
      choiceField(t("Meter, such as mana"), bind("meter"), meterOptions(now)),
      !now.sheet.meters[values.meter]?.formula && traitFields(bind("traits")),
    ],
    submit: ({ meter, traits }, press, now) =>
      session.send(press, "meditate_d10_character", {
        character_id: character.id,
        meter,
        traits: now.sheet.meters[meter]?.formula ? null : traits,
      }),
  });

/** @type {CharacterDialog} */
export const editGuard = (session, character) =>
  editDialog(session, ["update_d10_character", { character_id: character.id }], {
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
