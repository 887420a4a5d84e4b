"""Prices in words, and in the rulebook's notation."""

from collections.abc import Iterator

from rollwright.engine.violations import in_sentences
from rollwright.games.d10.rules.price_shapes import D10PointsLeft, D10Price, D10PriceItem
from rollwright.games.d10.rules.sheets import D10Cost
from rollwright.games.d10.rules.traits import trait_name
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


def cost_notation(cost: D10Cost) -> str:
    """`C+1200`, `DD+500` or `12XP`. Three branches of one letter make one of the next."""
    letters, left = "", cost.branches
    for letter in "DCBA":
        left, count = divmod(left, 3)
        letters = letter * count + letters
    letters = ("S" * left if left <= _MOST_S_SPELLED_OUT else f"{left}S") + letters
    return "+".join(str(part) for part in (letters, cost.points, cost.xp and f"{cost.xp}XP") if part) or "0"


def items_text(words: Words, items: list[D10PriceItem]) -> str:
    return words.series(f"{_bought(words, item)} = {cost_notation(item.cost)}" for item in items)


def price_with_text(words: Words, price: D10Price, _: Shape) -> D10Price:
    text = first_that_fits(_ever_shorter(words, price), USUAL_LENGTH)
    return price.replace(text=text, violations=list(map(words.with_text, price.violations)))


def _ever_shorter(words: Words, price: D10Price) -> Iterator[str]:
    if price.left:
        total = _left(words, price.left)
    else:
        total = words.say("Price: {cost}", cost=cost_notation(price.cost))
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
    is_trait = item.kind in ("attribute", "skill")
    name = words.render(trait_name(item.name)) if is_trait else words.name(item.name)
    return name if item.kind == "ability" else f"{name} {item.before} → {item.after}"
