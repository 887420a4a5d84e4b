/** The dice that are shown beside the button that rolled them. */

import { t } from "../core/i18n.js";
import { div, p } from "../core/tags.js";
import { drawRoll } from "../roll/results.js";
import { rollsIn } from "../roll/rolls.js";
import { inView } from "../ui/in-view.js";
import { badge } from "../ui/notices.js";
import { isShown } from "./log.js";

const blindRoll = () => p("", badge(t("Rolled: only the GM sees it"), "accent", "hidden"));

/**
 * @param {Session} session
 * @param {Api["Event"] | undefined} event
 */
function drawLastRoll(session, event) {
  const roll = event && rollsIn(event.type, event.data).at(-1);
  if (!roll) return null;
  const dice = div(
    { key: event.seq, class: "last-roll", "data-seq": event.seq },
    drawRoll(roll, session.characterName),
  );
  return inView(event.seq === session.ownRoll.seq && session.ownRoll, dice);
}

/**
 * The answer to this page's own roll, unless it has been undone since.
 * @param {Session} session
 * @param {LogEvent} answer
 */
export function ownRoll(session, answer) {
  if (session.log.undone.has(answer.seq)) return null;
  const event = session.log.events.find(({ seq }) => seq === answer.seq) ?? answer; // it may be revealed by now
  return isShown(event) ? drawLastRoll(session, event) : inView(answer, blindRoll());
}

/**
 * A resource's latest roll, for as long as nothing else has happened to the resource.
 * @param {Session} session
 * @param {{id: string}} resource
 * @param {(event: Api["Event"]) => boolean} [isOwn] whether the roll belongs on this card
 */
export function lastRoll(session, { id }, isOwn = () => true) {
  const { undone, events } = session.log;
  const latest = events
    .filter(isShown)
    .filter(({ seq, type }) => !undone.has(seq) && !type.startsWith("event."))
    .findLast(({ resources }) => resources.some((each) => each.id === id));
  const own = session.ownRoll;
  if (own.hidden && own.resource === id && own.seq > (latest?.seq ?? 0) && !undone.has(own.seq)) {
    return inView(own, blindRoll());
  }
  return latest && isOwn(latest) && drawLastRoll(session, latest);
}
