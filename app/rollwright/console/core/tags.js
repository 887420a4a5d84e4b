/** Elements as functions: `p("class", …children)` or `p({attributes}, …children)`. Strings stay text. */

import { h } from "preact";

/** @typedef {import("preact").JSX.IntrinsicElements} Elements */

/**
 * @template {keyof Elements} Name
 * @param {Name} name
 * @returns {(attributes: string | (Elements[Name] & {"data-summary"?: string, "data-seq"?: number}), ...children: Child[]) => Child}
 */
const tag =
  (name) =>
  (attributes, ...children) =>
    h(
      /** @type {string} */ (name),
      /** @type {object} */ (
        typeof attributes === "string" ? { class: attributes || undefined } : attributes
      ),
      ...children,
    );

export const a = tag("a");
export const article = tag("article");
export const button = tag("button");
export const caption = tag("caption");
export const code = tag("code");
export const details = tag("details");
export const dialog = tag("dialog");
export const div = tag("div");
export const fieldset = tag("fieldset");
export const footer = tag("footer");
export const form = tag("form");
export const h1 = tag("h1");
export const h2 = tag("h2");
export const h3 = tag("h3");
export const header = tag("header");
export const input = tag("input");
export const label = tag("label");
export const legend = tag("legend");
export const li = tag("li");
export const main = tag("main");
export const nav = tag("nav");
export const ol = tag("ol");
export const option = tag("option");
export const p = tag("p");
export const path = tag("path");
export const pre = tag("pre");
export const section = tag("section");
export const select = tag("select");
export const small = tag("small");
export const span = tag("span");
export const strong = tag("strong");
export const summary = tag("summary");
export const svg = tag("svg");
export const table = tag("table");
export const tbody = tag("tbody");
export const td = tag("td");
export const textarea = tag("textarea");
export const th = tag("th");
export const thead = tag("thead");
export const time = tag("time");
export const tr = tag("tr");
export const ul = tag("ul");

/** @param {(string | false | null | undefined)[]} names */
export const classes = (...names) => names.filter(Boolean).join(" ");
