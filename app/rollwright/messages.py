"""Sentences that are made before the reader's language is known, such as a refusal's."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import reduce
from typing import Any, Self

_CONTEXT = re.compile(r"^[a-z]+\|")


def without_context(template: str) -> str:
    """A message such as `tag|area` starts with a context for its translators, which no reader should see."""
    return _CONTEXT.sub("", template)


@dataclass(frozen=True, slots=True)
class Message:
    """`str` gives its English `detail`, and `Words.render` its `text` in any language."""

    template: str
    values: dict[str, Any]
    """A value may be a message itself. Any other text is taken for a user's, and is escaped for chat."""
    plural: str | None = None
    detail: str | None = None
    people_template: str | None = None
    """What a person in chat is told instead, if `template` speaks of fields and requests."""

    def __str__(self) -> str:
        if self.detail is not None:
            return self.detail
        template = self.plural if self.plural and abs(self.values["n"]) != 1 else self.template
        return without_context(template).format(**self.values)

    def with_detail(self, detail: str) -> Self:
        """For a `detail` that is unfit to post: it quotes a library, or points to another field."""
        return replace(self, detail=detail)

    def in_chat(self, wording: "Message") -> Self:
        """With another wording for people who type, which takes this message's values."""
        return replace(self, people_template=wording.template)

    @property
    def for_people(self) -> "Message":
        return Message(self.people_template, self.values) if self.people_template else self


def msg(template: str, /, **values: object) -> Message:
    """`make translations` extracts the template, so it must be a literal."""
    return Message(template, values)


def msg_count(one: str, many: str, n: int, /, **values: object) -> Message:
    return Message(one, {"n": n, **values}, many)


def verbatim(text: str) -> Message:
    """Our own text, such as an example of a roll. It is neither translated nor escaped."""
    return Message("", {}, detail=text)


def sentences(messages: Sequence[Message], most: int = 5) -> Message:
    """The first few on one line, and how many are left out."""
    shown = list(messages[:most])
    if left_out := len(messages) - len(shown):
        shown.append(msg_count("There is {n} more fault.", "There are {n} more faults.", left_out))
    return reduce(lambda first, second: msg("{sentence} {next}", sentence=first, next=second), shown)
