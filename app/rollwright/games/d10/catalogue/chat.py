"""`.shop` and `.spawn`, and finding the entry that `.buy` names."""

import re
from collections.abc import Callable, Iterator
from itertools import islice

from rollwright.engine.chat import names
from rollwright.engine.chat.commands import LONGEST_SHEET, Reader, chat_command
from rollwright.engine.chat.conversation import Chat, not_understood, unread
from rollwright.engine.chat.words import DELETE, LIST, SHOW
from rollwright.engine.table import Named, any_private
from rollwright.games.d10.catalogue import api
from rollwright.games.d10.catalogue.entry_lines import entry_line, read_pack
from rollwright.games.d10.catalogue.index import D10Search, Listing, shelf_at
from rollwright.games.d10.catalogue.monsters import spawn_d10_monsters
from rollwright.games.d10.catalogue.offers import Buyer
from rollwright.games.d10.catalogue.packs import D10PackQuery, add_d10_pack, get_d10_pack
from rollwright.games.d10.catalogue.shapes import D10Entry, D10PackEntry
from rollwright.games.d10.catalogue.shop import refresh_d10_entry
from rollwright.games.d10.characters.shapes import StoredCharacter
from rollwright.games.d10.lines.vocabulary import VOCABULARIES
from rollwright.games.d10.rules.wounds import D10Wounds
from rollwright.games.d10.sheets.prices import cost_text
from rollwright.messages import msg
from rollwright.refusal import Error, Refusal
from rollwright.text.lookalikes import ONE_FOR_ONE
from rollwright.text.typed_words import Keywords
from rollwright.text.words import escape_for_chat, translatable
from rollwright.validation import validated

_WORDS = Keywords(
    {
        "list": f"{LIST} {SHOW} all 全部 все",
        "add": "add new propose 添加 上架 提议 добавить предложить",
        "del": DELETE,
        "approve": "approve 批准 одобрить",
        "hide": "hide 隐藏 скрыть",
        "reveal": "reveal 公开 раскрыть",
        "refresh": "refresh 更新 обновить",
        "keep": "keep 收录 сохранить",
        "sample": "sample 示例 范例 пример",
        "export": "export 导出 汇出 экспорт",
    }
)
_SORTS = Keywords(
    {
        "weapon": "weapon weapons 武器 оружие",
        "ability": "ability abilities 能力 способности",
        "monster": "monster monsters 怪物 монстр монстры",
        "proposed": "proposals 提案 предложения",
    }
)
_LAST_NUMBER = re.compile(r"(?<![0-9])([0-9]{1,3})[级級]?$")
_COPIES = re.compile(r"[x×х*] ?([0-9]{1,9})$")
_ON_A_PAGE = 10
_LONGEST_LISTED = 300
_MOST_AT_ONCE = 10
_MOST_EXPORTED = 100


def _pack_in(text: str) -> tuple[Reader, str] | None:
    word, rest = _WORDS.at_start(text)
    return (read_pack, rest) if word == "add" else None


@chat_command(
    "shop catalogue 商店 兑换 магазин каталог",
    help=translatable(
        "Infinite Horror: `.shop`: what you can buy now, and then `.buy Crowbar`\n"
        "`.shop list`, `.shop fire`, `.shop spell 2`: all, a search, or a kind's second page\n"
        "`.shop Crowbar`: one entry, and what stands in the way\n"
        "`.shop add Crowbar melee: 2L, requires Strength 2, price D+500`: a line for each. "
        "A player's is a proposal\n"
        "For a GM: `.shop sample` adds a small pack to start with\n"
        "`.shop add Ghoul monster: str3 brawl2`, `.shop keep Zombie`: a monster, or an NPC as one\n"
        "`.shop proposals`, `.shop approve Crowbar`, `.shop del Crowbar`, `.shop hide Crowbar`, "
        "`.shop reveal Crowbar`\n"
        "`.shop refresh Crowbar`: after a change, bring the buyers' sheets up to date\n"
        "`.shop export`: a message that adds it all at another table"
    ),
    example=translatable(".shop add Crowbar melee: 2L, price 100"),
    longest=LONGEST_SHEET,
    sheet_in=_pack_in,
    mention_means="actor",
)
def _shop(chat: Chat, text: str) -> None:
    is_a_name = "\n" not in text and names.whole_matches(shelf_at(chat.table).names, text[:400])
    word, rest = (None, text) if is_a_name else _WORDS.at_start(text)
    if word in (None, "list"):
        _browse(chat, rest, only_affordable=word is None)
    elif word == "add":
        _add(chat, chat.read(read_pack, rest))
    elif word == "export":
        _export(chat, rest)
    elif word == "sample":
        if rest:
            raise unread(rest)
        _add_pack(chat, sample=chat.words.locale)
    elif word == "keep":
        _keep(chat, rest)
    else:
        for each in _entries_named(chat, rest):
            _EDITS[word](chat, each.id)


