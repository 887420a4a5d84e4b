/** One press of a button, and the changes that it sends. Each happens once, however often it is sent. */

import { RollwrightError } from "rollwright";
import { prepare } from "./http.js";

/** @import { Call } from "./http.js" */

const RETRIES = 2;

export class Press {
  /** @type {Map<string, Change>} */
  #changes = new Map();
  #ignoresBody;
  /** Called when the answer to a change arrives by another way than its request. */
  onLateAnswer = () => {};

  /** @param {boolean} [ignoresBody] for a dialog, whose body may follow a table that its lost change has altered */
  constructor(ignoresBody = false) {
    this.#ignoresBody = ignoresBody;
  }

  /**
   * The same call gives the same change, with its first body, version, Idempotency-Key and client seed.
   * @param {Call} call
   */
  change(call) {
    const fields = Object.entries(call.fields ?? {});
    const telling = fields.filter(([field]) => !this.#ignoresBody || /_id$|^seq$/.test(field));
    const name = JSON.stringify([call.operation, call.table, telling]);
    const earlier = this.#changes.get(name);
    const change = earlier && !earlier.wasRefused ? earlier : new Change(this, call);
    this.#changes.set(name, change);
    return change;
  }
}

export class Change {
  #press;
  #call;
  /** @type {{answer: any} | undefined} */
  #done;
  /** Whether it is known not to have happened, so that another body or version may take its place. */
  wasRefused = false;

  /**
   * @param {Press} press
   * @param {Call} call
   */
  constructor(press, call) {
    this.#press = press;
    this.#call = prepare({ ...call, retries: RETRIES });
    this.seed = this.#call.seed;
  }

  async send() {
    try {
      this.#done ??= { answer: await this.#call.send() };
    } catch (error) {
      if (this.#done) return this.#done.answer;
      this.wasRefused = error instanceof RollwrightError && !error.inDoubt;
      throw error;
    }
    return this.#done.answer;
  }

  /** @param {unknown} answer as found in the log, in case the request's own is lost */
  answerWith(answer) {
    this.#done ??= { answer };
    this.#press.onLateAnswer();
  }
}
