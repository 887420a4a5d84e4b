/** Requests to the server, and finding out why one failed. */

import { Client, RollwrightError } from "../sdk/index.js";
import { locale, t } from "./page.js";

/** @import { Answer, Fields, OperationId } from "../sdk/index.js" */

const TIMEOUT_MS = 15_000;
export const LOOPBACK = /^(localhost|.+\.localhost|127(\.\d+){3}|\[::1\])$/;

/** A failure that is put in words for the user. Its status is 0 if the server gave no answer. */
export class Problem extends Error {
  /** @param {string} text */
  constructor(text, status = 0, code = "") {
    super(text);
    this.code = code;
    this.status = status;
  }
}

/**
 * Throws any other error again, so that a bug is not shown as a refusal.
 * @param {unknown} error
 */
export function asProblem(error) {
  if (error instanceof Problem) return error;
  throw error;
}

/**
 * @param {string} url
 * @param {RequestInit} [options]
 */
const tryFetch = (url, options) =>
  fetch(url, { signal: AbortSignal.timeout(TIMEOUT_MS), cache: "no-store", ...options }).catch(() => null);

/**
 * Gives the server's version. A browser reports every failure alike, so this asks in three ways: any origin may
 * read the manifest, only an allowed one `/healthz`, and whatever listens answers a `no-cors` request.
 * @param {string} server
 * @returns {Promise<string>}
 */
export async function checkServer(server) {
  const { protocol, hostname } = new URL(server);
  const facts = { server, origin: location.origin };
  const answer = await tryFetch(`${server}/foundry/module.json`);
  if (!answer && !(await tryFetch(server, { mode: "no-cors" }))) {
    const isLocal = LOOPBACK.test(hostname);
    if (isLocal && !LOOPBACK.test(location.hostname))
      throw new Problem(
        t(
          "Nothing answers at {server}, which in each browser means that user's own computer. A GM must link the world by an address that everyone can reach.",
          facts,
        ),
      );
    if (!isLocal && location.protocol === "https:" && protocol === "http:")
      throw new Problem(
        t(
          "Foundry is on https, so this browser will not call {server}. The server needs an https address.",
          facts,
        ),
      );
    throw new Problem(
      t(
        "Nothing answers at {server}. Check the address, that the server runs, and that this browser trusts its certificate.",
        facts,
      ),
    );
  }
  const manifest = await answer?.json().catch(() => null);
  if (manifest?.id !== "rollwright")
    throw new Problem(
      t(
        "Something answers at {server}, but not Rollwright. Check the port and the path, and that the server runs behind its proxy.",
        facts,
      ),
    );
  if (!(await tryFetch(`${server}/healthz`)))
    throw new Problem(
      t(
        "The server does not allow calls from this page (CORS). Its operator must add {origin} to ROLLWRIGHT_CORS_ORIGINS.",
        facts,
      ),
    );
  return manifest.version;
}

/** @param {string} server */
const answerLost = (server) =>
  new Problem(
    t("The answer from {server} was lost. See whether it took effect before you try again.", { server }),
  );

/** @param {Partial<Seat> & {server: string}} seat */
export const clientAt = ({ server, table, token }) =>
  new Client(server, { table, token, locale: locale(), timeout: TIMEOUT_MS, retries: 1 });

/**
 * Throws a failed call's error again, in words for the user.
 * @param {string} server
 * @param {unknown} error
 * @returns {Promise<never>}
 */
export async function explain(server, error) {
  if (!(error instanceof RollwrightError)) throw error;
  if (error.problem) throw new Problem(error.message, error.status, error.code);
  await checkServer(server);
  throw answerLost(server);
}

/**
 * @template {OperationId} Id
 * @param {Partial<Seat> & {server: string}} seat
 * @param {Id} operation
 * @param {Fields<Id>} [fields]
 * @returns {Promise<Answer<Id>>}
 */
export const call = (seat, operation, fields) =>
  clientAt(seat)
    .call(operation, /** @type {Fields<Id>} */ (fields))
    .catch((error) => explain(seat.server, error));

/**
 * Explains a 401 in words that say what to do in Foundry.
 * @param {string} text
 * @returns {(error: unknown) => never}
 */
export const ifRefused = (text) => (error) => {
  throw asProblem(error).status === 401 ? new Problem(text, 401) : error;
};

/** @param {unknown} error */
export const ifTokenRefused = (error) =>
  ifRefused(
    t(
      "The table does not accept this token: it was replaced, or its member or table is gone. Get a new link from a GM, and paste it in the module's settings.",
    ),
  )(error);
