/** The log's entries: who did what, the dice, and whether the proof holds. */

import { h } from "preact";
import { useState } from "preact/hooks";
import { outcomeBadge } from "../aspects/conflict-card.js";
import { dateTime, t } from "../core/i18n.js";
import { term } from "../core/labels.js";
import { classes, code, details, div, header, li, ol, p, span, strong, summary, time } from "../core/tags.js";
import { useTask } from "../core/task.js";
import { statusBadge } from "../d10/progress.js";
import { working } from "../d10/sheet-rolls.js";
import { drawRoll } from "../roll/results.js";
import { rollsIn } from "../roll/rolls.js";
import { button } from "../ui/buttons.js";
import { selectField } from "../ui/fields.js";
import { badge, notice, taskFailure, textOf } from "../ui/notices.js";
import { confirmReveal, confirmUndo, useUndoable } from "./event-dialogs.js";
import { isShown, textWithoutRoller } from "./log.js";
import { isManual } from "./proofs.js";
import { PAGE } from "./sync.js";

/** How far back one press looks for a person's events. All are read, so that each roll's chain is checked. */
const SEARCHED = 1000;
/** Their dice alone would not say what came of them. */
const TOLD_IN_WORDS = /^d10\.character\.(rested|gene_lock_closed|meditated|condition_resisted)$/;

/**
 * A roll shows its dice under a short caption. Any other event shows the server's text.
 * @param {Session} session
 * @param {Api["Event"]} event
 */
export function entryBody(session, event) {
  if (event.type === "note") return p("message note", String(event.data.text));
  const rolls = rollsIn(event.type, event.data);
  const drawn = rolls.map((roll) => drawRoll(roll, session.characterName));
  const needsText =
    TOLD_IN_WORDS.test(event.type) ||
    rolls.every(({ kind }) => ["dice", "d10.initiative", "d10.use"].includes(kind));
  if (needsText) return [p("message", textWithoutRoller(event)), drawn];
  /** @type {Partial<Api["ActionRolled"] & Api["RoundRolled"] & Api["CommandAnswer"]>} */
  const { action, conflict, command, label, request, warnings, character, parts } = event.data;
  const caption = [
    label ?? request?.label,
    command,
    action && character && session.characterName(character),
    action && `${action.name} · ${action.successes} / ${action.dc}`,
    conflict && `${conflict.name} · ${t("round {round}", conflict)}`,
  ].filter(Boolean);
  const ending = action ? statusBadge(action) : conflict && outcomeBadge(conflict);
  return [
    (caption.length > 0 || ending) && p("message", caption.join(" · "), " ", ending),
    action && parts && working(parts, null),
    drawn,
    warnings?.map((warning) => notice("warn", textOf(warning))),
  ];
}

/** @param {import("./proofs.js").Fault} fault */
export const faultText = (fault) =>
  ({
    secret: t("The secret does not match its commitment."),
    dice: t("These are not the dice that the secret gives."),
    score: t("The successes are not those that the dice give."),
    chain: t("The commitment is not the one that was shown before."),
    seed: t("The roll did not use the seed that this browser sent."),
    missing: t("The roll came without a proof."),
  })[fault];

/**
 * @param {Pick<Session, "log">} session
 * @param {LogEvent} event
 */
export function proofNote({ log }, event) {
  const fault = log.faults.get(event.seq);
  if (fault) return p("", badge(t("Check failed"), "bad", "warning"), " ", faultText(fault));
  if (!event.proof) return isShown(event) && isManual(event) && badge(t("Physical dice"));
  const verdict = isShown(event) ? (log.isVerified(event.seq) ? "verified" : "consistent") : "sealed";
  const { mark, meaning } = {
    verified: {
      mark: t("Verified"),
      meaning: t(
        "This browser drew the same dice from the secret, and the secret follows from a commitment that it saw before the roll.",
      ),
    },
    consistent: {
      mark: t("Consistent"),
      meaning: t("The dice, the secret and the chain agree. It was rolled before this browser was watching."),
    },
    sealed: {
      mark: t("Sealed"),
      meaning: t(
        "Its commitments carry the chain on. If it is revealed, its dice will be checked against them.",
      ),
    },
  }[verdict];
  return details(
    "proof",
    summary("", badge(mark, verdict === "verified" ? "good" : "", "shield")),
    isShown(event) && p("message", textWithoutRoller(event)),
    p("muted", meaning),
    Object.entries(event.proof).map(([name, value]) =>
      p("", span("muted", `${term("proof.part", name)} `), code("", value)),
    ),
  );
}

