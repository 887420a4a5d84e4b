"""The comment after a roll, and the pieces of a roll that stray into it."""

import re
import unicodedata

from rollwright.notation.errors import CommandError, Reason
from rollwright.notation.games import Grammar
from rollwright.notation.scanner import PUNCTUATION, Pattern, Scanner, Token, pattern
from rollwright.notation.vocabulary import DOUBTFUL_LABEL

MAX_LABEL_LENGTH = 200

_SIGNS_THEN_A_NUMBER = re.compile(r"([^\w ]+) ?\(*[dкд]?\d")
_MENTIONS = ("<@", "<@!", "<@&", "<#")
_DOUBTFUL = pattern(DOUBTFUL_LABEL)
_IN_QUOTES = re.compile(r'["“«「『][^"“”«»「」『』]+["”»」』]')
_BETWEEN_ROLLS = re.compile(r"[;；\n\r\u2028]")


def read_label(scanner: Scanner, grammar: Grammar, own_mechanics: Pattern | None) -> tuple[str, list[Token]]:
    """The rest of the text, and the mechanics in it. It is refused if it starts with any."""
    text, start = scanner.text, scanner.position
    is_quoted = _IN_QUOTES.fullmatch(text, start)  # whatever is in quotes is only a label
    pieces = [] if is_quoted else list(grammar.mechanics.finditer(text, start))
    for piece in pieces:
        is_command = piece["command"] and not grammar.label_starts.match(text, start)  # ".w 7 vs .w 5" is one
        if is_command or (piece["roll"] and _stands_apart(scanner, piece.start())):
            raise CommandError(Reason.second_roll, piece.start())
    if own_mechanics and not is_quoted:
        pieces += own_mechanics.finditer(text, start)
    if text[start - 1] != " " and (text[start].isascii() or not text[start].isalpha()):
        raise CommandError(Reason.leftover, start)
    punctuation = PUNCTUATION.match(text, start)
    first_word = punctuation.end() if punctuation else start
    if (
        any(piece.start() == first_word for piece in pieces)
        or grammar.label_starts.match(text, first_word)
        or _is_arithmetic(text, first_word)
    ):
        raise CommandError(Reason.roll_in_label, start)
    if len(label := scanner.as_typed(start, len(text))) > MAX_LABEL_LENGTH:
        raise CommandError(Reason.label_too_long, start, most=MAX_LABEL_LENGTH)
    doubtful = _DOUBTFUL.match(text, first_word)
    return label, [doubtful, *pieces] if doubtful else pieces


def _stands_apart(scanner: Scanner, start: int) -> bool:
    """Whether a roll is on its own line or after a semicolon, or only a comma parts it from the first."""
    end_of_last_word = len(scanner.text[:start].rstrip("( ")) - 1
    between = scanner.typed[scanner.origin(end_of_last_word) : scanner.origin(start)]
    return bool(_BETWEEN_ROLLS.search(between)) or (start == scanner.position and scanner.is_after_pause)


def _is_arithmetic(text: str, start: int) -> bool:
    signs = _SIGNS_THEN_A_NUMBER.match(text, start)
    if not signs or signs[1] in _MENTIONS:
        return False
    return all(sign in "*/^&@%!" or unicodedata.category(sign) in ("Sm", "Pd") for sign in signs[1])
