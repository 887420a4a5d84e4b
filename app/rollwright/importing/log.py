"""Checking an export's events, and turning them into rows."""

from typing import Any, NamedTuple

from pydantic_core import from_json, to_json

from rollwright.dice.finding import dice_in
from rollwright.engine.event_types import Json
from rollwright.engine.formats import current_format, upgraded
from rollwright.engine.members import Member
from rollwright.engine.resources import Resource, resources_in
from rollwright.engine.viewers import ANYONE, OPERATOR
from rollwright.importing.faults import from_a_newer_release, impossible, invalid
from rollwright.importing.first_release import History
from rollwright.importing.reading import plain
from rollwright.importing.shapes import SentEvent, SentTouch, read_exactly
from rollwright.messages import msg
from rollwright.refusal import Refusal
from rollwright.shapes import Shape
from rollwright.tables.compression import Payload, is_large, payloads_in
from rollwright.tables.event_types import ALL_KINDS, EVENT_TYPES, EVENT_UNDONE, with_event_text
from rollwright.tables.models.commands import TYPED_ROLL
from rollwright.tables.models.events import AboutEvent
from rollwright.tables.outcome_rows import NO_GAMES_RULES
from rollwright.tables.projection import project
from rollwright.tables.undo import FINAL_TYPES
from rollwright.text.words import words_for
from rollwright.validation import validated
from rollwright.verifier.faults import BadEvent
from rollwright.verifier.log import LogCheck
from rollwright.verifier.rolls import MOST_SIDES, game_of_event

_UNREADABLE = (TypeError, ValueError, AttributeError, LookupError, ArithmeticError, RecursionError, Refusal)


class EventRows(NamedTuple):
    event: Json
    touches: list[Json]
    undoes: int | None
    payloads: list[Payload]
    """Of the resources in its data, if that is large enough to be compressed."""


class LastSeen(NamedTuple):
    """A resource, as the log last had it."""

    kind: str
    version: int
    surely_there: bool


class _Summary(NamedTuple):
    """What an undo must agree with."""

    type: str
    visibility: str
    owner: str | None


