/** An attack: a target and a weapon, with the odds where this member may see both sheets. */

import { useState } from "preact/hooks";
import { formOf, useForm, useQuery } from "../core/hooks.js";
import { decimal, percent, t } from "../core/i18n.js";
import { p, small } from "../core/tags.js";
import { useTask } from "../core/task.js";
import { facesField, facesOf } from "../roll/inputs.js";
import { ownRoll } from "../table/last-roll.js";
import { columnChart, shortFigure } from "../ui/charts.js";
import { choiceField, selectField } from "../ui/fields.js";
import { fields, formElement, group, moreFields } from "../ui/forms.js";
import { taskFailure } from "../ui/notices.js";
import { numberField, optionalNumberField, textField } from "../ui/typed-fields.js";
import { foldedOdds, notChosen, preview, rollBar, willpowerField } from "./roll-parts.js";
import { damageLimits, noRoll, working } from "./sheet-rolls.js";
import { traitName } from "./traits.js";
import { downText } from "./wound-track.js";

/** @typedef {[id: string, name: string][]} Targets */

/** Null leaves a field to the defender's guard and its combat. */
const DEFENSE = {
  modifier: 0,
  reduction: /** @type {number | null} */ (null),
  successes: /** @type {number | null} */ (null),
  earlier_attacks: /** @type {number | null} */ (null),
  willpower: /** @type {boolean | null} */ (null),
  flat_footed: /** @type {boolean | null} */ (null),
  stance: /** @type {"none" | "parry" | "full" | null} */ (null),
};
const ONE_ATTACK = { willpower: false, modifier: 0, label: "", faces: "", defense: DEFENSE };
/** Less likely amounts of damage are left off the chart. */
const LEAST_CHARTED = 0.001;

/**
 * Each attacker's last target and weapon, so that the same attack is one tap in the next round.
 * @type {Map<string, {defender?: string, wasDown?: boolean, weapon?: string}>}
 */
const lastAims = new Map();

/** @param {Bound<typeof DEFENSE>} bound */
function defenseFields(bound) {
  const { bind } = formOf(bound);
  /** @type {[boolean | null, string][]} */
  const yesOrNo = [
    [null, t("As usual")],
    [true, t("Yes")],
    [false, t("No")],
  ];
  return group(
    t("Defender"),
    numberField(t("Defence, + or −"), bind("modifier"), -1000, 1000),
    optionalNumberField(traitName("reduction"), bind("reduction"), 0, 10_000),
    optionalNumberField(traitName("defense_successes"), bind("successes"), 0, 10_000),
    optionalNumberField(t("Earlier attacks this round"), bind("earlier_attacks"), 0, 10_000),
    selectField(t("Defends with willpower"), bind("willpower"), yesOrNo, null),
    selectField(t("Flat-footed"), bind("flat_footed"), yesOrNo, null),
    selectField(t("Stance"), bind("stance"), [
      [null, t("As usual")],
      ["none", t("No")],
      ["parry", t("Parry")],
      ["full", t("Full defence")],
    ]),
  );
}

/** @param {typeof DEFENSE} defense */
function defenseOf(defense) {
  const set = Object.entries(defense).filter(([name, value]) => value !== Object(DEFENSE)[name]);
  const entries = set.map(([name, value]) => [name, value === "none" ? null : value]);
  return entries.length ? Object.fromEntries(entries) : undefined;
}

/** @param {Api["D10AttackOdds"]} odds */
function attackOdds({ distribution, mean, down }) {
  const columns = distribution
    .filter((each) => each.at_least >= LEAST_CHARTED)
    .map(({ damage, probability }) => ({
      label: damage,
      description: `${t("Damage")} ${damage}: ${percent(probability)}`,
      parts: /** @type {import("../ui/charts.js").Column["parts"]} */ ([
        [damage ? "good" : "plain", probability],
      ]),
    }));
  return {
    figure: percent(distribution[1]?.at_least ?? 0),
    meaning: t("to wound"),
    aside: t("mean damage {mean} · down afterwards {down}", { mean: decimal(mean), down: percent(down) }),
    chart: columnChart(t("Chance of each amount of damage, %"), columns),
  };
}

/**
 * Those of the candidates that this member may attack. A private one may be an NPC, so it is offered.
 * @param {Session} session
 * @param {Api["D10Character"]} attacker
 * @param {Targets} candidates
 */
function targetsAmong(session, attacker, candidates) {
  return candidates.filter(([id]) => {
    const seen = session.d10Character(id);
    if (!seen) return true;
    const isOpen =
      seen.npc || session.may("update_d10_character", seen) || session.table.settings.d10.player_vs_player;
    return isOpen && seen.approved && seen.derived.state !== "dead" && id !== attacker.id;
  });
}

