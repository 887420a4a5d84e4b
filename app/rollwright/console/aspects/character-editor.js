/** The builder in a dialog: a new character, a draft, or new wording for an approved sheet. */

import { h } from "preact";
import { randomHex } from "rollwright";
import { aspectEditor } from "../build/editor.js";
import { pinnedPrice, priceSummary } from "../build/price.js";
import { aspectOf, aspectsOf, mergeRows, named, rowOf, sameName } from "../build/rows.js";
import { accessField } from "../build/terms.js";
import { currentDraft } from "../build/view.js";
import { editsOf } from "../core/edits.js";
import { useQuery, useStore } from "../core/hooks.js";
import { t } from "../core/i18n.js";
import { div } from "../core/tags.js";
import { ownerField } from "../table/cards.js";
import { editDialog } from "../table/edit-dialog.js";
import { button } from "../ui/buttons.js";
import { formDialog } from "../ui/dialogs.js";
import { toggle } from "../ui/fields.js";
import { splitList, textField } from "../ui/typed-fields.js";
import { templateField, templateNamed } from "./templates.js";

/** @import { Row } from "../build/rows.js" */
/** @import { CharacterDialog } from "./character-dialogs.js" */
/** @typedef {Partial<Pick<Api["Character"], "template" | "budget" | "access">>} Terms */

/** @type {(rows: Bound<Row[]>, pricing: Query<Api["Price"]>, editing: import("../build/editor.js").Editing) => Child} */
export const pricedEditor = (rows, pricing, editing) =>
  div(
    "wide halves uneven",
    div("stack tight", aspectEditor(rows, { price: pricing.answer, ...editing }), pinnedPrice(pricing)),
    priceSummary(pricing, rows.value),
  );

/** @param {{session: Session, rows: Bound<Row[]>, terms: () => Terms}} props the terms can change while it is open */
function PricedAspects({ session, rows, terms }) {
  useStore(session.changed);
  const { template = [], budget, access } = terms();
  const { max_rank } = session.table.settings.aspects;
  const build = { aspects: aspectsOf(rows.value, template), template, budget, access, max_rank };
  return pricedEditor(
    rows,
    useQuery(build, () => session.read("price_aspects", build)),
    { template },
  );
}

/**
 * For an approved sheet: new Aspects whole, and of the others only the fields that were edited.
 * @param {Row[]} before
 * @param {Row[]} after
 */
export const aspectChanges = (before, after) =>
  named(after).flatMap((row) => {
    const old = before.find(({ key }) => key === row.key);
    const edits = editsOf(old ? aspectOf(old) : {}, aspectOf(row));
    return Object.keys(edits).length ? [{ id: row.id, ...edits }] : [];
  });

/**
 * Whole Aspects, each with the id of the one that it continues.
 * @param {Row[]} rows
 * @param {Api["AspectInput"][]} template
 */
export const wholeList = (rows, template) =>
  aspectsOf(rows, template).map((aspect, index) => ({ ...aspect, id: named(rows)[index]?.id }));

/**
 * @param {Pick<Form<{description: string, public_name: string}>, "bind">} form
 * @param {boolean} isPrivate
 */
const descriptionFields = ({ bind }, isPrivate) => [
  isPrivate && textField(t("Public name"), bind("public_name"), { placeholder: t("A shape in the dark") }),
  textField(t("Who they are"), bind("description"), { maxLength: 4000, multiline: true }),
];

/** @param {string} text */
const orNull = (text) => (text.trim() ? text : null);

/**
 * Adds the Build view's Aspects to those that are typed already. Only one with the same name is replaced.
 * @param {Row[]} rows
 */
function withBuild(rows) {
  const taken = named(currentDraft().rows).map((row) => ({ ...row, key: randomHex(4) }));
  return [...named(rows).filter((row) => !taken.some((each) => sameName(each, row))), ...taken];
}

