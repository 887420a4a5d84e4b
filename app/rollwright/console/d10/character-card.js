import { h } from "preact";
import { useState } from "preact/hooks";
import { t, tn } from "../core/i18n.js";
import { term } from "../core/labels.js";
import { article, div, p } from "../core/tags.js";
import { cardHeading, manage, privacyBadge, useCardButtons } from "../table/cards.js";
import { lastRoll } from "../table/last-roll.js";
import { D10_CHARACTERS } from "../table/paths.js";
import { button } from "../ui/buttons.js";
import { badge } from "../ui/notices.js";
import { AttackForm } from "./attack-form.js";
import { award, dealDamage, editGuard, heal, makeCopies, rest, spend } from "./character-dialogs.js";
import { CheckForm } from "./check-form.js";
import { actingFighter, fighterTargets } from "./fighters.js";
import { buyGrowth, editCharacter, editEffects, isAudited } from "./sheet-editor.js";
import { CURRENCIES } from "./sheet-fields.js";
import { effectText, sheetView } from "./sheet-view.js";
import { chip, chipGroup } from "./trait-picker.js";
import { traitName } from "./traits.js";
import { canAct, gauge, stateBadge, woundTrack } from "./wound-track.js";

/** @typedef {"check" | "attack" | "sheet"} Mode */

/** @param {Api["D10Character"]} character */
function vitals({ derived, sheet, purse, guard, help_dice: help, stable, awake }) {
  return [
    woundTrack(derived.wounds),
    p(
      "gauges",
      gauge(traitName("willpower"), `${derived.willpower_left}/${derived.values.willpower}`),
      Object.entries(sheet.meters).map(([name, meter]) => gauge(name, `${meter.current}/${meter.max}`)),
      CURRENCIES.map((name) => purse[name] > 0 && gauge(term("d10.currency", name), purse[name])),
    ),
    div(
      "row",
      stable && badge(t("Stable"), "good", "check"),
      awake && badge(t("Staying awake"), "warn", "eye"),
      help > 0 && badge(tn("Help waits: {n} die", "Help waits: {n} dice", help), "good", "people"),
      guard.willpower && badge(t("Defends with willpower"), "", "shield"),
      guard.successes !== null &&
        badge(`${traitName("defense_successes")} ≤ ${guard.successes}`, "", "shield"),
      sheet.effects.map((effect) => badge(effectText(effect), "accent", "clock")),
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

/** @param {{session: Session, character: Api["D10Character"], isMain: boolean}} props `isMain` opens it to roll */
export function CharacterCard({ session, character, isMain }) {
  const { id, approved, derived, npc } = character;
  const path = `${D10_CHARACTERS}/${id}`;
  const { task, smallButton, deleteButton, hideOrShow, failure } = useCardButtons(session, path, character);
  const [chosenMode, setMode] = useState(/** @type {Mode | "" | null} */ (null));
  const controls = session.controls(character);
  const inPlay = controls && approved;
  const trusted = inPlay && !isAudited(session);
  const alive = derived.state !== "dead";
  const modes = /** @type {Mode[]} */ (
    [inPlay && alive && "check", controls && canAct(character) && "attack", "sheet"].filter(Boolean)
  );
  const usual = !approved && controls ? "sheet" : isMain && "check";
  const mode = modes.find((each) => each === (chosenMode ?? usual));
  const modeNames = { check: t("Checks"), attack: t("Attacks"), sheet: t("Sheet") };
  const acts = session.combats.some((combat) => actingFighter(combat)?.character === id);

  /** @type {(label: string, verb: string) => Child} */
  const postButton = (label, verb) =>
    button(label, () => task.run((press) => session.post(press, `${path}/${verb}`)), {
      kind: "primary",
      busy: task.busy,
    });
  /** @type {(label: string, open: import("./sheet-editor.js").CharacterDialog) => Child} */
  const dialogButton = (label, open) => smallButton(label, () => open(session, character));
  const last = lastRoll(session, character, ({ data }) => (data.attacker ?? data.character) === id);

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
      stateBadge(derived.state),
      acts && badge(character.owner === session.me.id && !npc ? t("Your turn") : t("Acting"), "good", "flag"),
    ),
    vitals(character),
    div(
      "row",
      session.isGm && !approved && postButton(t("Approve"), "approve"),
      trusted && derived.state === "dying" && !character.stable && postButton(t("First aid"), "first-aid"),
      inPlay &&
        alive &&
        !canAct(character) &&
        derived.willpower_left > 0 &&
        postButton(t("Spend willpower to stay awake"), "stay-awake"),
    ),
    failure,
    chipGroup(
      character.name,
      modes.map((each) => chip(modeNames[each], each === mode, () => setMode(each === mode ? "" : each))),
      "card-modes",
    ),
    mode === "check" && h(CheckForm, { session, character }, last),
    mode === "attack" && h(AttackForm, { session, attacker: character, candidates: everyone(session) }, last),
    mode === "sheet" && sheetView(character),
    mode !== "check" && mode !== "attack" && last,
    manage(
      inPlay && dialogButton(t("Take damage"), dealDamage),
      trusted && dialogButton(t("Heal"), heal),
      trusted && alive && dialogButton(t("Rest"), rest),
      inPlay && dialogButton(t("Spend"), spend),
      trusted && dialogButton(t("Effects"), editEffects),
      inPlay && dialogButton(t("Guard"), editGuard),
      inPlay && session.isGm && dialogButton(t("verb|Award"), award),
      inPlay && alive && dialogButton(t("Buy"), buyGrowth),
      controls && dialogButton(t("Edit"), editCharacter),
      inPlay && session.isGm && dialogButton(t("Copy"), makeCopies),
      controls && hideOrShow,
      controls && !character.combat && deleteButton,
    ),
  );
}
