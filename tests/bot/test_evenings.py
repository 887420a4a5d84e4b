"""The bot on each platform, over real sockets and through the real chat route."""

import re
import stat

import pytest
from websockets.exceptions import InvalidStatus
from websockets.sync.client import connect

from tests.support.platforms.discord import BOT
from tests.support.servers import wait_for

CANNOT_SEND = "I have a private reply for you, but cannot send it."


def table_of(running, channel):
    [table] = running.api.list_tables(external_id=channel).items
    return running.api.table(table.id)


def rolls_at(running, channel):
    return list(table_of(running, channel).iter_events(type="command"))


@pytest.mark.parametrize(
    ("transport", "base"), [("forward", 100), ("reverse", 200), ("discord", 300), ("telegram", 400)]
)
def test_a_short_evening(running, transport, base):
    platform = getattr(running, transport)
    group, other_group, gm, mei, ilya = range(base, base + 5)
    channel = f"{platform.prefix}:{'-' * (transport == 'telegram')}{group}"
    platform.names |= {gm: "Gwen", mei: "Mei", ilya: "_Ilya_ @all [CQ:at,qq=all] <b>"}
    posts = platform.posts[group]

    assert "Gwen" in platform.ask(group, gm, "/gm")
    platform.say(group, mei, "Good evening!")
    assert "_Ilya_ ＠all ［CQ:at,qq=all］ ‹b›" in platform.ask(group, ilya, "/r d6")
    assert len(posts) == 2

    # A message comes again, before and after the connection drops.
    event = platform.say(group, mei, "/r d6 once")
    platform.deliver(event)
    wait_for(lambda: len(posts) == 3)
    platform.drop()
    platform.deliver(event)
    assert "later" in platform.ask(group, mei, "/r d6 later")
    assert len(posts) == 4 and len(rolls_at(running, channel)) == 3

    # One group's rate limit holds up no other, and its own replies stay in order.
    platform.limited.add(group)
    for label in ("first", "second", "third"):
        platform.say(group, mei, f"/r d6 {label}")
    wait_for(lambda: platform.refusals[group])
    assert "elsewhere" in platform.ask(other_group, ilya, "/r d6 elsewhere")
    assert len(posts) == 4
    platform.limited.clear()
    wait_for(lambda: len(posts) == 7)
    assert re.findall("first|second|third", "".join(posts)) == ["first", "second", "third"]

    # Mei has never opened a direct chat, so her private roll waits for her.
    platform.reachable.add(gm)
    platform.say(group, mei, "/rh 1d1+7350")
    wait_for(lambda: len(posts) == 9 and platform.direct[gm])
    assert "7351" in platform.direct[gm][0]
    assert posts[8].startswith(f"Mei: {CANNOT_SEND}") and not platform.direct[mei]
    assert platform.ask(0, mei, "Hello") == platform.direct[gm][0]

    # A direct chat acts at her table, and a blind roll goes to the GM alone.
    assert "7352" in platform.ask(0, mei, "/r 1d1+7351")
    platform.ask(group, mei, "/rb 1d1+7352")
    wait_for(lambda: "7353" in platform.direct[gm][-1])
    assert "7353" not in "".join(platform.direct[mei]) and "735" not in "".join(posts)
    assert len(rolls_at(running, channel)) == 9


@pytest.mark.parametrize(("transport", "base"), [("forward", 110), ("discord", 310), ("telegram", 410)])
def test_an_admin_of_the_group_gets_no_seat_but_can_start_a_new_table(running, transport, base):
    platform = getattr(running, transport)
    group, gm, player, admin = range(base, base + 4)
    platform.admins.add(admin)
    for user in (gm, player, admin):
        platform.ask(group, user, "/gm")
    members = table_of(running, f"{platform.prefix}:{'-' * (transport == 'telegram')}{group}").iter_members()
    gms = {member.external_id for member in members if member.role == "gm" and member.external_id}
    assert gms == {f"{platform.prefix}:{gm}"}
    assert "may not" in platform.ask(group, player, "/table new Second")
    assert "now plays at" in platform.ask(group, admin, "/table new Second")


@pytest.mark.parametrize(("transport", "base"), [("forward", 140), ("discord", 340), ("telegram", 440)])
def test_a_long_transcript_and_a_link_arrive_whole(running, transport, base):
    """The notes double in length, by Discord's escapes and by counting an emoji as two."""
    platform, group, gm = getattr(running, transport), base, base + 1
    platform.reachable.add(gm)
    notes = [f"{number}{'_🎲' * 450}" for number in range(5)]
    for text in ("/gm", "/log new Night", *(f"/note {note}" for note in notes), "/log get", "/link"):
        platform.say(group, gm, text)
    link = wait_for(lambda: re.search(r"https://dice\.example/\S+", "\n".join(platform.direct[gm])))[0]
    assert "\\" not in link and "dice.example" not in "".join(platform.posts[group])
    assert "".join(platform.direct[gm]).count("🎲") == 5 * 450


