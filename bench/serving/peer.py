"""Typed rolls beside rpg-dice-roller on Express. It is installed from npm when this part is first run."""

import subprocess
from collections.abc import Iterable, Iterator
from pathlib import Path
from statistics import median

from bench.serving.rig import CHECK, Load, listening, request_line, rollwright, yardstick
from bench.serving.throughput import interleaved, median_ratio
from bench.serving.typed_rolls import Typed, bcdice_lines, command_lines, mixed_rolls, short_rolls
from rollwright.games.aspects.rules import ladder
from rollwright.games.aspects.rules.contests import Contest, Side
from rollwright.games.d10.rules.checks import Check, OpposedCheck
from rollwright.games.d10.rules.pools import Pool
from rollwright.games.plain.notation.writing import plain_notation
from rollwright.games.plain.rules import PlainRoll
from rollwright.notation.reading import read_command
from rollwright.shapes import Shape
from rollwright.text.rolls import signed

FOLDER = Path(__file__).with_name("express")


def _pool(pool: Pool) -> str:
    return f"{pool.pool}d10!>={pool.again}>=8{signed(pool.bonus_successes - pool.lost_successes)}"


def _side(side: Side) -> str:
    ranks = [side.effective_rank, *(helper.rank for helper in side.helpers)]
    return "+".join(map(ladder.notation_of, ranks)) + signed(side.modifier)


def _sides_and_target(request: Shape) -> tuple[list[str], int | None]:
    """The same dice in the peer's notation, which has neither opposed rolls nor a target for a total."""
    match request:
        case PlainRoll():
            return [plain_notation(request.replace(comparison=None))], request.target
        case Check():
            return [_pool(request)], request.dc
        case OpposedCheck():
            return [_pool(request.active), _pool(request.passive)], None
        case Contest(defender=Side() as defender, number_to_meet=None):
            return [_side(request.attacker), _side(defender)], None
        case Contest():
            return [_side(request.attacker)], request.number_to_meet
    raise TypeError(request)


def peer_lines(rolls: Iterable[Typed]) -> Iterator[str]:
    for roll in rolls:
        command = read_command(roll.text)
        sides, target = _sides_and_target(command.request)
        yield request_line("/roll", {"sides": sides, "target": target, "label": command.label})


def measure(sqlite_url: str, rounds: int, seconds: int) -> Iterator[tuple[str, str, str, bool]]:
    if not (FOLDER / "node_modules").is_dir():
        subprocess.run(["npm", "ci", "--silent", "--ignore-scripts", "--no-audit"], cwd=FOLDER, check=True)
    express = ["env", "NODE_ENV=production", "node", str(FOLDER / "server.js")]
    with yardstick() as bare_port, listening(express) as peer_port, rollwright(sqlite_url) as server:
        for name, rolls in (("short", short_rolls()), ("mixed", list(mixed_rolls()))):
            loads = {
                "bare": Load(bare_port, [request_line("/echo", CHECK)]),
                "by Express": Load(peer_port, list(peer_lines(rolls))),
                "by our route": Load(server.port, command_lines(rolls)),
                "by BCDice": Load(server.port, bcdice_lines(rolls)),
            }
            loads["by Express"].run(3 * seconds)  # until Node has compiled what is hot
            results = interleaved(loads, rounds, seconds)
            bare = results.pop("bare")
            for way, runs in results.items():
                figure = f"{median_ratio(runs, bare):.2f} ({median(run.rate for run in runs):,.0f} a second)"
                if way != "by Express":
                    figure += f"; {median_ratio(runs, results['by Express']):.2f} times Express"
                errors = sum(run.errors for run in runs)
                figure += f", {errors} errors" if errors else ""
                yield f"Beside the peer: typed rolls, {name}, {way}", figure, "no errors", not errors
