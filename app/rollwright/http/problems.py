"""Refusals as RFC 9457 answers."""

from fastapi.sse import format_sse_event
from starlette.responses import Response

from rollwright.engine.game import games
from rollwright.http.calls import Call
from rollwright.http.player_texts import text_for_people
from rollwright.http.texts import words_for_a_problem
from rollwright.refusal import Error, ErrorCode, Refusal
from rollwright.tables.models.problems import FieldError, Problem
from rollwright.text.words import Words
from rollwright.validation import pointer_to

MEDIA_TYPE = "application/problem+json"


def all_error_codes() -> list[ErrorCode]:
    codes = [*Error, *(code for game in games() for code in game.errors)]
    return sorted(codes, key=lambda code: (code.status, code.name))


def problem_of(refusal: Refusal, words: Words | None) -> Problem:
    facts = dict(refusal.facts)
    faults = facts.get("errors") or ([] if refusal.place is None else [(refusal.place, refusal.message)])
    facts["errors"] = [FieldError.saying(message, pointer=pointer_to(place)) for place, message in faults]
    if words:
        facts["text"] = words.render(refusal.message)
        if (for_people := text_for_people(refusal, words)) != facts["text"]:
            facts["for_people"] = for_people
        for name in ("errors", "violations"):
            facts[name] = list(map(words.with_text, facts.get(name, ())))
    return Problem(
        type=f"urn:rollwright:problem:{refusal.code.name}",
        title=refusal.code.title,
        status=refusal.code.status,
        detail=refusal.detail,
        code=refusal.code.name,
        **facts,
    )


def problem_response(refusal: Refusal, words: Words | None) -> Response:
    problem, headers = problem_of(refusal, words), {}
    if "retry_after" in refusal.facts:
        headers["Retry-After"] = str(refusal.facts["retry_after"])
    if problem.status == 401:
        headers["WWW-Authenticate"] = "Bearer"
    return Response(problem.model_dump_json(), problem.status, headers, MEDIA_TYPE)


async def refusal_response(call: Call, refusal: Refusal) -> Response:
    """A problem; but EventSource gives up for good on any status but 200, so it is told when to retry."""
    wait = refusal.facts.get("retry_after")
    if wait and call.path.endswith("/events/stream") and "ticket" in call.query_params:
        retry = format_sse_event(comment=refusal.code.name, retry=1000 * wait)
        return Response(retry, media_type="text/event-stream")
    return problem_response(refusal, await words_for_a_problem(call))
