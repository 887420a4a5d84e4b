"""The odds of checks from a sheet."""

from rollwright.games.d10.rules.checks import Check
from rollwright.games.d10.rules.odds import check_odds, listed, odds_between
from rollwright.games.d10.rules.opposed_sheets import D10OpposedSheetsOdds, D10OpposedWorking
from rollwright.games.d10.rules.sheet_checks import D10Part, D10SheetCheckOdds


def opposed_sheets_odds(working: D10OpposedWorking) -> D10OpposedSheetsOdds:
    pools = working.check
    return D10OpposedSheetsOdds(**dict(working), **dict(odds_between(pools.active, pools.passive, pools)))


def sheet_check_odds(check: Check | None, parts: list[D10Part], is_open: bool) -> D10SheetCheckOdds:
    if check:
        return D10SheetCheckOdds(**dict(check_odds(check)), check=check, parts=parts)
    no_roll = {"dramatic_failure": 0, "mean": 0, "tail": 0, "distribution": listed("successes", [1.0])}
    return D10SheetCheckOdds.model_validate(
        no_roll | {"success": None if is_open else 0, "check": None, "parts": parts}
    )
