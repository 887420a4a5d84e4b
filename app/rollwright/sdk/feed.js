/** A stream of server-sent events that comes back by itself. EventSource sends no token, and hides the status. */

import { pause } from "./call.js";
import { errorIn, RollwrightError } from "./errors.js";
import { EVENT_TYPES } from "./operations.js";

/** @import { FeedOptions, LogEvent, Shapes } from "./types.js" */

/** The server sends a heartbeat every 15 seconds, so a connection that is silent for this long is dead. */
const SILENCE_MS = 45_000;
/** A connection that ends after this long, as a proxy may end it, is not counted as a failure. */
const STABLE_MS = 2000;

/**
 * Narrows an event, so that a test of its `type` gives its `data` a type.
 * It is false for a hidden event, and for a type that is newer than this package.
 * @param {LogEvent} event
 * @returns {event is Shapes["KnownEvent"]}
 */
export function isKnown(event) {
  return EVENT_TYPES.includes(event.type);
}

/** @param {unknown} error */
const isTemporary = (error) => error instanceof RollwrightError && error.temporary;

/**
 * For each chunk of a stream, the JSON of the messages of that name which the chunk ends.
 * It stops when the stream ends, breaks or falls silent.
 * @param {Response} response
 * @param {string} wanted
 * @param {AbortSignal} signal
 */
async function* messagesIn(response, wanted, signal) {
  if (!response.body || !response.headers.get("Content-Type")?.startsWith("text/event-stream"))
    throw await errorIn(response);
  const [reader, decoder] = [response.body.getReader(), new TextDecoder()];
  let [rest, name, data] = ["", "", ""];
  while (!signal.aborted) {
    const timer = setTimeout(() => reader.cancel().catch(() => {}), SILENCE_MS);
    const chunk = await reader.read().catch(() => {});
    clearTimeout(timer);
    if (!chunk?.value || signal.aborted) return;
    const lines = decoder.decode(chunk.value, { stream: true }).split("\n");
    lines[0] = rest + lines[0];
    rest = lines.pop() ?? "";
    const messages = [];
    for (const line of lines) {
      if (line.startsWith("data:")) data += line.slice(5);
      else if (line.startsWith("event:")) name = line.slice(6).trim();
      else if (!line.trim()) {
        if (data && (name || "message") === wanted) messages.push(JSON.parse(data));
        [name, data] = ["", ""];
      }
    }
    yield messages;
  }
}

/**
 * @typedef {object} Source
 * @property {(signal: AbortSignal) => Promise<Response>} open makes one connection
 * @property {(messages: any[]) => unknown} onMessages
 * @property {string} [name] of the messages to take
 */

export class Feed {
  /** Resolves after `close()`, and rejects with a lasting refusal, such as that of a revoked token. */
  done;
  #closed = new AbortController();
  /** Aborting this ends the present connection, or the pause after it. */
  #attempt = new AbortController();

  /** @param {Source & Pick<FeedOptions, "onFailure" | "keepTrying">} source */
  constructor(source) {
    // After a phone sleeps or changes its network, a connection may be dead without any error.
    const whileOpen = { signal: this.#closed.signal };
    for (const name of ["online", "offline"])
      globalThis.addEventListener?.(name, () => this.reconnect(), whileOpen);
    globalThis.document?.addEventListener(
      "visibilitychange",
      () => document.hidden || this.reconnect(),
      whileOpen,
    );
    this.done = this.#run(source).finally(() => this.close());
  }

  /** Drops the connection, and makes another at once. */
  reconnect() {
    this.#attempt.abort();
  }

  close() {
    this.#closed.abort();
    this.#attempt.abort();
  }

  /** @param {Source & Pick<FeedOptions, "onFailure" | "keepTrying">} source */
  async #run({ open, onMessages, name = "message", onFailure, keepTrying = isTemporary }) {
    let failures = 0;
    while (!this.#closed.signal.aborted) {
      this.#attempt.abort();
      this.#attempt = new AbortController();
      const { signal } = this.#attempt;
      try {
        const response = await open(signal);
        const opened = Date.now();
        for await (const messages of messagesIn(response, name, signal)) await onMessages(messages);
        if (Date.now() - opened < STABLE_MS) throw new RollwrightError("no_answer", "The feed was cut off.");
        failures = 0;
        await pause(0, 0, signal);
      } catch (error) {
        if (signal.aborted && (error === signal.reason || isTemporary(error))) continue;
        if (!keepTrying(error)) throw error;
        onFailure?.(error);
        await pause(failures++, error instanceof RollwrightError ? error.retryAfter : 0, signal);
      }
    }
  }
}
