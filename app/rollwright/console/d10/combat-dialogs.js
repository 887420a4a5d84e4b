/** What is asked before a combat is started or joined, or a fighter is delayed, surprised or taken out. */

import { t } from "../core/i18n.js";
import { div, p } from "../core/tags.js";
import { facesField, facesOf } from "../roll/inputs.js";
import { COMBATS } from "../table/paths.js";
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
      return fighters.length
        ? session.roll(press, COMBATS, { name, fighters, faces: facesOf(session, faces) })
        : session.post(press, COMBATS, { name, fighters });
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
    initial: { character: candidates[0]?.[0] ?? "", name: "", initiative: 10, surprised: false, faces: "" },
    fields: ({ bind, values }) => [
      div("wide", selectField(t("Fighter"), bind("character"), candidates)),
      !values.character && [
        textField(t("of a character|Name"), bind("name"), { required: true }),
        numberField(t("Initiative total"), bind("initiative"), LEAST_INITIATIVE, MOST_INITIATIVE),
      ],
      session.isGm && toggle(t("Surprised"), bind("surprised")),
      values.character && session.mayEnterFaces && moreFields(facesField(session, bind("faces"))),
    ],
    submit({ character, name, initiative, surprised, faces }, press) {
      const path = `${COMBATS}/${combat.id}/fighters`;
      return character
        ? session.roll(press, path, { character, surprised, faces: facesOf(session, faces) })
        : session.post(press, path, { name, initiative, surprised });
    },
  });
}

/** @type {(session: Session, combat: Api["D10Combat"], fighter: Api["D10Fighter"]) => void} */
export const delayTurn = (session, combat, fighter) =>
  formDialog({
    ...named(t("Delay"), { name: fighterName(fighter) }),
    // Just after the next fighter.
    initial: { to: (combat.order[combat.order.indexOf(fighter) + 1] ?? fighter).initiative - 1 },
    fields: ({ bind }) => [
      p("wide muted", combat.order.map((each) => `${fighterName(each)} ${each.initiative}`).join(" · ")),
      numberField(t("To initiative"), bind("to"), LEAST_INITIATIVE, fighter.initiative - 1),
    ],
    submit: (values, press) => postOnTurn(session, press, combat, "delay", values),
  });

/**
 * @param {() => string} verb
 * @param {(session: Session, press: Press, path: string) => Promise<unknown>} send
 * @returns {CombatDialog}
 */
const fighterDialog = (verb, send) => (session, combat) =>
  formDialog({
    ...named(verb(), combat),
    initial: { fighter: combat.order[0]?.id },
    fields: ({ bind }) =>
      div(
        "wide",
        selectField(
          t("Fighter"),
          bind("fighter"),
          combat.order.map((each) => [each.id, fighterName(each)]),
        ),
      ),
    submit: ({ fighter }, press) => send(session, press, `${COMBATS}/${combat.id}/fighters/${fighter}`),
  });

export const surpriseFighter = fighterDialog(
  () => t("Surprise"),
  (session, press, path) => session.post(press, `${path}/surprise`),
);
export const removeFighter = fighterDialog(
  () => t("Take out"),
  (session, press, path) => session.delete(press, path),
);
