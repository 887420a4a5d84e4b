/** Single rolls at the table. */

import { useForm } from "../core/hooks.js";
import { t } from "../core/i18n.js";
import { code, div, p } from "../core/tags.js";
import { useTask } from "../core/task.js";
import { useCommandLine } from "../roll/command-line.js";
import { facesField, facesOf, visibilityField } from "../roll/inputs.js";
import { useOdds } from "../roll/odds.js";
import { kindField, OPERATIONS, requestOf, SETUP, setupFields } from "../roll/setup.js";
import { button } from "../ui/buttons.js";
import { fields, formElement, moreFields } from "../ui/forms.js";
import { pinnedBar } from "../ui/in-view.js";
import { badge, taskFailure } from "../ui/notices.js";
import { textField } from "../ui/typed-fields.js";
import { ownRoll } from "./last-roll.js";

/** @param {{session: Session}} props */
export function Roller({ session }) {
  const { access, overload_crosses_access: isFree } = session.table.settings.aspects;
  // A GM rolls for NPCs, which are held to no access.
  const setup = useForm({ ...SETUP, ...(!(isFree || session.isGm) && { access }) });
  const extras = useForm({
    visibility: /** @type {import("../roll/inputs.js").Visibility} */ ("public"),
    label: "",
    faces: "",
  });
  const request = requestOf(setup.values);
  const { visibility, label, faces } = extras.values;
  const body = {
    ...request.body,
    visibility,
    label: label.trim() || undefined,
    faces: facesOf(session, faces),
  };
  /** @type {Task<LogEvent>} */
  const task = useTask(body);
  const odds = useOdds(request, session.read);

  /** @param {Press} press */
  async function roll(press) {
    const event = await session.send(press, OPERATIONS[request.kind].atTable, Object(body));
    extras.update({ faces: "" });
    return event;
  }
  return formElement(
    "card halves",
    () => task.run(roll),
    div(
      "stack",
      kindField(setup, ["check", "opposed", "contest"]),
      div({ key: request.kind, class: "stack" }, setupFields(setup)),
      fields(
        visibilityField(extras.bind("visibility")),
        moreFields(
          textField(t("What it is for"), extras.bind("label")),
          facesField(session, extras.bind("faces")),
        ),
      ),
      pinnedBar(
        odds.summary,
        button(t("verb|Roll"), "submit", { kind: "primary large", icon: "die", busy: task.busy }),
      ),
      taskFailure(task),
      task.result && ownRoll(session, task.result),
    ),
    odds.chart,
  );
}

/** As the server reads chat, in any width. Anything else is a bare roll, such as `2d6`. */
const CHAT_PREFIX = /^[\s\p{Cf}]*[.。/!]/u;
/** Room for a whole pasted sheet, and for a reply in one piece. */
const LONGEST_CHAT = 50_000;

/** @param {Pick<Api["ChatReply"], "to" | "text">} reply whose backticks mark what can be typed */
const drawReply = ({ to, text }) =>
  p(
    "message",
    to === "user" && [badge(t("Private"), "accent", "hidden"), " "],
    text.split(/`([^`\n]+)`/).map((part, index) => (index % 2 ? code("", part) : part)),
  );

/**
 * Takes any chat command, or a bare roll. Its replies are shown on this page only.
 * @param {{session: Session}} props
 */
export function TableCommandLine({ session }) {
  /** @type {(text: string, press: Press) => Promise<{replies: Parameters<typeof drawReply>[0][], keepsText?: boolean}>} */
  async function run(text, press) {
    if (CHAT_PREFIX.test(text.normalize("NFKC"))) {
      const {
        handled,
        replies = [],
        events,
      } = await session.send(press, "send_table_chat", { text, max_length: LONGEST_CHAT });
      // A refusal is a reply like any other, so what changed nothing stays to be corrected.
      if (handled) return { replies, keepsText: !events?.length };
    }
    const answer = await session.send(press, "roll_table_command", { text });
    return { replies: "seq" in answer ? [] : [{ to: "channel", text: String(answer.text) }] };
  }
  const { result, draw } = useCommandLine(run, [], LONGEST_CHAT);
  const replies = result?.replies.map(drawReply) ?? [];
  return draw(
    replies.length > 0 && div({ class: "replies stack tight", role: "status", tabIndex: 0 }, replies),
  );
}
