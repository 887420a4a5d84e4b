/** Making a table from a GM's export. */

import { useState } from "preact/hooks";
import { t } from "../core/i18n.js";
import { importTable } from "../core/keys.js";
import { h2, input, label, p, span } from "../core/tags.js";
import { useTask } from "../core/task.js";
import { button } from "../ui/buttons.js";
import { formElement } from "../ui/forms.js";
import { notice, taskFailure } from "../ui/notices.js";

/** The server's limit. It hangs up on a longer body, which a browser reports only as no answer. */
const MAX_MIB = 64;

export function ImportForm() {
  const [file, setFile] = useState(/** @type {File | undefined} */ (undefined));
  const task = useTask([file?.name, file?.lastModified]);
  const tooLarge = file && file.size > MAX_MIB * 2 ** 20;
  /** @param {File} chosen */
  async function upload(chosen) {
    location.hash = `#/table/${(await importTable(chosen)).id}`;
  }
  return formElement(
    "card stack",
    () => file && task.run(() => upload(file)),
    h2("", t("Bring a table from a file")),
    p(
      "muted",
      t("It becomes a new table with the same log, sheets and people, and you take its first GM’s seat."),
    ),
    label(
      "field",
      span("label", t("A GM’s export")),
      input({
        type: "file",
        accept: ".json,application/json",
        onChange: (event) => setFile(event.currentTarget.files?.[0]),
      }),
    ),
    tooLarge
      ? notice(
          "bad",
          t("This file is over {max} MiB. The server’s operator can import it with {command}", {
            max: MAX_MIB,
            command: "rollwright admin import",
          }),
        )
      : file && button(t("Import"), "submit", { kind: "primary", busy: task.busy }),
    taskFailure(task) ??
      (task.busy &&
        p({ class: "muted", role: "status" }, t("Checking every roll. A long game takes up to a minute."))),
  );
}
