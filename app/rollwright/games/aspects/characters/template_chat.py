"""`.asp template`: listing a table's templates, picking one, and a GM's changes to them."""

from typing import Any, cast

from rollwright.engine.chat.conversation import Chat, new_name, not_understood
from rollwright.engine.chat.names import without_quotes
from rollwright.engine.chat.words import CLEAR, DELETE, LIST
from rollwright.games.aspects.characters import api
from rollwright.games.aspects.characters.cards import template_line
from rollwright.games.aspects.characters.chat import laid_over, tell_card
from rollwright.games.aspects.characters.shapes import Character
from rollwright.games.aspects.characters.sheet_reading import read_sheet
from rollwright.games.aspects.contests.move_reading import NONE
from rollwright.games.aspects.settings import NO_TEMPLATES, AspectsSettings
from rollwright.games.aspects.typed_names import tidy
from rollwright.messages import msg
from rollwright.refusal import Error, Refusal
from rollwright.text.matching import same_name_in
from rollwright.text.typed_words import Keywords

TEMPLATE = "template templates 模板 范本 шаблон шаблоны"
_WORDS = Keywords({"list": LIST, "del": DELETE})
_NONE = Keywords({True: f"{NONE} {CLEAR}"})
_DEFAULT = Keywords({True: "default 默认 预设 общий"})


def templates(chat: Chat, text: str) -> None:
    settings, text = chat.table.settings(AspectsSettings), tidy(text)
    word, rest = _WORDS.at_start(text)
    title, _, after = (each.strip() for each in text.partition(":"))
    try:
        if _is_known(settings, text):
            _pick(chat, _name(settings, text))
        elif not text or (word == "list" and not rest):
            _list(chat, settings)
        elif word == "del" and not after:
            _change(chat, _name(settings, rest), None)
        elif _is_known(settings, after):  # `Anya: psion` names the character, as `.asp set` does
            chat.choose(new_name(title))
            _pick(chat, _name(settings, after))
        elif any(map(str.isdigit, after or text)):
            _define(chat, settings, text)
        else:
            _pick(chat, _name(settings, after or text))
    except Refusal as refusal:
        if refusal.example is ... and refusal.code.status not in (403, 409):
            refusal.example = msg(".asp template psion: Telekinesis 3, Will 2") if chat.table.is_gm else None
        raise


def set_template(chat: Chat, text: str) -> None:
    """For `.set template`, which is about the table and so never picks one for a character."""
    settings = chat.table.settings(AspectsSettings)
    if any(map(str.isdigit, text)):
        _define(chat, settings, text if ":" in tidy(text) else f"default: {text}")
    elif _NONE.get(text):
        _change(chat, None, None)
    else:
        _list(chat, settings)


def _is_known(settings: AspectsSettings, typed: str) -> bool:
    return bool(same_name_in(settings.templates, without_quotes(typed)) or _DEFAULT.get(typed))


def _name(settings: AspectsSettings, typed: str) -> str | None:
    """None for the template of those who pick none."""
    is_default = _DEFAULT.get(typed) and not same_name_in(settings.templates, typed)
    return None if is_default else settings.template_name(without_quotes(typed))


def _list(chat: Chat, settings: AspectsSettings) -> None:
    words = chat.words
    titled = {words.name(name): each.aspects for name, each in settings.templates.items()}
    titled[words.say("For those who pick none")] = settings.template
    lines = [words.about(title, template_line(words, given)) for title, given in titled.items() if given]
    if settings.templates:
        lines.append(words.say("Pick one: `.asp template` and its name."))
    else:
        lines.append(words.render(NO_TEMPLATES))
        lines.append(words.say("A GM adds one: `.asp template psion: Telekinesis 3, Will 2`"))
    text = "\n".join(lines)
    chat.say(text)


def _pick(chat: Chat, name: str | None) -> None:
    character = chat.character_if_any(Character)
    if character is None:
        command = api.create_character.with_fields(**chat.new_character(), template_name=name, aspects=[])
        chat.made(chat.run(command, tell_card, has_extra_text=True).answer)
    elif character.approved:
        detail = msg(
            "“{name}” is approved, so it keeps its template. `.pc new` starts another.", name=character.name
        )
        raise Refusal(Error.already_approved, detail)
    else:
        edit = api.update_character.with_fields(character.id, template_name=name)
        chat.run(edit, lambda words, event: tell_card(words, cast(Any, event)), has_extra_text=True)


def _define(chat: Chat, settings: AspectsSettings, text: str) -> None:
    if not chat.table.is_gm:
        detail = msg(
            "Only a GM changes a template. Pick one by its name alone, then add to it with `.asp set`."
        )
        raise Refusal(Error.forbidden, detail)
    name, typed = chat.read(read_sheet, text)
    if not name:
        raise not_understood(msg("Start with the template's name and a colon."))
    if any(each.sign == "+" for each in typed):
        raise not_understood(msg("A template is replaced whole: list all its Aspects, with no +."))
    _change(chat, _name(settings, name) if _is_known(settings, name) else name, laid_over([], typed))


def _change(chat: Chat, name: str | None, aspects: list[dict[str, Any]] | None) -> None:
    changes = {"templates": {name: aspects and {"aspects": aspects}}} if name else {"template": aspects}
    chat.change_settings({"aspects": changes})
