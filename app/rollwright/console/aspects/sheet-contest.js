/** A contest from a sheet, against an obstacle or a number, with its odds. */

import { h } from "preact";
import { formOf, useQuery, useStore } from "../core/hooks.js";
import { percent, t } from "../core/i18n.js";
import { div } from "../core/tags.js";
import { facesField, facesOf, visibilityField } from "../roll/inputs.js";
import { againstField } from "../roll/setup.js";
import { shortFigure } from "../ui/charts.js";
import { formDialog } from "../ui/dialogs.js";
import { moreFields } from "../ui/forms.js";
import { failureNotice } from "../ui/notices.js";
import { numberField, textField } from "../ui/typed-fields.js";
import { isMine, MOVE, moveFields, moveOf } from "./moves.js";

/** @param {{session: Session, terms: Fields<"get_character_contest_odds">}} props */
function Chance({ session, terms }) {
  useStore(session.changed);
  const odds = useQuery([terms, session.characters.map((each) => each.version)], () =>
    session.read("get_character_contest_odds", terms),
  );
  return div(
    "wide",
    odds.answer && shortFigure(percent(odds.answer.attacker), t("to succeed"), odds.stale),
    odds.failure?.problem.code !== "mistyped" && failureNotice(odds),
  );
}

/** @type {import("./character-dialogs.js").CharacterDialog} */
export function contestFromSheet(session, character) {
  const allies = session.characters.filter((each) => isMine(session, each.id) && each.npc === character.npc);
  const party = { actors: [character.id], allies: allies.map(({ id }) => id) };
  const initial = {
    move: MOVE,
    against: /** @type {"dice" | "rank" | "number"} */ ("rank"),
    rank: 3,
    target: 10,
    damage: 0,
    visibility: /** @type {import("../roll/inputs.js").Visibility} */ (character.visibility),
    label: "",
    faces: "",
  };
  /** @type {(values: typeof initial) => boolean} a bare number harms nobody */
  const harms = ({ against, damage }) => against !== "number" && damage !== 0;
  /** @param {typeof initial} values */
  function termsOf(values) {
    const { move, against, rank, target, damage } = values;
    const { aspect, overload, helpers, armor, cancel_with, modifier } = moveOf(session, move, party) ?? {};
    return {
      character_id: character.id,
      aspect,
      overload,
      helpers,
      ...(harms(values) && { damage, armor, cancel_with, modifier }),
      ...(against === "number" ? { target } : { obstacle: { rank, as_target: against === "rank" } }),
    };
  }
  formDialog({
    title: character.name,
    verb: t("verb|Roll"),
    initial,
    fields: ({ bind, values }) => [
      moveFields(session, formOf(bind("move")), party, { harms: harms(values) }),
      againstField(bind("against")),
      values.against === "number"
        ? numberField(t("Target"), bind("target"), 1, 10_000)
        : numberField(t("Obstacle’s rank"), bind("rank"), 1, 10),
      visibilityField(bind("visibility")),
      session.isGm && values.against !== "number" && numberField(t("Damage"), bind("damage"), 0, 30),
      moreFields(textField(t("What it is for"), bind("label")), facesField(session, bind("faces"))),
      h(Chance, { session, terms: termsOf(values) }),
    ],
    submit: (values, press) =>
      session.send(press, "roll_character_contest", {
        ...termsOf(values),
        visibility: values.visibility,
        label: values.label.trim() || undefined,
        faces: facesOf(session, values.faces),
      }),
  });
}
