/** Each browser draws a message again with its own token, so its user sees what that member may, and no more. */

import { asProblem, call } from "./api.js";
import { card, proofLink, rollsOf } from "./cards.js";
import { ready } from "./page.js";
import { ownSeat, worldLink } from "./seats.js";

const PAGE = 50;

/** @type {Map<number, LogEvent>} */
let known = new Map();
/** Reads wait for each other, since the page that one gets usually has the next one's event. */
let reading = Promise.resolve();

/**
 * @param {Seat} seat
 * @param {number} seq
 */
async function eventAt(seat, seq) {
  const events = known;
  const read = reading.then(async () => {
    let after = seq - 1;
    while (after % PAGE && !events.has(after)) after--;
    while (!events.has(seq)) {
      const { items, next } = await call(seat, "list_events", { after, limit: PAGE });
      for (const event of items) events.set(event.seq, event);
      if (next === null) break;
      after = next;
    }
  });
  reading = read.catch(() => {});
  await read.catch(asProblem); // the stored message stays, and the feed tells of an outage
  return events.get(seq);
}

/** @param {ChatMessage | undefined} message */
async function ownView(message) {
  const [link, about] = [worldLink(), message?.flags.rollwright];
  if (!link || about?.table !== link.table || !about.seq) return null;
  const seat = ownSeat() ?? link;
  const event = await eventAt(seat, about.seq);
  // After "Make Private", Foundry masks the roll for those who may not see it.
  return event && message?.isContentVisible ? { link, seat, event } : null;
}

/**
 * @param {ChatMessage | undefined} message
 * @param {HTMLElement} html
 */
export async function fill(message, html) {
  const view = await ownView(message);
  if (!view) return;
  const { link, seat, event } = view;
  const drawn = card(link, event);
  drawn.querySelector("a")?.addEventListener("click", (click) => {
    click.preventDefault();
    click.stopPropagation();
    window.open(`${proofLink(link, event.seq)}/${seat.token}`, "_blank", "noopener");
  });
  html.querySelector(".message-content")?.replaceChildren(drawn);
  // That a GM rolled in secret is worth a line, and that one edited a private sheet is not.
  html.classList.toggle("rollwright-unseen", event.type === "hidden" && !event.proof);
}

/** @param {HTMLElement} html */
const messageOf = ({ dataset }) =>
  /** @type {ChatMessage | undefined} */ (
    /** @type {unknown} */ (ready().messages.get(dataset.messageId ?? ""))
  );

export function refill() {
  known = new Map();
  for (const html of document.querySelectorAll(".chat-message[data-message-id]")) {
    if (html instanceof HTMLElement) fill(messageOf(html), html);
  }
}

/**
 * The message of a hidden roll has no dice for Dice So Nice to find, so they are thrown in this browser alone.
 * @param {ChatMessage} message
 */
export async function throwHiddenDice(message) {
  const { dice3d, user } = /** @type {ReadyGame & {dice3d?: DiceSoNice}} */ (ready());
  const view = dice3d && message.flags.rollwright?.hiddenDice && (await ownView(message));
  if (view) for (const roll of rollsOf(view.event)) dice3d.showForRoll(roll, user, false);
}
