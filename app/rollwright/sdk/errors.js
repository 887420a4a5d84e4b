/** The one error, and how answers turn into it. */

/** @import { Shapes } from "./types.js" */

/** A call failed. Test its `code`. */
export class RollwrightError extends Error {
  name = "RollwrightError";
  /** The HTTP status, or 0 if there was no answer. */
  status = 0;
  /** @type {Shapes["Problem"] | undefined} the whole problem, if Rollwright sent one */
  problem;
  /** The seconds that the answer asked to wait. */
  retryAfter = 0;
  /** Whether the change may have been made all the same, because an answer was lost. */
  inDoubt = false;

  /**
   * @param {string} code the problem's, or one of the client's own: `no_answer` and `bad_answer`
   * @param {string} message
   * @param {ErrorOptions} [options]
   */
  constructor(code, message, options) {
    super(message, options);
    this.code = code;
  }

  /** Whether sending the same request again may help. */
  get temporary() {
    return !this.problem || this.status === 408 || this.status === 429 || this.status >= 500;
  }
}

/**
 * @param {string} url
 * @param {unknown} [cause]
 */
export const noAnswer = (url, cause) =>
  new RollwrightError(
    "no_answer",
    `No whole answer came from ${new URL(url).host}: check the address, the network and the server's CORS origins.`,
    { cause },
  );

/**
 * The problem in an answer, or else `bad_answer`, as for a proxy's page or a redirect.
 * @param {Response} response
 */
export async function errorIn(response) {
  const type = response.headers.get("Content-Type") ?? "no content type";
  const problem = type.startsWith("application/problem+json")
    ? await response.json().catch(() => {})
    : await response.body?.cancel().catch(() => {});
  const what = response.type === "opaqueredirect" ? "a redirect" : `${response.status}, ${type}`;
  const error = problem?.code
    ? Object.assign(new RollwrightError(problem.code, problem.text ?? problem.detail), { problem })
    : new RollwrightError(
        "bad_answer",
        `This answer is not Rollwright's (${what}): check the address, and any proxy on the way.`,
      );
  error.status = response.status;
  error.retryAfter = Number(response.headers.get("Retry-After")) || 0;
  return error;
}