def test_it_says_what_it_joined_and_keeps_its_key_to_itself(running):
    for line in ("QQ: joined as 10001", "QQ: joined as 10002", "Discord: joined as RollBot", "as @RollBot"):
        running.bot.wait_for_line(line)
    assert "privacy mode is on" in running.bot.log
    [key_file] = running.bot.folder.glob("rollwright/*.key")
    assert stat.S_IMODE(key_file.stat().st_mode) == 0o600


def test_qq_messages_as_the_programs_send_them(running):
    qq, group, user = running.forward, 120, 121
    for frame in ("not JSON", "[]", '{"post_type": "message"}', '{"post_type": "notice"}'):
        qq.deliver(frame)
    qq.say(group, user, "", message="[CQ:at,qq=555] .r d6 for another bot")
    qq.say(group, qq.account, ".r d6 its own")
    qq.say(group, 80000000, ".r d6", anonymous={"id": 1})
    mentioned = "[CQ:reply,id=1][CQ:at,qq=10001] .r d6 a&#91;b&#93;&amp;c[CQ:face,id=1]"
    assert "a［b］＆c" in qq.ask(group, user, "", message=mentioned)
    assert "122" in qq.ask(group, 122, ".r d6", sender=None, user_id="122")
    # An id that comes round again is a new message.
    for moment in (1, 2):
        qq.ask(group, user, ".r d6", message_id=7, time=moment)
    # A direct chat that was opened from a group names that group.
    assert "aside" in qq.ask(0, user, ".r d6 aside", group_id=group)
    assert len(qq.posts[group]) == 4


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({"X-Self-ID": "1"}, 401),
        ({"X-Self-ID": "1", "Authorization": "Bearer wrong"}, 403),
        ({"Authorization": "Bearer onebot-secret"}, 400),
    ],
)
def test_the_reverse_socket_refuses_strangers(running, headers, status):
    with pytest.raises(InvalidStatus) as refused:
        connect(running.reverse_url, additional_headers=headers, proxy=None)
    assert refused.value.response.status_code == status


def test_discords_slash_command_keeps_secrets(running):
    discord, group, user = running.discord, 320, 321
    discord.slash(group, user, "r 1d1+7350")
    assert "7351" in discord.posts[group][0] and not discord.ephemeral[user]
    discord.slash(group, user, ".rh 1d1+8350")
    assert "8351" in discord.ephemeral[user][0]
    discord.slash(group, user, "nonsense")
    assert "no command" in discord.ephemeral[user][1]
    assert len(discord.posts[group]) == 2 and "835" not in discord.posts[group][1]

    discord.say(group, BOT, ".r d6 its own")
    discord.names[322] = "Ann\\1"
    assert "for ＠Ann\\1" in discord.ask(group, user, f"<@{BOT}> .r d6 for <@322>")


def test_a_telegram_group_keeps_its_table_as_a_supergroup(running):
    telegram, group, supergroup, user = running.telegram, 420, 1000420, 421
    telegram.ask(group, user, "/r d6")
    telegram.limited.add(group)
    telegram.say(group, user, "/r d6 meanwhile")
    wait_for(lambda: telegram.refusals[group])
    telegram.migrate(group, supergroup)
    telegram.limited.clear()
    assert "meanwhile" in wait_for(lambda: telegram.posts[supergroup])[0]
    telegram.ask(supergroup, user, "/r d6", is_topic_message=True, message_thread_id=9)
    assert telegram.topics[-1] == 9
    assert len(rolls_at(running, "telegram:-420")) == 3
    assert table_of(running, "telegram:-1000420").get().metadata == {"moved_from": "telegram:-420"}


def test_telegram_messages_as_they_come(running):
    telegram, group, user = running.telegram, 430, 431
    telegram.deliver({"chat": {"type": "group"}, "text": "/r d6"})
    telegram.say(group, user, "/r@OtherBot d6")
    telegram.say(group, user, "/r d6", forward_origin={"type": "hidden_user"})
    telegram.say(group, user, "@RollBot2 .r d6")
    assert "ours" in telegram.ask(group, user, "/r@rollbot d6 ours")
    assert "ours" in telegram.ask(0, user, "@rollbot .r d6 ours")
    assert telegram.ask(0, user, "/start") == telegram.ask(0, user, "/help")
    assert ".help" in telegram.code and "`" not in telegram.direct[user][-1]

    anonymous = {"from": {"id": 1087968824, "is_bot": True}, "sender_chat": {"id": -group, "title": "Club"}}
    telegram.say(group, user, "/rh 1d1+7350", **anonymous)
    wait_for(lambda: len(telegram.posts[group]) == 3)
    assert telegram.posts[group][2].startswith("Club: I cannot send a private reply to someone anonymous.")
    assert "735" not in "".join(telegram.posts[group])
