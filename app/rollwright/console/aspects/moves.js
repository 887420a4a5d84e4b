/** The fields of one side's move. A choice that a live update removes goes back to its default. */

import { sameName } from "../build/rows.js";
import { formOf } from "../core/hooks.js";
import { t } from "../core/i18n.js";
import { manyField, selectField } from "../ui/fields.js";
import { moreFields } from "../ui/forms.js";
import { numberField } from "../ui/typed-fields.js";

/** In place of armour: the one in the standing orders of a defence, or else the highest. */
const BEST = "best";

/** Each Aspect is named by the key `character/aspect` or, if it is offered, by the offer's id. */
export const MOVE = {
  character: "",
  aspect: "",
  overload: 0,
  helpers: /** @type {string[]} */ ([]),
  armor: BEST,
  cancel: "",
  modifier: 0,
};

/** The parts of a move that hold for one round only. */
export const ONE_ROUND = { overload: 0, modifier: 0, cancel: "" };

/** In place of an Aspect: the character's standing orders choose it, and the armour too. */
const BY_GUARD = "guard";

/**
 * @typedef {object} Party
 * @property {string[]} actors the characters who may make the move
 * @property {string[]} allies those whose Aspects may support it
 * @property {string[]} [side] those whose offers count; by default, everyone
 * @property {string[]} [seenToFall] those of the actors who are out, as far as this member can tell
 * @property {boolean} [characterOnly] only the character is named, and the server picks its Aspect
 * @property {boolean} [defends] it starts from the character's standing orders
 * @property {boolean} [mayUseGuard] `BY_GUARD` is the first choice
 */

/** @typedef {{key: string, text: string, ref?: Api["Ref"], own?: boolean, armor?: boolean, name?: string, rank?: number}} Choice */

/** @type {(session: Session, character: string) => boolean} */
export const isMine = (session, id) => session.may("update_character", { id });

/** @type {(sheet: Api["Character"], aspect: Api["SheetAspect"]) => number} no more than its limiter has left */
const rankInForce = ({ aspects }, { current_rank: rank, limited_by: name }) =>
  Math.min(rank, aspects.find((each) => name && sameName(each, { name }))?.current_rank ?? rank);

/** @param {Api["Character"]} sheet */
export const unspentAspects = (sheet) =>
  sheet.aspects.filter((each) => rankInForce(sheet, each) > 0 && !each.activated);

/**
 * @param {Session} session
 * @param {string} character the one that moves
 * @param {Party} party
 * @returns {Choice[]} the allies' Aspects, and then those that others offer
 */
function usableAspects(session, character, { allies, side }) {
  const ofAllies = session.characters
    .filter((sheet) => allies.includes(sheet.id) && sheet.approved && sheet.standing)
    .flatMap((sheet) =>
      unspentAspects(sheet).map((each) => ({
        key: `${sheet.id}/${each.id}`,
        ref: { character: sheet.id, aspect: each.id },
        own: sheet.id === character,
        armor: each.armor,
        name: each.name,
        rank: rankInForce(sheet, each),
        text: `${sheet.id === character ? "" : `${sheet.name}: `}${each.name} ${rankInForce(sheet, each)}`,
      })),
    );
  const offered = session.offers
    .filter(({ to, character: giver }) => to === character && !allies.includes(giver))
    .filter((offer) => !side || side.includes(offer.character))
    .map((offer) => ({
      key: offer.id,
      ref: { character: offer.character, aspect: offer.aspect },
      armor: offer.use === "armor",
      text: `${giverName(session, offer)}: ${offer.aspect} ${offer.rank}`,
    }));
  return [...ofAllies, ...offered];
}

/** @type {(session: Session, offer: Api["ReceivedOffer"]) => string} */
export const giverName = (session, { character, public_name }) =>
  session.character(character)?.name ?? public_name ?? session.characterName(character);

/**
 * What can be chosen, and what is. Whether a move is allowed is for the server to say.
 * @param {Session} session
 * @param {typeof MOVE} move
 * @param {Party} party
 */
