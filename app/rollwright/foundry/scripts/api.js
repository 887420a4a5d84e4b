/** Requests to the server, and finding out why one failed. */

import { locale, t } from "./page.js";

const TIMEOUT_MS = 15_000;
export const LOOPBACK = /^(localhost|.+\.localhost|127(\.\d+){3}|\[::1\])$/;

/** A failure that is put in words for the user. Its status is 0 if the server gave no answer. */
export class Problem extends Error {
  /** @param {string} text */
  constructor(text, status = 0) {
    super(text);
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

/**
 * @param {{server: string, token?: string}} caller
 * @param {string} path under `/v1`
 * @param {{method?: string, body?: unknown, signal?: AbortSignal}} [request] with a body, it is a POST
 */
export async function open({ server, token }, path, { body, ...options } = {}) {
  const url = new URL(`${server}/v1${path}`);
  url.searchParams.set("locale", locale());
  const headers = new Headers(token ? { Authorization: `Bearer ${token}` } : {});
  if (body) headers.set("Content-Type", "application/json");
  const method = body ? "POST" : "GET";
  const response = await tryFetch(url.href, { method, headers, body: JSON.stringify(body), ...options });
  if (response?.ok) return response;
  /** @type {Partial<Api["Problem"]> | null | undefined} */
  const problem = await response?.json().catch(() => null);
  if (problem?.text) throw new Problem(problem.text, response?.status);
  await checkServer(server);
  throw answerLost(server);
}

/** @type {(...request: Parameters<typeof open>) => Promise<any>} the caller states the answer's type */
export async function call(caller, path, request) {
  const response = await open(caller, path, request);
  if (response.status === 204) return null;
  return response.json().catch(() => Promise.reject(answerLost(caller.server)));
}

/** @type {(seat: Seat, path: string, request?: Parameters<typeof open>[2]) => Promise<any>} */
export const callTable = (seat, path, request) => call(seat, `/tables/${seat.table}${path}`, request);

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
