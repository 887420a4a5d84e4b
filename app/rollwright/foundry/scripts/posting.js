/**
 * Writing each event to Foundry's chat once.
 *
 * The connected users stand in one order, GMs first. The first posts at once, and each other only if nothing has
 * appeared by its turn. A message's id comes from its event, so two that race still store one message.
 */

import { card, paragraph, rollsOf, SPEAKER } from "./cards.js";
import { ready, sleep, t } from "./page.js";

const TURN_MS = 3000;
const POLL_MS = 50;

const thisTab = Math.random();
let othersPostedAt = 0;

/** One user may have the world open twice. The tab that was opened last goes first. */
export const claimTurn = () => ready().user.setFlag("rollwright", "tab", thisTab);

function turn() {
  const { users, user } = ready();
  const order = users
    .filter(({ active }) => active)
    .sort((a, b) => b.role - a.role || (a.id < b.id ? -1 : 1));
  return order.indexOf(user) + (user.getFlag("rollwright", "tab") === thisTab ? 0 : 0.5);
}

/**
 * If two browsers do post one id, Foundry may draw it twice.
 * @param {HTMLElement} html of a message that Foundry is about to show
 */
export async function removeTwins(html) {
  await sleep(POLL_MS);
  const twins = html.parentElement?.querySelectorAll(
    `:scope > [data-message-id="${html.dataset.messageId}"]`,
  );
  for (const twin of twins ?? []) if (twin !== html) twin.remove();
}

/**
 * How far the log has been posted. It outlasts a cleared chat, and is kept on users since a player can write there.
 * @param {Link} link
 */
export function postedSeq({ id, after }) {
  const places = ready().users.map((user) => user.getFlag("rollwright", "posted"));
  return Math.max(after, ...places.map((place) => (place?.link === id ? place.seq : 0)));
}

/** @type {(link: Link, seq: number) => Promise<unknown>} */
const markPosted = (link, seq) => ready().user.setFlag("rollwright", "posted", { link: link.id, seq });

/**
 * Tells whether this browser was the one to post it.
 * @param {Link} link
 * @param {number} seq
 * @param {() => ChatMessage.CreateData} message
 * @param {{since: number, stopped: AbortSignal}} waiting
 */
async function postInTurn(link, seq, message, { since, stopped }) {
  const { messages, socket } = ready();
  const _id = link.id + String(seq).padStart(10, "0");
  let waited = false;
  while (!stopped.aborted && !messages.has(_id) && postedSeq(link) < seq) {
    // A browser that has lost Foundry does not know what the others have posted.
    if (socket.connected && Date.now() >= Math.max(since, othersPostedAt) + turn() * TURN_MS) {
      await ChatMessage.create({ _id, speaker: SPEAKER, ...message() }, { keepId: true }).catch((error) => {
        if (!messages.has(_id)) throw error;
      });
      return true;
    }
    waited = true;
    await sleep(POLL_MS);
  }
  if (waited) othersPostedAt = Date.now();
  return false;
}

/**
 * @param {Link} link
 * @param {LogEvent[]} events as a spectator sees them, since every browser gets every message
 * @param {number} lastMissed events up to this one get no dice, since each roll would sound and be thrown
 * @param {AbortSignal} stopped
 */
export async function postEvents(link, events, lastMissed, stopped) {
  const waiting = { since: Date.now(), stopped };
  let last = 0;
  for (const event of events) {
    const { seq } = event;
    const [hidden, isNew] = [event.type === "hidden", seq > lastMissed];
    const message = () => ({
      content: (hidden ? paragraph(`#${seq}`) : card(link, event)).outerHTML,
      rolls: isNew ? rollsOf(event) : [],
      flags: { rollwright: { table: link.table, seq, hiddenDice: hidden && isNew } },
    });
    if (await postInTurn(link, seq, message, waiting)) last = seq;
  }
  if (last) await markPosted(link, last);
}

/**
 * One line in place of the events up to `seq`, if any of them is not posted yet.
 * @param {Link} link
 * @param {number} seq
 * @param {AbortSignal} stopped
 */
export async function postSkipped(link, seq, stopped) {
  const facts = { first: String(postedSeq(link) + 1), last: String(seq) };
  const message = () => ({
    content: paragraph(
      t("Events #{first} to #{last} are too many to show here. They are in the console.", facts),
    ).outerHTML,
  });
  if (await postInTurn(link, seq, message, { since: Date.now(), stopped })) await markPosted(link, seq);
}
