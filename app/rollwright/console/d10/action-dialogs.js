/** What is asked before an extended action is started or changed. */

import { h } from "preact";
import { t } from "../core/i18n.js";
import { terms } from "../core/labels.js";
import { div } from "../core/tags.js";
import { actionFields, facesField, facesOf, POOL, paceFields, TERMS, termsOf } from "../roll/inputs.js";
import { useOdds } from "../roll/odds.js";
import { ownerField } from "../table/cards.js";
import { formDialog } from "../ui/dialogs.js";
import { manyField, selectField, toggle } from "../ui/fields.js";
import { fields } from "../ui/forms.js";
import { pinnedBar } from "../ui/in-view.js";
import { failureNotice } from "../ui/notices.js";
import { numberField, optionalNumberField, textField } from "../ui/typed-fields.js";
import { diceBody, diceFields, diceOf, usePool } from "./action-dice.js";
import { noRoll, working } from "./sheet-rolls.js";

/** @import { ActionDice } from "./action-dice.js" */

const UNITS = /** @type {const} */ (["round", "minute", "hour", "day", "week", "month"]);

/** @typedef {(session: Session, action: Api["Action"]) => void} ActionDialog */

/** @param {{session: Session, dice: ActionDice, terms: typeof TERMS, children?: Child}} props */
function WithOdds({ session, dice, terms, children }) {
  const fromSheet = usePool(session, dice);
  const { pool, answer } = fromSheet;
  const odds = useOdds(pool ? { kind: "action", body: { ...pool, ...termsOf(terms) } } : null, session.read);
  return div(
    "wide halves",
    div("stack", children, pinnedBar(odds.summary)),
    div(
      "stack",
      answer && working(answer.parts, answer.check),
      pool ? odds.chart : answer ? noRoll() : failureNotice(fromSheet),
    ),
  );
}

/**
 * @param {Session} session
 * @param {Bound<string[]>} bound
 * @param {string} owner
 */
function collaboratorsField(session, bound, owner) {
  const players = session.members.filter(({ id, role }) => role === "player" && id !== owner);
  const ids = [...new Set([...players.map(({ id }) => id), ...bound.value])];
  return manyField(
    t("Who else may roll it"),
    bound,
    ids.map((id) => [id, session.memberName(id)]),
  );
}

/** @param {Session} session */
export const newAction = (session) =>
  formDialog({
    title: t("New action"),
    verb: t("Start"),
    wide: true,
    initial: {
      name: "",
      dice: diceOf(POOL),
      terms: { ...TERMS, blunders: session.table.settings.d10.blunders },
      amount: 1,
      unit: /** @type {Api["Period"]["unit"]} */ ("round"),
      label: "",
      owner: session.me.id,
      collaborators: /** @type {string[]} */ ([]),
      interruptible: true,
      hidden: false,
      locked: session.isGm,
    },
    fields: ({ bind, values }) =>
      h(
        WithOdds,
        { session, dice: values.dice, terms: values.terms },
        fields(
          textField(t("of a thing|Name"), bind("name"), {
            required: true,
            placeholder: t("Crack the vault"),
          }),
          actionFields((dc) => diceFields(session, bind("dice"), dc), bind("terms"), session.isGm),
          numberField(t("One roll takes"), bind("amount"), 1, 10_000),
          selectField(t("Unit"), bind("unit"), terms("d10.unit", ...UNITS)),
          textField(t("What a period is called"), bind("label"), { placeholder: t("Scene") }),
          ownerField(session, bind("owner")),
          div(
            "row wide",
            toggle(t("Can be paused"), bind("interruptible")),
            toggle(t("Private"), bind("hidden")),
            session.isGm && toggle(t("Only a GM changes it"), bind("locked")),
          ),
          !values.hidden && collaboratorsField(session, bind("collaborators"), values.owner),
        ),
      ),
    submit: ({ dice, terms, amount, unit, label, hidden, collaborators, ...rest }, press) =>
      session.send(press, "create_action", {
        ...diceBody(session, dice),
        ...termsOf(terms),
        ...rest,
        period: { amount, unit, label: label.trim() || undefined },
        collaborators: hidden ? [] : collaborators,
        // Left out, it is as private as the character whose sheet it uses.
        visibility: hidden ? "private" : undefined,
      }),
  });

