/** The d10 game's sections of the table's panels. */

import { h } from "preact";
import { t } from "../core/i18n.js";
import { div, p } from "../core/tags.js";
import { addButton, sectionHeading, useCards } from "../table/cards.js";
import { button } from "../ui/buttons.js";
import { confirmDialog } from "../ui/dialogs.js";
import { Catalogue } from "./catalogue.js";
import { CharacterCard } from "./character-card.js";
import { CombatCard } from "./combat-card.js";
import { newCombat } from "./combat-dialogs.js";
import { freeToFight } from "./fighters.js";
import { askRolls, promptCards } from "./prompts.js";
import { endFilm } from "./purse-dialogs.js";
import { newSheet } from "./sheet-editor.js";

/** @param {Session} session */
const endScene = (session) =>
  confirmDialog({
    verb: t("End the scene"),
    name: session.table.name,
    warning: t(
      "For every character, the scene’s effects end and its pools refill. Unanswered rolls are dropped.",
    ),
    submit: (press) => session.send(press, "end_d10_scene", {}),
  });

/** @param {{session: Session}} props */
export function Combats({ session }) {
  const cards = useCards(
    session.combats,
    ({ status }) => status === "active",
    (combat) => h(CombatCard, { key: combat.id, session, combat }),
  );
  // A table that plays the other game has no use for this section.
  if (!session.combats.length && !session.d10Characters.length) return null;
  const mayStart = session.isGm || freeToFight(session).length > 0;
  return [
    promptCards(session),
    sectionHeading(t("Combats"), mayStart && addButton(t("New combat"), () => newCombat(session))),
    cards,
    session.may("ask_d10_rolls") &&
      div(
        "row",
        button(t("Ask for a roll"), () => askRolls(session), { kind: "small" }),
        button(t("End the scene"), () => endScene(session), { kind: "small" }),
        button(t("End the film"), () => endFilm(session), { kind: "small" }),
      ),
  ];
}

/** @param {{session: Session}} props */
export function D10Sheets({ session }) {
  const isMine = (/** @type {Api["D10Character"]} */ each) => each.owner === session.me.id && !each.npc;
  const rank = (/** @type {Api["D10Character"]} */ each) => (isMine(each) ? 0 : each.npc ? 2 : 1);
  const mayMake = session.may("create_d10_character");
  const cards = session.d10Characters
    .toSorted((one, other) => rank(one) - rank(other))
    .map((character, index) =>
      h(CharacterCard, { key: character.id, session, character, isMain: index === 0 && isMine(character) }),
    );
  return [
    sectionHeading(t("Infinite Horror"), mayMake && addButton(t("New sheet"), () => newSheet(session))),
    (session.may("add_d10_pack") || cards.length + session.entries.length > 0) && h(Catalogue, { session }),
    cards.length > 0
      ? div("sheets", cards)
      : mayMake && p("muted", t("Paste a sheet that you already have, or build one.")),
  ];
}
