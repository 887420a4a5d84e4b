/** A GM's correction of an approved sheet, with its budget and its template. */

import { h } from "preact";
import { aspectEditor } from "../build/editor.js";
import { aspectsOf, mergeRows, rowOf } from "../build/rows.js";
import { editsOf } from "../core/edits.js";
import { t } from "../core/i18n.js";
import { details, div, p, summary } from "../core/tags.js";
import { CHARACTERS } from "../table/paths.js";
import { button } from "../ui/buttons.js";
import { formDialog } from "../ui/dialogs.js";
import { numberField, optionalNumberField, textField } from "../ui/typed-fields.js";
import { PricedAspects, wholeList } from "./character-editor.js";

const MAX_BUDGET = 1_000_000;

/** @type {import("./character-dialogs.js").CharacterDialog} */
export function reviseCharacter(session, character) {
  const { id, name, npc, access, awarded } = character;
  const opened = {
    rows: character.aspects.map(rowOf),
    template: character.template.map(rowOf),
    budget: character.budget,
  };
  /** @param {number | null} budget the character's, which stays if the table has none */
  function tableTerms(budget) {
    const house = session.table.settings.aspects;
    return {
      template: house.template.map(rowOf),
      budget: house.budget === null ? budget : house.budget + awarded,
    };
  }
  formDialog({
    title: t("{verb}: {name}", { verb: t("Revise"), name }),
    verb: t("Revise"),
    wide: true,
    initial: { ...opened, reason: "" },
    fields: ({ bind, values, update }) => [
      p("wide muted", t("Lower, raise or remove anything. The sheet is priced afresh, and its harm stays.")),
      !npc && [
        // A revision can give a character a budget, but cannot take it away.
        opened.budget === null
          ? optionalNumberField(t("Budget, with awards"), bind("budget"), 0, MAX_BUDGET)
          : numberField(
              t("Budget, with awards"),
              /** @type {Bound<number>} */ (bind("budget")),
              0,
              MAX_BUDGET,
            ),
        div(
          "row",
          button(t("Use the table’s terms"), () => update(tableTerms(values.budget)), { kind: "small" }),
        ),
        details(
          "more wide",
          summary("", `${t("Template")} (${values.template.length})`),
          p("muted", t("This character has these ranks for free. To lower or remove one, do so here too.")),
          aspectEditor(bind("template")),
        ),
      ],
      h(PricedAspects, {
        session,
        rows: bind("rows"),
        terms: npc ? {} : { template: aspectsOf(values.template), budget: values.budget, access },
      }),
      textField(t("Reason"), bind("reason"), { maxLength: 4000 }),
    ],
    submit({ rows, template, budget, reason }, press) {
      const latest = session.character(id) ?? character;
      const terms = { budget, template: aspectsOf(template) };
      return session.post(press, `${CHARACTERS}/${id}/revisions`, {
        aspects: wholeList(mergeRows(opened.rows, rows, latest.aspects), npc ? [] : terms.template),
        ...editsOf({ budget: opened.budget, template: aspectsOf(opened.template) }, terms),
        reason: reason.trim() || undefined,
      });
    },
  });
}
