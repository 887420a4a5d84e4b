"""What must hold for any text. With atheris installed, `python -m tests.notation.fuzz` fuzzes it."""

import asyncio
import re
import sys
from types import SimpleNamespace

PIECES = [
    *"0123789 \u3000+-*/()<>=#@^&%.dDkmaxsbcк²。≥爬\n",
    *(".ww", ".rh", "7a10", "2d6", "asp4", " vs ", "dc", "kh", "dl", "wd", "odds ", "x3 ", "против", "難度"),
    *("d66", "choice[", "]", ",", "5b10", "c(", "@everyone", "<b>", "10", "2000"),
    *(
        " adv",
        "取高",
        " keep ",
        "加骰",
        "附",
        "九",
        "对",
        " t8",
        " ie",
        "!",
        ";",
        ".r",
        "/2u",
        "choice2 ",
        "a-f",
    ),
]
MARKUP = re.compile(r"<[^=\d-]|@\D|&[^\d]|\[CQ", re.IGNORECASE)


def check_text(text):
    from rollwright.dice.sources import seeded_dice
    from rollwright.notation.errors import CommandError
    from rollwright.notation.lines import command_line
    from rollwright.notation.reading import read_command
    from rollwright.text.words import words_for

    words = words_for("ru")
    try:
        command = read_command(text)
    except CommandError as error:
        assert 0 <= error.position <= len(text)
        assert error.example in error.explained(words)
    else:
        again = read_command(command.canonical)
        assert (again.request, again.repeats, again.private) == (
            command.request,
            command.repeats,
            command.private,
        )
        assert command.label is None or text.rstrip().endswith(command.label)
        line = command_line(words, command.roll(seeded_dice("")))
        assert not MARKUP.search(line)
        assert len(line.splitlines()) == 1
    _check_bcdice(text)


def _check_bcdice(text):
    from rollwright.dice.sources import seeded_dice
    from rollwright.games.d10.rules.odds_shapes import OpposedOdds
    from rollwright.http.bcdice.commands import reply_to
    from rollwright.http.bcdice.replies import Unsupported
    from rollwright.http.bcdice.systems import SYSTEMS

    async def even_odds(job):
        return SimpleNamespace(odds=OpposedOdds(active=0.5, passive=0.5))

    system = SYSTEMS["PsiRanks" if len(text) % 2 else "InfiniteHorror"]
    try:
        reply = asyncio.run(reply_to(system, text, seeded_dice(""), even_odds, lambda: asyncio.sleep(0)))
    except Unsupported:
        return
    assert not MARKUP.search(reply.text.replace("@ and", ""))


if __name__ == "__main__":
    import atheris

    with atheris.instrument_imports(
        include=["rollwright.notation", "rollwright.http.bcdice", "rollwright.games"]
    ):
        check_text("d6")

    def from_bytes(data):
        """A first byte that is odd picks whole pieces, which reach deep into the grammar sooner."""
        if data and data[0] % 2:
            check_text("".join(PIECES[byte % len(PIECES)] for byte in data[1:]))
        else:
            check_text(data[1:].decode(errors="ignore"))

    atheris.Setup(sys.argv, from_bytes)
    atheris.Fuzz()
