"""`.gm`, `.member`, `.nn` and `.link`: who is at the table, in which role and under which name."""

from dataclasses import replace

from sqlalchemy import select

from rollwright.chat import seats
from rollwright.chat.commands.characters import new_name
from rollwright.chat.joining import name_of
from rollwright.chat.replies import Line
from rollwright.chat.table_chat import TableChat
from rollwright.engine.chat import names
from rollwright.engine.chat.commands import chat_command
from rollwright.engine.chat.conversation import not_understood
from rollwright.engine.chat.words import CLEAR, DELETE, LIST, OFF
from rollwright.engine.members import Member
from rollwright.engine.table import Named
from rollwright.messages import msg, sentences
from rollwright.refusal import Error, Refusal
from rollwright.store.schema import removed_users
from rollwright.tables import members
from rollwright.tables.models.tables import MemberPatch, NewMember, OwnName
from rollwright.tables.tokens import count_tokens
from rollwright.text.typed_words import Keywords
from rollwright.text.words import escape_for_chat, translatable

_MOST_LISTED = 100
_ADD = "add 添加 добавить"
_GM = {"list": LIST, "add": _ADD, "del": f"{DELETE} {OFF} 退出 卸任"}
_NN = Keywords({"clr": f"{CLEAR} reset 重置 сброс"})
_MEMBER = {"list": LIST, "add": _ADD, "del": f"{DELETE} 移除"}


def _people(chat: TableChat) -> list[Named]:
    """The members, less the one that stands for the bot."""
    keys_own = chat.table.row.first_gm_id if chat.channel.made_by_chat else None
    return [each for each in chat.visible(Member) if each.id != keys_own]


def _gms(chat: TableChat) -> list[Named]:
    ids = {gm.member_id for gm in seats.gms_at(chat.table.connection, chat.table.id)}
    return [each for each in _people(chat) if each.id in ids]


def _second_word(words: dict[str, str], text: str) -> tuple[str | None, str]:
    """Only a word by itself counts, or `.gm 退出者` would take a seat away."""
    first, *rest = text.split(maxsplit=1) or [""]
    word = Keywords(words).get(first)
    return (word, "".join(rest)) if word else (None, text)


def _named(chat: TableChat, people: list[Named], typed: str) -> Named:
    return chat.only(names.whole_matches(people, typed), people)


@chat_command(
    "gm 主持 мастер",
    help=translatable(
        "`.gm`: take the GM's seat, if nobody has had it yet\n`.gm Lin`: share it\n"
        "`.gm del`, `.gm del Lin`: give it up, or take it away\n`.gm list`: the GMs"
    ),
    example=translatable(".gm Lin"),
    mention_means="member",
)
def _gm(chat: TableChat, text: str) -> None:
    word, name = _second_word(_GM, text)
    if word == "del":
        _take_seat_away(chat, name)
    elif word == "list" and name:
        raise not_understood()
    elif name:
        chat.table.viewer.require_role("gm")
        if not names.first_match(people := _people(chat), [(name, "")])[0]:
            newcomers = msg("Someone new must first give any command, such as `.help`.")
            raise Refusal(Error.not_found, sentences([msg("No such name is here."), newcomers]))
        chosen = _named(chat, people, name)
        said = chat.words.say("{name} is a GM too.", name=escape_for_chat(chosen.name))
        if chat.run(members.update_member(chosen.id, MemberPatch(role="gm")), lambda *_: said).data:
            return
    elif word is None and not chat.table.is_gm:
        if not (chat.channel.seat_is_free and chat.origin.user) or chat.origin.is_direct:
            raise Refusal(
                Error.forbidden, msg("Here only a GM can give you the seat, with `.gm` and your name.")
            )
        chat.run_as_first_gm(members.update_member(str(chat.table.viewer.member_id), MemberPatch(role="gm")))
    listed = chat.words.series(escape_for_chat(each.name) for each in _gms(chat))
    chat.say(chat.words.about(chat.words.say("GM"), listed or chat.words.say("none")))


