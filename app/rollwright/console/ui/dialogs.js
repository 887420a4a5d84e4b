/** The modal dialog. It is outside every view, so that a live update cannot close it while someone types. */

import { h } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { useForm, useStore } from "../core/hooks.js";
import { t } from "../core/i18n.js";
import { Press } from "../core/press.js";
import { Store } from "../core/store.js";
import { dialog, div, h2, header } from "../core/tags.js";
import { useTask } from "../core/task.js";
import { button, closeButton } from "./buttons.js";
import { fields, formElement } from "./forms.js";
import { notice, taskFailure } from "./notices.js";

/** @typedef {{id: number, title: string, content: Child, wide: boolean, edited?: boolean, typed?: boolean}} Shown */

const shown = new Store(/** @type {Shown | null} */ (null));
/** The dialog that was to be closed while it had work to lose. */
const askedToClose = new Store(/** @type {Shown | null} */ (null));
let opened = 0;

/**
 * @param {string} title
 * @param {Child} content
 */
export const showDialog = (title, content, wide = false) => shown.set({ id: ++opened, title, content, wide });

const closeDialog = () => shown.set(null);

const hasWork = () => shown.value?.edited || shown.value?.typed;

/** @param {Event} [event] of Escape or Back */
function closeOrAsk(event) {
  if (!hasWork()) return closeDialog();
  event?.preventDefault();
  askedToClose.set(shown.value);
}

addEventListener("beforeunload", (event) => hasWork() && event.preventDefault());

/** The address of an extra step in the history for Back to take, since Safari leaves a page without asking. */
let spareStep = "";

function guardWork(address = location.href) {
  if (spareStep || !hasWork()) return;
  spareStep = address;
  history.pushState(null, "", address);
}

// This comes before `hashchange`, so the router finds the address put back.
addEventListener("popstate", (event) => {
  const address = spareStep;
  spareStep = "";
  // A step that has outlived its dialog must not cost a second press.
  if (!shown.value && address === location.href) return history.back();
  closeOrAsk(event);
  guardWork(address);
});

const closeQuestion = () =>
  div(
    "close-question",
    notice(
      "warn",
      t("Close this, and lose what you have entered?"),
      div(
        "row",
        button(t("Discard"), closeDialog, { kind: "small" }),
        button(t("Keep editing"), () => askedToClose.set(null), { kind: "small" }),
      ),
    ),
  );

export function DialogHost() {
  const current = useStore(shown);
  const asks = useStore(askedToClose) === current;
  const element = useRef(/** @type {HTMLDialogElement | null} */ (null));
  useLayoutEffect(() => {
    if (!current) return element.current?.close();
    if (!element.current?.open) element.current?.showModal();
    /** @type {HTMLInputElement | HTMLTextAreaElement | null | undefined} */
    const box =
      element.current?.querySelector("input:not([type])") ?? element.current?.querySelector("textarea");
    // A phone's keyboard hides half of a long form, so it comes up only for a text that must be typed.
    const isOptional = box?.value && (box.form?.querySelectorAll(".field").length ?? 0) > 1;
    if (!(isOptional && matchMedia("(pointer: coarse)").matches)) box?.focus();
  }, [current]);
  return dialog(
    {
      ref: element,
      class: current?.wide ? "wide" : "",
      "aria-labelledby": "dialog-title",
      onCancel: closeOrAsk,
      onClose(event) {
        if (event.currentTarget.open) return;
        // A browser lets a page cancel only one Escape in a row.
        closeOrAsk(event);
        if (shown.value) event.currentTarget.showModal();
      },
      onInput({ target }) {
        // A pasted text may not have reached the form's values.
        if (current && target instanceof HTMLTextAreaElement) current.typed = Boolean(target.value.trim());
        guardWork();
        if (asks) askedToClose.set(null);
      },
    },
    current &&
      div(
        { key: current.id, class: "stack" },
        header("heading", h2({ id: "dialog-title" }, current.title), closeButton(closeOrAsk)),
        asks && closeQuestion(),
        current.content,
      ),
  );
}

/**
 * @template Values
 * @typedef {object} FormDialog
 * @property {string} title
 * @property {string} verb what its button says
 * @property {Values} initial
 * @property {(form: Form<Values>) => Child} fields
 * @property {(values: Values, press: Press) => Promise<unknown>} submit
 * @property {(failure: import("../core/http.js").Failure) => Child} [explain] adds to a failure's text
 * @property {boolean} [wide]
 * @property {boolean} [danger]
 */

/** @param {FormDialog<any>} options */
function DialogForm(options) {
  const own = useRef(shown.value).current;
  const form = useForm(options.initial);
  const task = useTask(form.values);
  // The same values are the same press, even after an edit that was taken back.
  const [presses] = useState(() => /** @type {Map<string, Press>} */ (new Map()));
  const entered = JSON.stringify(form.values);
  if (own) own.edited = entered !== JSON.stringify(options.initial);
  guardWork();
  function pressButton() {
    if (!presses.has(entered)) presses.set(entered, new Press(true));
    task.run(submit, presses.get(entered));
  }
  /** @param {Press} press */
  async function submit(press) {
    await options.submit(form.values, press);
    if (shown.value === own) closeDialog();
  }
  return formElement(
    "stack",
    pressButton,
    fields(options.fields(form)),
    div(
      "row end",
      button(t("Cancel"), closeOrAsk, { kind: "quiet" }),
      button(options.verb, "submit", { kind: options.danger ? "danger" : "primary", busy: task.busy }),
    ),
    taskFailure(task, task.failure && options.explain?.(task.failure)),
  );
}

/**
 * A form in a dialog, which closes once the server accepts it. To edit a stored resource, use `editDialog`.
 * @template Values
 * @param {FormDialog<Values>} options
 */
export const formDialog = (options) => showDialog(options.title, h(DialogForm, options), options.wide);

/**
 * Asks before something that cannot be taken back.
 * @param {object} options
 * @param {string} options.verb
 * @param {string} options.name of the thing that it is done to
 * @param {Child} options.warning
 * @param {(press: Press) => Promise<unknown>} options.submit
 * @param {FormDialog<unknown>["explain"]} [options.explain]
 */
export const confirmDialog = ({ verb, name, warning, submit, explain }) =>
  formDialog({
    title: t("{verb}: {name}", { verb, name }),
    verb,
    initial: {},
    fields: () => div("wide stack tight", warning),
    submit: (_, press) => submit(press),
    explain,
    danger: true,
  });

/**
 * A button that opens a `confirmDialog`.
 * @param {Parameters<typeof confirmDialog>[0]} options
 */
export const confirmButton = (options, kind = "small") =>
  button(options.verb, () => confirmDialog(options), { kind });
