"""Contests and their odds in words."""

from collections.abc import Iterator

from rollwright.games.aspects.rules.contests import Contest, ContestResult, Side, SideResult, Used
from rollwright.games.aspects.rules.odds_shapes import ContestOdds
from rollwright.text.odds import chance_text, wins_text
from rollwright.text.rolls import RollSummary, faces_text, remarks_about, versus
from rollwright.text.words import Words


def contest_summary(words: Words, contest: Contest, result: ContestResult) -> RollSummary:
    names, total = side_names(words, contest), result.attacker.total
    success = None if result.winner == "tie" else result.winner == "attacker"
    sides: list[tuple[str, Side, SideResult]] = [("attacker", contest.attacker, result.attacker)]
    if contest.defender and result.defender:
        sides.append(("defender", contest.defender, result.defender))
    dice, against = _side_dice(words, result.attacker), None
    if result.defender and result.target is None:
        dice, against = versus(words, dice, _side_dice(words, result.defender)), result.defender.total
        score = versus(words, total, against)
        verdict = words.say("tie") if success is None else words.say("{side} wins", side=names[result.winner])
    else:
        score = words.say("{total} against target {target}", total=total, target=result.target)
        verdict = words.say("success") if success else words.say("failure")
    # A test against an obstacle harms nobody. Between sheets, there is damage even with a fixed target.
    has_damage = result.target is None or isinstance(contest.attacker, Used)
    remarks = []
    for role, side, rolled in sides:
        harm = _harm(words, side, rolled, result, role) if has_damage else _exhaustion(words, side)
        remarks.append(remarks_about(words, names[role], [*_side_remarks(words, side, rolled), *harm]))
    alerts = [
        remarks_about(words, names[role], _overload(words, side, rolled)) for role, side, rolled in sides
    ]
    return RollSummary(dice, total, score, success, verdict, alerts, remarks, against)


def side_names(words: Words, contest: Contest) -> dict[str, str]:
    """Each side by its Aspect's name, if it was read off a sheet."""
    names = {"attacker": words.say("attacker"), "defender": words.say("defender")}
    for role, side in (("attacker", contest.attacker), ("defender", contest.defender)):
        if isinstance(side, Used) and side.aspect:
            names[role] = f"{names[role]} {words.name(side.aspect)}"
    return names


def _side_dice(words: Words, rolled: SideResult) -> str:
    helps = (words.say("help {dice}", dice=faces_text(helper.dice)) for helper in rolled.helpers)
    return " + ".join([f"{rolled.notation} {faces_text(rolled.dice)}", *helps])


def _overload(words: Words, side: Side, rolled: SideResult) -> Iterator[str]:
    if side.overload:
        what = words.say("trump overload") if side.trump else words.say("overload")
        yield words.count(
            "{overload} by {by} costs {n} rank",
            "{overload} by {by} costs {n} ranks",
            rolled.overload_cost,
            overload=what,
            by=side.overload,
        )


def _side_remarks(words: Words, side: Side, rolled: SideResult) -> Iterator[str]:
    yield from _overload(words, side, rolled)
    if side.limit and side.limit < side.rank:
        yield words.say("limited to rank {rank}", rank=side.limit)
    if rolled.helpers:
        yield words.say("help adds {added}", added=sum(helper.added for helper in rolled.helpers))
    if side.modifier:
        yield words.say("modifier {modifier}", modifier=f"{side.modifier:+}")


def _exhaustion(words: Words, side: Side) -> Iterator[str]:
    if side.overload_cost:
        yield words.say("rank {before} → {after}", before=side.rank, after=side.rank - side.overload_cost)


def _harm(words: Words, side: Side, rolled: SideResult, result: ContestResult, role: str) -> Iterator[str]:
    lost = result.winner not in (role, "tie")
    if lost and side.immune:
        yield words.say("cannot be harmed this way")
    if lost and result.cancelled:
        yield words.say("damage cancelled")
    if rolled.armor_damage:
        yield words.say("armour takes {damage}", damage=rolled.armor_damage)
    if rolled.damage_taken:
        yield words.say("damage {damage}", damage=rolled.damage_taken)
    if rolled.rank_after != side.rank:
        yield words.say("rank {before} → {after}", before=side.rank, after=rolled.rank_after)


def contest_odds_text(words: Words, odds: ContestOdds) -> tuple[str, list[str]]:
    wins = wins_text(words, {words.say("attacker"): odds.attacker, words.say("defender"): odds.defender})
    return words.series([wins, chance_text(words, words.say("tie"), odds.tie) if odds.tie else ""]), []
