"""The pools in a line of `.st` that have a formula or refill: `魔力=智力+決心`, `Rage 1/1 per scene`."""

import re
from typing import Any

from rollwright.engine.chat.names import without_quotes
from rollwright.games.d10.lines.scanning import QUOTED, Scanner
from rollwright.games.d10.lines.vocabulary import BOOK_POOLS
from rollwright.games.d10.reader.labels import meaning_of
from rollwright.games.d10.typed_text import LETTER, WORD, put_once
from rollwright.text.lookalikes import ONE_FOR_ONE
from rollwright.text.typed_words import Keywords

_POOL = re.compile(
    rf"(?<!{LETTER})(?P<name>{QUOTED.pattern}|{WORD.pattern}) ?"
    r"(?:[:=]? ?(?P<current>[0-9]{1,9}) ?/ ?(?P<max>[0-9]{1,9})|=(?=[^=,;]*(?:[,;]|$| \w+ ?=)))"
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
_GOES_ON = re.compile(r"[-+*/(=0-9]")
_USUAL_REFILLS = Keywords({"day": BOOK_POOLS})


def split_pools(text: str) -> tuple[dict[str, dict[str, Any]], str]:
    """A patch for each by its name, and the rest of the text, which is for the sheet reader."""
    pools: dict[str, dict[str, Any]] = {}
    kept, left = "", text.strip()
    while found := _POOL.search(left.translate(ONE_FOR_ONE)):
        name, line = without_quotes(left[slice(*found.span("name"))]), Scanner(left[found.end() :])
        if meaning_of(name) is None and (pool := _pool(name, found, line)):
            put_once(pools, name, pool)
            kept, left = f"{kept}{left[: found.start()]} ", line.rest.lstrip(",;，；、")
        else:
            kept, left = kept + left[: found.end()], left[found.end() :]
    return pools, (kept + left).strip(" ,;，；、") if pools else text


def _pool(name: str, found: re.Match[str], line: Scanner) -> dict[str, Any] | None:
    if found["max"]:
        refill = _refill(line)
        return (
            {"current": int(found["current"]), "max": int(found["max"]), "refill": refill} if refill else None
        )
    is_like_one, formula = line.peek(_LIKE_A_FORMULA), line.formula()
    has_a_trait = formula and any(map(str.isalpha, formula))
    if (is_like_one or has_a_trait) and (not formula or line.peek(_GOES_ON)):
        raise line.fault()
    if not has_a_trait:
        return None
    refill = _refill(line) or _USUAL_REFILLS.get(name)
    return {"formula": formula} | ({"refill": refill} if refill else {})


def _refill(line: Scanner) -> str | None:
    return line.attempt(lambda: line.word(_PERIODS) if line.take(_EACH) else None)
