/** Keeping a control and its answer on the screen together, which takes some care on a phone. */

import { h } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { Store } from "../core/store.js";
import { div } from "../core/tags.js";

const narrow = matchMedia("(width < 52rem)");
/** Whether the views have one column. The width is the one in the CSS. */
export const isNarrow = new Store(narrow.matches);
narrow.addEventListener("change", () => isNarrow.set(narrow.matches));

/** @typedef {object | false | undefined} Cause */

/** An answer that comes back, as after an undo, must not move the page again. */
const scrolledFor = new WeakSet();

/** @param {{cause: Cause, children?: Child}} props */
function InView({ cause, children }) {
  const element = useRef(/** @type {HTMLDivElement | null} */ (null));
  useLayoutEffect(() => {
    // The same answer can also be in a panel that is closed.
    if (!cause || scrolledFor.has(cause) || !element.current?.checkVisibility()) return;
    scrolledFor.add(cause);
    element.current.previousElementSibling?.scrollIntoView({ block: "nearest" });
    element.current.scrollIntoView({ block: "nearest" });
  }, [cause]);
  return div({ ref: element, class: "stack tight" }, children);
}

/**
 * An answer, to be placed directly after its control. If both do not fit, the answer is what is seen.
 * @param {Cause} cause the page scrolls once for each object given here
 * @param {Child[]} children
 */
export const inView = (cause, ...children) => h(InView, { cause }, ...children);

/**
 * The end of a long form. On a phone it stays on the screen, with a short form of the odds or the price.
 * @param {Child} summary repeats what is elsewhere on the page
 * @param {Child} [control]
 */
export const pinnedBar = (summary, control) =>
  div("pinned", control, div({ class: "pinned-summary", "aria-hidden": true }, summary));
