"""A roll from sheets as lines of chat: the outcome, what it cost, and then the dice."""

from collections.abc import Iterator

from rollwright.engine.event_texts import SeenEvent, name_of
from rollwright.games.aspects.conflicts.shapes import Conflict
from rollwright.games.aspects.contests.moves import SheetRoll
from rollwright.games.aspects.rules.contests import SideResult, Used
from rollwright.games.aspects.rules.moves import SheetSide
from rollwright.text.rolls import faces_text, signed, titled, verdict_of, versus
from rollwright.text.words import Words, escape_for_chat

SeenRoll = SeenEvent[SheetRoll]


def sheet_roll_lines(words: Words, event: SeenRoll) -> str:
    contest, result = event.data.request, event.data.result
    dice = [_dice(words, event, contest.attacker, result.attacker)]
    if contest.defender and result.defender and result.target is None:
        dice.append(_dice(words, event, contest.defender, result.defender))
    outcome = titled(words, _outcome(words, event), contest.label)
    return "\n".join([outcome, *_costs(words, event), *dice])


def _conflict_of(event: SeenRoll) -> Conflict | None:
    """Only a round has one."""
    return getattr(event.data, "conflict", None)


def _outcome(words: Words, event: SeenRoll) -> str:
    contest, result = event.data.request, event.data.result
    totals = [result.attacker.total, result.defender.total if result.defender else result.target]
    if (conflict := _conflict_of(event)) and contest.defender:
        winner = contest.attacker if result.winner == "attacker" else contest.defender
        verdict = words.say("{side} wins", side=name_of(words, event, winner.character))
        return words.say(
            "Round {round}: {verdict}, {score}",
            round=conflict.round,
            verdict=words.say("tie") if result.winner == "tie" else verdict,
            score=versus(words, *(totals if winner is contest.attacker else totals[::-1])),
        )
    score = versus(words, *totals)
    if result.target is not None:
        score = words.say("{total} against target {target}", total=totals[0], target=result.target)
    success = None if result.winner == "tie" else result.winner == "attacker"
    outcome = words.series([verdict_of(words, success) or words.say("tie"), score])
    return words.about(name_of(words, event, contest.attacker.character), outcome)


def _costs(words: Words, event: SeenRoll) -> Iterator[str]:
    roll = event.data
    contest, result = roll.request, roll.result
    loser = {"attacker": contest.defender, "defender": contest.attacker}.get(result.winner)
    if loser and (loser.immune or result.cancelled):
        why = words.say("cannot be harmed this way") if loser.immune else words.say("damage cancelled")
        yield words.about(name_of(words, event, loser.character), why)
    armor = [side.armor.aspect_id for side in (contest.attacker, contest.defender) if side and side.armor]
    for character in dict.fromkeys(loss.character for loss in roll.losses):
        losses = [loss for loss in roll.losses if loss.character == character]
        said = [
            words.aside(
                f"{escape_for_chat(loss.aspect)} {loss.rank_after + loss.ranks} → {loss.rank_after}",
                [words.say("overload") if loss.cause == "overload" else words.say("damage")],
            )
            for loss in losses
        ]
        is_out = any(loss.rank_after == 0 and loss.aspect_id not in armor for loss in losses)
        said.append(words.say("the character is out") if is_out else "")
        yield words.about(name_of(words, event, character), words.series(said))


def _dice(words: Words, event: SeenRoll, side: SheetSide, rolled: SideResult) -> str:
    def name(used: Used) -> str:
        if used.aspect is None:
            return words.say("Obstacle")
        owner = name_of(words, event, used.character) if used.character != side.character else ""
        return words.aside(escape_for_chat(used.aspect), [owner])

    parts = [f"{name(side)} {rolled.notation} {faces_text(rolled.dice)}"]
    if side.limit and side.limit < side.rank:
        parts[0] = words.aside(parts[0], [words.say("limited to rank {rank}", rank=side.limit)])
    if (defender := event.data.request.defender) and defender.character:
        parts[0] = words.about(name_of(words, event, side.character), parts[0])
    for helper, helped in zip(side.helpers, rolled.helpers, strict=True):
        parts.append(f"& {name(helper)} {faces_text(helped.dice)} +{helped.added}")
    return " ".join(filter(None, ["·", *parts, signed(side.modifier), f"= {rolled.total}"]))
