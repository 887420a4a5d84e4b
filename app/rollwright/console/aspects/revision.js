/** Buying ranks on an approved sheet, and a GM's correction of it. The server prices the body that is sent. */

import { h } from "preact";
import { aspectEditor } from "../build/editor.js";
import { aspectsOf, mergeRows, named, rowOf, sameName, withEdit } from "../build/rows.js";
import { editsOf } from "../core/edits.js";
import { useQuery } from "../core/hooks.js";
import { t } from "../core/i18n.js";
import { details, div, p, summary } from "../core/tags.js";
import { liveDialog } from "../table/live-dialog.js";
import { button } from "../ui/buttons.js";
import { numberField, optionalNumberField, textField } from "../ui/typed-fields.js";
import { aspectChanges, pricedEditor, wholeList } from "./character-editor.js";
import { endingWarning, refuseEnding } from "./endings.js";
import { templateNamed } from "./templates.js";

/** @import { Row } from "../build/rows.js" */
/** @import { CharacterDialog } from "./character-dialogs.js" */
/** @typedef {{base: Row[], rows: Row[]}} Edited the sheet as it was at the last edit, and what was made of it */

const MAX_BUDGET = 1_000_000;

/** @type {(character: Api["Character"]) => Edited} */
const unedited = ({ aspects }) => ({ base: aspects.map(rowOf), rows: aspects.map(rowOf) });

/** @type {(edited: Edited, now: Api["Character"]) => Row[]} */
const rowsOn = ({ base, rows }, now) => mergeRows(base, rows, now.aspects);

/** @type {(edited: Bound<Edited>, now: Api["Character"]) => Bound<Row[]>} */
const liveRows = ({ value, onChange }, now) => ({
  value: rowsOn(value, now),
  onChange: (rows) => onChange({ ...unedited(now), rows }),
});

/**
 * @param {{session: Session, operation: "price_upgrade" | "price_revision", body: Fields<"price_revision">,
 *   draw: (pricing: Query<Api["SheetPrice"]>) => Child}} props
 */
function Priced({ session, operation, body, draw }) {
  const versions = [session.table, ...session.characters, ...session.conflicts].map((each) => each.version);
  return draw(useQuery([body, versions], () => session.read(operation, body)));
}

/** @type {CharacterDialog} */
export function upgradeCharacter(session, character) {
  /** @type {(edited: Edited, now: Api["Character"]) => Fields<"upgrade_character">} */
  const bodyOf = (edited, now) => ({
    character_id: now.id,
    aspects: aspectChanges(now.aspects.map(rowOf), rowsOn(edited, now)),
  });
  liveDialog(session, character, {
    title: character.name,
    verb: t("Upgrade"),
    wide: true,
    initial: { edited: unedited(character) },
    fields({ bind, values }, now) {
      const body = bodyOf(values.edited, now);
      // An upgrade names at least one Aspect, so this is how the points left are asked for.
      if (!body.aspects.length) body.aspects.push({ id: now.aspects[0]?.id });
      const editing = { only: /** @type {const} */ ("upgrade"), plain: !session.isGm };
      /** @param {Query<Api["Price"]>} pricing */
      const draw = (pricing) => pricedEditor(liveRows(bind("edited"), now), pricing, editing);
      return h(Priced, { session, operation: "price_upgrade", body, draw });
    },
    async submit({ edited }, press, now) {
      const body = bodyOf(edited, now);
      if (body.aspects.length) await session.send(press, "upgrade_character", body, now.version);
    },
  });
}

/**
 * A template's rows, each with the id of the Aspect that it gave.
 * @param {Api["AspectInput"][]} template
 * @param {Api["Character"]} character
 */
const linked = (template, { aspects }) =>
  template.map((given) => rowOf({ ...given, id: aspects.find((each) => sameName(each, given))?.id }));

/**
 * The template after the sheet's edits. Left as it was, it would give a renamed or removed Aspect again.
 * @param {Row[]} template
 * @param {Row[]} rows
 */
