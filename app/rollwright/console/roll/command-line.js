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
 * @template {object & {keepsText?: boolean}} Result
 * @param {(text: string, press: Press) => Promise<Result>} run
 * @param {string[]} [examples]
 */
export function useCommandLine(run, examples = [], maxLength = 500) {
  const [text, setText] = useState("");
  const history = useRef(/** @type {string[]} */ ([]));
  /** @type {Task<Result>} */
  const task = useTask(text);

  /** @param {string} command */
  const submit = (command) =>
    task.run(async (press) => {
      const result = await run(command, press);
      history.current = [command, ...history.current.filter((each) => each !== command)];
      if (!result.keepsText) setText((now) => (now === command ? "" : now));
      return result;
    });

  /** @param {KeyboardEvent} event in a box of several lines, so that a pasted sheet keeps them */
  function onKeyDown(event) {
    // Safari ends a composition before its Enter, which then has only this code to show for it.
    if (event.isComposing || event.keyCode === 229) return;
    if (event.key === "Enter" && !event.shiftKey) {
      event.preventDefault();
      return /** @type {HTMLTextAreaElement} */ (event.target).form?.requestSubmit();
    }
    const step = { ArrowUp: 1, ArrowDown: -1 }[event.key];
    if (!step || (text.includes("\n") && !history.current.includes(text))) return;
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
      multiline: true,
      maxLength,
      attributes: { autocapitalize: "off", spellcheck: false, enterkeyhint: "send", onKeyDown },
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
