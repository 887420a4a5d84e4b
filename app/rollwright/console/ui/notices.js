/** Badges, and the states in which there is nothing else to show: empty, loading and failed. */

import { t } from "../core/i18n.js";
import { keyPrompt } from "../core/keys.js";
import { classes, div, p, small, span, strong } from "../core/tags.js";
import { button } from "./buttons.js";
import { icon } from "./icons.js";
import { inView } from "./in-view.js";

/** @import { Icon } from "./icons.js" */
const FAULTS_IN_A_TEXT = 5;

/** @typedef {"good" | "bad" | "warn" | "accent" | ""} Tone */

/**
 * @param {string} text
 * @param {Tone} [tone]
 * @param {Icon} [iconName]
 */
export const badge = (text, tone = "", iconName) =>
  span(classes("badge", tone), iconName && icon(iconName), text);

/**
 * @param {Tone} tone
 * @param {Child} text
 * @param {Child} [action]
 */
export const notice = (tone, text, action) =>
  div(
    { class: `notice ${tone}`, role: tone === "bad" ? "alert" : "status" },
    icon("warning"),
    div("grow", text),
    action,
  );

/**
 * @param {Icon} iconName
 * @param {string} title
 * @param {string} hint
 * @param {Child[]} actions
 */
export const empty = (iconName, title, hint, ...actions) =>
  div("empty", icon(iconName), strong("", title), p("", hint), actions.length > 0 && div("row", ...actions));

export const loading = () =>
  div({ class: "empty loading", role: "status" }, icon("die"), p("", t("Loading…")));

/**
 * The server's words for a player. What it sets in backticks is there to be typed, and is put in quotes.
 * @param {{for_people?: string | null, text?: string | null, detail?: string}} fault a problem, violation or warning
 */
export const textOf = ({ for_people, text, detail }) =>
  (for_people ?? text ?? detail ?? "").replace(/`([^`]+)`/g, (_, name) => t("“{name}”", { name }));

/** @param {Api["Violation"]} violation */
export const namedViolationText = (violation) =>
  violation.aspect === null ? textOf(violation) : `${violation.aspect}: ${textOf(violation)}`;

/**
 * A failure in the server's words, and the faults that those have no room for.
 * @param {{failure?: import("../core/http.js").Failure, retry?: () => void}} outcome
 * @param {Child} [explanation]
 */
export function failureNotice({ failure, retry }, explanation) {
  if (!failure) return null;
  const { code, violations = [] } = failure.problem;
  const message = textOf(failure.problem);
  const others = violations.slice(FAULTS_IN_A_TEXT).map(namedViolationText);
  const action =
    code === "keyNeeded"
      ? button(t("Enter the key"), () => keyPrompt.set("open"), { kind: "small" })
      : failure.temporary && retry && button(t("Try again"), retry, { kind: "small" });
  return notice("bad", [p("", message), others.map((each) => small("", each)), explanation], action);
}

/**
 * The failure of a press, to be placed directly after its button.
 * @param {Task<any>} task
 * @param {Child} [explanation]
 */
export const taskFailure = (task, explanation) =>
  task.failure && inView(task.failure, failureNotice(task, explanation));

/** For a dialog that gives an address to open on another device. */
export const localWarning = () =>
  /^(localhost|127\.|\[::1\])/.test(location.hostname) &&
  notice(
    "warn",
    t(
      "This address works only on this computer. For other devices, open the console at the server’s network address.",
    ),
  );
