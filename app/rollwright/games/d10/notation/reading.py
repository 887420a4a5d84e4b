"""Reading a check, such as `.ww 7+2 dc3` or `7a10 vs 5a9`."""

import re
from dataclasses import dataclass
from typing import Any

from rollwright.games.d10.notation import vocabulary
from rollwright.games.d10.notation.vocabulary import AGAIN, BONUS
from rollwright.games.d10.rules.checks import Check, OpposedCheck
from rollwright.games.d10.rules.pools import Pool
from rollwright.notation.errors import CommandError, Reason, ReasonCode, limits_of, within
from rollwright.notation.games import Notation
from rollwright.notation.parser import GOAL, CommandParser, Doubt
from rollwright.notation.scanner import NUMBER, Token, pattern
from rollwright.notation.sums import Binary, Term, Unary
from rollwright.notation.vocabulary import HAN, NOT_COUNTING, VERSUS, WORD_END, number_in
from rollwright.text.words import translatable

_VERBS = ("ww", "w")
_LETTERS = pattern(
    rf"(?P<again>[aа]\d+|(?<! )(?:wo?d(?:\d+|(?=[km]\d|[^a-z]|$))|cod[89]?{WORD_END}))"
    r"|(?<! )[kmcq]\d+|(?:k8|m10)(?!\d)"  # after a space, "M16" is a label
)
_WORDS = pattern(rf"(?P<again>{AGAIN})|{BONUS}")
_OTHER_BOTS_POOL = pattern(vocabulary.OTHER_BOTS_POOL)
# In ".ww 7d10>=8" the 8 is no DC. Without the verb, it takes an again value to make these dice a pool.
_D10_AFTER_THE_VERB = pattern(r"(?<! )(?:[dкд]10|d(?![a-z%]))(?!\d| ?(?:>=8|>7)(?!\d))")
_D10_WITH_AGAIN = pattern(rf"(?<! )[dкд]10(?=,? ?(?:{AGAIN}))")
_AGAINST_A_POOL = pattern(rf"{VERSUS} ?\d+[aа]\d")
_COUNTS_NOTHING = pattern(rf"(?<= )(?![个個]){NOT_COUNTING}[{HAN}]")
_OWN_MECHANICS = pattern(vocabulary.OWN_MECHANICS)
_ONLY_OPTIONS = {"k": 8, "c": 8, "m": 10}
_NO_AGAIN = 11


class D10Reason(ReasonCode):
    pool = translatable("A pool is from {least} to {most} dice")
    pool_misplaced = (
        translatable("A pool comes first, with any arithmetic in brackets, and then only + and - successes"),
        "(3+4)a10+2",
    )
    pool_needed = translatable("An opposed check needs a pool on each side"), "7a10 vs 5a9"
    again = translatable("The again value is 8, 9 or 10, and 11 or 0 for none"), "7a9"
    other_game = translatable("This game has only k8 and m10: any other value is another game"), "7a10k8m10"
    successes = translatable("Bonus and lost successes are each from {least} to {most}")
    dc = translatable("A DC is from {least} to {most}")


@dataclass(slots=True)
class _PoolTerm(Term):
    size: Term
    options: list[Token]

    def evaluate(self, steps: list[Any]) -> tuple[int | None, int]:
        raise CommandError(D10Reason.pool_misplaced, self.start)


def _read_pool(parser: CommandParser, size: Term | None) -> Term | None:
    if not size:
        return None
    options, d10 = [], None
    if parser.next in "dкд":
        if spelled_out := parser.take(_OTHER_BOTS_POOL):
            return _PoolTerm(size.start, size, [spelled_out])
        d10 = parser.take(_D10_AFTER_THE_VERB if parser.verb in _VERBS else _D10_WITH_AGAIN)
    while parser.next.isalpha() and (option := parser.take(_LETTERS)):
        options.append(option)
    return _PoolTerm(size.start, size, options) if options or d10 else None


def _read(parser: CommandParser) -> Check | OpposedCheck | None:
    amount, says_pool = parser.first_sum(), parser.verb in _VERBS
    is_pool = says_pool or _PoolTerm in map(type, parser.terms)
    if not (is_pool or (parser.next and parser.peek(_AGAINST_A_POOL))):
        return None
    words: list[Token] = []
    amount = _with_words(parser, amount, words)
    if goal := parser.goal():
        while word := parser.take(_WORDS):
            words.append(word)
        parser.reject(GOAL, parser.grammar.versus)
    elif parser.take(parser.grammar.versus):
        return _read_opposed(parser, amount, words, is_pool)
    parser.finish(_OWN_MECHANICS)
    if parser.text[parser.start] == "+":
        parser.doubts.append(Doubt("signed_pool"))
    fields = _pool(amount, words, says_pool)
    if goal:
        fields["dc"] = goal.number_to_reach(limits_of(Check, "dc"), D10Reason.dc)
    return Check(**fields, open=not goal)


