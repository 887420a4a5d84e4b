"""Counting faces over the latest part of the log, a page a transaction. Nothing is kept between requests."""

import asyncio
from collections import Counter, defaultdict
from dataclasses import dataclass
from functools import partial

from sqlmodel import col, select

from rollwright.dice.fairness import LEAST_PER_FACE, chi_square, p_value
from rollwright.dice.finding import dice_in
from rollwright.store.queries import take_page
from rollwright.store.schema import EventRow
from rollwright.tables.export import Read
from rollwright.tables.log import data_length, event_in
from rollwright.tables.models.statistics import DieStatistics, MemberStatistics, Statistics, StatisticsQuery
from rollwright.tables.projection import visible_events, visible_parts
from rollwright.tables.stored_table import StoredTable

# One request reads this many events at most, and stops early after this much JSON or this many counts,
# which only dice of thousands of sides reach.
WINDOW_EVENTS = 20_000
WINDOW_CHARACTERS = 20_000_000
WINDOW_COUNTS = 50_000
_PAGE = 250
_ALL_FACES_UP_TO = 20
_ABOUT_OTHER_EVENTS = ("event.revealed", "event.undone")  # their dice are counted where they were rolled

_Kind = tuple[str, int]  # source and sides
_Faces = defaultdict[_Kind, Counter[int]]
_Tally = Counter[tuple[str | None, str, int, int]]  # by member, source, sides and face


@dataclass(frozen=True, slots=True)
class _Page:
    tally: _Tally
    rolls: int
    characters: int
    first_seq: int


async def count_faces(read: Read, query: StatisticsQuery) -> Statistics:
    as_of_seq: int = await read(lambda table: table.last_seq)
    last_seq = as_of_seq if query.before is None else max(min(query.before - 1, as_of_seq), 0)
    floor = max(query.after, last_seq - WINDOW_EVENTS)
    tally: _Tally = Counter()
    first_seq, rolls, characters = last_seq + 1, 0, 0
    while first_seq > floor + 1 and characters < WINDOW_CHARACTERS and len(tally) < WINDOW_COUNTS:
        page: _Page = await read(partial(_page, max(floor, first_seq - 1 - _PAGE), first_seq))
        tally.update(page.tally)
        first_seq, rolls, characters = page.first_seq, rolls + page.rolls, characters + page.characters
    dice, members = await asyncio.to_thread(_summaries, tally)
    return Statistics(
        dice=dice,
        members=members,
        rolls=rolls,
        first_seq=first_seq,
        last_seq=last_seq,
        next=first_seq if first_seq > query.after + 1 else None,
        as_of_seq=as_of_seq,
    )


def _page(after: int, before: int, table: StoredTable) -> _Page:
    """The events between these two, or the last of them if they are large."""
    statement = (
        select(EventRow)
        .where(EventRow.table_id == table.id, EventRow.seq > after, EventRow.seq < before)
        .where(visible_events(table.viewer), col(EventRow.type).not_in(_ABOUT_OTHER_EVENTS))
        .order_by(col(EventRow.seq).desc())
    )
    rows, more = take_page(table.connection, statement, _PAGE, data_length)
    tally: _Tally = Counter()
    rolls = 0
    for row in rows:
        source = "manual" if row.proof is None else "committed"
        dice = dice_in(visible_parts(event_in(table.connection, row), table.viewer)["data"])
        fell = [(row.member_id, source, die["sides"], die["face"]) for die in dice]
        tally.update(fell)
        rolls += bool(fell)
    return _Page(tally, rolls, sum(map(data_length, rows)), rows[-1].seq if more else after + 1)


def _summaries(tally: _Tally) -> tuple[list[DieStatistics], list[MemberStatistics]]:
    table: _Faces = defaultdict(Counter)
    members: defaultdict[str | None, _Faces] = defaultdict(lambda: defaultdict(Counter))
    for (member_id, source, sides, face), count in tally.items():
        table[source, sides][face] += count
        members[member_id][source, sides][face] = count
    return _by_kind(table), [
        MemberStatistics(member_id=member_id, dice=_by_kind(members[member_id]))
        for member_id in sorted(members, key=str)
    ]


def _by_kind(faces: _Faces) -> list[DieStatistics]:
    return [_summary(*kind, faces[kind]) for kind in sorted(faces)]


def _summary(source: str, sides: int, fell: Counter[int]) -> DieStatistics:
    count, statistic = fell.total(), chi_square(fell.values(), sides)
    more_needed = max(LEAST_PER_FACE * sides - count, 0)
    listed = range(1, sides + 1) if sides <= _ALL_FACES_UP_TO else sorted(fell)
    return DieStatistics(
        sides=sides,
        source=source,
        count=count,
        faces={str(face): fell[face] for face in listed},
        mean=sum(face * times for face, times in fell.items()) / count,
        chi_square=statistic,
        p_value=None if more_needed or sides == 1 else p_value(statistic, sides - 1),
        more_needed=more_needed,
    )
