/** The invitations that this browser has opened, and the codes of those that it has made. */

import { randomHex } from "rollwright";
import { labelSeat, takeSeat } from "./keys.js";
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

/**
 * Takes a seat by an invitation's code or a pairing code, and opens its table.
 * @param {Press} press
 * @param {Api["Acceptance"] & {retry_secret: string}} body however often it is sent, the secret gives one seat
 */
export async function acceptCode(press, body) {
  /** @type {Api["TableWithToken"]} */
  const { table, member, token } = await press
    .change({ method: "POST", path: "v1/invitations/accept", body })
    .send();
  const seat = takeSeat(table.id, String(token));
  labelSeat(seat, table, member);
  openedInvitations.set(openedElsewhere(table.id));
  location.replace(`#/table/${seat.id}`);
}

/**
 * @param {string} table
 * @param {string} [id] of one invitation; by default, all of the table's
 */
export const forgetCodes = (table, id) =>
  madeCodes.set(madeCodes.value.filter((each) => each.table !== table || (id && each.id !== id)));