def _read_opposed(parser: CommandParser, amount: Term, words: list[Token], is_pool: bool) -> OpposedCheck:
    says_pool, terms_before, others_words = parser.verb in _VERBS, len(parser.terms), list[Token]()
    other = _with_words(parser, parser.sum(), others_words)
    parser.reject(GOAL, parser.grammar.versus)
    parser.finish(_OWN_MECHANICS)
    if not is_pool:
        raise CommandError(D10Reason.pool_needed, amount.start)
    # A bare number before a label may belong to it: ".ww 7 vs 3 zombies".
    may_be_bare = says_pool and (not parser.label or parser.is_after_pause or parser.peek(_COUNTS_NOTHING))
    if not (may_be_bare or others_words or _PoolTerm in map(type, parser.terms[terms_before:])):
        raise CommandError(D10Reason.pool_needed, other.start)
    active, passive = _pool(amount, words, says_pool), _pool(other, others_words, says_pool)
    return OpposedCheck(active=Pool(**active), passive=Pool(**passive))


def _with_words(parser: CommandParser, amount: Term, words: list[Token]) -> Term:
    """Words such as "9-again" may come anywhere among the successes."""
    while word := parser.take(_WORDS):
        words.append(word)
        amount = parser.sum(amount)
    return amount


def _pool(amount: Term, words: list[Token], says_pool: bool) -> dict[str, Any]:
    """The fields of a `Pool`, from a sum whose first term is the pool and whose others are successes."""
    changes: list[Binary] = []
    while isinstance(amount, Binary) and amount.sign in "+-":
        changes.insert(0, amount)
        amount = amount.left
    options, sign = words, 1
    if isinstance(amount, Unary) and amount.sign in "+-" and isinstance(amount.inner, _PoolTerm):
        sign, amount = int(f"{amount.sign}1"), amount.inner
    if isinstance(amount, _PoolTerm):
        options, amount = amount.options + words, amount.size
    fields = _options(options)
    fields["pool"] = within(sign * amount.constant(), limits_of(Pool, "pool"), D10Reason.pool, amount.start)
    if "again" not in fields and not says_pool:  # a bare 9k8 is another game's "roll 9, keep 8"
        raise CommandError(Reason.unexpected, options[0].start() if options else amount.start)
    has_bonus_in_words = "bonus_successes" in fields
    for each in changes:
        change = each.right.constant() * (1 if each.sign == "+" else -1)
        if change > 0 and has_bonus_in_words:  # in ".ww 5+2 附1" the 2 must be meant as dice
            raise CommandError(D10Reason.pool_misplaced, each.right.start)
        name = "bonus_successes" if change > 0 else "lost_successes"
        total = fields.get(name, 0) + abs(change)
        fields[name] = within(total, limits_of(Pool, name), D10Reason.successes, each.right.start)
    return fields


def _options(options: list[Token]) -> dict[str, Any]:
    given: dict[str, int] = {}
    for option in options:
        if _is_again(option):
            name, number = (
                "again",
                within(_again(option), limits_of(Pool, "again"), D10Reason.again, option.start()),
            )
        elif option.re is _WORDS:
            name, limits = "bonus_successes", limits_of(Pool, "bonus_successes")
            number = within(number_in(option[0]), limits, D10Reason.successes, option.start())
        elif number_in(option[0]) == _ONLY_OPTIONS.get(option[0][0]):
            continue
        else:
            raise CommandError(D10Reason.other_game, option.start())
        if name in given and (given[name], name) != (number, "again"):  # "7a9 9-again" agrees with itself
            raise CommandError(Reason.repeated, option.start())
        given[name] = number
    return given


def _is_again(token: Token) -> bool:
    return token.lastgroup == "again" or token.re is _OTHER_BOTS_POOL


def _again(option: Token) -> int:
    if option.re is _OTHER_BOTS_POOL:
        rule = option["before"] or option["after"] or ""
        is_above = ">" in rule and "=" not in rule
        return number_in(rule, 10) + is_above if rule or option["sidekick"] else _NO_AGAIN
    if option.re is _WORDS and re.match(vocabulary.NO_AGAIN, option[0]):
        return _NO_AGAIN
    return number_in(option[0], 10) or _NO_AGAIN


def _is_meant(parser: CommandParser) -> bool:
    # Without a prefix, "ww" is laughter and "w00t" is a word.
    if parser.verb in _VERBS and ("prefix" in parser.head or (parser.verb == "ww" and parser.took(NUMBER))):
        return True
    return _PoolTerm in map(type, parser.terms) and any(map(_is_again, parser.taken))


NOTATION = Notation(
    read=_read,
    is_meant=_is_meant,
    example="7a10+2>=3",
    examples={Reason.not_a_command: ".ww 7", Reason.repeats: "3#7a10", Reason.no_odds: "odds 7a10>=3"},
    verbs=_VERBS,
    read_term=_read_pool,
    roll_start=vocabulary.ROLL_START,
    mechanics=vocabulary.MECHANICS,
    label_starts=vocabulary.LABEL_STARTS,
    repairs=vocabulary.REPAIRS,
    chat=vocabulary.CHAT,
    bcdice_systems=[
        ("InfiniteHorror", "Infinite Horror", "en"),
        ("InfiniteHorror:Chinese", "無限恐怖", "zh-Hant"),
        ("InfiniteHorror:SimplifiedChinese", "无限恐怖", "zh-Hans"),
    ],
    bcdice_help=translatable(
        "7a10: a pool of 7 with 10-again (a9, a8, or a11 for none)\n"
        "7a10+2-1: with bonus and lost successes\n"
        "7a10>=3: against DC 3\n"
        "(3+4-1)a10: arithmetic on the pool; 0 or less is a chance die\n"
        "7a10vs5a9: an opposed check\n"
        "odds7a10>=3: the odds, with no roll"
    ),
)