def _entries_named(chat: Chat, text: str) -> list[Named]:
    """A player may have proposed the name of a hidden entry. Then the proposal is meant."""
    shelf = shelf_at(chat.table)
    if namesakes := shelf.named(text):
        return [chat.only([min(reversed(namesakes), key=lambda each: each.is_approved).named], shelf.names)]
    return chat.find_several(shelf.names, text)


def _approve(chat: Chat, entry_id: str) -> None:
    _echo(chat, chat.run(api.approve_d10_entry(entry_id)).answer)


_EDITS: dict[str, Callable[[Chat, str], object]] = {
    "del": lambda chat, each: chat.run(api.delete_d10_entry(each)),
    "approve": _approve,
    "hide": lambda chat, each: chat.run(
        api.update_d10_entry.with_fields(each, visibility="private", **_kept_by_the_gm(chat))
    ),
    "reveal": lambda chat, each: chat.run(api.update_d10_entry.with_fields(each, visibility="public")),
    "refresh": lambda chat, each: chat.run(refresh_d10_entry(each)),
}


def _kept_by_the_gm(chat: Chat) -> dict[str, str | None]:
    """Or the player who proposed an entry would go on seeing it."""
    return {"owner": chat.keeper} if chat.table.is_gm else {}


def _echo(chat: Chat, entry: D10Entry) -> None:
    chat.say_about(entry, entry_line(chat.words, entry).rstrip())


def _add(chat: Chat, entries: list[D10PackEntry]) -> None:
    if chat.table.is_gm:
        _add_pack(chat, entries=entries, overwrite=True)
    elif len(entries) > _MOST_AT_ONCE:
        raise not_understood(msg("Propose at most {most} entries in one message.", most=_MOST_AT_ONCE))
    else:
        for entry in entries:
            own = [each.named.id for each in shelf_at(chat.table).named(entry.name) if not each.is_approved]
            if own:
                chat.run(api.update_d10_entry.with_fields(own[0], **dict(entry)))
            else:
                chat.run(api.create_d10_entry.with_fields(**dict(entry)))
    for listing in shelf_at(chat.table).named(entries[0].name)[:1] if len(entries) == 1 else ():
        _echo(chat, chat.table.get(D10Entry, listing.named.id))


def _add_pack(chat: Chat, **fields: object) -> None:
    data = chat.run(add_d10_pack.with_fields(**fields, owner=chat.keeper)).data
    if data.private and (data.public.added or data.public.changed):
        hidden = [*data.private.added, *data.private.changed][: _ON_A_PAGE + 1]
        listed = [chat.words.name(chat.table.get(D10Entry, each).name) for each in hidden]
        said = chat.words.say(
            "Also these private entries: {names}", names=chat.words.first_of(listed, _ON_A_PAGE)
        )
        chat.say(said, secret=True)


def _keep(chat: Chat, text: str) -> None:
    chat.table.viewer.require_role("gm")
    npcs = [each for each in chat.visible(StoredCharacter) if each.npc]
    entries = []
    for npc in (chat.table.get(StoredCharacter, each.id) for each in chat.find_several(npcs, text)):
        sheet = npc.sheet.replace(wounds=D10Wounds(), willpower_spent=0, conditions={})
        fields = {"name": npc.name, "description": npc.description, "public_name": npc.public_name}
        entries.append(validated(D10PackEntry, fields | {"sheet": sheet}))
    _add_pack(chat, entries=entries, overwrite=True)


