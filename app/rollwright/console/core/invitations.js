/** The invitations that this browser has opened, and the codes of those that it has made. */

import { randomHex } from "rollwright";
import { takeGivenSeat } from "./keys.js";
import { stored } from "./store.js";

/** @typedef {{table: string, code: string, secret: string}} OpenedInvitation */

/** Kept until it is accepted, so that a reload loses neither the code nor a seat whose answer was lost. */
export const openedInvitations = stored("invitations", /** @type {OpenedInvitation[]} */ ([]));
/** The server shows a code once, so the GM's browser keeps it to be copied again. */
export const madeCodes = stored("codes", /** @type {{table: string, id: string, code: string}[]} */ ([]));

/** @param {string} table */
const openedElsewhere = (table) => openedInvitations.value.filter((each) => each.table !== table);

/**
 * @param {string} table
 * @param {string} code
 */
export function openInvitation(table, code) {
  if (openedInvitations.value.some((each) => each.table === table && each.code === code)) return;
  openedInvitations.set([...openedElsewhere(table), { table, code, secret: randomHex(32) }]);
}

/** What tells this device from its owner's others, such as "Android · WeChat". Each browser names later ones too. */
function deviceName() {
  const has = (/** @type {string} */ name) => navigator.userAgent.includes(name);
  const system = ["iPhone", "iPad", "Android", "Windows", "Mac", "Linux"].find(has);
  const browser = ["MicroMessenger", "QQ", "Telegram", "Edg", "Firefox", "Chrome", "Safari"].find(has);
  const names = /** @type {Record<string, string>} */ ({ MicroMessenger: "WeChat", Edg: "Edge" });
  return [system, browser && (names[browser] ?? browser)].filter(Boolean).join(" · ") || undefined;
}

/**
 * Gets a token for an invitation's code or a pairing code.
 * @param {Press} press
 * @param {Api["Acceptance"] & {retry_secret: string}} body however often it is sent, the secret gives one token
 * @returns {Promise<Api["TableWithToken"]>}
 */
export const redeemCode = (press, body) =>
  press.change({ operation: "accept_invitation", fields: { ...body, device: deviceName() } }).send();

/**
 * Takes a seat by a code, and opens its table.
 * @param {Parameters<typeof redeemCode>} request
 */
export async function acceptCode(...request) {
  const seat = takeGivenSeat(await redeemCode(...request));
  openedInvitations.set(openedElsewhere(seat.table));
  location.replace(`#/table/${seat.id}`);
}

/**
 * @param {string} table
 * @param {string} [id] of one invitation; by default, all of the table's
 */
export const forgetCodes = (table, id) =>
  madeCodes.set(madeCodes.value.filter((each) => each.table !== table || (id && each.id !== id)));
