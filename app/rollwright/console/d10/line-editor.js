/** An ability, a weapon or an effect as one line of text, which only the server reads and writes. */

import { h } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";
import { useQuery } from "../core/hooks.js";
import { t } from "../core/i18n.js";
import { div, p } from "../core/tags.js";
import { fields } from "../ui/forms.js";
import { notice, textOf } from "../ui/notices.js";
import { textField } from "../ui/typed-fields.js";

/** @typedef {"ability" | "weapon" | "effect"} Kind */
/** @typedef {{name: string, description?: string | null, counted_by?: string | null}} Item */

/**
 * The description is left out, as a line would lose its line breaks.
 * @param {Session} session
 * @param {Kind} kind
 * @param {Item | null} item
 */
function useLine(session, kind, item) {
  const body = { [kind]: { ...item, description: undefined } };
  return useQuery(item && body, () => session.read("write_d10_line", body));
}

/** @param {{session: Session, kind: Kind, item: Item}} props */
export const Line = ({ session, kind, item }) => p("line", useLine(session, kind, item).answer?.line ?? "…");

/**
 * What was read, with what a line cannot say. A written name has full-width signs in place of some.
 * @param {Item} read
 * @param {Item} before
 */
const completed = (read, { name, description, counted_by }) => ({
  ...read,
  ...(read.name.normalize("NFKC") === name.normalize("NFKC") && { name }),
  ...(description && !read.description && { description }),
  ...(counted_by && { counted_by }),
});

/**
 * The fault's own text, which names the word that was typed. A mistyped number is marked at its field.
 * @param {Query<unknown>} query
 */
const faultOf = ({ failure }) =>
  failure && failure.problem.code !== "mistyped"
    ? textOf(failure.problem.errors?.[0] ?? failure.problem)
    : false;

/** @param {Bound<Item> & {session: Session, kind: Kind, meters: string[]}} props */
function LineField({ session, kind, meters, value: item, onChange }) {
  // A typed line stays as it was typed until a control changes the item.
  const [typing, setTyping] = useState(/** @type {{line: string, before: Item, item: Item} | null} */ (null));
  const typed = typing?.item === item ? typing : null;
  const text = { line: typed?.line.trim() ?? "", kind, meters };
  const read = useQuery(text.line ? text : null, () => session.read("read_d10_line", text));
  const isWritten = !typed && Boolean(item.name.trim());
  const written = useLine(session, kind, isWritten ? item : null);
  useLayoutEffect(() => {
    const found = !read.stale && read.answer?.[kind];
    if (!typed || !found) return;
    const next = completed(found, typed.before);
    setTyping({ ...typed, item: next });
    onChange(next);
  }, [read.answer]);
  const examples = {
    ability: t("Fireball spell C: Mana 3, Intelligence+Occult+4, area Reflex, fire L"),
    weapon: t("Rifle gun: 5L, piercing 2, 9-again"),
    effect: t("Blessing: Strength+2, 3 rounds"),
  };
  return div(
    "line-field",
    textField(
      t("In one line: type it, or use the fields below"),
      {
        value: typed?.line ?? written.answer?.line ?? "",
        onChange: (line) => setTyping({ line, before: typed?.before ?? item, item }),
      },
      {
        multiline: true,
        maxLength: 20_000,
        placeholder: examples[kind],
        required: Boolean(typed),
        readOnly: isWritten && written.stale, // typing into an old line would undo the last change
        check: () => faultOf(read),
        notReady: Boolean(text.line) && read.stale && t("The line is still being read. Press again."),
        attributes: { spellcheck: false },
      },
    ),
    faultOf(written) && notice("bad", faultOf(written)),
  );
}

/**
 * The line over the controls that build it. Either can be used.
 * @param {Session} session
 * @param {Kind} kind
 * @param {Bound<any>} bound
 * @param {string[]} meters the sheet's, which a cost may name
 * @param {Child} controls
 */
export const lineEditor = (session, kind, bound, meters, controls) =>
  div("wide line-editor", h(LineField, { session, kind, meters, ...bound }), fields(controls));
