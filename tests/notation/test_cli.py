"""`rollwright roll`, and what may be imported without a server or a parser."""

import json
import os
import subprocess
import sys

import pytest

from tests.support.servers import ROLLWRIGHT, run_cli

SERVER = {"fastapi", "starlette", "sqlalchemy", "numpy"}


@pytest.mark.slow
def test_it_answers_as_the_api_does_with_no_database(api, tmp_path):
    options = ("--seed", "x", "--locale", "zh-TW", "--json")
    done = run_cli("roll", "7a10+2>=3", "爬牆", *options, database_url=f"sqlite:///{tmp_path / 'x.db'}")
    body = {"text": "7a10+2>=3 爬牆", "seed": "x", "locale": "zh-TW"}
    assert json.loads(done.stdout) == api.post("/v1/commands", json=body).json()
    assert list(tmp_path.iterdir()) == []


@pytest.mark.slow
@pytest.mark.parametrize(
    ("arguments", "status", "printed"),
    [
        (["-d4+5", "--faces", "3"], 0, "-1d4+5: -3[3]+5 → 2\n"),
        (["-2d6kh1", "--faces", "3, 4"], 0, "-2d6kh1: -4[(3),4] → -4\n"),
        (["odds 1a11>=1"], 0, "success: 30.0%"),
        (["1d0"], 1, "rollwright: A die has 1 to 10000 sides (at character 3). Example: 2d6+3\n"),
        (["2d6", "--faces", "3"], 1, "got 1: roll 1d6 more"),
        (["2d6", "--faces", "x"], 2, "List whole numbers"),
        (["2d6", "--sed", "x"], 2, "There is no option --sed"),
    ],
)
def test_it_prints_a_line_or_the_fault(arguments, status, printed):
    done = run_cli("roll", *arguments, "--locale", "en")
    assert done.returncode == status
    assert printed in (done.stderr if status else done.stdout)


def test_it_speaks_the_systems_language_in_utf8():
    settings = {"LC_ALL": "ru_RU.UTF-8", "PYTHONIOENCODING": "cp1252"}
    done = subprocess.run([ROLLWRIGHT, "roll", "d1>=1"], env=os.environ | settings, capture_output=True)
    assert done.stdout.decode() == "1d1>=1: 1[1] → 1, успех\n"


@pytest.mark.parametrize(
    ("code", "unwanted"),
    [
        (
            "import rollwright.notation.answers, rollwright.tables.models.commands",
            SERVER | {"rollwright.notation.parser", "babel"},
        ),
        (
            "from rollwright.cli import cli; cli(['roll', 'd6', '--locale', 'en'], standalone_mode=False)",
            SERVER,
        ),
    ],
)
def test_nothing_heavy_is_loaded(code, unwanted):
    script = f"{code}; import sys; print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", script], capture_output=True, encoding="utf-8", check=True)
    assert unwanted.isdisjoint(loaded.stdout.split())
