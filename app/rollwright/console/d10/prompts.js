/** What waits for a character's player: a roll that a GM asks for, a defence, or a chance at the gene lock. */

import { h } from "preact";
import { useForm, useQuery } from "../core/hooks.js";
import { t } from "../core/i18n.js";
import { term, terms } from "../core/labels.js";
import { article, div } from "../core/tags.js";
import { facesField, facesOf } from "../roll/inputs.js";
import { checkOdds } from "../roll/odds.js";
import { cardHeading, useCard } from "../table/cards.js";
import { button } from "../ui/buttons.js";
import { formDialog } from "../ui/dialogs.js";
import { manyField, selectField } from "../ui/fields.js";
import { fields, formElement, moreFields } from "../ui/forms.js";
import { numberField, optionalNumberField, textField } from "../ui/typed-fields.js";
import { saveOptions, traitFields } from "./field-kinds.js";
import { openGeneLock } from "./gene-lock.js";
import { livingOf, optionsOf } from "./purse-dialogs.js";
import { foldedOdds, notChosen, preview, willpowerField } from "./roll-parts.js";
import { noRoll, working } from "./sheet-rolls.js";
import { traitName } from "./traits.js";

/** @typedef {{character: Api["D10Character"], prompt?: Api["D10Prompt"], text: string}} Asked with no prompt, a chance */

/** @type {(session: Session, prompt: Api["D10Prompt"], name: string) => string} */
function promptText(session, { roll, attacker }, name) {
  if (!roll)
    return t("{attacker} attacks {defender}", {
      attacker: session.characterName(attacker ?? ""),
      defender: name,
    });
  const rolled = roll.save ? term("d10.save", roll.save) : roll.traits?.map(traitName).join(" + ");
  return t("{name} is asked to roll: {rolled}", { name, rolled });
}

/**
 * What this member can answer. A GM can answer for anyone, but a chance is left to its player.
 * @param {Session} session
 * @returns {Asked[]}
 */
export const askedOf = (session) =>
  session.d10Characters.flatMap((character) => [
    ...(session.may("update_d10_character", character) ? (character.prompts ?? []) : []).map((prompt) => ({
      character,
      prompt,
      text: promptText(session, prompt, character.name),
    })),
    ...(character.gene_lock?.chance &&
    character.owner === session.me.id &&
    session.may("open_d10_gene_lock", character)
      ? [{ character, text: t("{name} has a chance to open the gene lock", character) }]
      : []),
  ]);

/** @param {Required<Asked> & {session: Session}} props */
function Prompt({ session, character, prompt: { id, roll }, text }) {
  const { guard, derived } = character;
  const { values, bind } = useForm({ ...guard, willpower: !roll && guard.willpower, faces: "" });
  const ids = { character_id: character.id, prompt_id: id };
  const { task, sends, failure } = useCard(session, character, ids, values);
  const willpower = values.willpower && derived.willpower_left > 0;
  const asked = roll && { ...roll, character_id: character.id, willpower };
  const odds = useQuery(asked && [asked, character.version], async () =>
    asked ? session.read("get_d10_character_check_odds", asked) : undefined,
  );
  const { parts, check = null } = odds.answer ?? {};
  const operation = roll ? "answer_d10_roll" : "answer_d10_attack";
  const answer = {
    ...ids,
    willpower,
    faces: facesOf(session, values.faces),
    ...(!roll && { successes: values.successes }),
  };
  return article(
    { class: "card defence d10-card", "aria-label": text },
    formElement(
      "stack tight",
      () => task.run((press) => session.send(press, operation, answer)),
      cardHeading(text, [roll?.label, roll?.dc && `${t("Difficulty (DC)")} ${roll.dc}`]),
      roll &&
        preview(odds, task, [
          parts && working(parts, check),
          odds.answer && (check ? foldedOdds(checkOdds(odds.answer, check.dc)) : noRoll()),
        ]),
      fields(
        willpowerField(character, bind("willpower")),
        !roll &&
          (derived.values.defense_successes ?? 0) > 0 &&
          optionalNumberField(traitName("defense_successes"), bind("successes"), 0, 10_000),
        (roll ? session.mayEnterFaces : session.isGm) && moreFields(facesField(session, bind("faces"))),
      ),
      div(
        "row",
        session.may(operation, character) &&
          button(roll ? t("verb|Roll") : t("Defend"), "submit", {
            kind: "primary",
            icon: "die",
            busy: task.busy,
          }),
        sends("withdraw_d10_prompt", t("Remove")),
      ),
      failure,
    ),
  );
}

/** @param {Session} session */
export const promptCards = (session) =>
  askedOf(session).map(({ character, prompt, text }) =>
    prompt
      ? h(Prompt, { key: `${character.id} ${prompt.id}`, session, character, prompt, text })
      : article(
          { key: character.id, class: "card defence stack tight", "aria-label": text },
          cardHeading(text, []),
          button(t("Open the gene lock"), () => openGeneLock(session, character), { kind: "primary" }),
        ),
  );

/** @param {Session} session */
export function askRolls(session) {
  const cast = livingOf(session);
  formDialog({
    title: t("Ask for a roll"),
    verb: t("Ask for a roll"),
    initial: {
      characters: cast.filter((each) => !each.npc).map(({ id }) => id),
      traits: ["perception"],
      save: /** @type {Api["D10Roll"]["save"]} */ (null),
      dc: /** @type {number | null} */ (1),
      modifier: 0,
      label: "",
      visibility: /** @type {import("../roll/inputs.js").Visibility | ""} */ (""),
    },
    fields: ({ bind, values }) => [
      manyField(t("Characters"), bind("characters"), optionsOf(cast)),
      !values.save && traitFields(bind("traits")),
      selectField(t("Saves"), bind("save"), saveOptions()),
      optionalNumberField(t("Difficulty (DC)"), bind("dc"), 1, 10_000),
      moreFields(
        numberField(t("Modifier"), bind("modifier"), -1000, 1000),
        selectField(t("Who sees it"), bind("visibility"), [
          ["", t("As usual")],
          ...terms("visibility", "public", "private", "blind"),
        ]),
        textField(t("What it is for"), bind("label")),
      ),
    ],
    async submit({ characters, traits, save, dc, modifier, label, visibility }, press) {
      if (!characters.length) throw notChosen(t("Choose a character."));
      const roll = {
        ...(save ? { save } : { traits }),
        ...(dc === null ? { open: true } : { dc }),
        modifier,
      };
      await session.send(press, "ask_d10_rolls", {
        characters,
        roll: { ...roll, label: label.trim() || null },
        visibility: visibility || null,
      });
    },
  });
}
