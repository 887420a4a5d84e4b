"""`rollwright chat`: a channel in the terminal, in which one person can speak for several."""

import re
import sys
import uuid
from collections.abc import Iterator
from contextlib import suppress

from rollwright.client.clients import Client
from rollwright.models import ChatUser
from rollwright.text.words import Words, on_one_line, words_for

_PREFIX = "terminal:"
_ADDRESS = re.compile(r"\s*[@＠](\S{1,100})(?:\s+|$)")


class Terminal:
    def __init__(self, client: Client, channel: str, user: str, words: Words) -> None:
        self._client, self._channel, self._speaker, self._words = client, channel, user, words
        self._names: dict[str, str] = {}
        self._is_typed = sys.stdin.isatty()

    def run(self) -> None:
        if self._is_typed:
            print(
                self._words.say(
                    "Type .help to begin. “@Ann” speaks as Ann from then on, “@bot TEXT” is a private "
                    "message to the bot, and Ctrl-C leaves."
                )
            )
        for line in self._lines():
            direct = False
            while address := _ADDRESS.match(line):
                line = line[address.end() :]
                if address[1].lower() == "bot":
                    direct = True
                else:
                    self._speaker = on_one_line(address[1])
            if line.strip():
                self._send(line.strip(), direct)

    def _lines(self) -> Iterator[str]:
        if not self._is_typed:
            yield from sys.stdin
            return
        with suppress(ImportError):  # it gives `input` a history, except on Windows
            import readline  # noqa: F401
        with suppress(EOFError, KeyboardInterrupt):
            while True:
                yield input(f"{self._speaker}> ")
        print()

    def _send(self, text: str, direct: bool) -> None:
        user = _PREFIX + self._speaker.casefold()[:100]
        answer = self._client.send_chat(
            channel=None if direct else _PREFIX + self._channel,
            user=ChatUser(id=user, name=self._names.setdefault(user, self._speaker)),
            text=text,
            direct=direct,
            message_id=uuid.uuid4().hex,
            locale=self._words.locale,
        )
        words = words_for(answer.locale, self._words.locale)
        for reply in answer.replies:
            if reply.to == "channel":
                print(reply.text, flush=True)
            else:
                reader = self._names.get(reply.user or "") or (reply.user or "").removeprefix(_PREFIX)
                for line in reply.text.splitlines():
                    print(words.say("(only for {name}) {text}", name=reader, text=line), flush=True)
        if self._is_typed and not answer.handled:
            print(words.say("(ordinary chat; .help lists the commands)"))