/** @param {Session} session */
export function newCharacter(session) {
  const { template } = session.table.settings.aspects;
  const rows = template.length ? template.map(rowOf) : [rowOf()];
  formDialog({
    title: t("New character"),
    verb: session.isGm ? t("Create") : t("Send for approval"),
    wide: true,
    initial: {
      name: "",
      rows,
      template_name: "",
      owner: session.me.id,
      npc: false,
      hidden: false,
      harmedOnlyBy: "",
      description: "",
      public_name: "",
    },
    fields: ({ bind, values, update }) => [
      textField(t("of a character|Name"), bind("name"), { required: true }),
      ownerField(session, bind("owner")),
      !values.npc &&
        templateField(
          session,
          {
            name: values.template_name,
            template: templateNamed(session, values.template_name),
            rows: values.rows,
          },
          update,
        ),
      div(
        "row wide",
        session.isGm && toggle(t("NPC"), bind("npc")),
        toggle(t("Private"), bind("hidden")),
        button(t("Take from Build"), () => update({ rows: withBuild(values.rows) }), {
          kind: "small",
          icon: "ladder",
        }),
      ),
      values.npc && textField(t("Harmed only by these tags, with commas"), bind("harmedOnlyBy")),
      h(PricedAspects, {
        session,
        rows: bind("rows"),
        terms: () =>
          values.npc
            ? {}
            : { ...session.table.settings.aspects, template: templateNamed(session, values.template_name) },
      }),
      descriptionFields({ bind }, values.hidden),
    ],
    submit: ({ rows, hidden, harmedOnlyBy, ...rest }, press) =>
      session.send(press, "create_character", {
        ...rest,
        description: orNull(rest.description),
        public_name: hidden ? orNull(rest.public_name) : null,
        template_name: (!rest.npc && rest.template_name) || null,
        aspects: aspectsOf(rows, rest.npc ? [] : templateNamed(session, rest.template_name)),
        harmed_only_by: rest.npc ? splitList(harmedOnlyBy) : [],
        visibility: hidden ? "private" : "public",
      }),
  });
}

/** @type {CharacterDialog} */
export function editCharacter(session, character) {
  const { name, owner, npc, approved } = character;
  const now = () => session.character(character.id) ?? character;
  const before = { name, owner, access: character.access ?? session.table.settings.aspects.access };
  const rows = character.aspects.map(rowOf);
  const harmedOnlyBy = character.harmed_only_by.join(", ");
  /** @param {Row[]} edited */
  const merged = (edited) => mergeRows(rows, edited, now().aspects);
  const picked = character.template_name ?? "";
  /** @param {string} chosen */
  const templateOf = (chosen) => (chosen === picked ? now().template : templateNamed(session, chosen));
  const texts = { description: character.description ?? "", public_name: character.public_name ?? "" };
  editDialog(session, ["update_character", { character_id: character.id }], {
    title: name,
    wide: !approved,
    initial: { ...before, ...texts, rows, harmedOnlyBy, template_name: picked },
    fields: ({ bind, values, update }) => [
      textField(t("of a character|Name"), bind("name"), { required: true }),
      ownerField(session, bind("owner")),
      session.isGm && [
        !npc && accessField(bind("access")),
        textField(t("Harmed only by these tags, with commas"), bind("harmedOnlyBy")),
      ],
      !(approved || npc) &&
        templateField(
          session,
          { name: values.template_name, template: templateOf(values.template_name), rows: values.rows },
          update,
        ),
      approved
        ? aspectEditor(bind("rows"), { only: "reword", plain: !session.isGm })
        : h(PricedAspects, {
            session,
            rows: bind("rows"),
            terms: () =>
              npc
                ? {}
                : {
                    ...now(),
                    template: templateOf(values.template_name),
                    ...(values.access !== before.access && { access: values.access }),
                  },
          }),
      descriptionFields({ bind }, character.visibility === "private" || Boolean(texts.public_name)),
    ],
    toBody: ({ rows: edited, harmedOnlyBy: tags, ...rest }) => ({
      ...rest,
      description: orNull(rest.description),
      public_name: orNull(rest.public_name),
      template_name: rest.template_name || null,
      aspects: approved
        ? aspectChanges(rows, edited)
        : wholeList(merged(edited), npc ? [] : templateOf(rest.template_name)),
      harmed_only_by: splitList(tags),
    }),
  });
}
