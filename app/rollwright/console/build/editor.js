/** A list of Aspects to edit, each with its price and its violations beside it. */

import { h } from "preact";
import { useState } from "preact/hooks";
import { editsOf } from "../core/edits.js";
import { formOf } from "../core/hooks.js";
import { t } from "../core/i18n.js";
import { classes, div, li, ol, p, span, strong } from "../core/tags.js";
import { button } from "../ui/buttons.js";
import { selectField, toggle } from "../ui/fields.js";
import { moreFields } from "../ui/forms.js";
import { icon } from "../ui/icons.js";
import { textOf } from "../ui/notices.js";
import { numberField, textField } from "../ui/typed-fields.js";
import { aspectOf, named, rowOf, withEdit, withTemplate } from "./rows.js";

/** @import { Row } from "./rows.js" */

/**
 * @typedef {object} Editing
 * @property {Api["Price"]} [price]
 * @property {Api["AspectInput"][]} [template] the Aspects given for free, which a row of the same name raises
 * @property {"upgrade" | "reword"} [only] of an approved sheet: just buy ranks, or change all else
 * @property {boolean} [plain] without the fields that are a GM's to change
 */

/** @param {string} text */
export const drawViolation = (text) => p("violation", icon("warning"), text);

/**
 * Whether a row would lose something by being left out, as one with no name is.
 * @param {Row} row
 */
const isFilledIn = (row) =>
  Boolean(row.id) || JSON.stringify(aspectOf({ ...row, name: "" })) !== JSON.stringify(aspectOf(rowOf()));

/**
 * @param {Form<Row>} row
 * @param {Row[]} rows
 */
function powerFields({ values, bind }, rows) {
  const names = new Set(named(rows).map((other) => other.name));
  names.delete(values.name);
  if (values.limited_by) names.add(values.limited_by);
  /** @type {[string, string][]} */
  const limiters = [...names].map((name) => [name, name]);
  return [
    toggle(t("Armour"), bind("armor")),
    toggle(t("Epic"), bind("epic")),
    selectField(t("Limited by"), bind("limited_by"), [["", "—"], ...limiters]),
    textField(t("Tags that it grants, with commas"), bind("grants"), { maxLength: 4000 }),
  ];
}

/** @param {Bound<Row[]> & Editing} props */
function AspectEditor({ value: rows, onChange, price, template = [], only, plain }) {
  const [removed, setRemoved] = useState(/** @type {{row: Row, index: number}[]} */ ([]));
  const drawn = rows.map((row, index) => {
    const shown = withTemplate(row, template);
    const form = formOf({
      value: shown,
      onChange(values) {
        const edits = editsOf(shown, values);
        const next = {
          ...row,
          ...edits,
          explicit: [...new Set([...(row.explicit ?? []), ...Object.keys(edits)])],
        };
        // On an approved sheet, the server updates `limited_by` after a rename.
        onChange(only === "reword" ? rows.with(index, next) : withEdit(rows, row, next));
      },
    });
    // An upgrade is priced in the sheet's order. While a name is typed, the last price still has the old one.
    const inPlace = price?.items[named(rows).indexOf(row)];
    const item = [inPlace, ...(price?.items ?? [])].find((each) => each?.name === row.name) ?? inPlace;
    const violations = price?.violations.filter((each) => each.aspect === row.name) ?? [];
    const owned = Boolean(only && row.id);
    const frozen = owned && only === "upgrade";
    function remove() {
      onChange(rows.toSpliced(index, 1));
      if (row.name.trim()) setRemoved([...removed, { row, index }]);
    }
    return li(
      { key: row.key, class: classes("aspect-row", violations.length > 0 && "faulty") },
      div(
        "aspect-fields",
        textField(t("Aspect"), form.bind("name"), {
          placeholder: t("What are they good at?"),
          readOnly: frozen,
          check: (name) => !name.trim() && isFilledIn(row) && t("Name this Aspect, or remove it"),
        }),
        only !== "reword" && [
          numberField(t("Rank"), form.bind("rank"), 1, 10),
          toggle(t("Trump"), form.bind("trump")),
          div("price", price && [span("label", t("Price")), strong("", item?.price ?? "—")]),
        ],
        !owned && button(t("Remove this Aspect"), remove, { kind: "quiet", icon: "cross", iconOnly: true }),
      ),
      div({ "aria-live": "polite" }, violations.map(textOf).map(drawViolation)),
      !frozen &&
        moreFields(
          textField(t("Description"), form.bind("description"), { maxLength: 4000 }),
          !plain && powerFields(form, rows),
        ),
    );
  });
  /** @param {typeof removed[number]} entry */
  function putBack(entry) {
    onChange(rows.toSpliced(entry.index, 0, entry.row));
    setRemoved(removed.filter((each) => each !== entry));
  }
  return div(
    "stack tight wide",
    rows.length > 0 && ol("stack tight", drawn),
    only !== "reword" &&
      div(
        "row",
        button(t("Add an Aspect"), () => onChange([...rows, rowOf()]), { icon: "plus" }),
        removed.map((entry) =>
          button(t("Put back “{name}”", entry.row), () => putBack(entry), {
            kind: "quiet small",
            icon: "undo",
          }),
        ),
      ),
  );
}

/**
 * @param {Bound<Row[]>} list
 * @param {Editing} [editing]
 */
export const aspectEditor = (list, editing = {}) => h(AspectEditor, { ...list, ...editing });
