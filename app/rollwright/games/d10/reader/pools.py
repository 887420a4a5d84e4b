"""The pools in a line that have a formula or refill: `魔力=智力+決心`, `Rage 1/1 per scene`."""

import re
from typing import Any

from rollwright.games.d10.lines.scanning import QUOTED, SIGN, Scanner
from rollwright.games.d10.lines.vocabulary import BOOK_POOLS
from rollwright.games.d10.reader.entries import NAMES_IN_QUOTES
from rollwright.games.d10.reader.folding import plain
from rollwright.games.d10.reader.labels import meaning_of
from rollwright.games.d10.rules.sheets import MAX_NAME_LENGTH, MAX_NUMBER, D10Meter
from rollwright.games.d10.typed_text import LETTER, WORD, put_once
from rollwright.text.typed_words import Keywords
from rollwright.validation import validated

LONGEST_WITH_POOLS = 1000

_POOL = re.compile(
    rf"(?<!{LETTER})(?:(?P<quoted>{QUOTED.pattern})|(?P<word>(?>{WORD.pattern}))) ?"
    r"(?:[:=]? ?(?P<current>[0-9]{1,10}) ?/ ?(?P<max>[0-9]{1,10})(?P<and_a_formula> ?=)?"
    r"|=(?=[^=,;]*(?:[,;]|$| \w+ ?=)))"
    rf"|{NAMES_IN_QUOTES.pattern}"
)
_LIKE_A_FORMULA = re.compile(rf"{LETTER}+ ?[+*/]")
_EACH = re.compile(r"(?:per|each|every|a|в|за|на|кажд(?:ый|ую)) |每[个個部]?")
_PERIODS = Keywords(
    {
        "turn": "turn round 轮 回合 ход раунд",
        "scene": "scene 场景 сцену",
        "day": "day 天 日 день",
        "film": "film 影片 фильм",
    }
)
_SIZE = re.compile(r"([0-9]{1,9})(?: ?/ ?([0-9]{1,9}))?(?![0-9])")
_EQUALS = re.compile("=")
_GOES_ON = re.compile(r"[-+*/(=0-9]")
_USUAL_REFILLS = Keywords({"day": BOOK_POOLS})


def usual_refill(name: str) -> dict[str, str]:
    """A pool that the rulebook names fills each day."""
    return {"refill": refill} if (refill := _USUAL_REFILLS.get(name)) else {}


def split_pools(text: str, is_own: bool) -> tuple[dict[str, dict[str, Any]], str]:
    """A patch for each by its name, and the rest of the text. `is_own` is as in `scan`."""
    pools: dict[str, dict[str, Any]] = {}
    kept, left = "", text.strip()
    while found := _POOL.search(plain(left)):
        typed = left[slice(*found.span("quoted" if found["quoted"] else "word"))]
        name, line = (typed[1:-1].strip() if found["quoted"] else typed), Scanner(left[found.end() :])
        is_a_name = 0 < len(name) <= MAX_NAME_LENGTH and (
            meaning_of(name) is None or (is_own and found["quoted"])
        )
        if is_a_name and (pool := _pool(found, line)):
            put_once(pools, name, ({} if found["quoted"] else usual_refill(name)) | pool)
            kept, left = f"{kept}{left[: found.start()]} ", line.rest.lstrip(",;，；、")
        else:
            kept, left = kept + left[: found.end()], left[found.end() :]
    return pools, (kept + left).strip(" ,;，；、") if pools else text


def take_pool(line: Scanner) -> dict[str, Any] | None:
    """What follows a pool's name where that is known to be one: `12 per scene`, `3/5`, `= Stamina+2`."""
    found = line.take(_SIZE)
    pool: dict[str, Any] = {"current": int(found[1]), "max": int(found[2] or found[1])} if found else {}
    if line.take(_EQUALS):
        pool = {"formula": line.formula()}
    refill = _refill(line)
    return pool and pool | ({"refill": refill} if refill else {})


def _pool(found: re.Match[str], line: Scanner) -> dict[str, Any] | None:
    """None for a plain `mana 3/5`, which is an entry like any other."""
    pool: dict[str, Any] = {each: int(found[each]) for each in ("current", "max") if found[each]}
    if any(each > MAX_NUMBER for each in pool.values()):
        return None
    if not pool or found["and_a_formula"]:
        is_like_one, sign, formula = line.peek(_LIKE_A_FORMULA), pool and line.take(SIGN), line.formula()
        formula = formula and (sign[0] if sign else "") + formula
        has_a_trait = formula and any(map(str.isalpha, formula))
        if (is_like_one or has_a_trait) and (not formula or line.peek(_GOES_ON)):
            raise line.fault()
        if not (has_a_trait or (pool and formula)):
            return None
        pool.pop("max", None)
        pool["formula"] = validated(D10Meter, {"formula": formula}).formula
    refill = _refill(line)
    return (
        pool | ({"refill": refill} if refill else {})
        if refill or found["quoted"] or "formula" in pool
        else None
    )


def _refill(line: Scanner) -> str | None:
    return line.attempt(lambda: line.word(_PERIODS) if line.take(_EACH) else None)
