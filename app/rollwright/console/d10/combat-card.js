/** The combat tracker: the order, whose turn it is, and this member's attack. */

import { h } from "preact";
import { useState } from "preact/hooks";
import { t } from "../core/i18n.js";
import { term } from "../core/labels.js";
import { article, div, li, ol, span, strong } from "../core/tags.js";
import { cardHeading, manage, useCardButtons } from "../table/cards.js";
import { lastRoll } from "../table/last-roll.js";
import { COMBATS } from "../table/paths.js";
import { button } from "../ui/buttons.js";
import { selectField } from "../ui/fields.js";
import { icon } from "../ui/icons.js";
import { badge } from "../ui/notices.js";
import { AttackForm } from "./attack-form.js";
import { delayTurn, joinCombat, removeFighter, surpriseFighter } from "./combat-dialogs.js";
import { actingFighter, fighterName, fighterTargets, freeToFight, postOnTurn } from "./fighters.js";
import { effectText } from "./sheet-view.js";
import { canAct, conditionBadge, shortTrack, stateBadge } from "./wound-track.js";

/**
 * @param {Session} session
 * @param {Api["D10Fighter"]} fighter
 * @param {boolean} acts
 */
function drawFighter(session, fighter, acts) {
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
      stateBadge(seen?.derived.state),
      fighter.flat_footed && badge(t("Flat-footed"), "warn"),
      fighter.stance && badge(term("d10.stance", fighter.stance), "", "shield"),
      seen?.sheet.effects.map((effect) => badge(effectText(effect), "accent", "clock")),
    ),
    seen ? shortTrack(seen.derived.wounds) : conditionBadge(fighter.condition),
  );
}

/**
 * The acting fighter attacks if it is this member's. Any other of theirs can be chosen, until the turn ends.
 * @param {{session: Session, combat: Api["D10Combat"], children?: Child}} props `children` is the last roll
 */
function Attack({ session, combat, children }) {
  const turn = `${combat.round} ${combat.turn}`;
  const [choice, choose] = useState({ turn, id: "" });
  const mine = combat.order.flatMap(({ character }) => {
    const seen = session.d10Character(character ?? "");
    return seen && session.controls(seen) && canAct(seen) ? seen : [];
  });
  const wanted = (choice.turn === turn && choice.id) || actingFighter(combat)?.character;
  const attacker = mine.find(({ id }) => id === wanted) ?? mine[0];
  if (!attacker) return children;
  return [
    mine.length > 1 &&
      selectField(
        t("Attacker"),
        { value: attacker.id, onChange: (id) => choose({ turn, id }) },
        mine.map(({ id, name }) => [id, name]),
      ),
    h(AttackForm, { key: attacker.id, session, attacker, candidates: fighterTargets(combat) }, children),
  ];
}

/** @param {{session: Session, combat: Api["D10Combat"]}} props */
export function CombatCard({ session, combat }) {
  const path = `${COMBATS}/${combat.id}`;
  const { task, smallButton, confirmed, failure } = useCardButtons(session, path, {
    ...combat,
    visibility: "public",
  });
  const round = combat.round ? t("Round {round}", combat) : t("Surprise round");
  const attributes = { class: "card stack tight d10-card", "aria-label": combat.name };
  if (combat.status !== "active") {
    const fighters = combat.order.map(fighterName).join(", ");
    return article(attributes, cardHeading(combat.name, [round, fighters], badge(t("Over"), "", "check")));
  }

  const acting = actingFighter(combat);
  const actor = session.d10Character(acting?.character ?? "");
  const hasTurn = session.isGm || Boolean(actor && session.controls(actor));
  const isIn = session.d10Characters.some((each) => each.combat === combat.id && session.controls(each));
  const mayJoin = session.isGm || freeToFight(session).length > 0;
  /** @type {(verb: "next" | "stance", body?: object) => () => void} */
  const onTurn = (verb, body) => () => task.run((press) => postOnTurn(session, press, combat, verb, body));
  const join = smallButton(t("Add a fighter"), () => joinCombat(session, combat));
  const last = lastRoll(session, combat, ({ type }) => type === "d10.character.attacked");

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
        combat.order.map((fighter) => drawFighter(session, fighter, fighter === acting)),
      ),
    div(
      "row",
      hasTurn &&
        combat.order.length > 0 &&
        button(t("End the turn"), onTurn("next"), { icon: "next", busy: task.busy }),
      hasTurn &&
        actor &&
        canAct(actor) &&
        /** @type {const} */ (["parry", "full"]).map((stance) =>
          smallButton(term("d10.stance", stance), onTurn("stance", { stance })),
        ),
      hasTurn && acting && smallButton(t("Delay"), () => delayTurn(session, combat, acting)),
      mayJoin && !isIn && join,
    ),
    failure,
    h(Attack, { session, combat }, last),
    manage(
      mayJoin && isIn && join,
      session.isGm && [
        combat.order.length > 0 && [
          smallButton(t("Surprise"), () => surpriseFighter(session, combat)),
          smallButton(t("Take out"), () => removeFighter(session, combat)),
        ],
        confirmed(
          t("End the combat"),
          t("“{name}” will end for everyone. Wounds and effects stay.", combat),
          (press) => session.post(press, `${path}/finish`),
        ),
      ],
    ),
  );
}