def _take_seat_away(chat: TableChat, name: str) -> None:
    chat.table.viewer.require_role("gm")
    member_id = _named(chat, _gms(chat), name).id if name else str(chat.table.viewer.member_id)
    _require_another_gm(chat, member_id)
    member = chat.run(members.update_member(member_id, MemberPatch(role="player")), quiet=True).answer
    chat.say(chat.words.say("{name} is no longer a GM.", name=escape_for_chat(member.name)))


def _require_another_gm(chat: TableChat, member_id: str) -> None:
    """The bot's own member does not count, as nobody in the channel could get the seat from it."""
    if [each.id for each in _gms(chat)] == [member_id]:
        raise Refusal(Error.last_gm, msg("This is the only GM. First share the seat, with `.gm` and a name."))


@chat_command(
    "member 成员 участник",
    help=translatable(
        "`.member list`: who is at the table\n`.member del Lin`, `.member add Lin`: a GM removes "
        "someone, or lets them back"
    ),
    example=translatable(".member del Lin"),
    mention_means="member",
)
def _member(chat: TableChat, text: str) -> None:
    word, name = _second_word(_MEMBER, text)
    if word in (None, "list") and not name:
        people = [escape_for_chat(each.name) for each in _people(chat)]
        chat.say_to_sender(chat.words.first_of(people, _MOST_LISTED))
        return
    if word not in ("add", "del"):
        raise not_understood()
    chat.table.viewer.require_role("gm")
    if word == "del":
        chosen = _named(chat, _people(chat), name)
        _require_another_gm(chat, chosen.id)
        chat.run(members.remove_member(chosen.id))
        return
    removals = select(*removed_users.c["user_id", "name"]).filter_by(table_id=chat.table.id)
    chosen = _named(chat, [Named("", *row) for row in chat.table.connection.execute(removals)], name)
    chat.run(
        members.add_member(
            NewMember(name=members.free_name(chat.table, chosen.name), role="player", external_id=chosen.id)
        )
    )


@chat_command(
    "nn 昵称 имя",
    help=translatable("`.nn Lin`: your own name at the table\n`.nn clr`: your name in this chat again"),
    example=translatable(".nn Lin"),
    second_words=_NN,
)
def _nn(chat: TableChat, text: str) -> None:
    if not text:
        chat.say(chat.words.say("You are called {name} here.", name=chat.sender_name))
        return
    user = chat.origin.user
    name = name_of(user) if user and _NN.get(text) else new_name(text)
    said = chat.words.say("{old} is now called {new}.", old=chat.sender_name, new=escape_for_chat(name))
    chat.require_no_stray_mention()  # later, the refusal would be addressed to the new name
    if chat.run(members.update_own_member(OwnName(name=name)), lambda *_: said).data:
        chat.table.viewer = replace(chat.table.viewer, name=name)


@chat_command(
    "link 链接 连结 ссылка",
    help=translatable("`.link`: a private link that opens the table in a browser, and ends your earlier one"),
    example=translatable(".link"),
)
def _link(chat: TableChat, text: str) -> None:
    if text:  # `.link Ann` must not end the sender's own link
        raise not_understood(msg("This command takes nothing after it."))
    words, token = chat.words, chat.origin.own_token
    if chat.origin.public_url is None:
        detail = msg("This server has no public address. Its operator sets that as `ROLLWRIGHT_PUBLIC_URL`.")
        raise Refusal(Error.not_found, detail, example=None)
    said = words.say("This link opens the table as you, so keep it to yourself.")
    if token is None:  # a member who calls with a token keeps it, or its tabletop would be cut off
        run = chat.run_as_first_gm if chat.origin.user else chat.run
        # Whoever saw the earlier link could have paired a device with it, so those tokens end too.
        ended = words.say("Your earlier link no longer works.")
        if count_tokens(chat.table, str(chat.table.viewer.member_id)) > 1:
            ended = words.say("Your earlier link no longer works, and your paired devices are signed out.")
        token = run(members.replace_token(str(chat.table.viewer.member_id))).answer.token
        said = words.say("{sentence} {next}", sentence=said, next=ended)
    link = f"{chat.origin.public_url}/#/join/{chat.table.id}/{token}"
    again = words.say("A link is shown only once: `.link` gives a new one.")
    chat.lines.append(Line(chat.sender_id, f"{said}\n{link}", in_a_replay=again))
