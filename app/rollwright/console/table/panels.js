/** The table's panels of cards: the scene and the sheets. */

import { h } from "preact";
import { CharacterCard } from "../aspects/character-card.js";
import { newCharacter } from "../aspects/character-editor.js";
import { ConflictCard } from "../aspects/conflict-card.js";
import { newConflict } from "../aspects/conflict-dialogs.js";
import { nextDefence } from "../aspects/defence.js";
import { t } from "../core/i18n.js";
import { div } from "../core/tags.js";
import { ActionCard, isUnderWay } from "../d10/action-card.js";
import { newAction } from "../d10/action-dialogs.js";
import { Combats, D10Sheets } from "../d10/sections.js";
import { empty } from "../ui/notices.js";
import { addButton, sectionHeading, useCards } from "./cards.js";

/** @param {{session: Session}} props */
export function Scene({ session }) {
  const actions = useCards(session.actions, isUnderWay, (action) =>
    h(ActionCard, { key: action.id, session, action }),
  );
  const conflicts = useCards(
    session.conflicts,
    ({ status }) => status === "active",
    (conflict) => h(ConflictCard, { key: conflict.id, session, conflict }),
  );
  return [
    div("", nextDefence(session)),
    h(Combats, { session }),
    sectionHeading(
      t("Extended actions"),
      session.may("create_action") && addButton(t("New action"), () => newAction(session)),
    ),
    session.actions.length
      ? actions
      : empty(
          "clock",
          t("No work under way"),
          t("Picking a lock, writing a novel: work that takes many rolls."),
        ),
    sectionHeading(
      t("Conflicts"),
      session.may("create_conflict") && addButton(t("New conflict"), () => newConflict(session)),
    ),
    session.conflicts.length
      ? conflicts
      : empty("bolt", t("All is quiet"), t("A GM starts a conflict between two sides of characters.")),
  ];
}

/** @param {{session: Session}} props */
export function Sheets({ session }) {
  const isMine = (/** @type {Api["Character"]} */ each) => Number(each.owner === session.me.id && !each.npc);
  const sheets = session.characters.toSorted((one, other) => isMine(other) - isMine(one));
  return [
    h(D10Sheets, { session }),
    sectionHeading(
      t("Aspects"),
      session.may("create_character") && addButton(t("New character"), () => newCharacter(session)),
    ),
    sheets.length
      ? div(
          "sheets",
          sheets.map((character) => h(CharacterCard, { key: character.id, session, character })),
        )
      : !session.d10Characters.length &&
        empty("sheet", t("No characters yet"), t("Players build their own, and a GM approves them.")),
  ];
}
