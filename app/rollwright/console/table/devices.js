/** A person's own devices: listing them, signing one out, and signing all the others out. */

import { h } from "preact";
import { randomHex } from "rollwright";
import { useQuery, useStore } from "../core/hooks.js";
import { send } from "../core/http.js";
import { dateTime, t } from "../core/i18n.js";
import { redeemCode } from "../core/invitations.js";
import { seats } from "../core/keys.js";
import { div, li, p, small, strong, ul } from "../core/tags.js";
import { confirmButton, showDialog } from "../ui/dialogs.js";
import { badge, failureNotice, loading } from "../ui/notices.js";

/**
 * @param {Session} session
 * @param {Api["TokenInfo"]} token
 */
function drawDevice(session, { id, device, created_at, current }) {
  const name = device ?? t("A personal link");
  const signOut = confirmButton({
    verb: t("Sign out"),
    name,
    warning: t("It will need a pairing code to come back."),
    submit: (press) =>
      session.send(press, "end_own_token", { token_id: id }).then(() => showDevices(session)),
  });
  return li(
    { key: id, class: "heading" },
    div("grow", p("", strong("", name)), created_at && small("muted", dateTime(created_at))),
    current ? badge(t("This device"), "accent") : signOut,
  );
}

/** @param {{session: Session}} props */
function Devices({ session }) {
  useStore(session.changed);
  const changed = session.log.events.findLast(({ type }) => type.startsWith("member.token_"))?.seq ?? 0;
  const { answer, failure } = useQuery(changed, () => session.read("list_own_tokens"));
  if (!answer) return failureNotice({ failure }) ?? loading();
  return [
    ul(
      "people",
      answer.items.map((token) => drawDevice(session, token)),
    ),
    p("muted", t("Devices that opened the same personal link count as one.")),
  ];
}

/** @param {Session} session */
export const showDevices = (session) => showDialog(t("My devices"), h(Devices, { session }));

/** @type {WeakMap<Press, string>} */
const retrySecrets = new WeakMap();

/**
 * Pairs this browser anew, and then ends every other token. `replace_token` would do it in one request,
 * but if its answer were lost, a table's only GM would be locked out.
 * @param {Session} session
 * @param {Press} press
 */
export async function replaceOwnToken({ seat, callOf }, press) {
  const retry_secret = retrySecrets.get(press) ?? randomHex(32);
  retrySecrets.set(press, retry_secret);
  const { code } = await press.change(callOf("create_pairing_code")).send();
  const answer = await redeemCode(press, { code, retry_secret });
  const renewed = { table: seat.table, token: String(answer.token) };
  seats.set(seats.value.map((each) => (each.id === seat.id ? { ...each, ...renewed } : each)));
  // The list is read after each, as whoever holds an old token can pair another device until it ends.
  for (;;) {
    /** @type {Api["TokenList"]} */
    const { items } = await send({ operation: "list_own_tokens", ...renewed });
    const token_id = items.find(({ current }) => !current)?.id;
    if (!token_id) return answer;
    await press.change({ operation: "end_own_token", fields: { token_id }, ...renewed }).send();
  }
}