/**
 * Give it the attacker's id as its key. `children` is the last roll.
 * @param {{session: Session, attacker: Api["D10Character"], candidates: Targets, children?: Child}} props
 */
export function AttackForm({ session, attacker, candidates, children }) {
  const downState = (/** @type {string} */ id) => downText(session.d10Character(id));
  const { values, bind, update } = useForm(ONE_ATTACK);
  const [aim, setAim] = useState(lastAims.get(attacker.id) ?? {});
  const targets = targetsAmong(session, attacker, candidates);
  const weapons = [...attacker.sheet.weapons.map((each) => each.name), ""];
  // A target that has gone or fallen since it was chosen is dropped, and is not replaced unasked.
  const wanted = aim.defender ?? (targets.length === 1 ? targets[0]?.[0] : "");
  const defender = targets.find(([id]) => id === wanted && (aim.wasDown || !downState(id)))?.[0];
  const weapon = weapons.find((name) => name === aim.weapon) ?? weapons[0] ?? "";
  const seen = session.d10Character(defender ?? "");
  const mayEnterFaces = session.isGm || seen?.owner === session.me.id;

  const aimed = { character_id: attacker.id, defender: defender ?? "" };
  const attack = {
    ...aimed,
    weapon: weapon || undefined,
    willpower: values.willpower && attacker.derived.willpower_left > 0,
    modifier: values.modifier,
    defense: session.isGm ? defenseOf(values.defense) : undefined,
  };
  const body = {
    ...attack,
    label: values.label.trim() || undefined,
    faces: mayEnterFaces ? facesOf(session, values.faces) : undefined,
  };
  /** @type {Task<Api["D10AttackEvent"] & LogEvent>} */
  const task = useTask([body, attacker.version]);
  const versions = [attacker, seen, session.combats.find(({ id }) => id === seen?.combat)].map(
    (each) => each?.version,
  );
  // A private sheet gives no odds, but a dry run tells whether it may be attacked.
  const odds = useQuery(defender ? [attack, versions, session.table.version] : null, () =>
    seen
      ? session.read("get_d10_character_attack_odds", attack)
      : session.tryOut("roll_d10_character_attack", aimed),
  );
  const isRefused = !seen && !odds.stale && odds.failure?.status === 403;
  const drawn = odds.answer?.check && attackOdds(odds.answer);

  /** @param {typeof aim} changes */
  function remember(changes) {
    lastAims.set(attacker.id, { ...aim, ...changes });
    setAim({ ...aim, ...changes });
  }
  /** @param {string} id */
  const aimAt = (id) => remember({ defender: id, wasDown: Boolean(downState(id)) });
  /** @param {Press} press */
  async function send(press) {
    if (!defender) throw notChosen(t("Choose a target."));
    aimAt(defender);
    const event = await session.send(press, "roll_d10_character_attack", body);
    update(ONE_ATTACK);
    return event;
  }

  // An attack that rolls no dice leaves the combat as it was, so its tracker would not show it.
  const last = task.result?.data.result === null ? ownRoll(session, task.result) : children;
  if (!targets.length) return [p("muted", t("There is nobody to attack.")), last];
  return formElement(
    "stack tight attack",
    () => task.run(send),
    choiceField(
      t("of an attack|Target"),
      { value: defender ?? "", onChange: aimAt },
      targets.map(([id, name]) => [id, [name, downState(id)].filter(Boolean).join(" · ")]),
    ),
    weapons.length > 1 &&
      choiceField(
        t("Weapon"),
        { value: weapon, onChange: (name) => remember({ weapon: name }) },
        weapons.map((name) => [name, name || t("Bare hands")]),
      ),
    defender && [
      preview(
        odds,
        task,
        odds.answer
          ? [
              working(odds.answer.parts, odds.answer.check),
              drawn ? [small("muted", damageLimits(odds.answer)), foldedOdds(drawn)] : noRoll(),
            ]
          : !seen && !isRefused && small("muted", t("Its sheet is private, so there are no odds.")),
      ),
      fields(
        willpowerField(attacker, bind("willpower")),
        moreFields(
          numberField(t("Modifier"), bind("modifier"), -1000, 1000),
          textField(t("What it is for"), bind("label")),
          mayEnterFaces && facesField(session, bind("faces")),
          session.isGm && defenseFields(bind("defense")),
        ),
      ),
    ],
    !isRefused &&
      rollBar(
        t("verb|Attack"),
        task,
        drawn ? shortFigure(drawn.figure, drawn.meaning, odds.stale) : !defender && t("Choose a target."),
      ),
    taskFailure(task) ?? last,
  );
}
