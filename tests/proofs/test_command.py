import socket

import pytest

from tests.proofs.logs import long_export
from tests.proofs.rolls import COMMITTED
from tests.support.group import CHECKS, Group
from tests.support.servers import run_cli


def failed(run, reason):
    assert (run.returncode, run.stdout) == (1, "")
    [line] = run.stderr.splitlines()
    assert reason in line


def test_a_sound_file_exits_with_0_and_counts_its_rolls(evening, tmp_path):
    (tmp_path / "export.json").write_bytes(evening.raw)
    run = run_cli("verify", tmp_path / "export.json")
    assert (run.returncode, run.stderr) == (0, "")
    assert evening.export["table"]["commitment"] in run.stdout
    assert f"Rolls checked: {COMMITTED - 1}\nRolls not checked: 1 hidden, 1 physical\n" in run.stdout


def test_the_first_bad_event_is_named(evening):
    for name in ("d10.opposed_check", "last"):
        evening.event(name)["data"]["result"]["margin"] = 99
    run = run_cli("verify", "-", stdin=evening.encoded().decode())
    failed(run, f"Event {evening.seqs['d10.opposed_check']} is bad: /data/result/margin is 99")


def test_what_cannot_be_read_gets_one_line(evening, tmp_path):
    (tmp_path / "cut.json").write_bytes(evening.raw[:-500])
    failed(run_cli("verify", tmp_path / "cut.json"), "cut short")
    failed(run_cli("verify", tmp_path / "none.json"), "No such file")


@pytest.mark.slow
def test_a_long_log_shows_progress():
    run = run_cli("verify", "-", stdin=b"".join(long_export(5000)).decode())
    assert (run.returncode, run.stderr) == (0, "Checked 5,000 of 5,001 events\n")


def test_a_table_is_checked_by_its_url(sqlite_server):
    gm = Group(sqlite_server.http).gm
    gm.post(CHECKS, {"pool": 5})
    url = sqlite_server.url + gm.base
    for run in (
        run_cli("verify", url, "--token", gm.token),
        run_cli("verify", f"{url}/export", token=gm.token),
    ):
        assert run.returncode == 0, run.stderr
        assert "Rolls checked: 1\n" in run.stdout
    failed(run_cli("verify", url), "ROLLWRIGHT_TOKEN")
    failed(run_cli("verify", url, token="rw_wrong"), "401: \"Send a member's token")


def test_a_server_that_is_down_gets_one_line():
    with socket.socket() as silent:
        silent.bind(("127.0.0.1", 0))
        url = f"http://127.0.0.1:{silent.getsockname()[1]}/v1/tables/1"
        failed(run_cli("verify", url, token="rw_any"), "Cannot download")
