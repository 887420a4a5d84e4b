/** Undoing and revealing an event. Neither can be taken back, so each shows the event and asks first. */

import { h } from "preact";
import { useQuery } from "../core/hooks.js";
import { t } from "../core/i18n.js";
import { div, p, strong } from "../core/tags.js";
import { button } from "../ui/buttons.js";
import { confirmDialog } from "../ui/dialogs.js";
import { inView } from "../ui/in-view.js";
import { isShown, textWithoutRoller } from "./log.js";

const NEVER_UNDONE = /^(table\.(created|imported|restored)|member\.|invitation\.|event\.)/;

/** @param {Api["Event"]} event */
const isUndoable = ({ type }) => !NEVER_UNDONE.test(type);

/**
 * Tells which events this member may undo. A player's own last change is found by a dry run.
 * @param {Session} session
 * @returns {(event: Api["Event"]) => boolean}
 */
export function useUndoable(session) {
  const { undone, lastImport } = session.log;
  const events = session.log.events.filter(isShown);
  /** @param {Api["Event"]} event */
  const stands = (event) => isUndoable(event) && event.seq > lastImport && !undone.has(event.seq);
  /** @param {Api["Event"]} event */
  const isOwn = (event) => event.member_id === session.me.id;
  const last = events.findLast((each) => isOwn(each) && stands(each) && each.type !== "note");
  const touched = last?.resources.map(({ id }) => id) ?? [];
  // The server's answer may differ after each of these.
  const since = events.findLast(
    (each) => isOwn(each) || each.resources.some(({ id }) => touched.includes(id)),
  );
  const asks = last && !last.proof && !session.isGm && session.may("undo_event");
  const { failure, stale } = useQuery(asks ? [last.seq, since?.seq, session.table.version] : null, () =>
    session.tryOut("undo_event", { seq: last?.seq ?? 0 }),
  );
  return session.isGm ? stands : (event) => Boolean(asks) && event === last && !stale && !failure;
}

/** @type {(session: Session, event: Api["Event"]) => string} */
const eventName = (session, event) => `#${event.seq} · ${session.authorName(event)}`;

/** @param {{session: Session, seq: number}} props */
function Blocker({ session, seq }) {
  const { answer: event } = useQuery(seq, () => session.read("get_event", { seq }));
  if (!event || !isShown(event)) return p("", `#${seq}`);
  const undoIt = button(t("Undo #{seq} first", { seq }), () => confirmUndo(session, event), {
    kind: "small",
  });
  return inView(
    event,
    p("message quoted", strong("", eventName(session, event)), "\n", textWithoutRoller(event)),
    session.isGm && isUndoable(event) && div("row", undoIt),
  );
}

/**
 * @param {"undo" | "reveal"} route
 * @returns {(session: Session, event: Api["Event"]) => void}
 */
const confirmation = (route) => (session, event) =>
  confirmDialog({
    verb: route === "undo" ? t("Undo") : t("Reveal"),
    name: eventName(session, event),
    warning: [
      p("message quoted", textWithoutRoller(event)),
      p(
        "",
        route === "undo"
          ? t("An undo cannot be taken back.")
          : t("Everyone will see this, and it cannot be hidden again."),
      ),
    ],
    submit: (press) => session.send(press, `${route}_event`, { seq: event.seq }),
    explain: ({ problem: { blocked_by: seq } }) => typeof seq === "number" && h(Blocker, { session, seq }),
  });

export const confirmUndo = confirmation("undo");
export const confirmReveal = confirmation("reveal");
