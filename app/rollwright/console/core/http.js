/** Requests to the API. Paths are relative, so the console works under any prefix. */

import { locale, t } from "./i18n.js";
import { hasMistyped } from "./numbers.js";

const TIMEOUT_MS = 15_000;
/** For a whole log, in either direction. */
const FILE_TIMEOUT_MS = 15 * 60_000;

/**
 * @typedef {object} Call
 * @property {string} method
 * @property {string} path
 * @property {unknown} [body] JSON, or a file of it
 * @property {string} [token]
 * @property {string} [key] the Idempotency-Key
 * @property {number} [version] for If-Match
 * @property {string} [actingAs] the member whose view a GM asks for
 */

/** @typedef {Partial<Api["Problem"]> & {status: number, code: string}} Problem */

/** The failures that the server does not describe. */
const ownFailures = () => ({
  offline: { status: 0, text: t("The server did not answer.") },
  unanswered: {
    status: 0,
    text: t(
      "The server did not answer, so this may have happened already. Trying again will not do it twice.",
    ),
  },
  keyNeeded: { status: 401, text: t("This needs the server’s API key.") },
  mistyped: { status: 422, text: t("Correct the marked number first.") },
});

/** A problem answer or, with status 0, no answer at all. */
export class Failure extends Error {
  /** @param {Problem} problem */
  constructor(problem) {
    super(problem.detail ?? "");
    this.problem = problem;
    this.status = problem.status;
  }

  /** @param {keyof ReturnType<typeof ownFailures>} code */
  static own(code) {
    return new Failure({ code, ...ownFailures()[code] });
  }

  /** Whether sending the same request again may help. The first may also have succeeded unseen. */
  get temporary() {
    return this.status === 0 || this.status === 408 || this.status === 429 || this.status >= 500;
  }
}

/**
 * Returns an API failure, and throws any other error again, so that a bug is not shown as a refusal.
 * @param {unknown} error
 */
export function asFailure(error) {
  if (error instanceof Failure) return error;
  throw error;
}

/**
 * Every request goes through here. It asks for the server's texts in the reader's language.
 * @param {Call} call
 * @param {"json" | "blob"} readAs
 * @returns {Promise<any>} the answer, whose type the caller states
 */
export async function send({ method, path, body, token, key, version, actingAs }, readAs = "json") {
  if (hasMistyped(body)) throw Failure.own("mistyped");
  const headers = new Headers();
  if (body !== undefined) headers.set("Content-Type", "application/json");
  if (token) headers.set("Authorization", `Bearer ${token.replace(/[^ -~]/g, "?")}`);
  if (key) headers.set("Idempotency-Key", key);
  if (version) headers.set("If-Match", `"${version}"`);
  if (actingAs) headers.set("Rollwright-Member", actingAs);
  let status = 0;
  let answer = null;
  try {
    const response = await fetch(localised(path), {
      method,
      headers,
      body: body instanceof Blob ? body : JSON.stringify(body),
      signal: AbortSignal.timeout(body instanceof Blob || readAs === "blob" ? FILE_TIMEOUT_MS : TIMEOUT_MS),
      cache: "no-store",
    });
    answer = response.status === 204 ? null : await response[response.ok ? readAs : "json"]();
    status = response.status;
  } catch {
    // No answer, or a proxy's page in place of one.
  }
  if (status >= 200 && status < 300) return answer;
  throw answer?.code ? new Failure({ ...answer, status }) : Failure.own("offline");
}

/** @type {(call: Call) => Promise<Blob>} */
export const fetchFile = (call) => send(call, "blob");

/** @param {string} path */
export const localised = (path) => `${path}${path.includes("?") ? "&" : "?"}locale=${locale.value}`;

/** Used in place of `crypto.randomUUID`, which browsers do not offer over plain http. */
export const randomHex = (bytes = 16) =>
  Array.from(crypto.getRandomValues(new Uint8Array(bytes)), (byte) =>
    byte.toString(16).padStart(2, "0"),
  ).join("");

/** @param {number} ms */
export const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
