/** An attack, an ability or a manoeuvre on chosen targets, with the odds where this member sees every sheet. */

import { h } from "preact";
import { useState } from "preact/hooks";
import { formOf, useForm, useQuery } from "../core/hooks.js";
import { t } from "../core/i18n.js";
import { div, p, small } from "../core/tags.js";
import { useTask } from "../core/task.js";
import { facesField, facesOf } from "../roll/inputs.js";
import { ownRoll } from "../table/last-roll.js";
import { button } from "../ui/buttons.js";
import { shortFigure } from "../ui/charts.js";
import { choiceField, manyField, selectField, toggle } from "../ui/fields.js";
import { fields, formElement, group, moreFields } from "../ui/forms.js";
import { taskFailure } from "../ui/notices.js";
import { numberField, optionalNumberField, textField } from "../ui/typed-fields.js";
import { attackOdds, drawUseOdds } from "./deed-odds.js";
import { levelFields, manoeuvresOf, ridersField, useDeeds } from "./deeds.js";
import { Line } from "./line-editor.js";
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
const ONE_ATTACK = {
  willpower: false,
  modifier: 0,
  point_blank: false,
  riders: /** @type {string[]} */ ([]),
  levels: /** @type {import("./deeds.js").Levels} */ ({}),
  label: "",
  faces: "",
  defense: DEFENSE,
};

/**
 * Each attacker's last deed, targets and weapon, so that the same attack is one tap in the next round.
 * @type {Map<string, {deed?: string, targets?: string[], wereDown?: string[], weapon?: string}>}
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

/**
 * Those of the candidates that this member may choose. A private one may be an NPC, so it is offered.
 * @param {Session} session
 * @param {Api["D10Character"]} attacker
 * @param {Targets} candidates
 * @param {boolean} mayHelp whether the deed could be one for friends, which only the server can tell
 */
