"""Chat commands: forward the message, post the answer."""

from typing import Any

from rollwright.engine.jobs import Job
from rollwright.engine.routes import Routes, routes_in
from rollwright.http.calls import Call
from rollwright.http.operations import CommandOperation, DryRunPassed, json_response, operation_of
from rollwright.http.texts import with_text, words_of
from rollwright.notation.answers import CommandAnswer, TypedRoll
from rollwright.notation.errors import CommandError
from rollwright.notation.reading import read_command
from rollwright.refusal import Error, Refusal
from rollwright.tables.models.commands import CommandRequest, Message, TableCommand

_ROUTES = Routes("/v1", "Chat commands")


@_ROUTES.query("POST /commands", [Error.bad_command], answers_with=CommandAnswer)
async def roll_command(call: Call, body: CommandRequest) -> CommandAnswer | Job[CommandAnswer]:
    """Roll a chat command.

    `.ww 7+2`, `7a10>=3`, `7a10 vs 5a9`, `asp4^2 vs 5` and `2d6+3` are commands; `3#` before one repeats it,
    `odds` gives its odds instead, and what follows it is a label. `text` is the line to post.
    `warnings` say why the roll may not be the one that was meant.
    A `bad_command` has a `text` too, with the fault's `position`, its `reason` and an `example`.
    """
    command = _read(call, body)
    if command.odds:
        return command.odds_job(body.faces)
    await call.scheduler.end_stage()
    with body.dice() as dice:
        return command.roll(dice, words_of(call, body.locale), body.max_length)


class _TypedRollOperation(CommandOperation):
    async def answer(self, call: Call, arguments: dict[str, Any]) -> Any:
        """Refusals and odds need no lock, and any member may have them."""
        body: TableCommand = arguments["body"]
        try:
            command = _read(call, body)
        except Refusal:
            await call.require_role("spectator")  # a stranger is told that, and not what is wrong
            raise
        if not command.odds:
            return await super().answer(call, arguments)
        await call.require_role("spectator")
        odds = await call.services.workers.run(command.odds_job(body.faces))
        if call.is_dry_run:
            raise DryRunPassed
        return json_response(call, with_text(self.route, call, odds, body), 200)


def _read(call: Call, body: Message) -> TypedRoll:
    try:
        return read_command(body.text)
    except CommandError as error:
        raise error.refusal(words_of(call, body.locale)) from None


ODDS_EXAMPLE: dict[str, Any] = {
    "command": "odds 1a11 vs 1a11",
    "label": "duel",
    "private": False,
    "results": [],
    "odds": {"active": 0.3, "passive": 0.7},
    "warnings": [],
    "text": "odds 1a11 vs 1a11 (duel): active side wins: 30.0%, passive side wins: 70.0%",
}
_ODDS = {"schema": {"$ref": "#/components/schemas/CommandAnswer"}, "example": ODDS_EXAMPLE}

_RESPONSES = {"200": {"description": "The answer to `odds`.", "content": {"application/json": _ODDS}}}
OPERATIONS = [
    *map(operation_of, routes_in(__name__)),
    *(
        _TypedRollOperation(route, responses=_RESPONSES)
        for route in routes_in("rollwright.tables.typed_rolls")
    ),
]
