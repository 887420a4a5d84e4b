"""Checks and their odds in words."""

from collections.abc import Iterator

from rollwright.games.d10.rules.checks import CheckResult, OpposedCheck, OpposedResult
from rollwright.games.d10.rules.odds_shapes import CheckOdds, OpposedOdds
from rollwright.games.d10.rules.pools import Pool, PoolResult
from rollwright.text.odds import chance_text, decimal_text, wins_text
from rollwright.text.rolls import RollSummary, faces_text, remarks_about, verdict_of, versus
from rollwright.text.words import Words

_THRESHOLDS_SHOWN = 5


def successes(words: Words, number: int) -> str:
    return words.count("{n} success", "{n} successes", number)


def check_summary(words: Words, pool: Pool, result: CheckResult) -> RollSummary:
    score = successes(words, result.successes)
    if result.dc is not None:
        score = words.say("{successes} against DC {dc}", successes=score, dc=result.dc)
    return RollSummary(
        pool_dice(result),
        result.successes,
        score,
        result.success,
        verdict_of(words, result.success),
        list(_pool_alerts(words, result)),
        list(pool_remarks(words, pool, result)),
        fumble=result.dramatic_failure,
    )


def opposed_summary(words: Words, check: OpposedCheck, result: OpposedResult) -> RollSummary:
    names = {"active": words.say("active side"), "passive": words.say("passive side")}
    sides = [
        (names["active"], check.active, result.active),
        (names["passive"], check.passive, result.passive),
    ]
    remarks = [remarks_about(words, name, pool_remarks(words, pool, rolled)) for name, pool, rolled in sides]
    if result.margin == 0:
        remarks.append(
            words.say("won on a tie") if result.active.successes else words.say("nobody succeeded")
        )
    return RollSummary(
        versus(words, pool_dice(result.active), pool_dice(result.passive)),
        result.active.successes,
        versus(words, successes(words, result.active.successes), result.passive.successes),
        result.winner == "active",
        words.say("{side} wins", side=names[result.winner]),
        [remarks_about(words, name, _pool_alerts(words, rolled)) for name, _, rolled in sides],
        remarks,
        result.passive.successes,
        result.active.dramatic_failure,
    )


def pool_dice(result: PoolResult) -> str:
    own = [die for die in result.dice if die.parent is None]
    extra = result.dice[len(own) :]
    return f"{faces_text(own)}+{faces_text(extra)}" if extra else faces_text(own)


def _pool_alerts(words: Words, result: PoolResult) -> Iterator[str]:
    if result.chance_die:
        yield words.say("chance die")
    if result.dramatic_failure:
        yield words.say("dramatic failure")


def pool_remarks(words: Words, pool: Pool, result: PoolResult) -> Iterator[str]:
    yield from _pool_alerts(words, result)
    if pool.luck and result.chance_die:
        yield words.say("luck {luck} on its face", luck=f"{pool.luck:+}")
    if lost := min(pool.lost_successes, result.rolled_successes):
        yield words.count("{n} success lost", "{n} successes lost", lost)
    if result.bonus_applied:
        yield words.count("with {n} bonus success", "with {n} bonus successes", result.bonus_applied)
    elif pool.bonus_successes:
        if result.chance_die:
            why = words.say("a chance die takes none")
        else:
            why = words.say("no rolled success is left") if lost else words.say("no die succeeded")
        yield words.count(
            "{n} bonus success withheld, as {why}",
            "{n} bonus successes withheld, as {why}",
            pool.bonus_successes,
            why=why,
        )
    if pool.halved:
        yield words.say("successes halved")


def check_odds_text(words: Words, odds: CheckOdds) -> tuple[str, list[str]]:
    mean = words.say("mean successes {mean}", mean=decimal_text(words, odds.mean, 2))
    if odds.success is None:
        main, more = mean, list(_thresholds(words, odds))
    else:
        main, more = chance_text(words, words.say("success"), odds.success), [mean]
    if odds.dramatic_failure:
        danger = chance_text(words, words.say("dramatic failure"), odds.dramatic_failure)
        main = words.series([words.say("chance die"), main, danger])
    return main, more


def opposed_odds_text(words: Words, odds: OpposedOdds) -> tuple[str, list[str]]:
    return wins_text(
        words, {words.say("active side"): odds.active, words.say("passive side"): odds.passive}
    ), []


def _thresholds(words: Words, odds: CheckOdds) -> Iterator[str]:
    first = max(round(odds.mean) - _THRESHOLDS_SHOWN // 2, 1)
    for row in odds.distribution[first : first + _THRESHOLDS_SHOWN]:
        yield chance_text(words, words.say("at least {successes}", successes=row.successes), row.at_least)
