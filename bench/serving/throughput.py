"""Requests a second, as a share of the yardstick's."""

from collections.abc import Iterator
from statistics import median

from bench.serving.rig import CHECK, Load, Result, request_line, rollwright, yardstick
from bench.serving.typed_rolls import bcdice_lines, command_lines, mixed_rolls, short_rolls
from tests.support.d10 import PISTOL, Character, Combat, sheet
from tests.support.group import CHECKS, Group

# A new character: nine attributes, eight skills, three specialties, two feats, armour and two weapons.
SHEET = sheet(
    strength=2,
    dexterity=4,
    stamina=2,
    intelligence=2,
    perception=3,
    resolve=1,
    presence=1,
    manipulation=1,
    composure=2,
    athletics=3,
    brawl=2,
    firearms=3,
    stealth=2,
    medicine=3,
    science=3,
    empathy=2,
    socialize=2,
    specialties={"athletics": ["攀爬", "游泳"], "firearms": ["手槍"]},
    abilities=[
        {"name": "Quick", "level": 3, "bonuses": [{"to": "initiative", "amount": 3, "type": "feat"}]},
        {"name": "Night eyes", "level": 2, "description": "Sees in dim light."},
        {"name": "Vest", "bonuses": [{"to": "armor", "amount": 2}]},
    ],
    weapons=[PISTOL, {"name": "Knife", "kind": "melee", "damage": 1}],
)
SHEET_CHECK = {"sheet": SHEET, "traits": ["dexterity", "athletics"], "specialty": "攀爬", "dc": 3}
STURDY = SHEET | {
    "abilities": [*SHEET["abilities"], {"name": "Huge", "bonuses": [{"to": "health", "amount": 10_000}]}]
}
FIREBALL = {
    "name": "Fireball",
    "kind": "spell",
    "use": {
        "check": {"traits": ["intelligence", "science"], "dice": "4", "most": "intelligence + science + 4"},
        "area": True,
        "save": "reflex",
        "damage": [{"amount": "margin", "types": ["fire"]}],
        "inflicts": [{"condition": "burning", "amount": "margin / 2"}],
    },
}
STORED_ROLL = "A stored roll, SQLite, 100 tables"
STORED_ATTACK = "A stored attack, SQLite, 100 tables, against a stored roll"


def attack_line(group: Group) -> str:
    """A player shoots a private NPC in a combat of four. Every hit still wounds it."""
    player = group.ann
    heroes = [Character(player, SHEET) for _ in range(3)]
    foe = Character(group.gm, STURDY, npc=True, visibility="private")
    Combat(group.gm, [*heroes, foe])
    return request_line(f"{heroes[0].path}/attacks", {"defender": foe.id, "weapon": PISTOL["name"]}, player)


def use_line(group: Group) -> str:
    """A player's fireball on 10 private NPCs in a combat, each of which saves."""
    mage = Character(group.ann, SHEET | {"abilities": [*SHEET["abilities"], FIREBALL]})
    foes = [Character(group.gm, STURDY, npc=True, visibility="private") for _ in range(10)]
    Combat(group.gm, [mage, *foes])
    body = {"ability": FIREBALL["name"], "targets": [foe.id for foe in foes]}
    return request_line(f"{mage.path}/uses", body, group.ann)


def measure_uses(database_url: str, rounds: int, seconds: int) -> Iterator[tuple[str, str, str, bool]]:
    with rollwright(database_url) as server:
        server.http.event_hooks = {}
        loads = {
            name: Load(server.port, [line(Group(server.http)) for _ in range(20)])
            for name, line in (("attack", attack_line), ("use", use_line))
        }
        runs = interleaved(loads, rounds, seconds)
    cost = median_ratio(runs["attack"], runs["use"])
    errors = sum(run.errors for each in runs.values() for run in each)
    figure = f"{cost:.1f} stored attacks ({median(run.rate for run in runs['use']):,.0f} a second)"
    figure += f", {errors} errors" if errors else ""
    yield "A stored use on 10 targets, SQLite", figure, "at most 4", cost <= 4 and not errors


