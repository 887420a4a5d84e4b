/** What is asked before a combat is started or joined, or a fighter is delayed, surprised or taken out. */

import { t } from "../core/i18n.js";
import { div, p } from "../core/tags.js";
import { facesField, facesOf } from "../roll/inputs.js";
import { liveDialog } from "../table/live-dialog.js";
import { formDialog } from "../ui/dialogs.js";
import { manyField, selectField, toggle } from "../ui/fields.js";
import { moreFields } from "../ui/forms.js";
import { numberField, textField } from "../ui/typed-fields.js";
import { named } from "./character-dialogs.js";
import { fighterName, freeToFight, postOnTurn } from "./fighters.js";

/** @typedef {(session: Session, combat: Api["D10Combat"]) => void} CombatDialog */

const [LEAST_INITIATIVE, MOST_INITIATIVE] = [-1000, 100_000];

/** @param {Session} session */
export function newCombat(session) {
  const candidates = freeToFight(session);
  /** @param {string[]} ids */
  const among = (ids) => candidates.filter(([id]) => ids.includes(id));
  const isPlayed = (/** @type {string} */ id) => !session.d10Character(id)?.npc;
  formDialog({
    title: t("New combat"),
    verb: t("Roll initiative"),
    initial: {
      name: t("Combat"),
      chosen: candidates.map(([id]) => id).filter(isPlayed),
      surprised: /** @type {string[]} */ ([]),
      faces: "",
    },
    fields: ({ bind, values }) => [
      textField(t("of a thing|Name"), bind("name"), { required: true }),
      manyField(t("Fighters"), bind("chosen"), candidates) ||
        p("wide muted", t("No character is free to fight.")),
      values.chosen.length > 0 &&
        session.mayEnterFaces &&
        moreFields(
          session.isGm && manyField(t("Surprised"), bind("surprised"), among(values.chosen)),
          facesField(session, bind("faces")),
        ),
    ],
    submit({ name, chosen, surprised, faces }, press) {
      // In the order shown, which is the order of their physical dice.
      const fighters = among(chosen).map(([character]) => ({
        character,
        surprised: surprised.includes(character),
      }));
      return session.send(press, "create_d10_combat", {
        name,
        fighters,
        faces: fighters.length ? facesOf(session, faces) : undefined,
      });
    },
  });
}

/** @type {CombatDialog} */
export function joinCombat(session, combat) {
  const candidates = freeToFight(session);
  if (session.isGm) candidates.push(["", t("Someone with no sheet")]);
  formDialog({
    title: combat.name,
    verb: t("Add"),
    initial: {
      character: candidates[0]?.[0] ?? "",
      name: "",
      initiative: 10,
      sharing: /** @type {string[]} */ ([]),
      surprised: false,
      faces: "",
    },
    fields: ({ bind, values }) => [
      div("wide", selectField(t("Fighter"), bind("character"), candidates)),
      !values.character && [
        textField(t("of a character|Name"), bind("name"), { required: true }),
        numberField(t("Initiative total"), bind("initiative"), LEAST_INITIATIVE, MOST_INITIATIVE),
      ],
      session.isGm &&
        values.character &&
        manyField(
          t("Others that share its turn"),
          bind("sharing"),
          candidates.filter(([id]) => id && id !== values.character),
        ),
      session.isGm && toggle(t("Surprised"), bind("surprised")),
      values.character && session.mayEnterFaces && moreFields(facesField(session, bind("faces"))),
    ],
    submit: ({ character, name, initiative, sharing, surprised, faces }, press) =>
      session.send(press, "add_d10_fighter", {
        combat_id: combat.id,
        surprised,
        ...(character
          ? { character, sharing: sharing.filter((id) => id !== character), faces: facesOf(session, faces) }
          : { name, initiative }),
      }),
  });
}

/** @type {(session: Session, combat: Api["D10Combat"], fighter: Api["D10Fighter"]) => void} */
export const delayTurn = (session, combat, fighter) =>
  liveDialog(session, combat, {
    ...named(t("Delay"), { name: fighterName(fighter) }),
    // Just after the next fighter.
    initial: { to: (combat.order[combat.order.indexOf(fighter) + 1] ?? fighter).initiative - 1 },
    fields: ({ bind }, { order }) => [
      p("wide muted", order.map((each) => `${fighterName(each)} ${each.initiative}`).join(" · ")),
      numberField(t("To initiative"), bind("to"), LEAST_INITIATIVE, fighter.initiative - 1),
    ],
    submit: (values, press) => postOnTurn(session, press, combat, "delay_d10_turn", values),
  });

/**
 * @param {() => string} verb
 * @param {"surprise_d10_fighter" | "remove_d10_fighter"} operation
 * @returns {CombatDialog}
 */
const fighterDialog = (verb, operation) => (session, combat) =>
  formDialog({
    ...named(verb(), combat),
    initial: { fighter_id: combat.order[0]?.id ?? "" },
    fields: ({ bind }) =>
      div(
        "wide",
        selectField(
          t("Fighter"),
          bind("fighter_id"),
          combat.order.map((each) => [each.id, fighterName(each)]),
        ),
      ),
    submit: (values, press) => session.send(press, operation, { combat_id: combat.id, ...values }),
  });

export const surpriseFighter = fighterDialog(() => t("Surprise"), "surprise_d10_fighter");
export const removeFighter = fighterDialog(() => t("Take out"), "remove_d10_fighter");
