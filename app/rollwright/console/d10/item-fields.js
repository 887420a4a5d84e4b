/** The controls of an ability, a weapon and an effect. Each changes its own field, and leaves all others. */

import { formOf } from "../core/hooks.js";
import { t } from "../core/i18n.js";
import { div } from "../core/tags.js";
import { againOptions } from "../roll/inputs.js";
import { selectField, toggle } from "../ui/fields.js";
import { group, moreFields } from "../ui/forms.js";
import { numberField, optionalNumberField, textField } from "../ui/typed-fields.js";
import {
  allTerms,
  damageTypeField,
  formulaField,
  meterName,
  NONE,
  optional,
  placeField,
  saveOptions,
  traitFields,
} from "./field-kinds.js";
import { lineEditor } from "./line-editor.js";
import { rowList } from "./row-list.js";
import { NO_COST } from "./sheet-draft.js";
import { costFields } from "./sheet-fields.js";
import { idsOf, plainSkills, traitOptions, traits } from "./traits.js";

/** @typedef {{meters: string[], branches: string[], isEntry?: boolean}} Names those of a sheet that an item can name. An entry has its own place for a price. */
/** @typedef {(form: Form<any>, names: Names) => Child} Controls */

/** @type {(list: Bound<any>, add: string, most: number, blank: object, fields: (row: Form<any>) => Child) => Child} */
export const listField = ({ value, onChange }, add, most, blank, fields) =>
  rowList(
    { value: { ...value }, onChange: (rows) => onChange(Object.values(rows)) },
    { add, most, blank: () => blank, fields },
  );

/** @type {(name: string, part: Bound<any>, blank: object) => Child} */
const hasField = (name, { value, onChange }, blank) =>
  div("wide", toggle(name, { value: Boolean(value), onChange: (has) => onChange(has ? blank : null) }));

/** @type {(name: string, bound: Bound<any>, set: string) => Child} */
const termField = (name, bound, set) => selectField(name, bound, allTerms(set));

/**
 * All zeros are no price, and not a gift for anyone to take.
 * @param {Bound<any>} bound
 */
export const priceFields = ({ value, onChange }) =>
  group(
    t("Price"),
    costFields({
      value: value ?? NO_COST,
      onChange: (cost) => onChange(Object.values(cost).some(Boolean) ? cost : null),
    }),
  );

/** @param {Bound<any>} bound */
export const descriptionField = (bound) =>
  textField(t("Description"), optional(bound, ""), { maxLength: 4000, multiline: true });

/** @type {Controls} */
function giftFields({ bind }, { branches }) {
  const ids = [...idsOf([...traits.attributes, ...plainSkills()]), ...branches, ...idsOf(traits.derived)];
  return [
    listField(bind("bonuses"), t("Add a bonus"), 100, { to: "strength", amount: 1 }, (row) => [
      selectField(t("Bonus to"), row.bind("to"), traitOptions([...new Set([...ids, row.values.to])])),
      formulaField({
        value: row.values.formula ?? row.values.amount?.toString(),
        onChange(text) {
          const isNumber = String(Number.parseInt(text, 10)) === text;
          row.update({ amount: isNumber ? Number(text) : null, formula: isNumber ? null : text });
        },
      }),
      moreFields(textField(t("Type: of one type, only the largest counts"), optional(row.bind("type"), ""))),
    ]),
    listField(bind("check_bonuses"), t("Add dice to checks"), 20, { on: ["attack"], dice: "1" }, (row) => [
      placeField(t("Checks"), row.bind("on"), allTerms("d10.tag")),
      formulaField(row.bind("dice"), t("Dice")),
    ]),
    listField(bind("protections"), t("Add a protection"), 20, { kind: "hardness", amount: "1" }, (row) => [
      termField(t("Kind"), row.bind("kind"), "d10.protection.kind"),
      formulaField(row.bind("amount")),
      damageTypeField(row.bind("against")),
    ]),
  ];
}

/** @type {Controls} */
const costList = ({ bind }, { meters }) =>
  listField(bind("costs"), t("Add a cost"), 10, { meter: meters[0] ?? "willpower", amount: "1" }, (row) => [
    selectField(t("Spend from"), row.bind("meter"), [
      ...new Map([...meters, "willpower", row.values.meter].map((name) => [name, meterName(name)])),
    ]),
    formulaField(row.bind("amount")),
  ]);

/** @param {Form<any>} form */
const inflictionList = ({ bind }) =>
  listField(bind("inflicts"), t("Add a condition"), 10, { condition: "burning", amount: "1" }, (row) => [
    termField(t("Condition"), row.bind("condition"), "d10.save_against"),
    formulaField(row.bind("amount")),
    selectField(t("Saves"), optional(row.bind("save")), [NONE, ...allTerms("d10.save")]),
    div("wide", toggle(t("It stacks"), optional(row.bind("stacks"), false))),
  ]);