export function choicesFor(session, move, party) {
  const character = (party.actors.includes(move.character) ? move.character : party.actors[0]) ?? "";
  const usable = usableAspects(session, character, party);
  /** @type {Choice[]} */
  const rollable = [
    ...(party.mayUseGuard ? [{ key: BY_GUARD, text: t("Standing orders") }] : []),
    ...usable.filter((each) => each.own && !each.armor),
  ];
  const guard = party.defends ? session.character(character)?.guard : undefined;
  /** @type {(isArmor: boolean, ordered?: string | null) => string} */
  function best(isArmor, ordered) {
    const own = usable.filter((each) => each.own && each.armor === isArmor);
    own.sort((one, other) => (other.rank ?? 0) - (one.rank ?? 0));
    return (own.find(({ name }) => name === ordered) ?? own[0])?.key ?? "";
  }
  /** @type {(key: string, offered: Choice[]) => string} */
  const kept = (key, offered) => (offered.some((each) => each.key === key) ? key : "");
  const aspect = kept(move.aspect, rollable) || (party.mayUseGuard ? BY_GUARD : best(false, guard?.aspect));
  // A defence that names any Aspect gets nothing from the guard.
  const others = aspect === BY_GUARD ? [] : usable.filter((each) => each.key !== aspect);
  const helpers = others.filter((each) => !each.armor);
  const armors = others.filter((each) => each.armor || session.isGm);
  const chosen = {
    ...move,
    character,
    aspect,
    helpers: move.helpers.filter((key) => kept(key, helpers)),
    armor: move.armor && (kept(move.armor, armors) || kept(best(true, guard?.armor), armors)),
    cancel: kept(move.cancel, others),
  };
  return { chosen, usable, rollable, helpers, armors, others };
}

/**
 * @param {Session} session
 * @param {typeof MOVE} move
 * @param {Party} party
 * @returns {Api["Move"] | null} null if nobody can make it
 */
export function moveOf(session, move, party) {
  const { chosen, usable } = choicesFor(session, move, party);
  const { character, aspect, overload, helpers, armor, cancel, modifier } = chosen;
  if (!character || party.characterOnly) return character ? { character } : null;
  /** @param {string} key */
  const refOf = (key) => usable.find((each) => each.key === key)?.ref ?? null;
  return {
    character,
    aspect: refOf(aspect)?.aspect,
    overload,
    modifier,
    helpers: helpers.flatMap((key) => refOf(key) ?? []),
    armor: refOf(armor),
    cancel_with: refOf(cancel),
  };
}

/** @type {(choices: Choice[]) => [string, string][]} */
const options = (choices) => choices.map(({ key, text }) => [key, text]);

/**
 * @typedef {object} MoveLayout
 * @property {boolean} [asksWho] whether to ask for the character
 * @property {boolean} [harms] whether the loser takes damage, so that armour counts
 * @property {Child} [aspectField] in place of the usual one
 * @property {Child} [extra] more of the rarer fields
 */

/**
 * @param {Session} session
 * @param {Form<typeof MOVE>} move
 * @param {Party} party
 * @param {MoveLayout} layout
 */
export function moveFields(session, move, party, { asksWho, harms, aspectField, extra }) {
  const { chosen, rollable, helpers, armors, others } = choicesFor(session, move.values, party);
  // Only what is picked is kept, so that the rest goes on following the best choice.
  const { bind } = formOf({ value: chosen, onChange: move.update }, () => move.values);
  const gmFields = harms &&
    session.isGm && [
      others.length > 0 && selectField(t("Cancels with"), bind("cancel"), [["", "—"], ...options(others)]),
      numberField(t("Modifier"), bind("modifier"), -1000, 1000),
    ];
  return [
    asksWho &&
      selectField(
        t("Character"),
        bind("character"),
        party.actors.map((id) => [
          id,
          session.characterName(id) + (party.seenToFall?.includes(id) ? ` · ${t("Seen to fall")}` : ""),
        ]),
      ),
    !party.characterOnly && [
      aspectField ?? selectField(t("Aspect"), bind("aspect"), options(rollable)),
      numberField(t("Overload"), bind("overload"), 0, 20),
      harms && armors.length > 0 && selectField(t("Armour"), bind("armor"), [["", "—"], ...options(armors)]),
      manyField(t("Helpers"), bind("helpers"), options(helpers)),
      (gmFields || extra) && moreFields(gmFields, extra),
    ],
  ];
}
