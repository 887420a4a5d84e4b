/**
 * The Roll view's extended action. An action has state, so it needs a table: this browser makes one for the
 * purpose. Someone who may not make tables practises in private at a table that invited them.
 */

import { useEffect } from "preact/hooks";
import { useQuery, useStore } from "../core/hooks.js";
import { asFailure, send } from "../core/http.js";
import { t } from "../core/i18n.js";
import {
  callAt,
  createTable,
  forgetSeat,
  lacksKey,
  markRefused,
  refusedTokens,
  seats,
  usableSeats,
} from "../core/keys.js";
import { stored } from "../core/store.js";
import { TERMS, termsOf } from "./inputs.js";

/** @import { Seat } from "../core/keys.js" */

/** The action that was rolled last, and the id of the seat that holds it. */
const practice = stored("practiceAction", /** @type {{seat: string, action: Api["Action"]} | null} */ (null));

/** The action under way, if this browser still has its seat, and the seat for the next roll, if there is one. */
function current() {
  const usable = usableSeats();
  const holder = usable.find(({ id }) => id === practice.value?.seat);
  const action = holder && practice.value?.action;
  const underWay = action?.status === "active" ? action : undefined;
  const invited = lacksKey() ? usable.find(({ known }) => known && known.role !== "spectator") : undefined;
  const seat = underWay ? holder : (usable.find((each) => each.practice) ?? invited);
  return { underWay, seat };
}

/** Reads the action again: an answer may have been lost, or it may have been changed at its table. */
async function refresh() {
  const [{ underWay, seat }, before] = [current(), practice.value];
  if (!underWay || !seat) return;
  try {
    const action = await send(callAt(seat, "get_action", { action_id: underWay.id }));
    if (practice.value === before) practice.set({ seat: seat.id, action });
  } catch (error) {
    if (!asFailure(error).temporary && practice.value === before) practice.set(null);
  }
}

/**
 * @param {Press} press
 * @param {Seat} seat
 * @param {Api["Pool"]} pool
 * @param {object} terms
 * @param {string} [actionId] left out, a new action is started
 */
async function rollAt(press, seat, pool, terms, actionId) {
  let id = actionId;
  if (!id) {
    const body = { ...pool, ...terms, name: t("Practice"), visibility: seat.practice ? "public" : "private" };
    /** @type {Api["Action"]} */
    const action = await press.change(callAt(seat, "create_action", body)).send();
    if (practice.value?.action.id !== action.id) practice.set({ seat: seat.id, action });
    id = action.id;
  }
  /** @type {Api["ActionRolledEvent"]} */
  const event = await press.change(callAt(seat, "roll_action", { action_id: id, ...pool })).send();
  practice.set({ seat: seat.id, action: event.data.action });
  return event;
}

/**
 * @param {typeof TERMS} chosenTerms those of the next new action
 * @param {boolean} shown whether the view is showing the extended action
 */
export function usePractice(chosenTerms, shown) {
  useStore(practice);
  useStore(refusedTokens);
  const { underWay, seat } = current();
  useEffect(() => {
    refresh();
    addEventListener("online", refresh);
    return () => removeEventListener("online", refresh);
  }, []);

  // A player's action follows the table's rule on blunders.
  const asPlayer = seat?.known?.role === "player";
  /** @type {Query<Api["Table"]>} */
  const table = useQuery(
    shown && asPlayer ? seat.id : null,
    async () => seat && send(callAt(seat, "get_table")),
  );
  const blunders = table.answer?.settings.d10.blunders ?? chosenTerms.blunders;
  const terms = underWay ? termsOf(underWay) : { ...chosenTerms, blunders };

  /**
   * Rolls the next period with this pool, and starts an action first if none is under way.
   * @param {Press} press
   * @param {Api["Pool"]} pool
   */
  async function roll(press, pool) {
    if (seat) {
      try {
        return await rollAt(press, seat, pool, termsOf(terms), underWay?.id);
      } catch (error) {
        const { status, problem } = asFailure(error);
        if (status === 401) markRefused(seat.token);
        if (status) await refresh();
        // A practice table that was deleted, or is full, is replaced.
        const isFull = problem.code === "limit_reached" || problem.code === "quota_exceeded";
        if (!seat.practice || (status !== 401 && !isFull)) throw error;
        if (status === 401) forgetSeat(seat);
        else seats.set(seats.value.map((each) => ({ ...each, practice: false })));
      }
    }
    const made = await createTable(press, { name: t("Practice"), gm_name: t("GM") }, true);
    return rollAt(press, made, pool, termsOf(terms));
  }

  /** @param {Press} press */
  async function abandon(press) {
    if (seat && underWay)
      await press.change(callAt(seat, "abandon_action", { action_id: underWay.id })).send();
    practice.set(null);
  }

  const hostTable = seat && !seat.practice ? seat.known?.table : undefined;
  return { underWay, terms, asPlayer, hostTable, roll, abandon };
}
