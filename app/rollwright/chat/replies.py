"""The lines that a message gives, and how they become replies of a bounded length."""

from collections.abc import Awaitable, Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import Any, NamedTuple, Protocol

from rollwright.chat.models import ChatFile, ChatPing, ChatReply
from rollwright.engine.jobs import Job
from rollwright.tables.stored_table import StoredTable


class AfterCommit(Protocol):
    """What a line may use once the table is unlocked."""

    async def read(self, query: Callable[[StoredTable], Any]) -> Any: ...

    async def run(self, job: Job[Any]) -> Any: ...


@dataclass(slots=True)
class Line:
    user: str | None
    """None for the channel."""
    text: str = ""
    seq: int | None = None
    later: Callable[[AfterCommit], Awaitable[str]] | None = None
    """Gives the text, if that is slow work."""
    in_a_replay: str | None = None
    """What is stored in place of a text that holds a token."""
    topic: str | None = None
    """A later line with this topic, for the same reader, takes its place."""
    file: ChatFile | None = None


class Layout(NamedTuple):
    max_length: int
    joins_lines: bool
    """A bot posts one message to each reader. A tabletop leaves out the lines that its feed has shown."""
    private_heading: str = ""
    """The first line of each private reply, if that leaves most of the room to the reply itself."""


def replies_of(lines: Sequence[Line], layout: Layout, pings: Sequence[ChatPing] = ()) -> list[ChatReply]:
    """The pings go with the channel's last reply, and a file with the last part of its line."""
    if layout.joins_lines:
        readers = list(dict.fromkeys(line.user for line in lines))
        in_order = sorted(lines, key=lambda line: readers.index(line.user))
        lines = [_joined(list(group)) for _, group in groupby(in_order, lambda line: line.user)]
    last_for_all = next((line for line in reversed(lines) if line.user is None), None)
    replies: list[ChatReply] = []
    for line in lines:
        parts = list(_parts(line, layout))
        replies += [
            ChatReply(
                to="channel" if line.user is None else "user",
                user=line.user,
                text=part,
                seq=line.seq,
                pings=list(pings) if line is last_for_all and number == len(parts) else [],
                file=line.file if number == len(parts) else None,
            )
            for number, part in enumerate(parts, 1)
        ]
    return replies


def _parts(line: Line, layout: Layout) -> Iterator[str]:
    has_heading = line.user is not None and 0 < len(layout.private_heading) < layout.max_length // 2
    heading = f"{layout.private_heading}\n" if has_heading else ""
    return (heading + part for part in split_at_lines(line.text, layout.max_length - len(heading)))


def _joined(lines: list[Line]) -> Line:
    if len(lines) == 1:
        return lines[0]
    file = next((line.file for line in lines if line.file), None)
    return Line(lines[0].user, "\n".join(line.text for line in lines), file=file)


def split_at_lines(text: str, most: int) -> Iterator[str]:
    """A line that is too long by itself is split at a space, or else anywhere. No part is blank."""
    start = 0
    while start < len(text):
        if text[start] in "\n ":
            start += 1
            continue
        end = start + most
        if end < len(text):
            ends = (text.rfind(mark, start + 1, end + 1) for mark in "\n ")
            end = next((at for at in ends if at > 0), end)
        if part := text[start:end].strip():
            yield part
        start = end
