/** Adding an entry to the catalogue, or editing one. */

import { h } from "preact";
import { editsOf } from "../core/edits.js";
import { formOf } from "../core/hooks.js";
import { t } from "../core/i18n.js";
import { div } from "../core/tags.js";
import { formDialog } from "../ui/dialogs.js";
import { choiceField, selectField, toggle } from "../ui/fields.js";
import { group } from "../ui/forms.js";
import { numberField, textField } from "../ui/typed-fields.js";
import { blankItem, descriptionField, itemEditor, listField, priceFields } from "./item-fields.js";
import { BLANK_SHEET, draftOf, named, sheetOf } from "./sheet-draft.js";
import { WholeSheet } from "./sheet-editor.js";
import { meterList } from "./sheet-fields.js";
import { SheetPaste } from "./sheet-paste.js";
import { idsOf, plainSkills, traitOptions, traits } from "./traits.js";

/** @typedef {"ability" | "weapon" | "monster"} Type */
/** @typedef {ReturnType<typeof valuesOf>} Values */

/** @returns {[Type, string][]} */
export const entryTypes = () => [
  ["ability", t("Ability")],
  ["weapon", t("Weapon")],
  ["monster", t("Monster")],
];

/**
 * An ability's line can name its price, so the price is kept there, unless it is a feat's.
 * @param {{type: Type, ability: {level?: number | null}}} values
 */
const isPricedInLine = ({ type, ability }) => type === "ability" && !ability.level;

/** @param {Partial<Api["D10Entry"]>} entry */
function valuesOf({ ability, weapon, sheet, price, description, requires, meters = {}, ...entry }) {
  return {
    type: /** @type {Type} */ (sheet ? "monster" : weapon ? "weapon" : "ability"),
    ability: /** @type {any} */ (
      ability
        ? {
            ...ability,
            description: ability.description ?? description,
            ...(!ability.level && price && { price }),
          }
        : blankItem("ability")
    ),
    weapon: weapon ?? blankItem("weapon"),
    name: entry.name ?? "",
    public_name: entry.public_name ?? "",
    draft: draftOf(sheet ?? BLANK_SHEET),
    description: description ?? "",
    price: price ?? null,
    team: entry.team ?? false,
    hidden: entry.visibility === "private",
    traits: requires?.traits ?? [],
    abilities: (requires?.abilities ?? []).map((name) => ({ name })),
    meters: draftOf({ ...BLANK_SHEET, meters }).meters,
  };
}

/** @param {Values} values */
function bodyOf(values) {
  const { type, ability, traits } = values;
  const description = values.description?.trim() ? values.description : null;
  const visibility = /** @type {"private" | "public"} */ (values.hidden ? "private" : "public");
  if (type === "monster") {
    const public_name = values.public_name.trim() || null;
    return { name: values.name, public_name, description, visibility, sheet: sheetOf(values.draft) };
  }
  const abilities = values.abilities.map(({ name }) => name);
  return {
    [type]: values[type],
    description: type === "weapon" || description !== ability.description ? description : null,
    visibility,
    price: isPricedInLine(values) ? null : values.price,
    team: type === "ability" && Boolean(ability.level) && values.team,
    requires: traits.length || abilities.length ? { traits, abilities } : null,
    meters: Object.fromEntries(named(values.meters).map(({ name, ...meter }) => [name, meter])),
  };
}

/**
 * @param {Session} session
 * @param {Form<Values>} form
 * @param {"ability" | "weapon"} type
 */
function wareFields(session, { bind, values }, type) {
  const item = formOf(bind(type));
  const onSheets = session.d10Characters.flatMap(({ sheet }) => Object.keys(sheet.meters));
  const meters = [...new Set([...named(values.meters).map(({ name }) => name), ...onSheets])].slice(0, 200);
  const ids = idsOf([...traits.attributes, ...plainSkills(), ...traits.derived]);
  return [
    itemEditor(session, type, bind(type), { meters, branches: [], isEntry: true }),
    priceFields(isPricedInLine(values) ? item.bind("price") : bind("price")),
    type === "ability" && values.ability.level && div("wide", toggle(t("Team feat"), bind("team"))),
    group(
      t("Requires"),
      listField(bind("traits"), t("Add a trait"), 10, { trait: "strength", least: 1 }, (row) => [
        selectField(t("Trait"), row.bind("trait"), traitOptions([...new Set([...ids, row.values.trait])])),
        numberField(t("Level"), row.bind("least"), 1, 200),
      ]),
      listField(bind("abilities"), t("Add an ability"), 10, { name: "" }, (row) =>
        textField(t("of a thing|Name"), row.bind("name"), { required: true }),
      ),
    ),
    group(t("Meters that come with it"), meterList(bind("meters"), 10)),
    descriptionField(type === "ability" ? item.bind("description") : bind("description")),
  ];
}

/** @type {(session: Session, entry?: Api["D10Entry"]) => void} */
export function editEntry(session, entry) {
  const initial = valuesOf(entry ?? {});
  formDialog({
    title: entry?.name ?? t("New entry"),
    verb: entry ? t("Save") : session.isGm ? t("Create") : t("Send for approval"),
    wide: true,
    initial,
    fields(form) {
      const { bind, update, values } = form;
      const onChange = (/** @type {Type} */ type) => update({ type, hidden: type === "monster" });
      return [
        !entry && choiceField(t("Kind"), { value: values.type, onChange }, entryTypes(), "modes"),
        div(
          { key: values.type, class: "wide fields" },
          values.type === "monster"
            ? [
                textField(t("of a character|Name"), bind("name"), { required: true }),
                textField(t("Public name"), bind("public_name"), { placeholder: t("A shape in the dark") }),
                h(SheetPaste, {
                  session,
                  form: Object(form),
                  onto: entry?.sheet ?? undefined,
                }),
                h(WholeSheet, { session, draft: bind("draft"), judged: false, open: !entry }),
                descriptionField({
                  ...bind("description"),
                  onChange: (text) => update({ description: text ?? "" }),
                }),
              ]
            : wareFields(session, form, values.type),
        ),
        !entry && div("wide", toggle(t("Private"), bind("hidden"))),
      ];
    },
    async submit(values, press) {
      const body = bodyOf(values);
      if (!entry) return session.send(press, "create_d10_entry", body);
      // Each field is replaced whole. A price that has moved into the ability must leave the entry with it.
      const edited = Object.keys(editsOf(bodyOf(initial), body));
      const sent = edited.includes("ability") ? [...edited, "price", "description"] : edited;
      const edits = Object.fromEntries(Object.entries(body).filter(([name]) => sent.includes(name)));
      return sent.length > 0 && session.send(press, "update_d10_entry", { entry_id: entry.id, ...edits });
    },
  });
}
