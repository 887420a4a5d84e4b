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
import { challengeIds, challengesTo, challengeText, lapsedBadge, useLapsed } from "./challenges.js";
import { choicesFor, isMine, MOVE, moveFields, moveOf } from "./moves.js";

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
 * @param {Session} session
 * @param {ReturnType<typeof challengeIds>} ids
 * @param {[string, Api["Move"] | null][]} defences by the key of the Aspect that each rolls
 * @returns {Promise<Map<string, {answer?: Api["ChallengeOdds"], failure?: Failure}>>}
 */
async function oddsOfEach(session, ids, defences) {
  /** @param {unknown} error one choice may be refused, as when it cannot pay for the overload */
  function refusal(error) {
    if (asFailure(error).temporary) throw error;
    return { failure: asFailure(error) };
  }
  const asked = defences.map(async ([key, defender]) => {
    const odds = session.read("get_challenge_odds", { ...ids, defender });
    return /** @type {const} */ ([key, await odds.then((answer) => ({ answer }), refusal)]);
  });
  return new Map(await Promise.all(asked));
}

/** @param {import("./challenges.js").ChallengeProps & {sheet: Api["Character"], more: number}} props */
function Defence(props) {
  const { session, conflict, challenge, sheet, more } = props;
  const ids = challengeIds(props);
  const side = conflict.sides.find(({ characters }) => characters.includes(sheet.id))?.characters ?? [];
  const party = {
    actors: [sheet.id],
    allies: side.filter((id) => isMine(session, id)),
    defends: true,
    side,
    mayUseGuard: hasGmsGuard(sheet),
  };
  const [move, dice] = [useForm(MOVE), useForm({ faces: "" })];
  const { chosen, rollable } = choicesFor(session, move.values, party);
  const attacker = session.character(challenge.attacker);
  // Physical dice are a player's to enter only if every sheet in the roll is its own.
  const faces = isMine(session, challenge.attacker) ? dice.bind("faces") : null;
  const body = { defender: moveOf(session, move.values, party), faces: facesOf(session, faces?.value ?? "") };
  const task = useTask(body);
  const lapsed = useLapsed(props) || task.failure?.problem.code === "challenge_lapsed";

  /** @type {[string, Api["Move"] | null][]} */
  const defences = rollable
    .filter(({ key }, index) => index < PRICED_CHOICES || key === chosen.aspect)
    .map(({ key }) => [key, moveOf(session, { ...chosen, aspect: key }, party)]);
  const versions = [attacker, ...side.map(session.character)].map((each) => each?.version);
  const odds = useQuery(attacker && !lapsed ? [defences, versions, session.offers] : null, () =>
    oddsOfEach(session, ids, defences),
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
  const dismiss = () => dismissal.run((press) => session.send(press, "withdraw_challenge", ids));
  return article(
    { class: "card stack tight defence", "aria-label": challengeText(session, challenge) },
    cardHeading(
      challengeText(session, challenge),
      [conflict.name],
      lapsed && lapsedBadge(),
      more > 0 && badge(t("More waiting: {more}", { more }), "warn"),
    ),
    !lapsed &&
      formElement(
        "stack tight",
        () => task.run((press) => session.send(press, "answer_challenge", { ...ids, ...body })),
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
    lapsed && [
      div("row", button(t("Dismiss the challenge"), dismiss, { kind: "primary", busy: dismissal.busy })),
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
