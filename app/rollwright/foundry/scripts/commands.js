/** Sending chat lines to the table. The server decides what is a command. */

import { asProblem, callTable, ifTokenRefused, Problem } from "./api.js";
import { paragraph, SPEAKER, showHere } from "./cards.js";
import { ready, sleep, t } from "./page.js";
import { requireSeat, worldLink } from "./seats.js";

/** A line that starts with `/` is Foundry's, even a wrong one: it may be a mistyped whisper. */
const MAY_BE_A_COMMAND = /^[.。!] ?[^\s.。!?]/;
const HIDES_ITSELF = /^. ?(ww|r)[hb](?![a-z])/i;
const RETRY_MS = 1000;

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
  const seed = crypto.getRandomValues(new Uint32Array(4)).join("-");
  const body = { text, message_id: foundry.utils.randomID(), client_seed: seed };
  const post = () => callTable(seat, "/chat", { body }).catch(ifTokenRefused);
  /** @type {Api["ChatAnswer"]} */
  const { handled, replies, events } = await post().catch((error) =>
    // With the same `message_id`, a line whose answer was lost rolls nothing again.
    asProblem(error).status ? Promise.reject(error) : sleep(RETRY_MS).then(post),
  );
  for (const reply of replies.filter(({ seq }) => seq === null)) {
    if (reply.to !== "channel") await showHere(reply.text);
    else await ChatMessage.create({ speaker: SPEAKER, content: paragraph(reply.text).outerHTML });
  }
  return handled || events.length > 0; // a chapter that is recording makes a note of it
}
