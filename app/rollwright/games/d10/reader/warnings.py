"""The reader's warnings."""

from bisect import insort
from collections.abc import Callable
from typing import TypeVar

from rollwright.games.d10.reader.shapes import D10Warning
from rollwright.messages import Message, msg, msg_count
from rollwright.refusal import Error, Refusal

T = TypeVar("T")

MAX_WARNINGS = 100
_LONGEST_QUOTE = 100
# Finding the nearest word for a line's fault takes milliseconds, and a text may have thousands of lines.
_MOST_FAULTY_LINES = 100
_EDITION, _LOST_NUMBER, _LOST_WORDS, _KEPT = range(4)
_RANKS = {
    "other_edition": _EDITION,
    **dict.fromkeys(("not_understood", "out_of_range", "needs_branch"), _LOST_NUMBER),
    **dict.fromkeys(("given_twice", "kept_as_text"), _LOST_WORDS),
}


def quoted(typed: str) -> str:
    return typed.strip() if len(typed) <= _LONGEST_QUOTE else typed[:_LONGEST_QUOTE] + "…"


class Warnings:
    """It keeps the first hundred, and counts the rest. What was lost comes first, line by line."""

    def __init__(self, earlier: "Warnings | None" = None) -> None:
        self.count: int = earlier.count if earlier else 0
        self._first: list[tuple[int, int, str, Message]] = list(earlier._first) if earlier else []
        self._faulty_lines = 0

    def add(self, line: int, code: str, message: Message, rank: int | None = None) -> None:
        self.count += 1
        insort(self._first, (rank or _RANKS.get(code, _KEPT), line, code, message), key=lambda each: each[:2])
        del self._first[MAX_WARNINGS + 1 :]

    def listed(self) -> list[D10Warning]:
        found = self._first[:MAX_WARNINGS]
        if more := self.count - len(found):
            told = msg_count("There is {n} more warning.", "There are {n} more warnings.", more)
            found.append((_KEPT, self._first[-1][1], "more_warnings", told))
        return [D10Warning.saying(message, code=code, line=line) for _, line, code, message in found]

    def attempt(self, read: Callable[[], T]) -> T | Refusal:
        """What it reads, or why it cannot. After too many faults, nothing more is tried."""
        if self._faulty_lines >= _MOST_FAULTY_LINES:
            return Refusal(Error.bad_command, msg("too many lines before it have a fault."))
        try:
            return read()
        except Refusal as refusal:
            self._faulty_lines += 1
            return refusal

    def left_out(self, line: int, typed: str, cause: Message) -> None:
        remedy = msg("“{typed}” is left out: {cause}", typed=quoted(typed), cause=cause)
        self.add(line, "not_understood", remedy)

    def not_understood(self, line: int, typed: str) -> None:
        remedy = msg("“{typed}” is not understood, and is left out.", typed=quoted(typed))
        self.add(line, "not_understood", remedy, None if any(map(str.isdigit, typed)) else _LOST_WORDS)

    def cut(self, line: int, text: str, most: int) -> str:
        """Warns if the text is too long."""
        if len(text) > most:
            remedy = msg(
                "A description holds {most} characters, so it ends before “{typed}”.",
                most=most,
                typed=quoted(text[most:]),
            )
            self.add(line, "out_of_range", remedy, _LOST_WORDS)
        return text[:most]

    def given_twice(self, line: int, name: str) -> None:
        self.add(
            line, "given_twice", msg("“{name}” is given twice: the last value counts.", name=quoted(name))
        )

    def is_within(self, line: int, typed: str, value: int, least: int, most: int) -> bool:
        """Warns if it is not."""
        if not (fits := least <= value <= most):
            remedy = msg(
                "“{typed}” is left out: this number is from {least} to {most}.",
                typed=quoted(typed),
                least=least,
                most=most,
            )
            self.add(line, "out_of_range", remedy)
        return fits

    def has_room(self, line: int, typed: str, count: int, most: int) -> bool:
        """Warns if there is none."""
        if count > most:
            remedy = msg(
                "“{typed}” does not fit: a sheet holds {most} of these.", typed=quoted(typed), most=most
            )
            self.add(line, "out_of_range", remedy)
        return count <= most
