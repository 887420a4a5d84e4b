/** Consecutive events of a table, and the result of this browser's check of each roll. */

import { rollsIn } from "../roll/rolls.js";
import { faultOf, fingerprintOf } from "./proofs.js";

/** @import { Fault } from "./proofs.js" */
/** @typedef {{seq: number, commitment: string}} SeenCommitment the table's commitment just after an event */
/** @typedef {SeenCommitment & {rolls?: [seq: number, fingerprint: string][]}} Remembered */

const REMEMBERED_ROLLS = 200;

/**
 * @param {LogEvent} event
 * @returns {event is Api["Event"]}
 */
export const isShown = (event) => event.type !== "hidden";

/**
 * An event's text, less the roller's name that a roll's starts with: the console shows that as a heading.
 * @param {Api["Event"]} event
 */
export function textWithoutRoller({ type, data, text, member_name: name }) {
  const afterName =
    name && rollsIn(type, data).length > 0 && text?.slice(name.length).match(/^(?:: |：)(.*)/s);
  return afterName ? afterName[1] : (text ?? type);
}

/**
 * The `seq` of each event that these report as undone. If the undo was hidden, the reveal reports it.
 * @param {LogEvent[]} events
 */
export function undoneIn(events) {
  const reports = events
    .filter(isShown)
    .filter(({ type, data }) => type === "event.undone" || (type === "event.revealed" && data.undone));
  return new Set(reports.map(({ data }) => data.seq));
}

/** @param {LogEvent} event */
const linksOf = ({ proof }) => `${proof?.commitment} ${proof?.next_commitment}`;

/**
 * @param {LogEvent} event
 * @returns {Api["TableImported"] | undefined} if the event ends one chain of secrets, and begins another
 */
const importIn = (event) =>
  isShown(event) && event.type === "table.imported"
    ? /** @type {Api["TableImported"]} */ (event.data)
    : undefined;

export class Log {
  /** @type {LogEvent[]} oldest first */
  events = [];
  /** @type {Map<number, Fault>} by `seq`; a fault is never removed */
  faults = new Map();
  /** @type {Set<number>} the faults whose alarm the reader has closed */
  acknowledged = new Set();
  /** @type {Map<number, string>} the commitments that this browser saw, by the `seq` that they followed */
  #seen = new Map();
  /** @type {Map<number, string>} the client seeds that this browser sent */
  #seeds = new Map();
  /** @type {Map<number, string>} the fingerprints of the rolls that were verified, on this visit or before */
  #verified;

  /**
   * @param {SeenCommitment} now
   * @param {Remembered} [before] from an earlier visit
   */
  constructor({ seq, commitment }, before) {
    /** The latest link of the chain. */
    this.head = { seq, commitment };
    this.openedAt = seq;
    this.#seen.set(seq, commitment);
    this.#verified = new Map(before?.rolls?.filter(([roll]) => roll <= seq));
    if (before && before.seq < seq) this.#seen.set(before.seq, before.commitment);
    // The log has been cut short, or its next secret swapped, since that visit.
    else if (before && before.commitment !== commitment) this.faults.set(seq, "chain");
  }

  get first() {
    return this.events[0]?.seq ?? this.head.seq + 1;
  }

  get alarms() {
    return [...this.faults].filter(([seq]) => !this.acknowledged.has(seq));
  }

  get undone() {
    return undoneIn(this.events);
  }

  /** The `seq` of the last import in hand, or 0. Nothing up to it can be undone. */
  get lastImport() {
    return this.events.findLast(importIn)?.seq ?? 0;
  }

  /** Rolls after this `seq` follow, link by link, from a commitment that this browser saw first. */
  get #watchedFrom() {
    return Math.min(...[...this.#seen.keys()].filter((seq) => seq >= this.first - 1));
  }

  /** @param {number} seq */
  isVerified(seq) {
    return this.#verified.has(seq) || seq > this.#watchedFrom;
  }

  /** @returns {Remembered} what the next visit needs in order to give the same marks */
  toRemember() {
    const rolls = [...this.#verified].filter(([seq]) => !this.faults.has(seq));
    return { ...this.head, rolls: rolls.sort(([one], [other]) => one - other).slice(-REMEMBERED_ROLLS) };
  }

  /**
   * Adds events at either end, or replaces those that are here already. Any after a gap are left out.
   * @param {LogEvent[]} events consecutive, oldest first
   */
  add(events) {
    const older = events.filter((event) => event.seq < this.first);
    if (older.at(-1)?.seq === this.first - 1) this.events.unshift(...older);
    for (const event of events) {
      const index = event.seq - this.first;
      if (index < 0 || index > this.events.length) continue;
      const held = this.events[index];
      if (held && linksOf(held) !== linksOf(event)) this.faults.set(event.seq, "chain");
      this.events[index] = event;
      const fault = isShown(event) && faultOf(event);
      if (fault) this.faults.set(event.seq, fault);
      this.#compareFingerprint(event);
      if (event.seq > this.head.seq) {
        const next = importIn(event)?.table.commitment ?? event.proof?.next_commitment;
        this.head = { seq: event.seq, commitment: next ?? this.head.commitment };
      }
    }
    this.#followChain();
  }

  /**
   * @param {number} seq
   * @param {string} seed
   */
  expectSeed(seq, seed) {
    this.#seeds.set(seq, seed);
    this.#followChain();
  }

  /** @param {LogEvent} event */
  #compareFingerprint({ seq, proof }) {
    const known = this.#verified.get(seq);
    if (!known && !(proof && seq > this.#watchedFrom)) return;
    const now = proof ? fingerprintOf(proof) : "none";
    if (now.startsWith(known ?? "")) this.#verified.set(seq, now);
    else if (!known?.startsWith(now)) this.faults.set(seq, "chain");
  }

  /** Each roll, hidden or not, must use the secret promised by the one before. */
  #followChain() {
    let promised = this.#seen.get(this.first - 1);
    let lastRoll = this.first;
    for (const event of this.events) {
      const { seq, proof } = event;
      const imported = importIn(event);
      if (imported) {
        // An import makes a new table, so one that comes to a table already seen here is a swap of its secret.
        const wasWatched = Math.min(...this.#seen.keys()) < seq;
        if (wasWatched || (promised && promised !== imported.previous_commitment))
          this.faults.set(seq, "chain");
        promised = imported.table.commitment;
        lastRoll = seq;
      }
      const sent = this.#seeds.get(seq);
      if (sent && (!proof || ("client_seed" in proof && proof.client_seed !== sent)))
        this.faults.set(seq, "seed");
      if (proof) {
        if (promised && promised !== proof.commitment) this.faults.set(seq, "chain");
        promised = proof.next_commitment;
        lastRoll = seq;
      }
      const seen = this.#seen.get(seq);
      if (seen && promised && seen !== promised) this.faults.set(lastRoll, "chain");
      promised = seen ?? promised;
    }
  }
}
