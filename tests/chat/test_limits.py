"""No message stalls a table: while it is locked, a command does bounded work, however long its text."""

import gc
import sys
from contextlib import contextmanager
from itertools import count, product

import pytest

from rollwright.chat.commands import COMMANDS
from rollwright.chat.table_chat import TableChat
from rollwright.engine.chat.commands import LONGEST_SHEET, USUAL_LONGEST
from tests.support.chat import Channel, chat_app
from tests.support.d10_chat import Party
from tests.support.group import CHARACTERS, D10_CHARACTERS

MOST_CALLS = 600_000
HAN = [chr(0x4E00 + 3 * at) for at in range(200)]
# What repeats to fill a command, and the words that may come before it.
FILLERS = ["str ", "力量", "a", "Mob 2,", "Mob和", "(", "1 ", "luck+", "@x ", "ﷺ", "a:", "x-", "\n力量+1"]
STARTS = {
    "st": ["show ", "del "],
    "npc": ["Zombie ", "Golem asp ", "del ", "alias Zombie "],
    "as": ["Lin .st ", "Lin .st show ", "Anya .asp set ", "Anya .atk Golem Running & "],
    "asp": ["set ", "show ", "del ", "weak "],
    "ww": ["str+"],
    "atk": ["Zombie "],
    "init": ["del ", "end "],
    "fight": ["add "],
}


@contextmanager
def counting_calls(counts):
    """Calls of functions stand for time, as they do not vary with the machine's load."""
    calls = count()
    gc.disable()  # a collection would add the finalizers of earlier requests and tests
    sys.setprofile(lambda *_: next(calls))
    try:
        yield
    finally:
        sys.setprofile(None)
        gc.enable()
        counts.append(next(calls) // 2)  # each call also returns


def full_table(channel, crowd):
    party = Party(channel)
    numbers = {f"{first}{second}": 1 for first, second in zip(HAN, reversed(HAN), strict=True)}
    sheet = {
        "custom": dict(list(numbers.items())[:199]),
        "meters": {f"{name}池": {"current": 1, "max": 2} for name in list(numbers)[:199]},
        "skills": {f"crafts:{name}": 1 for name in list(numbers)[:190]},
    }
    channel.table.patch(f"{D10_CHARACTERS}/{party.character()['id']}", {"sheet": sheet})
    party.ann = channel.person("Ann")
    party.ann(".asp set Anya: Running 2")
    for text in (".approve Anya", ".npc Golem asp Clay 3", ".fight Anya vs Golem", ".ri Zombie, Lin"):
        assert party.gm(text).types
    for path, made in ((D10_CHARACTERS, ".npc Mob str1"), (CHARACTERS, ".npc Herd asp Hoof 1")):
        original = party.gm(made)["events"][0]["data"]["character"]["id"]
        for _ in range(crowd // 50):
            channel.table.post(f"{path}/{original}/copies", {"count": 50})
    return party


def at_its_limit(name):
    longest = max(command.longest for _, command in COMMANDS.by_name[name])
    starts = ["", *STARTS.get(name, ())]
    for length, fillers in {longest: FILLERS[:2], USUAL_LONGEST: FILLERS}.items():
        for start, filler in product(starts, fillers):
            yield f".{name} " + (start + filler * length)[:length]


def sender_of(party, text):
    if text.startswith((".asp", ".def", ".guard", ".offer")):
        return party.ann
    return (
        party.lin if text.startswith((".st", ".ww", ".atk", ".buy", ".buff", ".weapon", ".ea")) else party.gm
    )


@pytest.fixture(scope="module")
def party(shared):
    return full_table(Channel(shared(chat_app, "sqlite")), crowd=500)


@pytest.fixture
def calls_under_the_lock(monkeypatch):
    counts, perform = [], TableChat.perform

    def counted(*arguments):
        with counting_calls(counts):
            perform(*arguments)

    monkeypatch.setattr(TableChat, "perform", counted)
    return counts


@pytest.mark.slow
@pytest.mark.parametrize("name", sorted(COMMANDS.by_name))
def test_a_command_at_its_limit_does_bounded_work_at_a_crowded_table(party, calls_under_the_lock, name):
    for text in at_its_limit(name):
        if sender_of(party, text)(text)["handled"]:
            assert calls_under_the_lock[-1] < MOST_CALLS, text[:60]
    assert calls_under_the_lock


@pytest.mark.slow
@pytest.mark.parametrize("name", sorted(COMMANDS.by_name.keys() - {"end"}))  # `.end` and words is chat
def test_past_its_limit_a_command_is_refused_unread(party, calls_under_the_lock, name):
    longest = max(command.longest for _, command in COMMANDS.by_name[name])
    for length in (longest + 1, 10 * LONGEST_SHEET):
        assert f"at most {longest:,} characters" in party.gm(f".{name} " + ("str," * length)[:length]).channel
    assert max(calls_under_the_lock) < 2000


def test_only_a_sheet_may_be_long(party):
    assert "at most 500 characters" in party.lin(".st show " + "力量" * 24_990).channel
    assert "at most 30 traits" in party.lin(".st show " + "力量" * 31).channel


@pytest.mark.slow
@pytest.mark.parametrize(
    "start", [".st ", ".npc Rat ", '.npc "Big rat" ', ".as Lin .st ", ".asp set ", ".npc Old ox asp "]
)
def test_a_long_sheet_is_read_before_the_table_is_locked(channel, calls_under_the_lock, start):
    padding, counts = "(an heirloom)" if "asp" in start else "Some words of a story.\n", []
    for repeats in (200, 2000):
        party = Party(Channel(channel.http))
        assert party.gm(f"{start}Stamina 2\n{padding * repeats}").types
        counts.append(calls_under_the_lock[-1])
    short, long = counts
    assert long < 1.5 * short


@pytest.mark.slow
@pytest.mark.parametrize("start", [".st ", ".asp set "])
@pytest.mark.parametrize("filler", [*FILLERS, "aspects:", "b 1 trump ", "a 1(", "2B\n", "a,b\n1,2\n"])
def test_reading_a_message_grows_with_its_length_alone(start, filler):
    counts = []
    for length in (1000, 1000, 8000):  # the first fills the caches
        with counting_calls(counts):
            COMMANDS.read_message(start + (filler * length)[:length])
    assert counts[2] < 10 * counts[1]
