/** The modal dialog. It is outside every view, so that a live update cannot close it while someone types. */

import { h } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { useForm, useStore } from "../core/hooks.js";
import { t } from "../core/i18n.js";
import { Store } from "../core/store.js";
import { dialog, div, h2, header } from "../core/tags.js";
import { useTask } from "../core/task.js";
import { button } from "./buttons.js";
import { fields, formElement } from "./forms.js";
import { taskFailure } from "./notices.js";

const shown = new Store(
  /** @type {{id: number, title: string, content: Child, wide: boolean} | null} */ (null),
);
let opened = 0;

/**
 * @param {string} title
 * @param {Child} content
 */
export const showDialog = (title, content, wide = false) => shown.set({ id: ++opened, title, content, wide });

export const closeDialog = () => shown.set(null);
addEventListener("hashchange", closeDialog);

export function DialogHost() {
  const current = useStore(shown);
  const element = useRef(/** @type {HTMLDialogElement | null} */ (null));
  useLayoutEffect(() => {
    if (!current) return element.current?.close();
    if (!element.current?.open) element.current?.showModal();
    // Only a text box is worth bringing up a phone's keyboard for.
    /** @type {HTMLElement | null | undefined} */
    const box =
      element.current?.querySelector("input:not([type])") ?? element.current?.querySelector("textarea");
    box?.focus();
  }, [current]);
  return dialog(
    {
      ref: element,
      class: current?.wide ? "wide" : "",
      "aria-labelledby": "dialog-title",
      onClose: (event) => event.currentTarget.open || closeDialog(),
    },
    current &&
      div(
        { key: current.id, class: "stack" },
        header(
          "heading",
          h2({ id: "dialog-title" }, current.title),
          button(t("Close"), closeDialog, { kind: "quiet", icon: "cross", iconOnly: true }),
        ),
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
  /** @param {Press} press */
  async function submit(press) {
    await options.submit(form.values, press);
    if (shown.value === own) closeDialog();
  }
  return formElement(
    "stack",
    () => task.run(submit),
    fields(options.fields(form)),
    div(
      "row end",
      button(t("Cancel"), closeDialog, { kind: "quiet" }),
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
