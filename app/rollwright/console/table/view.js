/** Table: one seat's whole view. Every panel stays mounted, so nothing typed is lost by looking at another. */

import { h } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";
import { challengesTo, challengeText, goToDefence } from "../aspects/challenges.js";
import { useStore } from "../core/hooks.js";
import { t } from "../core/i18n.js";
import { nameAndRole } from "../core/labels.js";
import {
  a,
  button as buttonTag,
  classes,
  div,
  h1,
  h2,
  header,
  nav,
  p,
  section,
  span,
  strong,
} from "../core/tags.js";
import { askedOf } from "../d10/prompts.js";
import { button } from "../ui/buttons.js";
import { icon } from "../ui/icons.js";
import { badge, empty, loading, notice } from "../ui/notices.js";
import { Entries, faultText } from "./entries.js";
import { showInvitations } from "./invitations.js";
import { openSession } from "./opening.js";
import { PairingForm } from "./pairing.js";
import { Scene, Sheets } from "./panels.js";
import { People, SeatsToGive } from "./people.js";
import { Receipt } from "./receipt.js";
import { Roller, TableCommandLine } from "./roller.js";
import { editSettings, leave, TableControls } from "./settings.js";
import { storyControls } from "./story.js";

const FIRST_FRAME_MS = 50;

const TABS = /** @type {const} */ ({
  scene: "flag",
  roll: "die",
  sheets: "sheet",
  people: "people",
  log: "list",
});

/** @typedef {keyof typeof TABS} Tab */

/** @param {Tab} tab */
const tabName = (tab) =>
  ({ scene: t("Scene"), roll: t("Dice"), sheets: t("Sheets"), people: t("People"), log: t("Log") })[tab];

/** @param {Session} session */
function tableHeading(session) {
  const { table, me, phase } = session;
  return header(
    "heading table-heading",
    div(
      "grow",
      h1("", table.name),
      div(
        "row",
        span("muted", nameAndRole(me.name, me.role)),
        phase === "live" && badge(t("Live"), "good", "bolt"),
        a({ href: "#/table" }, t("Your tables")),
      ),
    ),
    session.may("update_table") &&
      div(
        "row",
        button(t("Invite"), () => showInvitations(session), { icon: "invite" }),
        button(t("House rules"), () => editSettings(session), { icon: "sliders", iconOnly: true }),
      ),
  );
}

/** @param {Session} session */
function alarm({ log, sync }) {
  const faults = log.alarms.slice(0, 3).map(([seq, fault]) => p("", `#${seq}: ${faultText(fault)}`));
  const noted = button(t("I have seen this"), () => sync.acknowledge(), { kind: "small" });
  return (
    faults.length > 0 &&
    div(
      "alarm",
      notice("bad", [
        strong("", t("The dice at this table failed a check")),
        faults,
        p(
          "",
          t(
            "The server, or something on the way, changed a roll, or the table was restored from a backup. Tell your group.",
          ),
        ),
        noted,
      ]),
    )
  );
}

