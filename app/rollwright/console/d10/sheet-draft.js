/** A sheet as it is being typed, and as the API takes it. */

import { idsOf, plainSkills, splitBranch, traits } from "./traits.js";

/**
 * A list as an object. Items go by their names, so that two people's edits of one list can be merged.
 * @template Item
 * @typedef {Record<string, Item>} Rows
 */
/** @typedef {ReturnType<typeof draftOf>} Draft */

/** @type {Api["D10Sheet"]} */
export const BLANK_SHEET = {
  attributes: {},
  skills: {},
  specialties: {},
  size: 5,
  abilities: [],
  effects: [],
  weapons: [],
  wounds: { bashing: 0, lethal: 0, aggravated: 0 },
  willpower_spent: 0,
  custom: {},
  meters: {},
};
export const NO_COST = { xp: 0, points: 0, branches: 0 };

/**
 * @template Item
 * @param {Item[]} items
 * @param {(item: Item) => string} nameOf
 * @returns {Rows<Item>}
 */
function keyed(items, nameOf) {
  const seen = new Map();
  return Object.fromEntries(
    items.map((item) => {
      const name = nameOf(item);
      seen.set(name, (seen.get(name) ?? 0) + 1);
      return [`${name}#${seen.get(name)}`, item];
    }),
  );
}

/** @type {<Item extends {name: string}>(items: Item[]) => Rows<Item>} */
const byName = (items) => keyed(items, (item) => item.name);

/**
 * A row with no name is left out of the live figures. It cannot be saved, as its name is required.
 * @type {<Item extends {name: string}>(rows: Rows<Item>) => Item[]}
 */
export const named = (rows) =>
  Object.values(rows).flatMap((row) => (row.name.trim() ? { ...row, name: row.name.trim() } : []));

/** @param {Draft} draft */
export const branchIds = ({ branches }) => named(branches).map(({ family, name }) => `${family}:${name}`);

/** @param {Api["D10Sheet"]} sheet */
export function draftOf({ skills, specialties, custom, meters, ...sheet }) {
  /** @type {(listed: {id: string}[], given: Record<string, number>, usual: number) => Record<string, number>} */
  const filled = (listed, given, usual) =>
    Object.fromEntries(idsOf(listed).map((id) => [id, given[id] ?? usual]));
  const branches = Object.entries(skills).flatMap(([id, level]) => {
    const { family, branch } = splitBranch(id);
    return branch ? { family, name: branch, level } : [];
  });
  return {
    ...sheet,
    attributes: filled(traits.attributes, sheet.attributes, 1),
    skills: filled(plainSkills(), skills, 0),
    branches: keyed(branches, (row) => `${row.family}:${row.name}`),
    specialties: keyed(
      Object.entries(specialties).flatMap(([skill, names]) => names.map((name) => ({ skill, name }))),
      (row) => `${row.skill}:${row.name}`,
    ),
    abilities: byName(sheet.abilities),
    effects: byName(sheet.effects),
    weapons: byName(sheet.weapons),
    custom: byName(Object.entries(custom).map(([name, value]) => ({ name, value }))),
    meters: byName(Object.entries(meters).map(([name, meter]) => ({ name, ...meter }))),
  };
}

/** @param {Draft} draft */
export function sheetOf({ branches, ...draft }) {
  /** @type {Record<string, string[]>} */
  const specialties = {};
  for (const { skill, name } of named(draft.specialties))
    specialties[skill] = [...(specialties[skill] ?? []), name];
  const levels = named(branches).map(({ family, name, level }) => [`${family}:${name}`, level]);
  return /** @type {Api["D10Sheet"]} */ ({
    ...draft,
    skills: { ...draft.skills, ...Object.fromEntries(levels) },
    specialties,
    abilities: named(draft.abilities),
    effects: named(draft.effects),
    weapons: named(draft.weapons),
    custom: Object.fromEntries(named(draft.custom).map(({ name, value }) => [name, value])),
    meters: Object.fromEntries(named(draft.meters).map(({ name, ...meter }) => [name, meter])),
  });
}

/**
 * The change from `before` to `after`, made to `target`. What it does not touch stays as `target` has it.
 * An array is one value.
 * @template Value
 * @param {Value} target
 * @param {Value} before
 * @param {Value} after
 * @returns {Value}
 */
export function withChange(target, before, after) {
  if (JSON.stringify(before) === JSON.stringify(after)) return target;
  if (
    !(target instanceof Object && before instanceof Object && after instanceof Object) ||
    Array.isArray(after)
  )
    return after;
  const [now, old, next] = [target, before, after].map((each) => new Map(Object.entries(each)));
  const keys = new Set([...Object.keys(after), ...Object.keys(target)]);
  const entries = [...keys].map((key) => [key, withChange(now?.get(key), old?.get(key), next?.get(key))]);
  return Object.fromEntries(entries.filter(([, value]) => value !== undefined));
}

/**
 * A dialog's edits, laid over the sheet as it is now. The API replaces a list whole, so sending the dialog's
 * own copy would undo what has happened since it opened, such as an effect running out.
 * @param {Api["D10Sheet"]} latest
 * @param {Draft} opened
 * @param {Draft} edited
 * @returns {[before: Api["D10Sheet"], after: Api["D10Sheet"]]}
 */
export function editedSheet(latest, opened, edited) {
  // This gives a new row its name as its key, so saving twice does not add it twice.
  const rekeyed = (/** @type {Draft} */ draft) => draftOf(sheetOf(draft));
  const now = rekeyed(draftOf(latest));
  return [sheetOf(now), sheetOf(withChange(now, rekeyed(opened), rekeyed(edited)))];
}

/**
 * `after` with a null for each field that it has lost, at any depth, as a merge patch needs.
 * @template Value
 * @param {Value} before
 * @param {Value} after
 * @returns {Value}
 */
export function withRemovals(before, after) {
  if (!(before instanceof Object && after instanceof Object) || Array.isArray(after)) return after;
  const now = new Map(Object.entries(after));
  const had = Object.entries(before).map(([name, was]) => [name, withRemovals(was, now.get(name) ?? null)]);
  return { ...after, ...Object.fromEntries(had) };
}
