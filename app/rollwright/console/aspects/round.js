/** The form for a conflict's next round or challenge, with its odds where every sheet in it is known. */

import { useLayoutEffect, useState } from "preact/hooks";
import { useForm, useQuery } from "../core/hooks.js";
import { asFailure } from "../core/http.js";
import { percent, t } from "../core/i18n.js";
import { div, p } from "../core/tags.js";
import { useTask } from "../core/task.js";
import { facesField, facesOf } from "../roll/inputs.js";
import { contestSplit } from "../roll/odds.js";
import { lastRoll } from "../table/last-roll.js";
import { button } from "../ui/buttons.js";
import { shortFigure } from "../ui/charts.js";
import { toggle } from "../ui/fields.js";
import { formElement, group } from "../ui/forms.js";
import { pinnedBar } from "../ui/in-view.js";
import { failureNotice, taskFailure } from "../ui/notices.js";
import { numberField, textField } from "../ui/typed-fields.js";
import { plays, waitingChallenges } from "./challenges.js";
import { MOVE, moveFields, moveOf, ONE_ROUND } from "./moves.js";

/**
 * Who may attack for this member, and whom. A GM's own characters come before the players'.
 * A target that was seen to fall comes last. It is still offered, because a GM may have healed it in secret.
 * @param {Session} session
 * @param {Api["Conflict"]} conflict
 * @param {string} wanted the attacker chosen so far
 * @param {string[]} seenToFall
 */
function partiesOf(session, conflict, wanted, seenToFall) {
  const canAct = (/** @type {string} */ id) => session.may("roll_character_contest", { id });
  const isOpenToAttack = (/** @type {string} */ id) => session.character(id)?.standing ?? true;
  const isPlayed = (/** @type {string} */ id) => Number(plays(session, id));
  const sides = conflict.sides.map((side) => side.characters);
  const actors = sides
    .flat()
    .filter(canAct)
    .sort((one, other) => isPlayed(other) - isPlayed(one));
  const attacker = actors.includes(wanted) ? wanted : (actors[0] ?? "");
  const allies = sides.find((side) => side.includes(attacker)) ?? [];
  const foes = sides.find((side) => side !== allies) ?? [];
  const hasFallen = (/** @type {string} */ id) => Number(seenToFall.includes(id));
  const targets = foes.filter(isOpenToAttack).sort((one, other) => hasFallen(one) - hasFallen(other));
  return {
    attacking: { actors, allies: allies.filter(canAct), side: allies },
    defending: {
      actors: targets,
      allies: foes,
      seenToFall,
      characterOnly: !session.isGm,
      defends: true,
      mayUseGuard: true,
    },
  };
}

const OPTIONS = { asTarget: false, damage: 1, faces: "", label: "" };

/**
 * How an attack on this defence can be made, the usual way first.
 * @param {Session} session
 * @param {Api["Defence"]} defence
 * @param {boolean} hasFaces
 * @param {boolean} mayRoll
 * @returns {("round" | "challenge")[]}
 */
function waysOf(session, { character, ...choices }, hasFaces, mayRoll) {
  if (!session.isGm) return mayRoll ? ["round", "challenge"] : ["challenge"];
  // A challenge would drop whatever a GM has chosen for the defender.
  const hasChosen = hasFaces || Object.values(choices).flat().some(Boolean);
  return hasChosen || plays(session, character) ? ["round"] : ["challenge", "round"];
}

