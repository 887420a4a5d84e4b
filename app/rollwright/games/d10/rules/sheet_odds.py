"""The odds of checks from a sheet."""

from rollwright.games.d10.rules.checks import Check
from rollwright.games.d10.rules.odds import check_odds, listed
from rollwright.games.d10.rules.sheet_checks import D10Part, D10SheetCheckOdds


def sheet_check_odds(check: Check | None, parts: list[D10Part], is_open: bool) -> D10SheetCheckOdds:
    if check:
        return D10SheetCheckOdds(**dict(check_odds(check)), check=check, parts=parts)
    no_roll = {"dramatic_failure": 0, "mean": 0, "tail": 0, "distribution": listed("successes", [1.0])}
    return D10SheetCheckOdds.model_validate(
        no_roll | {"success": None if is_open else 0, "check": None, "parts": parts}
    )