/** @param {{session: Session}} props */
function Game({ session }) {
  const [chosenTab, setTab] = useState(/** @type {Tab} */ ("scene"));
  // The other panels wait until the open one has been painted, as they take most of the time. An effect
  // with no timer would run too soon, since another render comes before that frame.
  const [isPainted, setPainted] = useState(false);
  useLayoutEffect(() => void setTimeout(setPainted, FIRST_FRAME_MS, true), []);
  const mayRoll = session.may("roll_table_check");
  const tabs = /** @type {Tab[]} */ (Object.keys(TABS)).filter((name) => name !== "roll" || mayRoll);
  const tab = tabs.includes(chosenTab) ? chosenTab : "scene";
  const drafts = [
    ...session.characters.filter((each) => !each.approved && session.may("approve_character", each)),
    ...session.d10Characters.filter((each) => !each.approved && session.may("approve_d10_character", each)),
    ...session.entries.filter((each) => session.may("approve_d10_entry", each)),
  ].length;
  const challenges = challengesTo(session);
  const asked = askedOf(session).filter(({ character }) => character.owner === session.me.id);
  const waiting = challenges.length + asked.length;
  const latest = session.log.events.at(-1);

  /** @param {Tab} name */
  function openTab(name) {
    setTab(name);
    scrollTo(0, 0);
  }
  function openDefence() {
    openTab("scene");
    goToDefence();
  }
  /** @param {Tab} name */
  const tabButton = (name) =>
    buttonTag(
      { type: "button", class: `tab-${name}`, "aria-pressed": name === tab, onClick: () => openTab(name) },
      icon(TABS[name]),
      span("", tabName(name)),
      name === "sheets" && drafts > 0 && span({ class: "count", title: t("Awaits approval") }, drafts),
      name === "scene" && waiting > 0 && span({ class: "count", title: t("Waiting for an answer") }, waiting),
    );
  /** @type {(name: Tab, ...children: Child[]) => Child} */
  const panel = (name, ...children) =>
    section(
      { class: classes(`stack panel panel-${name}`, name === tab && "open"), "aria-label": tabName(name) },
      ...(isPainted || name === tab ? children : []),
    );

  return [
    tableHeading(session),
    !mayRoll && p("muted", t("You are watching. To roll, ask a GM to make you a player.")),
    div(
      "banners stack tight",
      alarm(session),
      challenges[0] &&
        tab !== "scene" &&
        notice(
          "accent",
          challengeText(session, challenges[0].challenge),
          button(t("Choose a defence"), openDefence, { kind: "small" }),
        ),
      asked[0] &&
        tab !== "scene" &&
        notice(
          "accent",
          asked[0].text,
          button(t("verb|Answer"), () => openTab("scene"), { kind: "small" }),
        ),
      session.phase === "offline" &&
        notice("warn", t("The connection is lost. Trying again: you will miss nothing.")),
    ),
    div(
      { key: "game", class: `game showing-${tab}` },
      nav({ class: "tabs", "aria-label": t("Table") }, tabs.map(tabButton)),
      panel("scene", h(SeatsToGive, { session }), h(Scene, { session })),
      panel("roll", mayRoll && h(Roller, { session })),
      panel("sheets", h(Sheets, { session })),
      panel("people", h(People, { session }), h(TableControls, { session })),
      panel(
        "log",
        h2("visually-hidden", t("Log")),
        mayRoll && h(TableCommandLine, { session }),
        storyControls(session),
        h(Entries, { session }),
      ),
    ),
    h(Receipt, { session }),
    div("visually-hidden", p({ role: "status" }, latest && latest.seq > session.log.openedAt && latest.text)),
  ];
}

/** @param {{seat: import("../core/keys.js").Seat}} props */
export function TableView({ seat }) {
  const [session] = useState(() => openSession(seat));
  useLayoutEffect(() => () => session.close(), []);
  useStore(session.changed);
  const { phase } = session;
  if (phase === "revoked" || phase === "gone") {
    const forget = button(t("Forget this table"), () => leave(seat), { kind: "primary" });
    // A link that never worked in this browser may only be mistyped.
    const cause = phase === "revoked" && !seat.known ? "unrecognised" : phase;
    const { title, hint } = {
      gone: { title: t("There is no such table"), hint: t("It was deleted, or the link is wrong.") },
      revoked: {
        title: t("This link no longer works"),
        hint: t(
          "It was replaced, you were removed, or the table was deleted. Use your newest link, or ask a GM for one.",
        ),
      },
      unrecognised: {
        title: t("The server does not know this link"),
        hint: t(
          "It may be mistyped, or it was replaced, or the table was deleted. Check it, or ask for a new link.",
        ),
      },
    }[cause];
    return [
      h1("", seat.known?.table ?? t("Table")),
      empty("key", title, hint, forget),
      cause !== "gone" && h(PairingForm, { title: t("A seat from another device") }),
    ];
  }
  if (session.ready) return h(Game, { session });
  return phase === "offline"
    ? empty(
        "warning",
        t("The table is out of reach"),
        t("The connection is lost. Trying again: you will miss nothing."),
      )
    : loading();
}
