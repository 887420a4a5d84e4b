/** Requests to the API, through the TypeScript client, and their failures in the reader's words. */

import { Client, RollwrightError } from "rollwright";
import { locale, t } from "./i18n.js";
import { hasMistyped } from "./numbers.js";

const TIMEOUT_MS = 15_000;
/** The page's own folder, so that the console works under any prefix. */
const SERVER = new URL(".", location.href);

/**
 * @typedef {object} Call
 * @property {OperationId} operation
 * @property {object} [fields] the ids in its path, and its query or body; or a file to import
 * @property {string} [token]
 * @property {string} [table] with which the client can replace a new member's token, if its answer is lost
 * @property {number} [version] for If-Match
 * @property {string} [actingAs] the member whose view a GM asks for
 * @property {number} [retries] by default none, so that a failure shows at once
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
  /**
   * @param {Problem} problem
   * @param {boolean} [temporary] whether sending the same request again may help
   */
  constructor(problem, temporary = problem.status === 0) {
    super(problem.detail ?? "");
    this.problem = problem;
    this.status = problem.status;
    this.temporary = temporary;
  }

  /** @param {keyof ReturnType<typeof ownFailures>} code */
  static own(code) {
    return new Failure({ code, ...ownFailures()[code] });
  }
}

/**
 * Returns an API failure, and throws any other error again, so that a bug is not shown as a refusal.
 * @param {unknown} error
 */
export function asFailure(error) {
  if (error instanceof Failure) return error;
  if (!(error instanceof RollwrightError)) throw error;
  return error.problem
    ? new Failure(error.problem, error.temporary)
    : Failure.own(error.inDoubt ? "unanswered" : "offline");
}

/**
 * A client that asks for the server's texts in the reader's language.
 * @param {import("rollwright").ClientOptions} options
 */
export const clientWith = ({ token, ...options }) =>
  new Client(SERVER, {
    ...options,
    token: token?.replace(/[^!-~]/g, "?"), // the server refuses a mistyped key, in its own words
    locale: locale.value,
    timeout: TIMEOUT_MS,
  });

/** @param {Call} call */
export function prepare({ operation, fields, version, retries = 0, ...caller }) {
  if (hasMistyped(fields)) throw Failure.own("mistyped");
  return clientWith({ ...caller, retries }).prepare(operation, Object(fields), { version });
}

/**
 * @param {Call} call
 * @returns {Promise<any>} the answer, whose type the caller states
 */
export const send = async (call) => prepare(call).send();

/** @param {Call} call */
export async function fetchFile(call) {
  const response = await prepare(call).open();
  return response.blob().catch(() => Promise.reject(Failure.own("offline")));
}

/** @param {number} ms */
export const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
