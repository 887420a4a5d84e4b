"""Why a command is refused."""

from enum import Enum
from functools import cache

from pydantic import TypeAdapter

from rollwright.messages import Message, verbatim
from rollwright.refusal import Error, Refusal
from rollwright.shapes import Shape
from rollwright.text.words import Words, translatable

MAX_COMMAND_LENGTH = 500


class ReasonCode(Enum):
    """A member's name is the `reason` that callers see. A game lists its own reasons in a subclass."""

    def __init__(self, message: str, example: str = "") -> None:
        self.message = message
        self.example = example


class Reason(ReasonCode):
    not_a_command = translatable("This is not a dice command")
    command_too_long = translatable("A command has at most {most} characters")
    unexpected = translatable("This part is not understood")
    unfinished = translatable("The command ends too early")
    repeated = translatable("This part is given twice")
    leftover = translatable("This is not part of any roll. A label comes after a space, and changes nothing")
    roll_in_label = translatable(
        "This looks like part of the roll, but cannot be read so. If it is a label, put a word before it"
    )
    second_roll = translatable("A command makes one roll: send the other by itself")
    label_too_long = translatable("A label has at most {most} characters")
    too_deep = translatable("Brackets nest at most {most} deep")
    too_large = translatable("This number is too large")
    division_by_zero = translatable("Division by zero is not possible")
    dice_not_allowed = translatable("A divisor, a count, a pool or a target cannot contain dice")
    too_many_dice = translatable("A command rolls at most {most} dice")
    repeats = translatable("A command is repeated {least} to {most} times")
    count = translatable("The number of dice is from {least} to {most}")
    sides = translatable("A die has {least} to {most} sides")
    goal = translatable("Write the number to reach as >= and one number, at the end of the roll")
    no_odds = translatable("Odds are for one check, opposed check or contest, with no repeats")
    no_choices = translatable("List at least two things to choose from, with commas"), "choice[a,b]"
    picks = translatable("Choose {least} to {most} of these things"), "choice2[a,b,c]"
    choice_range = translatable("A range has {least} to {most} things"), "choice[1-6]"
    not_served = translatable("This kind of BCDice roll is not served here"), "5B10>=8"


class CommandError(Exception):
    """A refused command, in no language yet. Nothing that was typed is quoted, so it is safe to post."""

    def __init__(self, reason: ReasonCode, position: int, **limits: int) -> None:
        self.reason = reason
        self.position = position
        self.limits = limits
        self.example = ""

    @property
    def cause(self) -> Message:
        """With no place and no example, for a roll that is only a part of what was typed."""
        return Message(self.reason.message, dict(self.limits))

    def explained(self, words: Words) -> str:
        return words.say(
            "{reason} (at character {place}). Example: {example}",
            reason=words.say(self.reason.message, **self.limits),
            place=self.position + 1,
            example=self.example,
        )

    def refusal(self, words: Words) -> Refusal:
        text = self.explained(words)
        refusal = Refusal(Error.bad_command, verbatim(text), ("text",), example=None)  # its text has one
        refusal.facts.update(reason=self.reason.name, position=self.position, example=self.example, text=text)
        return refusal


def within(value: int, limits: tuple[int, int], reason: ReasonCode, position: int) -> int:
    if not limits[0] <= value <= limits[1]:
        raise CommandError(reason, position, least=limits[0], most=limits[1])
    return value


@cache
def limits_of(shape: type[Shape], field: str) -> tuple[int, int]:
    """A field's least and greatest value, so that a command has the very limits of its JSON request."""
    described = TypeAdapter(shape.model_fields[field].rebuild_annotation()).json_schema()
    number = described.get("anyOf", [described])[0]
    return number["minimum"], number["maximum"]
