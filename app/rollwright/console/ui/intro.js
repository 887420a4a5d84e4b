import { div, h1, header, p } from "../core/tags.js";

/** @type {(title: string, hint: string, beside?: Child) => Child} the top of a view */
export const intro = (title, hint, beside) =>
  header("intro", div("", h1("", title), p("muted", hint)), beside);
