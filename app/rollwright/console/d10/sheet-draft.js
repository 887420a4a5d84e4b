/** A sheet as it is being typed, and as the API takes it. */

import { idsOf, plainSkills, splitBranch, traits } from "./traits.js";

/**
 * A list as an object. Items go by their names, so that two people's edits of one list can be merged.
 * @template Item
 * @typedef {Record<string, Item>} Rows
 */
/** @typedef {ReturnType<typeof draftOf>} Draft */
/** @typedef {ReturnType<typeof abilityRow>} AbilityRow */
/** @typedef {ReturnType<typeof effectRow>} EffectRow */
/** @typedef {ReturnType<typeof weaponRow>} WeaponRow */
/** @typedef {ReturnType<typeof bonusRow>} BonusRow */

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
const named = (rows) =>
  Object.values(rows).flatMap((row) => (row.name.trim() ? { ...row, name: row.name.trim() } : []));

/** @param {Partial<Api["D10Bonus"]>} [bonus] */
export const bonusRow = ({ to = "strength", amount = 1, type, ...rest } = {}) => ({
  ...rest,
  to,
  amount,
  type: type ?? "",
});

/** @param {Api["D10Bonus"][]} bonuses */
const bonusRows = (bonuses) => keyed(bonuses.map(bonusRow), (bonus) => bonus.to);

/** @param {Rows<BonusRow>} rows */
const bonusesOf = (rows) => Object.values(rows).map((row) => ({ ...row, type: row.type.trim() || null }));

/**
 * A list is saved whole, so each row carries the fields that the editor does not show.
 * @param {Partial<Api["D10Ability"]>} [ability]
 */
export const abilityRow = ({ name = "", description, bonuses = [], level, price, ...rest } = {}) => ({
  ...rest,
  name,
  description: description ?? "",
  bonuses: bonusRows(bonuses),
  level: level ?? null,
  price: price ?? NO_COST,
});

/** @param {Partial<Api["D10Effect"]>} [effect] */
export const effectRow = ({ name = "", bonuses = [], rounds, ...rest } = {}) => ({
  ...rest,
  name,
  bonuses: bonusRows(bonuses),
  rounds: rounds ?? null,
});

/** @param {Partial<Api["D10Weapon"]>} [weapon] */
export const weaponRow = (weapon = {}) => ({
  name: "",
  kind: /** @type {Api["D10Weapon"]["kind"]} */ ("melee"),
  damage: 0,
  again: 10,
  piercing: 0,
  high_speed: 0,
  touch: false,
  strength: 0,
  bonus_successes: 0,
  ...weapon,
  /** Null leaves it to the server, which goes by the weapon's kind. */
  wound: weapon.wound ?? null,
  specialty: weapon.specialty ?? "",
});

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
    abilities: byName(sheet.abilities.map(abilityRow)),
    effects: byName(sheet.effects.map(effectRow)),
    weapons: byName(sheet.weapons.map(weaponRow)),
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
    abilities: named(draft.abilities).map((row) => ({
      ...row,
      description: row.description.trim() ? row.description : null,
      bonuses: bonusesOf(row.bonuses),
      price: row.level === null && Object.values(row.price).some(Boolean) ? row.price : null,
    })),
    effects: named(draft.effects).map((row) => ({ ...row, bonuses: bonusesOf(row.bonuses) })),
    weapons: named(draft.weapons).map((row) => ({
      ...row,
      wound: row.wound ?? undefined,
      specialty: row.specialty.trim() || null,
      strength: row.kind === "bow" ? row.strength : 0,
    })),
    custom: Object.fromEntries(named(draft.custom).map(({ name, value }) => [name, value])),
    meters: Object.fromEntries(named(draft.meters).map(({ name, ...meter }) => [name, meter])),
  });
}

/**
 * The change from `before` to `after`, made to `target`. What it does not touch stays as `target` has it.
 * @template Value
 * @param {Value} target
 * @param {Value} before
 * @param {Value} after
 * @returns {Value}
 */
export function withChange(target, before, after) {
  if (JSON.stringify(before) === JSON.stringify(after)) return target;
  if (!(target instanceof Object && before instanceof Object && after instanceof Object)) return after;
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
