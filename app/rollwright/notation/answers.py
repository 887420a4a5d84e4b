"""A typed roll and its answer. The client and the verifier use this, so it loads no parser."""

import operator
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cache
from typing import Annotated, Any

from pydantic import Field, GetPydanticSchema

from rollwright.dice.sources import Dice, require_few_enough
from rollwright.engine.event_types import Json, Mismatch
from rollwright.engine.game import roll_kind_of, roll_kinds
from rollwright.engine.game_shapes import Odds, Rolled
from rollwright.engine.jobs import Job
from rollwright.engine.roll_kinds import RollKind
from rollwright.engine.routes import answered_as
from rollwright.messages import msg
from rollwright.metadata import Echo
from rollwright.refusal import Error, Refusal
from rollwright.shapes import Shape, Text, open_set
from rollwright.text.rolls import USUAL_LENGTH, roll_line
from rollwright.text.words import Words, translatable

MAX_REPEATS = 100
# Pydantic writes a member of a union twice: once to see whether it fits, and then as JSON.
_BY_ITS_OWN_CLASS = GetPydanticSchema(
    lambda source, handler: {**handler(source), "serialization": {"type": "any"}}
)


@cache
def warning_messages() -> dict[str, str]:
    shared = {"mechanics_in_label": translatable("what is in the label was not applied")}
    return shared | {
        code: message for kind in roll_kinds().values() for code, message in kind.warnings.items()
    }


class CommandWarning(Shape):
    """Why a roll may not be the one that was meant. It was rolled as `command` says."""

    code: Annotated[str, open_set(more=warning_messages)]
    """A stable name for programs to test. New codes may appear."""
    part: str | None = None
    """The words in doubt, as typed, if they are in the label."""
    example: str | None = None
    """The command that was more likely meant, if one can tell."""
    text: Text = None
    """A few words to post. It is there whenever the answer has its `text`, which has them too."""


@answered_as("CommandEvent")
class CommandAnswer(Shape):
    """A command that was carried out."""

    command: str
    """The command as it was understood, in canonical form and without its label."""
    label: str | None
    """The comment that followed it, as typed."""
    private: bool
    """Whether it asked for a private roll, as `.wwh` and `.rh` do."""
    results: list[Annotated[Rolled, Field(discriminator="kind"), _BY_ITS_OWN_CLASS]]
    """One for each repeat, in the order rolled; none for `odds`."""
    odds: Odds | None = Field(default=None, exclude_if=operator.not_)
    """Only for `odds`: what the request's own `/odds` route answers."""
    warnings: list[CommandWarning] = []
    """Why the roll may not be the one that was meant; usually none."""
    metadata: Echo = None
    text: Text = None
    """A line ready to post. The answer to a command always has it; the log has it with `?locale=`."""


@dataclass(slots=True)
class TypedRoll:
    """A command that is understood, and within every limit."""

    request: Shape
    label: str | None = None
    repeats: int = 1
    private: bool = False
    odds: bool = False
    warnings: Sequence[CommandWarning] = ()
    kind: RollKind = field(init=False, repr=False)
    notation: str = field(init=False)
    """The roll by itself."""
    canonical: str = field(init=False)
    """The one command that reads back to this, without its label."""

    def __post_init__(self) -> None:
        self.kind = roll_kind_of(type(self.request))
        self.notation = self.kind.notation(self.request)
        head = ("odds " if self.odds else "") + (".rh " if self.private else "")
        self.canonical = head + (f"{self.repeats}#" if self.repeats > 1 else "") + self.notation

    def roll(self, dice: Dice, words: Words | None = None, max_length: int = USUAL_LENGTH) -> CommandAnswer:
        """With `words` it has its text, unless it has warnings: `with_texts` adds those."""
        kind, request, text = self.kind, self.request, None
        results = [kind.roll(request, dice) for _ in range(self.repeats)]
        if words and not self.warnings:
            summaries = [kind.summary(words, request, each.result) for each in results]
            text = roll_line(words, self.canonical, self.label, summaries, max_length)
        return self._answer(results, None, text)

    def odds_job(self, faces: list[int] | None) -> Job[CommandAnswer]:
        if faces:
            raise Refusal(
                Error.faces_mismatch, msg("Odds roll no dice: leave out `faces`."), ("faces",), needed=0
            )
        assert self.kind.odds
        job = self.kind.odds.job(self.request)
        return Job(lambda: self._answer([], job.run()), job.is_light)

    def _answer(self, results: list[Rolled], odds: Any, text: str | None = None) -> CommandAnswer:
        return CommandAnswer(
            command=self.canonical,
            label=self.label,
            private=self.private,
            results=results,
            odds=odds,
            warnings=list(self.warnings),
            text=text,
        )


def score_typed_roll(data: Json, dice: Dice, _: Json | None) -> Json:
    kind, repeats = roll_kinds()[data["results"][0]["kind"]], len(data["results"])
    request = kind.shape_of("request").read(data["results"][0]["request"])
    if repeats > MAX_REPEATS:
        raise Mismatch(f"it has more than {MAX_REPEATS} repeats")
    require_few_enough(repeats * kind.count_dice(request), ())
    answer = TypedRoll(request, repeats=repeats, private=data["private"]).roll(dice)
    return {"results": answer.results, "command": answer.command}  # only the command tells the repeats
