/** Sending chat lines to the table. The server decides what is a command. */

import { call, ifTokenRefused, Problem } from "./api.js";
import { paragraph, SPEAKER, showHere } from "./cards.js";
import { ready, t } from "./page.js";
import { requireSeat, worldLink } from "./seats.js";

/** A line that starts with `/` is Foundry's, even a wrong one: it may be a mistyped whisper. */
const MAY_BE_A_COMMAND = /^[.。!] ?[^\s.。!?]/;
const HIDES_ITSELF = /^. ?(ww|r)[hb](?![a-z])/i;

let isPassingOn = false;
/** Lines are sent one by one, so that a roll follows the change that was typed before it. */
let sending = Promise.resolve();

/**
 * From version 14 a line is HTML. Before that it is as typed, and `2d6<7` must stay so.
 * @param {string} line
 */
function textOf(line) {
  if (ready().release.generation < 14 || !line.startsWith("<p>")) return line.trim();
  const { body } = new DOMParser().parseFromString(line, "text/html");
  for (const each of body.querySelectorAll("p, br")) each.after("\n");
  return (body.textContent ?? "").trim();
}

/**
 * Foundry needs its answer at once. So a likely line is taken, and given back if the server does not know it.
 * @param {object} chatLog
 * @param {string} line
 */
export function takeLine(chatLog, line) {
  const text = textOf(line);
  if (isPassingOn || !worldLink() || !MAY_BE_A_COMMAND.test(text.normalize("NFKC"))) return true;
  async function handle() {
    if (await send(text)) return;
    isPassingOn = true; // Foundry calls the hook again before it first waits
    const passed = /** @type {ChatLogApi} */ (chatLog).processMessage(line);
    isPassingOn = false;
    await passed;
  }
  sending = sending
    .then(handle)
    .catch((error) => showHere(`${t("This line failed: {line}", { line: text })}\n${error.message}`));
  return false;
}

/** Whether Foundry's own selector is on a private mode. The table knows nothing of it, and would roll in the open. */
function wantsPrivacy() {
  const { settings, release } = ready();
  const key = /** @type {"rollMode"} */ (release.generation < 14 ? "rollMode" : "messageMode");
  return /^(gm|blind|self)/.test(String(settings.get("core", key)));
}

/**
 * Tells whether the table took the line.
 * @param {string} text
 */
async function send(text) {
  const seat = requireSeat();
  if (wantsPrivacy() && !HIDES_ITSELF.test(text.normalize("NFKC")))
    throw new Problem(
      t(
        "Foundry's roll mode is private, and the table does not follow it. Set it to public, or hide a roll with .wwh or .rh (private), or .wwb or .rb (blind).",
      ),
    );
  const { handled, replies, events } = await call(seat, "send_table_chat", { text }).catch(ifTokenRefused);
  for (const reply of replies.filter(({ seq }) => seq === null)) {
    if (reply.to !== "channel") await showHere(reply.text);
    else await ChatMessage.create({ speaker: SPEAKER, content: paragraph(reply.text).outerHTML });
  }
  return handled || events.length > 0; // a chapter that is recording makes a note of it
}
