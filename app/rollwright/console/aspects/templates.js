/** A table's named templates: editing them in its house rules, and picking one for a character. */

import { aspectEditor } from "../build/editor.js";
import { aspectsOf, named, rowOf, sameName } from "../build/rows.js";
import { Failure } from "../core/http.js";
import { t } from "../core/i18n.js";
import { rowList } from "../d10/row-list.js";
import { selectField } from "../ui/fields.js";
import { textField } from "../ui/typed-fields.js";

/** @import { Row } from "../build/rows.js" */
/** @typedef {Record<string, {name: string, rows: Row[]}>} TemplateRows by the name that each had at first */

const MAX_TEMPLATES = 30;

/** @param {Session} session */
const templatesAt = (session) => Object.entries(session.table.settings.aspects.templates ?? {});

/** @type {(session: Session, name?: string | null) => Api["Character"]["template"]} */
export const templateNamed = (session, name) =>
  templatesAt(session).find(([each]) => each === name)?.[1].aspects ??
  session.table.settings.aspects.template;

/** @type {(session: Session) => TemplateRows} */
export const templateRows = (session) =>
  Object.fromEntries(
    templatesAt(session).map(([name, { aspects }]) => [name, { name, rows: aspects.map(rowOf) }]),
  );

/** @param {Bound<TemplateRows>} bound */
export const templateList = (bound) =>
  rowList(bound, {
    add: t("Add a template to pick"),
    most: MAX_TEMPLATES,
    blank: () => ({ name: "", rows: [rowOf()] }),
    title: ({ name }) => name,
    fields: ({ bind }) => [
      textField(t("Template’s name"), bind("name"), { required: true }),
      aspectEditor(bind("rows")),
    ],
  });

/**
 * The templates by name, with null for each that is removed or renamed.
 * @param {TemplateRows} before
 * @param {TemplateRows} after
 */
export function templatesPatch(before, after) {
  const kept = new Map(Object.values(after).map(({ name, rows }) => [name, { aspects: aspectsOf(rows) }]));
  if (kept.size < Object.keys(after).length) {
    throw new Failure({
      status: 422,
      code: "invalid_request",
      text: t("This name is used twice: keep one."),
    });
  }
  return Object.fromEntries([...Object.keys(before).map((name) => [name, null]), ...kept]);
}

/**
 * Picking another template replaces the rows that are given, and keeps those that are bought.
 * @param {Session} session
 * @param {{name: string, template: Api["Character"]["template"], rows: Row[]}} now
 * @param {(changes: {template_name: string, rows: Row[]}) => void} update
 */
export function templateField(session, { name, template, rows }, update) {
  const names = templatesAt(session).map(([each]) => each);
  /** @param {string} template_name */
  function onChange(template_name) {
    const next = templateNamed(session, template_name);
    const bought = named(rows).filter(
      (row) => ![...template, ...next].some((each) => sameName(each, row) && each.rank >= row.rank),
    );
    const given = next.filter((each) => !bought.some((row) => sameName(each, row))).map(rowOf);
    const all = [...given, ...bought];
    update({ template_name, rows: all.length ? all : [rowOf()] });
  }
  const options = [...new Set(["", name, ...names])];
  return (
    names.length > 0 &&
    selectField(
      t("Template"),
      { value: name, onChange },
      options.map((each) => [each, each || "—"]),
    )
  );
}