function targetsAmong(session, attacker, candidates, mayHelp) {
  return candidates.filter(([id]) => {
    const seen = session.d10Character(id);
    if (!seen) return true;
    const isOpen =
      seen.npc || session.may("update_d10_character", seen) || session.table.settings.d10.player_vs_player;
    return seen.approved && seen.derived.state !== "dead" && (mayHelp || (isOpen && id !== attacker.id));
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
  const deeds = useDeeds(session, attacker);
  const deed = deeds.find(({ key }) => key === aim.deed) ?? deeds[0];
  const { ability } = deed;
  const manoeuvres = manoeuvresOf(deed, values.riders);
  const limits = manoeuvres.flatMap((each) => each.most_targets ?? []);
  const most = limits.length ? Math.min(...limits) : ability ? Number.POSITIVE_INFINITY : 1;
  const offered = most
    ? targetsAmong(session, attacker, candidates, Boolean(ability && !deed.use.attack))
    : [];
  // A target that has gone or fallen since it was chosen is dropped, and is not replaced unasked.
  const wanted = aim.targets ?? (offered.length === 1 && !ability ? offered.map(([id]) => id) : []);
  const targets = offered
    .filter(([id]) => wanted.includes(id) && (aim.wereDown?.includes(id) || !downState(id)))
    .slice(0, most > 1 ? undefined : 1);
  const ids = targets.map(([id]) => id);
  const seen = ids.map(session.d10Character);
  const areSeen = seen.every(Boolean);
  // An ability may need no target. If it does need one, the server says so.
  const isAimed = ids.length > 0 || !most || Boolean(ability);
  const weapons =
    deed.use.attack && !deed.use.attack.weapon && !deed.manoeuvre
      ? [...attacker.sheet.weapons.map(({ name }) => name), ""]
      : [];
  const weapon =
    weapons.find((name) => name === aim.weapon) ?? (ability?.kind === "spell" ? "" : (weapons[0] ?? ""));
  const mayEnterFaces = session.isGm || seen.every((each) => each?.owner === session.me.id);

  const options = {
    character_id: attacker.id,
    weapon: weapon || undefined,
    manoeuvres: manoeuvres.map(({ id }) => ({ id, level: values.levels[id] })),
    point_blank: Boolean(deed.use.attack) && values.point_blank,
    willpower: values.willpower && attacker.derived.willpower_left > 0,
    modifier: values.modifier,
    defense: session.isGm ? defenseOf(values.defense) : undefined,
  };
  const attack = !deed.key && ids.length < 2 ? { ...options, defender: ids[0] ?? "" } : null;
  const use = { ...options, ability: ability?.name, targets: ids };
  const label = values.label.trim() || undefined;
  const faces = mayEnterFaces ? facesOf(session, values.faces) : undefined;
  /** @type {Task<any>} */
  const task = useTask([use, label, faces, attacker.version]);
  const asked = [use, [attacker, ...seen, ...session.combats, session.table].map((each) => each?.version)];
  // A private sheet gives no odds, but a dry run tells whether it may be a target.
  const attackQuery = useQuery(
    attack && isAimed ? asked : null,
    async () =>
      attack &&
      (areSeen
        ? session.read("get_d10_character_attack_odds", attack)
        : session.tryOut("roll_d10_character_attack", attack)),
  );
  const usingQuery = useQuery(!attack && isAimed ? asked : null, async () => {
    const [odds] = await Promise.all([
      areSeen && session.read("get_d10_character_use_odds", use),
      session.tryOut("use_d10_ability", use),
    ]);
    return odds && drawUseOdds(odds, attacker, targets);
  });
  const odds = attack ? attackQuery : usingQuery;
  const isRefused = !odds.stale && odds.failure?.status === 403;
  const needsTarget = !isAimed || (!ids.length && odds.failure?.status === 422);
  const drawn = attackQuery.answer?.check && attackOdds(attackQuery.answer);

  /** @param {typeof aim} changes */
  function remember(changes) {
    lastAims.set(attacker.id, { ...aim, ...changes });
    setAim({ ...aim, ...changes });
  }
  /** @param {string[]} targets */
  const aimAt = (targets) => remember({ targets, wereDown: targets.filter(downState) });
  /** @param {string} key */
  function chooseDeed(key) {
    remember({ deed: key, targets: undefined, weapon: undefined });
    update(ONE_ATTACK);
  }
  /** @param {(press: Press) => Promise<unknown>} post */
  const act = (post) =>
    task.run(async (press) => {
      if (!isAimed) throw notChosen(t("Choose a target."));
      aimAt(ids);
      const event = await post(press);
      update(ONE_ATTACK);
      return event;
    });
  /** @param {Press} press */
  const roll = (press) =>
    attack
      ? session.send(press, "roll_d10_character_attack", { ...attack, label, faces })
      : session.send(press, "use_d10_ability", { ...use, label, faces });

  /** @type {Targets} */
  const choices = offered.map(([id, name]) => [id, [name, downState(id)].filter(Boolean).join(" · ")]);
  const [defender] = seen;
  // An attack that rolls no dice leaves the combat as it was, so its tracker would not show it.
  const last = attack && task.result?.data.result === null ? ownRoll(session, task.result) : children;
  return formElement(
    "stack tight attack",
    () => act(roll),
    selectField(
      t("of a fighter|Action"),
      { value: deed.key, onChange: chooseDeed },
      deeds.map(({ key, name }) => [key, name]),
    ),
    ability && h(Line, { key: deed.key, session, kind: "ability", item: ability }),
    most > 1
      ? manyField(t("Targets"), { value: ids, onChange: aimAt }, choices)
      : choices.length > 0 &&
          choiceField(
            t("of an attack|Target"),
            { value: ids[0] ?? "", onChange: (id) => aimAt([id]) },
            choices,
          ),
    most > 0 && !choices.length && p("muted", t("There is nobody to attack.")),
    weapons.length > 1 &&
      choiceField(
        t("Weapon"),
        { value: weapon, onChange: (name) => remember({ weapon: name }) },
        weapons.map((name) => [name, name || (ability ? "—" : t("Bare hands"))]),
      ),
    (isAimed || values.riders.length > 0) && [
      !needsTarget &&
        preview(odds, task, [
          attackQuery.answer && [
            working(attackQuery.answer.parts, attackQuery.answer.check),
            drawn ? [small("muted", damageLimits(attackQuery.answer)), foldedOdds(drawn)] : noRoll(),
          ],
          usingQuery.answer,
          !areSeen && !isRefused && small("muted", t("Its sheet is private, so there are no odds.")),
        ]),
      fields(
        levelFields(manoeuvres, bind("levels")),
        willpowerField(attacker, bind("willpower")),
        moreFields(
          deed.use.attack && [ridersField(bind("riders")), toggle(t("Point blank"), bind("point_blank"))],
          numberField(t("Modifier"), bind("modifier"), -1000, 1000),
          textField(t("What it is for"), bind("label")),
          mayEnterFaces && facesField(session, bind("faces")),
          session.isGm && defenseFields(bind("defense")),
        ),
      ),
    ],
    attack &&
      defender &&
      !defender.npc &&
      defender.owner !== session.me.id &&
      session.may("declare_d10_attack", attacker) &&
      div(
        "row",
        button(
          t("Let the defender choose"),
          () => act((press) => session.send(press, "declare_d10_attack", { ...attack, label })),
          { kind: "small", busy: task.busy },
        ),
      ),
    !isRefused &&
      (isAimed || choices.length > 0) &&
      rollBar(
        deed.key ? t("verb|Use") : t("verb|Attack"),
        task,
        drawn ? shortFigure(drawn.figure, drawn.meaning, odds.stale) : needsTarget && t("Choose a target."),
      ),
    taskFailure(task) ?? last,
  );
}
