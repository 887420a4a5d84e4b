/** A character's gene lock: its numbers, and the dialogs that open and adjust it. */

import { t } from "../core/i18n.js";
import { div, p } from "../core/tags.js";
import { facesField, facesOf } from "../roll/inputs.js";
import { editDialog } from "../table/edit-dialog.js";
import { liveDialog } from "../table/live-dialog.js";
import { selectField, toggle } from "../ui/fields.js";
import { moreFields } from "../ui/forms.js";
import { numberField, optionalNumberField } from "../ui/typed-fields.js";
import { named } from "./character-dialogs.js";
import { NONE } from "./field-kinds.js";
import { traitName } from "./traits.js";
import { gauge } from "./wound-track.js";

/** @import { CharacterDialog } from "./sheet-editor.js" */

const RAISED = /** @type {const} */ (["strength", "dexterity", "stamina"]);

/** @param {Api["D10Character"]} character */
export const geneLockGauges = ({ gene_lock: lock }) =>
  lock?.stage ? [gauge(t("Gene lock"), lock.stage), gauge(t("Proficiency"), lock.proficiency)] : null;

/** @type {CharacterDialog} */
export const openGeneLock = (session, character) =>
  liveDialog(session, character, {
    ...named(t("Open the gene lock"), character),
    initial: {
      force: false,
      stage: /** @type {number | null} */ (null),
      attribute: /** @type {typeof RAISED[number] | null} */ (null),
      faces: "",
    },
    fields: ({ bind }, now) => [
      p("wide gauges", geneLockGauges(now)),
      now.gene_lock?.chance
        ? p("wide", t("Mortal danger gives a chance to open the gene lock."))
        : div("wide", toggle(t("Force it, for willpower and a stake of XP"), bind("force"))),
      moreFields(
        selectField(t("Attribute that stage 2 raises"), bind("attribute"), [
          NONE,
          ...RAISED.map((id) => /** @type {[typeof id, string]} */ ([id, traitName(id)])),
        ]),
        optionalNumberField(t("Mastered stage to open"), bind("stage"), 1, 4),
        facesField(session, bind("faces")),
      ),
    ],
    submit: (values, press, now) =>
      session.send(press, "open_d10_gene_lock", {
        character_id: character.id,
        ...values,
        force: values.force && !now.gene_lock?.chance,
        faces: facesOf(session, values.faces),
      }),
  });

/** @type {CharacterDialog} */
export function adjustGeneLock(session, character) {
  const { stage = 0, proficiency = 0, chance = false } = character.gene_lock ?? {};
  editDialog(session, ["adjust_d10_gene_lock", { character_id: character.id }], {
    title: named(t("Gene lock"), character).title,
    initial: { stage, proficiency, chance },
    fields: ({ bind, update }) => [
      numberField(
        t("Highest stage opened"),
        { ...bind("stage"), onChange: (stage) => update({ stage, proficiency: 0 }) },
        0,
        4,
      ),
      numberField(t("Proficiency"), bind("proficiency"), 0, 1000),
      div("wide", toggle(t("It has a chance to open it"), bind("chance"))),
    ],
  });
}
