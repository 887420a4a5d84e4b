"""Reading OneBot v11's message events."""

import html
import re
from typing import Any, Literal

from pydantic import BaseModel, ConfigDict

_CQ_CODE = re.compile(r"\[CQ:([^,\[\]]*)([^\[\]]*)\]")
_CQ_ESCAPE = re.compile(r"&(?:amp|#91|#93|#44);")


class _Segment(BaseModel):
    type: str
    data: dict[str, Any] | None = None


class _Sender(BaseModel):
    nickname: str | None = None
    card: str | None = None
    role: str | None = None


class MessageEvent(BaseModel):
    """Implementations differ in whether an id is a number, and in what they say of the sender."""

    model_config = ConfigDict(coerce_numbers_to_str=True)

    message_type: Literal["group", "private"]
    self_id: str
    time: int
    message_id: str
    user_id: str
    group_id: str | None = None
    anonymous: Any = None
    sender: _Sender | None = None
    message: list[_Segment] | str

    @property
    def group(self) -> str | None:
        """A direct chat that was opened from a group has a `group_id` too."""
        return self.group_id if self.message_type == "group" else None

    @property
    def key(self) -> str:
        """A `message_id` alone is a short number that comes round again."""
        return f"{self.self_id}:{self.group or ''}:{self.user_id}:{self.time}:{self.message_id}"

    @property
    def name(self) -> str:
        return (self.sender and (self.sender.card or self.sender.nickname)) or ""

    @property
    def is_from_admin(self) -> bool:
        return self.sender is not None and self.sender.role in ("owner", "admin")

    @property
    def mentions(self) -> dict[str, str]:
        """Names by QQ number. LLOneBot gives a name, and NapCat does not."""
        mentioned = (each.data or {} for each in self._segments if each.type == "at")
        names = {str(each.get("qq")): str(each.get("name") or "").removeprefix("@") for each in mentioned}
        return {user: name for user, name in names.items() if user.isdecimal() and user != self.self_id}

    @property
    def text(self) -> str:
        """Without pictures, or a mention of the bot. A command after another's mention is ordinary chat."""
        pieces = []
        for segment in self._segments:
            data = segment.data or {}
            if segment.type == "text":
                pieces.append(str(data.get("text", "")))
            elif segment.type == "at" and (user := str(data.get("qq"))) != self.self_id:
                pieces.append(f"<@{user}>" if user.isdecimal() else f"@{user}")
        return "".join(pieces).strip()

    @property
    def _segments(self) -> list[_Segment]:
        return _segments_of(self.message) if isinstance(self.message, str) else self.message


def _segments_of(message: str) -> list[_Segment]:
    """From the string format, such as `[CQ:at,qq=10001] .r d6`."""
    text, *rest = _CQ_CODE.split(message)
    segments = [_Segment(type="text", data={"text": _unescaped(text)})]
    for kind, fields, text in zip(rest[::3], rest[1::3], rest[2::3], strict=True):
        pairs = (field.partition("=") for field in fields.split(","))
        segments.append(_Segment(type=kind, data={name: _unescaped(value) for name, _, value in pairs}))
        segments.append(_Segment(type="text", data={"text": _unescaped(text)}))
    return segments


def _unescaped(text: str) -> str:
    return _CQ_ESCAPE.sub(lambda escape: html.unescape(escape[0]), text)
