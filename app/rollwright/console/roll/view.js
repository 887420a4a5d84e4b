/** Roll: set something up, watch its odds, and roll it. */

import { useStore, useStoredForm } from "../core/hooks.js";
import { locale, t } from "../core/i18n.js";
import { callStateless } from "../core/keys.js";
import { Store, stored } from "../core/store.js";
import { classes, div, h2, li, ol, p, section, small } from "../core/tags.js";
import { useTask } from "../core/task.js";
import { actionProgress, statusBadge } from "../d10/progress.js";
import { button } from "../ui/buttons.js";
import { confirmButton } from "../ui/dialogs.js";
import { fields, formElement } from "../ui/forms.js";
import { inView, isNarrow, pinnedBar } from "../ui/in-view.js";
import { intro } from "../ui/intro.js";
import { empty, notice, taskFailure } from "../ui/notices.js";
import { useCommandLine } from "./command-line.js";
import { curl } from "./curl.js";
import { actionFields, poolFields } from "./inputs.js";
import { useOdds } from "./odds.js";
import { usePractice } from "./practice.js";
import { drawRoll } from "./results.js";
import { rollsIn } from "./rolls.js";
import { kindField, OPERATIONS, requestOf, SETUP, setupFields } from "./setup.js";

const MAX_RESULTS = 12;

/**
 * @typedef {object} Outcome
 * @property {import("./rolls.js").Roll[]} rolls
 * @property {Api["Action"]} [action]
 * @property {string | null} [text]
 * @property {boolean} [hasWarning] in its text
 * @property {string} [language] of the text
 */

const examples = () => [t(".ww 7 dc3"), t("7a9+1 vs 5a10"), t("asp4^1 vs 5"), "3#2d6+3", t("odds 7a10>=3")];

const setup = stored("roll", SETUP);
const outcomes = new Store(/** @type {Outcome[]} */ ([]));

/** @param {Outcome} outcome */
function keep(outcome) {
  outcome.language = locale.value;
  outcomes.set([outcome, ...outcomes.value].slice(0, MAX_RESULTS));
  return outcome;
}

/** @param {string} command */
async function runCommand(command) {
  const answer = await callStateless("roll_command", { text: command, max_length: 200 });
  return keep({
    text: answer.text,
    hasWarning: answer.warnings.length > 0,
    rolls: rollsIn("command", answer),
  });
}

/** @param {Outcome} outcome */
const drawOutcome = ({ rolls, action, text, hasWarning, language }) => [
  rolls.map((each) => drawRoll(each)),
  action && p("", `${t("Successes")} ${action.successes} / ${action.dc} `, statusBadge(action)),
  language === locale.value &&
    text &&
    (hasWarning ? notice("warn", text) : p(rolls.length ? "message muted" : "message", text)),
];

/**
 * @param {Outcome[]} listed newest first
 * @param {Outcome | undefined} current the answer to the inputs as they are now
 */
function outcomeList(listed, current) {
  const firstEarlier = listed.find((each) => each !== current);
  return ol(
    "outcomes stack",
    listed.map((outcome) =>
      li(
        { key: outcome, class: classes("card", outcome !== current && "earlier") },
        inView(
          outcome === current && outcome,
          outcome === firstEarlier && p("small-heading", t("Earlier rolls")),
          drawOutcome(outcome),
        ),
      ),
    ),
  );
}

/**
 * @param {Form<typeof SETUP>} form
 * @param {ReturnType<typeof usePractice>} practice
 */
function practiceFields(form, { underWay, terms, asPlayer, hostTable, abandon }) {
  const name = underWay && `${t("Successes")} ${underWay.successes} / ${underWay.dc}`;
  const startOver = confirmButton({
    verb: t("Abandon"),
    name: t("Practice"),
    warning: [p("", name), t("This progress will be lost.")],
    submit: abandon,
  });
  return [
    fields(
      actionFields(
        (dc) => poolFields(form.bind("pool"), dc),
        { ...form.bind("terms"), value: terms, disabled: !!underWay },
        !asPlayer,
      ),
    ),
    hostTable &&
      p(
        "muted",
        t(
          "Without an API key there is no practice table, so this is a private action at “{table}”. Its GMs can see it.",
          { table: hostTable },
        ),
      ),
    underWay &&
      div(
        "row",
        small("muted grow", t("While this action is under way, only its dice can change.")),
        startOver,
      ),
    underWay && div("practice stack tight", actionProgress(underWay)),
  ];
}

export function RollView() {
  const form = useStoredForm(setup);
  const isAction = form.values.kind === "action";
  const practice = usePractice(form.values.terms, isAction);
  const request = requestOf({ ...form.values, terms: practice.terms });
  /** @type {Task<Outcome>} */
  const task = useTask([request.kind, isAction ? [form.values.pool, form.values.terms] : request.body]);
  const { successes, ones, periods_elapsed } = practice.underWay ?? {};
  const withProgress =
    request.kind === "action"
      ? { ...request, body: { ...request.body, successes, ones, periods_elapsed } }
      : request;
  const odds = useOdds(withProgress, callStateless);
  const commandLine = useCommandLine(runCommand, examples());

  /** @param {Press} press */
  async function roll(press) {
    const { kind, body } = request;
    if (kind === "action") {
      const { type, data } = await practice.roll(press, form.values.pool);
      return keep({ rolls: rollsIn(type, data), action: data.action });
    }
    const result = await callStateless(OPERATIONS[kind].roll, body);
    return keep({ text: result.text, rolls: rollsIn(OPERATIONS[kind].type, { request: body, result }) });
  }

  const rolled = useStore(outcomes);
  const current = [task.result, commandLine.result].find((each) => each && each === rolled[0]);
  // With one column the list is far from the controls, so the current answer is put under its own control.
  const narrow = useStore(isNarrow);
  /** @param {Outcome | undefined} result */
  const underControl = (result) =>
    narrow &&
    result &&
    result === current &&
    div({ key: result, class: "last-roll stack tight", role: "status" }, drawOutcome(result));
  const listed = rolled.filter(
    (each) => !(narrow && each === current) && (each.rolls.length > 0 || each.language === locale.value),
  );
  const answer = underControl(task.result);
  return [
    intro(
      t("Know the odds, then roll"),
      t("Infinite Horror’s d10 pools and the Aspects ladder, by the book."),
      commandLine.draw(underControl(commandLine.result)),
    ),
    div(
      "two-columns",
      formElement(
        "card stack",
        () => task.run(roll),
        kindField(form, ["check", "opposed", "action", "contest"]),
        div(
          { key: request.kind, class: "stack" },
          isAction ? practiceFields(form, practice) : setupFields(form),
        ),
        pinnedBar(
          odds.summary,
          button(isAction ? t("Roll a period") : t("verb|Roll"), "submit", {
            kind: "primary large",
            icon: "die",
            busy: task.busy,
          }),
        ),
        taskFailure(task),
        answer && inView(task.result, answer),
        curl(`v1/${OPERATIONS[request.kind].path}`, withProgress.body),
      ),
      div(
        "stack",
        section("card stack tight", h2("small-heading", t("Exact odds")), odds.chart),
        section(
          { "aria-label": t("Results"), "aria-live": "polite" },
          rolled.length
            ? outcomeList(listed, current)
            : empty(
                "die",
                t("Nothing rolled yet"),
                t("Each die will show here, with the sum that explains the result."),
              ),
        ),
      ),
    ),
  ];
}
