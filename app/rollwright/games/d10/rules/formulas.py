"""Formulas such as `intelligence + level / 2`. One that was accepted always gives a whole number."""

import ast
import operator
import re
import unicodedata
from collections.abc import Callable, Iterator
from functools import lru_cache
from typing import Annotated, Any, NamedTuple

from pydantic import AfterValidator, BeforeValidator, Field, ValidationInfo
from pydantic_core import PydanticCustomError

from rollwright.games.d10.rules.traits import (
    ATTRIBUTES,
    DERIVED,
    FAMILIES,
    NAMES,
    SKILLS,
    is_branch,
    legend,
    trait_name,
)
from rollwright.games.d10.rules.vocabularies import Vocabulary
from rollwright.games.d10.sheets.trait_names import ALIASES, find_trait
from rollwright.messages import Message, msg
from rollwright.shapes import STORABLE, field_error, whole_number
from rollwright.text.words import Words, escape_for_chat

MAX_FORMULA_LENGTH = 200
MAX_FORMULA_TOKENS = 60
MAX_FORMULA_VALUE = 10_000
MAX_FORMULAS_LENGTH = 20_000
RESULTS = frozenset({"successes", "margin", "damage"})

Scope = Callable[[str], int]
"""Gives the value of each name."""
_Term = Callable[[Scope], int]

_OWN_NAMES = {
    "level": msg("level"),
    "successes": msg("formula|successes"),
    "margin": msg("formula|margin"),
    "damage": msg("formula|damage"),
    "legend": msg("formula|legend"),
    "min": msg("formula|min"),
    "max": msg("formula|max"),
}
FORMULA_WORDS = Vocabulary(
    {trait: NAMES[trait] for trait in (*ATTRIBUTES, *SKILLS, *DERIVED, "size")} | _OWN_NAMES,
    ALIASES
    | {
        "level": ["等級", "級別", "lv"],
        "successes": ["成功"],
        "margin": ["勝出數"],
        "willpower": ["WP", "意志", "意志值"],
    },
)
_FUNCTIONS = ("legend", "min", "max")
_OPERATORS: dict[type, Callable[[int, int], int]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
}
_SIGNS = str.maketrans("×÷−–—、", "*/---,")
_TOKEN = re.compile(r"[-+*/(),]|[^-+*/(),\s](?:[^-+*/(),]*[^-+*/(),\s])?")
_DICE = re.compile(r"\d*\s*[dдк]\s*\d+", re.IGNORECASE)
_LEGEND_OF = re.compile("[傳传]奇(.+)")
_MALFORMED = msg("Write a formula of numbers, traits, `+ - * /` and brackets, such as `stamina + level / 2`.")


class _Parsed(NamedTuple):
    text: str
    """With ids for names, and even spacing."""
    names: frozenset[str]
    term: _Term


def evaluate(formula: str, scope: Scope) -> int:
    return max(min(_parsed(formula).term(scope), MAX_FORMULA_VALUE), -MAX_FORMULA_VALUE)


def names_in(formula: str) -> frozenset[str]:
    return _parsed(formula).names


def is_formula(typed: str) -> bool:
    try:
        return len(typed) <= MAX_FORMULA_LENGTH and bool(_parsed(typed))
    except PydanticCustomError:
        return False


def formula_text(words: Words, formula: str) -> str:
    """In this language, in a form that is read back as the same formula."""

    def translated(token: re.Match[str]) -> str:
        if is_branch(token[0]):
            return words.render(trait_name(token[0]))
        if token[0] in FORMULA_WORDS.names:
            return FORMULA_WORDS.said(words, token[0])
        return escape_for_chat(token[0].replace("*", "×"))

    return _TOKEN.sub(translated, formula)


@lru_cache(maxsize=8192)
def _parsed(typed: str) -> _Parsed:
    return _parsed_tokens(tuple(_tokens_of(typed)))


@lru_cache(maxsize=8192)
def _parsed_tokens(tokens: tuple[str, ...]) -> _Parsed:
    """A formula as it was typed and as it is stored has the same tokens, and so is parsed once."""
    # Python's parser gets only our signs, numbers, and a placeholder for each name.
    source = " ".join(f"_{at}" if token[0].isalpha() else token for at, token in enumerate(tokens))
    if len(tokens) > MAX_FORMULA_TOKENS:
        raise field_error(_too_long())
    try:
        tree = ast.parse(source, mode="eval").body
    except SyntaxError:
        raise field_error(_MALFORMED) from None
    names = set()
    for node in ast.walk(tree):
        if isinstance(node, ast.Name):
            node.id = tokens[int(node.id[1:])]
            names.add(node.id)
    parsed = _Parsed(ast.unparse(tree), frozenset(names).difference(_FUNCTIONS), _term_of(tree))
    if len(parsed.text) > MAX_FORMULA_LENGTH:  # or it could not be read again once it was stored
        raise field_error(_too_long())
    return parsed


def _too_long() -> Message:
    return msg(
        "Keep a formula to {tokens} numbers, names and signs, and to {most} characters in English.",
        tokens=MAX_FORMULA_TOKENS,
        most=MAX_FORMULA_LENGTH,
    )


