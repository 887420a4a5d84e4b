import re
from datetime import UTC, datetime
from html.parser import HTMLParser

import pytest
from hypothesis import example, given, strategies as st
from markdown_it import MarkdownIt

from rollwright.text.transcripts import FORMATS, Entry
from rollwright.text.words import LOCALES, on_one_line, words_for
from tests.support.campaigns import play_with_secrets
from tests.support.clocks import clock_at
from tests.support.group import CHECKS, Group, refused

COMMONMARK = MarkdownIt("commonmark").enable(["table", "strikethrough"])

NOON = datetime(2027, 1, 31, 12, tzinfo=UTC)


def transcript(caller, **query):
    response = caller.send("GET", "/transcript", **query)
    assert response.status_code == 200, response.text
    return response.text


class Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self.text = [], ""
        self.feed(html)
        self.close()

    def handle_starttag(self, tag, attributes):
        self.tags.append(tag)

    def handle_data(self, data):
        self.text += data


@pytest.fixture
def evening(client):
    """Its GM, its player Bob, and the id of its second chapter."""
    with clock_at(datetime(2031, 5, 2, 15, 30, tzinfo=UTC)):
        group = Group(client, {"manual_dice": True}, name="Friday night", gm_name="Vera")
        gm, ann, bob = group.gm, group.ann, group.bob
        gm.patch(f"/chapters/{gm.post('/chapters', {'name': 'Untitled'})['id']}", {"name": "The lift"})
        gm.post("/notes", {"text": "The light goes out.\n\nSomething scratches.\n"})
        door = ann.post(CHECKS, {"pool": 2, "faces": [8, 3], "label": "force the door"})["seq"]
        gm.post(f"/events/{bob.post('/commands', {'text': '1d6', 'faces': [4]})['seq']}/undo")
        gm.post(f"/events/{gm.post('/notes', {'text': 'A trap.', 'visibility': 'private'})['seq']}/undo")
        ambush = gm.post("/commands", {"text": ".rh 1d20", "faces": [17]})["seq"]
    with clock_at(datetime(2031, 5, 2, 16, 5, tzinfo=UTC)):
        gm.post(f"/events/{ambush}/reveal")
        gm.post("/chapters", {"name": "A slip"})
        gm.post(f"/events/{group.seq}/undo")
        roof = gm.post("/chapters", {"name": "The roof"})["id"]
        gm.post(f"/events/{door}/undo")
        gm.delete(f"/members/{ann.id}")
        gm.post("/invitations", {"role": "player"})
    return gm, bob, roof


@pytest.mark.parametrize("page_size", [250, 1])
def test_it_reads_as_a_story(evening, monkeypatch, page_size):
    monkeypatch.setattr("rollwright.tables.transcript._PAGE", page_size)
    gm, bob, roof = evening
    assert transcript(bob, time_zone="asia/shanghai") == """\
Friday night

Friday, May 2, 2031 (Asia/Shanghai)
23:30    * “Ann” joins the table (player)
23:30    * “Bob” joins the table (player)

== The lift ==

Friday, May 2, 2031 (Asia/Shanghai)
23:30  Vera: The light goes out.

       Something scratches.
23:30    * Ann: 2a10>=1 (force the door): [8,3] → 1 success against DC 1, success (undone)
23:30    * Bob: 1d6: 4[4] → 4 (undone)
23:30    * 2 hidden events
23:30    * Vera: .rh 1d20: 17[17] → 17

Saturday, May 3, 2031 (Asia/Shanghai)
00:05    * The GM reveals an earlier event. Vera: .rh 1d20: 17[17] → 17
00:05    * The chapter “A slip” begins (undone)

== The roof ==

Saturday, May 3, 2031 (Asia/Shanghai)
00:05    * “Ann” leaves the table
00:05    * 1 hidden event
"""  # fmt: skip
    assert "15:30  Vera: A trap. (undone; private)\n" in transcript(gm)
    assert transcript(gm, chapter=roof, format="markdown") == """\
# Friday night

## The roof

*Friday, May 2, 2031 (UTC)*

- 16:05 An earlier event is undone. Ann: 2a10>=1 (force the door): [8,3] → 1 success against DC 1, success
- 16:05 “Ann” leaves the table
"""  # fmt: skip


