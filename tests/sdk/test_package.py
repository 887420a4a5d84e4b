"""The TypeScript client as `npm pack` builds it, installed in a project of its own and used from Node.js."""

import json
import os
import re
import shutil
import subprocess
from pathlib import Path

import pytest

from rollwright import Client
from tests.support.receivers import shared_receiver
from tests.tour import API_KEY

ROOT = Path(__file__).parents[2]
SDK = "app/rollwright/sdk"


def run(*command, cwd, **variables):
    env = os.environ | {"ROLLWRIGHT_API_KEY": API_KEY, "npm_config_update_notifier": "false"} | variables
    ran = subprocess.run(command, cwd=cwd, env=env, capture_output=True, text=True, timeout=280)
    assert ran.returncode == 0, ran.stdout + ran.stderr
    return ran.stdout


@pytest.fixture(scope="module")
def compiled(node_modules, tmp_path_factory):
    """The folder of the example and of this folder's tests, once they have passed `tsc --strict`."""
    clone = tmp_path_factory.mktemp("clone")  # so that nothing is generated in the repository
    (clone / "node_modules").symlink_to(node_modules)
    (clone / "openapi").symlink_to(ROOT / "openapi")
    shutil.copytree(ROOT / SDK, clone / SDK, ignore=shutil.ignore_patterns("dist", "schema.ts"))
    run("npm", "pack", f"./{SDK}", cwd=clone)

    project = shutil.copytree(
        ROOT / "examples/typescript", clone / "project", ignore=shutil.ignore_patterns("dist", "node_modules")
    )
    shutil.copy(Path(__file__).with_name("client.test.ts"), project)
    (project / "package.json").write_text(json.dumps({"type": "module"}))
    run("npm", "install", "--offline", "--no-audit", *clone.glob("*.tgz"), cwd=project)
    run(node_modules / ".bin/tsc", cwd=project)
    return project / "dist"


def test_the_client(compiled, keyed_server):
    urls = {"ROLLWRIGHT_URL": keyed_server.url, "RECEIVER_URL": f"http://{shared_receiver().host}/unused"}
    said = run("node", "--test-reporter=tap", "client.test.js", cwd=compiled, **urls)
    assert re.search(r"^# pass [1-9]\d", said, re.MULTILINE)


def test_the_example(compiled, keyed_server):
    said = run("node", "novel.js", keyed_server.url, cwd=compiled)
    with Client(keyed_server.url, API_KEY) as client:
        table = client.table(re.search(r"Table (\w+)", said)[1])
        [check], [action] = table.iter_events(type="d10.check"), table.iter_actions()
    dice = check.data["result"]["dice"]
    assert "Rolled " + " ".join(str(die["face"]) for die in dice) in said
    assert f"So far: GM opens Friday night; A check of {len(dice)} dice; Work on Write a novel" in said
    assert said.splitlines()[-2:] == [
        f"Week {action.periods_elapsed}: {action.successes} of 15, {action.status}",
        "One more week: action_not_active",
    ]


def test_the_guide(compiled, sqlite_server):
    made = run("node", "examples/stairwell.js", sqlite_server.url, cwd=ROOT, ROLLWRIGHT_API_KEY="")
    guide = (ROOT / "docs/front-ends.md").read_text(encoding="utf-8")
    blocks = "".join(re.findall(r"^```js\n(.*?)^```", guide, re.DOTALL | re.MULTILINE))
    program = "const code = process.argv[2];\n" + blocks.replace("http://localhost:8000", sqlite_server.url)
    (compiled / "guide.js").write_text(program, encoding="utf-8")
    said = run("node", "guide.js", re.search(r"code: (\S+)", made)[1], cwd=compiled)
    assert re.search(r"Lin Mei: 8 health.*the turn of .*\nforbidden\nUnhurt\n.*Friday night", said, re.DOTALL)
