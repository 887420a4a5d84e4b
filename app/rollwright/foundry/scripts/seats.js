/** Who this browser is at the table. A seat is a server, a table and one member's token. */

import { asProblem, call, ifTokenRefused, Problem } from "./api.js";
import { ready, t } from "./page.js";

/**
 * Every user can read this world setting. So its token is a spectator's, and its invitation a player's.
 * @returns {Link | null}
 */
export function worldLink() {
  const link = ready().settings.get("rollwright", "link");
  return "server" in link ? link : null;
}

/**
 * A client setting is shared by all the worlds and users of a browser.
 * @param {Seat} seat
 */
const keyOf = ({ table }) => [ready().world.id, ready().user.id, table].join(" ");

/** @returns {Seat | null} */
export function ownSeat(link = worldLink()) {
  const token = link && ready().settings.get("rollwright", "tokens")[keyOf(link)];
  return token ? { server: link.server, table: link.table, token } : null;
}

export const joinedElsewhere = () =>
  t(
    "You joined the table in another browser. Paste your link in the module's settings: the console has it there, or a GM can make you a new one.",
  );

export function requireSeat() {
  const seat = ownSeat();
  if (!seat)
    throw new Problem(
      hasJoined()
        ? joinedElsewhere()
        : t("You have not joined the table yet. Do that in the module's settings."),
    );
  return seat;
}

/** Whether this user has a member at the table, perhaps in another browser. */
export const hasJoined = () => ready().user.getFlag("rollwright", "joined") === worldLink()?.table;

/** @param {Seat} seat */
export async function keepSeat(seat) {
  const { settings, user } = ready();
  const tokens = { ...settings.get("rollwright", "tokens"), [keyOf(seat)]: seat.token };
  await settings.set("rollwright", "tokens", tokens);
  await user.setFlag("rollwright", "joined", seat.table);
}

/** @param {boolean} [another_person] whether to join even if a member has this user's name */
export async function join(another_person = false) {
  const link = worldLink();
  if (!link) return;
  const { name } = ready().user;
  await accept(link, { code: link.code, name, another_person }).catch((error) => {
    const text = {
      not_found: t(
        "This world's invitation is used up or deleted. A GM must link the world again, in the module's settings.",
      ),
      name_taken: t(
        "Someone at the table is called {name} already. In the module's settings, enter a pairing code if that is you, or else join as a new player.",
        { name },
      ),
    }[String(asProblem(error).code)];
    throw text ? new Problem(text) : error;
  });
}

/**
 * @param {Link} link
 * @param {Api["Acceptance"]} fields with an invitation's code or a pairing code
 */
export async function accept({ server, table }, fields) {
  const joined = await call({ server }, "accept_invitation", { ...fields, device: "Foundry VTT" });
  if (joined.table.id !== table) throw new Problem(t("This code is for another table than this world's."));
  await keepSeat({ server, table, token: String(joined.token) });
}

/** @type {(seat: Seat) => Promise<Api["Member"]>} */
export const memberOf = (seat) => call(seat, "get_own_member").catch(ifTokenRefused);

/** @param {Seat} seat */
export const consoleLink = ({ server, table, token }) => `${server}/#/join/${table}/${token}`;

/**
 * Takes the address as people copy it: with no scheme, or that of the manifest, the docs or a page of the console.
 * @param {string} typed
 */
export function readServer(typed) {
  const text = typed.normalize("NFKC").trim();
  const whole = text.includes("://") ? text : `${location.protocol}//${text}`;
  const url = !/\s/.test(text) && URL.canParse(whole) ? new URL(whole) : null;
  if (!url || !/^https?:$/.test(url.protocol) || url.username || url.password)
    throw new Problem(
      t("Write the server's address, such as https://dice.example, with no user name or password."),
    );
  return url.origin + url.pathname.replace(/(\/foundry\/module\.json|\/docs)?\/*$/, "");
}

/**
 * Reads a member's link from the console. Chat programs put brackets round a link, or a full stop after it.
 * @param {string} typed
 * @returns {Seat}
 */
export function readConsoleLink(typed) {
  const [, server, table, token] =
    typed.match(/(https?:\/\/[^\s#]+)#\/join\/([\w-]+)\/(rw_[\w-]{43})/i) ?? [];
  if (!server || !table || !token)
    throw new Problem(
      t(
        "This is not a member's whole link, which has #/join/ and a token in it. Copy yours in the console, under People.",
      ),
    );
  return { server: readServer(server), table, token };
}
