"""The bot on each platform, over real sockets and through the real chat route."""

import re
import stat

import pytest
from websockets.exceptions import InvalidStatus
from websockets.sync.client import connect

from tests.support.platforms.discord import BOT, BOTS_ROLE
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
def test_a_long_reply_a_link_and_a_transcript_arrive_whole(running, transport, base):
    """The list of chapters grows by Discord's escapes, and by counting an emoji as two or four."""
    platform, group, gm = getattr(running, transport), base, base + 1
    platform.reachable.add(gm)
    names = [f"{number}{'_🎲' * 90}" for number in range(16)]
    for text in ("/gm", *(f"/log new {name}" for name in names), "/log new 夜/1", f"/note {'_🎲' * 2500}"):
        platform.say(group, gm, text)
    for text in ("/log get", "/log export", "/link"):
        platform.say(group, gm, text)
    link = wait_for(lambda: re.search(r"https://dice\.example/\S+", "\n".join(platform.direct[gm])))[0]
    assert "\\" not in link and "dice.example" not in "".join(platform.posts[group])
    (name, plain), (_, for_colouring) = platform.files[gm]
    assert name == "log-夜_1.txt" and "_🎲" * 2500 in plain and "_🎲" * 2500 in for_colouring
    assert "🎲" not in "".join(platform.direct[gm])
    platform.say(0, gm, "/log list")
    wait_for(lambda: "夜" in platform.direct[gm][-1])
    assert "".join(platform.direct[gm]).count("🎲") == 16 * 90


@pytest.mark.parametrize(("transport", "base"), [("forward", 150), ("discord", 350), ("telegram", 450)])
def test_mentions_are_people_and_only_a_turn_pings(running, transport, base):
    platform = getattr(running, transport)
    group, gm, bob, namesake, listener = range(base, base + 5)
    platform.names |= {gm: "Gwen", bob: "🎲 Bob", namesake: "🎲 Bob", listener: "Lu"}
    running.telegram.usernames[bob] = "Bob_1990"
    for user, text in [(gm, "/gm"), (gm, "/log new Night"), (namesake, "/st str1"), (bob, "/st str2")]:
        platform.ask(group, user, text)
    platform.ask(group, bob, "/pc rename Mei")
    assert "Mei" in platform.ask(group, gm, f"/st str4 <@{bob}>")
    assert "Strength 1" in platform.ask(group, gm, f"/st show str <@{namesake}>")
    assert "(2) is a GM too" in platform.ask(group, gm, f"/gm <@{bob}>")
    platform.ask(group, gm, f"/note 🎲 ask <@{listener}> or <@{bob}>")
    table = table_of(running, f"{platform.prefix}:{'-' * (transport == 'telegram')}{group}")
    assert [each.data["text"] for each in table.iter_events(type="note")] == ["🎲 ask @Lu or @🎲 Bob"]
    assert platform.pings[group] == []
    platform.ask(group, gm, "/ri 99 Guard")
    platform.ask(group, gm, f"/ri <@{bob}>")
    assert "the turn of “Mei”" in platform.ask(group, gm, "/init end Guard")
    assert platform.pings[group] == [bob]


@pytest.mark.parametrize(("transport", "base"), [("forward", 160), ("discord", 360), ("telegram", 460)])
def test_late_commands_are_skipped_and_that_is_said_once(running, transport, base):
    platform, group, user = getattr(running, transport), base, base + 1
    for times in (1, 2):
        platform.ask(group, user, "/r d6")
        for text in ("/ hello", "/r d6 stale", "/undo", "/r d6 stale"):
            platform.say(group, user, text, age=400)
        platform.say(group, user, f"/r d6 recent{'!' * times}", age=100)
        wait_for(lambda times=times: f"recent{'!' * times}" in platform.posts[group][-1])
    assert ["skipped" in post for post in platform.posts[group]] == [False, True, False] * 2
    assert len(rolls_at(running, f"{platform.prefix}:{'-' * (transport == 'telegram')}{group}")) == 4