class ImportedLog:
    def __init__(self, table_id: str, data_format: int) -> None:
        self.last_seen: dict[str, LastSeen] = {}
        self.gm_ids: set[str] = set()
        """Those of all who have ever been a GM."""
        self._table_id = table_id
        self._data_format = data_format
        self._check = LogCheck()
        self._history = History()
        # By `seq`, and None once undone. Equal ones are one object, so a million events take 8 MB.
        self._standing: list[_Summary | None] = [None]
        self._summaries: dict[_Summary, _Summary] = {}

    def had_member(self, member_id: str | None) -> bool:
        """Also true of None, which is nobody."""
        seen = self.last_seen.get(member_id or "")
        return member_id is None or (seen is not None and seen.kind == Member.kind)

    def add(self, item: Any) -> EventRows:
        event, data, shaped = self._read(item)
        self._verify(event, data)
        event_type = EVENT_TYPES[event.type]
        shown = {resource.id: resource for resource in resources_in(shaped)}
        undone = shaped if event_type is EVENT_UNDONE and isinstance(shaped, AboutEvent) else None
        undoes, target = (undone.seq, self._take_target(undone)) if undone else (None, None)
        if event.undone is None:
            subject = getattr(shaped, event_type.subject) if event_type.subject else None
            event = self._history.completed(event, shown, subject, undoes)
            event = event.replace(owner=target.owner) if target else event
        if target and (event.visibility, event.owner) != (target.visibility, target.owner):
            raise impossible("visibility")
        self._note_touches(event, shown)
        self.gm_ids |= {each.id for each in shown.values() if isinstance(each, Member) and each.role == "gm"}
        summary = _Summary(event.type, event.visibility, event.owner)
        self._standing.append(self._summaries.setdefault(summary, summary))

        row = self._row(event, data)
        _require_readable(row, is_all_public=all(each.visibility == "public" for each in event.resources))
        payloads = list(payloads_in(shaped)) if is_large(row["data"]) else []
        return EventRows(row, [self._touch_row(event, each) for each in event.resources], undoes, payloads)

    def require_end(self, table: Json) -> None:
        try:
            self._check.ending_at(table)
        except BadEvent as bad:
            raise _does_not_verify(bad) from None

    def _read(self, item: Any) -> tuple[SentEvent, Json, Shape]:
        sent = plain(item)
        if not isinstance(sent, dict):
            raise impossible()
        if sent.get("type") == "hidden":
            raise invalid(msg("This event is hidden: only a GM's export can be imported."))
        sent.pop("text", None)  # `?locale=` adds texts, which are never stored
        data = sent.pop("data", None)
        event = validated(SentEvent, sent)
        if event.type not in EVENT_TYPES:
            raise from_a_newer_release("type")
        if not isinstance(data, dict):
            raise impossible("data")
        if event.type == TYPED_ROLL.name:
            data.pop("text", None)
        if self._data_format != current_format():
            data = upgraded_item(event.type, data, self._data_format)
        return event, data, read_exactly(EVENT_TYPES[event.type].data, data, "data")

    def _verify(self, event: SentEvent, data: Json) -> None:
        fields = event.model_dump(exclude={"names", "metadata"}) | {"data": data}
        try:
            self._check.add(fields)
        except BadEvent as bad:
            raise _does_not_verify(bad) from None
        game = game_of_event(fields)  # the verifier would take a newer version's scores on trust
        version = game.rules_version_meant_by(event.rules_version) if game else event.rules_version
        if version > (game.rules_version if game else NO_GAMES_RULES):
            raise from_a_newer_release("rules_version")
        for die in dice_in(data):  # statistics count every one, scored or not
            if not (
                type(die["face"]) is type(die["sides"]) is int
                and 0 < die["face"] <= die["sides"] <= MOST_SIDES
            ):
                raise impossible("data")

    def _take_target(self, undone: AboutEvent) -> _Summary:
        target = self._standing[undone.seq] if 0 < undone.seq < len(self._standing) else None
        if target is None or target.type != undone.type or target.type.startswith(FINAL_TYPES):
            raise invalid(msg("It undoes no event that could be undone."), "data", "seq")
        self._standing[undone.seq] = None
        return target

    def _note_touches(self, event: SentEvent, shown: dict[str, Resource]) -> None:
        ids = {each.id for each in event.resources}
        if len(ids) < len(event.resources) or not ids.issuperset(shown):
            raise impossible("resources")
        for index, touch in enumerate(event.resources):
            if touch.kind not in ALL_KINDS:
                raise from_a_newer_release("resources", index, "kind")
            resource, earlier = shown.get(touch.id), self.last_seen.get(touch.id)
            if touch.visibility is None or touch.kind != (earlier or touch).kind:
                raise impossible("resources", index)
            if resource and (resource.kind, *resource.audience()) != (
                touch.kind,
                touch.visibility,
                touch.owner,
            ):
                raise impossible("resources", index)
            # An event shows what it removes under the version before.
            surely_there = resource is not None and resource.version == touch.version
            self.last_seen[touch.id] = LastSeen(touch.kind, touch.version, surely_there)
        for field in ("member_id", "owner"):
            if not self.had_member(getattr(event, field)):
                raise no_such_member(field)
        for index, touch in enumerate(event.resources):
            if not self.had_member(touch.owner):
                raise no_such_member("resources", index, "owner")

    def _row(self, event: SentEvent, data: Json) -> Json:
        mentions = [
            each.model_dump(exclude={"public_name"})
            | {field: name for field, name in _names_of(event, each).items() if name}
            for each in event.resources
        ]
        return event.model_dump(exclude={"resources", "names", "metadata", "proof"}) | {
            "table_id": self._table_id,
            "undone": False,  # until the log shows its undo
            "format": current_format(),
            "resources": to_json(mentions).decode(),
            "proof": event.proof and event.proof.model_dump_json(),
            "data": to_json(data).decode(),
            "caller_metadata": to_json(event.metadata).decode() if event.metadata else None,
        }

    def _touch_row(self, event: SentEvent, touch: SentTouch) -> Json:
        """It serves the filter by resource alone, since nothing before an import can be undone."""
        key = {"table_id": self._table_id, "resource_id": touch.id, "seq": event.seq}
        return key | {"version": touch.version, "changed": False, "before": None}


def upgraded_item(kind_or_type: str, item: Json, data_format: int) -> Any:
    try:
        return from_json(upgraded(kind_or_type, to_json(item).decode(), data_format))
    except _UNREADABLE:
        raise impossible() from None


def no_such_member(*place: str | int) -> Refusal:
    return invalid(msg("The table has never had this member."), *place)


def _names_of(event: SentEvent, touch: SentTouch) -> dict[str, str | None]:
    return {"name": event.names.get(touch.id), "public_name": touch.public_name}


def _does_not_verify(bad: BadEvent) -> Refusal:
    return invalid(msg("Event {seq} does not verify: “{reason}”.", seq=bad.seq, reason=bad.reason))


def _require_readable(row: Json, *, is_all_public: bool) -> None:
    """Whatever its shape allows, it must have a text: for a GM, and for an outsider once it is revealed."""
    try:
        for viewer in (OPERATOR,) if is_all_public else (OPERATOR, ANYONE):
            with_event_text(project(row | {"revealed": True}, viewer), words_for("en"))
    except _UNREADABLE:
        raise impossible("data") from None
