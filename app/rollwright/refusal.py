"""The one exception that any layer raises to turn a request down, and its codes."""

from enum import Enum
from types import EllipsisType
from typing import Any, Self

from rollwright.messages import Message

Place = tuple[str | int, ...]


class ErrorCode(Enum):
    """A member's name is the `code` that callers see. A game lists its own codes in a subclass."""

    def __init__(self, status: int, title: str) -> None:
        self.status = status
        self.title = title


class Error(ErrorCode):
    malformed_json = 400, "The body is not JSON"
    malformed_request = 400, "The request is not valid HTTP"
    unauthorized = 401, "A valid token or key is needed"
    forbidden = 403, "The caller's role does not allow this"
    not_found = 404, "Not found"
    method_not_allowed = 405, "The route has no such method"
    request_timeout = 408, "The request came too slowly"
    already_approved = 409, "The character is approved already"
    already_undone = 409, "The event is undone already"
    chapter_over = 409, "The chapter is over"
    external_id_taken = 409, "The external id is taken"
    first_gm = 409, "The API key acts as this GM"
    last_gm = 409, "This is the table's last GM"
    limit_reached = 409, "There is no room for more"
    name_taken = 409, "Another member has this name"
    no_gm = 409, "Nobody is the table's GM yet"
    not_approved = 409, "The character is a draft"
    not_hidden = 409, "The event is not hidden"
    not_revealable = 409, "The event cannot be revealed by itself"
    not_undoable = 409, "The event cannot be undone"
    past_end_of_log = 409, "The log does not reach that far"
    quota_exceeded = 409, "The table has used up its space"
    undo_blocked = 409, "A later event blocks the undo"
    webhook_member_removed = 409, "The webhook's member was removed"
    stale_version = 412, "The resource has changed"
    body_too_large = 413, "The body is too large"
    unsupported_media_type = 415, "The body must be JSON"
    bad_command = 422, "The command is not understood"
    faces_mismatch = 422, "The faces do not fit the roll"
    idempotency_mismatch = 422, "The idempotency key belongs to another request"
    invalid_build = 422, "The build breaks the rules"
    invalid_export = 422, "The export cannot be imported"
    invalid_request = 422, "The request is not valid"
    webhook_host_not_allowed = 422, "Webhooks may not be sent to this URL"
    rate_limited = 429, "Too many requests"
    headers_too_large = 431, "The URL and headers are too large"
    internal_error = 500, "The server failed"
    unavailable = 503, "The service is unavailable for now"


class Refusal(Exception):
    """A stable `code`, a `message` that says what to change, a `place` in the request, and plain facts.

    `example` is a command for chat to suggest. By default it suggests the typed command's usual example.
    """

    def __init__(
        self,
        code: ErrorCode,
        message: Message,
        place: Place | None = None,
        example: Message | EllipsisType | None = ...,
        **facts: Any,
    ) -> None:
        super().__init__(str(message))
        self.example = example
        self.code = code
        self.message = message
        self.detail = str(message)
        self.place = place
        self.facts = facts

    def under(self, *outer: str | int) -> Self:
        """Move the place inside a larger request, such as a batch."""
        self.place = (*outer, *(self.place or ()))
        return self


def bad_field(remedy: Message, *place: str | int) -> Refusal:
    """For a field whose value has the right type, but breaks a rule."""
    return Refusal(Error.invalid_request, remedy, place)
