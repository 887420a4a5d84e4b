/** The challenges that wait for an answer: whose turn it is to give one, and withdrawing one. */

import { h } from "preact";
import { t } from "../core/i18n.js";
import { div, li, small, strong, ul } from "../core/tags.js";
import { useTask } from "../core/task.js";
import { CONFLICTS } from "../table/paths.js";
import { button } from "../ui/buttons.js";
import { confirmDialog } from "../ui/dialogs.js";
import { taskFailure } from "../ui/notices.js";

/** @typedef {{session: Session, conflict: Api["Conflict"], challenge: Api["Challenge"]}} ChallengeProps */

/** @type {(conflict: Api["Conflict"], challenge: Api["Challenge"]) => string} */
export const challengePath = (conflict, { id }) => `${CONFLICTS}/${conflict.id}/challenges/${id}`;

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
  if (!sheet || !session.controls(sheet)) return false;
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
function Waiting({ session, conflict, challenge }) {
  const path = challengePath(conflict, challenge);
  const [attacker, defender] = [session.character(challenge.attacker), session.character(challenge.defender)];
  const task = useTask(null);
  const withdraw = () => task.run((press) => session.delete(press, path));
  const rollByGuard = () =>
    confirmDialog({
      verb: t("Roll by standing orders"),
      name: session.characterName(challenge.defender),
      warning: t("The round is rolled now, and its player does not choose the defence."),
      submit: (press) => session.roll(press, `${path}/answer`, {}),
    });
  const waitsFor = defender
    ? t("Waiting for {name} to answer", { name: session.memberName(defender.owner) })
    : t("Waiting for an answer");
  const options = { kind: "small", busy: task.busy };
  return li(
    "heading",
    div("grow stack tight", strong("", challengeText(session, challenge)), small("muted", waitsFor)),
    div(
      "row",
      plays(session, challenge.defender)
        ? button(t("Choose a defence"), goToDefence, options)
        : session.isGm && button(t("Roll by standing orders"), rollByGuard, options),
      attacker && session.controls(attacker) && button(t("Withdraw the challenge"), withdraw, options),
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
