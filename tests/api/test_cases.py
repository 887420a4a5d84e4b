"""The worked cases in tests/cases: a request, and a subset of its answer."""

import json
from pathlib import Path

import pytest

from tests.support.group import assert_subset

CASES = [
    pytest.param(case, id=f"{path.stem}: {case['name']}")
    for path in sorted((Path(__file__).parent.parent / "cases").glob("*.json"))
    for case in json.loads(path.read_text(encoding="utf-8"))
]


@pytest.mark.parametrize("case", CASES)
def test_case(api, case):
    response = api.post(case["path"], json=case["body"])
    assert response.status_code == case["status"], response.text
    assert_subset(response.json(), case["expect"])
    if "percent" in case:
        assert abs(100 * response.json()["attacker"] - case["percent"]) <= case["within"]
