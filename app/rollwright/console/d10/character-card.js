import { h } from "preact";
import { useState } from "preact/hooks";
import { t, tn } from "../core/i18n.js";
import { term } from "../core/labels.js";
import { article, div, p } from "../core/tags.js";
import { cardHeading, manage, privacyBadge, useCard } from "../table/cards.js";
import { copyToTableButton, importedBadge } from "../table/copying.js";
import { lastRoll } from "../table/last-roll.js";
import { button } from "../ui/buttons.js";
import { badge } from "../ui/notices.js";
import { AttackForm } from "./attack-form.js";
import {
  award,
  dealDamage,
  editGuard,
  heal,
  makeCopies,
  meditate,
  rest,
  spend,
} from "./character-dialogs.js";
import { CheckForm } from "./check-form.js";
import {
  addCondition,
  conditionBadges,
  conditionsOf,
  endCondition,
  meterGauges,
  resistCondition,
  statesOf,
} from "./conditions.js";
import { actingFighter, fighterTargets } from "./fighters.js";
import { adjustGeneLock, geneLockGauges, openGeneLock } from "./gene-lock.js";
import { passRewards, patientsOf, payForRepair, showLedger } from "./purse-dialogs.js";
import { buyGrowth, editCharacter, editEffects } from "./sheet-editor.js";
import { CURRENCIES } from "./sheet-fields.js";
import { sheetView } from "./sheet-view.js";
import { chip, chipGroup } from "./trait-picker.js";
import { traitName } from "./traits.js";
import { downBadge, gauge, woundTrack } from "./wound-track.js";

/** @typedef {"check" | "attack" | "sheet"} Mode */

/** @param {Api["D10Character"]} character */
function vitals(character) {
  const { derived, purse, guard, help_dice: help, awake } = character;
  return [
    woundTrack(derived.wounds),
    p(
      "gauges",
      gauge(traitName("willpower"), `${derived.willpower_left}/${derived.values.willpower}`),
      meterGauges(character),
      geneLockGauges(character),
      CURRENCIES.map((name) => purse[name] > 0 && gauge(term("d10.currency", name), purse[name])),
    ),
    div(
      "row",
      awake && badge(t("Staying awake"), "warn", "eye"),
      help > 0 && badge(tn("Help waits: {n} die", "Help waits: {n} dice", help), "good", "people"),
      guard.willpower && badge(t("Defends with willpower"), "", "shield"),
      guard.successes !== null &&
        badge(`${traitName("defense_successes")} ≤ ${guard.successes}`, "", "shield"),
      conditionBadges(character),
    ),
  ];
}

/**
 * Every character in sight, and those known only from a combat.
 * @param {Session} session
 * @returns {import("./attack-form.js").Targets}
 */
function everyone(session) {
  const fighters = session.combats.filter(({ status }) => status === "active").flatMap(fighterTargets);
  return [
    ...new Map([
      ...fighters,
      ...session.d10Characters.map(({ id, name }) => /** @type {const} */ ([id, name])),
    ]),
  ];
}

/** @type {(session: Session, character: Api["D10Character"], task: Task) => Child} */
export const firstAidButton = (session, character, task) =>
  session.may("give_d10_first_aid", character) &&
  button(
    t("First aid"),
    () => task.run((press) => session.send(press, "give_d10_first_aid", { character_id: character.id })),
    { kind: "primary small", busy: task.busy },
  );

