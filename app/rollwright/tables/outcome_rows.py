"""Turning an outcome into rows: its event, its resources, and what an undo needs."""

import secrets
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import replace
from datetime import UTC, datetime
from typing import Any, NamedTuple

from pydantic_core import from_json, to_json
from sqlalchemy import delete, insert, select, update

from rollwright import logs
from rollwright.dice.sources import commitment_to
from rollwright.engine.commands import Outcome
from rollwright.engine.edits import Edit, FieldChange, changes_between
from rollwright.engine.event_texts import D
from rollwright.engine.event_types import EventType, Json
from rollwright.engine.events import AnyEvent
from rollwright.engine.formats import current_format
from rollwright.engine.game import game_of
from rollwright.engine.members import Member
from rollwright.engine.resources import Resource
from rollwright.messages import msg
from rollwright.refusal import Error, Refusal
from rollwright.shapes import Shape, fields_holding
from rollwright.store.precompiled import Statement, execute_precompiled
from rollwright.store.queries import append_event
from rollwright.store.schema import resources, touches
from rollwright.tables.compression import Compressor, expanded, payloads_in
from rollwright.tables.log import with_target
from rollwright.tables.models.tables import TableState
from rollwright.tables.payloads import to_payload
from rollwright.tables.projection import project
from rollwright.tables.quota import size_of
from rollwright.tables.stored_table import THIS_RESOURCE, StoredTable, table_of

_ADD_TOUCH = insert(touches)
_ADD_RESOURCE = insert(resources)
_SET_RESOURCE = update(resources).where(*THIS_RESOURCE)
_DROP_RESOURCE = delete(resources).where(*THIS_RESOURCE)
NO_GAMES_RULES = 1


def new_secret() -> bytes:
    return secrets.token_bytes(32)


class _Touch(NamedTuple):
    before: Resource | None
    after: Resource | None
    latest: Resource
    """Under the version that the event gives it, even if it is removed."""


class Stored(NamedTuple):
    event: AnyEvent | None
    """As the caller sees it; None if nothing was logged."""
    answer: Shape | None
    """The outcome's own answer, or else the event's subject. A resource is as stored, not yet as shown."""
    row: Json = {}
    """The event's row, not compressed, to project for other viewers."""
    data: Shape | None = None
    """All of the event's `data`, as it was stored."""
    touches_only_public: bool = False


def store(
    table: StoredTable,
    event_type: EventType[D],
    outcome: Outcome[D],
    client_seed: str | None = None,
    dry_run: bool = False,
) -> Stored:
    """Write the outcome. With a `client_seed` it drew committed dice, which uses up the table's secret."""
    if isinstance(outcome.data, Edit):
        subject = getattr(outcome.data, str(event_type.subject))
        edited = next(each for each in reversed(outcome.save) if each.id == subject.id)
        before = table.get(type(edited), edited.id)
        if before.model_dump_json() == edited.model_dump_json():
            return Stored(
                None,
                table_of(before, table.last_seq, table.secret) if isinstance(before, TableState) else before,
            )
        outcome = replace(outcome, data=outcome.data.replace(changes=_changes(table, before, edited)))
    touched = _touches_of(table, outcome)
    data, answer = _with_versions(outcome.data, touched), _with_versions(outcome.answer, touched)
    subject = getattr(data, event_type.subject) if event_type.subject else None
    visibility, owner = subject.audience() if subject else ("public", None)
    game = game_of(outcome.roll_kind or event_type.name)
    mentions = [_mention(touch.latest) for touch in touched.values()]
    secret, proof = table.secret, None
    if client_seed is not None:
        secret = new_secret()
        proof = {
            "commitment": commitment_to(table.secret),
            "next_commitment": commitment_to(secret),
            "secret": table.secret.hex(),
            "client_seed": client_seed,
        }
    event = {
        "table_id": table.id,
        "seq": table.last_seq + 1,
        "type": event_type.name,
        "at": table.moment or datetime.now(UTC),
        "member_id": table.viewer.member_id,
        "member_name": table.viewer.name,
        "owner": outcome.owner or owner or table.viewer.member_id,
        "visibility": outcome.visibility or visibility,
        "revealed": outcome.revealed,
        "undone": False,
        "rules_version": game.rules_version if game else NO_GAMES_RULES,
        "format": current_format(),
        "resources": to_json(mentions).decode(),
        "proof": proof and to_json(proof).decode(),
        "data": (text := data.model_dump_json()),
        "caller_metadata": to_json(outcome.metadata).decode() if outcome.metadata else None,
        "chat": table.chat,
        "request_id": logs.request_id.get(),
    }
    # Reading an undo's target can refuse, and a refusal must come before the first write.
    shown = project(row := with_target(table.connection, event), table.viewer)
    if dry_run:
        return Stored(None, None)
    table.last_seq, table.secret = table.last_seq + 1, secret
    compressor = Compressor(table.connection, table.id)
    event = event | {"data": compressor.compressed(text, payloads_in(data))}
    rows, growth = _rows_of(table, touched.values(), compressor)
    append_event(table.connection, event, secret, growth + compressor.growth + size_of([event]))
    for statement in (_ADD_TOUCH, _DROP_RESOURCE, _SET_RESOURCE, _ADD_RESOURCE):
        if statement in rows:
            execute_precompiled(table.connection, statement, rows[statement])
    for statement in outcome.statements:
        table.connection.execute(statement)
    return Stored(
        shown, answer or subject, row, data, all(each["visibility"] == "public" for each in mentions)
    )


