"""Holding an export's items to their shapes."""

import re
from typing import Annotated, Any, Literal, TypeVar

from pydantic import AfterValidator, Field

from rollwright.dice.choice import Seed
from rollwright.importing.faults import IMPOSSIBLE, from_a_newer_release, impossible
from rollwright.metadata import Metadata
from rollwright.refusal import Place
from rollwright.shapes import Input, Name, Shape, field_error
from rollwright.tables.models.events import Moment
from rollwright.validation import validated

S = TypeVar("S", bound=Shape)


def _hexadecimal(least: int, most: int) -> AfterValidator:
    pattern = re.compile(f"[0-9a-f]{{{least},{most}}}")

    def require_match(text: str) -> str:
        if not pattern.fullmatch(text):
            raise field_error(IMPOSSIBLE)
        return text

    return AfterValidator(require_match)


MadeId = Annotated[str, _hexadecimal(16, 64)]
Hex32 = Annotated[str, _hexadecimal(64, 64)]
Version = Annotated[int, Field(ge=1, le=2**30)]
Audience = Literal["public", "private", "blind"]


class Identity(Input):
    id: MadeId
    version: Version


class SentTouch(Identity):
    kind: str
    visibility: Audience | None = None
    owner: MadeId | None = None
    public_name: Name | None = None


class SentProof(Input):
    commitment: Hex32
    next_commitment: Hex32
    secret: Hex32
    client_seed: Seed


class SentEvent(Input):
    """An event, less its `data`. What the first release did not export has a default."""

    seq: int
    type: str
    at: Moment
    member_id: MadeId | None = None
    member_name: Name | None = None
    visibility: Audience
    owner: MadeId | None = None
    revealed: bool
    undone: bool | None = None
    resources: list[SentTouch]
    names: dict[str, Name] = {}
    rules_version: Version
    metadata: Metadata = {}
    request_id: Name | None = None
    proof: SentProof | None = None


def read_exactly(shape: type[S], sent: Any, *place: str) -> S:
    """It may lack a field that a later release added, but has none that is unknown or of another type."""
    keeps_unknown = shape.model_config.get("extra") == "allow"  # as a reveal does its copy
    # Computed fields come too.
    value = validated(shape, sent, place, None if keeps_unknown else "ignore", is_new=False)
    _require_same_types(sent, value.model_dump(mode="json"), place)
    return value


def _require_same_types(sent: Any, read: Any, place: Place) -> None:
    """Validation takes `"7"` for 7 and null for a default, but an event is stored and read as it came."""
    # A tool that rewrites JSON may write 1.0 as 1.
    if type(sent) is not type(read) and (type(sent), type(read)) != (int, float):
        raise impossible(*place)
    if isinstance(sent, dict):
        for name, value in sent.items():
            if name not in read:
                raise from_a_newer_release(*place, name)
            _require_same_types(value, read[name], (*place, name))
    elif isinstance(sent, list):
        if len(sent) != len(read):
            raise impossible(*place)
        for index, pair in enumerate(zip(sent, read, strict=True)):
            _require_same_types(pair[0], pair[1], (*place, index))
