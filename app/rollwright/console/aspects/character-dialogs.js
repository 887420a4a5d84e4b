/** What is asked before a sheet is copied, harmed, healed or rewarded. */

import { t } from "../core/i18n.js";
import { div } from "../core/tags.js";
import { liveDialog } from "../table/live-dialog.js";
import { formDialog } from "../ui/dialogs.js";
import { selectField } from "../ui/fields.js";
import { numberField, textField } from "../ui/typed-fields.js";
import { endingWarning, lastStandingIn, refuseEnding } from "./endings.js";

/** @typedef {(session: Session, character: Api["Character"]) => void} CharacterDialog */

/** @type {CharacterDialog} */
export const copyCharacter = (session, { id, name }) =>
  formDialog({
    title: name,
    verb: t("Make copies"),
    initial: { count: 1 },
    fields: ({ bind }) => numberField(t("How many copies"), bind("count"), 1, 50),
    submit: (values, press) => session.send(press, "copy_character", { character_id: id, ...values }),
  });

/** @typedef {{aspect?: string, ranks: number, reason: string}} Harm */

/** @param {Harm} harm */
const keyOf = ({ aspect, ranks, reason }) => JSON.stringify([aspect, ranks, reason]);

/** @type {(sheet: Api["Character"], harm: Harm) => boolean} */
const putsOut = ({ standing, aspects }, { aspect, ranks }) =>
  standing && aspects.some((each) => each.id === aspect && !each.armor && each.current_rank + ranks <= 0);

/** @type {CharacterDialog} */
export function adjustRanks(session, character) {
  const { id, name, aspects } = character;
  const hurt = aspects.find((each) => each.current_rank < each.rank);
  /** Harm whose answer was lost is on the sheet already, and must not be counted again for a warning. */
  let sent = "";
  /** @type {(values: Harm, now: Api["Character"]) => boolean} */
  const warns = (values, now) => sent !== keyOf(values) && putsOut(now, values);
  liveDialog(session, character, {
    title: name,
    verb: t("Adjust"),
    initial: { aspect: (hurt ?? aspects[0])?.id, ranks: hurt ? 1 : -1, reason: "", endsConflict: false },
    fields: ({ bind, values }, now) => [
      div(
        "wide",
        selectField(
          t("Aspect"),
          bind("aspect"),
          now.aspects.map((each) => [each.id, `${each.name} ${each.current_rank}/${each.rank}`]),
        ),
      ),
      numberField(t("Ranks, + or −"), bind("ranks"), -30, 30),
      textField(t("Reason"), bind("reason"), { required: true }),
      warns(values, now) &&
        endingWarning(t("{name} will be out.", now), lastStandingIn(session, id), bind("endsConflict")),
    ],
    async submit({ endsConflict, ...body }, press, now) {
      if (!endsConflict && warns(body, now)) refuseEnding(lastStandingIn(session, id));
      sent = keyOf(body);
      await session.send(press, "adjust_character", { character_id: id, ...body });
    },
  });
}

/** @type {CharacterDialog} */
export const awardPoints = (session, { id, name }) =>
  formDialog({
    title: name,
    verb: t("Award points"),
    initial: { points: 1, reason: "" },
    fields: ({ bind }) => [
      numberField(t("Points"), bind("points"), -10_000, 10_000),
      textField(t("Reason"), bind("reason"), { required: true }),
    ],
    submit: (values, press) => session.send(press, "award_points", { character_id: id, ...values }),
  });

/**
 * @param {Session} session
 * @param {Api["Character"]} character
 * @param {Api["SheetAspect"]} aspect
 */
export const activateAspect = (session, character, aspect) =>
  formDialog({
    title: aspect.name,
    verb: t("Activate"),
    initial: { aspect: aspect.id, effect: "" },
    fields: ({ bind }) => textField(t("What happens"), bind("effect"), { required: true, maxLength: 4000 }),
    submit: (values, press) =>
      session.send(press, "activate_aspect", { character_id: character.id, ...values }),
  });
