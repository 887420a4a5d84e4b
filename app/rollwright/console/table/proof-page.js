/** One roll and its proof, for a link from elsewhere, such as Foundry's chat. */

import { useQuery } from "../core/hooks.js";
import { send } from "../core/http.js";
import { t } from "../core/i18n.js";
import { callAt } from "../core/keys.js";
import { a, classes, h1, p, section } from "../core/tags.js";
import { drawRoll } from "../roll/results.js";
import { rollsIn } from "../roll/rolls.js";
import { badge, failureNotice, loading, notice } from "../ui/notices.js";
import { proofNote } from "./entries.js";
import { isShown, Log, undoneIn } from "./log.js";
import { notAnInvitation, useSeats } from "./seats.js";
import { PAGE } from "./sync.js";

/**
 * The log up to this event, so that its link to the roll before it is checked too.
 * @param {import("../core/keys.js").Seat} seat
 * @param {number} seq
 */
async function logUpTo(seat, seq) {
  /** @type {(operation: OperationId, fields: object) => Promise<any>} */
  const read = (operation, fields) => send(callAt(seat, operation, fields));
  /** @param {string} type of the later events that may report its undo */
  async function isUndoneBy(type) {
    for (let after = seq; after; ) {
      const { items, next } = await read("list_events", { type, after, limit: 1000 });
      if (undoneIn(items).has(seq)) return true;
      after = next;
    }
    return false;
  }
  /** @type {[LogEvent, Api["EventPage"], ...boolean[]]} */
  const [event, { items }, ...undos] = await Promise.all([
    read("get_event", { seq }),
    read("list_events", { before: seq, limit: PAGE }),
    ...["event.undone", "event.revealed"].map(isUndoneBy),
  ]);
  const log = new Log({ seq, commitment: event.proof?.next_commitment ?? "" });
  log.add([...items, event]);
  return { log, event, undone: undos.includes(true) };
}

/** @param {{table: string, seq: number}} props */
export function ProofPage({ table, seq }) {
  const [seat] = useSeats(table).working;
  const { answer, failure, stale } = useQuery(
    seat ? [seat.id, seq] : null,
    async () => seat && logUpTo(seat, seq),
  );
  if (!seat) return notice("warn", notAnInvitation());
  if (failure) return failureNotice({ failure });
  if (!answer || stale) return loading();
  const { event, undone } = answer;
  const shown = isShown(event) ? event : null;
  const name = (/** @type {string} */ id) => shown?.names[id] ?? t("Unknown {id}", { id: id.slice(-4) });
  return section(
    classes("card stack entry", undone && "undone"),
    h1("", `#${seq} `, undone && badge(t("Undone"), "warn", "undo")),
    p("message", event.text),
    shown && rollsIn(shown.type, shown.data).map((roll) => drawRoll(roll, name)),
    proofNote(answer, event),
    a({ href: `#/table/${seat.id}` }, seat.known?.table ?? t("Table")),
  );
}
