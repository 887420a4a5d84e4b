"""The reader's warnings."""

from bisect import insort

from rollwright.games.d10.reader.entries import Entry
from rollwright.games.d10.reader.shapes import D10Warning
from rollwright.messages import Message, msg, msg_count

MAX_WARNINGS = 100
_LONGEST_QUOTE = 100


def quoted(typed: str) -> str:
    return typed.strip() if len(typed) <= _LONGEST_QUOTE else typed[:_LONGEST_QUOTE] + "…"


class Warnings:
    """It keeps the first of them by their lines, and counts the rest."""

    def __init__(self, earlier: "Warnings | None" = None) -> None:
        self.count: int = earlier.count if earlier else 0
        self._first: list[tuple[int, str, Message]] = list(earlier._first) if earlier else []

    def add(self, line: int, code: str, message: Message) -> None:
        self.count += 1
        insort(self._first, (line, code, message), key=lambda each: each[0])
        del self._first[MAX_WARNINGS + 1 :]

    def listed(self) -> list[D10Warning]:
        found = self._first[:MAX_WARNINGS]
        if more := self.count - len(found):
            told = msg_count("There is {n} more warning.", "There are {n} more warnings.", more)
            found.append((self._first[-1][0], "more_warnings", told))
        return [D10Warning.saying(message, code=code, line=line) for line, code, message in found]

    def left_out(self, line: int, entry: Entry, cause: Message) -> None:
        remedy = msg("“{typed}” is left out: {cause}", typed=quoted(entry.typed), cause=cause)
        self.add(line, "not_understood", remedy)

    def not_understood(self, line: int, typed: str) -> None:
        remedy = msg("“{typed}” is not understood, and is left out.", typed=quoted(typed))
        self.add(line, "not_understood", remedy)

    def given_twice(self, line: int, name: str) -> None:
        self.add(
            line, "given_twice", msg("“{name}” is given twice: the last value counts.", name=quoted(name))
        )

    def is_within(self, line: int, entry: Entry, value: int, least: int, most: int) -> bool:
        """Warns if it is not."""
        if not (fits := least <= value <= most):
            remedy = msg(
                "“{typed}” is left out: this number is from {least} to {most}.",
                typed=quoted(entry.typed),
                least=least,
                most=most,
            )
            self.add(line, "out_of_range", remedy)
        return fits

    def has_room(self, line: int, entry: Entry, count: int, most: int) -> bool:
        """Warns if there is none."""
        if count > most:
            remedy = msg(
                "“{typed}” does not fit: a sheet holds {most} of these.", typed=quoted(entry.typed), most=most
            )
            self.add(line, "out_of_range", remedy)
        return count <= most
