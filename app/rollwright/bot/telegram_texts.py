"""The mentions in a Telegram message, and the entities of a reply. Their offsets count UTF-16 units."""

from collections.abc import Iterable, Mapping
from typing import Any

from cachetools import LRUCache

from rollwright.bot.platform import CODE, utf16_length

_USERNAMES_KEPT = 20_000

User = dict[str, Any]


def full_name(user: User) -> str:
    return " ".join(filter(None, map(user.get, ("first_name", "last_name"))))


class Usernames:
    """A mention by `@username` has no id, and no method looks one up. So it remembers whom it has seen."""

    def __init__(self) -> None:
        self._people: LRUCache[str, tuple[str, str]] = LRUCache(_USERNAMES_KEPT)

    def learn(self, users: Iterable[User]) -> None:
        for user in users:
            if user.get("username") and not user.get("is_bot"):
                self._people[f"@{user['username']}".lower()] = str(user["id"]), full_name(user)

    def read(self, message: dict[str, Any]) -> tuple[str, dict[str, str]]:
        """The text with `<@id>` for each mention of someone known, and their names by id."""
        self.learn(each.get("from", {}) for each in (message.get("reply_to_message", {}), message))
        units = (message.get("text") or message.get("caption") or "").encode("utf-16-le", "replace")
        pieces, names, done = [], {}, 0

        def between(start: int, end: int) -> str:
            return str(units[2 * start : 2 * end].decode("utf-16-le", "replace"))

        for entity in message.get("entities") or message.get("caption_entities") or ():
            start, end = entity["offset"], entity["offset"] + entity["length"]
            person = self._people.get(between(start, end).lower()) if entity["type"] == "mention" else None
            if entity["type"] == "text_mention":
                person = str(entity["user"]["id"]), full_name(entity["user"])
            if person and start >= done:
                pieces += [between(done, start), f"<@{person[0]}>"]
                names[person[0]], done = person[1], end
        return "".join(pieces) + between(done, len(units)), names


def with_entities(text: str, pings: Mapping[str, str]) -> dict[str, Any]:
    """Examples become code, which a tap copies. Each ping is a name on a line of its own."""
    pieces, offset = CODE.split(text), 0
    entities: list[dict[str, Any]] = []
    for at, length in enumerate(map(utf16_length, pieces)):
        if at % 2:
            entities.append({"type": "code", "offset": offset, "length": length})
        offset += length
    shown = "".join(pieces)
    for user, name in pings.items():
        shown += "\n"
        place = {"offset": utf16_length(shown), "length": utf16_length(name)}
        person = {"id": int(user), "is_bot": False, "first_name": name}
        entities.append({"type": "text_mention", **place, "user": person})
        shown += name
    return {"text": shown, "entities": entities}
