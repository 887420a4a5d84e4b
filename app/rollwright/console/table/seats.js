/** The seats that this browser holds, and whether they still work. */

import { useQuery, useStore } from "../core/hooks.js";
import { asFailure, send } from "../core/http.js";
import { t } from "../core/i18n.js";
import { markRefused, refusedTokens, seats, usableSeats } from "../core/keys.js";
import { nameAndRole } from "../core/labels.js";
import { a, div, li, small, strong, ul } from "../core/tags.js";
import { icon } from "../ui/icons.js";
import { badge } from "../ui/notices.js";

/** @import { Seat } from "../core/keys.js" */

export const notAnInvitation = () =>
  t(
    "This address is not an invitation, and this browser has no seat for it. Open the link that your GM sent you.",
  );

/** @param {Seat} seat one that the server cannot be asked about is given the benefit of the doubt */
const check = ({ table, token }) =>
  send({ operation: "get_own_member", table, token }).catch(
    (error) => asFailure(error).status === 401 && markRefused(token),
  );

/**
 * Asks the server about each seat, since one can end while this browser is away.
 * @param {string} [table] by default, every table
 */
export function useSeats(table) {
  useStore(refusedTokens);
  const held = useStore(seats).filter((each) => !table || each.table === table);
  const working = usableSeats().filter((each) => held.includes(each));
  const tokens = held.map((each) => each.token);
  const { stale } = useQuery(tokens, () => Promise.all(working.map(check)));
  return { held, working, isChecking: stale && working.length > 0 };
}

/** @param {Seat[]} listed */
export const seatList = (listed) =>
  ul(
    "stack tight",
    listed.map(({ id, table, token, known }) =>
      li(
        { key: id },
        a(
          { class: "card seat", href: `#/table/${id}` },
          div(
            "grow",
            strong("", known?.table ?? table),
            known && small("muted", nameAndRole(known.member, known.role)),
          ),
          refusedTokens.value.includes(token) && badge(t("Signed out"), "warn"),
          icon("next"),
        ),
      ),
    ),
  );
