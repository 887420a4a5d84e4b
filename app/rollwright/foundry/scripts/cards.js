/** What a chat message holds: text, dice and the link to a proof. */

import { element, ready, t } from "./page.js";

/** Foundry refuses a term of more dice. */
const DICE_FIELDS = ["result", "results", "targets", "rolls"];
const MOST_DICE = 999;

export const SPEAKER = { alias: "Rollwright" };

/**
 * Foundry turns text such as `[[1d6]]` and `@UUID[…]` into rolls and links, but only within one node.
 * @param {string} text
 */
export const paragraph = (text) =>
  element(
    "p",
    { className: "rollwright-text" },
    ...text.split(/(?<=[[{@&:])/).map((piece) => element("span", {}, piece)),
  );

/** @type {(link: Link, seq: number) => string} it holds no token, so it is safe to store and to copy */
export const proofLink = ({ server, table }, seq) => `${server}/#/proof/${table}/${seq}`;

/**
 * @param {Link} link
 * @param {LogEvent} event
 */
export function card(link, event) {
  const { seq, text, proof } = event;
  const isSecret = "visibility" in event && event.visibility !== "public" && !event.revealed;
  return element(
    "div",
    { className: "rollwright-card" },
    isSecret && element("em", {}, t("Not everyone sees this.")),
    paragraph(text ?? ""),
    proof && element("a", { href: proofLink(link, seq) }, t("Proof of #{seq}", { seq: String(seq) })),
  );
}

/**
 * @param {any} part of a result, in which every game writes a die as `{sides, face}`
 * @returns {{sides: number, face: number, kept?: boolean}[]}
 */
function diceIn(part) {
  if (typeof part !== "object" || part === null) return [];
  return "sides" in part && "face" in part ? [part] : Object.values(part).flatMap(diceIn);
}

/**
 * A Roll for each kind of die, with the faces that the server drew.
 * @param {LogEvent} event
 */
export function rollsOf(event) {
  const dice = "data" in event ? diceIn(DICE_FIELDS.map((name) => event.data[name])) : [];
  if (dice.length > MOST_DICE) return [];
  return [...new Set(dice.map(({ sides }) => sides))].map((faces) => {
    const results = dice
      .filter(({ sides }) => sides === faces)
      .map(({ face, kept = true }) => ({ result: face, active: kept, discarded: !kept }));
    return Roll.fromTerms([new foundry.dice.terms.Die({ faces, number: results.length, results })]);
  });
}

/**
 * Shows text in this browser alone, until it is reloaded. A whisper would be sent to every browser.
 * @param {string} text
 */
export async function showHere(text) {
  const message = new ChatMessage.implementation({
    _id: foundry.utils.randomID(),
    author: ready().user.id,
    speaker: { alias: t("Rollwright, to you alone") },
    content: paragraph(text).outerHTML,
  });
  // While the sidebar is collapsed, as it is at first, only a notification shows.
  await /** @type {ChatLogApi} */ (/** @type {unknown} */ (ui.chat)).postOne(message, { notify: true });
  // The log's menu and timestamps look each id up in the world's messages, where an export would find the text.
  for (const html of document.querySelectorAll(
    `[data-message-id="${message.id}"]:not(#chat-notifications *)`,
  )) {
    html.removeAttribute("data-message-id");
    html.querySelector(".message-timestamp")?.remove();
    html.querySelector(".message-delete")?.addEventListener("click", () => html.remove());
  }
}
