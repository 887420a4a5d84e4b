"""No field's name and no backtick reaches a player, whichever sentence a refusal has."""

import re
from string import Formatter

import pytest

from rollwright.http.problems import problem_of
from rollwright.messages import Message
from rollwright.refusal import Error, Refusal
from rollwright.text.words import LOCALES, server_folders, words_for
from tests.support.group import CHECKS, Group, refused
from tests.translations import messages_by_folder


def shown(problem):
    return problem.get("for_people") or problem["text"]


@pytest.mark.slow
def test_no_sentence_of_the_server_shows_a_field():
    sentences = [each for folder in server_folders() for each in messages_by_folder()[folder] if "`" in each]
    assert len(sentences) > 50
    for template in sentences:
        places = [(name, spec) for _, name, spec, _ in Formatter().parse(template) if name]
        values = {name: "a_field" if f"`{{{name}}}`" in template else 2 for name, _ in places}
        refusal = Refusal(Error.invalid_request, Message(template, values))
        for locale in LOCALES:
            text = shown(problem_of(refusal, words_for(locale)).model_dump())
            without_commands = re.sub(r"[“«「]\.[^”»」]+", "", text)
            assert not re.search("`|[a-z]_[a-z]", without_commands), template


@pytest.mark.parametrize(
    ("path", "body", "expected"),
    [
        (CHECKS, {"pool": 1, "bonus_successes": -1}, "bonus successes: The number must be at least 0."),
        (CHECKS, {"pool": 1, "faces": [3]}, "Only a GM"),
        (CHECKS, {"pool": 1, "bonus_sucesses": 1}, "This cannot be done as it was entered"),
        ("/d10/extended-actions/gone/rolls", {}, "This is no longer at the table"),
    ],
)
def test_a_player_is_told_the_cause_and_a_program_the_field(api, path, body, expected):
    answer = Group(api).ann.send("POST", path, body, locale="en")
    problem = refused(answer, answer.status_code)
    assert problem["for_people"].startswith(expected)
    assert re.search("`|the id", problem["text"])
