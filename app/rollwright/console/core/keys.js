/** This browser's credentials: an API key, and its seats. A seat is one member's token for one table. */

import { randomHex } from "rollwright";
import { asFailure, Failure, send } from "./http.js";
import { Store, stored } from "./store.js";

/**
 * @typedef {object} Seat
 * @property {string} id this browser's own name for it, safe to show in the address bar
 * @property {string} table
 * @property {string} token
 * @property {boolean} [practice] whether the Roll view made this table for its extended actions
 * @property {{table: string, member: string, memberId: string, role: string}} [known]
 */

export const apiKey = stored("key", "");
export const keyPrompt = new Store(/** @type {"closed" | "open" | "dismissed"} */ ("closed"));
/** The tokens and keys that the server has answered with 401. The empty one stands for sending none. */
export const refusedTokens = new Store(/** @type {string[]} */ ([]));
/** One browser may hold several seats at a table, so a GM who opens an invitation loses nothing. */
export const seats = stored("seats", /** @type {Seat[]} */ ([]));

/**
 * @param {string} table
 * @param {string} token
 */
export function takeSeat(table, token, practice = false) {
  const held = seats.value.find((each) => each.token === token && each.table === table);
  const seat = held ?? { id: randomHex(4), table, token, practice };
  seats.set([seat, ...seats.value.filter((each) => each !== seat)]);
  return seat;
}

/**
 * Stores the names of the seat's table and member, and drops that member's older tokens.
 * @param {Seat} seat
 * @param {{name: string}} table
 * @param {{id: string, name: string, role: string}} member
 */
export function labelSeat(seat, table, member) {
  const known = { table: table.name, member: member.name, memberId: member.id, role: member.role };
  const isOlder = (/** @type {Seat} */ each) =>
    each.table === seat.table && each.known?.memberId === member.id;
  seats.set(
    seats.value.flatMap((each) => (each.id === seat.id ? { ...each, known } : isOlder(each) ? [] : each)),
  );
}

/** @param {Api["TableWithToken"]} answer to making, importing or joining a table */
export function takeGivenSeat({ table, member, token }, practice = false) {
  const seat = takeSeat(table.id, String(token), practice);
  labelSeat(seat, table, member);
  return seat;
}

/** @type {(seat: Seat, operation: OperationId, fields?: object) => import("./http.js").Call} */
export const callAt = ({ table, token }, operation, fields) => ({ operation, fields, table, token });

/** @param {Seat} seat */
export const forgetSeat = (seat) => seats.set(seats.value.filter((each) => each.id !== seat.id));

/** @param {string} token */
export const markRefused = (token) => refusedTokens.set([...refusedTokens.value, token]);

/** The seats whose tokens may still work. */
export const usableSeats = () => seats.value.filter((seat) => !refusedTokens.value.includes(seat.token));

/** Whether the server has API keys, and this browser has none that works. */
export const lacksKey = () => refusedTokens.value.includes(apiKey.value);

function keyNeeded() {
  if (keyPrompt.value === "closed") keyPrompt.set("open");
  return Failure.own("keyNeeded");
}

/** @param {unknown} error */
const askForKeyIfRefused = (error) => Promise.reject(asFailure(error).status === 401 ? keyNeeded() : error);

/**
 * Calls a route outside any table. If the server wants a key, any member's token will do in its place.
 * @param {OperationId} operation
 * @param {object} [fields]
 */
export async function callStateless(operation, fields) {
  const tokens = usableSeats().map((seat) => seat.token);
  for (const token of lacksKey() ? tokens : [apiKey.value, ...tokens]) {
    try {
      return await send({ operation, fields, token });
    } catch (error) {
      if (asFailure(error).status !== 401) throw error;
      markRefused(token);
    }
  }
  throw keyNeeded();
}

/**
 * Makes a table, and takes its GM's seat. No member's token can stand in for the API key here.
 * @param {Press} press
 * @param {Api["NewTable"]} body
 */
export async function createTable(press, body, practice = false) {
  const change = press.change({ operation: "create_table", token: apiKey.value, fields: body });
  return takeGivenSeat(await change.send().catch(askForKeyIfRefused), practice);
}

/**
 * Makes a table from an export, and takes its first GM's seat. It is sent once, as each import makes a table.
 * @param {File} file
 */
export const importTable = (file) =>
  send({ operation: "import_table", token: apiKey.value, fields: file }).then(
    takeGivenSeat,
    askForKeyIfRefused,
  );