/** @param {{session: Session, event: LogEvent, undone: boolean, mayUndo: (event: Api["Event"]) => boolean}} props */
function Entry({ session, event, undone, mayUndo }) {
  const { seq, at } = event;
  const className = classes(
    "entry",
    event.type === "chapter.created" && "chapter-entry",
    undone && "undone",
    session.log.faults.has(seq) && "faulty",
  );
  const timestamp = span("timestamp", `#${seq} · `, time({ dateTime: at }, dateTime(at)));
  if (!isShown(event)) {
    const what = badge(event.proof ? t("A hidden roll") : t("Something behind the screen"), "", "hidden");
    return li(`${className} hidden-entry`, header("heading", what, timestamp), proofNote(session, event));
  }

  const secret = event.visibility !== "public" && !event.revealed;
  const revealable = session.may("reveal_event") && secret && event.type !== "event.undone";
  return li(
    { class: className, "data-seq": seq },
    header(
      "heading",
      div(
        "row grow",
        strong("", session.authorName(event)),
        secret && badge(term("visibility", event.visibility), "accent", "hidden"),
        event.revealed && badge(t("Revealed"), "accent", "eye"),
        undone && badge(t("Undone"), "warn", "undo"),
      ),
      timestamp,
      mayUndo(event) &&
        button(t("Undo"), () => confirmUndo(session, event), {
          kind: "quiet small",
          icon: "undo",
          iconOnly: true,
        }),
    ),
    entryBody(session, event),
    div(
      "entry-footer",
      proofNote(session, event),
      revealable &&
        button(t("Reveal"), () => confirmReveal(session, event), { kind: "quiet small", icon: "eye" }),
    ),
  );
}

/**
 * The members, and those who have left but are in the log.
 * @param {Session} session
 * @returns {[string, string][]}
 */
function people(session) {
  const authors = session.log.events.filter(isShown).flatMap(({ member_id }) => member_id ?? []);
  const ids = new Set([...session.members.map(({ id }) => id), ...authors]);
  return [...ids].map((id) => [id, session.memberName(id)]);
}

/** @param {{session: Session}} props */
export function Entries({ session }) {
  const [{ count, person }, setView] = useState({ count: PAGE, person: "" });
  const task = useTask([count, person]);
  const { log } = session;
  const held = log.events.filter((event) => !person || (isShown(event) && event.member_id === person));
  const shown = held.slice(-count).reverse();
  const [{ undone }, mayUndo] = [log, useUndoable(session)];
  async function showOlder() {
    const wanted = shown.length + PAGE;
    if (wanted > held.length && session.log.first > 1) await session.sync.loadOlder(person ? SEARCHED : PAGE);
    setView((view) => (view.person === person ? { person, count: wanted } : view));
  }
  const filter = {
    value: person,
    onChange: (/** @type {string} */ id) => setView({ count: PAGE, person: id }),
  };
  return [
    div("log-filter", selectField(t("Whose events"), filter, [["", t("Everyone")], ...people(session)])),
    shown.length > 0
      ? ol(
          { class: "card entries", tabIndex: 0, "aria-label": t("Log") },
          shown.map((event) =>
            h(Entry, { key: event.seq, session, event, undone: undone.has(event.seq), mayUndo }),
          ),
        )
      : p("muted", t("Nothing by this person from #{seq} on.", { seq: log.first })),
    (shown.length < held.length || log.first > 1) &&
      button(t("Earlier events"), () => task.run(showOlder), { kind: "quiet", busy: task.busy }),
    taskFailure(task),
  ];
}
