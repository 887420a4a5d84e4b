import { useRef, useState } from "preact/hooks";
import { t } from "../core/i18n.js";
import { button as buttonTag, div, span } from "../core/tags.js";
import { useTask } from "../core/task.js";
import { button } from "../ui/buttons.js";
import { formElement } from "../ui/forms.js";
import { inView } from "../ui/in-view.js";
import { taskFailure } from "../ui/notices.js";
import { textField } from "../ui/typed-fields.js";

/**
 * The commands that players type in chat. The arrow keys bring back earlier ones.
 * @template {object} Result
 * @param {(text: string, press: Press) => Promise<Result>} run
 * @param {string[]} [examples]
 */
export function useCommandLine(run, examples = []) {
  const [text, setText] = useState("");
  const history = useRef(/** @type {string[]} */ ([]));
  /** @type {Task<Result>} */
  const task = useTask(text);

  /** @param {string} command */
  const submit = (command) =>
    task.run(async (press) => {
      const result = await run(command, press);
      history.current = [command, ...history.current.filter((each) => each !== command)];
      setText((now) => (now === command ? "" : now));
      return result;
    });

  /** @param {KeyboardEvent} event */
  function recall(event) {
    const step = { ArrowUp: 1, ArrowDown: -1 }[event.key];
    if (!step || event.isComposing) return;
    event.preventDefault();
    const index = history.current.indexOf(text) + step;
    setText(index === -1 ? "" : (history.current[index] ?? text));
  }

  const box = textField(
    t("Command"),
    { value: text, onChange: setText },
    {
      placeholder: t("Type a command, such as .ww 7"),
      required: true,
      maxLength: 500,
      attributes: { autocapitalize: "off", spellcheck: false, enterkeyhint: "send", onKeyDown: recall },
    },
  );
  /** @param {Child} answer */
  const draw = (answer) =>
    formElement(
      "stack tight",
      () => submit(text),
      div(
        "stack tight",
        div("command", box, button(t("Run"), "submit", { busy: task.busy })),
        examples.length > 0 &&
          div(
            "examples",
            span("muted", t("Try")),
            examples.map((example) => buttonTag({ type: "button", onClick: () => submit(example) }, example)),
          ),
      ),
      taskFailure(task),
      answer && inView(task.result, answer),
    );
  return { result: task.result, draw };
}