const following = (template, rows) =>
  template.reduce((result, { key, id }) => {
    const given = /** @type {Row} */ (result.find((each) => each.key === key));
    const row = named(rows).find((each) => each.id === id) ?? rows.find((each) => sameName(each, given));
    if (!id || row?.name === given.name) return result;
    return row
      ? withEdit(result, given, { ...given, name: row.name })
      : result.filter((each) => each !== given);
  }, template);

/** @type {CharacterDialog} */
export function reviseCharacter(session, character) {
  const { id, name, npc } = character;
  const initial = {
    edited: unedited(character),
    template: linked(character.template, character),
    /** Null leaves it as it is, with whatever is awarded meanwhile. */
    budget: /** @type {number | null} */ (null),
    reason: "",
    endsConflict: false,
  };
  /** @type {(values: typeof initial, now: Api["Character"]) => Fields<"revise_character">} */
  function bodyOf({ edited, template, budget }, now) {
    const rows = rowsOn(edited, now);
    const given = aspectsOf(following(template, rows));
    return {
      character_id: id,
      aspects: wholeList(rows, npc ? [] : given),
      budget,
      ...editsOf({ template: aspectsOf(initial.template) }, { template: given }),
    };
  }

  /** @type {(form: Form<typeof initial>, now: Api["Character"]) => Child} */
  function termsFields({ bind, values, update }, now) {
    const house = session.table.settings.aspects;
    const takeTerms = () =>
      update({
        template: linked(templateNamed(session, now.template_name), now),
        budget: house.budget === null ? values.budget : house.budget + now.awarded,
      });
    const template = following(values.template, rowsOn(values.edited, now));
    /** @param {Row} row one that is renamed here gives another Aspect */
    const relinked = (row) =>
      template.some((each) => each.id === row.id && each.name === row.name) ? row : { ...row, id: undefined };
    const [label, budget] = [t("Budget, with awards"), bind("budget")];
    return [
      // A revision can give a character a budget, but cannot take it away.
      now.budget === null
        ? optionalNumberField(label, budget, 0, MAX_BUDGET)
        : numberField(label, { ...budget, value: budget.value ?? now.budget }, 0, MAX_BUDGET),
      div("row", button(t("Use the table’s terms"), takeTerms, { kind: "small" })),
      details(
        "more wide",
        summary("", `${t("Template")} (${template.length})`),
        p("muted", t("This character has these ranks for free. To lower one, do so here too.")),
        aspectEditor({ value: template, onChange: (rows) => update({ template: rows.map(relinked) }) }),
      ),
    ];
  }

  /** @type {(price: Api["SheetPrice"] | undefined, accepted: Bound<boolean>) => Child} */
  function fallWarning(price, accepted) {
    if (!price || price.standing) return null;
    const ended = session.conflicts.filter((each) => price.ends_conflicts.includes(each.id));
    return endingWarning(t("Lost ranks stay lost, so {name} will be out.", { name }), ended, accepted);
  }

  liveDialog(session, character, {
    title: t("{verb}: {name}", { verb: t("Revise"), name }),
    verb: t("Revise"),
    wide: true,
    initial,
    fields(form, now) {
      const rows = liveRows(form.bind("edited"), now);
      const template = npc ? [] : aspectsOf(following(form.values.template, rows.value));
      /** @param {Query<Api["SheetPrice"]>} pricing */
      const draw = (pricing) => [
        pricedEditor(rows, pricing, { template }),
        textField(t("Reason"), form.bind("reason"), { maxLength: 4000 }),
        fallWarning(pricing.answer, form.bind("endsConflict")),
      ];
      return [
        p(
          "wide muted",
          t("Lower, raise or remove anything. The sheet is priced afresh, and its harm stays."),
        ),
        !npc && termsFields(form, now),
        h(Priced, { session, operation: "price_revision", body: bodyOf(form.values, now), draw }),
      ];
    },
    async submit(values, press, now) {
      const body = bodyOf(values, now);
      // It is asked again, as the button may be pressed before the preview has come.
      if (!values.endsConflict) refuseEnding((await session.read("price_revision", body)).ends_conflicts);
      await session.send(
        press,
        "revise_character",
        { ...body, reason: values.reason.trim() || undefined },
        now.version,
      );
    },
  });
}
