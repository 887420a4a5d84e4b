/** What a group's link opens: it asks for a name, and gives a seat. */

import { useForm, useStore } from "../core/hooks.js";
import { t } from "../core/i18n.js";
import { acceptInvitation, openedInvitations } from "../core/invitations.js";
import { seats } from "../core/keys.js";
import { details, div, h1, p, summary, ul } from "../core/tags.js";
import { useTask } from "../core/task.js";
import { button } from "../ui/buttons.js";
import { formElement } from "../ui/forms.js";
import { notice, taskFailure } from "../ui/notices.js";
import { textField } from "../ui/typed-fields.js";
import { drawSeat, notAnInvitation } from "./lobby.js";

/** @param {{table?: string}} props */
export function Joining({ table }) {
  const invitation = useStore(openedInvitations).find((each) => each.table === table);
  const held = useStore(seats).filter((each) => each.table === table);
  const { values, bind } = useForm({ name: "" });
  const task = useTask([values, invitation?.code]);
  const form =
    invitation &&
    formElement(
      "card stack",
      () =>
        task.run(async (press) => {
          const seat = await acceptInvitation(press, invitation, values.name);
          location.replace(`#/table/${seat.id}`);
        }),
      textField(t("Your name"), bind("name"), { required: true }),
      button(t("Join the table"), "submit", { kind: "primary large", busy: task.busy }),
      taskFailure(task),
    );
  // People open the same link again each week, and must not join twice by that.
  const content = held.length
    ? [
        p("muted", t("This browser has a seat at this table already.")),
        ul("stack tight", held.map(drawSeat)),
        form && details("more", summary("", t("Join as someone else")), form),
      ]
    : form
      ? [
          p("muted", t("Give the name that the group knows you by. This browser will remember your seat.")),
          form,
        ]
      : notice("warn", notAnInvitation());
  return div("stack joining", h1("", t("You are invited to a game")), content);
}
