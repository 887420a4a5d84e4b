/** Checks from a sheet, attacks and initiative: who rolled, the working, and what came of it. */

import { t, tn } from "../core/i18n.js";
import { term } from "../core/labels.js";
import { div, li, p, span, strong, ul } from "../core/tags.js";
import { diceRow } from "../ui/dice.js";
import { badge } from "../ui/notices.js";
import { isTrait, traitName } from "./traits.js";
import { conditionBadge, stateBadge } from "./wound-track.js";

/** @import { Roll } from "../roll/rolls.js" */

/** @param {Api["D10Part"]} part */
function partName({ source, name }) {
  if (isTrait(source)) return traitName(source);
  /** @type {Record<string, string>} */
  const names = {
    strength_legend: t("Legendary Strength"),
    resolve_legend: t("Legendary Resolve"),
    composure_legend: t("Legendary Composure"),
    specialty: t("Specialty “{name}”", { name }),
    missing_specialty: t("No specialty “{name}”", { name }),
    untrained: t("Untrained"),
    no_training: t("Untrained"),
    down: t("No reflex save while down"),
    modifier: t("Modifier"),
    spent_willpower: t("Spent willpower"),
    help: t("Help"),
    weapon: t("Weapon"),
    defense: t("Defence"),
  };
  if (source === "manoeuvre") return term("d10.manoeuvre.id", name ?? "");
  if (source === "effect" && name) return term("d10.effect", name);
  return names[source] ?? name ?? term("d10.part.source", source);
}

/**
 * @param {Api["D10Part"]} part
 * @param {number} index
 */
function drawPart(part, index) {
  const { dice, bonus_successes: bonus, lost_successes: lost } = part;
  const counts = dice !== 0 || isTrait(part.source);
  const successes = [
    bonus !== 0 && `${t("Bonus successes")} ${bonus > 0 ? "+" : "−"}${Math.abs(bonus)}`,
    lost !== 0 && `${t("Lost successes")} ${lost}`,
  ].filter(Boolean);
  return span(
    "part",
    index > 0 && (!counts ? "· " : dice < 0 ? "− " : "+ "),
    partName(part),
    counts && [" ", strong("", Math.abs(dice))],
    successes.length > 0 && ` (${successes.join(", ")})`,
    " ",
  );
}

/** @param {number} pool */
export const poolText = (pool) => (pool > 0 ? tn("{n} die", "{n} dice", pool) : t("Chance die"));

/**
 * How a pool adds up, as in "Dexterity 4 + Athletics 3 = 7 dice".
 * @param {Api["D10Part"][]} parts
 * @param {Api["Check"] | null} check
 */
export function working(parts, check) {
  const matters = (/** @type {Api["D10Part"]} */ { source, dice, bonus_successes, lost_successes }) =>
    !["weapon", "defense"].includes(source) || dice || bonus_successes || lost_successes;
  return p(
    "sum working",
    parts.filter(matters).map(drawPart),
    check && strong("part", `= ${poolText(check.pool)}`),
  );
}

export const noRoll = () => p("", badge(t("Fails with no roll"), "bad", "cross"));

/** @param {{most?: number | null, reduction?: number | null}} attack */
export const damageLimits = ({ most, reduction }) =>
  [
    typeof most === "number" && `${t("Most damage")} ${most}`,
    reduction && `${traitName("reduction")} ${reduction}`,
  ]
    .filter(Boolean)
    .join(" · ");

/** @param {Api["D10CharacterAttacked"]} attack */
const attackOutcome = (attack) =>
  div(
    "row",
    attack.damage > 0
      ? badge(`${term("d10.wound", attack.wound)} +${attack.damage}`, "bad", "bolt")
      : badge(t("No damage")),
    stateBadge(attack.state) || conditionBadge(attack.condition),
    span("muted limits", damageLimits(attack)),
  );

/**
 * @param {Api["D10CharacterChecked"] | Api["D10CharacterAttacked"]} data
 * @param {(id: string) => string} nameOf
 */
function title(data, nameOf) {
  if ("attacker" in data) {
    const names = { attacker: nameOf(data.attacker), defender: nameOf(data.defender) };
    // A private attacker's weapon is only in the working.
    const weapon = data.weapon ?? data.parts?.find(({ source }) => source === "weapon")?.name;
    return [t("{attacker} attacks {defender}", names), weapon];
  }
  const name = nameOf(data.character);
  return [
    data.helping ? t("{helper} helps {name}", { helper: name, name: nameOf(data.helping) }) : name,
    data.save && term("d10.save", data.save),
  ];
}

/**
 * @param {Extract<Roll, {kind: "d10.sheet_roll"}>} roll
 * @param {(id: string) => string} nameOf
 * @param {Child} dice the check, drawn as any other
 */
export const drawSheetRoll = ({ data }, nameOf, dice) =>
  div(
    "roll",
    p("", title(data, nameOf).filter(Boolean).join(" · ")),
    data.parts && working(data.parts, data.request),
    dice || noRoll(),
    "attacker" in data && attackOutcome(data),
  );

/**
 * @param {Extract<Roll, {kind: "d10.initiative"}>} roll
 * @param {(id: string) => string} nameOf
 */
export const drawInitiative = ({ request, result }, nameOf) =>
  result &&
  ul(
    "initiative-dice",
    result.dice.map((die, index) => li("", diceRow([die]), nameOf(request?.characters[index] ?? ""))),
  );
