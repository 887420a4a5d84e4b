/** A table's catalogue: a character's shop, or all the entries, a page at a time from the server's search. */

import { h } from "preact";
import { useState } from "preact/hooks";
import { useForm, useQuery } from "../core/hooks.js";
import { t } from "../core/i18n.js";
import { details, div, li, p, small, span, strong, summary, ul } from "../core/tags.js";
import { useTask } from "../core/task.js";
import { addButton } from "../table/cards.js";
import { liveDialog } from "../table/live-dialog.js";
import { button } from "../ui/buttons.js";
import { selectField, toggle } from "../ui/fields.js";
import { fields } from "../ui/forms.js";
import { failureNotice, taskFailure, textOf } from "../ui/notices.js";
import { numberField, textField } from "../ui/typed-fields.js";
import { named } from "./character-dialogs.js";
import { editEntry, entryTypes } from "./entry-editor.js";
import { EntryRow } from "./entry-row.js";
import { allTerms } from "./field-kinds.js";
import { loadPack, savePack } from "./packs.js";
import { costText } from "./sheet-view.js";
import { gauge } from "./wound-track.js";

const PAGE = 20;

/**
 * It changes whenever a search could give another answer.
 * @type {(session: Session, buyer?: Api["D10Character"]) => unknown}
 */
const stateOf = ({ entries, table, me }, buyer) => [
  entries.length,
  entries.reduce((sum, { version }) => sum + version, 0),
  table.version,
  me.role,
  buyer?.version,
];

/** @param {Api["D10Offer"]} offer */
const offerText = ({ entry, line, obstacles }) => [
  p("line", line),
  small("muted message", entry.ability?.description ?? entry.description),
  obstacles.map((each) => small("field-problem", textOf(each))),
];

/** @param {{session: Session, buyer: Api["D10Character"], entry: string, level: number | null}} props */
function Quote({ session, buyer, entry, level }) {
  const asked = { character_id: buyer.id, entry, level };
  const quote = useQuery([asked, stateOf(session, buyer)], () => session.read("list_d10_offers", asked));
  const offer = quote.answer?.items[0];
  return div(
    { class: "wide stack tight", "aria-busy": quote.stale },
    offer && offerText(offer),
    p(
      "gauges",
      gauge(t("Price"), offer ? costText(offer.cost) : "…"),
      gauge(t("Purse"), costText(buyer.purse)),
    ),
    failureNotice(quote),
  );
}

/**
 * A feat's level is always sent, so that a second press cannot buy the next one.
 * @type {(session: Session, buyer: Api["D10Character"], offer: Api["D10Offer"]) => void}
 */
const buyEntry = (session, buyer, { entry, level }) =>
  liveDialog(session, buyer, {
    ...named(t("from the shop|Buy"), buyer),
    initial: { level },
    fields: ({ bind, values }, now) => [
      h(Quote, { session, buyer: now, entry: entry.id, level: values.level }),
      level &&
        !entry.price &&
        numberField(t("Feat level"), Object(bind("level")), level, entry.ability?.level ?? level),
    ],
    submit: (values, press) =>
      session.send(press, "buy_d10_growth", { character_id: buyer.id, entry: entry.id, ...values }),
  });

/** @type {(session: Session, buyer: Api["D10Character"], offer: Api["D10Offer"]) => Child} */
const offerRow = (session, buyer, offer) =>
  li(
    { key: offer.entry.id, "aria-label": offer.entry.name },
    div(
      "grow",
      strong("", offer.entry.name),
      offerText(offer),
      p("", gauge(t("Price"), costText(offer.cost)), offer.level && gauge(t("Level"), offer.level)),
    ),
    !offer.obstacles.length &&
      button(t("from the shop|Buy"), () => buyEntry(session, buyer, offer), { kind: "small" }),
  );

