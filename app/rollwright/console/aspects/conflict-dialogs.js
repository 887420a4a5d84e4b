/** What is asked before a conflict is started, joined, renamed or stopped. */

import { t } from "../core/i18n.js";
import { p } from "../core/tags.js";
import { liveDialog } from "../table/live-dialog.js";
import { formDialog } from "../ui/dialogs.js";
import { manyField, selectField } from "../ui/fields.js";
import { group } from "../ui/forms.js";
import { textField } from "../ui/typed-fields.js";
import { endingWarning, lastStandingIn, refuseEnding } from "./endings.js";

/** @typedef {[id: string, name: string][]} Candidates */
/** @typedef {(session: Session, conflict: Api["Conflict"], candidates: Candidates) => void} ParticipantDialog */

/** @type {(session: Session, taken: string[]) => Candidates} */
export const availableCharacters = (session, taken) =>
  session.characters
    .filter(({ id, approved, standing }) => approved && standing && !taken.includes(id))
    .map(({ id, name }) => [id, name]);

/** @type {(conflict: Api["Conflict"]) => [number, string][]} */
const sideOptions = (conflict) => conflict.sides.map((side, index) => [index, side.name]);

/** @param {Session} session */
export const newConflict = (session) =>
  formDialog({
    title: t("New conflict"),
    verb: t("Start"),
    initial: {
      name: "",
      firstName: t("Heroes"),
      secondName: t("Foes"),
      first: /** @type {string[]} */ ([]),
      second: /** @type {string[]} */ ([]),
    },
    fields: ({ bind, values }) => [
      textField(t("of a thing|Name"), bind("name"), {
        required: true,
        placeholder: t("Ambush on the bridge"),
      }),
      availableCharacters(session, []).length < 2 &&
        p("wide muted", t("Each side needs an approved character. Make them under Sheets.")),
      group(
        t("First side"),
        textField(t("Side’s name"), bind("firstName"), { required: true }),
        manyField(t("Characters"), bind("first"), availableCharacters(session, values.second)),
      ),
      group(
        t("Second side"),
        textField(t("Side’s name"), bind("secondName"), { required: true }),
        manyField(t("Characters"), bind("second"), availableCharacters(session, values.first)),
      ),
    ],
    submit: ({ name, firstName, secondName, first, second }, press) =>
      session.send(press, "create_conflict", {
        name,
        sides: [
          { name: firstName, characters: first },
          { name: secondName, characters: second },
        ],
      }),
  });

/** @type {ParticipantDialog} */
export const joinConflict = (session, conflict, candidates) =>
  formDialog({
    title: conflict.name,
    verb: t("Add"),
    initial: { character: candidates[0]?.[0] ?? "", side: 0 },
    fields: ({ bind }) => [
      selectField(t("Character"), bind("character"), candidates),
      selectField(t("Side"), bind("side"), sideOptions(conflict)),
    ],
    submit: (values, press) =>
      session.send(press, "add_participant", { conflict_id: conflict.id, ...values }),
  });

/** @type {ParticipantDialog} */
export function leaveConflict(session, conflict, candidates) {
  /** @type {(character: string, privateStand?: boolean) => Api["Conflict"][]} */
  const endedBy = (...asked) => lastStandingIn(session, ...asked).filter(({ id }) => id === conflict.id);
  liveDialog(session, conflict, {
    title: conflict.name,
    verb: t("Withdraw"),
    initial: { character: candidates[0]?.[0] ?? "", endsConflict: false },
    fields: ({ bind, values: { character } }) => [
      selectField(t("Character"), bind("character"), candidates),
      endedBy(character, false).length > 0 &&
        endingWarning(
          t("A side that is left with nobody standing loses."),
          endedBy(character),
          bind("endsConflict"),
        ),
    ],
    async submit({ character, endsConflict }, press) {
      if (!endsConflict) refuseEnding(endedBy(character));
      await session.send(press, "remove_participant", { conflict_id: conflict.id, character_id: character });
    },
  });
}

/** @type {(session: Session, conflict: Api["Conflict"]) => void} */
export const stopConflict = (session, conflict) =>
  formDialog({
    title: conflict.name,
    verb: t("End the conflict"),
    initial: { winner: /** @type {number | null} */ (null) },
    fields: ({ bind }) => selectField(t("Winner"), bind("winner"), [[null, "—"], ...sideOptions(conflict)]),
    submit: (values, press) =>
      session.send(press, "finish_conflict", { conflict_id: conflict.id, ...values }),
  });