@pytest.mark.parametrize(("transport", "base"), [("discord", 370), ("telegram", 470)])
def test_a_roll_that_cannot_be_posted_goes_to_its_sender(running, transport, base):
    platform, group, user = getattr(running, transport), base, base + 1
    platform.closed.add(group)
    platform.reachable.add(user)
    platform.say(group, user, "/r 1d1+7350")
    assert "7351" in wait_for(lambda: platform.direct[user])[0]


def test_qq_does_not_repeat_what_may_have_arrived(running):
    qq, group, user = running.forward, 170, 171
    qq.unconfirmed.add(group)
    qq.ask(group, user, ".r d6 first")
    assert "second" in qq.ask(group, user, ".r d6 second")
    running.bot.wait_for_line("A post in qq:170 may not have arrived")


def test_qq_says_when_its_account_is_logged_out(running):
    qq = running.reverse
    qq.tell("notice", notice_type="bot_offline", user_id=qq.account, tag="下线通知", message="")
    for is_online in (False, True):
        qq.tell("meta_event", meta_event_type="heartbeat", status={"online": is_online, "good": True})
    running.bot.wait_for_line("QQ: 10002 is logged in again")
    assert running.bot.log.count("QQ: 10002 is logged out") == 1


def test_qq_befriends_only_people_at_its_tables(running):
    qq = running.forward
    group, player, newcomer, stranger = range(180, 184)
    qq.ask(group, player, ".rh 1d1+7350")
    wait_for(lambda: "Add me as a friend" in qq.posts[group][-1])
    qq.say(group, stranger, "Hello")
    for user in (stranger, newcomer, player):
        qq.ask_to_be_friends(user)
    wait_for(lambda: player in qq.reachable)
    assert newcomer not in qq.reachable and "7351" in qq.ask(0, player, "Hello")
    qq.say(group, newcomer, ".r d6")
    wait_for(lambda: newcomer in qq.reachable)
    assert stranger not in qq.reachable


def test_a_file_that_fails_is_owned_up_to(running, monkeypatch):
    qq, group, user = running.forward, 190, 191
    monkeypatch.setattr(qq, "takes_files", False)
    qq.reachable.add(user)
    qq.say(group, user, ".log get")
    wait_for(lambda: "The file could not be sent. Ask for it again." in qq.direct[user])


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
    for age in (20, 10):
        qq.ask(group, user, ".r d6", message_id=7, age=age)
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
    assert "GM: " in discord.ask(group, user, f".gm list <@{BOT}>")
    assert "by role" in discord.ask(group, user, f"<@&{BOTS_ROLE}> .r d6 by role")
    discord.slash(group, user, "r d6 for <@322>")
    assert "for ＠Ann" in discord.posts[group][-1]
    discord.slash(group, user, "log get")
    assert "8351" in discord.files[user][0][1]


def test_discords_slash_command_answers_where_the_bot_may_not_write(running):
    discord, group, user = running.discord, 330, 331
    discord.closed.add(group)
    discord.slash(group, user, "rh 1d1+7350")
    wait_for(lambda: "7351" in discord.ephemeral[user][-1])
    [post] = discord.posts[group]
    assert "rolls in secret" in post and "735" not in post


def test_telegram_has_a_menu_whose_commands_arrive_beside_another_bot(running):
    telegram, group, user = running.telegram, 480, 481
    telegram.beside_another_bot.add(group)
    telegram.reachable.add(user)
    telegram.say(group, user, "/r d6 lost")
    for each in wait_for(lambda: telegram.menus.get("")):
        assert "lost" not in telegram.ask(group, user, f"/{each['command']}@RollBot")
    assert "GM: " in telegram.ask(group, user, "/gm@RollBot list @RollBot")
    assert telegram.menus["ru"] != telegram.menus["zh"] != telegram.menus[""]
    assert "/ww@RollBot" in running.bot.log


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
