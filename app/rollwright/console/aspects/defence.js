/** Asking a challenged character's player how it defends, with the odds of each choice. */

import { h } from "preact";
import { useForm, useQuery } from "../core/hooks.js";
import { asFailure } from "../core/http.js";
import { percent, t } from "../core/i18n.js";
import { article, div, p } from "../core/tags.js";
import { useTask } from "../core/task.js";
import { facesField, facesOf } from "../roll/inputs.js";
import { contestSplit } from "../roll/odds.js";
import { cardHeading } from "../table/cards.js";
import { button } from "../ui/buttons.js";
import { shortFigure } from "../ui/charts.js";
import { choiceField } from "../ui/fields.js";
import { fields, formElement } from "../ui/forms.js";
import { pinnedBar } from "../ui/in-view.js";
import { badge, failureNotice, taskFailure } from "../ui/notices.js";
import { challengePath, challengesTo, challengeText } from "./challenges.js";
import { BY_GUARD, choicesFor, MOVE, moveFields, moveOf, unspentAspects } from "./moves.js";

/** Each choice's odds take a request, so on a very long sheet the later ones get theirs once chosen. */
const PRICED_CHOICES = 12;

/** @import { Failure } from "../core/http.js" */

/**
 * Whether the guard holds something that only a GM can choose, which a defence of one's own would lose.
 * @param {Api["Character"]} sheet
 */
const hasGmsGuard = ({ guard, aspects }) =>
  Boolean(guard?.cancel_with) || aspects.some((each) => each.name === guard?.armor && !each.armor);

/**
 * The defence that the guard would make, to start from.
 * @param {Api["Character"]} sheet
 */
function usualDefence(sheet) {
  const highestFirst = unspentAspects(sheet).sort((one, other) => other.current_rank - one.current_rank);
  /** @type {(isArmor: boolean, name?: string | null) => string} */
  function keyOf(isArmor, name) {
    const fitting = highestFirst.filter((each) => each.armor === isArmor);
    return `${sheet.id}/${(fitting.find((each) => each.name === name) ?? fitting[0])?.id}`;
  }
  const aspect = hasGmsGuard(sheet) ? BY_GUARD : keyOf(false, sheet.guard?.aspect);
  return { ...MOVE, aspect, armor: keyOf(true, sheet.guard?.armor) };
}

/**
 * @param {Session} session
 * @param {string} path the challenge's
 * @param {[string, Api["Move"] | null][]} defences by the key of the Aspect that each rolls
 * @returns {Promise<Map<string, {answer?: Api["ChallengeOdds"], failure?: Failure}>>}
 */
async function oddsOfEach(session, path, defences) {
  /** @param {unknown} error one choice may be refused, as when it cannot pay for the overload */
  function refusal(error) {
    if (asFailure(error).temporary) throw error;
    return { failure: asFailure(error) };
  }
  const asked = defences.map(async ([key, defender]) => {
    const odds = session.call("POST", `${path}/answer/odds`, { defender });
    return /** @type {const} */ ([key, await odds.then((answer) => ({ answer }), refusal)]);
  });
  return new Map(await Promise.all(asked));
}

/** @param {import("./challenges.js").ChallengeProps & {sheet: Api["Character"], more: number}} props */
function Defence({ session, conflict, challenge, sheet, more }) {
  const path = challengePath(conflict, challenge);
  const side = conflict.sides.find(({ characters }) => characters.includes(sheet.id))?.characters ?? [];
  const allies = session.characters.filter((each) => side.includes(each.id) && session.controls(each));
  const party = {
    actors: [sheet.id],
    allies: allies.map(({ id }) => id),
    side,
    mayUseGuard: hasGmsGuard(sheet),
  };
  const [move, dice] = [useForm(usualDefence(sheet)), useForm({ faces: "" })];
  const { chosen, rollable } = choicesFor(session, move.values, party);
  const attacker = session.character(challenge.attacker);
  // Physical dice are a player's to enter only if every sheet in the roll is its own.
  const faces = attacker && session.controls(attacker) ? dice.bind("faces") : null;
  const body = { defender: moveOf(session, move.values, party), faces: facesOf(session, faces?.value ?? "") };
  // The sheets are read a moment after the event that made a challenge lapse, and must not clear that answer.
  const task = useTask(body);

  /** @type {[string, Api["Move"] | null][]} */
  const defences = rollable
    .filter(({ key }, index) => index < PRICED_CHOICES || key === chosen.aspect)
    .map(({ key }) => [key, moveOf(session, { ...chosen, aspect: key }, party)]);
  const versions = [attacker, ...side.map(session.character)].map((each) => each?.version);
  const odds = useQuery(attacker && sheet.standing ? [defences, versions, session.offers] : null, () =>
    oddsOfEach(session, path, defences),
  );
  const { answer: chances, failure } = odds.answer?.get(chosen.aspect) ?? {};
  const aspectField = choiceField(
    t("How do you defend?"),
    { value: chosen.aspect, onChange: (aspect) => move.update({ aspect }) },
    rollable.map(({ key, text }) => {
      const win = odds.answer?.get(key)?.answer?.defender;
      return [key, win === undefined ? text : `${text} · ${percent(win)} ${t("to win")}`];
    }),
  );

  const dismissal = useTask(null);
  const lapsed = [task.failure, failure].some((each) => each?.problem.code === "challenge_lapsed");
  const cannotAnswer = lapsed || !sheet.standing || attacker?.standing === false;
  const dismiss = () => dismissal.run((press) => session.delete(press, path));
  return article(
    { class: "card stack tight defence", "aria-label": challengeText(session, challenge) },
    cardHeading(
      challengeText(session, challenge),
      [conflict.name],
      more > 0 && badge(t("More waiting: {more}", { more }), "warn"),
    ),
    sheet.standing &&
      formElement(
        "stack tight",
        () => task.run((press) => session.roll(press, `${path}/answer`, body)),
        fields(
          moveFields(session, move, party, {
            harms: true,
            aspectField,
            extra: faces && facesField(session, faces),
          }),
        ),
        chances &&
          div(
            { class: "preview stack tight", "aria-busy": odds.stale },
            contestSplit(chances, "defender"),
            chances.assumed_aspect &&
              p(
                "muted",
                t("The attack is secret. These odds assume “{aspect}”, with nothing added.", {
                  aspect: chances.assumed_aspect,
                }),
              ),
          ),
        !attacker && p("muted", t("The attacker’s sheet is private, so there are no odds.")),
        !task.failure &&
          failure?.problem.code !== "mistyped" &&
          failure?.status !== 404 &&
          failureNotice({ failure }),
        pinnedBar(
          chances && shortFigure(percent(chances.defender), t("to win"), odds.stale),
          button(t("Defend"), "submit", { kind: "primary", icon: "shield", busy: task.busy }),
        ),
        taskFailure(task),
      ),
    cannotAnswer && [
      !lapsed && p("muted", t("One of the two is out, so this challenge cannot be answered.")),
      div("row", button(t("Dismiss the challenge"), dismiss, { busy: dismissal.busy })),
      taskFailure(dismissal),
    ],
  );
}

/**
 * The oldest challenge that waits for this member.
 * @param {Session} session
 */
export function nextDefence(session) {
  const [first, ...rest] = challengesTo(session);
  const sheet = first && session.character(first.challenge.defender);
  return (
    sheet &&
    h(Defence, { key: `${first.challenge.id} ${session.isGm}`, session, ...first, sheet, more: rest.length })
  );
}