/** @param {{session: Session, conflict: Api["Conflict"], seenToFall: string[]}} props */
export function Round({ session, conflict, seenToFall }) {
  const ids = { conflict_id: conflict.id };
  const [attack, defence, options] = [useForm(MOVE), useForm(MOVE), useForm(OPTIONS)];
  // A private character that fell in a hidden event is only found out by attacking it.
  const [refusedAsOut, setRefusedAsOut] = useState(/** @type {string[]} */ ([]));
  const fallen = [...seenToFall, ...refusedAsOut];
  useLayoutEffect(() => {
    if (fallen.includes(defence.values.character)) defence.update({ character: "" });
  }, [fallen.join()]);

  const { attacking, defending } = partiesOf(session, conflict, attack.values.character, fallen);
  const attacker = session.may("create_challenge", conflict)
    ? moveOf(session, attack.values, attacking)
    : null;
  const defender = moveOf(session, defence.values, defending);
  const { asTarget, damage, faces } = options.values;
  const label = options.values.label.trim() || undefined;
  const round = attacker &&
    defender && { ...ids, attacker, defender: { ...defender, ...(asTarget && { as_target: true }) }, damage };
  /** @type {Task<LogEvent | void>} a challenge gives its event */
  const task = useTask([round, faces, label, conflict.version]);
  const target = session.character(defender?.character ?? "");
  const odds = useQuery(
    round && target ? [round, session.characters.map((each) => each.version)] : null,
    async () => round && session.read("get_round_odds", round),
  );
  // A private sheet may be an NPC's or a player's, and only a dry run tells whether a round may be rolled.
  const isUnknown = Boolean(round && !target && !session.isGm);
  const trial = useQuery(
    isUnknown ? [attacker?.character, defender] : null,
    async () =>
      round &&
      session.tryOut("roll_round", {
        ...round,
        attacker:
          moveOf(session, { ...MOVE, character: round.attacker.character }, attacking) ?? round.attacker,
      }),
  );
  const isAsking = isUnknown && trial.stale;

  /** @param {Press} press */
  async function roll(press) {
    if (!round) return;
    const others = refusedAsOut.filter((id) => id !== defender?.character);
    try {
      await session.send(press, "roll_round", { ...round, label, faces: facesOf(session, faces) });
    } catch (error) {
      const { code, errors } = asFailure(error).problem;
      const targetIsOut = code === "character_out" && errors?.[0]?.pointer.startsWith("/defender");
      if (defender && targetIsOut && !target) setRefusedAsOut([...others, defender.character]);
      throw error;
    }
    setRefusedAsOut(others);
    clear();
  }

  /** @param {Press} press */
  async function challenge(press) {
    if (!round) return;
    const body = { ...round, defender: round.defender.character, label };
    const event = await session.send(press, "create_challenge", body);
    clear();
    return event;
  }

  function clear() {
    attack.update(ONE_ROUND);
    defence.update(ONE_ROUND);
    options.update(OPTIONS);
  }

  const last = lastRoll(session, conflict);
  const waiting = waitingChallenges(session, conflict);
  if (!round) return [waiting, last];
  const mayRoll = target ? target.npc : trial.failure?.status !== 403;
  const [usual, other] = waysOf(session, round.defender, Boolean(faces.trim()), mayRoll);
  const ways = {
    round: { text: t("Roll the round"), icon: /** @type {const} */ ("die"), run: () => task.run(roll) },
    challenge: { text: t("Challenge"), icon: /** @type {const} */ ("bolt"), run: () => task.run(challenge) },
  };
  // Another tap in the same place must not be another attack. The feed may not have brought the first yet.
  const isSent =
    usual === "challenge" &&
    ((task.result?.seq ?? 0) > session.log.head.seq ||
      conflict.challenges?.some(
        (each) => each.attacker === round.attacker.character && each.defender === round.defender.character,
      ));
  const first = ways[usual ?? "round"];
  const others = [other && ways[other], isSent && { ...first, text: t("Challenge again") }];
  const attackExtras = [
    session.isGm && [
      numberField(t("Damage"), options.bind("damage"), 0, 30, OPTIONS.damage),
      facesField(session, options.bind("faces")),
    ],
    textField(t("What it is for"), options.bind("label")),
  ];
  const layout = { asksWho: true, harms: true };
  return formElement(
    "stack tight round",
    () => isAsking || isSent || first.run(),
    div(
      "sides",
      group(t("Attacker"), moveFields(session, attack, attacking, { ...layout, extra: attackExtras })),
      group(
        t("Defender"),
        moveFields(session, defence, defending, {
          ...layout,
          extra: toggle(t("Stands as a target"), options.bind("asTarget")),
        }),
      ),
    ),
    odds.answer &&
      div(
        { class: "preview stack tight", "aria-busy": odds.stale },
        contestSplit(odds.answer),
        usual === "challenge" &&
          p(
            "muted",
            t(
              "These odds are against the defender’s standing orders. Its player may choose another defence.",
            ),
          ),
      ),
    odds.failure?.status === 422 && !task.failure && failureNotice(odds),
    pinnedBar(
      odds.answer && shortFigure(percent(odds.answer.attacker), t("to win"), odds.stale),
      isSent
        ? button(t("Challenge sent"), "submit", { icon: "check", busy: true })
        : button(first.text, "submit", { kind: "primary", icon: first.icon, busy: task.busy || isAsking }),
    ),
    div(
      "row",
      others.map(
        (way) => way && button(way.text, way.run, { kind: "small", icon: way.icon, busy: task.busy }),
      ),
    ),
    taskFailure(task),
    waiting,
    !task.failure && last,
  );
}
