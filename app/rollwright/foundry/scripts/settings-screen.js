/** The settings screen: what works, what is wrong, and the ways to put it right. */

import { asProblem, checkServer, LOOPBACK, Problem } from "./api.js";
import { tableOf } from "./feed.js";
import { linkNewTable, linkWorld, unlinkWorld } from "./linking.js";
import { element, ready, t } from "./page.js";
import * as seats from "./seats.js";

/** @param {string} text */
const fault = (text) => element("p", { role: "alert" }, text);

/** @param {() => Promise<string>} check */
const finding = (check) =>
  check().then(
    (text) => element("p", { role: "status" }, text),
    (error) => fault(asProblem(error).message),
  );

/** @param {Link} link */
async function findings(link) {
  const { server } = link;
  const reached = await finding(async () =>
    t("Rollwright {version} answers at {server}.", { server, version: await checkServer(server) }),
  );
  if (reached.role === "alert") return [reached];
  const table = finding(async () =>
    t("This world is linked to the table “{table}”.", { table: (await tableOf(link)).name }),
  );
  const member = finding(async () => {
    const { name, role } = await seats.memberOf(seats.requireSeat());
    if (role === "gm") return t("You are {name}, a GM.", { name });
    return role === "player"
      ? t("You are {name}, a player.", { name })
      : t("You are {name}, a spectator.", { name });
  });
  return [reached, await table, await member];
}

/** @param {string} typed */
async function useLink(typed) {
  const [pasted, link] = [seats.readConsoleLink(typed), seats.worldLink()];
  const { isGM } = ready().user;
  if (isGM && (pasted.table !== link?.table || pasted.server !== link.server)) return linkWorld(pasted);
  if (pasted.table !== link?.table) throw new Problem(t("This link is for another table than this world's."));
  const seat = { ...pasted, server: link.server };
  await seats.memberOf(seat);
  await seats.keepSeat(seat);
}

export class SettingsScreen extends foundry.applications.api.ApplicationV2 {
  /** @override */
  static DEFAULT_OPTIONS = {
    id: "rollwright-settings",
    classes: ["rollwright-settings"],
    window: { title: "Rollwright" },
    position: { width: 520 },
  };

  #typed = { link: "", code: "", server: ready().modules.get("rollwright")?.url ?? "" };
  #failure = "";
  #isBusy = false;

  /** @param {() => unknown} action */
  async #run(action) {
    if (this.#isBusy) return;
    this.#isBusy = true;
    this.#failure = "";
    try {
      await action();
      Object.assign(this.#typed, { link: "", code: "" });
    } catch (error) {
      this.#failure = asProblem(error).message;
    } finally {
      this.#isBusy = false;
    }
    await this.render();
  }

  /** @type {(label: string, action: () => unknown) => HTMLElement} */
  #button = (label, action) => element("button", { type: "button", onclick: () => this.#run(action) }, label);

  /**
   * @param {"link" | "code" | "server"} name
   * @param {(typed: string) => unknown} action
   */
  #form(name, action) {
    const { label, hint, verb } = {
      link: {
        label: t("Your link"),
        hint: t("In Rollwright's console, it is People → My link. Keep it secret."),
        verb: t("Use this link"),
      },
      code: {
        label: t("Pairing code"),
        hint: t("Get a code under People → Pairing code on your other device, or ask a GM for one."),
        verb: t("Sign in"),
      },
      server: {
        label: t("The server's address"),
        hint: t("Every player's browser must be able to reach it."),
        verb: t("Make a new table"),
      },
    }[name];
    const type = name === "link" ? "password" : "text"; // many GMs share their screen
    const input = element("input", { type, value: this.#typed[name], required: true, autocomplete: "off" });
    input.oninput = () => Object.assign(this.#typed, { [name]: input.value });
    /** @param {Event} event */
    const onsubmit = (event) => {
      event.preventDefault();
      this.#run(() => action(input.value));
    };
    return element(
      "form",
      { onsubmit },
      element("label", {}, label, input),
      element("p", { className: "hint" }, hint),
      element("button", { type: "submit" }, verb),
    );
  }

  /**
   * @override
   * @returns {Promise<HTMLElement>}
   */
  async _renderHTML() {
    const [link, seat, { isGM }] = [seats.worldLink(), seats.ownSeat(), ready().user];
    const found = link
      ? await findings(link)
      : [
          element(
            "p",
            {},
            isGM
              ? t("This world is not linked to a table yet. Paste your link to one, or make a new one.")
              : t("This world is not linked to a table yet. A GM can link it here."),
          ),
        ];
    const lacksMember = link && found[2]?.role === "alert";
    const isLocal = isGM && link && LOOPBACK.test(new URL(link.server).hostname);
    return element(
      "div",
      { className: "standard-form" },
      ...found,
      isLocal &&
        element(
          "p",
          { className: "hint" },
          t("That address leads to this computer, so users on other computers cannot reach it."),
        ),
      this.#failure && fault(this.#failure),
      link &&
        element(
          "div",
          { className: "rollwright-buttons" },
          this.#button(t("Check again"), () => {}),
          seat &&
            this.#button(t("Open the console"), () =>
              window.open(seats.consoleLink(seat), "_blank", "noopener"),
            ),
          lacksMember && this.#button(t("Join as a new player"), () => seats.join(true)),
          isGM && seat && this.#button(t("Link again"), () => linkWorld(seat)),
          isGM && this.#button(t("Unlink"), unlinkWorld),
        ),
      lacksMember && this.#form("code", (code) => seats.accept(link, { code })),
      (link || isGM) && this.#form("link", useLink),
      !link && isGM && this.#form("server", (typed) => linkNewTable(seats.readServer(typed))),
    );
  }

  /**
   * @override
   * @param {HTMLElement} drawn
   * @param {HTMLElement} content
   */
  _replaceHTML(drawn, content) {
    content.replaceChildren(drawn);
  }
}
