"""What the relay says for itself, on a platform where nobody takes direct messages."""

import asyncio

from rollwright import AsyncClient
from rollwright.bot.platform import Incoming, NotSent
from rollwright.bot.relay import Relay
from tests.support.postgres import free_port
from tests.tour import API_KEY


def posted(url, *said, **more):
    posts = []

    async def post(reply):
        posts.append(reply.text)

    async def refuse(user, text):
        raise NotSent("closed")

    async def play():
        async with AsyncClient(url, API_KEY, retries=0) as client:
            relay = Relay(client)
            usual = {"platform": "closed", "channel": "1", "admin": False, "locale": "en", "max_length": 2000}
            for number, (name, text) in enumerate(said):
                sender = {"user": name, "name": name, "text": text, "message_id": str(number)}
                relay.receive(Incoming(**usual, **sender, post=post, send_direct=refuse, **more))
            await relay.queues.finish(60)

    asyncio.run(play())
    return posts


def test_the_channel_hears_in_its_language_that_the_gm_was_not_reached(keyed_server):
    posts = posted(keyed_server.url, ("Gwen", ".gm"), ("Gwen", ".lang ru"), ("Mei", ".rb 1d1+7350"))
    assert posts[-1].startswith("ведущий: У меня для вас личный ответ") and "735" not in "".join(posts)


def test_a_slash_command_is_not_left_waiting_for_a_server_that_is_down(caplog):
    shown = []

    async def show_sender(replies):
        shown.extend(each.text for each in replies)

    assert posted(f"http://127.0.0.1:{free_port()}", ("Mei", ".r d6"), show_sender=show_sender) == []
    assert shown == ["The server did not answer. Try again later."]
    assert [record.exc_info for record in caplog.records] == [None] and "unreachable" in caplog.text
