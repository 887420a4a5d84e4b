/** Who is in a combat, whose turn it is, and acting on that turn. */

import { asFailure, Failure } from "../core/http.js";
import { t } from "../core/i18n.js";

/** @param {Api["D10Fighter"]} fighter */
export const fighterName = ({ name, character }) => name ?? t("Unknown {id}", { id: character?.slice(-4) });

/** @param {Api["D10Combat"]} combat */
export const actingFighter = ({ order, turn }) => order.find(({ id }) => id === turn);

/** @type {(combat: Api["D10Combat"]) => import("./attack-form.js").Targets} */
export const fighterTargets = ({ order }) =>
  order.flatMap((each) => (each.character ? [[each.character, fighterName(each)]] : []));

/**
 * The characters that this member can bring into a combat.
 * @type {(session: Session) => [id: string, name: string][]}
 */
export const freeToFight = (session) =>
  session.d10Characters
    .filter((each) => session.may("roll_d10_character_check", each) && !each.combat)
    .map(({ id, name }) => [id, name]);

/**
 * Posts a change to the turn that is shown, and never to a later one: two people who end a turn end one.
 * @param {Session} session
 * @param {Press} press
 * @param {Api["D10Combat"]} shown
 * @param {OperationId} operation
 * @param {object} [body]
 */
export async function postOnTurn(session, press, shown, operation, body) {
  const ids = { combat_id: shown.id };
  for (let now = shown; now.round === shown.round && now.turn === shown.turn; ) {
    try {
      return await session.send(press, operation, { ...ids, ...body }, now.version);
    } catch (error) {
      if (asFailure(error).status !== 412) throw error;
    }
    // An attack also changes the version, and leaves the turn as it was.
    now = await session.read("get_d10_combat", ids);
  }
  throw new Failure({ status: 412, code: "turnOver", text: t("That turn is over already.") });
}
