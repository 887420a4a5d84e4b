"""Checking a whole log: its numbering, its chain of commitments, and each roll in its place."""

import hashlib
import json
from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import partial
from os import PathLike
from pathlib import Path
from typing import Any, cast

from rollwright.engine.event_types import Json, Mismatch
from rollwright.engine.resources import Resource
from rollwright.shapes import fields_holding
from rollwright.tables.event_types import EVENT_TYPES
from rollwright.tables.models.commands import TYPED_ROLL
from rollwright.tables.models.tables import TABLE_IMPORTED, TABLE_RESTORED
from rollwright.text.quoting import quoted
from rollwright.verifier.faults import BadEvent, blaming
from rollwright.verifier.reading import CHUNK_BYTES, ExportReader
from rollwright.verifier.rolls import Verdict, check_roll, revealed_in

Progress = Callable[[int, int | None], object]

# Some rolls are scored from their subject as it was before, so the log's last state of each is kept.
_FOLLOWED = {each.subject for each in EVENT_TYPES.values() if each.scorer and each.subject}


@dataclass(frozen=True, slots=True)
class Report:
    """What a sound export holds."""

    events: int
    """All its events, rolls or not."""
    checked: int
    """Rolls whose dice and score were both checked."""
    dice_only: int
    """Rolls of another version of the rules or of an unknown type, whose dice alone were checked."""
    hidden: int
    """Rolls not checked, as only their commitments are shown."""
    physical: int
    """Rolls not checked, as they have no proof."""
    commitment: str
    """Where the chain ends. Everyone's export of the same events must end at the same one."""
    new_chains: tuple[int, ...] = ()
    """The events at which the table was imported. Each gives up a secret unused, and begins a new chain."""
    restores: tuple[int, ...] = ()
    """The events at which the table was restored from a backup. Each uses up a secret with no roll."""


def verify(export: str | PathLike[str] | bytes | Iterable[bytes], progress: Progress | None = None) -> Report:
    """Check an export: a file's path, its bytes, or chunks of them. It is never held in memory whole.

    Raises `BadEvent` for the first bad event, or `NotAnExport`. After each event, `progress` gets the
    number checked and, if it is known yet, the number in all.
    """
    if isinstance(export, str | PathLike):
        with Path(export).open("rb") as file:
            return verify(iter(partial(file.read, CHUNK_BYTES), b""), progress)

    reader, log = ExportReader([export] if isinstance(export, bytes) else export), LogCheck()
    try:
        for event in reader.events:
            last_seq = reader.last_seq
            log.add(event)
            if progress:
                progress(log.seq, last_seq)
    except BadEvent:
        reader.table()  # some other document has no bad events: it is no export
        raise
    return log.ending_at(reader.table())


class LogCheck:
    def __init__(self) -> None:
        self.seq = 0
        self._commitment = ""
        self._last_link = 1
        self._new_chains: list[int] = []
        self._restores: list[int] = []
        self._verdicts: Counter[Verdict] = Counter()
        self._subjects: dict[str, tuple[int, Json]] = {}
        self._last_unseen_change = 0
        self._awaiting_reveal: dict[int, bytes] = {}

    def add(self, event: Any) -> None:
        self.seq += 1
        with blaming(self.seq):
            if event["seq"] != self.seq:
                raise Mismatch(f"it is missing, and event {quoted(event['seq'])} stands in its place")
            self._follow_chain(event)
            if event["type"] == "event.revealed":
                self._check_copy(revealed_in(event))
                return
            self._verdicts[check_roll(event, self._follow_subject(event))] += 1
            if event.get("revealed"):
                self._awaiting_reveal[self.seq] = _fingerprint(event)

    def ending_at(self, table: Json) -> Report:
        if self.seq < max(table["seq"], 1):
            raise BadEvent(self.seq + 1, f"it is missing, though the table's log runs to {table['seq']}")
        if self.seq > table["seq"]:
            raise BadEvent(table["seq"] + 1, f"the table's log ends at {table['seq']}")
        if self._commitment != table["commitment"]:
            reason = "the chain ends here, but not at the table's commitment: a later roll may be missing"
            raise BadEvent(self._last_link, reason)
        count = self._verdicts
        return Report(
            self.seq,
            count["checked"],
            count["dice_only"],
            count["hidden"],
            count["physical"],
            self._commitment,
            tuple(self._new_chains),
            tuple(self._restores),
        )

    def _follow_chain(self, event: Json) -> None:
        if self.seq == 1:
            if event["type"] != "table.created":
                raise Mismatch("a log must start with table.created")
            self._commitment = event["data"]["table"]["commitment"]
        if event["type"] == TABLE_IMPORTED.name:
            self._begin_new_chain(event["data"])
        if event["type"] == TABLE_RESTORED.name:
            self._restores.append(self.seq)
        if (proof := event["proof"]) is None:
            return
        if proof["commitment"] != self._commitment:
            raise Mismatch(f"its commitment is not the one that event {self._last_link} announced")
        if proof["next_commitment"] == self._commitment:
            raise Mismatch("it keeps its secret for the next roll")
        self._commitment, self._last_link = proof["next_commitment"], self.seq

    def _begin_new_chain(self, imported: Json) -> None:
        if imported["previous_commitment"] != self._commitment:
            raise Mismatch(f"the chain that it ends is not the one that event {self._last_link} announced")
        self._commitment, self._last_link = imported["table"]["commitment"], self.seq
        self._new_chains.append(self.seq)
        # An export that was taken during play may have resources that are newer than its log.
        self._subjects.clear()
        self._last_unseen_change = self.seq

    def _follow_subject(self, event: Json) -> Json | None:
        """Remember the subject of this event, and give its version before, if the log showed that."""
        known = EVENT_TYPES.get(event["type"])
        field = known.subject if known and known.subject in _FOLLOWED else None
        if known is None or field is None or field not in event["data"]:
            touches_one = any(each["id"] in self._subjects for each in event.get("resources", ()))
            if touches_one or field or event["type"] in ("hidden", "event.undone"):
                self._last_unseen_change = self.seq
            return None
        subject = event["data"][field]
        seen_at, earlier = self._subjects.get(subject["id"], (0, {}))
        self._subjects[subject["id"]] = (
            self.seq,
            {name: subject[name] for name in subject if name != "metadata"},
        )
        if earlier.get("version") == subject["version"] - 1:
            return earlier
        if known.scorer and self._last_unseen_change <= seen_at:
            raise Mismatch(f"its {field} skips a version, with no undo or hidden event to account for it")
        return None

    def _check_copy(self, copy: Json) -> None:
        if self._awaiting_reveal.pop(copy["seq"], None) != _fingerprint(copy):
            raise Mismatch(f"what it reveals is not what event {quoted(copy['seq'])} shows")
        check_roll(copy)


def _fingerprint(event: Json) -> bytes:
    """What a revealed event and its copy share. The copy lacks private resources, and the reader's text."""
    shared = [event[name] for name in ("type", "member_id", "rules_version", "proof")]
    names = {"command", "request", "result", "results"}
    if known := EVENT_TYPES.get(event["type"]):
        whole = {path for path in known.public if "." not in path}
        names = (names | whole) - set(fields_holding(cast(Any, known.data), Resource))
    if event["type"] == TYPED_ROLL.name:
        names -= {"text", "warnings", "metadata"}  # the copy has its event's `metadata`
    shared += [event["data"].get(name) for name in sorted(names)]
    return hashlib.sha256(json.dumps(shared, sort_keys=True, default=str).encode()).digest()
