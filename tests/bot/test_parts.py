"""The bounds and fallbacks that an evening does not reach."""

import asyncio
import logging
import time
from functools import partial
from itertools import pairwise

import pytest
from hypothesis import given, strategies as st

from rollwright import AsyncClient
from rollwright.bot import platform, queues
from rollwright.bot.discord import as_markdown
from rollwright.bot.log import _WithoutSecrets
from rollwright.bot.moved_channels import MovedChannels
from rollwright.bot.onebot import ReverseOneBot
from rollwright.bot.onebot_accounts import Accounts
from rollwright.bot.platform import Misconfigured, NotSentYet, PlatformClock, split_to_fit, with_retries
from rollwright.text.markdown import escape_for_discord
from tests.support.platforms.common import utf16_length
from tests.tour import API_KEY


def test_queues_are_bounded_and_outlive_a_failure(monkeypatch, caplog):
    monkeypatch.setattr(queues, "MAX_IN_A_QUEUE", 3)
    monkeypatch.setattr(queues, "MAX_IN_ALL", 5)
    done = []

    async def job(name, number):
        if number == 1:
            raise ValueError
        done.append(f"{name}{number}")

    async def flood():
        work = queues.Queues()
        taken = [work.add(name, partial(job, name, number)) for name in "ab" for number in range(5)]
        await work.finish(10)
        return taken, work.add("b", partial(job, "b", 0))

    taken, has_room_again = asyncio.run(flood())
    assert taken == [True] * 3 + [False] * 2 + [True] * 2 + [False] * 3 and has_room_again
    assert done[:3] == ["a0", "a2", "b0"]
    assert caplog.text.count("Too many messages") == 2


@pytest.mark.parametrize(("retry_after", "pauses"), [(0, [1, 3, 9]), (250, [250, 250])])
def test_retries_end(monkeypatch, retry_after, pauses):
    slept = []

    async def sleep(seconds):
        slept.append(seconds)

    async def refused():
        raise NotSentYet("busy", retry_after)

    monkeypatch.setattr(platform.asyncio, "sleep", sleep)
    with pytest.raises(NotSentYet):
        asyncio.run(with_retries(refused))
    assert slept == pauses


def test_a_qq_account_sends_at_an_uneven_pace_and_holds_up_no_other(monkeypatch):
    slept = []

    async def sleep(seconds):
        slept.append(seconds)

    async def burst():
        accounts = Accounts(100)
        for account in "aaaab":
            await accounts.wait_to_send(account)

    monkeypatch.setattr(asyncio, "sleep", sleep)
    asyncio.run(burst())
    gaps = {later - earlier for earlier, later in pairwise(slept[:4])}
    assert slept[0] == slept[4] == 0 and len(gaps) == 3 and all(90 < gap <= 200 for gap in gaps)


@pytest.mark.parametrize("wrong_by", [-8 * 3600, 8 * 3600])
def test_a_wrong_clock_makes_no_message_late(wrong_by):
    clock, now = PlatformClock(), time.time() + wrong_by
    ages = [time.monotonic() - clock.as_monotonic(now - age) for age in (0, 1000, 0)]
    assert ages == pytest.approx([0, 1000, 0], abs=30)


@given(st.text("a_🎲\n", max_size=200))
def test_a_split_text_fits_and_loses_nothing(text):
    parts = split_to_fit(text, 20, escape_for_discord)
    assert all(part.strip() and utf16_length(part) <= 20 for part in parts)
    assert "".join(parts).replace("\\", "").replace("\n", "") == text.replace("\n", "")


def test_a_text_is_split_between_lines():
    assert split_to_fit("one 🎲\ntwo 🎲\nsix 🎲", 19) == ["one 🎲", "two 🎲\nsix 🎲"]


def test_discord_gets_examples_and_a_private_link_whole():
    assert as_markdown("`.st a_b:1` ``x`` https://a.example") == r"`.st a_b:1` \`\`x\`\` https\://a.example"
    assert as_markdown("_Mei_: https://a.example/#t=x_y_z\n# end", links=True) == (
        "\\_Mei\\_: <https://a.example/#t=x_y_z>\n\\# end"
    )


def test_no_line_or_traceback_shows_a_token():
    failure = ValueError("https://api.example/bot1:secret/getMe")
    record = logging.makeLogRecord(
        {"name": "x", "msg": "1%3Asecret\nx", "exc_info": (ValueError, failure, None)}
    )
    line, traceback = _WithoutSecrets(["1:secret"]).format(record).split("\n")
    assert line.endswith(" [hidden] x") and traceback.endswith("/bot[hidden]/getMe")


def test_a_reverse_socket_beyond_this_computer_needs_a_token():
    with pytest.raises(Misconfigured, match="Set ROLLWRIGHT_ONEBOT_TOKEN"):
        asyncio.run(ReverseOneBot("0.0.0.0:0", None, 0, None).run())


def test_a_moved_channel_is_known_after_a_restart(keyed_server):
    async def move():
        async with AsyncClient(keyed_server.url, API_KEY) as client:
            await client.create_table(name="Old", external_id="moving:1")
            for old, new in ("12", "12", "34"):  # 3 never had a table
                await MovedChannels(client, "moving").record(old, new)
            restarted = MovedChannels(client, "moving")
            return [await restarted.first_id_of(channel) for channel in "124"]

    assert asyncio.run(move()) == ["1", "1", "4"]
