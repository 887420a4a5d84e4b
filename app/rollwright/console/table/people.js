/** Who is at the table, and the links that let them in. */

import { h } from "preact";
import { t } from "../core/i18n.js";
import { term, terms } from "../core/labels.js";
import { inviteLink } from "../core/router.js";
import { div, h2, li, p, section, small, span, strong, ul } from "../core/tags.js";
import { useTask } from "../core/task.js";
import { button, CopyButton } from "../ui/buttons.js";
import { confirmButton, formDialog, showDialog } from "../ui/dialogs.js";
import { choiceField } from "../ui/fields.js";
import { qrCode, secretBox } from "../ui/links.js";
import { badge, localWarning, taskFailure } from "../ui/notices.js";
import { textField } from "../ui/typed-fields.js";
import { sectionHeading } from "./cards.js";
import { replaceOwnToken, showDevices } from "./devices.js";
import { editDialog, renameDialog } from "./edit-dialog.js";
import { isShown } from "./log.js";
import { offerPairingCode } from "./pairing.js";

/** @param {Form<{name: string, role: string}>} form */
const memberFields = ({ bind }) => [
  textField(t("of a character|Name"), bind("name"), { required: true }),
  choiceField(t("Role"), bind("role"), terms("role", "player", "spectator", "gm")),
];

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
    qrCode(link),
    secretBox(t("Link"), link),
    localWarning(),
    div("row end", h(CopyButton, { label: t("Copy the link"), text: link, kind: "primary" })),
  ]);
}

/** @type {(session: Session, member: Api["Member"], press: Press) => Promise<void>} */
const giveLink = async (session, { id }, press) =>
  showLink(session, await session.send(press, "replace_token", { member_id: id }));

/** @param {Session} session */
export const invitePerson = (session) =>
  formDialog({
    title: t("Invite one person"),
    verb: t("Make a link"),
    initial: { name: "", role: "player" },
    fields: memberFields,
    submit: async (values, press) =>
      showLink(session, await session.send(press, "add_member", Object(values))),
  });

/**
 * @param {Session} session
 * @param {Api["Member"]} member
 */
function drawMember(session, member) {
  const ids = { member_id: member.id };
  const isMe = member.id === session.me.id;
  const smallButton = { kind: "small" };
  const { name, role } = member;
  const edit = () =>
    editDialog(session, ["update_member", ids], {
      title: name,
      initial: { name, role },
      fields: memberFields,
    });
  const rename = () => renameDialog(session, ["update_own_member", {}], name, t("Your name"));
  /** @type {(verb: string, warning: string, submit: (press: Press) => Promise<unknown>) => Child} */
  const confirmed = (verb, warning, submit) => confirmButton({ verb, name, warning, submit });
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
      isMe && [
        button(t("My link"), () => showLink(session, { member, token: session.seat.token }), smallButton),
        button(t("My devices"), () => showDevices(session), smallButton),
      ],
      (isMe || session.may("replace_token", member)) &&
        button(t("Pairing code"), () => offerPairingCode(session, member), smallButton),
      session.may("update_member", member)
        ? button(t("Edit"), edit, smallButton)
        : isMe && button(t("Rename"), rename, smallButton),
      isMe
        ? confirmed(
            t("New link"),
            t("Your present link will stop working, and your other devices will be signed out."),
            async (press) => showLink(session, await replaceOwnToken(session, press)),
          )
        : session.may("replace_token", member) &&
            confirmed(
              t("New link"),
              t("The present link for {name} will stop working at once.", member),
              (press) => giveLink(session, member, press),
            ),
      !isMe &&
        session.may("remove_member", member) &&
        confirmed(
          t("Remove"),
          t("{name} will lose their seat. Their characters and actions stay.", member),
          (press) => session.send(press, "remove_member", ids),
        ),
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

/**
 * An export has no tokens, so after an import a GM is shown who still cannot get in.
 * @param {{session: Session}} props
 */
export function SeatsToGive({ session }) {
  const task = useTask(null);
  const { lastImport, events } = session.log;
  if (!lastImport) return null;
  const seated = events
    .filter(isShown)
    .filter(({ seq }) => seq > lastImport)
    .flatMap(({ type, member_id, data }) => [
      member_id,
      /^member\.(added|token_)/.test(type) && /** @type {Api["MemberChange"]} */ (data).member.id,
    ]);
  const waiting = session.members.filter(
    (member) =>
      member.id !== session.me.id && !seated.includes(member.id) && session.may("replace_token", member),
  );
  /** @param {Api["Member"]} member */
  const linkButton = (member) =>
    button(t("The link for {name}", member), () => task.run((press) => giveLink(session, member, press)), {
      kind: "small",
      icon: "key",
      busy: task.busy,
    });
  return (
    waiting.length > 0 &&
    section(
      "card stack tight",
      h2("", t("Give everyone their seat")),
      p(
        "muted",
        t(
          "Earlier links do not open this table. Send each person their own, and they have their characters back.",
        ),
      ),
      div("row", waiting.map(linkButton)),
      taskFailure(task),
    )
  );
}
