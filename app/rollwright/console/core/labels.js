/** What the API's values, such as roles and statuses, are called. */

import { t } from "./i18n.js";

/** Each set is a function, so that it follows the reader's language. */
const LABELS = {
  role: () => ({ gm: t("GM"), player: t("Player"), spectator: t("Spectator") }),
  visibility: () => ({ public: t("Everyone"), private: t("Private"), blind: t("Blind") }),
  unit: () => ({
    round: t("unit|round"),
    minute: t("unit|minute"),
    hour: t("unit|hour"),
    day: t("unit|day"),
    week: t("unit|week"),
    month: t("unit|month"),
  }),
  "proof.part": () => ({
    commitment: t("Commitment"),
    secret: t("Secret"),
    client_seed: t("Client seed"),
    next_commitment: t("Next commitment"),
  }),
  "webhook.format": () => ({ discord: t("Discord"), event: t("A service") }),
  "webhook.status": () => ({ active: t("webhook|Active"), failing: t("Failing"), disabled: t("Disabled") }),
  "aspects.access": () => ({ mundane: t("Mundane"), ether: t("Ether"), empyrean: t("Empyrean Might") }),
  "aspects.side": () => ({ attacker: t("Attacker"), defender: t("Defender") }),
  "d10.side": () => ({ active: t("Active side"), passive: t("Passive side") }),
  "d10.status": () => ({
    active: t("Under way"),
    paused: t("Paused"),
    completed: t("Completed"),
    blundered: t("Blundered"),
    expired: t("Out of time"),
    abandoned: t("Abandoned"),
  }),
  "d10.group": () => ({ physical: t("Physical"), mental: t("Mental"), social: t("Social") }),
  "d10.save": () => ({ will: t("Will save"), reflex: t("Reflex save"), fortitude: t("Fortitude save") }),
  "d10.wound": () => ({ bashing: t("Bashing"), lethal: t("Lethal"), aggravated: t("Aggravated") }),
  "d10.state": () => ({ unconscious: t("Unconscious"), dying: t("Dying"), dead: t("Dead") }),
  "d10.condition": () => ({
    unhurt: t("Unhurt"),
    light: t("Lightly wounded"),
    moderate: t("Moderately wounded"),
    severe: t("Severely wounded"),
  }),
  "d10.stance": () => ({ parry: t("Parry"), full: t("Full defence") }),
  "d10.weapon": () => ({
    brawl: t("Brawl"),
    melee: t("Melee"),
    thrown: t("Thrown"),
    heavy_thrown: t("Heavy thrown"),
    bow: t("Bow"),
    gun: t("Gun"),
    cannon: t("Cannon"),
    spell: t("Spell"),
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
 * @param {keyof typeof LABELS} set
 * @param {string} member
 */
export const term = (set, member) => /** @type {Record<string, string>} */ (LABELS[set]())[member] ?? member;

/**
 * Options for a choice among members of a set.
 * @template {string} Member
 * @param {keyof typeof LABELS} set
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
