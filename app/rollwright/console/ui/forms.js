/** Forms, and the groups of fields in them. */

import { h } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { t } from "../core/i18n.js";
import { details, div, fieldset, form, legend, span, summary } from "../core/tags.js";

/** @param {Child[]} children */
export const fields = (...children) => div("fields", ...children);

/**
 * @param {string} name
 * @param {Child[]} children
 */
export const group = (name, ...children) => fieldset("group", legend("", name), fields(...children));

/** @param {{children?: Child}} props */
function MoreFields({ children }) {
  const element = useRef(/** @type {HTMLDetailsElement | null} */ (null));
  const [inUse, setInUse] = useState("");
  useLayoutEffect(() => {
    const set = element.current?.querySelectorAll("[data-summary]") ?? [];
    setInUse([...set].map((field) => field.getAttribute("data-summary")?.slice(0, 80)).join(" · "));
  });
  return details(
    { ref: element, class: "more" },
    summary("", t("More"), inUse && span("in-use", inUse)),
    fields(children),
  );
}

/**
 * Rarer fields, folded away. While it is closed, it lists those that are set, so that none counts unseen.
 * @param {Child[]} children
 */
export const moreFields = (...children) => h(MoreFields, {}, ...children);

/** @param {HTMLFormElement} element */
function showFirstProblem(element) {
  const box = /** @type {HTMLInputElement} */ (element.querySelector(":is(input, textarea):invalid"));
  for (const fold of element.querySelectorAll("details")) fold.open ||= fold.contains(box);
  box.focus();
  box.closest(".field")?.scrollIntoView({ block: "nearest" }); // with its label and its problem
}

/**
 * A form that submits only if no field has a problem. The browser's own messages are not used, because
 * they are in the browser's language.
 * @param {string} className
 * @param {() => void} onSubmit
 * @param {Child[]} children
 */
export const formElement = (className, onSubmit, ...children) =>
  form(
    {
      class: className,
      noValidate: true,
      onSubmit(event) {
        event.preventDefault();
        if (event.currentTarget.checkValidity()) onSubmit();
        else showFirstProblem(event.currentTarget);
      },
    },
    ...children,
  );