/** @param {{session: Session}} props */
function Shelves({ session }) {
  const buyers = session.d10Characters.filter((each) => each.approved && session.may("buy_d10_growth", each));
  const own = buyers.find((each) => each.owner === session.me.id && !each.npc);
  const { values, bind } = useForm({ buyer: own?.id ?? "", q: "", sort: "", affordable: true });
  const buyer = buyers.find(({ id }) => id === values.buyer);
  const isType = entryTypes().some(([type]) => type === values.sort);
  // The cursors of the pages so far. They hold only for the search that gave them.
  const [paging, setPaging] = useState({ values, cursors: /** @type {string[]} */ ([]) });
  const cursors = paging.values === values ? paging.cursors : [];
  const search = {
    q: values.q.trim() || null,
    [isType ? "type" : "kind"]: values.sort || null,
    after: cursors.at(-1),
    limit: PAGE,
  };
  const found = useQuery([values, search, stateOf(session, buyer)], async () => {
    if (!buyer) {
      const { items, next } = await session.read("list_d10_entries", { ...search, status: "approved" });
      return { next, rows: items.map((entry) => h(EntryRow, { key: entry.id, session, entry })) };
    }
    const asked = { ...search, character_id: buyer.id, affordable: values.affordable };
    const { items, next } = await session.read("list_d10_offers", asked);
    return { next, rows: items.map((offer) => offerRow(session, buyer, offer)) };
  });
  const { rows, next } = found.answer ?? {};
  const saving = useTask(null);
  /** @type {(label: string, to: string[]) => Child} */
  const pageButton = (label, to) =>
    button(label, () => setPaging({ values, cursors: to }), { kind: "small", busy: found.stale });
  const proposals = proposalsOf(session).slice(0, PAGE);
  return div(
    "stack tight",
    div(
      "row",
      session.may("create_d10_entry") &&
        addButton(session.isGm ? t("New entry") : t("Propose an entry"), () => editEntry(session)),
      session.may("add_d10_pack") && button(t("Load a pack"), () => loadPack(session), { kind: "small" }),
      session.entries.length > 0 &&
        button(t("Save as a pack"), () => saving.run(() => savePack(session)), {
          kind: "small",
          busy: saving.busy,
        }),
    ),
    taskFailure(saving),
    proposals.length > 0 && [
      p("small-heading", t("Awaits approval")),
      ul(
        "sheet proposals",
        proposals.map((entry) => h(EntryRow, { key: entry.id, session, entry })),
      ),
    ],
    fields(
      textField(t("Search"), bind("q")),
      selectField(t("Shop for"), { ...bind("buyer"), value: buyer?.id ?? "" }, [
        ["", "—"],
        ...buyers.map(({ id, name }) => /** @type {[string, string]} */ ([id, name])),
      ]),
      selectField(t("Kind"), bind("sort"), [["", "—"], ...entryTypes(), ...allTerms("d10.ability.kind")]),
      buyer &&
        div(
          "wide",
          toggle(t("Only what can be bought now"), bind("affordable")),
          gauge(t("Purse"), costText(buyer.purse)),
        ),
    ),
    failureNotice(found),
    ul({ class: "sheet found", "aria-busy": found.stale }, rows),
    rows?.length === 0 && p("muted", t("Nothing is found.")),
    div(
      "row",
      cursors.length > 0 && pageButton(t("Previous page"), cursors.slice(0, -1)),
      next && pageButton(t("Next page"), [...cursors, next]),
    ),
  );
}

/** @param {Session} session */
const proposalsOf = (session) =>
  session.entries.filter((entry) => !entry.approved && session.may("update_d10_entry", entry));

/**
 * It asks the server for nothing while it is folded.
 * @param {{session: Session}} props
 */
export function Catalogue({ session }) {
  const [isOpen, setOpen] = useState(false);
  const waiting = proposalsOf(session).length;
  return details(
    { class: "card sheet-part catalogue", onToggle: (event) => setOpen(event.currentTarget.open) },
    summary(
      "",
      t("Catalogue and shop"),
      waiting > 0 && span({ class: "count", title: t("Awaits approval") }, waiting),
    ),
    isOpen && h(Shelves, { session }),
  );
}
