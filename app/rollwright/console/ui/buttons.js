import { useState } from "preact/hooks";
import { t } from "../core/i18n.js";
import { button as buttonTag, classes, span } from "../core/tags.js";
import { icon } from "./icons.js";

/**
 * @typedef {object} ButtonOptions
 * @property {string} [kind] any of primary, quiet, danger and small
 * @property {import("./icons.js").Icon} [icon]
 * @property {boolean} [iconOnly] show only the icon
 * @property {boolean} [busy] unlike `disabled`, this keeps the keyboard's focus
 */

/**
 * @param {string} text
 * @param {(() => void) | "submit"} onPress
 * @param {ButtonOptions} [options]
 */
export const button = (text, onPress, options = {}) =>
  buttonTag(
    {
      type: onPress === "submit" ? "submit" : "button",
      class: classes("button", options.kind, options.iconOnly && "icon-only"),
      title: options.iconOnly ? text : undefined,
      "aria-disabled": options.busy || undefined,
      onClick: onPress === "submit" || options.busy ? undefined : () => onPress(),
    },
    options.icon && icon(options.icon),
    span(options.iconOnly ? "visually-hidden" : "", text),
  );

/** @param {() => void} close */
export const closeButton = (close) =>
  button(t("Close"), close, { kind: "quiet", icon: "cross", iconOnly: true });

/**
 * Over plain http there is no clipboard API, but a selection can still be copied.
 * @param {string} text
 */
async function copy(text) {
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    const focused = document.activeElement;
    const holder = Object.assign(document.createElement("textarea"), {
      value: text,
      className: "visually-hidden",
    });
    (document.querySelector("dialog[open]") ?? document.body).append(holder);
    holder.select();
    const copied = document.execCommand("copy");
    holder.remove();
    if (focused instanceof HTMLElement) focused.focus();
    return copied;
  }
}

/** @param {{label: string, text: string, kind?: string}} props */
export function CopyButton({ label, text, kind }) {
  const [copied, setCopied] = useState(/** @type {boolean | null} */ (null));
  async function onPress() {
    setCopied(await copy(text));
    setTimeout(() => setCopied(null), 2000);
  }
  const caption = copied === null ? label : copied ? t("Copied") : t("Select it and copy");
  return span({ "aria-live": "polite" }, button(caption, onPress, { kind, icon: copied ? "check" : "copy" }));
}
