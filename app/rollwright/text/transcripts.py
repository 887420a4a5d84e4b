"""A transcript's formats. Each takes plain text, and keeps it from being read as markup."""

import html
import re
import zlib
from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime

from rollwright.text.words import Words, on_one_line

# The brackets of a roll's faces, as in [8,1,9], are left bare where they cannot start a link.
_MARKDOWN_SIGNS = re.compile(r"[\\`*_<&~|#$@]|\[(?![\d,]+\](?![(\[:]))|:(?=//)|(?<=www)\.", re.IGNORECASE)
_STARTS_A_BLOCK = re.compile(r"^(\d*)([-+=>.):])")
_UNPRINTABLE = "\ufffd"  # for a text that has nothing but control characters
_CLOCK_TIME = re.compile(r"(?<=\d):(?=\d\d?:\d\d)")
_PLAIN_BRACKETS = str.maketrans("()<>", "（）‹›")
_DICE_BOT = "Rollwright"

_HTML_POLICY = "default-src 'none'; style-src 'unsafe-inline'"
_STYLE = """
:root { color-scheme: light dark; --quiet: light-dark(#595959, #adadad) }
body { max-width: 46rem; margin: 2rem auto; padding: 0 1rem; font: 1.05rem/1.6 system-ui, sans-serif }
body { overflow-wrap: anywhere }
h2 { margin: 2.5rem 0 0; border-bottom: 1px solid var(--quiet) }
p { margin: .3rem 0; padding-inline-start: 3.2rem; position: relative }
time { position: absolute; inset-inline-start: 0; font-size: .8rem; font-variant-numeric: tabular-nums }
time, .day, .event { color: var(--quiet) }
.day { margin-top: 1rem; padding: 0; font-style: italic }
.event { font-size: .9rem }
.event time { top: .1rem }
.note { margin: .8rem 0 }
.note time { top: .25rem }
"""


@dataclass(frozen=True, slots=True)
class Entry:
    at: datetime
    text: str
    remarks: Sequence[str] = ()
    undone: bool = False

    @property
    def time(self) -> str:
        return f"{self.at:%H:%M}"


class Format(ABC):
    media_type: str

    def __init__(self, words: Words) -> None:
        self._words = words

    @abstractmethod
    def start(self, title: str) -> str: ...
    @abstractmethod
    def chapter(self, name: str) -> str: ...
    @abstractmethod
    def day(self, day: str) -> str: ...
    @abstractmethod
    def event(self, entry: Entry) -> str: ...
    @abstractmethod
    def note(self, writer: str | None, entry: Entry) -> str: ...

    def end(self) -> str:
        return ""

    def _said_by(self, writer: str | None, text: str) -> str:
        return self._words.about(writer, text) if writer else text


def _line(text: str) -> str:
    return on_one_line(text).strip() or _UNPRINTABLE


def _lines(text: str) -> list[str]:
    lines = "\n".join(on_one_line(line).strip() for line in text.splitlines())
    return (lines.strip() or _UNPRINTABLE).split("\n")


class PlainText(Format):
    media_type = "text/plain"

    def start(self, title: str) -> str:
        return f"{_line(title)}\n"

    def chapter(self, name: str) -> str:
        return f"\n== {_line(name)} ==\n"

    def day(self, day: str) -> str:
        return f"\n{day}\n"

    def event(self, entry: Entry) -> str:
        return f"{entry.time}    * {self._words.aside(_line(entry.text), entry.remarks)}\n"

    def note(self, writer: str | None, entry: Entry) -> str:
        first, *further = _lines(entry.text)
        indented = (f"{'':7}{line}".rstrip() for line in further)  # so that none can pass for an entry
        text = self._said_by(writer and _line(writer), "\n".join([first, *indented]))
        return f"{entry.time}  {self._words.aside(text, entry.remarks)}\n"


