/** A character's conditions, states, effects and pools: how they are shown, and the dialogs that change them. */

import { t, tn } from "../core/i18n.js";
import { term, terms } from "../core/labels.js";
import { div } from "../core/tags.js";
import { facesField, facesOf } from "../roll/inputs.js";
import { liveDialog } from "../table/live-dialog.js";
import { selectField, toggle } from "../ui/fields.js";
import { moreFields } from "../ui/forms.js";
import { badge } from "../ui/notices.js";
import { numberField, optionalNumberField } from "../ui/typed-fields.js";
import { named } from "./character-dialogs.js";
import { allTerms } from "./field-kinds.js";
import { willpowerField } from "./roll-parts.js";
import { gauge } from "./wound-track.js";

/** @import { CharacterDialog } from "./sheet-editor.js" */

const AILMENTS = "d10.points.condition";
const MAX_POINTS = 10_000;

/** @param {Api["D10Character"]} character */
export const conditionsOf = ({ derived }) => Object.keys(derived.conditions ?? {});

/** @param {Api["D10Character"]} character */
export const statesOf = ({ derived }) =>
  // One that is down from wounds has a badge for that already.
  (derived.states ?? []).filter((state) => state !== "unconscious" || derived.state === "up");

/** @param {Api["D10Character"]} character */
export const meterGauges = ({ sheet }) =>
  Object.entries(sheet.meters).map(([name, meter]) => gauge(name, `${meter.current}/${meter.max}`));

/** @param {Api["D10Character"]} character */
export function conditionBadges(character) {
  const { derived, sheet } = character;
  const effects = sheet.effects.map((effect) => ({ ...effect, name: term("d10.effect", effect.name) }));
  const states = statesOf(character).map((state) => term(AILMENTS, state));
  return [
    Object.entries(derived.conditions ?? {}).map(([id, { points, level }]) =>
      level === "light"
        ? badge(`${term(AILMENTS, id)} ${points}`, "warn")
        : badge(`${term(AILMENTS, id)} ${points} · ${term("d10.condition.level", level)}`, "bad", "warning"),
    ),
    states.map((name) => effects.every((each) => each.name !== name) && badge(name, "warn")),
    effects.map(({ name, rounds }) =>
      badge(rounds ? `${name} · ${tn("{n} round", "{n} rounds", rounds)}` : name, "accent", "clock"),
    ),
  ];
}

/** @param {string} id */
const isCondition = (id) => allTerms("d10.save_against").some(([each]) => each === id);

/** @type {(bound: Bound<string>, ids: string[]) => Child} */
const conditionField = (bound, ids) =>
  selectField(t("Condition"), bound, terms(AILMENTS, ...new Set([...ids, bound.value])));

/** @param {Bound<number | null>} bound */
export const pointsField = (bound) => optionalNumberField(t("Points; empty for all"), bound, 1, MAX_POINTS);

/** @type {CharacterDialog} */
export const addCondition = (session, character) =>
  liveDialog(session, character, {
    ...named(t("Add a condition"), character),
    initial: { condition: "bleeding", points: 1, stacks: false, rounds: /** @type {number | null} */ (null) },
    fields: ({ bind, values }) => [
      selectField(t("Condition"), bind("condition"), allTerms(AILMENTS)),
      isCondition(values.condition)
        ? [
            numberField(t("Amount"), bind("points"), 1, MAX_POINTS),
            div("wide", toggle(t("It stacks"), bind("stacks"))),
          ]
        : optionalNumberField(t("Rounds that it lasts"), bind("rounds"), 1, 10_000),
    ],
    submit: ({ condition, rounds, ...amount }, press) =>
      session.send(press, "inflict_d10_condition", {
        character_id: character.id,
        condition,
        ...(isCondition(condition) ? amount : { rounds }),
      }),
  });

/** @type {CharacterDialog} */
export function endCondition(session, character) {
  const ids = [...conditionsOf(character), ...statesOf(character)];
  liveDialog(session, character, {
    ...named(t("End a condition"), character),
    initial: { condition: ids[0] ?? "", points: /** @type {number | null} */ (null) },
    fields: ({ bind, values }, now) => [
      div("wide row", conditionBadges(now)),
      conditionField(bind("condition"), ids),
      isCondition(values.condition) && pointsField(bind("points")),
    ],
    submit: ({ condition, points }, press) =>
      session.send(press, "remove_d10_condition", {
        character_id: character.id,
        condition,
        points: isCondition(condition) ? points : null,
      }),
  });
}

/** @type {CharacterDialog} */
export const resistCondition = (session, character) =>
  liveDialog(session, character, {
    ...named(t("Roll a save"), character),
    initial: { condition: conditionsOf(character)[0] ?? "", modifier: 0, willpower: false, faces: "" },
    fields: ({ bind }, now) => [
      conditionField(bind("condition"), conditionsOf(now)),
      numberField(t("Modifier"), bind("modifier"), -1000, 1000),
      willpowerField(now, bind("willpower")),
      session.mayEnterFaces && moreFields(facesField(session, bind("faces"))),
    ],
    submit: (values, press, now) =>
      session.send(press, "roll_d10_condition_save", {
        character_id: character.id,
        ...values,
        willpower: values.willpower && now.derived.willpower_left > 0,
        faces: facesOf(session, values.faces),
      }),
  });
