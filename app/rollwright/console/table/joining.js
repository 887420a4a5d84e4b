/** What a group's link opens: it asks for a name, and gives a seat. */

import { h } from "preact";
import { useForm, useStore } from "../core/hooks.js";
import { t } from "../core/i18n.js";
import { acceptCode, openedInvitations } from "../core/invitations.js";
import { seats } from "../core/keys.js";
import { details, div, h1, p, summary, ul } from "../core/tags.js";
import { useTask } from "../core/task.js";
import { button } from "../ui/buttons.js";
import { formElement } from "../ui/forms.js";
import { notice, taskFailure } from "../ui/notices.js";
import { textField } from "../ui/typed-fields.js";
import { drawSeat, notAnInvitation } from "./lobby.js";
import { PairingForm } from "./pairing.js";

/** @param {{table?: string}} props */
export function Joining({ table }) {
  const invitation = useStore(openedInvitations).find((each) => each.table === table);
  const held = useStore(seats).filter((each) => each.table === table);
  const { values, bind } = useForm({ name: "" });
  const task = useTask([values, invitation?.code]);
  const asAnother = useTask([values, invitation?.code]);
  /** @type {(another_person: boolean) => (press: Press) => Promise<void>} */
  const join = (another_person) => (press) =>
    acceptCode(press, {
      ...values,
      code: String(invitation?.code),
      retry_secret: String(invitation?.secret),
      another_person,
    });
  const isTaken = task.failure?.problem.code === "name_taken";
  const form = invitation && [
    formElement(
      "card stack",
      () => task.run(join(false)),
      textField(t("Your name"), bind("name"), { required: true }),
      button(t("Join the table"), "submit", { kind: "primary large", busy: task.busy }),
      isTaken
        ? [
            notice("warn", t("Someone at this table has this name already.")),
            button(t("I am another person"), () => asAnother.run(join(true)), { busy: asAnother.busy }),
            taskFailure(asAnother),
          ]
        : taskFailure(task),
    ),
    isTaken && h(PairingForm, { title: t("That is me") }),
  ];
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
