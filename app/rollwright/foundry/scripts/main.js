/** Where the module meets Foundry: its settings and its hooks. */

import { asProblem } from "./api.js";
import { showHere } from "./cards.js";
import { takeLine } from "./commands.js";
import { follow } from "./feed.js";
import { fill, refill, throwHiddenDice } from "./filling.js";
import { ready, translatable } from "./page.js";
import { claimTurn, removeTwins } from "./posting.js";
import { hasJoined, join, joinedElsewhere, ownSeat, worldLink } from "./seats.js";
import { SettingsScreen } from "./settings-screen.js";

let following = new AbortController();

async function start() {
  following.abort();
  following = new AbortController();
  const [link, { signal }] = [worldLink(), following];
  if (!link) return;
  await claimTurn();
  follow(link, signal);
  // In a second browser, joining again would part the user from their characters.
  if (!ownSeat() && hasJoined()) await showHere(joinedElsewhere());
  else if (!ownSeat()) await join().catch((error) => showHere(asProblem(error).message));
}

Hooks.once("init", () => {
  const { settings } = ready();
  const unlisted = { config: false, type: Object, default: {} };
  settings.register("rollwright", "link", { ...unlisted, scope: "world", onChange: start });
  settings.register("rollwright", "tokens", { ...unlisted, scope: "client", onChange: refill });
  settings.registerMenu("rollwright", "screen", {
    name: "Rollwright",
    label: translatable("Table and token"),
    hint: translatable("Link this world to a table, or find out what is wrong."),
    icon: "fa-solid fa-dice-d10",
    type: SettingsScreen,
    restricted: false,
  });
});

Hooks.once("ready", () => {
  // Added this late, it comes after the hooks of most other modules, which keep their own commands.
  Hooks.on("chatMessage", takeLine);
  start();
});

Hooks.on("renderChatMessageHTML", (message, html) => {
  if (!message.flags.rollwright) return;
  fill(message, html);
  removeTwins(html);
});
Hooks.on("createChatMessage", (message) => void throwHiddenDice(message));
