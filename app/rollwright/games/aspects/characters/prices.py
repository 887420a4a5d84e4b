"""A priced build as text."""

from collections.abc import Iterator

from rollwright.engine.violations import in_sentences
from rollwright.games.aspects.rules.pricing import Price, PriceItem
from rollwright.text.rolls import USUAL_LENGTH, first_that_fits
from rollwright.text.words import Words, translatable

_ACCESS = {
    "mundane": translatable("needs no special access"),
    "ether": translatable("needs access to the ether"),
    "empyrean": translatable("needs Empyrean Might"),
}


def points(words: Words, number: int) -> str:
    return words.count("{n} point", "{n} points", number)


def price_with_text(words: Words, price: Price, _: object) -> Price:
    text = first_that_fits(_ever_shorter(words, price), USUAL_LENGTH)
    return price.replace(text=text, violations=list(map(words.with_text, price.violations)))


def _ever_shorter(words: Words, price: Price) -> Iterator[str]:
    total = words.say("Price: {points}", points=points(words, price.total))
    rest = [words.say(_ACCESS[price.required_access])]
    if price.remaining is not None:
        left = points(words, abs(price.remaining))
        over = price.remaining < 0
        rest.insert(
            0, words.say("{points} short", points=left) if over else words.say("{points} left", points=left)
        )
    items = (_item(words, item) for item in price.items if item.price)
    yield words.clauses([words.aside(total, items), *rest, _verdict(words, price, 20)])
    for most_violations in (20, 5):
        yield words.clauses([total, *rest, _verdict(words, price, most_violations)])


def _verdict(words: Words, price: Price, most_violations: int) -> str:
    if price.valid:
        return words.say("the build is valid")
    faults = words.render(in_sentences(price.violations, most_violations))
    return words.say("the build is not valid. {faults}", faults=faults)


def _item(words: Words, item: PriceItem) -> str:
    rank = f"{item.from_rank} → {item.rank}" if item.from_rank else item.rank
    return words.say(
        "{name} at rank {rank} for {price}", name=words.name(item.name), rank=rank, price=item.price
    )
