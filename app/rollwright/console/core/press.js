/** One press of a button, and the changes that it sends. Each happens once, however often it is sent. */

import { prepare } from "./http.js";

/** @import { Call } from "./http.js" */

const RETRIES = 2;

/** Only `useTask` makes one. It passes the same one again for "Try again", and for nothing else. */
export class Press {
  /** @type {Map<string, Change>} */
  #changes = new Map();
  /** Called when the answer to a change arrives by another way than its request. */
  onLateAnswer = () => {};

  /**
   * The same method, path and version give the same change, with its first body, Idempotency-Key and client seed.
   * @param {Call} call
   * @param {boolean} [seeded] whether to add a client seed
   */
  change(call, seeded = false) {
    const ids = Object.entries(call.fields ?? {}).filter(([field]) => /_id$|^seq$/.test(field));
    const name = `${call.operation} ${ids} ${call.method} ${call.path} ${call.version}`;
    const change = this.#changes.get(name) ?? new Change(this, call, seeded);
    this.#changes.set(name, change);
    return change;
  }
}

export class Change {
  #press;
  #call;
  /** @type {{answer: any} | undefined} */
  #done;

  /**
   * @param {Press} press
   * @param {Call} call
   * @param {boolean} seeded
   */
  constructor(press, call, seeded) {
    this.#press = press;
    this.#call = prepare(call, { keyed: true, random: seeded ? "client_seed" : undefined, retries: RETRIES });
    this.seed = this.#call.seed;
  }

  async send() {
    try {
      this.#done ??= { answer: await this.#call.send() };
    } catch (error) {
      if (!this.#done) throw error;
    }
    return this.#done.answer;
  }

  /** @param {unknown} answer as found in the log, in case the request's own is lost */
  answerWith(answer) {
    this.#done ??= { answer };
    this.#press.onLateAnswer();
  }
}