class SealDiceLog(Format):
    """What log-colouring tools read: each message under a line such as `Ann(7) 2027/01/31 20:15:00`."""

    media_type = "text/plain"
    _heading = ""

    def start(self, title: str) -> str:
        return ""

    def chapter(self, name: str) -> str:
        """It waits for the next entry, since each message needs a time."""
        self._heading = f"== {name} =="
        return ""

    def day(self, day: str) -> str:
        return ""

    def event(self, entry: Entry) -> str:
        return self.note(None, entry)

    def note(self, writer: str | None, entry: Entry) -> str:
        heading, self._heading = self._heading, ""
        first = _logged(None, entry.at, heading) if heading else ""
        return first + _logged(writer, entry.at, self._words.aside(entry.text, entry.remarks))


def _logged(writer: str | None, at: datetime, text: str) -> str:
    """The tools take any line with a time such as 20:15:00 for a new speaker's, so a text may have none."""
    name = _line(writer or _DICE_BOT).translate(_PLAIN_BRACKETS)
    account = zlib.crc32(writer.encode()) if writer else 0
    name, text = (_CLOCK_TIME.sub("：", each) for each in (name, "\n".join(_lines(text))))
    return f"{name}({account}) {at:%Y/%m/%d %H:%M:%S}\n{text}\n\n"


class Markdown(Format):
    """A note is a paragraph, and any other event an item of a list."""

    media_type = "text/markdown"
    _in_list = False

    def start(self, title: str) -> str:
        return self._block(f"# {_markdown(title)}").lstrip()

    def chapter(self, name: str) -> str:
        return self._block(f"## {_markdown(name)}")

    def day(self, day: str) -> str:
        return self._block(f"*{_markdown(day)}*")

    def event(self, entry: Entry) -> str:
        gap, self._in_list = "" if self._in_list else "\n", True
        return f"{gap}- {entry.time} {self._marked(_markdown(entry.text), entry)}\n"

    def note(self, writer: str | None, entry: Entry) -> str:
        lines = (_STARTS_A_BLOCK.sub(r"\1\\\2", line and _markdown(line)) for line in _lines(entry.text))
        text = self._said_by(writer and f"**{_markdown(writer)}**", "\\\n".join(lines))
        return self._block(f"{entry.time} {self._marked(text, entry)}")

    def _marked(self, text: str, entry: Entry) -> str:
        return self._words.aside(f"~~{text}~~" if entry.undone else text, entry.remarks)

    def _block(self, text: str) -> str:
        self._in_list = False
        return f"\n{text}\n"


def _markdown(text: str) -> str:
    return _MARKDOWN_SIGNS.sub(r"\\\g<0>", _line(text))


class Html(Format):
    """One page that loads nothing. Its policy is in the page, so it holds for a saved copy too."""

    media_type = "text/html"

    def start(self, title: str) -> str:
        return (
            f'<!doctype html>\n<html lang="{self._words.locale}">\n<head>\n<meta charset="utf-8">\n'
            f'<meta http-equiv="Content-Security-Policy" content="{_HTML_POLICY}">\n'
            '<meta name="viewport" content="width=device-width, initial-scale=1">\n'
            f"<title>{_html(title)}</title>\n<style>{_STYLE}</style>\n</head>\n"
            f"<body>\n<main>\n<h1>{_html(title)}</h1>\n"
        )

    def chapter(self, name: str) -> str:
        return f"<h2>{_html(name)}</h2>\n"

    def day(self, day: str) -> str:
        return f'<p class="day">{_html(day)}</p>\n'

    def event(self, entry: Entry) -> str:
        return self._paragraph("event", _html(entry.text), entry)

    def note(self, writer: str | None, entry: Entry) -> str:
        lines = "<br>\n".join(map(html.escape, _lines(entry.text)))
        return self._paragraph("note", self._said_by(writer and f"<b>{_html(writer)}</b>", lines), entry)

    def end(self) -> str:
        return "</main>\n</body>\n</html>\n"

    def _paragraph(self, kind: str, text: str, entry: Entry) -> str:
        marked = self._words.aside(f"<s>{text}</s>" if entry.undone else text, entry.remarks)
        return f'<p class="{kind}"><time>{entry.time}</time> {marked}</p>\n'


def _html(text: str) -> str:
    return html.escape(_line(text))


FORMATS: dict[str, type[Format]] = {
    "text": PlainText,
    "markdown": Markdown,
    "html": Html,
    "sealdice": SealDiceLog,
}