def _search_for(text: str) -> tuple[D10Search, bool]:
    """Also whether it is for the proposals."""
    sort = _SORTS.get(text)
    if sort:
        return D10Search.model_validate({"type": None if sort == "proposed" else sort}), sort == "proposed"
    kinds = VOCABULARIES["kind"]
    kind = kinds.find(text) or kinds.find(text.removesuffix("s"))
    return validated(D10Search, {"kind": kind} if kind else {"q": text}), False


def _export(chat: Chat, text: str) -> None:
    wanted = _search_for(text)[0]
    found = (each.named for each in shelf_at(chat.table).search(wanted) if each.is_approved)
    if len(listed := list(islice(found, _MOST_EXPORTED + 1))) > _MOST_EXPORTED:
        detail = msg(
            "Chat gives at most {most} entries: add a word to search for, or use the console.",
            most=_MOST_EXPORTED,
        )
        chat.is_secret |= any_private(listed)
        raise Refusal(Error.limit_reached, detail, example=None)
    if not listed:
        chat.say(chat.words.say("The catalogue has nothing like that."))
        return
    job = get_d10_pack(chat.table, validated(D10PackQuery, dict(wanted) | {"lines": chat.words.locale}))
    chat.say_later(job, lambda pack: f".shop add\n{pack.text}".rstrip(), secret=any_private(listed))


def _browse(chat: Chat, text: str, *, only_affordable: bool) -> None:
    shelf, words, buyer = shelf_at(chat.table), chat.words, _buyer(chat)
    if text and (found := names.matches_in_any_case(shelf.names, text)):
        for named in found[:_ON_A_PAGE]:
            _show(chat, buyer, shelf.by_id[named.id])
        return
    wanted, page = _before_a_number(text)
    search, only_proposed = _search_for(wanted)
    is_for_the_purse = bool(buyer and only_affordable and not wanted)

    def matches(visibility: str) -> Iterator[Listing]:
        for each in shelf.search(search) if visibility in shelf.visibilities else ():
            if each.named.visibility != visibility or (only_proposed and each.is_approved):
                continue
            if not (buyer and is_for_the_purse) or (each.is_on_sale and buyer.can_buy(buyer.offer(each))):
                yield each

    is_secret = bool(buyer and buyer.character.visibility != "public")
    if buyer:
        purse = cost_text(words, buyer.character.purse)
        has = words.say("{name} has {purse}", name=words.name(buyer.character.name), purse=purse)
        chat.say(has, secret=is_secret)
    # Private entries have pages of their own, so the channel's page tells nothing of them.
    first = ((page := page or 1) - 1) * _ON_A_PAGE
    public, private = (
        list(islice(matches(each), first, first + _ON_A_PAGE + 1)) for each in ("public", "private")
    )
    next_page = [".shop", "" if only_affordable else "list", escape_for_chat(wanted), str(page + 1)]
    for listed, secret in ((public, is_secret), (private, True)):
        for each in listed[:_ON_A_PAGE]:
            chat.say(f"· {_listed(chat, buyer, each)}", secret=secret)
        if listed[_ON_A_PAGE:]:
            more = words.say("There are more: {command}", command=" ".join(filter(None, next_page)))
            chat.say(more, secret=secret)
    if not (public or private):
        if not shelf.listings:
            said = words.say("The catalogue is empty. A GM fills it with `.shop add` or `.shop sample`.")
        elif is_for_the_purse:
            said = words.say("Nothing more can be bought now. `.shop list` shows all, and why not.")
        else:
            said = words.say("The catalogue has nothing like that.")
        chat.say(said, secret=is_secret)


def _buyer(chat: Chat) -> Buyer | None:
    try:
        character = chat.character_if_any(StoredCharacter)
    except Refusal:  # the sender has been playing the other game
        return None
    return Buyer(chat.table, character) if character else None


