/** Following the table's log, as the world's spectator. */

import { call, clientAt, explain, ifRefused, Problem } from "./api.js";
import { showHere } from "./cards.js";
import { refill } from "./filling.js";
import { t } from "./page.js";
import { postEvents, postedSeq, postSkipped } from "./posting.js";

const MOST_MISSED = 200;
const FAILURES_UNTOLD = 3;
/** After these, a member may see more or less of earlier events. */
const CHANGES_VIEWS = ["event.revealed", "member.updated"];

/**
 * @param {Link} link
 * @returns {Promise<Api["Table"]>}
 */
export async function tableOf(link) {
  const posted = postedSeq(link);
  const table = await call(link, "get_table").catch(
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
export function follow(link, stopped) {
  if (stopped.aborted) return;
  let [failures, lastMissed] = [0, 0];
  const feed = clientAt(link).follow({
    // Other browsers may have posted while this one was away.
    async after() {
      lastMissed = (await tableOf(link)).seq;
      const after = Math.max(postedSeq(link), lastMissed - MOST_MISSED);
      await postSkipped(link, after, stopped);
      return after;
    },
    async onEvents(events) {
      if (failures || events.some(({ type }) => CHANGES_VIEWS.includes(type))) refill();
      await postEvents(link, events, lastMissed, stopped);
      if (failures > FAILURES_UNTOLD) showHere(t("The table answers again."));
      failures = 0;
    },
    keepTrying: () => true,
    onFailure(error) {
      if (failures++ === FAILURES_UNTOLD)
        explain(link.server, error).catch(({ message }) => showHere(message));
    },
  });
  stopped.addEventListener("abort", () => feed.close());
}
