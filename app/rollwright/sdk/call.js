/** One request, and sending it until it has an answer. */

import { errorIn, noAnswer, RollwrightError } from "./errors.js";
import { OPERATIONS } from "./operations.js";

/** @import { CallOptions, ClientOptions, Route } from "./types.js" */

const FIRST_PAUSE_MS = 500;
const LONGEST_PAUSE_MS = 10_000;
/** The server answers an import only once it has checked every event. */
const IMPORT_MS = 30 * 60_000;
/** The server looks for a replay before it gives one of these, so no earlier try was carried out. */
const CONCLUSIVE_STATUSES = [409, 412, 422];
/**
 * By the last step of a path: the field of its answer that a replay lacks, and the field with what was made.
 * @type {Map<string | undefined, {secret: string, made?: string}>}
 */
const SHOWN_ONCE = new Map([
  ["pairing-codes", { secret: "code" }], // a lost one expires by itself
  ["invitations", { secret: "code", made: "invitation" }],
  ["webhooks", { secret: "secret", made: "webhook" }],
]);

/** Browsers do not offer `crypto.randomUUID` over plain http. */
export const randomHex = (bytes = 16) =>
  Array.from(crypto.getRandomValues(new Uint8Array(bytes)), (byte) =>
    byte.toString(16).padStart(2, "0"),
  ).join("");

/**
 * Waits before another try, or until the signal aborts. Jitter keeps clients from coming back together.
 * @param {number} failures before the one that has just happened
 * @param {number} retryAfter in seconds
 * @param {AbortSignal} [signal]
 * @returns {Promise<void>}
 */
export function pause(failures, retryAfter, signal) {
  const backoff = Math.min(FIRST_PAUSE_MS * 2 ** failures, LONGEST_PAUSE_MS) * (0.5 + Math.random() / 2);
  return new Promise((resolve) => {
    const timer = setTimeout(end, signal?.aborted ? 0 : 1000 * retryAfter + backoff);
    signal?.addEventListener("abort", end);
    function end() {
      clearTimeout(timer);
      signal?.removeEventListener("abort", end);
      resolve();
    }
  });
}

/**
 * Unchecked, removing the member ".." would delete the table.
 * @param {string} name
 * @param {unknown} id
 */
