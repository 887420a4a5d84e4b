"""Playing one game at two tables that differ only in their secrets, to compare what a member gets."""

import json
import re
from itertools import count

from rollwright.tables import lifecycle, outcome_rows


def fix_the_dice(monkeypatch):
    numbers = count()
    for module in (outcome_rows, lifecycle):
        monkeypatch.setattr(module, "new_secret", lambda: bytes([next(numbers)]) * 32)


def without_ids_and_times(seen):
    ids = {}
    text = re.sub(
        r"(?<![\w.])[0-9a-f]{12,32}\b",
        lambda found: ids.setdefault(found[0], f"id{len(ids)}"),
        json.dumps(seen),
    )
    return json.loads(re.sub(r"\d{4}-\d\d-\d\dT[\d:.]+Z", "time", text))
