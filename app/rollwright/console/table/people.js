/** Who is at the table, and the links that let them in. */

import { h } from "preact";
import { t } from "../core/i18n.js";
import { term, terms } from "../core/labels.js";
import { inviteLink } from "../core/router.js";
import { div, input, li, p, small, span, strong, ul } from "../core/tags.js";
import { button, CopyButton } from "../ui/buttons.js";
import { confirmDialog, formDialog, showDialog } from "../ui/dialogs.js";
import { choiceField } from "../ui/fields.js";
import { badge, localWarning } from "../ui/notices.js";
import { textField } from "../ui/typed-fields.js";
import { sectionHeading } from "./cards.js";
import { editDialog } from "./edit-dialog.js";
import { offerPairingCode } from "./pairing.js";

/** @param {Form<{name: string, role: string}>} form */
const memberFields = ({ bind }) => [
  textField(t("of a character|Name"), bind("name"), { required: true }),
  choiceField(t("Role"), bind("role"), terms("role", "player", "spectator", "gm")),
];

/** @param {string} link */
export const linkBox = (link) =>
  input({
    "aria-label": t("Link"),
    readOnly: true,
    value: link,
    onFocus: (event) => event.currentTarget.select(),
  });

/**
 * @param {Session} session
 * @param {Api["MemberWithToken"]} answer
 */
function showLink(session, { member, token }) {
  const title = t("The link for {name}", member);
  const link = inviteLink(session.seat.table, String(token));
  showDialog(title, [
    p(
      "muted",
      member.id === session.me.id
        ? t("Open it on another device to take your seat there. Keep it to yourself.")
        : t("It is shown only now. Whoever opens it takes this seat, so send it in private."),
    ),
    linkBox(link),
    localWarning(),
    div("row end", h(CopyButton, { label: t("Copy the link"), text: link, kind: "primary" })),
  ]);
}

/** @param {Session} session */
export const invitePerson = (session) =>
  formDialog({
    title: t("Invite one person"),
    verb: t("Make a link"),
    initial: { name: "", role: "player" },
    fields: memberFields,
    submit: async (values, press) => showLink(session, await session.post(press, "/members", values)),
  });

/**
 * @param {Session} session
 * @param {Api["Member"]} member
 */
function drawMember(session, member) {
  const path = `/members/${member.id}`;
  const isMe = member.id === session.me.id;
  const smallButton = { kind: "small" };
  const { name, role } = member;
  const edit = () =>
    editDialog(session, path, { title: name, initial: { name, role }, fields: memberFields });
  const rename = () =>
    editDialog(session, "/members/me", {
      title: name,
      initial: { name },
      fields: ({ bind }) => textField(t("Your name"), bind("name"), { required: true }),
    });
  /** @type {(verb: string, warning: string, submit: (press: Press) => Promise<unknown>) => Child} */
  const confirmed = (verb, warning, submit) =>
    button(verb, () => confirmDialog({ verb, name, warning, submit }), smallButton);
  return li(
    { key: member.id, class: "heading" },
    div(
      "person",
      span({ class: "avatar", "aria-hidden": true }, [...member.name.trim()][0]),
      div(
        "",
        div("row", strong("", member.name), isMe && badge(t("You"), "accent")),
        small("muted", term("role", member.role)),
      ),
    ),
    div(
      "row",
      isMe &&
        button(t("My link"), () => showLink(session, { member, token: session.seat.token }), smallButton),
      (isMe || session.isGm) &&
        button(t("Pairing code"), () => offerPairingCode(session, member), smallButton),
      session.isGm ? button(t("Edit"), edit, smallButton) : isMe && button(t("Rename"), rename, smallButton),
      session.isGm &&
        !isMe && [
          confirmed(
            t("New link"),
            t("The present link for {name} will stop working at once.", member),
            async (press) => showLink(session, await session.post(press, `${path}/token`)),
          ),
          confirmed(
            t("Remove"),
            t("{name} will lose their seat. Their characters and actions stay.", member),
            (press) => session.delete(press, path),
          ),
        ],
    ),
  );
}

/** @param {{session: Session}} props */
export const People = ({ session }) => [
  sectionHeading(t("People")),
  ul(
    "card people",
    session.members.map((member) => drawMember(session, member)),
  ),
];
