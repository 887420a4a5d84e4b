/** The fields of a sheet's numbers: attributes, skills, specialties, wounds and the rest. */

import { formOf } from "../core/hooks.js";
import { t } from "../core/i18n.js";
import { term } from "../core/labels.js";
import { classes, details, div, fieldset, legend, span, summary } from "../core/tags.js";
import { selectField } from "../ui/fields.js";
import { fields } from "../ui/forms.js";
import { isNarrow } from "../ui/in-view.js";
import { numberField, textField } from "../ui/typed-fields.js";
import { allTerms, formulaField } from "./field-kinds.js";
import { rowList } from "./row-list.js";
import { idsOf, plainSkills, traitName, traitOptions, traits } from "./traits.js";
import { WOUNDS } from "./wound-track.js";

/** @import { Draft } from "./sheet-draft.js" */

export const MAX_NUMBER = 1_000_000_000;
export const MAX_WOUNDS = 10_000_000;
export const CURRENCIES = /** @type {const} */ (["xp", "points", "branches"]);

/**
 * A part of the sheet that folds away.
 * @param {string} title
 * @param {{open?: boolean, count?: number}} state `count` is how much is set in it
 * @param {Child[]} children
 */
export const sheetPart = (title, { open, count }, ...children) =>
  details(
    { class: "sheet-part", open },
    summary("", title, count ? span("count", count) : null),
    fields(...children),
  );

/** @param {object[]} lists */
export const countOf = (...lists) => lists.flatMap(Object.keys).length;

/**
 * @template {{name: string}} Row
 * @param {Form<Row>} row
 * @param {Row[]} rivals the rows, itself included, whose names must all differ
 */
export const uniqueName = (row, rivals, label = t("of a thing|Name"), maxLength = 200) =>
  textField(label, row.bind("name"), {
    required: true,
    maxLength,
    check: (name) =>
      rivals.filter((each) => each.name.trim() === name.trim()).length > 1 && t("This name is used twice"),
  });

/**
 * @param {Bound<Api["D10Wounds"]>} bound
 * @param {Api["D10Wounds"]} [most]
 */
export const woundFields = (bound, most) =>
  WOUNDS.map((kind) =>
    numberField(term("d10.wound", kind), formOf(bound).bind(kind), 0, most?.[kind] ?? MAX_WOUNDS),
  );

/** @param {Bound<Api["D10Cost"]>} bound */
export const costFields = (bound, least = 0) =>
  CURRENCIES.map((name) =>
    numberField(
      name === "branches" ? t("Branches in D (C is 3, B 9, A 27, S 81)") : term("d10.currency", name),
      formOf(bound).bind(name),
      least,
      MAX_NUMBER,
    ),
  );

/**
 * @param {Bound<Record<string, number>>} bases
 * @param {Api["D10Trait"][]} listed
 * @param {number} most
 * @param {Api["Violation"][]} violations
 */
function traitGroups(bases, listed, most, violations) {
  /** @param {string} id */
  const field = (id) =>
    div(
      classes("trait-field", violations.some((each) => each.trait === id) && "faulty"),
      numberField(traitName(id), formOf(bases).bind(id), 0, most),
    );
  return div(
    "trait-groups wide",
    [...new Set(listed.map((each) => each.group))].map((group) =>
      fieldset(
        "",
        legend("small-heading", term("d10.group", group)),
        idsOf(listed.filter((each) => each.group === group)).map(field),
      ),
    ),
  );
}

/** @param {Form<Draft>} form */
function branchList({ bind, values }) {
  const families = idsOf(traits.skills.filter((each) => each.family));
  return rowList(bind("branches"), {
    add: t("Add a branch of a skill"),
    most: 200 - plainSkills().length,
    blank: () => ({ family: families[0] ?? "", name: "", level: 1 }),
    fields: (row) => [
      selectField(t("Skill"), row.bind("family"), traitOptions(families)),
      numberField(t("Level"), row.bind("level"), 0, 15),
      uniqueName(
        row,
        Object.values(values.branches).filter((each) => each.family === row.values.family),
        t("Branch of the skill"),
        100,
      ),
    ],
  });
}

/** @param {Form<Draft>} form */
function specialtyList({ bind, values }) {
  const skills = idsOf(plainSkills());
  return rowList(bind("specialties"), {
    add: t("Add a specialty"),
    most: 1000,
    blank: () => ({ skill: skills.find((id) => values.skills[id]) ?? skills[0] ?? "", name: "" }),
    fields: (row) =>
      div(
        "pair wide",
        selectField(t("Skill"), row.bind("skill"), traitOptions([...new Set([...skills, row.values.skill])])),
        textField(t("Specialty"), row.bind("name"), { required: true }),
      ),
  });
}

/**
 * @param {Form<Draft>} form
 * @param {Api["Violation"][]} violations
 */
export const traitParts = (form, violations, open = true) => [
  sheetPart(
    t("Attributes"),
    { open },
    traitGroups(form.bind("attributes"), traits.attributes, 200, violations),
  ),
  sheetPart(
    t("Skills"),
    {
      // In one column they would put the dialog's button two screens further down.
      open: open && !isNarrow.value,
      count: Object.values(form.values.skills).filter(Boolean).length + countOf(form.values.branches),
    },
    traitGroups(form.bind("skills"), plainSkills(), 15, violations),
    branchList(form),
  ),
  sheetPart(t("Specialties"), { count: countOf(form.values.specialties) }, specialtyList(form)),
];

/** @type {(meters: Bound<Draft["meters"]>, most: number) => Child} */
export const meterList = (meters, most) =>
  rowList(meters, {
    add: t("Add a meter"),
    most,
    blank: () => ({ name: "", current: 1, max: 1 }),
    fields: (row) => [
      uniqueName(row, Object.values(meters.value), t("Meter, such as mana")),
      numberField(t("Now"), row.bind("current"), -MAX_NUMBER, MAX_NUMBER),
      !row.values.formula && numberField(t("When full"), row.bind("max"), -MAX_NUMBER, MAX_NUMBER),
      formulaField(row.bind("formula"), t("Or by a formula")),
      selectField(
        t("It refills"),
        { ...row.bind("refill"), value: row.values.refill ?? "never" },
        allTerms("d10.refill"),
      ),
    ],
  });

/** @param {Form<Draft>} form */
export function otherNumbersPart({ bind, values }) {
  const set = [values.size !== 5, values.willpower_spent, ...Object.values(values.wounds)].filter(Boolean);
  return sheetPart(
    t("Size, wounds and other numbers"),
    { count: set.length + countOf(values.custom, values.meters) },
    numberField(t("Size"), bind("size"), 0, 10_000),
    numberField(t("Spent willpower"), bind("willpower_spent"), 0, MAX_NUMBER),
    woundFields(bind("wounds")),
    meterList(bind("meters"), 200),
    rowList(bind("custom"), {
      add: t("Add another number"),
      most: 200,
      blank: () => ({ name: "", value: 0 }),
      fields: (row) =>
        div(
          "pair wide",
          uniqueName(row, Object.values(values.custom), t("Other number")),
          numberField(t("Amount"), row.bind("value"), -MAX_NUMBER, MAX_NUMBER),
        ),
    }),
  );
}
