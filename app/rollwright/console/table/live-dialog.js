import { h } from "preact";
import { useStore } from "../core/hooks.js";
import { formDialog } from "../ui/dialogs.js";

/** @param {{session: Session, draw: () => Child}} props */
function Live({ session, draw }) {
  useStore(session.changed);
  return draw();
}

/**
 * A dialog that shows or prices a resource. It gets the resource as it is now, and follows its changes.
 * @template {{id: string}} Resource, Values
 * @param {Session} session
 * @param {Resource} opened
 * @param {Omit<import("../ui/dialogs.js").FormDialog<Values>, "fields" | "submit"> & {
 *   fields: (form: Form<Values>, now: Resource) => Child,
 *   submit: (values: Values, press: Press, now: Resource) => Promise<unknown>,
 * }} options
 */
export function liveDialog(session, opened, { fields, submit, ...options }) {
  /** @returns {any} */
  const now = () =>
    [...session.characters, ...session.conflicts, ...session.d10Characters, ...session.combats].find(
      ({ id }) => id === opened.id,
    ) ?? opened;
  formDialog({
    ...options,
    fields: (form) => h(Live, { session, draw: () => fields(form, now()) }),
    submit: (values, press) => submit(values, press, now()),
  });
}
