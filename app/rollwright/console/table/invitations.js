/** One link for the whole group: making it, copying it, and ending it. */

import { h } from "preact";
import { useForm, useStore } from "../core/hooks.js";
import { dateTime, duration, t } from "../core/i18n.js";
import { forgetCodes, madeCodes } from "../core/invitations.js";
import { term, terms } from "../core/labels.js";
import { inviteLink } from "../core/router.js";
import { details, div, li, p, small, strong, summary, ul } from "../core/tags.js";
import { useTask } from "../core/task.js";
import { button, CopyButton } from "../ui/buttons.js";
import { confirmButton, showDialog } from "../ui/dialogs.js";
import { choiceField, selectField } from "../ui/fields.js";
import { fields, formElement } from "../ui/forms.js";
import { secretBox } from "../ui/links.js";
import { localWarning, taskFailure } from "../ui/notices.js";
import { numberField } from "../ui/typed-fields.js";
import { invitePerson } from "./people.js";

const DAY = 86_400;

/**
 * @param {Session} session
 * @param {Press} press
 * @param {Api["NewInvitation"]} body
 */
async function makeInvitation(session, press, body) {
  const { invitation, code } = await session.send(press, "create_invitation", body);
  madeCodes.set([...madeCodes.value, { table: session.table.id, id: invitation.id, code: String(code) }]);
}

/**
 * @param {Session} session
 * @param {Api["Invitation"]} invitation
 */
function drawInvitation(session, { id, role, uses, uses_left, expires_at }) {
  const table = session.table.id;
  const expired = expires_at && new Date(expires_at) < new Date();
  const works = uses_left > 0 && !expired;
  const code = madeCodes.value.find((each) => each.table === table && each.id === id)?.code;
  const link = works && code && inviteLink(table, code);
  const facts = [
    t("Seats left: {left} of {uses}", { left: uses_left, uses }),
    expires_at &&
      (expired
        ? t("ran out {at}", { at: dateTime(expires_at) })
        : t("until {at}", { at: dateTime(expires_at) })),
  ];
  const end = confirmButton(
    {
      verb: t("End the link"),
      name: term("role", role),
      warning: t("Nobody else will be able to join by it. Those who have joined stay."),
      async submit(press) {
        await session.send(press, "delete_invitation", { invitation_id: id });
        forgetCodes(table, id);
        showInvitations(session);
      },
    },
    "quiet",
  );
  return li(
    { key: id, class: "stack tight" },
    p("", strong("", term("role", role)), " ", small("muted", facts.filter(Boolean).join(" · "))),
    link
      ? secretBox(t("Link"), link)
      : works && small("muted", t("Only the browser that made this link can show it.")),
    div("row end", end, link && h(CopyButton, { label: t("Copy the link"), text: link, kind: "primary" })),
  );
}

/** @param {{session: Session}} props */
function NewInvitation({ session }) {
  const { values, bind } = useForm({
    role: /** @type {Api["NewInvitation"]["role"]} */ ("player"),
    uses: 6,
    expires_in: /** @type {number | null} */ (7 * DAY),
  });
  const task = useTask(values);
  /** @type {[number, string][]} */
  const lifetimes = [1, 7, 30].map((amount) => [amount * DAY, duration({ amount, unit: "day" })]);
  return formElement(
    "stack",
    () => task.run((press) => makeInvitation(session, press, values)),
    fields(
      choiceField(t("Role"), bind("role"), terms("role", "player", "spectator", "gm")),
      numberField(t("How many people"), bind("uses"), 1, 1000),
      selectField(t("Works for"), bind("expires_in"), [...lifetimes, [null, t("Until it is ended")]]),
    ),
    button(t("Make the group’s link"), "submit", { kind: "primary", busy: task.busy }),
    taskFailure(task),
  );
}

/** @param {{session: Session}} props */
function Invitations({ session }) {
  useStore(session.changed);
  useStore(madeCodes);
  const made = session.invitations.toReversed();
  const form = h(NewInvitation, { session });
  return [
    p(
      "muted",
      t("One link for the whole group. Whoever opens it gives a name, and gets a seat of their own."),
    ),
    made.length
      ? [
          ul(
            "people",
            made.map((each) => drawInvitation(session, each)),
          ),
          localWarning(),
          details({ key: made.length, class: "more" }, summary("", t("Another link")), form),
        ]
      : form,
    button(t("Invite one person"), () => invitePerson(session), { kind: "quiet small", icon: "invite" }),
  ];
}

/** @param {Session} session */
export const showInvitations = (session) => showDialog(t("Invite"), h(Invitations, { session }));
