/** What has just happened to this member, shown over the page if its card and its entry are out of sight. */

import { useEffect, useState } from "preact/hooks";
import { classes, div } from "../core/tags.js";
import { rollsIn } from "../roll/rolls.js";
import { closeButton } from "../ui/buttons.js";
import { entryBody } from "./entries.js";
import { isShown } from "./log.js";

/** Time for a card to draw the event, and to scroll to it. */
const WAIT_MS = 250;
const LOOK_MS = 50;
/** Dice stay until the next tap or scroll, since whoever waits for them may be looking away. */
const TEXT_MS = 5000;

/** @param {Api["Event"]} event */
const hasDice = ({ type, data }) => rollsIn(type, data).length > 0;

/**
 * This member's own doing, or a roll by or against one of their characters.
 * @param {Session} session
 * @param {Api["Event"]} event
 */
const concerns = ({ me, character, d10Character }, event) =>
  event.member_id === me.id ||
  (hasDice(event) && event.resources.some(({ id }) => (character(id) ?? d10Character(id))?.owner === me.id));

/** @param {Element} element */
function isInSight(element) {
  const { x, width, top, bottom } = element.getBoundingClientRect();
  const isUncovered = (/** @type {number} */ y) =>
    element.contains(document.elementFromPoint(x + width / 2, y));
  return [top + 4, bottom - 4].every(isUncovered);
}

/** What is likely to be pressed next: a banner's button, or the last control. A tapped one keeps `:hover`. */
const WANTED = ".banners .button, .game :is(.button, input, select, textarea):is(:focus, :hover)";

const isTopWanted = () =>
  [...document.querySelectorAll(WANTED)]
    .map((control) => control.getBoundingClientRect())
    .some(({ top, bottom }) => bottom > 0 && top < innerHeight / 2);

/** @param {{session: Session}} props */
export function Receipt({ session }) {
  const { events, openedAt, undone } = session.log;
  const event = events.filter(isShown).findLast((each) => each.seq > openedAt && concerns(session, each));
  const [shownSeq, show] = useState(0);
  const [isLow, setLow] = useState(false);
  useEffect(() => {
    if (!event) return;
    const ended = new AbortController();
    let [waited, isUp] = [0, false];
    const timer = setInterval(() => {
      waited += LOOK_MS;
      const isSeen = [...document.querySelectorAll(`[data-seq="${event.seq}"]`)].some(isInSight);
      if (isSeen || (waited > TEXT_MS && !hasDice(event))) end();
      else if (!isUp && waited >= WAIT_MS && !document.querySelector("dialog[open]")) {
        isUp = true;
        setLow(isTopWanted());
        show(event.seq);
        for (const type of ["click", "keydown", "scroll"]) addEventListener(type, end, ended);
      }
    }, LOOK_MS);
    function end() {
      clearInterval(timer);
      ended.abort();
      show(0);
    }
    return end;
  }, [event?.seq]);
  // A screen reader has the same text from the table's status line.
  return (
    event?.seq === shownSeq &&
    !undone.has(shownSeq) &&
    div(
      classes("receipt card", isLow && "low"),
      div({ class: "grow stack tight", inert: true }, entryBody(session, event)),
      closeButton(() => show(0)),
    )
  );
}
