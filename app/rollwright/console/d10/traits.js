/** The server's list of attributes, skills and derived values, and their names. */

import { locale } from "../core/i18n.js";

/** @type {Pick<Api["D10Traits"], "attributes" | "skills" | "derived">} filled before any table is shown */
export const traits = { attributes: [], skills: [], derived: [] };
/** @type {Map<string, Api["D10Trait"]>} */
const byId = new Map();

/** @param {Session} session */
export async function loadTraits(session) {
  if (byId.size) return;
  Object.assign(traits, await session.read("list_d10_traits"));
  for (const trait of [...traits.attributes, ...traits.skills, ...traits.derived]) byId.set(trait.id, trait);
}

/**
 * The two halves of an id such as `crafts:cooking`. Any other has an empty branch.
 * @param {string} id
 */
export function splitBranch(id) {
  const [family = "", ...rest] = id.split(":");
  return { family, branch: rest.join(":") };
}

/** @param {string} id */
export const isTrait = (id) => byId.has(splitBranch(id).family);

/** @param {string} id */
export const isAttribute = (id) => traits.attributes.some((each) => each.id === id);

/** @param {string} id */
export const isFamily = (id) => Boolean(byId.get(id)?.family);

export const plainSkills = () => traits.skills.filter((each) => !each.family);

/** @param {string} id */
export function traitName(id) {
  const { family, branch } = splitBranch(id);
  const name = byId.get(family)?.names[locale.value] ?? family;
  return branch ? `${name}-${branch}` : name;
}

/** @param {{id: string}[]} listed */
export const idsOf = (listed) => listed.map(({ id }) => id);

/** @type {(ids: string[]) => [string, string][]} */
export const traitOptions = (ids) => ids.map((id) => [id, traitName(id)]);

/**
 * The skills and branches that are above 0, in the rulebook's order.
 * @param {Record<string, number>} values
 */
export const trainedSkills = (values) =>
  traits.skills.flatMap(({ id }) =>
    Object.keys(values).filter((each) => values[each] && splitBranch(each).family === id),
  );