def interleaved(loads: dict[str, Load], rounds: int, seconds: int) -> dict[str, list[Result]]:
    for load in loads.values():
        load.run(1)  # warms caches and connections
    results: dict[str, list[Result]] = {name: [] for name in loads}
    for _ in range(rounds):
        for name, load in loads.items():
            results[name].append(load.run(seconds))
    return results


def median_ratio(runs: list[Result], against: list[Result]) -> float:
    """Each run is set against its own round's, so that drift in the machine cancels."""
    return median(run.rate / other.rate for run, other in zip(runs, against, strict=True))


def measure(
    sqlite_url: str, postgres_url: str, rounds: int, seconds: int
) -> Iterator[tuple[str, str, str, bool]]:
    with (
        yardstick() as bare_port,
        rollwright(sqlite_url) as on_sqlite,
        rollwright(postgres_url) as on_postgres,
    ):
        check = [request_line("/v1/d10/checks", CHECK)]
        batch = [request_line("/v1/d10/checks/batch", {"checks": [CHECK] * 100})]
        sqlite_rolls, postgres_rolls = (
            [request_line(CHECKS, CHECK, Group(server.http).gm) for _ in range(100)]
            for server in (on_sqlite, on_postgres)
        )
        attacks = [attack_line(Group(on_sqlite.http)) for _ in range(100)]
        sheet_check = [request_line("/v1/d10/sheet-checks", SHEET_CHECK)]
        # name: the load, the checks in a request, and the least share of the yardstick
        shares = {
            "A check of 10 dice": (Load(on_sqlite.port, check), 1, 1.10),
            "A batch of 100 checks, in checks": (Load(on_sqlite.port, batch), 100, 4.0),
            "A check from a sheet": (Load(on_sqlite.port, sheet_check), 1, 0.50),
            "Typed rolls, short": (Load(on_sqlite.port, command_lines(short_rolls())), 1, 0.85),
            "Typed rolls, short, by BCDice": (Load(on_sqlite.port, bcdice_lines(short_rolls())), 1, 0.85),
            "Typed rolls, mixed": (Load(on_sqlite.port, command_lines(mixed_rolls())), 1, 0.85),
            "Typed rolls, mixed, by BCDice": (Load(on_sqlite.port, bcdice_lines(mixed_rolls())), 1, 0.85),
            "A stored roll, SQLite, one table": (Load(on_sqlite.port, sqlite_rolls[:1]), 1, 0.35),
            STORED_ROLL: (Load(on_sqlite.port, sqlite_rolls), 1, 0.35),
            STORED_ATTACK: (Load(on_sqlite.port, attacks), 1, 0.50),
            "A stored roll, PostgreSQL, one table": (Load(on_postgres.port, postgres_rolls[:1]), 1, 0.0),
            "A stored roll, PostgreSQL, 100 tables": (Load(on_postgres.port, postgres_rolls), 1, 0.22),
        }
        crowds = {
            "200 connections, checks": Load(on_sqlite.port, check, 200),
            "200 connections, stored rolls, SQLite": Load(on_sqlite.port, sqlite_rolls, 200),
            "200 connections, stored rolls, PostgreSQL": Load(on_postgres.port, postgres_rolls, 200),
        }
        loads = {"bare": Load(bare_port, [request_line("/echo", CHECK)])}
        results = interleaved(
            loads | {name: load for name, (load, _, _) in shares.items()} | crowds, rounds, seconds
        )

    yield "The yardstick", f"1.00 ({median(run.rate for run in results['bare']):,.0f} a second)", "", True
    for name, (_, checks, least) in shares.items():
        share, errors = (
            checks * median_ratio(results[name], results[STORED_ROLL if name == STORED_ATTACK else "bare"]),
            sum(run.errors for run in results[name]),
        )
        rate = checks * median(run.rate for run in results[name])
        figure = f"{share:.2f} ({rate:,.0f} a second)" + (f", {errors} errors" if errors else "")
        yield name, figure, f"at least {least:.2f}" if least else "", share >= least and not errors
    for name in crowds:
        runs = results[name]
        spread, errors = max(run.p99 / run.p50 for run in runs), sum(run.errors for run in runs)
        usual = median(run.p50 for run in runs)
        figure = f"p99 at worst {spread:.1f} times the median of {usual:.0f} ms; {errors} errors"
        yield name, figure, "under 3; no errors", spread < 3 and not errors
