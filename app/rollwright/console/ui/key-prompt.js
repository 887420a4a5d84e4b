import { useEffect } from "preact/hooks";
import { useForm } from "../core/hooks.js";
import { send } from "../core/http.js";
import { t } from "../core/i18n.js";
import { apiKey, keyPrompt, refusedTokens } from "../core/keys.js";
import { div, h2, header, p } from "../core/tags.js";
import { useTask } from "../core/task.js";
import { button, closeButton } from "./buttons.js";
import { formElement } from "./forms.js";
import { notice, taskFailure } from "./notices.js";
import { textField } from "./typed-fields.js";

/** Asks for the server's API key, and keeps it only if the server takes it. */
export function KeyPrompt() {
  const { values, bind } = useForm({ key: "" });
  const task = useTask(values);
  useEffect(() => void scrollTo(0, 0), []);
  async function tryKey() {
    const token = values.key.trim();
    await send({ operation: "list_tables", fields: { limit: 1 }, token });
    refusedTokens.set(refusedTokens.value.filter((each) => each !== token));
    apiKey.set(token);
    keyPrompt.set("closed");
  }
  return formElement(
    "card stack key-prompt",
    () => task.run(tryKey),
    header(
      "heading",
      h2("grow", t("This server needs an API key")),
      closeButton(() => keyPrompt.set("dismissed")),
    ),
    p(
      "muted",
      t("Ask whoever runs it. The key stays in this browser. An invitation link works without one."),
    ),
    div(
      "row bottom",
      div(
        "grow",
        textField(t("API key"), bind("key"), {
          required: true,
          maxLength: 4000,
          attributes: { type: "password" },
        }),
      ),
      button(t("Use this key"), "submit", { kind: "primary", icon: "key", busy: task.busy }),
    ),
    task.failure?.status === 401 ? notice("bad", t("The server does not know this key.")) : taskFailure(task),
  );
}