def test_each_format_and_language_tells_the_same(evening):
    _, bob, _ = evening
    undone = dict(zip(LOCALES, ("undone", "已撤销", "已撤銷", "отменено"), strict=True))
    for locale in LOCALES:
        answers = {
            name: bob.send("GET", "/transcript", None, {"Accept-Language": locale}, format=name)
            for name in FORMATS
        }
        assert [each.headers["content-type"] for each in answers.values()] == [
            f"text/{name}; charset=utf-8" for name in ("plain", "markdown", "html", "plain")
        ]
        plain, markdown, html, for_colouring = (each.text for each in answers.values())
        assert for_colouring.count(undone[locale]) == 3
        assert f'<html lang="{locale}">' in html
        pages = Page(COMMONMARK.render(markdown)), Page(html.partition("<body>")[2])
        assert [page.tags.count("s") for page in pages] == [plain.count(undone[locale])] * 2 == [3, 3]
        assert [page.text.split() for page in pages] == [re.sub(r" \* |==", " ", plain).split()] * 2


def test_bad_parameters_are_problems(group):
    refused(group.gm.send("GET", "/transcript", chapter="nothing"), 404)
    refused(group.gm.send("GET", "/transcript", format="pdf"), 422, pointer="/format")
    for zone in ("Mars/Olympus", "../UTC", "Europe"):
        refused(group.gm.send("GET", "/transcript", time_zone=zone), 422, pointer="/time_zone")


def test_it_shows_no_more_than_the_log(group):
    play_with_secrets(group)
    for caller in (group.gm, group.ann, group.bob, group.spectator):
        events = caller.get("/events", locale="en")["items"]
        lines = re.findall(
            r"^\d\d:\d\d    \* (?:The GM reveals an earlier event. )?(.*)", transcript(caller), re.MULTILINE
        )
        told = {re.sub(r" \((undone|private|undone; private)\)$", "", line) for line in lines}
        assert {line for line in told if not re.fullmatch(r"\d+ hidden events?", line)} == {
            re.sub(r"^Event \d+ is revealed. ", "", event["text"])
            for event in events[1:]
            if event["type"] not in ("hidden", "event.undone")
        }
        hidden = sum(int(count) for line in lines for count in re.findall(r"^(\d+) hidden", line))
        assert hidden == sum(event["type"] == "hidden" for event in events)
    assert not re.search("Spy|Wolf|Plot|Orphan", transcript(group.spectator).replace("“Spy” → “Traitor”", ""))


MARKUP = [
    *"\\`*_<>&~|#$@[]()!-+=.:\n\r\t \"'\x1b\u2028\u202e\xa0",
    *(
        "a",
        "1",
        "中",
        "[8,1]",
        "    ",
        "\n\n",
        "```",
        "---",
        "===",
        "&amp;",
        "&#60;",
        "<script>",
        "<!--",
        "</p>",
    ),
    *("[a](http://x.example)", "[8,1]: /x", "![a][b]", "<http://x.example>", "| a |\n| - |", "\n1. ", "**"),
]
typed = st.lists(st.sampled_from(MARKUP), min_size=1, max_size=8).map("".join).filter(str.strip)


@pytest.mark.parametrize("name", ["markdown", "html"])
@given(text=typed, writer=typed, undone=st.booleans(), locale=st.sampled_from(["en", "zh-Hant"]))
@example(text="\x1b", writer="\x1b", undone=True, locale="en")
@example(text="a\n\x1b\n===\n> b\n2) c\n:-\n\x1b", writer="“a” ", undone=True, locale="zh-Hant")
def test_users_text_stays_text(name, text, writer, undone, locale):
    words = words_for(locale)
    written, remarks = FORMATS[name](words), ["gone"] if undone else []
    entry = Entry(NOON, text, remarks, undone)
    document = (
        written.start(text) + written.chapter(text) + written.note(writer, entry) + written.event(entry)
    )
    page = Page(COMMONMARK.render(document) if name == "markdown" else document.partition("<main>")[2])

    clean, said_by = (on_one_line(each).strip() or "\ufffd" for each in (text, writer))
    said = words.about(said_by, clean)
    expected = [clean, clean, "12:00", words.aside(said, remarks), "12:00", words.aside(clean, remarks)]
    assert "".join(page.text.split()) == "".join("".join(expected).split())
    own = {"markdown": ["h1", "h2", "p", "ul", "li"], "html": ["h1", "h2", "p", "time", "p", "time"]}[name]
    assert [tag for tag in page.tags if tag not in ("br", "s", "b", "strong")] == own
    assert page.tags.count("b") + page.tags.count("strong") == 1


def test_a_note_cannot_forge_a_roll_in_plain_text():
    forged = "Hi\n12:00    * Ann: 1d20 → 20\u2028== The end ==\x1b[2J"
    lines = FORMATS["text"](words_for("en")).note("  * Ann", Entry(NOON, forged)).splitlines()
    assert lines == ["12:00  * Ann: Hi", "       12:00    * Ann: 1d20 → 20", "       == The end == [2J"]
