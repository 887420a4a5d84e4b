/** The challenges that wait for an answer: whose turn it is to give one, and withdrawing one. */

import { h } from "preact";
import { useQuery } from "../core/hooks.js";
import { t } from "../core/i18n.js";
import { div, li, small, strong, ul } from "../core/tags.js";
import { useTask } from "../core/task.js";
import { button } from "../ui/buttons.js";
import { confirmButton } from "../ui/dialogs.js";
import { badge, taskFailure } from "../ui/notices.js";
import { isMine } from "./moves.js";

/** @typedef {{session: Session, conflict: Api["Conflict"], challenge: Api["Challenge"]}} ChallengeProps */

/** @param {ChallengeProps} props */
export const challengeIds = ({ conflict, challenge }) => ({
  conflict_id: conflict.id,
  challenge_id: challenge.id,
});

/**
 * Whether a challenge can no longer be answered. Its move is secret, so its two players ask the server.
 * @param {ChallengeProps} props
 */
export function useLapsed(props) {
  const { session, conflict, challenge } = props;
  const rivals = [challenge.attacker, challenge.defender];
  const [attacks, defends] = rivals.map((id) => isMine(session, id));
  const allies = conflict.sides.find(({ characters }) => characters.includes(challenge.attacker));
  // Any event may be a change to a private sheet.
  const versions = allies?.characters.map((id) => session.character(id)?.version ?? session.log.head.seq);
  const { failure } = useQuery(attacks || defends ? [versions, session.table.version] : null, () =>
    defends
      ? session.tryOut("answer_challenge", challengeIds(props))
      : session.read("get_challenge_odds", challengeIds(props)),
  );
  return (
    failure?.problem.code === "challenge_lapsed" ||
    rivals.some((id) => session.character(id)?.standing === false)
  );
}

export const lapsedBadge = () => badge(t("Can no longer be answered"), "bad", "cross");

/** @type {(session: Session, challenge: Api["Challenge"]) => string} */
export const challengeText = (session, { attacker, defender }) =>
  t("{attacker} challenges {defender}", {
    attacker: session.characterName(attacker),
    defender: session.characterName(defender),
  });

/**
 * Whether this member is the one to choose a character's moves. A GM is, where no player can.
 * @param {Session} session
 * @param {string} id
 */
export function plays(session, id) {
  const sheet = session.character(id);
  if (!sheet || !isMine(session, id)) return false;
  return !session.isGm || !session.members.some((each) => each.id === sheet.owner && each.role === "player");
}

/**
 * The challenges that this member is asked to answer, oldest first.
 * @param {Session} session
 */
export const challengesTo = (session) =>
  session.conflicts.flatMap((conflict) =>
    (conflict.challenges ?? [])
      .filter(({ defender }) => plays(session, defender))
      .map((challenge) => ({ conflict, challenge })),
  );

/** Brings the page and the keyboard to the question, once the scene is drawn. */
export const goToDefence = () =>
  requestAnimationFrame(() => {
    /** @type {HTMLElement | null} */
    const choice = document.querySelector(".defence :is(input[type=radio]:checked, .button)");
    choice?.focus({ preventScroll: true });
    choice?.closest(".defence")?.scrollIntoView();
  });

/** @param {ChallengeProps} props */
function Waiting(props) {
  const { session, challenge } = props;
  const [ids, defender] = [challengeIds(props), session.character(challenge.defender)];
  const [task, lapsed] = [useTask(null), useLapsed(props)];
  const withdraw = () => task.run((press) => session.send(press, "withdraw_challenge", ids));
  const rollByGuard = confirmButton({
    verb: t("Roll by standing orders"),
    name: session.characterName(challenge.defender),
    warning: t("The round is rolled now, and its player does not choose the defence."),
    submit: (press) => session.send(press, "answer_challenge", ids),
  });
  const waitsFor = defender
    ? t("Waiting for {name} to answer", { name: session.memberName(defender.owner) })
    : t("Waiting for an answer");
  const options = { kind: "small", busy: task.busy };
  return li(
    "heading",
    div(
      "grow stack tight",
      strong("", challengeText(session, challenge)),
      lapsed ? div("row", lapsedBadge()) : small("muted", waitsFor),
    ),
    div(
      "row",
      !lapsed &&
        (plays(session, challenge.defender)
          ? button(t("Choose a defence"), goToDefence, options)
          : isMine(session, challenge.defender) && rollByGuard),
      isMine(session, challenge.attacker) && button(t("Withdraw the challenge"), withdraw, options),
    ),
    taskFailure(task),
  );
}

/**
 * @param {Session} session
 * @param {Api["Conflict"]} conflict
 */
export function waitingChallenges(session, conflict) {
  const { challenges = [] } = conflict;
  return (
    challenges.length > 0 &&
    ul(
      "pending",
      challenges.map((challenge) => h(Waiting, { key: challenge.id, session, conflict, challenge })),
    )
  );
}
