/** Who calls which server, and what they can ask of it. */

import { Call } from "./call.js";
import { errorIn, RollwrightError } from "./errors.js";
import { Feed } from "./feed.js";
import { OPERATIONS } from "./operations.js";
import { TableStore } from "./store.js";

/**
 * @import { Answer, Arguments, CallOptions, ClientOptions, DryRunId, FeedOptions } from "./types.js"
 * @import { Fields, LogEvent, OperationId, Route, StoreOptions } from "./types.js"
 */

/** @param {OperationId} operation */
function routeOf(operation) {
  if (Object.hasOwn(OPERATIONS, operation)) return OPERATIONS[operation];
  throw new TypeError(`There is no operation "${operation}": the server's /docs lists their ids.`);
}

export class Client {
  #server;
  #options;

  /**
   * @param {string | URL} server its address, with any path prefix
   * @param {ClientOptions} [options]
   */
  constructor(server, options = {}) {
    const url = URL.canParse(server) ? new URL(server) : undefined;
    if (!url || !/^https?:$/.test(url.protocol) || url.search || url.hash || url.username)
      throw new TypeError("Give the server's address, such as http://localhost:8000.");
    const token = options.token?.trim();
    if (token && /[^!-~]/.test(token)) throw new TypeError("A token or key is ASCII with no spaces in it.");
    this.#server = url.origin + url.pathname.replace(/\/+$/, "");
    this.#options = { ...options, token };
  }

  /** What to keep, and pass to `new Client` next time. The token is a secret. */
  get seat() {
    return { table: this.#options.table, token: this.#options.token };
  }

  /**
   * A copy with other options.
   * @param {ClientOptions} options
   */
  with(options) {
    return new Client(this.#server, { ...this.#options, ...options });
  }

  /**
   * Sends an operation, and gives its answer.
   * @template {OperationId} Id
   * @param {Id} operation
   * @param {Arguments<Id>} request
   * @returns {Promise<Answer<Id>>}
   */
  async call(operation, ...request) {
    return this.prepare(operation, ...request).send();
  }

  /**
   * Makes a call without sending it. Keep it for a "Try again" button.
   * @template {OperationId} Id
   * @param {Id} operation
   * @param {Arguments<Id>} request
   * @returns {Call<Answer<Id>>}
   */
  prepare(operation, ...request) {
    return this.prepareRoute(routeOf(operation), ...request);
  }

  /**
   * The same with no types, for a route that is not in this package's schema.
   * @param {Route} route
   * @param {object} [fields]
   * @param {CallOptions} [options]
   * @returns {Call<any>}
   */
  prepareRoute(route, fields = {}, options = {}) {
    return new Call(this.#server, route, fields, { ...this.#options, ...options });
  }

  /**
   * Gives the refusal that a change would meet, or null if it would be accepted. It changes nothing.
   * @template {DryRunId} Id
   * @param {Id} operation
   * @param {Arguments<Id>} request
   * @returns {Promise<RollwrightError | null>}
   */
  async dryRun(operation, ...[fields, options]) {
    const route = routeOf(operation);
    if (!route.dry) throw new TypeError(`"${operation}" has no dry run.`);
    const call = new Call(this.#server, route, fields ?? {}, { ...this.#options, ...options, dryRun: true });
    try {
      const response = await call.open();
      if (response.status !== 204) throw await errorIn(response);
      return null;
    } catch (error) {
      if (error instanceof RollwrightError && !error.temporary) return error;
      throw error;
    }
  }

  /**
   * Takes a seat by an invitation's code or a pairing code, and gives a client for that seat.
   * @param {Fields<"accept_invitation">} fields
   */
  async join(fields) {
    const { table, token } = await this.with({ token: undefined }).call("accept_invitation", fields);
    return this.with({ table: table.id, token: token ?? undefined });
  }

  /**
   * Follows the table's log, with no gap and no duplicate, until `close()`.
   * @param {FeedOptions} options
   */
  follow({ after = 0, onEvents, ...handlers }) {
    const client = this.with({ retries: 0 }); // the feed does its own retrying
    let last = typeof after === "number" ? after : 0;
    return new Feed({
      ...handlers,
      async open(signal) {
        if (typeof after === "function") last = await after();
        return client.prepare("stream_events", { after: last }, { signal }).open();
      },
      /** @param {LogEvent[]} events */
      async onMessages(events) {
        await onEvents(events);
        last = events.at(-1)?.seq ?? last;
      },
    });
  }

  /**
   * Keeps a copy of all that this member can see of the table, until `close()`.
   * @param {StoreOptions} [options]
   */
  sync(options = {}) {
    return new TableStore(this.with({ retries: 0 }), options);
  }
}
