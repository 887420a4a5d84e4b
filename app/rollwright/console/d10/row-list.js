/** A list in a form, whose rows can be added and removed. */

import { h } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { randomHex } from "rollwright";
import { formOf } from "../core/hooks.js";
import { t } from "../core/i18n.js";
import { classes, details, div, li, ol, summary } from "../core/tags.js";
import { button } from "../ui/buttons.js";
import { fields } from "../ui/forms.js";

/**
 * @template Row
 * @typedef {object} RowList
 * @property {string} add what its button says
 * @property {() => Row} blank
 * @property {number} most
 * @property {(row: Form<Row>, whole: Bound<Row>) => Child} fields
 * @property {(row: Row) => string} [title] a row with one is folded, as it has many fields
 */

/** @param {{title?: string, isNew: boolean, remove: () => void, draw: () => Child}} props */
function Row({ title, isNew, remove, draw }) {
  // A sheet can have hundreds of abilities, so a row's fields are not drawn until it is opened.
  const [drawn, setDrawn] = useState(isNew);
  const element = useRef(/** @type {HTMLLIElement | null} */ (null));
  useLayoutEffect(() => {
    if (!isNew) return;
    element.current?.querySelector(":scope > details")?.setAttribute("open", "");
    /** @type {HTMLElement | null | undefined} */ (
      element.current?.querySelector("textarea, input, select")
    )?.focus();
  }, []);
  return li(
    { ref: element, class: classes("list-row", title !== undefined && "folded") },
    title === undefined
      ? fields(draw())
      : details({ onToggle: () => setDrawn(true) }, summary("", title || "…"), drawn && fields(draw())),
    button(t("Remove"), remove, { kind: "quiet", icon: "cross", iconOnly: true }),
  );
}

/** @param {Bound<Record<string, any>> & RowList<any>} props */
function Rows({ value: rows, onChange, ...list }) {
  const [added, setAdded] = useState("");
  const entries = Object.entries(rows);
  function add() {
    const key = `new-${randomHex(4)}`;
    setAdded(key);
    onChange({ ...rows, [key]: list.blank() });
  }
  const drawn = entries.map(([key, row]) =>
    h(Row, {
      key,
      title: list.title?.(row),
      isNew: key === added,
      remove: () => onChange(Object.fromEntries(entries.filter(([other]) => other !== key))),
      draw() {
        /** @type {Bound<unknown>} */
        const whole = { value: row, onChange: (next) => onChange({ ...rows, [key]: next }) };
        return list.fields(formOf(whole), whole);
      },
    }),
  );
  return div(
    "stack tight wide",
    drawn.length > 0 && ol("stack tight", drawn),
    entries.length < list.most
      ? div("row", button(list.add, add, { kind: "small", icon: "plus" }))
      : div("muted", t("This list holds at most {most}.", list)),
  );
}

/**
 * @template Row
 * @param {Bound<Record<string, Row>>} rows
 * @param {RowList<NoInfer<Row>>} list
 */
export const rowList = (rows, list) => h(Rows, { ...rows, ...list });
