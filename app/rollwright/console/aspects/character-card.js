import { noBudgetBadge } from "../build/price.js";
import { t } from "../core/i18n.js";
import { term } from "../core/labels.js";
import { article, classes, div, li, p, small, span, strong, ul } from "../core/tags.js";
import { cardHeading, manage, privacyBadge, useCard } from "../table/cards.js";
import { copyToTableButton, importedBadge } from "../table/copying.js";
import { lastRoll } from "../table/last-roll.js";
import { button } from "../ui/buttons.js";
import { badge } from "../ui/notices.js";
import { activateAspect, adjustRanks, awardPoints, copyCharacter } from "./character-dialogs.js";
import { editCharacter } from "./character-editor.js";
import { editGuard, guardNote } from "./guard.js";
import { unspentAspects } from "./moves.js";
import { offerAspect, offerList, receiversOf } from "./offers.js";
import { reviseCharacter, upgradeCharacter } from "./revision.js";
import { contestFromSheet } from "./sheet-contest.js";

/** @param {Api["SheetAspect"]} aspect */
export const rankPips = ({ rank, current_rank: left, activated }) =>
  span(
    "ranks",
    activated
      ? badge(t("Spent"), "", "bolt")
      : span(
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
        aspect.epic && !aspect.activated && badge(t("Epic"), "warn", "bolt"),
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

/** @param {Api["Character"]} character a draft from another table, whose GM set these */
function termsBrought({ budget, template }) {
  const given = template.map(({ name, rank }) => `${name} ${rank}`).join(", ");
  const terms = [budget !== null && `${t("Budget")}: ${budget}`, given && `${t("Template")}: ${given}`];
  return p("muted", terms.filter(Boolean).join(" · "));
}

/** @param {{session: Session, character: Api["Character"]}} props */
export function CharacterCard({ session, character }) {
  const ids = { character_id: character.id };
  const { task, offers, sends, deleteButton, hideOrShow, failure } = useCard(session, character, ids);
  const { approved, standing, remaining, harmed_only_by: weaknesses } = character;
  const needsRest = character.aspects.some((each) => each.current_rank < each.rank || each.activated);
  const approve = () => task.run((press) => session.send(press, "approve_character", ids));
  /** @type {(operation: OperationId, label: string, open: import("./character-dialogs.js").CharacterDialog) => Child} */
  const opens = (operation, label, open) => offers(operation, label, () => open(session, character));

  /** @param {Api["SheetAspect"]} aspect */
  const activation = (aspect) =>
    aspect.epic &&
    unspentAspects(character).includes(aspect) &&
    offers("activate_aspect", t("Activate"), () => activateAspect(session, character, aspect));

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
        character.template_name,
        remaining !== null && t("Points left: {remaining}", { remaining }),
        weaknesses.length > 0 && `${t("Harmed only by")}: ${weaknesses.join(", ")}`,
      ],
      privacyBadge(character),
      !approved && badge(t("Awaits approval"), "warn", "clock"),
      importedBadge(character),
      !approved && !character.npc && remaining === null && noBudgetBadge(),
      !standing && badge(t("Out"), "bad", "cross"),
    ),
    character.description && p("message muted", character.description),
    ul(
      "sheet",
      character.aspects.map((aspect) => drawAspect(aspect, activation(aspect))),
    ),
    character.imported && !approved && termsBrought(character),
    guardNote(character),
    offerList(session, [character.id]),
    div(
      "row",
      session.may("approve_character", character) &&
        button(t("Approve"), approve, { kind: "primary", icon: "check", busy: task.busy }),
      session.may("roll_character_contest", character) &&
        button(t("verb|Roll"), () => contestFromSheet(session, character), { kind: "small", icon: "die" }),
      receiversOf(session, character.id).length > 0 &&
        offers("create_offer", t("Offer help"), () => offerAspect(session, [character])),
      opens("adjust_character", t("Harm or heal"), adjustRanks),
      needsRest && sends("rest_character", t("Heal fully")),
    ),
    failure ?? lastRoll(session, character, (event) => isContestOf(event, character)),
    manage(
      opens("update_character", t("Edit"), editCharacter),
      opens("update_character", t("Standing orders"), editGuard),
      opens("upgrade_character", t("Upgrade"), upgradeCharacter),
      !character.npc && opens("award_points", t("Award points"), awardPoints),
      opens("revise_character", t("Revise"), reviseCharacter),
      opens("copy_character", t("Make copies"), copyCharacter),
      copyToTableButton(session, character, "export_character", "import_character"),
      hideOrShow("update_character"),
      deleteButton("delete_character"),
    ),
  );
}
