/** The sheet in a dialog: a new character, an edit, its effects, or a purchase. */

import { h } from "preact";
import { editsOf } from "../core/edits.js";
import { formOf } from "../core/hooks.js";
import { t } from "../core/i18n.js";
import { div, p } from "../core/tags.js";
import { ownerField } from "../table/cards.js";
import { liveDialog } from "../table/live-dialog.js";
import { formDialog } from "../ui/dialogs.js";
import { choiceField, toggle } from "../ui/fields.js";
import { moreFields } from "../ui/forms.js";
import { textField } from "../ui/typed-fields.js";
import { BLANK_SHEET, draftOf, editedSheet, NO_COST, sheetOf, withRemovals } from "./sheet-draft.js";
import { otherNumbersPart, traitParts } from "./sheet-fields.js";
import { itemList, itemsPart } from "./sheet-lists.js";
import { SheetPaste } from "./sheet-paste.js";
import { useGrowthSummary, useSheetSummary } from "./sheet-summary.js";

/** @import { Draft } from "./sheet-draft.js" */
/** @typedef {(session: Session, character: Api["D10Character"]) => void} CharacterDialog */
/** @typedef {{name: string, public_name: string, description: string, owner: string, npc: boolean}} About */

/**
 * Whether this member only spends, takes harm and buys, as a player does where bookkeeping is priced.
 * @param {Session} session
 */
export const isAudited = (session) => !session.isGm && session.table.settings.d10.bookkeeping === "priced";

/** @type {(summary: import("./sheet-summary.js").Summary, ...parts: Child[]) => Child} */
const withSummary = (summary, ...parts) =>
  div("wide halves uneven", div("sheet-parts", ...parts, summary.pinned), summary.full);

/** @param {{session: Session, draft: Bound<Draft>, judged: "binding" | "advice" | false, open: boolean}} props */
export function WholeSheet({ session, draft, judged, open }) {
  const form = formOf(draft);
  const summary = useSheetSummary(session, sheetOf(draft.value), judged);
  return withSummary(
    summary,
    traitParts(form, summary.violations, open),
    itemsPart(session, form, "weapons"),
    itemsPart(session, form, "abilities"),
    itemsPart(session, form, "effects"),
    otherNumbersPart(form),
  );
}

/**
 * @param {Session} session
 * @param {Form<About>} form
 * @param {boolean} isPrivate
 * @param {Child} [privacy] the field that makes it so
 */
function aboutFields(session, { bind, update }, isPrivate, privacy) {
  const publicName = textField(t("Public name"), bind("public_name"), {
    placeholder: t("A shape in the dark"),
  });
  return [
    textField(t("of a character|Name"), bind("name"), { required: true }),
    ownerField(session, {
      ...bind("owner"),
      onChange: (owner) => update({ owner, ...(owner !== session.me.id && { npc: false }) }),
    }),
    div("row wide", session.isGm && toggle(t("NPC"), bind("npc")), privacy),
    isPrivate && publicName,
    moreFields(
      !isPrivate && publicName,
      textField(t("Description"), bind("description"), { maxLength: 4000, multiline: true }),
    ),
  ];
}

/** @param {About} about */
const aboutOf = ({ name, public_name, description, owner, npc }) => ({
  name,
  public_name: public_name.trim() || null,
  description: description.trim() ? description : null,
  owner,
  npc,
});

/** @param {Session} session */
export const newSheet = (session) =>
  formDialog({
    title: t("New sheet"),
    verb: isAudited(session) ? t("Send for approval") : t("Create"),
    wide: true,
    initial: {
      name: "",
      public_name: "",
      description: "",
      owner: session.me.id,
      npc: session.isGm,
      hidden: false,
      purse: {},
      draft: draftOf(BLANK_SHEET),
    },
    fields: (form) => [
      aboutFields(session, form, form.values.hidden, toggle(t("Private"), form.bind("hidden"))),
      h(SheetPaste, { session, form, purse: NO_COST }),
      h(WholeSheet, {
        session,
        draft: form.bind("draft"),
        judged: !form.values.npc && (isAudited(session) ? "binding" : "advice"),
        open: true,
      }),
    ],
    submit: (values, press) =>
      session.send(press, "create_d10_character", {
        ...aboutOf(values),
        sheet: sheetOf(values.draft),
        purse: values.purse,
        visibility: values.hidden ? "private" : "public",
      }),
  });

