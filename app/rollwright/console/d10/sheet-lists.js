/** The fields of a sheet's abilities, effects and weapons. */

import { t } from "../core/i18n.js";
import { terms } from "../core/labels.js";
import { againOptions } from "../roll/inputs.js";
import { selectField, toggle } from "../ui/fields.js";
import { moreFields } from "../ui/forms.js";
import { numberField, optionalNumberField, textField } from "../ui/typed-fields.js";
import { rowList } from "./row-list.js";
import { abilityRow, bonusRow, effectRow, weaponRow } from "./sheet-draft.js";
import { costFields, countOf, sheetPart, uniqueName } from "./sheet-fields.js";
import { bonusesText } from "./sheet-view.js";
import { idsOf, plainSkills, traitOptions, traits } from "./traits.js";
import { WOUNDS } from "./wound-track.js";

/** @import { BonusRow, Draft, Rows } from "./sheet-draft.js" */

const KINDS = /** @type {const} */ ([
  "brawl",
  "melee",
  "thrown",
  "heavy_thrown",
  "bow",
  "gun",
  "cannon",
  "spell",
]);

/**
 * @param {Bound<Rows<BonusRow>>} rows
 * @param {Draft} draft
 */
function bonusList(rows, draft) {
  const branches = Object.values(draft.branches).flatMap(({ family, name }) =>
    name.trim() ? `${family}:${name.trim()}` : [],
  );
  const ids = [...idsOf([...traits.attributes, ...plainSkills()]), ...branches, ...idsOf(traits.derived)];
  return rowList(rows, {
    add: t("Add a bonus"),
    most: 100,
    blank: bonusRow,
    fields: ({ bind, values }) => [
      selectField(t("Bonus to"), bind("to"), traitOptions([...new Set([...ids, values.to])])),
      numberField(t("Amount"), bind("amount"), -10_000, 10_000),
      moreFields(textField(t("Type: of one type, only the largest counts"), bind("type"))),
    ],
  });
}

/** @param {{name: string, bonuses: Rows<BonusRow>}} row */
const withBonuses = ({ name, bonuses }) =>
  [name, bonusesText(Object.values(bonuses))].filter(Boolean).join(" · ");

/** @param {Form<Draft>} form */
export const abilitiesPart = (form) =>
  sheetPart(
    t("Abilities"),
    { count: countOf(form.values.abilities) },
    rowList(form.bind("abilities"), {
      add: t("Add an ability"),
      most: 500,
      blank: abilityRow,
      title: withBonuses,
      fields: ({ bind, values }) => [
        textField(t("Ability"), bind("name"), { required: true }),
        optionalNumberField(t("Feat level"), bind("level"), 1, 5),
        bonusList(bind("bonuses"), form.values),
        moreFields(
          values.level === null && costFields(bind("price"), 0, `${t("Price")}: `),
          textField(t("Description"), bind("description"), { maxLength: 4000, multiline: true }),
        ),
      ],
    }),
  );

/** @param {Form<Draft>} form */
export const effectList = (form) =>
  rowList(form.bind("effects"), {
    add: t("Add an effect"),
    most: 100,
    blank: effectRow,
    title: withBonuses,
    fields: ({ bind }) => [
      textField(t("Effect"), bind("name"), { required: true }),
      optionalNumberField(t("Rounds that it lasts"), bind("rounds"), 1, 10_000),
      bonusList(bind("bonuses"), form.values),
    ],
  });

/** @param {Form<Draft>} form */
export const effectsPart = (form) =>
  sheetPart(t("Effects"), { count: countOf(form.values.effects) }, effectList(form));

/** @param {Form<Draft>} form */
export const weaponsPart = (form) =>
  sheetPart(
    t("Weapons"),
    { count: countOf(form.values.weapons) },
    rowList(form.bind("weapons"), {
      add: t("Add a weapon"),
      most: 100,
      blank: weaponRow,
      title: (row) => row.name,
      fields: (row) => [
        uniqueName(row, Object.values(form.values.weapons), t("Weapon")),
        selectField(t("Kind"), row.bind("kind"), terms("d10.weapon.kind", ...KINDS)),
        numberField(t("Damage"), row.bind("damage"), 0, 1000),
        row.values.kind === "bow" && numberField(t("The bow’s strength"), row.bind("strength"), 0, 1000),
        moreFields(
          selectField(t("Kind of wound"), row.bind("wound"), [
            [null, t("As usual")],
            ...terms("d10.wound", ...WOUNDS),
          ]),
          selectField(t("Extra die on"), row.bind("again"), againOptions(), 10),
          numberField(t("Piercing"), row.bind("piercing"), 0, 1000),
          numberField(t("High speed"), row.bind("high_speed"), 0, 1000),
          numberField(t("Bonus successes"), row.bind("bonus_successes"), 0, 1000),
          toggle(t("Touch attack"), row.bind("touch")),
          textField(t("Specialty that it calls for"), row.bind("specialty")),
        ),
      ],
    }),
  );
