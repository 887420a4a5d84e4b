/** Following the table's log, as the world's spectator. */

import { callTable, ifRefused, open, Problem } from "./api.js";
import { showHere } from "./cards.js";
import { refill } from "./filling.js";
import { sleep, t } from "./page.js";
import { postEvents, postedSeq, postSkipped } from "./posting.js";

const MOST_MISSED = 200;
const FIRST_WAIT_MS = 500;
const LONGEST_WAIT_MS = 16_000;
/** An idle feed has a comment every 15 seconds. */
const SILENCE_MS = 45_000;
const FAILURES_UNTOLD = 3;
/** After these, a member may see more or less of earlier events. */
const CHANGES_VIEWS = ["event.revealed", "member.updated"];

/**
 * @param {Link} link
 * @returns {Promise<Api["Table"]>}
 */
export async function tableOf(link) {
  const posted = postedSeq(link);
  const table = await callTable(link, "").catch(
    ifRefused(
      t(
        "The table is gone, or its spectator “Foundry VTT” was removed. A GM must link the world again, in the module's settings.",
      ),
    ),
  );
  if (table.seq < posted)
    throw new Problem(
      t(
        "The table's log is shorter than this chat, as after a restored backup. A GM must link the world again, in the module's settings.",
      ),
      409,
    );
  return table;
}

/**
 * @param {Link} link
 * @param {AbortSignal} stopped
 */
export async function follow(link, stopped) {
  let failures = 0;
  while (!stopped.aborted) {
    try {
      for await (const events of batches(link, stopped)) {
        if (failures || events.some(({ type }) => CHANGES_VIEWS.includes(type))) refill();
        await postEvents(link, events, stopped);
        if (failures > FAILURES_UNTOLD) showHere(t("The table answers again."));
        failures = 0;
      }
    } catch (error) {
      if (stopped.aborted) return;
      if (!(error instanceof Problem)) console.warn("Rollwright |", error);
      if (failures === FAILURES_UNTOLD) showHere(error instanceof Problem ? error.message : String(error));
    }
    await sleep(Math.min(FIRST_WAIT_MS * 2 ** failures++, LONGEST_WAIT_MS));
  }
}

/**
 * One connection's events. It uses `fetch`, since EventSource hides the status and cannot tell a dead line.
 * @param {Link} link
 * @param {AbortSignal} stopped
 * @returns {AsyncGenerator<LogEvent[]>}
 */
async function* batches(link, stopped) {
  const after = Math.max(postedSeq(link), (await tableOf(link)).seq - MOST_MISSED);
  await postSkipped(link, after, stopped);
  const closing = new AbortController();
  const closeIfSilent = () => setTimeout(() => closing.abort(), SILENCE_MS);
  let timer = closeIfSilent();
  try {
    const signal = AbortSignal.any([stopped, closing.signal]);
    const { body } = await open(link, `/tables/${link.table}/events/stream?after=${after}`, { signal });
    const reader = body?.pipeThrough(new TextDecoderStream()).getReader();
    for (let rest = "", chunk = await reader?.read(); chunk?.value; chunk = await reader?.read()) {
      clearTimeout(timer);
      const lines = (rest + chunk.value).split("\n");
      rest = lines.pop() ?? "";
      yield lines.filter((line) => line.startsWith("data:")).map((line) => JSON.parse(line.slice(5)));
      timer = closeIfSilent();
    }
  } finally {
    clearTimeout(timer);
    closing.abort();
  }
}
