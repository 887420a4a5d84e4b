/** A copy of all that one member can see of a table, kept right by `sync` and its feed. */

import { RollwrightError } from "./errors.js";
import { Feed } from "./feed.js";

/**
 * @import { Client } from "./client.js"
 * @import { OperationId, StoreOptions, SyncAnswer, View } from "./types.js"
 */

const KEPT_EVENTS = 200;

/**
 * @param {View | undefined} held
 * @param {SyncAnswer} answer
 * @returns {View}
 */
function applied(held, { whole, next, gone, resources, allowed, events, ...latest }) {
  const before = whole ? undefined : held;
  const isGone = new Set(gone);
  /** @type {Record<string, {id: string}[]>} */
  const lists = { ...before?.resources };
  for (const [kind, changed] of Object.entries(resources)) {
    const list = lists[kind];
    if (list && !changed.length && !list.some(({ id }) => isGone.has(id))) continue;
    const byId = new Map([...(list ?? []), ...changed].map((each) => [each.id, each]));
    // Ids sort as a whole answer does, oldest first, so a resource that comes back returns to its place.
    lists[kind] = [...byId.values()]
      .filter(({ id }) => !isGone.has(id))
      .sort((a, b) => (a.id < b.id ? -1 : 1));
  }
  const rights = { ...before?.allowed, ...allowed };
  for (const id of gone) delete rights[id];
  return {
    ...latest,
    resources: /** @type {View["resources"]} */ (lists),
    allowed: rights,
    events: [...(before?.events ?? []), ...events].slice(-KEPT_EVENTS),
  };
}

export class TableStore {
  /** @type {View | undefined} missing until the first answer, and kept while offline */
  view;
  /** @type {"connecting" | "live" | "offline" | "ended"} */
  status = "connecting";
  /** @type {RollwrightError | undefined} why it is `offline` or `ended` */
  error;
  /** @type {Set<() => void>} */
  #listeners = new Set();
  #feed;

  /**
   * @param {Client} client
   * @param {StoreOptions} options
   */
  constructor(client, { onAnswer, keepTrying }) {
    /** @type {View | undefined} it runs ahead of `view` while a large answer comes in parts */
    let draft;
    /** @type {string | undefined} */
    let cursor;
    const place = () => ({ since: draft?.as_of_seq, epoch: draft?.epoch, cursor });
    /** @param {SyncAnswer} answer */
    const take = async (answer) => {
      if (this.status === "ended") return;
      draft = applied(draft, answer);
      cursor = answer.next ?? undefined;
      await onAnswer?.(answer, draft);
      if (!cursor) this.#update({ view: draft });
    };

    this.#feed = new Feed({
      name: "sync",
      keepTrying,
      // The first answer can be large, and a plain request is compressed where a stream is not.
      async open(signal) {
        do await take(await client.call("sync_table", place(), { signal }));
        while (cursor);
        return client.prepare("stream_events", { sync: true, ...place() }, { signal }).open();
      },
      onMessages: async (answers) => {
        for (const answer of answers) await take(answer);
        if (this.status !== "live") this.#update({ status: "live", error: undefined });
      },
      onFailure: (error) => this.#update({ status: "offline", error }),
    });
    this.#feed.done.catch((error) => {
      this.#update({ status: "ended", error });
      if (!(error instanceof RollwrightError)) throw error; // a bug must not pass for a refusal
    });
  }

  /**
   * Calls the listener after each change of `view` or `status`. Returns a function that stops that.
   * @param {() => void} listener
   */
  subscribe = (listener) => {
    this.#listeners.add(listener);
    return () => void this.#listeners.delete(listener);
  };

  /**
   * Whether this member may now send an operation for a resource or, with no id, for the table.
   * @param {OperationId} operation
   * @param {[id?: string | null]} of an id that is passed but missing allows nothing
   */
  can = (operation, ...of) =>
    this.view?.allowed[of.length ? (of[0] ?? "") : this.view.table.id]?.includes(operation) ?? false;

  /** Drops the connection, and catches up at once. */
  reconnect() {
    this.#feed.reconnect();
  }

  close() {
    this.#listeners.clear();
    this.#feed.close();
    this.#update({ status: "ended", error: undefined });
  }

  /** @param {{view?: View, status?: TableStore["status"], error?: unknown}} change */
  #update(change) {
    if (this.status === "ended") return;
    Object.assign(this, change);
    // Each runs by itself, so that one's bug is reported as uncaught, and does not end the feed.
    for (const listener of this.#listeners) queueMicrotask(listener);
  }
}
