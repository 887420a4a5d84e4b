"""A server with no API keys is open only as far as its operator meant."""

import re
from pathlib import Path

import pytest

from rollwright.asgi import create_app
from tests.support.apps import app_client
from tests.support.commands import failure_of, printed_by
from tests.support.group import CHECKS, Group, refused
from tests.support.servers import Server, run_cli


def make_table(http, origin, **headers):
    return http.post("/v1/tables", json={"name": "T"}, headers={"Origin": origin, **headers})


def test_only_pages_on_loopback_make_tables_and_other_routes_stay_open(sqlite_server):
    http, gm = sqlite_server.http, Group(sqlite_server.http).gm
    for origin in ("http://localhost:30000", "http://127.0.0.1", "https://[::1]:9", "http://vtt.localhost"):
        assert make_table(http, origin).status_code == 201
    for origin in (
        "https://vtt.example",
        "http://localhost.example",
        "http://127.0.0.1.example",
        "null",
        "",
        "//[",
    ):
        assert "ROLLWRIGHT_CORS_ORIGINS" in refused(make_table(http, origin), 403, "forbidden")["detail"]
    refused(make_table(http, "http://vtt.example:8000", Host="vtt.example:8000"), 403)
    page = {"Origin": "https://vtt.example"}
    refused(http.post("/v1/tables/import", json=gm.get("/export"), headers=page), 403)
    assert http.post("/v1/d10/checks", json={"pool": 1}, headers=page).status_code == 200
    assert gm.post(CHECKS, {"pool": 1}, page)["seq"] == 2


@pytest.mark.parametrize(
    ("settings", "others_too"),
    [
        ({"cors_origins": "https://Dice.example/"}, False),
        ({"public_url": "https://dice.example/under/a/path"}, False),
        ({"allow_keyless": True}, False),
        ({"cors_origins": "*"}, True),
        ({"api_keys": "key"}, True),
    ],
)
def test_the_operator_lets_a_site_make_tables(new_database, settings, others_too):
    headers = {"Host": "dice.example", "Authorization": "Bearer key"}
    with app_client(new_database("sqlite"), **settings) as client:
        assert make_table(client, "https://dice.example", **headers).status_code == 201
        assert make_table(client, "https://dice.exam", **headers).status_code == (201 if others_too else 403)


@pytest.mark.parametrize("published", ["", "8000", "0.0.0.0:8000"])
def test_listening_beyond_loopback_is_refused(new_database, published):
    settings = {"database_url": new_database("sqlite"), "publish": published}
    finished = run_cli("serve", "--host", "0.0.0.0", "--port", 0, **settings)
    assert finished.returncode == 1
    [line] = finished.stderr.splitlines()
    assert "ROLLWRIGHT_ALLOW_KEYLESS" in line


def test_it_is_allowed_with_keys_or_the_setting_or_as_compose_publishes_it(new_database):
    compose = (Path(__file__).parents[2] / "docker-compose.yml").read_text()
    [published] = set(re.findall(r"\$\{ROLLWRIGHT_PUBLISH:-(.*?)\}", compose))
    for settings in ({"api_keys": "key"}, {"allow_keyless": "true"}, {"publish": published}):
        with Server(new_database("sqlite"), "--host", "0.0.0.0", **settings) as server:
            assert make_table(server.http, server.url, Authorization="Bearer key").status_code == 201


def test_another_asgi_server_makes_no_table_beyond_loopback(api, new_database):
    url = "http://192.0.2.1/v1/tables"  # the test client only tells the app that it listens there
    assert "ROLLWRIGHT_ALLOW_KEYLESS" in refused(api.post(url, json={"name": "T"}), 403)["detail"]
    with app_client(new_database("sqlite"), allow_keyless=True) as client:
        assert client.post(url, json={"name": "T"}).status_code == 201


@pytest.mark.parametrize(
    ("name", "meant"),
    [
        ("ROLLWRIGHT_API_KEY", "API_KEYS"),
        ("rollwright_apikeys", "API_KEYS"),
        ("ROLLWRIGHT_KEYS", "API_KEYS"),
        ("ROLLWRITE_API_KEYS", "API_KEYS"),
        ("ROLLWRIGHT_BACKUP_DIR", "BACKUP_FOLDER"),
        ("ROLLWRIGHT_CORS_ORIGIN", "CORS_ORIGINS"),
        ("ROLLWRIGHT_DISCORD_BOT_TOKEN", "DISCORD_TOKEN"),
        ("ROLLWRIGHT_DB_URL", "DATABASE_URL"),
    ],
)
def test_a_near_miss_stops_the_start(name, meant, monkeypatch, tmp_path):
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path))
    monkeypatch.setenv(name, "hunter2")
    said = f"{name.upper()} is not a setting. Rename it to ROLLWRIGHT_{meant}, or unset it."
    assert failure_of("", "db", "upgrade") == failure_of("", "bot") == said
    with pytest.raises(ValueError, match=said):
        create_app()
    assert not list(tmp_path.iterdir())


def test_other_variables_do_not(new_database, monkeypatch):
    names = "TOKEN TEST_DATABASE_URL URL TABLE PORT DATABASE_PORT DATABASE_SERVICE_HOST API_KEYS API_KEY"
    for name in names.split():
        monkeypatch.setenv(f"ROLLWRIGHT_{name}", "x")
    monkeypatch.setenv("ROLLWRIGHT_CORS_ORIGIN", "")
    assert "up to date" in printed_by(new_database("sqlite"), "db", "upgrade")
