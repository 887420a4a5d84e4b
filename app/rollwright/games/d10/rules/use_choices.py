"""What a request chooses: an ability or a manoeuvre, a weapon, and the manoeuvres that ride on the attack."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from typing import NamedTuple, TypeVar

from rollwright.games.d10.errors import D10Error
from rollwright.games.d10.rules.attacks import D10AttackOptions, reach_of
from rollwright.games.d10.rules.formulas import evaluate
from rollwright.games.d10.rules.gifts import D10Effect
from rollwright.games.d10.rules.manoeuvres import MANOEUVRES, D10ManoeuvreChoice, Manoeuvre, manoeuvre_rules
from rollwright.games.d10.rules.sheet_changes import without_effects
from rollwright.games.d10.rules.sheets import BARE_HANDS, D10Ability, D10Sheet, D10Weapon
from rollwright.games.d10.rules.tags import TAGS
from rollwright.games.d10.rules.use_shapes import D10Use, D10UseAttack
from rollwright.games.d10.rules.values import Stats
from rollwright.games.d10.rules.vocabularies import STATES
from rollwright.messages import msg
from rollwright.refusal import Refusal, bad_field
from rollwright.text.matching import match_key

_Named = TypeVar("_Named", D10Ability, D10Weapon)
_MOST_NAMED = 10
# A spell that attacks with no weapon rolls intelligence and occult.
BARE_SPELL = D10Weapon(name="spell", kind="spell")


class Piece(NamedTuple):
    """A use, and the ability or the manoeuvre whose it is. A plain attack is neither's."""

    use: D10Use
    level: int = 1
    ability: D10Ability | None = None
    manoeuvre: str | None = None

    @property
    def rule(self) -> Manoeuvre:
        return manoeuvre_rules()[self.manoeuvre] if self.manoeuvre else _no_manoeuvre()


@dataclass(frozen=True, slots=True)
class Action:
    user: Stats
    """Without what must not hinder this action, such as the pin that it tries to escape."""
    main: Piece
    riders: list[Piece]
    weapon: D10Weapon | None
    """None if it is no attack."""
    tags: list[str]
    """Those of the ability and of the request."""

    @property
    def pieces(self) -> list[Piece]:
        return [self.main, *self.riders]

    @property
    def weapon_name(self) -> str | None:
        weapon = self.weapon
        return None if weapon is None or weapon is BARE_HANDS or weapon is BARE_SPELL else weapon.name

    @property
    def manoeuvres(self) -> list[D10ManoeuvreChoice]:
        """With the levels that they came to."""
        return [
            D10ManoeuvreChoice(id=piece.manoeuvre, level=piece.level if piece.rule.most_level else None)
            for piece in self.pieces
            if piece.manoeuvre
        ]

    def amount(self, formula: str | None, piece: Piece) -> int:
        return evaluate(formula, self.user.scope(piece.level)) if formula else 0


def chosen_action(
    user: Stats, options: D10AttackOptions, ability: str | None, weapon: D10Weapon | str | None
) -> Action:
    """Every refusal here depends on the user alone."""
    main, tags = _plain_attack(), list(options.tags)
    riders: list[Piece] = []
    if ability is not None:
        found = _usable_named(user.sheet, ability)
        assert found.use
        main = Piece(found.use, found.level or 1, found)
        tags += [*found.tags, *([found.kind] if found.kind in TAGS.names else [])]
    for at, choice in enumerate(options.manoeuvres):
        piece = _manoeuvre(user, choice, at)
        if piece.rule.rides:
            _require_no_rival(piece, riders, at)
            riders.append(piece)
        elif main is _plain_attack():
            main = piece
        else:
            detail = msg("This is an action of its own: {name}. Make it by itself.", name=_name(piece))
            raise bad_field(detail, "manoeuvres", at)
    if first := main.rule.ends_first:
        user = without_effects(user, lambda effect: first in effect.states)
    user.require_free_to("attacks" if main.use.attack else "actions")
    action = Action(user, main, riders, _weapon_of(user.sheet, main, weapon), tags)
    _require_fitting_attack(action)
    return action


def require_attack(action: Action) -> None:
    if action.main.manoeuvre:
        detail = msg("This is an action of its own: {name}. Make it by itself.", name=_name(action.main))
        raise bad_field(
            detail.with_detail(f"{action.main.manoeuvre} is no attack: send it as a use."), "manoeuvres"
        )


def require_targets(action: Action, target_ids: Sequence[str | None]) -> None:
    use = action.main.use
    is_aimed = use.attack or use.save or use.resist or use.damage or use.inflicts or use.heals or use.effects
    if not target_ids and (is_aimed or action.main.rule.most_targets):
        raise bad_field(msg("This needs a target: name one."), "targets")
    for piece in action.pieces:
        if (most := piece.rule.most_targets) is not None and len(target_ids) > most:
            detail = msg(
                "There are too many targets for {name}: the most is {most}.", name=_name(piece), most=most
            )
            raise bad_field(detail, "targets")
    other = target_ids[0] if target_ids else None
    if (state := action.main.rule.requires) and not any(caused_by(other, action.user, state)):
        detail = msg(
            "For {name}, this character must first be in this state, with the same target if any: {state}.",
            name=_name(action.main),
            state=STATES.names[state],
        )
        raise Refusal(D10Error.forbidden_by_state, detail, ("manoeuvres",))


