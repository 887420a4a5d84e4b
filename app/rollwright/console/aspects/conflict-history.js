/** What the log tells a member about the characters in a conflict whose sheets it cannot read. */

import { useState } from "preact/hooks";
import { useQuery } from "../core/hooks.js";
import { isShown, undoneIn } from "../table/log.js";

const OLDER_EVENTS = 100;

/**
 * Those whom an event proves to be standing, whatever was done to their sheets in private.
 * @param {{type: string, data: any}} event
 * @returns {string[]}
 */
function standingIn({ type, data }) {
  if (type === "aspects.conflict.created")
    return data.conflict.sides.flatMap((/** @type {Api["ConflictSide"]} */ side) => side.characters);
  if (type === "aspects.conflict.joined") return [data.request.character];
  return type === "aspects.conflict.challenged" ? [data.challenge.attacker] : [];
}

/**
 * Who was put out in a round, and has not been seen standing since.
 * @param {Api["Event"][]} events oldest first
 */
function fallenIn(events) {
  const undone = undoneIn(events);
  /** @type {Set<string>} */
  const fallen = new Set();
  for (const { seq, type, data } of events) {
    for (const id of standingIn({ type, data })) fallen.delete(id);
    if (type !== "aspects.conflict.round" || undone.has(seq)) continue;
    const { request, losses } = /** @type {Api["RoundRolled"]} */ (data);
    for (const side of [request.attacker, request.defender]) {
      if (!side?.character) continue;
      const fell = losses.some((loss) => loss.aspect_id === side.aspect_id && loss.rank_after === 0);
      if (fell) fallen.add(side.character);
      else fallen.delete(side.character);
    }
  }
  return fallen;
}

/**
 * The private characters that were seen to fall. This also teaches the session the names of deleted ones.
 * @param {Session} session
 * @param {Api["Conflict"]} conflict
 */
export function useSeenToFall(session, conflict) {
  const unread = conflict.sides.flatMap((side) => side.characters).filter((id) => !session.character(id));
  const [before] = useState(session.log.first);
  const older = useQuery(unread.length > 0 && before > 1 ? conflict.id : null, async () => {
    const page = await session.read("list_events", { resource: conflict.id, before, limit: OLDER_EVENTS });
    session.learnFrom(page.items);
    return page.items;
  });
  if (!unread.length) return [];
  const events = [...(older.answer ?? []), ...session.log.events.filter(({ seq }) => seq >= before)];
  const fallen = fallenIn(events.filter(isShown));
  return unread.filter((id) => fallen.has(id));
}