/**
 * The bodies before and after an edit of the sheet, for `session.edit`.
 * @param {Api["D10Character"]} now
 * @param {Api["D10Character"]} character as it was when the dialog opened
 * @param {Draft} edited
 */
function sheetBodies(now, character, edited) {
  const [before, after] = editedSheet(now.sheet, draftOf(character.sheet), edited);
  return /** @type {const} */ ([{ sheet: before }, { sheet: withRemovals(before, after) }]);
}

/** @type {CharacterDialog} */
export function editCharacter(session, character) {
  const { name, owner, npc, approved } = character;
  const about = {
    name,
    owner,
    npc,
    public_name: character.public_name ?? "",
    description: character.description ?? "",
  };
  const mayEditSheet = session.may("add_to_d10_sheet", character);
  liveDialog(session, character, {
    title: name,
    verb: t("Save"),
    wide: mayEditSheet,
    initial: { ...about, purse: {}, draft: draftOf(character.sheet) },
    fields: (form) => [
      aboutFields(session, form, character.visibility !== "public"),
      mayEditSheet
        ? [
            h(SheetPaste, { session, form, onto: character.sheet, purse: character.purse }),
            h(WholeSheet, {
              session,
              draft: form.bind("draft"),
              judged: !(approved || character.imported) && "binding",
              open: !approved,
            }),
          ]
        : p(
            "wide muted",
            t("Bookkeeping is priced here: buy growth, and ask a GM for any other change to the sheet."),
          ),
    ],
    submit(values, press, now) {
      const [before, after] = sheetBodies(now, character, values.draft);
      const ids = { character_id: character.id };
      return session.edit(
        press,
        "update_d10_character",
        ids,
        { ...aboutOf(about), ...before, purse: {} },
        { ...aboutOf(values), ...after, purse: values.purse },
      );
    },
  });
}

/** @type {CharacterDialog} */
export const editEffects = (session, character) =>
  liveDialog(session, character, {
    title: t("{verb}: {name}", { verb: t("Effects"), name: character.name }),
    verb: t("Save"),
    initial: draftOf(character.sheet),
    fields: (form) => itemList(session, form, "effects"),
    submit: (draft, press, now) =>
      session.edit(
        press,
        "update_d10_character",
        { character_id: character.id },
        ...sheetBodies(now, character, draft),
      ),
  });

/** @typedef {{draft: Draft, pay_attributes_with: Api["D10Build"]["pay_attributes_with"]}} Purchase */

/** @param {{session: Session, character: Api["D10Character"], now: Api["D10Character"], form: Form<Purchase>}} props */
function Growth({ session, character, now, form }) {
  const { draft, pay_attributes_with } = form.values;
  const [before, sheet] = editedSheet(now.sheet, draftOf(character.sheet), draft);
  const summary = useGrowthSummary(session, { before, sheet, pay_attributes_with }, now.purse);
  const parts = formOf(form.bind("draft"));
  return withSummary(
    summary,
    choiceField(t("Pay for attributes with"), form.bind("pay_attributes_with"), [
      ["xp", t("XP")],
      ["points", t("Reward points")],
    ]),
    traitParts(parts, summary.violations),
    !isAudited(session) && itemsPart(session, parts, "abilities"),
  );
}

/** @type {CharacterDialog} */
export const buyGrowth = (session, character) =>
  liveDialog(session, character, {
    title: t("{verb}: {name}", { verb: t("Buy"), name: character.name }),
    verb: t("Buy"),
    wide: true,
    initial: /** @type {Purchase} */ ({ draft: draftOf(character.sheet), pay_attributes_with: "xp" }),
    fields: (form, now) => h(Growth, { session, character, now, form }),
    async submit({ draft, pay_attributes_with }, press, now) {
      const { sheet } = editsOf(...sheetBodies(now, character, draft));
      if (!sheet) return;
      await session.send(press, "buy_d10_growth", {
        character_id: character.id,
        sheet,
        pay_attributes_with,
      });
    },
  });
