/** Asking before a change that ends a conflict. */

import { Failure } from "../core/http.js";
import { t } from "../core/i18n.js";
import { div, p } from "../core/tags.js";
import { toggle } from "../ui/fields.js";
import { notice } from "../ui/notices.js";

/**
 * The active conflicts in which this character is the last of its side to stand.
 * @param {Session} session
 * @param {string} id
 * @param {boolean} [privateStand] what to assume of allies whose sheets this member cannot read
 */
export function lastStandingIn(session, id, privateStand = true) {
  const stands = (/** @type {string} */ each) => session.character(each)?.standing ?? privateStand;
  return session.conflicts.filter(
    ({ status, sides }) =>
      status === "active" && sides.some(({ characters }) => characters.filter(stands).join() === id),
  );
}

/**
 * @param {string} text
 * @param {Api["Conflict"][]} ended
 * @param {Bound<boolean>} accepted
 */
export function endingWarning(text, ended, accepted) {
  const name = ended.map((each) => each.name).join(", ");
  const tick = name && toggle(t("{verb}: {name}", { verb: t("End the conflict"), name }), accepted);
  return div("wide", notice("warn", [p("", text), tick]));
}

/** @param {unknown[]} ended the conflicts that a change would end, though its box is not ticked */
export function refuseEnding(ended) {
  const text = t("This would end a conflict. Tick the box to go ahead.");
  if (ended.length) throw new Failure({ status: 422, code: "notChosen", text });
}
