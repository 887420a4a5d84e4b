/** Takes the answers of the client's store into a session, and reads the few things that those lack. */

import { asFailure, send, sleep } from "../core/http.js";
import { labelSeat } from "../core/keys.js";
import { stored } from "../core/store.js";
import { loadTraits } from "../d10/traits.js";
import { isShown, Log } from "./log.js";

/** @import { View } from "rollwright" */

export const PAGE = 40;
/** The pause after reading a character's offers. It keeps a busy table within the default rate limit. */
const THROTTLE_MS = 200;
const RETRIES = 4;

/** For each table, the last commitment that this browser saw and the last rolls that it verified. */
const seenCommitments = stored(
  "commitments",
  /** @type {Record<string, import("./log.js").Remembered>} */ ({}),
);

/** @param {string} table */
export function forgetCommitment(table) {
  seenCommitments.set(
    Object.fromEntries(Object.entries(seenCommitments.value).filter(([id]) => id !== table)),
  );
}

/**
 * An offer from a private sheet is found only this way. A GM sees every sheet, and needs no offers.
 * @param {Session} session
 * @returns {Promise<Api["ReceivedOffer"][]>}
 */
async function readOffers(session) {
  const own = session.isGm
    ? []
    : session.characters.filter((each) => each.approved && each.owner === session.me.id);
  const received = [];
  for (const [index, { id }] of own.entries()) {
    if (index) await sleep(THROTTLE_MS);
    const call = session.callOf("list_offers", { character_id: id });
    received.push(...(await send({ ...call, retries: RETRIES })).received);
  }
  return received;
}

/** @param {LogEvent} event */
const mayChangeOffers = (event) =>
  !isShown(event) ||
  event.type === "event.undone" ||
  event.resources.some(({ kind }) => kind === "aspects.character");

export class TableSync {
  #session;
  #traits;
  /** Read before the first request, as another tab may store a later one while that is under way. */
  #remembered;
  /** @type {Set<number>} revealed events, to be read again */
  #staleEvents = new Set();
  /** Whether the log in hand may now read differently, as in another language or role. */
  #staleLog = false;
  #staleOffers = true;
  #isReadingOffers = false;
  /** @type {Promise<unknown>} */
  #queue = Promise.resolve();

  /** @param {Session} session */
  constructor(session) {
    this.#session = session;
    this.#traits = loadTraits(session); // beside the first answer, which saves a round trip
    this.#traits.catch(asFailure);
    this.#remembered = seenCommitments.value[session.seat.table];
  }

  /**
   * A change of language starts a new store, whose first answer must wait for the old one's last.
   * @param {Api["Sync"]} answer
   * @param {View} view
   */
  take = ({ whole, next, resources }, view) => {
    const taken = this.#queue.then(() => {
      this.#staleLog ||= whole && this.#session.ready;
      // The catalogue comes last, so once it has begun, all else is here.
      const opens = !this.#session.ready && resources["d10.entry"].length > 0;
      return next && !opens ? undefined : this.#show(view);
    });
    this.#queue = taken.catch(() => {});
    return taken;
  };

  async loadOlder(limit = PAGE) {
    const { log, read } = this.#session;
    this.#addEvents((await read("list_events", { before: log.first, limit })).items);
  }

  /** Hides the alarm, and goes on checking from the present commitment. The failed rolls stay marked. */
  acknowledge() {
    const { log } = this.#session;
    log.acknowledged = new Set(log.faults.keys());
    this.#addEvents([]);
  }

  /** @param {View} view */
  async #show({ as_of_seq: last, table, me, resources, allowed, events }) {
    const session = this.#session;
    await this.#traits.catch(() => loadTraits(session));
    if (table.version !== session.table.version || me.version !== session.me.version)
      labelSeat(session.seat, table, me);
    Object.assign(session, {
      table,
      me,
      allowed,
      members: resources.member,
      chapters: resources.chapter,
      invitations: resources.invitation,
      actions: resources["d10.extended_action"],
      d10Characters: resources["d10.character"],
      combats: resources["d10.combat"],
      entries: resources["d10.entry"],
      characters: resources["aspects.character"],
      conflicts: resources["aspects.conflict"],
    });
    // If events once seen are gone, as after a backup is restored, a new log raises the alarm.
    const isNew = !session.ready || last < session.log.head.seq;
    if (isNew) session.log = new Log(table, session.ready ? session.log.toRemember() : this.#remembered);
    session.ready = true;
    this.#addEvents(isNew ? events.slice(-PAGE) : events.filter(({ seq }) => seq > session.log.head.seq));

    this.#staleOffers ||= this.#staleLog;
    await this.#readEvents(session.log.head.seq, last);
    if (this.#staleLog) await this.#readEvents(session.log.first - 1, last);
    this.#staleLog = false;
    for (const seq of this.#staleEvents) {
      if (seq <= last) this.#addEvents([await session.read("get_event", { seq })]);
      this.#staleEvents.delete(seq);
    }
    this.#keepOffers();
  }

  /** @param {LogEvent[]} events */
  #addEvents(events) {
    const { log, seat } = this.#session;
    for (const event of events.filter(({ seq }) => seq > log.head.seq)) {
      this.#staleOffers ||= mayChangeOffers(event);
      if (!isShown(event) || event.type !== "event.revealed") continue;
      this.#staleEvents.add(Number(event.data.seq));
      // Revealing an undone event also reveals its undo, whose `seq` is unknown.
      this.#staleLog ||= Boolean(event.data.undone);
    }
    this.#session.learnFrom(events);
    log.add(events);
    // After a fault the last sound commitment is kept, so that reloading does not clear the alarm.
    if (!log.alarms.length) seenCommitments.set({ ...seenCommitments.value, [seat.table]: log.toRemember() });
    this.#session.notify();
  }

  /**
   * @param {number} after
   * @param {number} last the log must not run ahead of the store, or that would pass for a restored backup
   */
  async #readEvents(after, last) {
    for (let /** @type {number | null} */ next = after; next !== null && next < last; ) {
      /** @type {Api["EventPage"]} */
      const page = await this.#session.read("list_events", { after: next, before: last + 1, limit: 1000 });
      this.#addEvents(page.items);
      next = page.next;
    }
  }

  /** It runs beside the store, so that the log does not wait. One read serves the events that come meanwhile. */
  async #keepOffers() {
    if (this.#isReadingOffers) return;
    this.#isReadingOffers = true;
    try {
      while (this.#staleOffers) {
        this.#staleOffers = false;
        this.#session.offers = await readOffers(this.#session);
        this.#session.notify();
        await sleep(THROTTLE_MS);
      }
    } catch (error) {
      asFailure(error);
      this.#staleOffers = true; // for the store's next answer
    } finally {
      this.#isReadingOffers = false;
    }
  }
}
