"""How the time to read a pasted sheet grows with its length. A ratio of 4 is linear."""

import time
from timeit import repeat

from rollwright.games.d10.reader.sheets import read_sheet
from tests.d10.test_whole_sheets import CREATURE, FILLED_IN

LIMIT = 50_000
# Each part is repeated until the parts fill the length in equal shares.
TEXTS = {
    "whole sheets": [FILLED_IN],
    "bestiary's blocks": [CREATURE],
    "one line of traits": ["力量3 敏捷2 "],
    "a feat on each line": ["Feats:\n", "死硬2\n"],
    "weapons above their details": ["Weapons:\n", "Axe 3L, ", "\ndamage 3L"],
}


def milliseconds(text: str) -> float:
    return 1000 * min(repeat(lambda: read_sheet(text), timer=time.process_time, number=1, repeat=3))


print(f"An ordinary sheet of {len(FILLED_IN)} characters: {milliseconds(FILLED_IN):.1f} ms\n")
print("| Text | A quarter of the limit | At the limit | Ratio |\n|---|---|---|---|")
for name, parts in TEXTS.items():
    quarter, whole = (
        milliseconds("".join(each * (length // len(parts) // len(each)) for each in parts))
        for length in (LIMIT // 4, LIMIT)
    )
    print(f"| {name} | {quarter:.0f} ms | {whole:.0f} ms | {whole / quarter:.1f} |")
