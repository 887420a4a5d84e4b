/** Single rolls at the table. */

import { useForm } from "../core/hooks.js";
import { t } from "../core/i18n.js";
import { div, p } from "../core/tags.js";
import { useTask } from "../core/task.js";
import { useCommandLine } from "../roll/command-line.js";
import { facesField, facesOf, visibilityField } from "../roll/inputs.js";
import { useOdds } from "../roll/odds.js";
import { kindField, requestOf, SETUP, setupFields } from "../roll/setup.js";
import { button } from "../ui/buttons.js";
import { fields, formElement, moreFields } from "../ui/forms.js";
import { pinnedBar } from "../ui/in-view.js";
import { taskFailure } from "../ui/notices.js";
import { textField } from "../ui/typed-fields.js";
import { ownRoll } from "./last-roll.js";

/** @param {{session: Session}} props */
export function Roller({ session }) {
  const setup = useForm(SETUP);
  const extras = useForm({
    visibility: /** @type {import("../roll/inputs.js").Visibility} */ ("public"),
    label: "",
    faces: "",
  });
  const request = requestOf(setup.values);
  const { visibility, label, faces } = extras.values;
  const body = {
    ...request.body,
    visibility,
    label: label.trim() || undefined,
    faces: facesOf(session, faces),
  };
  /** @type {Task<LogEvent>} */
  const task = useTask(body);
  const odds = useOdds(request, session.postStateless);

  /** @param {Press} press */
  async function roll(press) {
    const event = await session.roll(press, `/${request.path}`, body);
    extras.update({ faces: "" });
    return event;
  }
  return formElement(
    "card halves",
    () => task.run(roll),
    div(
      "stack",
      kindField(setup, ["check", "opposed", "contest"]),
      div({ key: request.kind, class: "stack" }, setupFields(setup)),
      fields(
        visibilityField(extras.bind("visibility")),
        moreFields(
          textField(t("What it is for"), extras.bind("label")),
          facesField(session, extras.bind("faces")),
        ),
      ),
      pinnedBar(
        odds.summary,
        button(t("verb|Roll"), "submit", { kind: "primary large", icon: "die", busy: task.busy }),
      ),
      taskFailure(task),
      task.result && ownRoll(session, task.result),
    ),
    odds.chart,
  );
}

/**
 * A roll's answer arrives in the log. That of `odds` is no event, so it is shown here.
 * @param {{session: Session}} props
 */
export function TableCommandLine({ session }) {
  const { result: answer, draw } = useCommandLine((text, press) =>
    session.roll(press, "/commands", { text }),
  );
  return draw(answer && !answer.seq && p({ class: "message", role: "status" }, answer.text));
}
