import { t } from "../core/i18n.js";
import { formDialog } from "../ui/dialogs.js";
import { textField } from "../ui/typed-fields.js";

/**
 * A dialog that edits a stored resource. It sends only what was edited, so it undoes nobody else's change.
 * @template {object} Values
 * @param {Session} session
 * @param {[OperationId, object]} target the operation that updates it, and the ids in its path
 * @param {object} options
 * @param {string} options.title
 * @param {Values} options.initial
 * @param {(form: Form<Values>) => Child} options.fields
 * @param {(values: Values) => object} [options.toBody] needed if the values differ in shape from the API's
 * @param {boolean} [options.wide]
 */
export const editDialog = (session, target, { toBody = (values) => values, ...options }) =>
  formDialog({
    ...options,
    verb: t("Save"),
    submit: (values, press) => session.edit(press, ...target, toBody(options.initial), toBody(values)),
  });

/** @type {(session: Session, target: [OperationId, object], name: string, label?: string) => void} */
export const renameDialog = (session, target, name, label = t("of a thing|Name")) =>
  editDialog(session, target, {
    title: name,
    initial: { name },
    fields: ({ bind }) => textField(label, bind("name"), { required: true }),
  });
