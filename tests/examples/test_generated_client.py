"""The client that openapi-python-client generates. It pins an older httpx, so it has its own environment."""

import os
import subprocess
from pathlib import Path

from tests.support.contract import operations
from tests.tour import API_KEY

ROOT = Path(__file__).parents[2]

PLAY = """
import sys
from generated import AuthenticatedClient, models as m
from generated.api.characters import create_character
from generated.api.events import list_events
from generated.api.rolls_at_a_table import roll_table_check
from generated.api.tables import create_table

url, key = sys.argv[1:]
client = AuthenticatedClient(url, key)
table = create_table.sync(client=client, body=m.NewTable(name="Generated")).table.id
wolf = m.NewCharacter(name="Wolf", aspects=[m.AspectInput(name="Fangs", rank=2)])
print(create_character.sync(table, client=client, body=wolf).aspects[0].current_rank)
event = roll_table_check.sync(table, client=client, body=m.TableCheck(pool=2, faces=[8, 9]))
print(event.data.result.successes)
print(roll_table_check.sync(table, client=client, body=m.TableCheck(pool=2, faces=[8])).code)
print(*(event.type_ for event in list_events.sync(table, client=client).items))
created, character, check = (event.to_dict() for event in list_events.sync(table, client=client).items)
print(m.KnownEventType(check["type"]).name, m.KnownD10Check.from_dict(check).data.result.dice[1].face)
print(m.KnownAspectsCharacterCreated.from_dict(character).data.character.name)
print(bool(m.KnownAspectsCharacterCreated.from_dict(character | {"data": {}}).data.character))
"""


def test_it_is_generated_whole_with_no_warning_and_plays(client_generator, tmp_path, keyed_server):
    options = ["--path", ROOT / "openapi/openapi.json", "--output-path", "generated", "--meta", "none"]
    made = subprocess.run(
        [client_generator / "openapi-python-client", "generate", "--fail-on-warning", *options],
        cwd=tmp_path,
        env=os.environ | {"PATH": f"{client_generator}{os.pathsep}{os.environ['PATH']}"},
        capture_output=True,
        text=True,
    )
    assert (made.returncode, made.stderr) == (0, "")
    assert {path.stem for path in tmp_path.glob("generated/api/*/[!_]*.py")} == operations().keys()
    played = subprocess.run(
        [client_generator / "python", "-c", PLAY, keyed_server.url, API_KEY],
        cwd=tmp_path,
        capture_output=True,
        text=True,
    )
    assert played.stdout.splitlines() == [
        "2",
        "2",
        "faces_mismatch",
        "table.created aspects.character.created d10.check",
        "D10_CHECK 9",
        "Wolf",
        "False",
    ], played.stderr
