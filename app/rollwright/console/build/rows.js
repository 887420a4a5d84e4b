/** Aspects as they are being typed, and as the API takes them. */

import { randomHex } from "rollwright";
import { editsOf } from "../core/edits.js";
import { splitList } from "../ui/typed-fields.js";

/** @typedef {ReturnType<typeof rowOf>} Row */

/** What a raised Aspect keeps from the template's, unless its row says otherwise. */
const INHERITED = /** @type {const} */ (["description", "armor", "epic", "grants", "limited_by"]);

/** @param {Partial<Api["AspectInput"]> & {id?: string}} [aspect] */
export const rowOf = (aspect = {}) => ({
  key: aspect.id ?? randomHex(4),
  id: aspect.id,
  name: aspect.name ?? "",
  rank: aspect.rank ?? 1,
  trump: aspect.trump ?? false,
  description: aspect.description ?? "",
  armor: aspect.armor ?? false,
  epic: aspect.epic ?? false,
  grants: aspect.grants?.join(", ") ?? "",
  limited_by: aspect.limited_by ?? "",
  /** The key of the row that `limited_by` names. It keeps the link while that name is empty or a duplicate. */
  limiter: "",
  /** The fields that were given or edited, and so are not taken from the template. */
  explicit: Object.keys(aspect),
});

/**
 * Compares names as the server does: width, case and outer spaces do not count.
 * @type {(one: {name: string}, other: {name: string}) => boolean}
 */
export function sameName(one, other) {
  const key = (/** @type {string} */ name) => name.normalize("NFKC").toUpperCase().toLowerCase().trim();
  return key(one.name) === key(other.name);
}

/**
 * The row as it is shown and sent, with what it takes from the template's Aspect of the same name.
 * @param {Row} row
 * @param {Api["AspectInput"][]} template
 * @returns {Row}
 */
export function withTemplate(row, template) {
  const given = template.find((each) => sameName(each, row));
  if (!given) return row;
  // The API has no way to clear a template's limit. A row stored by the first release has no `explicit`.
  const unset = INHERITED.filter(
    (name) => !row[name] && (name === "limited_by" || !row.explicit?.includes(name)),
  );
  const from = rowOf(given);
  return { ...row, ...Object.fromEntries(unset.map((name) => [name, from[name]])) };
}

/**
 * A dialog's edits, laid over the list as it is now. The API replaces a list whole, so sending the dialog's
 * own copy would undo what others have changed since it opened.
 * @param {Row[]} opened the rows when the dialog opened
 * @param {Row[]} edited
 * @param {Partial<Api["SheetAspect"]>[]} latest
 * @returns {Row[]}
 */
export function mergeRows(opened, edited, latest) {
  const rows = latest.map((aspect) => rowOf(aspect));
  /** @param {Row} old */
  const latestOf = (old) => rows.find((row) => (old.id ? row.id === old.id : row.name === old.name));
  const mine = edited.flatMap((row) => {
    const old = opened.find(({ key }) => key === row.key);
    if (!old) return [row];
    const [now, edits] = [latestOf(old), editsOf(old, row)];
    if (now) return [{ ...now, ...edits }];
    return Object.keys(edits).length ? [{ ...row, id: undefined }] : []; // someone else has removed it
  });
  const known = opened.map(latestOf);
  return [...mine, ...rows.filter((row) => !known.includes(row))];
}

/**
 * Puts an edited row in its place. The Aspects that it limits follow its name.
 * @param {Row[]} rows
 * @param {Row} before
 * @param {Row} after
 */
export const withEdit = (rows, before, after) =>
  rows.map((row) => {
    if (row === before) return after.limited_by === before.limited_by ? after : { ...after, limiter: "" };
    const follows = row.limiter ? row.limiter === before.key : before.name && row.limited_by === before.name;
    return follows ? { ...row, limited_by: after.name, limiter: before.key } : row;
  });

/**
 * A row with no name is not an Aspect yet.
 * @param {Row[]} rows
 */
export const named = (rows) => rows.filter((row) => row.name.trim());

/**
 * @param {Row} row
 * @returns {Api["Aspect"]}
 */
export const aspectOf = ({ name, rank, trump, armor, epic, ...row }) => ({
  name,
  rank,
  trump,
  armor,
  epic,
  description: row.description.trim() ? row.description : null,
  grants: splitList(row.grants),
  limited_by: row.limited_by || null,
});

/**
 * @param {Row[]} rows
 * @param {Api["AspectInput"][]} [template]
 */
export const aspectsOf = (rows, template = []) =>
  named(rows).map((row) => {
    const aspect = aspectOf(withTemplate(row, template));
    // A null description would be filled from the template, so a cleared one is sent as empty.
    const given = template.find((each) => sameName(each, row));
    return given?.description ? { ...aspect, description: aspect.description ?? "" } : aspect;
  });
