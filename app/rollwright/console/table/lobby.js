/** Before a table: make one, or go back to one. */

import { h } from "preact";
import { useForm } from "../core/hooks.js";
import { t } from "../core/i18n.js";
import { createTable } from "../core/keys.js";
import { INCOMPLETE_LINK } from "../core/router.js";
import { div, h2, li, p, section, strong, ul } from "../core/tags.js";
import { useTask } from "../core/task.js";
import { button } from "../ui/buttons.js";
import { fields, formElement } from "../ui/forms.js";
import { icon } from "../ui/icons.js";
import { intro } from "../ui/intro.js";
import { empty, notice, taskFailure } from "../ui/notices.js";
import { textField } from "../ui/typed-fields.js";
import { ImportForm } from "./importing.js";
import { PairingForm } from "./pairing.js";
import { notAnInvitation, seatList, useSeats } from "./seats.js";

/** @type {(iconName: import("../ui/icons.js").Icon, title: string, hint: string) => Child} */
const feature = (iconName, title, hint) => li("", icon(iconName), strong("", title), p("muted", hint));

/** @param {{seatId?: string}} props the seat that the address names, which this browser does not hold */
export function Lobby({ seatId }) {
  const { held } = useSeats();
  const { values, bind } = useForm({ name: "", gm_name: "" });
  const task = useTask(values);
  /** @param {Press} press */
  async function make(press) {
    const seat = await createTable(press, { ...values, gm_name: values.gm_name.trim() || t("GM") });
    location.hash = `#/table/${seat.id}`;
  }
  return [
    seatId &&
      notice(
        "warn",
        seatId === INCOMPLETE_LINK
          ? t("This link is cut short. Copy all of it, or ask your GM to send it again.")
          : notAnInvitation(),
      ),
    intro(
      t("Gather your group"),
      t("One table holds a whole game: its rolls, sheets, actions and conflicts."),
    ),
    div(
      "two-columns",
      formElement(
        "card stack",
        () => task.run(make),
        h2("", t("A new table")),
        fields(
          textField(t("Table’s name"), bind("name"), { required: true, placeholder: t("The Thursday game") }),
          textField(t("Your name"), bind("gm_name"), { placeholder: t("GM") }),
        ),
        button(t("Make the table"), "submit", { kind: "primary large", busy: task.busy }),
        taskFailure(task),
      ),
      section(
        "stack tight",
        h2("small-heading", t("Your tables")),
        held.length
          ? seatList(held)
          : empty(
              "people",
              t("No tables in this browser yet"),
              t("Make one, or open the link that your GM sent you."),
            ),
        h(PairingForm, { title: t("A seat from another device") }),
        h(ImportForm, {}),
      ),
    ),
    ul(
      "features",
      feature("people", t("No accounts"), t("Send the group one link, and they are in, on any phone.")),
      feature(
        "shield",
        t("Dice that are checked"),
        t("The server commits to each roll beforehand, and your browser checks it."),
      ),
      feature("hidden", t("A screen for the GM"), t("Roll blind, hide a foe, reveal it later, undo a slip.")),
    ),
  ];
}
