/** Fields that are typed into. What is typed is never cut or corrected: the field says what is wrong. */

import { h } from "preact";
import { useId, useLayoutEffect, useRef, useState } from "preact/hooks";
import { t } from "../core/i18n.js";
import { mistyped, mistypedText, parseWholeNumber } from "../core/numbers.js";
import { button as buttonTag, div, input, label, small, textarea } from "../core/tags.js";
import { icon } from "./icons.js";

/** @typedef {import("preact").JSX.IntrinsicElements["input"]} InputAttributes */

/**
 * An input's label and its problem. A form is not submitted while any of its fields has a problem.
 * @param {string} name
 * @param {string | false | undefined} problem
 * @param {boolean} [untilSubmit] show the problem only after an attempt to submit
 */
function useLabelled(name, problem, untilSubmit = false) {
  const id = useId();
  const ref = useRef(/** @type {HTMLInputElement | null} */ (null));
  const [submitted, setSubmitted] = useState(false);
  useLayoutEffect(() => {
    ref.current?.setCustomValidity(problem || "");
    if (!problem) setSubmitted(false);
  }, [problem]);
  const shown = Boolean(problem) && (submitted || !untilSubmit);
  return {
    caption: [
      label({ class: "label", for: id }, name),
      shown && small({ id: `${id}-problem`, class: "field-problem", role: "alert" }, problem),
    ],
    attributes: {
      id,
      ref,
      autocomplete: "off",
      "aria-invalid": shown || undefined,
      "aria-describedby": shown ? `${id}-problem` : undefined,
      onInvalid: () => setSubmitted(true),
    },
  };
}

/**
 * @typedef {object} TextOptions
 * @property {boolean} [required]
 * @property {number} [maxLength] 200 unless given
 * @property {(text: string) => string | false} [check] gives any other problem
 * @property {string | false} [notReady] a passing problem, which is shown only after an attempt to submit
 * @property {boolean} [multiline]
 * @property {string} [placeholder]
 * @property {boolean} [readOnly]
 * @property {InputAttributes} [attributes]
 */

/** @param {Bound<string> & TextOptions & {name: string}} props */
function TextField({ name, value, onChange, disabled, required, maxLength = 200, check, ...more }) {
  const length = [...value].length;
  const blank = Boolean(required) && !value.trim();
  const tooLong =
    length > maxLength && t("At most {max} characters; this has {length}", { max: maxLength, length });
  const problem = blank ? t("Fill this in") : tooLong || check?.(value);
  const { caption, attributes } = useLabelled(name, problem || more.notReady, blank || !problem);
  const box = /** @type {typeof input} */ (more.multiline ? textarea : input)({
    ...attributes,
    value,
    disabled,
    placeholder: more.placeholder,
    readOnly: more.readOnly,
    "aria-required": required,
    onInput: (event) => onChange(event.currentTarget.value),
    ...Object(more.attributes),
  });
  return div(
    { class: "field wide", "data-summary": value.trim() ? `${name}: ${value}` : undefined },
    caption,
    box,
  );
}

/**
 * @param {string} name
 * @param {Bound<string>} bound
 * @param {TextOptions} [options]
 */
export const textField = (name, bound, options = {}) => h(TextField, { name, ...bound, ...options });

/**
 * The box is `type="text"`, because a browser's number box drops characters: "1,5" becomes 15.
 * @param {Bound<any> & {name: string, min: number, max: number, usual: number | null}} props
 */
function NumberField({ name, value, onChange, disabled, min, max, usual }) {
  const optional = usual === null;
  const wrongText = mistypedText(value);
  // A number stays as it was typed, such as "+3", until something else changes it.
  const [typed, setTyped] = useState({ text: "", value: /** @type {unknown} */ (undefined) });
  const text = wrongText ?? (typed.value === value ? typed.text : String(value ?? ""));
  const { caption, attributes } = useLabelled(
    name,
    wrongText !== undefined && t("A whole number from {min} to {max}", { min, max }),
  );

  /** @param {string} text */
  function type(text) {
    const number = parseWholeNumber(text);
    const value = number >= min && number <= max ? number : optional && !text.trim() ? null : mistyped(text);
    setTyped({ text, value });
    onChange(value);
  }

  /** @param {number} by */
  function step(by) {
    const from = parseWholeNumber(text);
    const next = Number.isNaN(from) ? Math.max(min, 0) + Math.min(by, 0) : from + by;
    type(optional && next < min ? "" : String(Math.min(Math.max(next, min), max)));
  }

  /** @param {number} by */
  const stepButton = (by) =>
    buttonTag(
      // The arrow keys do the same, so Tab skips it.
      { type: "button", tabIndex: -1, disabled, "aria-label": by > 0 ? "+1" : "−1", onClick: () => step(by) },
      icon(by > 0 ? "plus" : "minus"),
    );

  const box = input({
    ...attributes,
    type: "text",
    role: "spinbutton",
    inputMode: min < 0 ? undefined : "numeric",
    "aria-valuemin": min,
    "aria-valuemax": max,
    "aria-valuenow": typeof value === "number" ? value : undefined,
    placeholder: optional ? "—" : undefined,
    value: text,
    disabled,
    onInput: (event) => type(event.currentTarget.value),
    onKeyDown(event) {
      const by = { ArrowUp: 1, ArrowDown: -1 }[event.key];
      if (!by || event.isComposing) return;
      event.preventDefault();
      step(by);
    },
  });
  return div(
    { class: "field", "data-summary": value === usual ? undefined : `${name}: ${text}` },
    caption,
    div("stepper", stepButton(-1), box, stepButton(1)),
  );
}

/**
 * @param {string} name
 * @param {Bound<number>} bound
 * @param {number} min
 * @param {number} max
 * @param {number} [usual] the value that `moreFields` need not mention
 */
export const numberField = (name, bound, min, max, usual = 0) =>
  h(NumberField, { name, ...bound, min, max, usual });

/**
 * @param {string} name
 * @param {Bound<number | null>} bound
 * @param {number} min
 * @param {number} max
 */
export const optionalNumberField = (name, bound, min, max) =>
  h(NumberField, { name, ...bound, min, max, usual: null });

/**
 * The items of a list typed with commas of any script.
 * @param {string} text
 */
export const splitList = (text) =>
  text
    .split(/[,，、]/)
    .map((item) => item.trim())
    .filter(Boolean);
