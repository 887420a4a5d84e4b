/** The fields of a sheet's abilities, effects and weapons. */

import { t } from "../core/i18n.js";
import { blankItem, itemEditor } from "./item-fields.js";
import { rowList } from "./row-list.js";
import { branchIds, named } from "./sheet-draft.js";
import { countOf, sheetPart, uniqueName } from "./sheet-fields.js";

const lists = () =>
  /** @type {const} */ ({
    weapons: { kind: "weapon", heading: t("Weapons"), add: t("Add a weapon"), most: 100 },
    abilities: { kind: "ability", heading: t("Abilities"), add: t("Add an ability"), most: 500 },
    effects: { kind: "effect", heading: t("Effects"), add: t("Add an effect"), most: 100 },
  });

/** @typedef {(session: Session, form: Form<import("./sheet-draft.js").Draft>, list: keyof ReturnType<typeof lists>) => Child} ListFields */

/** @type {ListFields} */
export function itemList(session, { bind, values }, list) {
  const { kind, add, most } = lists()[list];
  const names = { meters: named(values.meters).map(({ name }) => name), branches: branchIds(values) };
  return rowList(/** @type {Bound<Record<string, any>>} */ (bind(list)), {
    add,
    most,
    blank: () => blankItem(kind),
    title: (row) => row.name,
    fields: (row, whole) =>
      itemEditor(
        session,
        kind,
        whole,
        names,
        kind === "weapon" && uniqueName(row, Object.values(values.weapons), t("Weapon")),
      ),
  });
}

/** @type {ListFields} */
export const itemsPart = (session, form, list) =>
  sheetPart(lists()[list].heading, { count: countOf(form.values[list]) }, itemList(session, form, list));
