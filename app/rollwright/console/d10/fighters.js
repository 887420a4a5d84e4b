/** Who is in a combat, whose turn it is, and acting on that turn. */

import { asFailure, Failure } from "../core/http.js";
import { t } from "../core/i18n.js";
import { COMBATS } from "../table/paths.js";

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
    .filter(
      (each) => session.controls(each) && each.approved && !each.combat && each.derived.state !== "dead",
    )
    .map(({ id, name }) => [id, name]);

/**
 * Posts a change to the turn that is shown, and never to a later one: two people who end a turn end one.
 * @param {Session} session
 * @param {Press} press
 * @param {Api["D10Combat"]} shown
 * @param {"next" | "delay" | "stance"} verb
 * @param {object} [body]
 */
export async function postOnTurn(session, press, shown, verb, body) {
  const path = `${COMBATS}/${shown.id}`;
  for (let now = shown; now.round === shown.round && now.turn === shown.turn; ) {
    try {
      return await session.post(press, `${path}/${verb}`, body, now.version);
    } catch (error) {
      if (asFailure(error).status !== 412) throw error;
    }
    // An attack also changes the version, and leaves the turn as it was.
    now = await session.call("GET", path);
  }
  throw new Failure({ status: 412, code: "turnOver", text: t("That turn is over already.") });
}
