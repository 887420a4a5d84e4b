"""Other tests fork `rollwright` after its imports. A new process must import what each command needs."""

import pytest

from tests.support.group import CHECKS, Group
from tests.support.servers import ROLLWRIGHT, Server, run_cli


@pytest.mark.slow
def test_the_commands_work_in_a_new_process(new_database, tmp_path):
    def printed(*arguments):
        finished = run_cli(*arguments, program=[ROLLWRIGHT], database_url=url)
        assert finished.returncode == 0, finished.stderr
        return finished.stdout

    url, export = new_database("sqlite"), tmp_path / "export.json"
    assert "up to date" in printed("db", "upgrade")
    with Server(new_database("sqlite"), program=[ROLLWRIGHT]) as server:
        gm = Group(server.http, name="Cold").gm
        gm.post(CHECKS, {"pool": 3})
        export.write_bytes(gm.send("GET", "/export").content)
    printed("verify", export)
    printed("admin", "import", export)
    assert '"Cold"' in printed("admin", "tables")
