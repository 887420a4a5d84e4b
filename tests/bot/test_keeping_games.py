"""The groups' games do not depend on a key that a backup lacks, and `serve` does not lay them open."""

from itertools import count

import pytest

from tests.support.apps import app_client
from tests.support.bots import Bot, bot_environment, settings_for
from tests.support.commands import printed_by
from tests.support.group import refused
from tests.support.platforms.telegram import Telegram
from tests.support.servers import Server, run_cli

MESSAGE_IDS = count(1)


def ask_a_new_bot(folder, text, **settings):
    folder.mkdir(exist_ok=True)
    with Telegram() as telegram, Bot(folder, **settings_for(telegram=telegram), **settings) as bot:
        bot.wait_for_line("as @RollBot")
        return telegram.ask(100, 101, text, message_id=next(MESSAGE_IDS)), bot


def chat(folder, text, **settings):
    return run_cli("chat", stdin=text, env=bot_environment(folder, **settings))


def tables_of(client, key):
    return client.get("/v1/tables", headers={"Authorization": f"Bearer {key}"}).json()["items"]


@pytest.mark.slow
def test_a_backup_is_enough_to_go_on_playing(database_url, tmp_path):
    ask_a_new_bot(tmp_path / "old", "/st str7")
    chat(tmp_path / "old", ".st str7")
    printed_by(f"sqlite:///{tmp_path}/old/rollwright/rollwright.db", "db", "backup", tmp_path / "backup.db")
    printed_by(database_url, "db", "restore", tmp_path / "backup.db")

    reply, bot = ask_a_new_bot(tmp_path / "new", "/st show", database_url=database_url)
    assert "Strength 7" in reply and "go on under the present one: 1" in bot.log
    assert "Strength 7" in chat(tmp_path / "new", ".st show", database_url=database_url).stdout
    assert (
        "Strength 7"
        in chat(tmp_path / "new", ".st show", database_url=database_url, bot_key="another").stdout
    )


def test_a_channels_earlier_tables_go_to_the_new_key_too(database_url, tmp_path):
    chat(tmp_path, ".gm\n.st str7\n.table new Second", database_url=database_url, bot_key="lost")
    assert "Strength 7" in chat(tmp_path, ".gm\n.table 1\n.st show", database_url=database_url).stdout


def test_another_programs_channels_are_not_taken(new_database, tmp_path):
    url = new_database("sqlite")
    chat(tmp_path, ".st str7", database_url=url, bot_key="theirs")
    with app_client(url, api_keys="theirs") as client:
        finished = chat(tmp_path, ".st show", database_url=url)
        assert finished.returncode == 1 and "stop that server first" in finished.stderr
        finished = chat(tmp_path, ".st show", database_url=url, api_keys="theirs")
        assert finished.returncode == 0 and "Strength 7" not in finished.stdout
        assert len(tables_of(client, "theirs")) == 1


@pytest.mark.slow
def test_serve_is_as_closed_as_the_bot(tmp_path, monkeypatch):
    def assert_closed(server):
        refused(server.http.post("/v1/tables", json={"name": "T"}), 401)
        refused(server.http.post("/v1/d10/checks", json={"pool": 1}), 401)

    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path))
    chat(tmp_path, ".r d6")
    with Server("") as server:  # trying the terminal's chat closes nothing
        assert server.http.post("/v1/tables", json={"name": "T"}).status_code == 201
    _, bot = ask_a_new_bot(tmp_path, "/r d6")
    with Server("", "--workers", "2") as server:
        assert_closed(server)
        assert len(tables_of(server.http, bot.key)) == 1
        assert "bot.key" in server.log and bot.key not in server.log

    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path / "elsewhere"))
    with Server(f"sqlite:///{tmp_path}/rollwright/rollwright.db") as server:
        assert_closed(server)