function pathStep(name, id) {
  if (!["string", "number"].includes(typeof id) || /^\.{0,2}$|\//.test(String(id)))
    throw new TypeError(`\`${name}\` must be an id, not ${JSON.stringify(id)}.`);
  return encodeURIComponent(String(id));
}

/**
 * JSON would turn NaN into null, which the server takes as a request for the field's default.
 * @param {string} name
 * @param {unknown} value
 */
function refuseNaN(name, value) {
  if (typeof value === "number" && !Number.isFinite(value))
    throw new TypeError(`\`${name}\` must be a number, not ${value}.`);
  return value;
}

/**
 * A request with its idempotency key and client seed. However often it is sent, its change happens once.
 * @template Answer
 */
export class Call {
  /** @type {string | undefined} the `client_seed` that it sends, to compare with the roll's proof */
  seed;
  #server;
  #url;
  /** @type {RequestInit} */
  #request;
  #route;
  #options;
  #inDoubt = false;
  /** @type {Promise<Answer> | undefined} the sending that is under way, or that has succeeded */
  #sending;
  /** @type {{answer: any, renewals: Call<any>[]} | undefined} */
  #answered;

  /**
   * @param {string} server
   * @param {Route} route
   * @param {object} fields
   * @param {ClientOptions & CallOptions & {dryRun?: boolean}} options
   */
  constructor(server, route, fields, options) {
    const { token, table, locale, actingAs, version, key, dryRun, retries = 4, timeout = 30_000 } = options;
    /** @type {Record<string, any>} */
    const { table_id = table, ...rest } = fields;
    const path = route.path.replace(/{(\w+)}/g, (_, name) => {
      const step = pathStep(name, name === "table_id" ? table_id : rest[name]);
      delete rest[name];
      return step;
    });

    if (route.random && rest[route.random] == null && !rest.faces) {
      if (key)
        throw new TypeError(`A request under your own key must repeat: give it a \`${route.random}\`.`);
      rest[route.random] = randomHex();
    }
    this.seed = rest.client_seed ?? undefined;

    const hasBody = route.method !== "GET" && route.method !== "DELETE";
    const url = new URL(server + path);
    for (const [name, value] of Object.entries({ ...(!hasBody && rest), locale, dry_run: dryRun }))
      for (const each of [value ?? []].flat()) url.searchParams.append(name, String(each));

    const headers = new Headers(hasBody ? { "Content-Type": "application/json" } : {});
    if (token) headers.set("Authorization", `Bearer ${token}`);
    if (actingAs) headers.set("Rollwright-Member", actingAs);
    if (version !== undefined) headers.set("If-Match", `"${version}"`);
    if (route.keyed) headers.set("Idempotency-Key", encodeURIComponent(key || randomHex()));

    const isFile = fields instanceof Blob;
    const body = isFile ? fields : hasBody ? JSON.stringify(rest, refuseNaN) : undefined;
    this.#server = server;
    this.#url = url.href;
    // A redirect that is followed turns a POST into a GET, whose answer would pass for a success.
    this.#request = { method: route.method, headers, body, redirect: "manual" };
    this.#route = route;
    this.#options = {
      ...options,
      table: table_id,
      retries: route.once ? 0 : retries,
      timeout: isFile ? Math.max(timeout, IMPORT_MS) : timeout + 1000 * (Number(rest.wait) || 0),
    };
  }

  /**
   * Sendings that overlap are one: the second would get a replay, and replace the token that the first got.
   * @returns {Promise<Answer>}
   */
  send() {
    this.#sending ??= this.#wholeAnswer().catch((error) => {
      this.#sending = undefined;
      throw error;
    });
    return this.#sending;
  }

  async #wholeAnswer() {
    if (!this.#answered) {
      const answer = await this.#answer();
      this.#answered = { answer, renewals: this.#renewals(answer) };
    }
    let { answer } = this.#answered;
    try {
      for (const renewal of this.#answered.renewals) answer = { ...answer, ...(await renewal.send()) };
    } catch (error) {
      // Whatever became of the renewal, the change itself was made.
      if (error instanceof RollwrightError) error.inDoubt = true;
      throw error;
    }
    return answer;
  }

  #answer() {
    return this.#retry(async (response) => {
      if (response.status === 204) return null;
      const type = response.headers.get("Content-Type") ?? "";
      if (type.startsWith("application/json")) return response.json();
      if (this.#route.text) return response.text();
      throw await errorIn(response);
    });
  }

  /**
   * A replay has no token, code or secret. If the key was made for this call, nobody has seen the first one,
   * so these calls get another.
   * @param {any} answer
   * @returns {Call<any>[]}
   */
  #renewals(answer) {
    if (this.#options.key) return [];
    /** @type {(route: Route, fields: object) => Call<any>} */
    const call = (route, fields) =>
      new Call(this.#server, route, fields, { ...this.#options, version: undefined });
    if (answer?.token === null && answer.member)
      return [call(OPERATIONS.replace_token, { table_id: answer.table?.id, member_id: answer.member.id })];

    const { path } = this.#route;
    const { secret, made } = SHOWN_ONCE.get(path.split("/").at(-1)) ?? {};
    if (!secret || answer?.[secret] !== null) return [];
    const again = call(this.#route, JSON.parse(String(this.#request.body)));
    if (!made) return [again];
    return [call({ method: "DELETE", path: `${path}/{id}`, keyed: true }, { id: answer[made].id }), again];
  }

  /** A successful answer whose body is still to be read, such as a large export. */
  open() {
    return this.#retry(async (response) => response);
  }

  /**
   * @template Result
   * @param {(response: Response) => Promise<Result>} read
   */
  async #retry(read) {
    const { retries, timeout, signal, dryRun } = this.#options;
    const { keyed, once, random } = this.#route;
    const changes = (keyed || once || random === "retry_secret") && !dryRun;
    for (let failures = 0; ; failures++) {
      try {
        return await this.#try(read);
      } catch (cause) {
        signal?.throwIfAborted();
        const error = cause instanceof RollwrightError ? cause : noAnswer(this.#url, cause);
        if (changes && (!error.problem || error.status >= 500)) this.#inDoubt = true;
        error.inDoubt = this.#inDoubt && !CONCLUSIVE_STATUSES.includes(error.status);
        if (!error.temporary || failures >= retries || 1000 * error.retryAfter > timeout) throw error;
        await pause(failures, error.retryAfter, signal);
      }
    }
  }

  /**
   * @template Result
   * @param {(response: Response) => Promise<Result>} read
   */
  async #try(read) {
    const { fetch = globalThis.fetch, timeout, signal } = this.#options;
    const late = new AbortController();
    const timer = setTimeout(() => late.abort(), timeout);
    try {
      const either = signal ? AbortSignal.any([signal, late.signal]) : late.signal;
      const response = await fetch(this.#url, { ...this.#request, signal: either });
      if (!response.ok) throw await errorIn(response);
      return await read(response);
    } finally {
      clearTimeout(timer);
    }
  }
}
