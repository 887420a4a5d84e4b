import socket
from importlib.metadata import version

import pytest
from alembic import command

from rollwright.store.engines import open_engine
from rollwright.store.migrations import alembic_config, upgrade
from rollwright.store.urls import parse_url
from tests.support.group import Caller, Group, refused
from tests.support.postgres import empty_database, free_port
from tests.support.servers import Server, run_cli


def one_line(finished):
    assert finished.returncode == 1
    [line] = finished.stderr.splitlines()
    return line


def test_the_migrations_build_the_models_schema(database_url):
    upgrade(parse_url(database_url))
    engine = open_engine(parse_url(database_url), writes=True)
    with engine.begin() as connection:
        command.check(alembic_config(connection))  # raises on any difference
        if engine.dialect.name == "sqlite":
            pragmas = [
                connection.exec_driver_sql(f"PRAGMA {name}").scalar()
                for name in ("journal_mode", "synchronous")
            ]
            assert pragmas == ["wal", 2]
    engine.dispose()


@pytest.mark.slow
def test_serve_prints_where_it_is_and_no_password(new_database):
    url = parse_url(new_database("postgres"))
    password = url.password or "hunter2"
    with Server(
        url.set(drivername="postgres", password=password).render_as_string(False), "--workers", "2"
    ) as server:
        assert Group(server.http).seq == 1
        assert f"Docs: {server.url}/docs" in server.log
        assert url.database in server.log
        assert f":{password}@" not in server.log


def test_the_default_database_is_in_the_users_data_folder(tmp_path, monkeypatch):
    home = tmp_path / "дом 100%?"
    monkeypatch.setenv("HOME", str(home))
    monkeypatch.delenv("XDG_DATA_HOME", raising=False)
    with Server("") as server:
        [database] = home.rglob("rollwright.db")
        assert str(database) in server.log
        assert database.stat().st_mode & 0o077 == 0


def test_a_database_from_a_newer_release_is_left_alone(database_url):
    upgrade(parse_url(database_url))
    engine = open_engine(parse_url(database_url), writes=True)
    with engine.begin() as connection:
        connection.exec_driver_sql("UPDATE alembic_version SET version_num = '9999'")
    engine.dispose()
    assert "newer release" in one_line(run_cli("serve", "--port", 0, database_url=database_url))


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        (
            {"database_url": "postgresql://me:hunter2@127.0.0.1:{port}/x?password=hunter2"},
            "Cannot use the database",
        ),
        ({"database_url": "postgresql://me:a@hunter2@127.0.0.1:{port}/x"}, "%40"),
        ({"database_url": "mysql://me:hunter2@127.0.0.1:{port}/x"}, "ROLLWRIGHT_DATABASE_URL"),
        ({"database_url": "hunter2"}, "ROLLWRIGHT_DATABASE_URL"),
        ({"database_url": "sqlite:///{folder}/new", "rate_limit": "lots"}, "1200/minute"),
        ({"database_url": "sqlite:///{folder}/new", "trusted_proxies": "*"}, "ROLLWRIGHT_TRUSTED_PROXIES"),
        ({"database_url": "sqlite://"}, "name a file"),
        ({"database_url": "sqlite:///{folder}"}, "Cannot use the database"),
        ({"database_url": "sqlite:///{folder}/text"}, "not a database"),
        ({"database_url": "sqlite:///{folder}/new", "api_keys": " , "}, "ROLLWRIGHT_API_KEYS"),
        ({"database_url": "sqlite:///{folder}/new", "feed_notify": "perhaps"}, "ROLLWRIGHT_FEED_NOTIFY"),
    ],
)
def test_a_bad_setting_gets_one_clear_line(tmp_path, settings, cause):
    (tmp_path / "text").write_text("Not a database at all.\n" * 50)
    filled = {name: value.format(port=free_port(), folder=tmp_path) for name, value in settings.items()}
    line = one_line(run_cli("serve", "--port", 0, **filled))
    assert cause in line
    assert "hunter2" not in line


@pytest.mark.slow
def test_a_database_that_cannot_hold_every_script_is_refused(postgres_server):
    with empty_database(postgres_server(), "ENCODING 'LATIN1' LOCALE 'C' TEMPLATE template0") as url:
        assert "LATIN1" in one_line(run_cli("serve", "--port", 0, database_url=url))


def test_a_port_in_use_gets_one_clear_line(new_database):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        finished = run_cli("serve", "--port", taken.getsockname()[1], database_url=new_database("sqlite"))
    assert "--port" in one_line(finished)


def test_the_operator_lists_tables_replaces_a_lost_token_and_deletes(database_url):
    def admin(*arguments, stdin=""):
        return run_cli("admin", *arguments, stdin=stdin, database_url=database_url)

    with Server(database_url) as server:
        group = Group(server.http, name="無限\x1b[2J\n\x9b")
        assert admin("tables").stdout.split() == [
            group.id,
            group.gm.get()["created_at"][:10],
            group.gm.get()["created_at"][:10],
            "1",
            "0.003",
            '"無限\\u001b[2J\\n\\u009b"',
        ]

        gm = Caller(server.http, group.id, admin("token", group.id).stdout.strip())
        refused(group.gm.send("GET"), 401)
        assert gm.get("/events/2")["member_id"] is None
        assert "no such table" in one_line(admin("token", "nothing"))

        assert admin("delete", group.id, stdin="n\n").returncode == 1
        assert gm.get("/members/me")["role"] == "gm"
        assert admin("delete", group.id, "--yes").returncode == 0
        refused(gm.send("GET"), 401)


def test_it_tells_its_version():
    assert run_cli("--version").stdout == f"rollwright {version('rollwright')}\n"
