/** What the API's values, such as roles and statuses, are called. */

import { locale, t, WORDS } from "./i18n.js";

/**
 * The names of some fields, which the server does not label. Each set follows the reader's language.
 * @type {Record<string, () => Record<string, string>>}
 */
const OWN_LABELS = {
  visibility: () => ({ public: t("Everyone") }), // it answers "Who sees it"
  "proof.part": () => ({
    commitment: t("Commitment"),
    secret: t("Secret"),
    client_seed: t("Client seed"),
    next_commitment: t("Next commitment"),
  }),
  "d10.currency": () => ({ xp: t("XP"), points: t("Reward points"), branches: t("Branches in D") }),
  "d10.points": () => ({
    attribute_points: t("Attribute points"),
    skill_points: t("Skill points"),
    specialties: t("Specialties"),
    feat_levels: t("Levels of feats"),
  }),
};

/**
 * A value that is newer than this console is shown as it is.
 * @param {string} set as `get_words` names it, such as `d10.wound`
 * @param {string} member
 */
export const term = (set, member) =>
  OWN_LABELS[set]?.()[member] ?? WORDS.labels[locale.value]?.[`${set}.${member}`] ?? member;

/**
 * Options for a choice among members of a set.
 * @template {string} Member
 * @param {string} set as `get_words` names it, such as `d10.wound`
 * @param {Member[]} members
 * @returns {[Member, string][]}
 */
export const terms = (set, ...members) => members.map((member) => [member, term(set, member)]);

/**
 * A member and its role, said once if the role is also its name.
 * @param {string} name
 * @param {string} role
 */
export const nameAndRole = (name, role) => [...new Set([name, term("role", role)])].join(" · ");
