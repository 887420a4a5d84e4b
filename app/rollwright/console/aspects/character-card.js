import { t } from "../core/i18n.js";
import { term } from "../core/labels.js";
import { article, classes, div, li, p, small, span, strong, ul } from "../core/tags.js";
import { cardHeading, manage, privacyBadge, useCardButtons } from "../table/cards.js";
import { lastRoll } from "../table/last-roll.js";
import { CHARACTERS } from "../table/paths.js";
import { button } from "../ui/buttons.js";
import { badge } from "../ui/notices.js";
import { activateAspect, adjustRanks, awardPoints, copyCharacter } from "./character-dialogs.js";
import { editCharacter, upgradeCharacter } from "./character-editor.js";
import { editGuard, guardNote } from "./guard.js";
import { offerAspect, offerList, receiversOf } from "./offers.js";
import { reviseCharacter } from "./revision.js";
import { contestFromSheet } from "./sheet-contest.js";

/** @param {Api["SheetAspect"]} aspect */
export const rankPips = ({ rank, current_rank: left }) =>
  span(
    "ranks",
    span(
      { class: "pips", "aria-hidden": true },
      Array.from({ length: rank }, (_, index) => span(classes("pip", index < left && "full"))),
    ),
    strong("", `${left}/${rank}`),
  );

/**
 * @param {Api["SheetAspect"]} aspect
 * @param {Child} action
 */
function drawAspect(aspect, action) {
  const notes = [
    aspect.description,
    aspect.limited_by && `${t("Limited by")}: ${aspect.limited_by}`,
    aspect.grants.length > 0 && `${t("Grants")}: ${aspect.grants.join(", ")}`,
  ].filter(Boolean);
  return li(
    { key: aspect.id },
    div(
      "grow",
      div(
        "row",
        span("", aspect.name),
        aspect.trump && badge(t("Trump"), "accent"),
        aspect.armor && badge(t("Armour"), "", "shield"),
        aspect.epic &&
          badge(aspect.activated ? t("Activated") : t("Epic"), aspect.activated ? "" : "warn", "bolt"),
        action,
      ),
      notes.length > 0 && small("muted", notes.join(" · ")),
    ),
    rankPips(aspect),
  );
}

/**
 * @param {Api["Event"]} event
 * @param {Api["Character"]} character
 */
const isContestOf = ({ type, data }, { id }) =>
  type === "aspects.character.contested" &&
  /** @type {Api["SheetRoll"]} */ (data).request.attacker.character === id;

/** @param {{session: Session, character: Api["Character"]}} props */
export function CharacterCard({ session, character }) {
  const path = `${CHARACTERS}/${character.id}`;
  const { task, post, deleteButton, hideOrShow, failure, smallButton } = useCardButtons(
    session,
    path,
    character,
  );
  const { approved, standing, remaining, harmed_only_by: weaknesses } = character;
  const controls = session.controls(character);
  const mayAct = controls && approved && standing;
  const gmMayChange = session.isGm && approved;
  const needsRest = character.aspects.some((each) => each.current_rank < each.rank || each.activated);
  const approve = () => task.run((press) => session.post(press, `${path}/approve`));

  /** @param {Api["SheetAspect"]} aspect */
  const activation = (aspect) =>
    mayAct &&
    aspect.epic &&
    !aspect.activated &&
    smallButton(t("Activate"), () => activateAspect(session, character, aspect));

  return article(
    { class: "card stack tight", "aria-label": character.name },
    cardHeading(
      character.name,
      [
        character.npc ? t("NPC") : session.memberName(character.owner),
        character.visibility === "private" &&
          character.public_name &&
          t("known as “{public_name}”", character),
        !character.npc && character.access && term("aspects.access", character.access),
        remaining !== null && t("Points left: {remaining}", { remaining }),
        weaknesses.length > 0 && `${t("Harmed only by")}: ${weaknesses.join(", ")}`,
      ],
      privacyBadge(character),
      !approved && badge(t("Awaits approval"), "warn", "clock"),
      !standing && badge(t("Out"), "bad", "cross"),
    ),
    character.description && p("message muted", character.description),
    ul(
      "sheet",
      character.aspects.map((aspect) => drawAspect(aspect, activation(aspect))),
    ),
    guardNote(character),
    offerList(session, [character.id]),
    div(
      "row",
      session.isGm &&
        !approved &&
        button(t("Approve"), approve, { kind: "primary", icon: "check", busy: task.busy }),
      mayAct &&
        button(t("verb|Roll"), () => contestFromSheet(session, character), {
          kind: "small",
          icon: "die",
          busy: task.busy,
        }),
      mayAct &&
        receiversOf(session, character.id).length > 0 &&
        smallButton(t("Offer help"), () => offerAspect(session, [character])),
      gmMayChange && smallButton(t("Harm or heal"), () => adjustRanks(session, character)),
      gmMayChange && needsRest && post(t("Heal fully"), "rest"),
    ),
    failure ?? lastRoll(session, character, (event) => isContestOf(event, character)),
    manage(
      controls && smallButton(t("Edit"), () => editCharacter(session, character)),
      controls && smallButton(t("Standing orders"), () => editGuard(session, character)),
      mayAct &&
        (session.isGm || !character.npc) &&
        smallButton(t("Upgrade"), () => upgradeCharacter(session, character)),
      gmMayChange && !character.npc && smallButton(t("Award points"), () => awardPoints(session, character)),
      gmMayChange && smallButton(t("Revise"), () => reviseCharacter(session, character)),
      gmMayChange && smallButton(t("Make copies"), () => copyCharacter(session, character)),
      controls && hideOrShow,
      controls && deleteButton,
    ),
  );
}
