/** The page around the three views. */

import { h, render } from "preact";
import { useLayoutEffect } from "preact/hooks";
import { BuildView } from "./build/view.js";
import { useStore } from "./core/hooks.js";
import { LANGUAGES, locale, t } from "./core/i18n.js";
import { apiKey, keyPrompt, seats } from "./core/keys.js";
import { isOutdated } from "./core/release.js";
import { route } from "./core/router.js";
import { stored } from "./core/store.js";
import { a, div, footer, header, main, nav, span } from "./core/tags.js";
import { RollView } from "./roll/view.js";
import { Joining } from "./table/joining.js";
import { Lobby } from "./table/lobby.js";
import { PairingForm } from "./table/pairing.js";
import { ProofPage } from "./table/proof-page.js";
import { TableView } from "./table/view.js";
import { button } from "./ui/buttons.js";
import { DialogHost } from "./ui/dialogs.js";
import { selectField } from "./ui/fields.js";
import { icon } from "./ui/icons.js";
import { KeyPrompt } from "./ui/key-prompt.js";
import { notice } from "./ui/notices.js";
import { installTapGuard } from "./ui/tap-guard.js";

/** Empty follows the system. */
const theme = stored("theme", "");
/** The Table link leads back to the table that was open last. */
let lastSeat = "";

const viewNames = () => ({ roll: t("Roll"), build: t("Build"), table: t("Table") });

function switchTheme() {
  const system = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
  const next = (theme.value || system) === "dark" ? "light" : "dark";
  theme.set(next === system ? "" : next);
}

/** @param {"roll" | "build" | "table"} view */
function pageHeader(view) {
  /**
   * @param {typeof view} name
   * @param {import("./ui/icons.js").Icon} iconName
   */
  const link = (name, iconName, rest = "") =>
    a(
      { href: `#/${name}${rest}`, "aria-current": name === view ? "page" : undefined },
      icon(iconName),
      viewNames()[name],
    );
  const backToTable = view !== "table" && lastSeat ? `/${lastSeat}` : "";
  return header(
    "page-header",
    a({ class: "brand", href: "#/roll" }, h("img", { src: "console/icon.svg", alt: "" }), "Rollwright"),
    nav(
      { "aria-label": t("Views") },
      link("roll", "die"),
      link("build", "ladder"),
      link("table", "people", backToTable),
    ),
    div(
      "preferences",
      selectField(
        t("Language"),
        { value: locale.value, onChange: (tag) => locale.set(tag) },
        Object.entries(LANGUAGES),
      ),
      button(t("Light or dark"), switchTheme, { kind: "quiet", icon: "contrast", iconOnly: true }),
    ),
  );
}

function App() {
  const { view: asked, seat: seatId, table, proof } = useStore(route);
  const invited = asked === "invitation" || asked === "pair";
  const view = invited || proof ? "table" : asked === "build" || asked === "table" ? asked : "roll";
  const seat = useStore(seats).find((each) => each.id === seatId);
  const [language, scheme, key] = [useStore(locale), useStore(theme), useStore(apiKey)];
  const asksForKey = useStore(keyPrompt) === "open" && !seat && !invited;
  if (view === "table") lastSeat = seat?.id ?? "";

  useLayoutEffect(() => {
    document.documentElement.lang = language;
    document.documentElement.dataset.theme = scheme;
    document.title = `${seat?.known?.table ?? viewNames()[view]} · Rollwright`;
  });

  return [
    pageHeader(view),
    main(
      "stack",
      useStore(isOutdated) &&
        notice(
          "accent",
          t("The server has been upgraded. Reload the page to get the new console."),
          button(t("Reload"), () => location.reload(), { kind: "small" }),
        ),
      asksForKey && h(KeyPrompt, {}),
      view === "roll" && h(RollView, {}),
      view === "build" && h(BuildView, {}),
      asked === "invitation" && h(Joining, { key: table, table }),
      asked === "pair" &&
        h(PairingForm, { key: seatId, title: t("A seat from another device"), code: seatId }),
      proof && h(ProofPage, proof),
      asked === "table" && (seat ? h(TableView, { key: seat.token, seat }) : h(Lobby, { seatId })),
    ),
    footer(
      "page-footer",
      span("", t("Exact odds, shared tables, and dice that anyone can check.")),
      a({ href: "docs" }, t("API reference")),
      key && button(t("Forget the API key"), () => apiKey.set(""), { kind: "quiet small", icon: "key" }),
    ),
    h(DialogHost, {}),
  ];
}

installTapGuard();
render(h(App, {}), /** @type {HTMLElement} */ (document.getElementById("app")));
