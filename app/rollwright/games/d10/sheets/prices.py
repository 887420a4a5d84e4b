"""Prices in words, and in the rulebook's notation."""

from collections.abc import Iterator

from rollwright.engine.violations import in_sentences
from rollwright.games.d10.rules.price_shapes import D10PointsLeft, D10Price, D10PriceItem
from rollwright.games.d10.rules.sheets import D10Cost
from rollwright.games.d10.rules.traits import trait_name
from rollwright.messages import Message, msg, msg_count, verbatim
from rollwright.shapes import Shape
from rollwright.text.rolls import USUAL_LENGTH, first_that_fits
from rollwright.text.words import Words, translatable

GAINS = {
    "xp": translatable("XP {amount}"),
    "points": translatable("reward points {amount}"),
    "branches": translatable("branches in D {amount}"),
    "willpower": translatable("willpower {amount}"),
}
_MOST_S_SPELLED_OUT = 5
BRANCHES_IN_D = {"d": 1, "c": 3, "b": 9, "a": 27, "s": 81}


def price_notation(cost: D10Cost) -> str:
    """As `take_price` reads it."""
    parts = [_branch_letters(cost.branches), cost.points, cost.xp and f"{cost.xp}XP"]
    return "+".join(str(each) for each in parts if each) or "0"


def _branch_letters(branches: int) -> str:
    letters, left = "", branches
    for letter in "DCBA":  # three branches of one letter make one of the next
        left, count = divmod(left, 3)
        letters = letter * count + letters
    return ("S" * left if left <= _MOST_S_SPELLED_OUT else f"{left}S") + letters


def cost_message(cost: D10Cost) -> Message:
    """`C+1200`, `12XP` or `700 reward points and 25XP`. Only the rulebook's own notation has a plus."""
    letters = _branch_letters(cost.branches)
    xp = verbatim(f"{cost.xp}XP" if cost.xp else "0")
    if letters:
        rewards = verbatim(f"{letters}+{cost.points}" if cost.points else letters)
    elif cost.points:
        rewards = msg_count("{n} reward point", "{n} reward points", cost.points)
    else:
        return xp
    return msg("{rewards} and {xp}", rewards=rewards, xp=xp) if cost.xp else rewards


def cost_text(words: Words, cost: D10Cost) -> str:
    return words.render(cost_message(cost))


def items_text(words: Words, items: list[D10PriceItem]) -> str:
    return words.series(f"{_bought(words, item)} = {cost_text(words, item.cost)}" for item in items)


def price_with_text(words: Words, price: D10Price, _: Shape) -> D10Price:
    text = first_that_fits(_ever_shorter(words, price), USUAL_LENGTH)
    return price.replace(text=text, violations=list(map(words.with_text, price.violations)))


def _ever_shorter(words: Words, price: D10Price) -> Iterator[str]:
    if price.left:
        total = _left(words, price.left)
    else:
        total = words.say("Price: {cost}", cost=cost_text(words, price.cost))
    verdict = words.say("the sheet is valid") if price.valid else words.say("the sheet is not valid")
    explained = verdict if price.valid else words.about(verdict, words.render(in_sentences(price.violations)))
    yield words.clauses([words.aside(total, [items_text(words, price.items)]), explained])
    yield words.clauses([total, explained])


def _left(words: Words, left: D10PointsLeft) -> str:
    return words.say(
        "Free points left: attributes {attribute_points}, skills {skill_points}, specialties {specialties}, "
        "levels of feats {feat_levels}",
        **dict(left),
    )


def _bought(words: Words, item: D10PriceItem) -> str:
    if item.name is None:
        return words.count("{n} specialty", "{n} specialties", item.after - item.before)
    if item.kind == "free_specialty":
        return words.say("free specialty {name}", name=words.name(item.name))
    is_trait = item.kind in ("attribute", "skill")
    name = words.render(trait_name(item.name)) if is_trait else words.name(item.name)
    return name if item.kind in ("ability", "weapon") else f"{name} {item.before} → {item.after}"