def _touches_of(table: StoredTable, outcome: Outcome[Any]) -> dict[str, _Touch]:
    """By id, each resource before and after. "Before" is as stored, however often the command changed it."""
    touched = {each.id: _Touch(each, each, each) for each in outcome.rely_on}
    for after in outcome.save:
        before = table.load(type(after), after.id)
        if before is not None and after is not before:
            after = after.replace(version=before.version + 1)
        touched[after.id] = _Touch(before, after, after)
        is_new_tag = after.external_id not in (None, before and before.external_id)
        if is_new_tag and table.has_external_id(type(after), after.external_id):
            detail = msg(
                "Another {noun} at this table has this `external_id`: choose another.", noun=after.noun
            )
            raise Refusal(Error.external_id_taken, detail, ("external_id",))
    for gone in outcome.remove:
        before = table.load(type(gone), gone.id)
        touched[gone.id] = _Touch(before, None, gone.replace(version=gone.version + 1))
    return touched


def _with_versions(value: Any, touched: dict[str, _Touch]) -> Any:
    """Give each resource in this, at any depth, its new version, and list it as touched for hiding."""
    if isinstance(value, Resource):
        after = touched.setdefault(value.id, _Touch(value, value, value)).after
        return value.replace(version=after.version) if after else value
    if isinstance(value, list):
        return [_with_versions(item, touched) for item in value]
    if isinstance(value, dict):
        return {name: _with_versions(item, touched) for name, item in value.items()}
    if isinstance(value, Shape) and (names := fields_holding(type(value), Resource)):
        return value.replace(**{name: _with_versions(getattr(value, name), touched) for name in names})
    return value


def _rows_of(
    table: StoredTable, touched: Iterable[_Touch], compressor: Compressor
) -> tuple[dict[Statement, list[Json]], int]:
    """The rows to write, and how much the table grows by them.

    Rows of one sort go in one statement, as each statement costs about as much as a roll.
    """
    rows: dict[Statement, list[Json]] = defaultdict(list)
    replaced = []
    for before, after, latest in touched:
        key, changed, old = (latest.kind, latest.id), after is not before, None
        if before and changed:
            old = table.payloads.pop(key, None) or before.model_dump_json()
            replaced.append({"payload": old})
        kept = old and compressor.compressed(old, [(latest.id, old)])
        place = {"table_id": table.id, "resource_id": latest.id, "seq": table.last_seq}
        rows[_ADD_TOUCH].append(place | {"version": latest.version, "changed": changed, "before": kept})
        if not changed:
            continue
        table.loaded[key] = after
        if after is None:
            rows[_DROP_RESOURCE].append(table.key_of(type(latest), latest.id))
        elif before is None:
            new_key = {"table_id": table.id, "kind": after.kind, "id": after.id}
            rows[_ADD_RESOURCE].append(new_key | columns_of(after, old))
        else:
            rows[_SET_RESOURCE].append(table.key_of(type(after), after.id) | columns_of(after, old))
    written = (row for statement in rows if statement is not _DROP_RESOURCE for row in rows[statement])
    return rows, size_of(written) - size_of(replaced)


def _mention(resource: Resource) -> dict[str, Any]:
    visibility, owner = resource.audience()
    return {
        "kind": resource.kind,
        "id": resource.id,
        "version": resource.version,
        "visibility": visibility,
        "owner": owner,
    } | {field: name for field in ("name", "public_name") if (name := getattr(resource, field, None))}


def _changes(table: StoredTable, before: Resource, after: Resource) -> list[FieldChange]:
    """Owners go by their names, since a member may be gone by the time that the event is read."""

    def name_of(member_id: object) -> str | None:
        if member := table.load(Member, str(member_id)):
            return member.name
        history = select(touches.c.before).filter_by(table_id=table.id, resource_id=member_id)
        at_removal = table.connection.scalar(history.order_by(touches.c.seq.desc()).limit(1))
        return (
            str(from_json(expanded(table.connection, table.id, at_removal))["name"]) if at_removal else None
        )

    return [
        each.replace(before=name_of(each.before), after=name_of(each.after))
        if each.path == ["owner"]
        else each
        for each in changes_between(before.with_names(table.load), after.with_names(table.load))
    ]


def columns_of(resource: Resource, old_payload: str | None = None) -> dict[str, Any]:
    visibility, owner = resource.audience()
    return {
        "owner": owner,
        "visibility": visibility,
        "status": resource.listed_status(),
        "external_id": resource.external_id,
        "format": current_format(),
        "payload": to_payload(resource, old_payload),
    }