/** @param {{session: Session, character: Api["D10Character"], isMain: boolean}} props `isMain` opens it to roll */
export function CharacterCard({ session, character, isMain }) {
  const { id, approved, npc } = character;
  const ids = { character_id: id };
  const { task, offers, sends, deleteButton, hideOrShow, failure } = useCard(session, character, ids);
  const [chosenMode, setMode] = useState(/** @type {Mode | "" | null} */ (null));
  const may = (/** @type {OperationId} */ operation) => session.may(operation, character);
  const modes = /** @type {Mode[]} */ (
    [
      may("roll_d10_character_check") && "check",
      may("roll_d10_character_attack") && "attack",
      "sheet",
    ].filter(Boolean)
  );
  const usual = !approved && may("update_d10_character") ? "sheet" : isMain && "check";
  const mode = modes.find((each) => each === (chosenMode ?? usual));
  const modeNames = { check: t("Checks"), attack: t("Actions"), sheet: t("Sheet") };
  const acts = session.combats.some((combat) => actingFighter(combat)?.character === id);

  /** @type {(operation: OperationId, label: string) => Child} */
  const mainButton = (operation, label) =>
    may(operation) &&
    button(label, () => task.run((press) => session.send(press, operation, ids)), {
      kind: "primary",
      busy: task.busy,
    });
  /** @type {(operation: OperationId, label: string, open: import("./sheet-editor.js").CharacterDialog) => Child} */
  const dialogButton = (operation, label, open) => offers(operation, label, () => open(session, character));
  const suffers = conditionsOf(character).length > 0;
  const last = lastRoll(
    session,
    character,
    ({ data }) => (data.attacker ?? data.user ?? data.character_id ?? data.character) === id,
  );

  return article(
    { class: "card stack tight d10-card", "aria-label": character.name },
    cardHeading(
      character.name,
      [
        npc ? t("NPC") : session.memberName(character.owner),
        character.visibility !== "public" &&
          character.public_name &&
          t("known as “{public_name}”", character),
      ],
      privacyBadge(character),
      !approved && badge(t("Awaits approval"), "warn", "clock"),
      importedBadge(character),
      downBadge(character),
      acts && badge(character.owner === session.me.id && !npc ? t("Your turn") : t("Acting"), "good", "flag"),
    ),
    vitals(character),
    div(
      "row",
      mainButton("approve_d10_character", t("Approve")),
      firstAidButton(session, character, task),
      mainButton("keep_d10_character_awake", t("Spend willpower to stay awake")),
      suffers && dialogButton("roll_d10_condition_save", t("Roll a save"), resistCondition),
      sends("close_d10_gene_lock", t("Close the gene lock")),
    ),
    failure,
    chipGroup(
      character.name,
      modes.map((each) => chip(modeNames[each], each === mode, () => setMode(each === mode ? "" : each))),
      "card-modes",
    ),
    mode === "check" && h(CheckForm, { session, character }, last),
    mode === "attack" && h(AttackForm, { session, attacker: character, candidates: everyone(session) }, last),
    mode === "sheet" && sheetView(session, character),
    mode !== "check" && mode !== "attack" && last,
    manage(
      dialogButton("damage_d10_character", t("Take damage"), dealDamage),
      dialogButton("heal_d10_character", t("Heal"), heal),
      dialogButton("inflict_d10_condition", t("Add a condition"), addCondition),
      (suffers || statesOf(character).length > 0) &&
        dialogButton("remove_d10_condition", t("End a condition"), endCondition),
      dialogButton("rest_d10_character", t("Rest"), rest),
      dialogButton("change_d10_willpower", t("Spend"), spend),
      Object.keys(character.sheet.meters).length > 0 &&
        dialogButton("meditate_d10_character", t("Meditate"), meditate),
      dialogButton("open_d10_gene_lock", t("Open the gene lock"), openGeneLock),
      dialogButton("adjust_d10_gene_lock", t("Gene lock"), adjustGeneLock),
      approved && dialogButton("add_to_d10_sheet", t("Effects"), editEffects),
      approved && dialogButton("update_d10_character", t("Guard"), editGuard),
      dialogButton("award_d10_character", t("verb|Award"), award),
      dialogButton("buy_d10_growth", t("Buy"), buyGrowth),
      dialogButton("transfer_d10_rewards", t("Pass to a teammate"), passRewards),
      patientsOf(session).length > 0 &&
        dialogButton("repair_d10_condition", t("Pay for a repair"), payForRepair),
      approved && !npc && button(t("Ledger"), () => showLedger(session, character), { kind: "small" }),
      dialogButton("update_d10_character", t("Edit"), editCharacter),
      dialogButton("copy_d10_character", t("Copy"), makeCopies),
      copyToTableButton(session, character, "export_d10_character", "import_d10_character"),
      hideOrShow("update_d10_character"),
      deleteButton("delete_d10_character"),
    ),
  );
}
