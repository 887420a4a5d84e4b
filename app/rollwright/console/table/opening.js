/** Asks for the table that the address names, while the screens are still on their way. */

import { seats } from "../core/keys.js";
import { route } from "../core/router.js";
import { Session } from "./session.js";

const named = route.value.view === "table" && seats.value.find(({ id }) => id === route.value.seat);
const early = named ? [new Session(named)] : [];

/** @param {import("../core/keys.js").Seat} seat */
export function openSession(seat) {
  const session = early.pop();
  if (session?.seat.token === seat.token && session.seat.id === seat.id) return session;
  session?.close();
  return new Session(seat);
}
