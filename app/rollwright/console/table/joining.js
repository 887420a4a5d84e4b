/** What a group's link opens: it asks for a name, and gives a seat. */

import { h } from "preact";
import { useForm, useStore } from "../core/hooks.js";
import { t } from "../core/i18n.js";
import { acceptCode, openedInvitations } from "../core/invitations.js";
import { details, div, h1, p, summary } from "../core/tags.js";
import { useTask } from "../core/task.js";
import { button } from "../ui/buttons.js";
import { formElement } from "../ui/forms.js";
import { inView } from "../ui/in-view.js";
import { loading, notice, taskFailure, textOf } from "../ui/notices.js";
import { textField } from "../ui/typed-fields.js";
import { PairingForm } from "./pairing.js";
import { notAnInvitation, seatList, useSeats } from "./seats.js";

/** @param {{table?: string}} props */
export function Joining({ table }) {
  const invitation = useStore(openedInvitations).find((each) => each.table === table);
  const { held, working, isChecking } = useSeats(table);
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
  const hasRunOut = task.failure?.status === 404;
  const hasEnded = held.length > 0 && !working.length;
  const pairing = h(PairingForm, { title: t("A seat from another device") });
  const form = invitation && [
    formElement(
      "card stack",
      () => task.run(join(false)),
      textField(t("Your name"), bind("name"), { required: true }),
      button(t("Join the table"), "submit", { kind: "primary large", busy: task.busy }),
      !isTaken && taskFailure(task, hasRunOut && p("", t("If you have a seat already, sign in below."))),
    ),
    isTaken
      ? inView(
          task.failure,
          notice("warn", textOf(task.failure?.problem ?? {})),
          pairing,
          button(t("I am another person"), () => asAnother.run(join(true)), { busy: asAnother.busy }),
          taskFailure(asAnother),
        )
      : details(
          { class: "more", open: hasRunOut || hasEnded },
          summary("", t("I have a seat already")),
          pairing,
        ),
  ];
  if (isChecking) return loading();
  // People open the same link again each week, and must not join twice by that.
  const content = working.length
    ? [
        p("muted", t("This browser has a seat at this table already.")),
        seatList(working),
        form && details("more", summary("", t("Join as someone else")), form),
      ]
    : form
      ? [
          hasEnded
            ? notice("warn", t("This browser is no longer signed in at this table."))
            : p(
                "muted",
                t("Give the name that the group knows you by. This browser will remember your seat."),
              ),
          form,
        ]
      : [notice("warn", notAnInvitation()), pairing];
  return div("stack joining", h1("", t("You are invited to a game")), content);
}
