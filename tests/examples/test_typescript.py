import os
import re
import shutil
import subprocess
from pathlib import Path

import pytest

from rollwright import Client
from tests.tour import API_KEY

ROOT = Path(__file__).parents[2]

# tsc reports an expected error that does not come, so these show that the types are not `any`.
MISUSES = """
import type { components } from "./api.js";
import { isKnown } from "./events.js";
type Shapes = components["schemas"];
export const least: Shapes["TableCheck"] = { pool: 7 };
// @ts-expect-error
export const misspelt: Shapes["TableCheck"] = { pool: 7, agian: 9 };
// @ts-expect-error
export const unchecked = (problem: Shapes["Problem"]) => problem.violations.length;
export const newer: Shapes["Action"]["status"] = "a status of the future";

export function narrowed(event: Shapes["Event"] | Shapes["HiddenEvent"]): number | undefined {
  if (!isKnown(event)) return;
  // @ts-expect-error
  if (event.type === "d10.chek") return;
  // @ts-expect-error
  if (event.type === "d10.check") return event.data.results;
  // @ts-expect-error
  if (event.type === "d10.extended_action.rolled") return event.data.action.remaining;
  if (event.type === "aspects.conflict.round") return event.data.conflict.version;
}
"""


@pytest.fixture
def project(node_modules, tmp_path):
    """A copy, so that nothing is generated in the repository."""
    (tmp_path / "node_modules").symlink_to(node_modules)
    (tmp_path / "openapi").symlink_to(ROOT / "openapi")
    shutil.copy(ROOT / "package.json", tmp_path)
    shutil.copytree(ROOT / "examples/typescript", tmp_path / "examples/typescript")
    return tmp_path


def test_it_compiles_strictly_and_plays(project, keyed_server):
    (project / "examples/typescript/misuses.ts").write_text(MISUSES)
    ran = subprocess.run(
        ["npm", "run", "example", "--", keyed_server.url],
        cwd=project,
        env=os.environ | {"ROLLWRIGHT_API_KEY": API_KEY, "npm_config_update_notifier": "false"},
        capture_output=True,
        text=True,
        timeout=300,
    )
    assert ran.returncode == 0, ran.stdout + ran.stderr
    assert (project / "examples/typescript/dist/misuses.js").exists()

    with Client(keyed_server.url, API_KEY) as client:
        table = client.table(re.search(r"Table (\w+)", ran.stdout)[1])
        [check], [action] = table.iter_events(type="d10.check"), table.iter_actions()
    assert "Rolled " + " ".join(str(die["face"]) for die in check.data["result"]["dice"]) in ran.stdout
    dice = len(check.data["result"]["dice"])
    assert f"So far: GM opens Friday night; A check of {dice} dice; Work on Write a novel" in ran.stdout
    assert ran.stdout.splitlines()[-2:] == [
        f"Week {action.periods_elapsed}: {action.successes} of 15, {action.status}",
        "One more week: action_not_active",
    ]
