/** Standing orders: how a character defends when nobody chooses for it. */

import { t } from "../core/i18n.js";
import { p } from "../core/tags.js";
import { editDialog } from "../table/edit-dialog.js";
import { selectField } from "../ui/fields.js";

/** @param {Api["Character"]} character */
export function guardNote({ guard }) {
  const named = [guard?.aspect, guard?.armor, guard?.cancel_with].filter(Boolean);
  return named.length > 0 && p("muted", `${t("Standing orders")}: ${named.join(" · ")}`);
}

/** @type {import("./character-dialogs.js").CharacterDialog} */
export function editGuard(session, { id, name, aspects, guard }) {
  /** @type {(none: string, fits: (aspect: Api["SheetAspect"]) => boolean) => [string | null, string][]} */
  const options = (none, fits) => [
    [null, none],
    ...aspects
      .filter(fits)
      .map((each) => /** @type {[string, string]} */ ([each.id, `${each.name} ${each.rank}`])),
  ];
  /** @param {string | null} [aspect] a guard shows its Aspects by name */
  const idOf = (aspect) => aspects.find((each) => each.name === aspect)?.id ?? null;
  const armors = options(
    t("The highest"),
    (each) => each.armor || session.isGm || each.name === guard?.armor,
  );
  editDialog(session, ["update_character", { character_id: id }], {
    title: t("{verb}: {name}", { verb: t("Standing orders"), name }),
    initial: {
      aspect: idOf(guard?.aspect),
      armor: idOf(guard?.armor),
      cancel_with: idOf(guard?.cancel_with),
    },
    fields: ({ bind }) => [
      p(
        "wide muted",
        t(
          "How this character defends when nobody chooses for it. An Aspect that is spent gives way to the highest that is left.",
        ),
      ),
      selectField(
        t("Aspect"),
        bind("aspect"),
        options(t("The highest"), (each) => !each.armor),
      ),
      armors.length > 1 && selectField(t("Armour"), bind("armor"), armors),
      session.isGm &&
        selectField(
          t("Cancels with"),
          bind("cancel_with"),
          options("—", () => true),
        ),
    ],
    toBody: (values) => ({ guard: values }),
  });
}
