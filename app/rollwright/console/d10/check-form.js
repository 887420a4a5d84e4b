/** A check or a save from a stored sheet, with its working and its odds. */

import { useForm, useQuery } from "../core/hooks.js";
import { t } from "../core/i18n.js";
import { terms } from "../core/labels.js";
import { p } from "../core/tags.js";
import { useTask } from "../core/task.js";
import { againOptions, facesField, facesOf } from "../roll/inputs.js";
import { checkOdds } from "../roll/odds.js";
import { shortFigure } from "../ui/charts.js";
import { selectField } from "../ui/fields.js";
import { fields, formElement, moreFields } from "../ui/forms.js";
import { taskFailure } from "../ui/notices.js";
import { numberField, optionalNumberField, textField } from "../ui/typed-fields.js";
import { foldedOdds, notChosen, preview, rollBar, willpowerField } from "./roll-parts.js";
import { noRoll, poolText, working } from "./sheet-rolls.js";
import { chip, chipGroup, traitPicker } from "./trait-picker.js";
import { isAttribute, isFamily } from "./traits.js";

/** These go back to their usual values after a roll, so that none is spent or counted again unnoticed. */
const ONE_ROLL = { willpower: false, modifier: 0, bonus_successes: 0, helping: "", label: "", faces: "" };
const CHECK = {
  ...ONE_ROLL,
  traits: /** @type {string[]} */ ([]),
  save: /** @type {import("./trait-picker.js").Pick["save"]} */ (null),
  branch: "",
  specialty: "",
  dc: /** @type {number | null} */ (1),
  again: 10,
  visibility: /** @type {import("../roll/inputs.js").Visibility | ""} */ (""),
};

/**
 * `children` is the last roll.
 * @param {{session: Session, character: Api["D10Character"], children?: Child}} props
 */
export function CheckForm({ session, character, children }) {
  const canAct = character.derived.state === "up" || character.awake;
  const { values, bind, update } = useForm(CHECK);
  const { save, dc, again, modifier, bonus_successes, label, faces } = values;
  const chosen = canAct ? values.traits : [];
  const skill = chosen.find((id) => !isAttribute(id));
  const needsBranch = Boolean(skill && isFamily(skill));
  const takesSpecialty = save ? save !== "will" : Boolean(skill && !needsBranch && !skill.includes(":"));
  const allies = skill
    ? session.d10Characters.filter((each) => each.approved && each.id !== character.id)
    : [];
  const helping = allies.find((each) => each.id === values.helping)?.id;
  const complete = save || (chosen.some(isAttribute) && (!needsBranch || values.branch.trim()));

  const roll = {
    character_id: character.id,
    ...(save
      ? { save }
      : { traits: chosen.map((id) => (isFamily(id) ? `${id}:${values.branch.trim()}` : id)) }),
    specialty: (takesSpecialty && values.specialty.trim()) || undefined,
    ...(dc === null ? { open: true } : { dc }),
    willpower: values.willpower && character.derived.willpower_left > 0,
    again,
    modifier,
    bonus_successes,
    helping,
  };
  const body = {
    ...roll,
    visibility: values.visibility || undefined,
    label: label.trim() || undefined,
    faces: facesOf(session, faces),
  };
  const task = useTask([body, character.version]);
  const odds = useQuery(complete ? [roll, character.version] : null, () =>
    session.read("get_d10_character_check_odds", roll),
  );
  const { parts = [], check = null } = odds.answer ?? {};
  const drawn = odds.answer && check && checkOdds(odds.answer, check.dc);

  /** @param {import("./trait-picker.js").Pick} pick */
  function onPick(pick) {
    const keepsSkill = skill && pick.traits.includes(skill);
    update({ ...pick, ...(!keepsSkill && { specialty: "", branch: "" }) });
  }
  /** @param {Press} press */
  async function send(press) {
    if (!complete)
      throw notChosen(
        canAct ? t("Choose an attribute and a skill, or a save.") : t("One who is down rolls only saves."),
      );
    await session.send(press, "roll_d10_character_check", body);
    update(ONE_ROLL);
  }

  // Only the working says which skill a save rolls.
  const specialties = (save ? parts.map((part) => part.source) : chosen).flatMap(
    (id) => character.sheet.specialties[id] ?? [],
  );
  /** @param {string} name */
  const specialtyChip = (name) =>
    chip(t("Specialty “{name}”", { name }), values.specialty === name, () =>
      update({ specialty: values.specialty === name ? "" : name }),
    );
  return formElement(
    "stack tight",
    () => task.run(send),
    traitPicker(character.derived.values, { traits: chosen, save }, onPick, !canAct),
    chipGroup(t("Specialties"), specialties.map(specialtyChip)),
    needsBranch && textField(t("Branch of the skill"), bind("branch"), { required: true, maxLength: 100 }),
    !canAct && p("muted", t("One who is down rolls only saves.")),
    complete && [
      preview(odds, task, odds.answer && [working(parts, check), drawn ? foldedOdds(drawn) : noRoll()]),
      fields(
        optionalNumberField(t("Difficulty (DC)"), bind("dc"), 1, 10_000),
        numberField(t("Modifier"), bind("modifier"), -1000, 1000),
        willpowerField(character, bind("willpower")),
        moreFields(
          allies.length > 0 &&
            selectField(t("As help for"), { ...bind("helping"), value: helping ?? "" }, [
              ["", "—"],
              ...allies.map(({ id, name }) => /** @type {[string, string]} */ ([id, name])),
            ]),
          selectField(t("Who sees it"), bind("visibility"), [
            ["", t("As usual")],
            ...terms("visibility", "public", "private", "blind"),
          ]),
          selectField(t("Extra die on"), bind("again"), againOptions(), 10),
          numberField(t("Bonus successes"), bind("bonus_successes"), 0, 1000),
          takesSpecialty && textField(t("Specialty that it calls for"), bind("specialty")),
          textField(t("What it is for"), bind("label")),
          facesField(session, bind("faces")),
        ),
      ),
    ],
    rollBar(
      t("verb|Roll"),
      task,
      drawn
        ? shortFigure(drawn.figure, `${drawn.meaning} · ${poolText(check.pool)}`, odds.stale)
        : !complete && canAct && t("Choose an attribute and a skill, or a save."),
    ),
    taskFailure(task) ?? children,
  );
}
