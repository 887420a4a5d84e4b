/** An entry of the catalogue: all that a GM approves, and what can be done with it. */

import { h } from "preact";
import { useState } from "preact/hooks";
import { useQuery } from "../core/hooks.js";
import { t } from "../core/i18n.js";
import { details, div, li, p, summary } from "../core/tags.js";
import { privacyBadge, useCard } from "../table/cards.js";
import { formDialog } from "../ui/dialogs.js";
import { toggle } from "../ui/fields.js";
import { badge } from "../ui/notices.js";
import { numberField, textField } from "../ui/typed-fields.js";
import { named } from "./character-dialogs.js";
import { editEntry } from "./entry-editor.js";
import { Line } from "./line-editor.js";
import { costText, sheetView } from "./sheet-view.js";
import { traitName } from "./traits.js";
import { gauge } from "./wound-track.js";

/** @typedef {{session: Session, entry: Api["D10Entry"]}} Props */

/** @type {(session: Session, entry: Api["D10Entry"]) => void} */
const makeMonsters = (session, entry) =>
  formDialog({
    ...named(t("Make monsters"), entry),
    initial: { count: 1, hidden: true, public_name: entry.public_name ?? "" },
    fields: ({ bind, values }) => [
      numberField(t("How many copies"), bind("count"), 1, 50),
      toggle(t("Private"), bind("hidden")),
      values.hidden &&
        textField(t("Public name"), bind("public_name"), { placeholder: t("A shape in the dark") }),
    ],
    submit: ({ count, hidden, public_name }, press) =>
      session.send(press, "spawn_d10_monsters", {
        entry_id: entry.id,
        count,
        visibility: hidden ? "private" : "public",
        public_name: public_name.trim() || null,
      }),
  });

/** @param {Props} props */
function Contents({ session, entry }) {
  const { ability, weapon, sheet, price, requires } = entry;
  const ids = { entry_id: entry.id };
  const { task, offers, confirms, hideOrShow, deleteButton, failure } = useCard(session, entry, ids);
  const derived = useQuery(
    sheet ?? null,
    async () => sheet && session.read("derive_d10_sheet", { sheet }),
  ).answer;
  const needs = requires && [
    ...requires.traits.map(({ trait, least }) => `${traitName(trait)} ${least}`),
    ...requires.abilities,
  ];
  const item = ability ?? weapon;
  return div(
    "stack tight",
    item && h(Line, { session, kind: ability ? "ability" : "weapon", item }),
    [ability?.description, entry.description].map((text) => text && p("muted message", text)),
    p(
      "gauges",
      price && gauge(t("Price"), costText(price)),
      entry.team && badge(t("Team feat")),
      needs?.length ? gauge(t("Requires"), needs.join(", ")) : null,
      Object.entries(entry.meters ?? {}).map(([name, { formula, max }]) => gauge(name, formula ?? max)),
    ),
    div(
      "row",
      // With its version, so that what is approved is what was shown.
      offers("approve_d10_entry", t("Approve"), () =>
        task.run((press) => session.send(press, "approve_d10_entry", ids, entry.version)),
      ),
      offers("spawn_d10_monsters", t("Make monsters"), () => makeMonsters(session, entry)),
      offers("update_d10_entry", t("Edit"), () => editEntry(session, entry)),
      item &&
        confirms(
          "refresh_d10_entry",
          t("Update the buyers"),
          t("Every sheet that has bought “{name}” gets it as it is now. Nothing is paid or refunded.", entry),
        ),
      hideOrShow("update_d10_entry"),
      deleteButton("delete_d10_entry"),
    ),
    failure,
    sheet && derived && sheetView(session, { sheet, derived }),
  );
}

/** @param {Props} props */
export function EntryRow({ session, entry }) {
  const [isOpen, setOpen] = useState(false);
  return li(
    { "aria-label": entry.name },
    details(
      { class: "grow", onToggle: (event) => setOpen(event.currentTarget.open) },
      summary(
        "",
        entry.name,
        " ",
        privacyBadge(entry),
        !entry.approved && badge(session.memberName(entry.owner), "warn", "clock"),
      ),
      isOpen && h(Contents, { session, entry }),
    ),
  );
}
