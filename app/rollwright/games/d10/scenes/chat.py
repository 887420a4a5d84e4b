"""`.scene end` and `.film end`."""

from rollwright.engine.chat.commands import chat_command
from rollwright.engine.chat.conversation import Chat, not_understood
from rollwright.engine.chat.names import whole_matches
from rollwright.engine.chat.several import ListReader
from rollwright.engine.chat.words import END
from rollwright.games.d10.characters.shapes import StoredCharacter
from rollwright.games.d10.scenes import api, films
from rollwright.games.d10.sheets.price_reading import take_price
from rollwright.games.d10.typed_text import NUMBER, TypedText
from rollwright.messages import msg
from rollwright.refusal import Error, Refusal
from rollwright.text.typed_words import Keywords
from rollwright.text.words import translatable

_END = Keywords({True: END})
_UNPAID = Keywords({True: "unpaid 不付费 бесплатно"})
_SECONDS_BETWEEN_FILMS = 60


@chat_command(
    "scene 场景 сцена",
    help=translatable(
        "For a GM: `.scene end`: effects of rounds or of a scene end, and the pools of a scene refill\n"
        "`.scene end Lin, Mei`: only for them"
    ),
    example=translatable(".scene end"),
)
def _scene(chat: Chat, text: str) -> None:
    chat.run(api.end_d10_scene.with_fields(characters=_cast(chat, _after_end(chat, text))))


@chat_command(
    "film 影片 фильм",
    help=translatable(
        "For a GM: `.film end D+1000 12xp`: passing effects end, pools refill, and each survivor gets the "
        "award, and pays for its repairs as far as its purse goes\n"
        "`.film end D+1000 Lin, Mei`: only for them\n"
        "`.film end D+1000 unpaid`: only the free repairs. `.repair` pays for the others"
    ),
    example=translatable(".film end D+1000 12xp"),
)
def _film(chat: Chat, text: str) -> None:
    typed = TypedText(_after_end(chat, text))
    award, is_unpaid = None, False
    if not ListReader(chat.visible(StoredCharacter), takes_starts=False).whole(typed.rest):
        award, is_unpaid = take_price(typed, is_alone=True, needs_a_unit=True), bool(typed.word(_UNPAID))
    if typed.peek(NUMBER) and not whole_matches(chat.visible(StoredCharacter), typed.rest):
        raise not_understood(msg("Give each number its unit: xp, points, or a branch from D to S."))
    cast = _cast(chat, typed.rest)
    # A message that is sent twice would give the rewards twice.
    if any(name == films.FILM_ENDED.name for name, _ in chat.recent_events(_SECONDS_BETWEEN_FILMS)):
        detail = msg("A film has only just ended, so nothing is changed. To end another, wait a minute.")
        raise Refusal(Error.bad_command, detail, example=None)
    chat.run(films.end_d10_film.with_fields(characters=cast, award=award, pay_for_repairs=not is_unpaid))


def _after_end(chat: Chat, text: str) -> str:
    chat.table.viewer.require_role("gm")
    is_the_end, rest = _END.at_start(text)
    if not is_the_end:
        raise not_understood()
    return rest


def _cast(chat: Chat, text: str) -> list[str] | None:
    return [each.id for each in chat.find_several(chat.visible(StoredCharacter), text)] if text else None