def caused_by(cause: str | None, stats: Stats, state: str) -> Iterator[D10Effect]:
    """The effects that bring this state. Where either has no id, any cause will do."""
    for effect in stats.sheet.effects:
        if state in effect.states and (cause is None or effect.counted_by in (None, cause)):
            yield effect


def _manoeuvre(user: Stats, choice: D10ManoeuvreChoice, at: int) -> Piece:
    rule, name = manoeuvre_rules()[choice.id], MANOEUVRES.names[choice.id]
    if rule.forbidden_as:
        user.require_free_to(rule.forbidden_as, ("manoeuvres", at))
    if not rule.most_level:
        if choice.level:
            detail = msg("There is no level to choose for {name}: leave it out.", name=name)
            raise bad_field(detail, "manoeuvres", at, "level")
        return Piece(rule.use, manoeuvre=choice.id)
    # Its effect takes the place of the one from last time, so that must not lower the level.
    replaced = {effect.name for effect in rule.use.self_effects}
    most = evaluate(rule.most_level, without_effects(user, lambda effect: effect.name in replaced).scope())
    level = choice.level or rule.usual_level or max(most, 1)
    if level > most:
        detail = msg("For this character, the most that {name} can give is {most}.", name=name, most=most)
        raise bad_field(detail, "manoeuvres", at, "level")
    return Piece(rule.use, level, manoeuvre=choice.id)


def _require_no_rival(piece: Piece, earlier: list[Piece], at: int) -> None:
    for other in earlier:
        if (other.rule.group or other.manoeuvre) == (piece.rule.group or piece.manoeuvre):
            detail = msg(
                "These do not go together: {first}; {second}. Choose one.",
                first=_name(other),
                second=_name(piece),
            )
            raise bad_field(detail, "manoeuvres", at)


def _require_fitting_attack(action: Action) -> None:
    weapon = action.weapon
    for piece in action.pieces if action.riders or action.main.manoeuvre else ():
        if piece.rule.rides and weapon is None:
            raise bad_field(msg("Only an attack takes this: {name}.", name=_name(piece)), "manoeuvres")
        if weapon and (needs := piece.rule.needs) and {weapon.kind, reach_of(weapon)}.isdisjoint(needs):
            detail = msg(
                "For {name}, attack with a weapon of this kind: {kind}.",
                name=_name(piece),
                kind=TAGS.names[needs[0]],
            )
            raise bad_field(detail, "manoeuvres")


def _weapon_of(sheet: D10Sheet, main: Piece, asked: D10Weapon | str | None) -> D10Weapon | None:
    if main.use.attack is None:
        if asked is not None:
            raise bad_field(msg("This is no attack, so it takes no weapon: leave that out."), "weapon")
        return None
    if isinstance(asked, D10Weapon):
        return asked
    if (name := asked or main.use.attack.weapon) is None:
        return BARE_SPELL if main.ability and main.ability.kind == "spell" else BARE_HANDS
    if found := _named(sheet.weapons, name):
        return found
    if not sheet.weapons:
        detail = msg("This character has no weapons: add one to its sheet, or name none to brawl.")
    else:
        detail = msg(
            "This character has no weapon of that name: it has {names}.", names=_names(sheet.weapons)
        )
    raise Refusal(D10Error.unknown_weapon, detail, ("weapon",))


def _usable_named(sheet: D10Sheet, name: str) -> D10Ability:
    usable = [each for each in sheet.abilities if each.use]
    if found := _named(usable, name):
        return found
    if _named(sheet.abilities, name):
        detail = msg("This ability has no use: its bonuses count by themselves.")
    elif usable:
        detail = msg("This character has no ability of that name: it can use {names}.", names=_names(usable))
    else:
        detail = msg("This character has no ability to use: add one to its sheet.")
    raise Refusal(D10Error.unknown_ability, detail, ("ability",))


def _named(entries: Sequence[_Named], name: str) -> _Named | None:
    key = match_key(name)
    return next((each for each in entries if match_key(each.name) == key), None)


def _names(entries: Sequence[_Named]) -> str:
    return ", ".join(each.name[:50] for each in entries[:_MOST_NAMED])


def _name(piece: Piece) -> object:
    return MANOEUVRES.names[str(piece.manoeuvre)]


@cache
def _plain_attack() -> Piece:
    return Piece(D10Use(attack=D10UseAttack()))


@cache
def _no_manoeuvre() -> Manoeuvre:
    return Manoeuvre(name="", use=D10Use())
