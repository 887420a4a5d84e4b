"""`.scene end` and `.film end`."""

from rollwright.engine.chat.commands import chat_command
from rollwright.engine.chat.conversation import Chat, not_understood
from rollwright.engine.chat.words import END
from rollwright.games.d10.characters.shapes import StoredCharacter
from rollwright.games.d10.scenes import api, films
from rollwright.messages import msg
from rollwright.refusal import Error, Refusal
from rollwright.text.typed_words import Keywords
from rollwright.text.words import translatable

_END = Keywords({True: END})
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
    chat.run(api.end_d10_scene.with_fields(characters=_cast(chat, text)))


@chat_command(
    "film 影片 фильм",
    help=translatable(
        "For a GM: `.film end`: passing effects end, pools refill, and the survivors gain XP for a legend of "
        "intelligence, and proficiency in a gene lock\n"
        "`.film end Lin, Mei`: only for them\nThen `.rest film` pays for wounds and conditions"
    ),
    example=translatable(".film end"),
)
def _film(chat: Chat, text: str) -> None:
    cast = _cast(chat, text)
    # A message that is sent twice would give the rewards twice.
    if any(name == films.FILM_ENDED.name for name, _ in chat.recent_events(_SECONDS_BETWEEN_FILMS)):
        detail = msg("A film has only just ended, so nothing is changed. To end another, wait a minute.")
        raise Refusal(Error.bad_command, detail, example=None)
    chat.run(films.end_d10_film.with_fields(characters=cast))


def _cast(chat: Chat, text: str) -> list[str] | None:
    chat.table.viewer.require_role("gm")
    is_the_end, rest = _END.at_start(text)
    if not is_the_end:
        raise not_understood()
    return [each.id for each in chat.find_several(chat.visible(StoredCharacter), rest)] if rest else None
