"""From a platform's message to the server, and from the server's replies to their readers."""

import time
from collections import OrderedDict, deque
from functools import partial
from itertools import islice

from rollwright.bot.log import log
from rollwright.bot.platform import Incoming, MaybeSent, NotSent, Outgoing
from rollwright.bot.queues import Job, Queues
from rollwright.client.clients import AsyncClient
from rollwright.client.errors import RollwrightError
from rollwright.messages import Message, msg
from rollwright.models import ChatAnswer, ChatPerson, ChatUser
from rollwright.text.words import Words, on_one_line, words_for

REMEMBERED_MESSAGES = 20_000
MAX_UNDELIVERED = 2000
LATE_SECONDS = 300
_LONGEST_NAME = 100
_MOST_MENTIONS = 200


class Relay:
    def __init__(self, client: AsyncClient, locale: str | None = None) -> None:
        self.client = client
        self.queues = Queues()
        self._locale = locale
        self._seen: OrderedDict[str, None] = OrderedDict()
        self._undelivered: deque[tuple[str, str]] = deque(maxlen=MAX_UNDELIVERED)
        self._told_of_skipping: set[str] = set()

    def receive(self, message: Incoming, job: Job | None = None) -> bool:
        """Queue a message, unless it came before. A `job` does more for it in its turn, and then `answer`."""
        key = f"{message.platform}:{message.message_id}"
        if key in self._seen or not message.text.strip():
            return False
        if not self.queues.add(_place_of(message), job or partial(self.answer, message)):
            return False
        self._seen[key] = None
        if len(self._seen) > REMEMBERED_MESSAGES:
            self._seen.popitem(last=False)
        return True

    async def answer(self, message: Incoming) -> None:
        prefix = f"{message.platform}:"
        if not message.channel:
            await self._send_undelivered(message)
        try:
            answer = await self._ask_server(message, prefix)
        except RollwrightError:
            said = words_for(self._locale, message.locale).say("The server did not answer. Try again later.")
            await self._show_sender(message, [Outgoing(said)])
            raise
        if self._repeats_a_notice(message, answer) and not message.show_sender:
            return
        words = words_for(answer.locale, self._locale, message.locale)
        private: dict[str, list[Outgoing]] = {}
        for reply in answer.replies:  # a GM or a player may have joined in another way, with no prefix
            if reply.to == "channel":
                here = (each for each in reply.pings if each.id.startswith(prefix))
                pinged = Outgoing(reply.text, {each.id.removeprefix(prefix): each.name for each in here})
                if not await self._post(message, pinged):  # the dice are rolled, so somebody must see them
                    private.setdefault(message.user, []).append(Outgoing(reply.text))
            elif reply.user and reply.user.startswith(prefix):
                reader = reply.user.removeprefix(prefix)
                private.setdefault(reader, []).append(Outgoing(reply.text, file=reply.file))
        if message.show_sender:
            unknown = (
                [] if answer.handled else [Outgoing(words.say("That is no command of mine. Try “help”."))]
            )
            await self._show_sender(message, private.pop(message.user, unknown))
        for user, replies in private.items():
            send = partial(self._send_direct, message, user, replies, words)
            # In the reader's own queue, a long transcript does not hold up the channel.
            if not message.channel or not self.queues.add(f"{prefix}user {user}", send):
                await send()

    async def _ask_server(self, message: Incoming, prefix: str) -> ChatAnswer:
        text, mentions = message.text, []
        for user, name in islice(message.mentions.items(), _MOST_MENTIONS):
            text = text.replace(f"<@{user}>", f"<@{prefix}{user}>")
            mentions.append(ChatPerson(id=prefix + user, name=_fit_name(name, user)))
        name = _fit_name(message.name, message.user)
        return await self.client.send_chat(
            channel=message.channel and prefix + message.channel,
            user=ChatUser(id=prefix + message.user, name=name, admin=message.admin),
            text=text,
            mentions=mentions,
            direct=not message.channel,
            late=time.monotonic() - message.sent_at > LATE_SECONDS,
            files=True,
            message_id=prefix + message.message_id,
            locale=self._locale or message.locale,
            max_length=message.max_length,
        )

    def _repeats_a_notice(self, message: Incoming, answer: ChatAnswer) -> bool:
        """Of a run of skipped commands, only the first is answered."""
        place = _place_of(message)
        if not answer.skipped:
            if answer.handled:
                self._told_of_skipping.discard(place)
            return False
        if place in self._told_of_skipping:
            return True
        if len(self._told_of_skipping) >= REMEMBERED_MESSAGES:
            self._told_of_skipping.clear()
        self._told_of_skipping.add(place)
        return False

    async def _post(self, message: Incoming, reply: Outgoing) -> bool:
        """False if the channel is known not to have got it."""
        try:
            await message.post(reply)
        except MaybeSent as doubt:
            log.warning("A post in %s may not have arrived: %s.", _place_of(message), doubt)
        except NotSent as failure:
            log.warning("Could not post in %s: %s.", _place_of(message), failure)
            return False
        return True

    async def _show_sender(self, message: Incoming, replies: list[Outgoing]) -> None:
        try:
            if message.show_sender:
                await message.show_sender(replies)
        except NotSent as failure:
            log.warning("Could not answer a slash command on %s: %s.", message.platform, failure)

    async def _send_direct(self, message: Incoming, user: str, replies: list[Outgoing], words: Words) -> None:
        """What cannot be sent is kept for the user's next direct message. It never goes to the channel."""
        for sent, reply in enumerate(replies):
            try:
                await message.send_direct(user, reply)
            except NotSent as failure:
                # A file is too large to keep.
                ask_again = words.say("The file could not be sent. Ask for it again.")
                unsent = [ask_again if each.file else each.text for each in replies[sent:]]
                if reply.file or not message.channel:
                    log.warning("Could not write to %s:%s: %s.", message.platform, user, failure)
                if reply.file:
                    await self._send_direct(message, user, [*map(Outgoing, unsent)], words)
                    return
                self._undelivered.extend((f"{message.platform}:{user}", each) for each in unsent)
                if message.channel:
                    await self._post(message, Outgoing(words.render(_advice(message, user, failure))))
                return

    async def _send_undelivered(self, message: Incoming) -> None:
        reader = f"{message.platform}:{message.user}"
        if replies := [Outgoing(text) for user, text in self._undelivered if user == reader]:
            others = (each for each in self._undelivered if each[0] != reader)
            self._undelivered = deque(others, maxlen=MAX_UNDELIVERED)
            await self._send_direct(message, message.user, replies, words_for())


def _advice(message: Incoming, user: str, failure: NotSent) -> Message:
    advice = failure.advice or msg(
        "I have a private reply for you, but cannot send it. "
        "Open a direct chat with me and say anything, and you will get it."
    )
    reader = _fit_name(message.name, user) if user == message.user else msg("GM")
    return msg("{subject}: {statement}", subject=reader, statement=advice)


def _place_of(message: Incoming) -> str:
    return f"{message.platform}:{message.channel or f'user {message.user}'}"


def _fit_name(name: str, user: str) -> str:
    """A platform allows names that the server does not, such as a blank one."""
    return on_one_line(name).encode(errors="replace").decode().strip()[:_LONGEST_NAME] or user
