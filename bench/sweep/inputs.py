"""Tables, sheets and bodies of a given size. Size 1 is what a group has on an ordinary evening."""

from tests.support.contract import operations
from tests.support.group import CHARACTERS, CHECKS, D10_CHARACTERS, Caller

CHECK = {"pool": 10}
_ENTRIES = (
    "Charm{n} item: Armour+1, fire resistance 2, requires Resolve 1, price D+{n}",
    "Bolt{n} spell D: Willpower 1, Intelligence+Occult+2, area Reflex, fire L, price {n}",
    "Sabre{n} melee: 3L, piercing 1, price {n}",
    "Knack{n} feat 3: Athletics+level dice",
    "Imp{n} monster: str3 dex2 sta3 brawl2",
)
_PROSE = "The lift stops between two floors, and the light goes out. "
_POOLS = ("roll_check", "roll_table_check", "get_check_odds")


def pack(lines: int, first: int = 1) -> str:
    return "\n".join(_ENTRIES[n % len(_ENTRIES)].format(n=n) for n in range(first, first + lines))


def prose(size: int) -> str:
    return _PROSE * size


def typed_sheet(size: int) -> str:
    feats = "".join(f"\nHabit{n} (2): {_PROSE}" for n in range(4 * size))
    return f"str3 dex4 sta3 int3 per2 res3 com2 athletics3(climb) brawl2 firearms2 occult2\nFeats:{feats}"


def sheet(size: int, plain: dict) -> dict:
    """With more abilities, which change none of the tour's rolls."""
    bonuses = [{"to": "animal_ken", "amount": 1}]
    more = [{"name": f"Habit{n}", "description": _PROSE, "bonuses": bonuses} for n in range(4 * size)]
    return plain | {"abilities": [*plain.get("abilities", ()), *more]}


def _aspects(size: int) -> list[dict]:
    return [{"name": f"Trick{n}", "rank": 1, "description": _PROSE} for n in range(4 * size)]


def furnish(gm: Caller, size: int) -> None:
    """For each unit of size: 4 players with a character in each game, 20 entries and 100 rolls."""
    for n in range(4 * size):
        owner = gm.post("/members", {"name": f"Extra{n}", "role": "player"})["member"]["id"]
        gm.post(D10_CHARACTERS, {"name": f"Walker{n}", "owner": owner, "sheet": sheet(1, {})})
        gm.post(CHARACTERS, {"name": f"Rider{n}", "owner": owner, "aspects": _aspects(1)})
    gm.post("/d10/pack", {"text": pack(20 * size)})
    for _ in range(100 * size):
        gm.post(CHECKS, CHECK)


def enlarged(operation_id: str, body: dict | None, size: int) -> dict | None:
    """One of the tour's bodies, with its sheets, lists and texts at this size."""
    match operation_id:
        case "roll_batch":
            return {"checks": body["checks"] * 2 * size}
        case "read_d10_sheet":
            return {"text": typed_sheet(size)}
        case "read_d10_pack" | "add_d10_pack":
            public = [line for line in pack(5 * size, first=10_000).splitlines() if "monster" not in line]
            return {"text": "\n".join([body["text"], *public])}
        case "add_note":
            return {"text": prose(size)}
        case "price_aspects":
            return body | {"aspects": _aspects(size)}
        case "create_character":
            return body | {"aspects": [each | {"description": prose(size)} for each in body["aspects"]]}
        case "roll_command" | "roll_table_command":
            return body | {"text": f".ww {7 * size}+1 dc2"}
        case _ if operation_id in _POOLS:
            return body | {"pool": 7 * size}
    takes_sheets = "d10" in operation_id and "{table_id}" not in operations()[operation_id]["path"]
    return _with_sheets(body, size) if takes_sheets else body


def _with_sheets(part, size: int):
    if not isinstance(part, dict):
        return part
    return {
        name: sheet(size, value)
        if name in ("sheet", "attacker", "defender", "user") and isinstance(value, dict)
        else _with_sheets(value, size)
        for name, value in part.items()
    }
