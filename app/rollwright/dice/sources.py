"""Sources of faces: the OS's generator, a keyed stream, or physical dice."""

import hashlib
import hmac
import os
import struct
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from itertools import chain, count as count_from, islice, repeat
from typing import Annotated

from rollwright.messages import msg, msg_count
from rollwright.refusal import Error, Place, Refusal
from rollwright.shapes import Shape, open_set

MAX_DICE = 20_000
MAX_SIDES = 10_000
_WORD_RANGE = 2**32
_SIXTEEN_WORDS = struct.Struct(">16I")

Source = Annotated[str, open_set("random", "seeded", "manual", "committed")]


class Die(Shape):
    """One die as it fell."""

    sides: int
    """How many sides it has."""
    face: int
    """The face that it shows."""


class Dice:
    """What a rule draws from. Use it in a `with` block, whose end checks that no face is left over."""

    source: str

    def roll(self, count: int, sides: int) -> list[int]:
        raise NotImplementedError

    def __enter__(self) -> "Dice":
        return self

    def __exit__(self, error_type: type[BaseException] | None, *_: object) -> None:
        pass


class WordDice(Dice):
    """Fair faces from an endless run of 32-bit words."""

    def __init__(self, source: str, words: Iterator[int]) -> None:
        self.source = source
        self._words = words

    def roll(self, count: int, sides: int) -> list[int]:
        fair_below = _WORD_RANGE - _WORD_RANGE % sides  # larger words would favour low faces
        faces: list[int] = []
        while missing := count - len(faces):
            faces += [word % sides + 1 for word in islice(self._words, missing) if word < fair_below]
        return faces


class ManualDice(Dice):
    """Faces read off physical dice, which must be exactly those that the roll needs."""

    source = "manual"

    def __init__(self, faces: Sequence[int]) -> None:
        self._faces = faces
        self._used = 0

    def roll(self, count: int, sides: int) -> list[int]:
        faces = list(self._faces[self._used : self._used + count])
        for index, face in enumerate(faces, self._used):
            if not 1 <= face <= sides:
                raise Refusal(
                    Error.faces_mismatch,
                    msg(
                        "Face number {number} belongs to a d{sides}: send a value from 1 to {sides}.",
                        number=index + 1,
                        sides=sides,
                    ),
                    ("faces", index),
                    sides=sides,
                )
        self._used += count
        if len(faces) < count:
            raise Refusal(
                Error.faces_mismatch,
                msg_count(
                    "This roll needs at least {n} face and got {sent}: "
                    "roll {missing}d{sides} more and send all the faces again.",
                    "This roll needs at least {n} faces and got {sent}: "
                    "roll {missing}d{sides} more and send all the faces again.",
                    self._used,
                    sent=len(self._faces),
                    missing=count - len(faces),
                    sides=sides,
                ),
                ("faces",),
                needed=self._used,
                sides=sides,
            )
        return faces

    def __exit__(self, error_type: type[BaseException] | None, *_: object) -> None:
        if error_type is None and self._used < len(self._faces):
            raise Refusal(
                Error.faces_mismatch,
                msg(
                    "This roll needs {needed} of the {sent} faces sent: remove the rest.",
                    needed=self._used,
                    sent=len(self._faces),
                ),
                ("faces",),
                needed=self._used,
            )


_repeatable_words: ContextVar[Iterator[int] | None] = ContextVar("repeatable_words", default=None)


def random_dice() -> Dice:
    return WordDice("random", _repeatable_words.get() or _system_words())


@contextmanager
def repeatable_dice(secret: bytes, request: str) -> Iterator[None]:
    """Inside this block, all random dice are derived from the two arguments, so a retry gets the same."""
    token = _repeatable_words.set(_keyed_words(secret, request))
    try:
        yield
    finally:
        _repeatable_words.reset(token)


def seeded_dice(seed: str) -> Dice:
    return WordDice("seeded", _keyed_words(hashlib.sha256(seed.encode()).digest(), ""))


def committed_dice(secret: bytes, client_seed: str) -> Dice:
    return WordDice("committed", _keyed_words(secret, client_seed))


def commitment_to(secret: bytes) -> str:
    return hashlib.sha256(secret).hexdigest()


def require_few_enough(dice: int, place: Place) -> None:
    if dice > MAX_DICE:
        raise Refusal(
            Error.invalid_request,
            msg(
                "This request rolls {dice:,} dice and the limit is {most:,}: split it.",
                dice=dice,
                most=MAX_DICE,
            ),
            place,
            limit=MAX_DICE,
        )


def _system_words() -> Iterator[int]:
    return chain.from_iterable(map(_SIXTEEN_WORDS.unpack, map(os.urandom, repeat(_SIXTEEN_WORDS.size))))


def _keyed_words(secret: bytes, client_seed: str) -> Iterator[int]:
    # A published format: old proofs and seeds must give the same dice for ever.
    for block in count_from():
        message = f"rollwright-v1:{block}:{client_seed}".encode()
        yield from struct.unpack(">8I", hmac.digest(secret, message, "sha256"))
