/** The combat tracker: the order, whose turn it is, and this member's attack. */

import { h } from "preact";
import { useState } from "preact/hooks";
import { t } from "../core/i18n.js";
import { term } from "../core/labels.js";
import { article, div, li, ol, span, strong } from "../core/tags.js";
import { cardHeading, manage, useCard } from "../table/cards.js";
import { lastRoll } from "../table/last-roll.js";
import { isShown } from "../table/log.js";
import { button } from "../ui/buttons.js";
import { selectField } from "../ui/fields.js";
import { icon } from "../ui/icons.js";
import { badge } from "../ui/notices.js";
import { AttackForm } from "./attack-form.js";
import { firstAidButton } from "./character-card.js";
import { delayTurn, joinCombat, removeFighter, surpriseFighter } from "./combat-dialogs.js";
import { conditionBadges, meterGauges } from "./conditions.js";
import { actingFighter, fighterName, fighterTargets, freeToFight, postOnTurn } from "./fighters.js";
import { conditionBadge, downBadge, shortTrack, stateBadge } from "./wound-track.js";

/**
 * @param {Session} session
 * @param {Api["D10Fighter"]} fighter
 * @param {boolean} acts
 * @param {Task} task
 */
function drawFighter(session, fighter, acts, task) {
  const seen = session.d10Character(fighter.character ?? "");
  const isPrivate = fighter.character && seen?.visibility !== "public";
  return li(
    { key: fighter.id, "aria-current": acts ? "step" : undefined },
    span("initiative", fighter.initiative),
    div(
      "row grow",
      acts && icon("next"),
      strong("", fighterName(fighter)),
      isPrivate && span({ role: "img", "aria-label": t("Private") }, icon("hidden")),
      fighter.dead ? stateBadge("dead") : downBadge(seen),
      seen ? conditionBadges(seen) : fighter.visible?.map((each) => badge(term("d10.visible", each), "warn")),
      seen && firstAidButton(session, seen, task),
      fighter.flat_footed && badge(t("Flat-footed"), "warn"),
      fighter.stance && badge(term("d10.stance", fighter.stance), "", "shield"),
      seen && meterGauges(seen),
    ),
    seen ? shortTrack(seen.derived.wounds) : !fighter.dead && conditionBadge(fighter.condition),
  );
}

/**
 * The acting fighter attacks if it is this member's. Any other of theirs can be chosen, until the turn ends.
 * All fighters are a GM's, so none stands in for one that cannot attack.
 * @param {{session: Session, combat: Api["D10Combat"], children?: Child}} props `children` is the last roll
 */
function Attack({ session, combat, children }) {
  const turn = `${combat.round} ${combat.turn}`;
  const [choice, choose] = useState({ turn, id: "" });
  const mine = combat.order.flatMap(({ character }) => {
    const seen = session.d10Character(character ?? "");
    return seen && session.may("roll_d10_character_attack", seen) ? seen : [];
  });
  const wanted = (choice.turn === turn && choice.id) || actingFighter(combat)?.character;
  const attacker = mine.find(({ id }) => id === wanted) ?? (session.isGm ? undefined : mine[0]);
  const options = [...(attacker ? [] : [{ id: "", name: "—" }]), ...mine];
  return [
    options.length > 1 &&
      selectField(
        t("Attacker"),
        { value: attacker?.id ?? "", onChange: (id) => choose({ turn, id }) },
        options.map(({ id, name }) => [id, name]),
      ),
    attacker
      ? h(AttackForm, { key: attacker.id, session, attacker, candidates: fighterTargets(combat) }, children)
      : children,
  ];
}

/**
 * The latest attack or use. A use that is no attack leaves the combat as it was, so it is found by its user.
 * @param {Session} session
 * @param {Api["D10Combat"]} combat
 */
function lastBlow(session, combat) {
  const latest = session.log.events
    .filter(isShown)
    .findLast(
      ({ data, resources }) =>
        resources.some(({ id }) => id === combat.id) ||
        combat.order.some(({ character }) => character === data.user),
    );
  const id = String(latest?.data.user ?? combat.id);
  return lastRoll(
    session,
    { id },
    ({ type }) => type === "d10.character.attacked" || type === "d10.character.used",
  );
}

/** @param {{session: Session, combat: Api["D10Combat"]}} props */
export function CombatCard({ session, combat }) {
  const { task, offers, confirms, failure } = useCard(session, combat, { combat_id: combat.id });
  const round = combat.round ? t("Round {round}", combat) : t("Surprise round");
  const attributes = { class: "card stack tight d10-card", "aria-label": combat.name };
  if (combat.status !== "active") {
    const fighters = combat.order.map(fighterName).join(", ");
    return article(attributes, cardHeading(combat.name, [round, fighters], badge(t("Over"), "", "check")));
  }

  const acting = actingFighter(combat);
  /** @param {Api["D10Fighter"]} fighter */
  const acts = (fighter) =>
    fighter === acting || (Boolean(fighter.group) && fighter.group === acting?.group && !fighter.dead);
  const actor = session.d10Character(acting?.character ?? "");
  const isIn = combat.order.some(({ character }) =>
    session.may("update_d10_character", { id: character ?? "" }),
  );
  /** @type {(operation: OperationId, body?: object) => () => void} */
  const onTurn = (operation, body) => () =>
    task.run((press) => postOnTurn(session, press, combat, operation, body));
  const join =
    (session.isGm || freeToFight(session).length > 0) &&
    offers("add_d10_fighter", t("Add a fighter"), () => joinCombat(session, combat));
  const last = lastBlow(session, combat);

  return article(
    attributes,
    cardHeading(
      combat.name,
      [round, acting ? t("{name} acts", { name: fighterName(acting) }) : t("Nobody can act")],
      actor?.owner === session.me.id && badge(t("Your turn"), "good", "flag"),
    ),
    combat.order.length > 0 &&
      ol(
        { class: "order", "aria-label": t("Fighters") },
        combat.order.map((fighter) => drawFighter(session, fighter, acts(fighter), task)),
      ),
    div(
      "row",
      session.may("end_d10_turn", combat) &&
        combat.order.length > 0 &&
        button(t("End the turn"), onTurn("end_d10_turn"), {
          kind: session.may("roll_d10_character_attack", actor) ? "" : "primary",
          icon: "next",
          busy: task.busy,
        }),
      actor &&
        /** @type {const} */ (["parry", "full"]).map((stance) =>
          offers("take_d10_stance", term("d10.stance", stance), onTurn("take_d10_stance", { stance })),
        ),
      acting && offers("delay_d10_turn", t("Delay"), () => delayTurn(session, combat, acting)),
      !isIn && join,
    ),
    failure,
    h(Attack, { session, combat }, last),
    manage(
      isIn && join,
      offers("surprise_d10_fighter", t("Surprise"), () => surpriseFighter(session, combat)),
      offers("remove_d10_fighter", t("Take out"), () => removeFighter(session, combat)),
      confirms(
        "finish_d10_combat",
        t("End the combat"),
        t("“{name}” will end for everyone. Wounds and effects stay.", combat),
      ),
    ),
  );
}