/** @type {Controls} */
function usageFields(form, names) {
  const { bind, values } = form;
  const [check, wounds] = [formOf(bind("check")), { amount: "margin", wound: "lethal" }];
  /** @param {Form<any>} row */
  const amountOfWounds = (row) => [
    formulaField(row.bind("amount")),
    termField(t("Kind of wound"), row.bind("wound"), "d10.wound"),
  ];
  return group(
    t("What using it does"),
    costList(form, names),
    hasField(t("It rolls a check"), bind("check"), { traits: ["intelligence", "occult"] }),
    values.check && [
      traitFields(check.bind("traits")),
      formulaField(check.bind("dice"), t("Dice")),
      formulaField(check.bind("most"), t("Most successes")),
    ],
    hasField(t("It attacks each target"), bind("attack"), {}),
    values.attack && formulaField(formOf(bind("attack")).bind("dice"), t("Dice")),
    selectField(t("Each target’s save"), optional(bind("save")), saveOptions()),
    toggle(t("It fills an area"), optional(bind("area"), false)),
    listField(bind("damage"), t("Add damage"), 10, wounds, (row) => [
      amountOfWounds(row),
      damageTypeField(row.bind("types")),
    ]),
    inflictionList(form),
    listField(bind("heals"), t("Add healing"), 10, wounds, amountOfWounds),
  );
}

/** @type {Record<import("./line-editor.js").Kind, Controls>} */
const CONTROLS = {
  ability: (form, names) => [
    selectField(t("Kind"), optional(form.bind("kind")), [NONE, ...allTerms("d10.ability.kind")]),
    optionalNumberField(
      t("Feat level"),
      { ...optional(form.bind("level")), onChange: (level) => form.update({ level, price: null }) },
      1,
      5,
    ),
    giftFields(form, names),
    hasField(t("It can be used"), form.bind("use"), {}),
    form.values.use && usageFields(formOf(form.bind("use")), names),
    !names.isEntry &&
      moreFields(
        !form.values.level && priceFields(form.bind("price")),
        descriptionField(form.bind("description")),
      ),
  ],
  effect: (form, names) => [
    optionalNumberField(t("Rounds that it lasts"), optional(form.bind("rounds")), 1, 10_000),
    selectField(t("How long"), optional(form.bind("until")), [NONE, ...allTerms("d10.until")]),
    giftFields(form, names),
  ],
  weapon(form, names) {
    /** @type {(name: string, field: string) => Child} */
    const rating = (name, field) => numberField(name, optional(form.bind(field), 0), 0, 1000);
    const { bind, values, update } = form;
    return [
      termField(
        t("Kind"),
        { value: values.kind, onChange: (kind) => update({ kind, strength: 0 }) },
        "d10.weapon.kind",
      ),
      rating(t("Damage"), "damage"),
      values.kind === "bow" && rating(t("The bow’s strength"), "strength"),
      moreFields(
        selectField(t("Kind of wound"), optional(bind("wound")), [
          [null, t("As usual")],
          ...allTerms("d10.wound"),
        ]),
        damageTypeField(bind("types")),
        selectField(t("Extra die on"), optional(bind("again"), 10), againOptions(), 10),
        rating(t("Piercing"), "piercing"),
        optionalNumberField(t("High speed"), optional(bind("high_speed")), 0, 1000),
        rating(t("Bonus successes"), "bonus_successes"),
        toggle(t("Touch attack"), optional(bind("touch"), false)),
        textField(t("Specialty that it calls for"), optional(bind("specialty"), "")),
        costList(form, names),
        inflictionList(form),
      ),
    ];
  },
};

/** @param {import("./line-editor.js").Kind} kind */
export const kindName = (kind) => ({ ability: t("Ability"), weapon: t("Weapon"), effect: t("Effect") })[kind];

/** @param {import("./line-editor.js").Kind} kind */
export const blankItem = (kind) => ({ name: "", ...(kind === "weapon" && { kind: "melee" }) });

/**
 * @param {Session} session
 * @param {import("./line-editor.js").Kind} kind
 * @param {Bound<any>} bound
 * @param {Names} names
 * @param {Child} [nameField]
 */
export function itemEditor(session, kind, bound, names, nameField) {
  const form = formOf(bound);
  return lineEditor(session, kind, bound, names.meters, [
    nameField || textField(kindName(kind), form.bind("name"), { required: true }),
    CONTROLS[kind](form, names),
  ]);
}
