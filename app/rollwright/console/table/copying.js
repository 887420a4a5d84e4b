/** Copying a character to another table at which this browser has a seat. */

import { t } from "../core/i18n.js";
import { usableSeats } from "../core/keys.js";
import { nameAndRole } from "../core/labels.js";
import { a, div, p } from "../core/tags.js";
import { button } from "../ui/buttons.js";
import { formDialog, showDialog } from "../ui/dialogs.js";
import { selectField } from "../ui/fields.js";
import { badge } from "../ui/notices.js";

/** @typedef {Api["Character"] | Api["D10Character"]} AnyCharacter */
/** @typedef {["export_character", "import_character"] | ["export_d10_character", "import_d10_character"]} Steps */

/** @type {(session: Session, character: AnyCharacter, steps: Steps) => void} */
function copyToTable(session, { id, name, npc }, [exporting, importing]) {
  const title = t("{verb}: {name}", { verb: t("Copy to another table"), name });
  const others = usableSeats().flatMap(({ known, ...seat }) =>
    known && seat.table !== session.seat.table && (known.role === "gm" || (known.role === "player" && !npc))
      ? { ...seat, label: `${known.table} (${nameAndRole(known.member, known.role)})` }
      : [],
  );
  const [first] = others;
  if (!first) {
    showDialog(title, p("", t("Open your link to the other table in this browser first.")));
    return;
  }
  formDialog({
    title,
    verb: t("Copy"),
    initial: { to: first.id },
    fields: ({ bind }) =>
      div(
        "wide",
        selectField(
          t("To the table"),
          bind("to"),
          others.map((each) => [each.id, each.label]),
        ),
      ),
    async submit({ to }, press) {
      const seat = others.find((each) => each.id === to) ?? first;
      const fields = await session.read(exporting, { character_id: id });
      const { table, token } = seat;
      const { approved } = await press.change({ operation: importing, table, token, fields }).send();
      const link = a({ href: `#/table/${seat.id}` }, seat.label);
      const outcome = approved ? t("The copy is ready to play.") : t("The copy waits for that table’s GM.");
      showDialog(title, div("stack", p("", outcome), p("", link)));
    },
  });
}

/** @type {(session: Session, character: AnyCharacter, ...steps: Steps) => Child} */
export const copyToTableButton = (session, character, ...steps) =>
  (session.isGm || character.owner === session.me.id) &&
  button(t("Copy to another table"), () => copyToTable(session, character, steps), { kind: "small" });

/** @param {AnyCharacter} character a draft from elsewhere has not been held to this table's terms */
export const importedBadge = ({ imported, approved }) =>
  imported && !approved && badge(t("From another table"), "warn");
