/** Pairing codes: showing one on a device that has a seat, and typing or scanning it on another. */

import { useState } from "preact/hooks";
import { randomHex } from "rollwright";
import { useForm } from "../core/hooks.js";
import { dateTime, t } from "../core/i18n.js";
import { acceptCode } from "../core/invitations.js";
import { h2, p, small } from "../core/tags.js";
import { useTask } from "../core/task.js";
import { button } from "../ui/buttons.js";
import { formDialog, showDialog } from "../ui/dialogs.js";
import { formElement } from "../ui/forms.js";
import { qrCode } from "../ui/links.js";
import { localWarning, taskFailure } from "../ui/notices.js";
import { textField } from "../ui/typed-fields.js";

/** @param {{title: string, code?: string}} props a scanned code waits for a tap, or a preview of its link would use it up */
export function PairingForm({ title, code = "" }) {
  const { values, bind } = useForm({ code });
  const task = useTask(values);
  // A code works once, so a second press after a lost answer must bring the same secret.
  const [retry_secret] = useState(() => randomHex(32));
  return formElement(
    "card stack",
    () => task.run((press) => acceptCode(press, { ...values, retry_secret })),
    h2("", title),
    !code &&
      p("muted", t("Get a code under People → Pairing code on your other device, or ask a GM for one.")),
    textField(t("Pairing code"), bind("code"), {
      required: true,
      attributes: { autocapitalize: "characters", autocomplete: "off" },
    }),
    button(t("Sign in"), "submit", { kind: "primary", busy: task.busy }),
    taskFailure(task),
  );
}

/**
 * @param {Session} session
 * @param {Api["Member"]} member
 * @param {Press} press
 */
async function showCode(session, member, press) {
  const actingAs = member.id === session.me.id ? undefined : member.id;
  /** @type {Api["PairingCode"] & {code: string}} */
  const { code, expires_at } = await press
    .change({ ...session.callOf("create_pairing_code"), actingAs })
    .send();
  const [page, grouped] = [location.origin + location.pathname, `${code.slice(0, 5)}-${code.slice(5)}`];
  showDialog(t("A pairing code for {name}", member), [
    qrCode(`${page}#/pair/${grouped}`),
    p({ class: "pairing-code", translate: false }, grouped),
    p(
      "",
      t("On the other device, scan this, or open {address} and type the code.", {
        address: `${page}#/table`,
      }),
    ),
    small("muted", t("It works once, until {at}.", { at: dateTime(expires_at) })),
    localWarning(),
  ]);
}

/**
 * It asks first, as the code would show on a screen that may be shared.
 * @param {Session} session
 * @param {Api["Member"]} member
 */
export const offerPairingCode = (session, member) =>
  formDialog({
    title: t("A pairing code for {name}", member),
    verb: t("Show the code"),
    initial: {},
    fields: () =>
      p("wide", t("Whoever types the code signs in as {name}. Other devices stay signed in.", member)),
    submit: (_, press) => showCode(session, member, press),
  });
