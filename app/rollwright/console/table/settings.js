/** A table's house rules, its export, and leaving or deleting it. */

import { templateList, templateRows, templatesPatch } from "../aspects/templates.js";
import { aspectsOf, mergeRows, rowOf } from "../build/rows.js";
import { termsFields } from "../build/terms.js";
import { saveFile } from "../core/files.js";
import { fetchFile } from "../core/http.js";
import { t } from "../core/i18n.js";
import { forgetCodes } from "../core/invitations.js";
import { forgetSeat } from "../core/keys.js";
import { div } from "../core/tags.js";
import { useTask } from "../core/task.js";
import { houseRuleFields } from "../d10/house-rules.js";
import { button } from "../ui/buttons.js";
import { confirmButton } from "../ui/dialogs.js";
import { toggle } from "../ui/fields.js";
import { group } from "../ui/forms.js";
import { taskFailure } from "../ui/notices.js";
import { textField } from "../ui/typed-fields.js";
import { editDialog } from "./edit-dialog.js";
import { forgetCommitment } from "./sync.js";
import { showWebhooks } from "./webhooks.js";

/** @param {Session} session */
export function editSettings(session) {
  const { name, settings } = session.table;
  const { budget, max_rank, access, template, templates: _, ...overload } = settings.aspects;
  const rows = template.map(rowOf);
  const templates = templateRows(session);
  editDialog(session, ["update_table", {}], {
    title: t("House rules"),
    initial: {
      name,
      manual_dice: settings.manual_dice,
      d10: settings.d10,
      terms: { budget, max_rank, access, template: rows },
      templates,
      ...overload,
    },
    fields: ({ bind }) => [
      textField(t("Table’s name"), bind("name"), { required: true }),
      div("wide", toggle(t("Players may roll physical dice"), bind("manual_dice"))),
      group(t("Infinite Horror"), houseRuleFields(bind("d10"))),
      group(
        t("Aspects"),
        termsFields(bind("terms")),
        templateList(bind("templates")),
        div(
          "wide",
          toggle(t("Overload may pass a character’s access"), bind("overload_crosses_access")),
          toggle(t("Overload needs an Aspect with the tag “overload”"), bind("overload_needs_source")),
        ),
      ),
    ],
    toBody({ name, manual_dice, d10, terms, ...rest }) {
      const merged = mergeRows(rows, terms.template, session.table.settings.aspects.template);
      const aspects = {
        ...terms,
        template: aspectsOf(merged),
        ...rest,
        templates: templatesPatch(templates, rest.templates),
      };
      return { name, settings: { manual_dice, d10, aspects } };
    },
  });
}

/** @param {Session} session */
async function download(session) {
  const file = await fetchFile(session.callOf("export_table"));
  saveFile(file, `rollwright-${session.table.id}.json`);
}

/** @param {import("../core/keys.js").Seat} seat */
export function leave(seat) {
  forgetSeat(seat);
  forgetCommitment(seat.table);
  if (seat.known?.role === "gm") forgetCodes(seat.table);
  location.hash = "#/table";
}

/** @param {{session: Session}} props */
export function TableControls({ session }) {
  const task = useTask(null);
  const forget = async () => leave(session.seat);
  /** @type {(verb: string, warning: string, submit: (press: Press) => Promise<unknown>) => Child} */
  const confirmed = (verb, warning, submit) =>
    confirmButton({ verb, name: session.table.name, warning, submit });
  return [
    div(
      "row",
      button(t("Export as JSON"), () => task.run(() => download(session)), {
        kind: "small",
        busy: task.busy,
      }),
      session.isGm && button(t("Webhooks"), () => showWebhooks(session), { kind: "small" }),
      confirmed(
        t("Forget this table"),
        t("This browser will lose its way in. To come back you will need your link, so keep it first."),
        forget,
      ),
      session.may("delete_table") &&
        confirmed(
          t("Delete the table"),
          t("“{name}” and its whole log will be gone for everyone. This cannot be undone.", session.table),
          (press) => session.send(press, "delete_table").then(forget),
        ),
    ),
    taskFailure(task),
  ];
}
