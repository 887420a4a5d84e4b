/** One roll and its proof, for a link from elsewhere, such as Foundry's chat. */

import { useQuery, useStore } from "../core/hooks.js";
import { send } from "../core/http.js";
import { t } from "../core/i18n.js";
import { seats } from "../core/keys.js";
import { a, h1, p, section } from "../core/tags.js";
import { drawRoll } from "../roll/results.js";
import { rollsIn } from "../roll/rolls.js";
import { loading, notice } from "../ui/notices.js";
import { proofNote } from "./entries.js";
import { notAnInvitation } from "./lobby.js";
import { isShown, Log } from "./log.js";
import { PAGE } from "./sync.js";

/**
 * The log up to this event, so that its link to the roll before it is checked too.
 * @param {import("../core/keys.js").Seat} seat
 * @param {number} seq
 */
async function logUpTo({ table, token }, seq) {
  /** @param {string} rest */
  const read = (rest) =>
    send({ method: "GET", path: `v1/tables/${encodeURIComponent(table)}${rest}`, token });
  /** @type {[LogEvent, Api["EventPage"]]} */
  const [event, { items }] = await Promise.all([
    read(`/events/${seq}`),
    read(`/events?before=${seq}&limit=${PAGE}`),
  ]);
  const log = new Log({ seq, commitment: event.proof?.next_commitment ?? "" });
  log.add([...items, event]);
  return { log, event };
}

/** @param {{table: string, seq: number}} props */
export function ProofPage({ table, seq }) {
  const seat = useStore(seats).find((each) => each.table === table);
  const { answer, failure, stale } = useQuery(
    seat ? [seat.id, seq] : null,
    async () => seat && logUpTo(seat, seq),
  );
  if (!seat) return notice("warn", notAnInvitation());
  if (failure) return notice("bad", failure.problem.text);
  if (!answer || stale) return loading();
  const { event } = answer;
  const shown = isShown(event) ? event : null;
  const name = (/** @type {string} */ id) => shown?.names[id] ?? t("Unknown {id}", { id: id.slice(-4) });
  return section(
    "card stack entry",
    h1("", `#${seq}`),
    p("message", event.text),
    shown && rollsIn(shown.type, shown.data).map((roll) => drawRoll(roll, name)),
    proofNote(answer, event),
    a({ href: `#/table/${seat.id}` }, seat.known?.table ?? t("Table")),
  );
}
