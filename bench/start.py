"""How long a start takes, against importing httpx and pydantic and defining one model."""

import subprocess
import sys
import time
from statistics import median

ROUNDS = 15
BASELINE = "import httpx, pydantic\nclass Model(pydantic.BaseModel): number: int"
STARTS = {
    "`from rollwright import Client`": "from rollwright import Client",
    "`rollwright roll 7a10`": "from rollwright.cli import cli; cli(['roll', '7a10'])",
}


def seconds(program: str) -> float:
    started = time.perf_counter()
    subprocess.run([sys.executable, "-c", program], check=True, stdout=subprocess.DEVNULL)
    return time.perf_counter() - started


print("| Start | Times the baseline |\n|---|---|")
for name, program in STARTS.items():
    print(f"| {name} | {median(seconds(program) / seconds(BASELINE) for _ in range(ROUNDS)):.2f} |")
