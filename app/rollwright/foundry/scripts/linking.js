/** What a GM does: linking the world to a table, and ending that. */

import { asProblem, call, checkServer, ifRefused, ifTokenRefused, Problem } from "./api.js";
import { ready, t } from "./page.js";
import { keepSeat, ownSeat, worldLink } from "./seats.js";

const INVITED = 100;

/** @param {string} server */
export async function linkNewTable(server) {
  await checkServer(server);
  const body = { name: ready().world.title, gm_name: ready().user.name };
  const { table, token } = await call({ server }, "create_table", body).catch(
    ifRefused(
      t("This server makes a table only with an API key. Make one in its console, and paste your link here."),
    ),
  );
  if (token) await linkWorld({ server, table: table.id, token });
}

/** @param {Seat} seat */
export async function linkWorld(seat) {
  const { allowed } = await call(seat, "sync_table").catch(ifTokenRefused);
  if (!allowed[seat.table]?.includes("add_member"))
    throw new Problem(t("Only the token of one of the table's GMs can link a world."));
  await keepSeat(seat);
  const { member, token } = await call(seat, "add_member", { name: "Foundry VTT", role: "spectator" });
  const { invitation, code } = await call(seat, "create_invitation", { role: "player", uses: INVITED });
  const isEnded = await endAccess();
  const { seq } = await call(seat, "get_table");
  await ready().settings.set("rollwright", "link", {
    id: foundry.utils.randomID(6),
    server: seat.server,
    table: seat.table,
    token: token ?? "",
    spectator: member.id,
    code: code ?? "",
    invitation: invitation.id,
    after: seq,
  });
  if (!isEnded) throw accessLeft();
}

export async function unlinkWorld() {
  const isEnded = await endAccess();
  await ready().settings.set("rollwright", "link", {});
  if (!isEnded) throw accessLeft();
}

const accessLeft = () =>
  new Problem(
    t(
      "Done, but the earlier link could not be ended. If its table still exists, delete its invitation and its spectator “Foundry VTT”.",
    ),
  );

/** Ends the code and the token that the world's users could read, and tells whether that worked. */
async function endAccess() {
  const [link, seat] = [worldLink(), ownSeat()];
  if (!link || !seat) return !link;
  const failures = await Promise.all([
    call(seat, "delete_invitation", { invitation_id: link.invitation }).catch(asProblem),
    call(seat, "remove_member", { member_id: link.spectator }).catch(asProblem),
  ]);
  return failures.every((failure) => !failure || failure.status === 404);
}