def _listed(chat: Chat, buyer: Buyer | None, listing: Listing) -> str:
    words, entry = chat.words, chat.table.get(D10Entry, listing.named.id)
    if entry.sheet:
        line = words.aside(words.name(entry.name), [words.say("line|monster")])
    else:
        line = entry_line(words, entry, is_brief=True)
        line = line if len(line) <= _LONGEST_LISTED else f"{line[:_LONGEST_LISTED]}…"
    return " — ".join(filter(None, [line, _terms(chat, buyer, listing)]))


def _show(chat: Chat, buyer: Buyer | None, listing: Listing) -> None:
    entry = chat.table.get(D10Entry, listing.named.id)
    _echo(chat, entry)
    is_secret = any_private([entry, *([buyer.character] if buyer else [])])
    chat.say(_terms(chat, buyer, listing) if buyer or not entry.approved else "", secret=is_secret)


def _terms(chat: Chat, buyer: Buyer | None, listing: Listing) -> str:
    words = chat.words
    if not (buyer and listing.is_on_sale):
        price = cost_text(words, listing.price) if listing.price else ""
        return words.series(
            [price, "" if listing.is_approved else words.say("a proposal, for a GM to approve")]
        )
    offer = buyer.offer(listing)
    if buyer.has(offer):
        return words.say("on the sheet already")
    cost = cost_text(words, offer.cost)
    if listing.level and not listing.price:
        cost = words.say("{cost} for level {level}", cost=cost, level=offer.level)
    reasons = (
        words.say("The purse has too little.") if each.code == "cannot_afford" else words.render(each.message)
        for each in buyer.obstacles(offer)
    )
    return words.aside(cost, [" ".join(reasons)])


def _before_a_number(text: str) -> tuple[str, int | None]:
    found = _LAST_NUMBER.search(text.translate(ONE_FOR_ONE))
    return (text[: found.start()].strip(), int(found[1])) if found else (text, None)


def entries_to_buy(chat: Chat, character: StoredCharacter, text: str) -> list[tuple[str, int | None]]:
    """The id and any level of each that the text names. A ladder's name stands for its next rank."""
    shelf = shelf_at(chat.table)

    def one(typed: str) -> tuple[str, int | None] | None:
        for name, level in ((typed, None), _before_a_number(typed)):
            if found := name and names.matches_in_any_case(shelf.names, name):
                approved = [each for each in found if each.status == "approved"]
                return chat.only(approved or found, shelf.names).id, level
        if ranks := shelf.ladders.get(names.name_key(typed)):
            buyer = Buyer(chat.table, character)
            held = max((at for at, each in enumerate(ranks) if buyer.has(buyer.offer(each))), default=-1)
            return chat.only([ranks[min(held + 1, len(ranks) - 1)].named], shelf.names).id, None
        return None

    text = text.strip().rstrip(".。")
    if whole := text and one(text):
        return [whole]
    parts = [each.strip() for each in re.split("[,，、;；]", text) if each.strip()]
    if 1 < len(parts) <= _MOST_AT_ONCE and all(found := list(map(one, parts))):
        return list(filter(None, found))
    if started := names.start_matches(shelf.names, text):  # the refusal then gives the whole name
        chat.only(started, shelf.names)
        chat.require_whole_names()
    return []


@chat_command(
    "spawn 生成 призвать",
    help=translatable("For a GM: `.spawn Ghoul`, `.spawn Ghoul x3`: private NPCs from a monster of `.shop`"),
    example=translatable(".spawn Ghoul x3"),
)
def _spawn(chat: Chat, text: str) -> None:
    chat.table.viewer.require_role("gm")
    chat.is_secret = True
    monsters = names.Names(each.named for each in shelf_at(chat.table).search(D10Search(type="monster")))
    count = None
    if not names.whole_matches(monsters, text):
        copies = _COPIES.search(text.translate(ONE_FOR_ONE))
        text, count = (text[: copies.start()].strip(), int(copies[1])) if copies else _before_a_number(text)
    chat.run(spawn_d10_monsters.with_fields(chat.find(monsters, text).id, count=count, owner=chat.keeper))