def _tokens_of(typed: str) -> Iterator[str]:
    """Signs, numbers and ids."""
    left = _TOKEN.findall(unicodedata.normalize("NFKC", typed).translate(_SIGNS))[::-1]
    while left:
        if (token := left.pop()) in "+-*/(),":
            yield token
        elif token.isascii() and token.isdigit():
            if int(token) > MAX_FORMULA_VALUE:
                raise field_error(msg("Keep each number of a formula to {most}.", most=MAX_FORMULA_VALUE))
            yield str(int(token))
        elif legendary := _LEGEND_OF.fullmatch(token):
            yield from ("legend", "(", _id_of(legendary[1]), ")")
        elif (
            len(left) > 1
            and left[-1] == "-"
            and left[-2][0].isalpha()
            and FORMULA_WORDS.find(token) in FAMILIES
        ):
            yield _id_of(token + left.pop() + left.pop())
        else:
            yield _id_of(token)


def _id_of(name: str) -> str:
    found = FORMULA_WORDS.find(name)
    if found and found not in FAMILIES:
        return found
    if (branch := find_trait(name)) and is_branch(branch):
        return branch
    if found:
        raise field_error(msg("Name a branch, as in `{family}:cooking`.", family=found))
    if _DICE.fullmatch(name):
        raise field_error(msg("A formula has no dice: give a number, or name a trait."))
    if not name[0].isalpha():
        raise field_error(_MALFORMED)
    meant = FORMULA_WORDS.nearest(name)
    remedy = msg("A formula cannot name “{typed}”: did you mean `{id}`?", typed=name[:50], id=meant)
    raise field_error(remedy)


def _term_of(node: ast.expr) -> _Term:
    match node:
        case ast.Constant(value=int(number)):
            return lambda _: number
        case ast.Name(id=name) if name not in _FUNCTIONS:
            return lambda scope: scope(name)
        case ast.UnaryOp(op=ast.UAdd() | ast.USub() as sign):
            inner, factor = _term_of(node.operand), -1 if isinstance(sign, ast.USub) else 1
            return lambda scope: factor * inner(scope)
        case ast.BinOp(op=ast.Div()):
            dividend, divisor = _term_of(node.left), _divisor(node.right)
            return lambda scope: dividend(scope) // divisor
        case ast.BinOp() if type(node.op) in _OPERATORS:
            left, right, apply = _term_of(node.left), _term_of(node.right), _OPERATORS[type(node.op)]
            return lambda scope: apply(left(scope), right(scope))
        case ast.Call(func=ast.Name(id="legend"), args=[only]):
            value = _term_of(only)
            return lambda scope: legend(max(value(scope), 0))
        case ast.Call(func=ast.Name(id="min" | "max" as name), args=[_, _, *_]):
            terms, pick = [_term_of(each) for each in node.args], min if name == "min" else max
            return lambda scope: pick(term(scope) for term in terms)
    raise field_error(_MALFORMED)


def _divisor(node: ast.expr) -> int:
    if any(isinstance(each, ast.Name) for each in ast.walk(node)) or not (divisor := _term_of(node)(len)):
        raise field_error(msg("A formula divides only by a number other than 0."))
    return divisor


def _as_stored(typed: str, info: ValidationInfo) -> str:
    if (validation := info.context) is None:
        return _parsed(typed).text
    if validation.length <= MAX_FORMULAS_LENGTH:  # past the limit nothing more is parsed
        text = _parsed(typed).text
        if not text.lstrip("-").isdigit():  # or the numbers that uses leave could take a sheet past it
            validation.count(text)
    if validation.length > MAX_FORMULAS_LENGTH:
        remedy = msg(
            "Keep the different formulas of a sheet, or of one request, to {most} characters in all.",
            most=MAX_FORMULAS_LENGTH,
        )
        raise field_error(remedy)
    return text


def _number_as_text(sent: Any) -> Any:
    sent = whole_number(sent)
    return str(sent) if type(sent) is int else sent


def require_no_results(formula: str, *place: str | int) -> str:
    if not RESULTS.isdisjoint(names_in(formula)):
        remedy = msg("Only what a use does to its targets may name `successes`, `margin` or `damage`.")
        raise field_error(remedy, *place)
    return formula


def require_no_derived(formula: str, *place: str | int) -> str:
    """For a formula from which values follow, so that none can depend on itself."""
    if derived := sorted(DERIVED.keys() & names_in(formula)):
        remedy = msg("This formula cannot name {value}: use attributes and skills.", value=NAMES[derived[0]])
        raise field_error(remedy, *place)
    return formula


ResultFormula = Annotated[
    str,
    Field(min_length=1, max_length=MAX_FORMULA_LENGTH),
    BeforeValidator(_number_as_text),
    STORABLE,
    AfterValidator(lambda typed, info: _as_stored(typed, info)),
]
"""A formula that may also name the `successes`, the `margin` and the `damage` of a use."""
Formula = Annotated[ResultFormula, AfterValidator(lambda formula: require_no_results(formula))]