/** @type {(session: Session, action: Api["Action"], character?: string) => void} */
export function rollPeriods(session, action, character) {
  const mayChangeDice = session.isGm || !action.locked;
  formDialog({
    title: action.name,
    verb: t("verb|Roll"),
    initial: {
      dice: diceOf({ ...action, ...(character && { character }) }),
      periods: 1,
      label: "",
      faces: "",
    },
    fields: ({ bind }) => [
      mayChangeDice && diceFields(session, bind("dice"), null, action.character),
      action.pace === "extended" && numberField(t("Periods"), bind("periods"), 1, 100),
      textField(t("What it is for"), bind("label")),
      facesField(session, bind("faces")),
    ],
    // The dice hold for this roll only, so the whole of them is sent as they are shown.
    submit: ({ dice, periods, label, faces }, press) =>
      session.send(press, "roll_action", {
        action_id: action.id,
        ...(mayChangeDice && diceBody(session, dice)),
        periods,
        label: label.trim() || undefined,
        faces: facesOf(session, faces),
      }),
  });
}

/** @type {ActionDialog} */
export function editAction(session, action) {
  const { name, pace, step_dc, locked, owner, deadline_periods, collaborators = [] } = action;
  const mayChange = session.isGm || !locked;
  const initial = {
    name,
    pace,
    step_dc,
    locked,
    owner,
    deadline_periods,
    collaborators,
    dice: diceOf(action),
  };
  /** @param {typeof initial} values */
  const bodyOf = ({ dice, ...rest }) => ({
    character: dice.character || null,
    ...diceBody(session, dice),
    ...rest,
    ...(rest.pace !== "repeated" && { step_dc }),
  });
  formDialog({
    title: name,
    verb: t("Save"),
    initial,
    fields: ({ bind, values }) => [
      textField(t("of a thing|Name"), bind("name"), { required: true }),
      mayChange && diceFields(session, bind("dice"), ownerField(session, bind("owner")), action.character),
      session.isGm && [
        optionalNumberField(
          t("Deadline, periods"),
          bind("deadline_periods"),
          action.periods_elapsed + 1,
          10_000,
        ),
        paceFields(bind("pace"), bind("step_dc")),
        toggle(t("Only a GM changes it"), bind("locked")),
      ],
      mayChange &&
        action.visibility === "public" &&
        collaboratorsField(session, bind("collaborators"), values.owner),
    ],
    submit(values, press) {
      // The server drops the specialty along with the traits, unless it is sent again.
      const sameTraits =
        values.dice.first === initial.dice.first && values.dice.second === initial.dice.second;
      const before = { ...bodyOf(initial), ...(!sameTraits && { specialty: undefined }) };
      return session.edit(press, "update_action", { action_id: action.id }, before, bodyOf(values));
    },
  });
}

/** @type {ActionDialog} */
export const resumeAction = (session, action) =>
  formDialog({
    title: action.name,
    verb: t("Resume"),
    initial: { idle_periods: 0, progress_lost: 0 },
    fields: ({ bind }) => [
      numberField(t("Periods idle"), bind("idle_periods"), 0, 10_000),
      session.isGm && numberField(t("Successes lost"), bind("progress_lost"), 0, 10_000),
    ],
    submit: (values, press) => session.send(press, "resume_action", { action_id: action.id, ...values }),
  });

/** @type {ActionDialog} */
export const adjustAction = (session, action) =>
  formDialog({
    title: action.name,
    verb: t("Adjust"),
    initial: { successes: 0, ones: 0, periods: 0, reason: "" },
    fields: ({ bind }) => [
      numberField(t("Successes, + or −"), bind("successes"), -10_000, 10_000),
      numberField(t("1s, + or −"), bind("ones"), -10_000, 10_000),
      numberField(t("Periods that pass"), bind("periods"), 0, 10_000),
      textField(t("Reason"), bind("reason"), { required: true }),
    ],
    submit: (values, press) => session.send(press, "adjust_action", { action_id: action.id, ...values }),
  });
