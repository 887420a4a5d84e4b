"""The lists of allowed operations, held to the real commands over a seeded walk through a table's states."""

import random
from collections import Counter
from functools import partial
from itertools import product

import pytest
from sqlalchemy import event

from rollwright.engine.game import games
from rollwright.engine.members import Member
from rollwright.engine.routes import declared_routes
from rollwright.engine.viewers import Viewer
from rollwright.games.aspects.characters.shapes import Character as AspectsCharacter
from rollwright.games.d10.characters.shapes import StoredCharacter
from rollwright.refusal import Refusal
from rollwright.tables.allowed import affected_resources, allowed_operations
from rollwright.tables.event_types import ALL_KINDS
from rollwright.tables.lifecycle import lock_table
from rollwright.tables.write_path import execute
from rollwright.validation import validated
from tests.support.apps import connected
from tests.support.d10 import PRICED, Character, Combat, Stored, effect
from tests.support.group import ACTIONS, CHARACTERS, CONFLICTS, Group

ASPECTS = [{"name": "Blade", "rank": 1}, {"name": "Fire", "rank": 1, "epic": True}]
SHEET = {"meters": {"Mana": {"current": 900, "max": 900}}, "effects": [effect("Luck")] * 50}


def moves_among(characters):
    return [{"character": each, "aspect": aspect["name"]} for each in characters for aspect in ASPECTS]


def bodies_for(name, resource, ids):
    """Bodies of which one is accepted if any is. `ids` has the table's resources by kind."""
    d10, aspects, owners = ids[StoredCharacter], ids[AspectsCharacter], ids[Member]
    edits = [{"metadata": {"x": 1}}]
    moved = [
        *edits,
        {"visibility": "private"},
        {"visibility": "public"},
        *({"owner": each} for each in owners),
    ]
    named = [{"aspect": each["name"]} for each in ASPECTS]
    duels = product(moves_among(getattr(resource, "characters", ())), getattr(resource, "characters", ()))
    return {
        "update_d10_character": [*moved, {"npc": True}],
        "copy_d10_character": [{}],
        "damage_d10_character": [{"bashing": 6}, {"lethal": 6}, {"aggravated": 9}],
        "heal_d10_character": [{"bashing": 9, "lethal": 9, "aggravated": 9}],
        "rest_d10_character": [{"minutes": 1000}],
        "award_d10_character": [{"xp": 1}],
        "buy_d10_growth": [{"sheet": {"skills": {"brawl": n}}} for n in range(1, 9)],
        "roll_d10_character_check": [{"save": "will"}],
        "roll_d10_character_attack": [{"defender": each} for each in d10],
        "use_d10_ability": [{"manoeuvres": [{"id": "drop_prone"}]}],
        "roll_d10_character_opposed_check": [
            {"active": {"save": "will"}, "opponent": each, "passive": {"save": "will"}} for each in d10
        ],
        "inflict_d10_condition": [{"condition": "slowing"}],
        "remove_d10_condition": [{"condition": "slowing"}],
        "roll_d10_condition_save": [{"condition": "slowing"}],
        "repair_d10_condition": [{"condition": "slowing"}],
        "transfer_d10_rewards": [{"to": each, "points": 1} for each in d10],
        "update_d10_entry": moved,
        "spawn_d10_monsters": [{}],
        "change_d10_meter": [{"meter": "Mana", "amount": -1}],
        "change_d10_willpower": [{"amount": 0}],
        "add_to_d10_sheet": [{"effect": effect("Haste"), "overwrite": True}],
        "remove_from_d10_sheet": [{"effect": "Luck"}],
        "meditate_d10_character": [{"meter": "Mana", "traits": ["resolve"]}],
        "declare_d10_attack": [{"defender": each} for each in d10],
        "answer_d10_roll": [{}],
        "answer_d10_attack": [{}],
        "open_d10_gene_lock": [{}, {"force": True}],
        "close_d10_gene_lock": [{}],
        "adjust_d10_gene_lock": [{"chance": True}, {"stage": 1, "proficiency": 10}],
        "delay_d10_turn": [{"to": each.initiative - 1} for each in getattr(resource, "fighters", ())],
        "take_d10_stance": [{"stance": "full"}],
        "add_d10_fighter": [{"name": "Rat", "initiative": 5}, *({"character": each} for each in d10)],
        "set_d10_initiative": [{"initiative": 30}],
        "update_d10_fighter": edits,
        "update_action": [*moved, {"locked": True}, {"locked": False}, {"collaborators": owners}],
        "roll_action": [{}],
        "resume_action": [{}],
        "adjust_action": [{"successes": 1, "reason": "Luck"}, {"successes": 99, "reason": "Done"}],
        "update_character": [*moved, {"npc": True}],
        "upgrade_character": [{"aspects": [{"name": "Blade", "rank": n}]} for n in range(2, 7)],
        "revise_character": [{"aspects": ASPECTS}],
        "copy_character": [{}],
        "award_points": [{"points": 1, "reason": "Play"}],
        "adjust_character": [each | {"ranks": n, "reason": "Fate"} for each in named for n in (-9, 9)],
        "activate_aspect": [each | {"effect": "Flames"} for each in named],
        "roll_character_contest": [each | {"target": 3} for each in named],
        "create_offer": [each | {"to": to, "use": "help"} for each in named for to in aspects],
        "update_conflict": edits,
        "add_participant": [{"character": each, "side": side} for each in aspects for side in (0, 1)],
        "finish_conflict": [{}],
        "roll_round": ({"attacker": move, "defender": {"character": foe}} for move, foe in duels),
        "create_challenge": ({"attacker": move, "defender": foe} for move, foe in duels),
        "answer_challenge": [{}],
        "update_chapter": edits,
        "update_member": [*edits, *({"role": role} for role in ("gm", "player", "spectator"))],
    }[name]


# What may refuse a listed operation for every body here: another resource that the body must name, a private
# sheet or a hidden move, or a price.
NEEDS_ANOTHER = {
    "transfer_d10_rewards",
    "declare_d10_attack",
    "add_d10_fighter",
    "add_participant",
    "roll_d10_character_attack",
    "roll_d10_character_opposed_check",
    "create_offer",
}
LEFT_TO_THE_COMMAND = {
    ("answer_d10_attack", "prompt_lapsed"),
    *(("open_d10_gene_lock", code) for code in ("gene_lock_open", "no_willpower", "character_down")),
    ("roll_d10_condition_save", "no_condition"),
    ("repair_d10_condition", "no_condition"),
    ("repair_d10_condition", "cannot_afford"),
    ("answer_challenge", "challenge_lapsed"),
    ("withdraw_challenge", "forbidden"),
    ("repair_d10_condition", "character_dead"),
    ("transfer_d10_rewards", "cannot_afford"),
    ("buy_d10_growth", "invalid_build"),
    ("buy_d10_growth", "cannot_afford"),
    ("upgrade_character", "invalid_build"),
}


def resources_at(table):
    return [table.load(kind, each.id) for kind in ALL_KINDS.values() for each in table.names(kind)]


def commands_for(route, resource, ids):
    parts = [()]
    if len(route.id_names) > 1:
        listed = {
            "fighter_id": "fighters",
            "challenge_id": "challenges",
            "offer_id": "offers",
            "prompt_id": "prompts",
        }
        field = listed.get(route.id_names[1], "characters")
        parts = [(getattr(each, "id", each),) for each in getattr(resource, field)]
    shape = route.parameters.get("body")
    for part in parts:
        for body in bodies_for(route.name, resource, ids) if shape else [None]:
            yield route.command(resource.id, *part, *([validated(shape, body)] if shape else []))


def refusal_of(table, command):
    try:
        command.prepare(table)
    except Refusal as refusal:
        return refusal.code.name


def set_up(client):
    group = Group(client, {"aspects": {"budget": 50}})
    gm, ann, bob, _ = group.gm, group.ann, group.bob, group.spectator
    rich = {"purse": {"xp": 10**6, "points": 10**6}}
    lin, mo = Character(gm, SHEET, owner=ann.id, **rich), Character(gm, SHEET, owner=bob.id, **rich)
    Combat(gm, [lin, mo, Character(gm, SHEET, npc=True, public_name="Shade", **rich)], [9, 5, 1])
    gm.post("/d10/prompts", {"characters": [lin.id, mo.id], "roll": {"save": "will"}})
    mo.do("declared-attacks", defender=lin.id)
    lin.do("gene-lock/adjustments", stage=1, proficiency=10)
    lin.do("gene-lock/open")
    Character(gm, SHEET, name="Dying", npc=True, **rich).do("damage", lethal=5, aggravated=1)
    gm.patch("", {"settings": PRICED})
    Character(ann, SHEET, name="Draft")
    for by, fields in ((ann, {}), (gm, {"owner": bob.id, "interruptible": False})):
        by.post(ACTIONS, {"name": "Dig", "pool": 3, "dc": 9, **fields})
    terms = [{"owner": ann.id}, {"owner": bob.id}, {"npc": True, "public_name": "Wolf"}]
    first, *others = (gm.post(CHARACTERS, {"name": "C", "aspects": ASPECTS, **each})["id"] for each in terms)
    ann.post(CHARACTERS, {"name": "Draft", "aspects": ASPECTS})
    sides = [{"name": "Us", "characters": [first]}, {"name": "Them", "characters": others}]
    conflict = Stored(gm, CONFLICTS, {"name": "Ford", "sides": sides})
    conflict.do("challenges", ann, attacker={"character": first, "aspect": "Blade"}, defender=others[0])
    gm.post("/d10/pack", {"text": "Vest item: Armour+2"})
    gm.post("/d10/entries", {"name": "Ghoul", "sheet": SHEET})
    ann.post("/d10/entries", {"weapon": {"name": "Whip", "kind": "melee"}})
    gm.post("/chapters", {"name": "One"})
    gm.post("/invitations", {"role": "player"})
    return group


class Walk:
    """Each step tries every command as one member, and then carries out one of those that were accepted."""

    def __init__(self, table_id, seed, outcomes):
        self.table_id, self.outcomes = table_id, outcomes
        self.random = random.Random(seed)
        self.routes = [each for each in declared_routes() if each.command and each.command.first_step]
        self.earlier = {}

    def step(self, connection):
        table_as = partial(lock_table, connection, self.table_id)
        resources = resources_at(table_as())
        ids = {kind: [each.id for each in resources if type(each) is kind] for kind in ALL_KINDS.values()}
        views = {}
        for member in (each for each in resources if type(each) is Member):
            table = table_as(Viewer(member.id, member.role))
            seen = {each.id: each for each in resources if table.sees(each)}
            views[member.id] = table, seen, allowed_operations(table, seen.values())
            self.check_what_changed(*views[member.id])

        table, seen, allowed = self.random.choice(list(views.values()))
        choices = {}
        for resource, route in product(seen.values(), self.routes):
            if route.kind is type(resource):
                commands = partial(commands_for, route, resource, ids)
                if self.check(table, route.name, resource, commands(), route.name in allowed[resource.id]):
                    choices.setdefault(route.name, []).append(commands)
        if names := sorted(choices):
            # Whatever ends a resource or adds one is rare, so that the table stays small and in play.
            rare = ("delete", "finish", "remove_member", "copy", "restart")
            [name] = self.random.choices(names, [0.3 if each.startswith(rare) else 1 for each in names])
            commands = self.random.choice(choices[name])()
            accepted = [each for each in commands if refusal_of(table, each) is None]
            table = table_as(table.viewer)
            table.secret = self.random.randbytes(32)  # so that the seed decides the dice too
            execute(table, self.random.choice(accepted))

    def check(self, table, name, resource, commands, is_listed):
        """Whether any of the commands is accepted."""
        codes = set()
        for command in commands:
            codes.add(refusal_of(table, command))
            if None in codes:
                break
        self.outcomes[name, is_listed] += 1
        where = name, table.viewer, resource, codes
        assert is_listed or None not in codes, where
        if is_listed and None not in codes and name not in NEEDS_ANOTHER:
            if name == "roll_round":
                assert not all(table.sees(table.load(AspectsCharacter, each)) for each in resource.characters)
            else:
                assert any((name, code) in LEFT_TO_THE_COMMAND for code in codes), where
        return None in codes

    def check_what_changed(self, table, seen, allowed):
        """A list changes only with what the member sees change, as `affected_resources` says."""
        last_viewer, before, allowed_before = self.earlier.get(table.viewer.member_id, (None, {}, {}))
        self.earlier[table.viewer.member_id] = table.viewer, seen, allowed
        if last_viewer != table.viewer:
            return

        def shown(resource):
            return resource and resource.shown_to(table.viewer).model_dump_json()

        changed = {each for each in before | seen if shown(before.get(each)) != shown(seen.get(each))}
        states = [found for each in changed for found in (before.get(each), seen.get(each)) if found]
        affected = {each.id for each in affected_resources(table, states)}
        assert affected <= seen.keys()
        relisted = {each for each in seen if allowed[each] != allowed_before.get(each)} - changed
        assert relisted <= affected
        self.outcomes["relisted"] += len(relisted)


def walk(client, seed, steps, outcomes):
    group = set_up(client)
    if not seed % 2:
        group.gm.patch("", {"settings": {"d10": {"bookkeeping": "free"}}})
    walker = Walk(group.id, seed, outcomes)
    for _ in range(steps):
        with connected(client) as connection:
            walker.step(connection)
    return walker.routes


def test_the_lists_agree_with_the_commands(api):
    walk(api, 0, 6, Counter())


@pytest.mark.slow
def test_the_lists_agree_with_the_commands_in_many_states(client, backend):
    outcomes = Counter()
    for seed in range(6) if backend == "sqlite" else (6,):
        routes = walk(client, seed, 80, outcomes)
    assert outcomes["relisted"]
    if backend == "sqlite":
        assert [each.name for each in routes if not outcomes[each.name, True]] == []


def allowed_to(group, caller, role="player"):
    with connected(group.http) as connection:
        table = lock_table(connection, group.id, Viewer(caller.id, role))
        return allowed_operations(table, filter(table.sees, resources_at(table)))


def test_the_tables_own_list_has_the_changes_that_name_no_resource(api):
    group = Group(api)
    callers = {"gm": group.gm, "player": group.ann, "spectator": group.spectator}
    gm, player, spectator = (set(allowed_to(group, each, role)[group.id]) for role, each in callers.items())
    assert {
        "update_table",
        "add_member",
        "create_invitation",
        "create_conflict",
        "reveal_event",
    } <= gm - player
    assert {"roll_table_check", "roll_table_command", "add_note", "undo_event"} <= player - spectator
    assert "update_own_member" in spectator & player & gm
    of_games = {each.name for game in games() for each in game.routes if each.command and not each.id_names}
    assert of_games <= gm


def test_the_turn_and_the_wounds_decide_the_buttons_of_a_fight(api):
    group = Group(api)
    lin, mo = Character(group.ann), Character(group.bob, name="Mo")
    combat = Combat(group.gm, [lin, mo], faces=[9, 2])
    always = ["add_d10_fighter", "update_d10_fighter"]
    assert allowed_to(group, group.bob)[combat.id] == always
    assert allowed_to(group, group.bob)[lin.id] == []
    in_turn = sorted([*always, "delay_d10_turn", "end_d10_turn", "take_d10_stance"])
    before = allowed_to(group, group.ann)
    assert before[combat.id] == in_turn
    lin.do("damage", bashing=6)
    after = allowed_to(group, group.ann)
    assert set(before[combat.id]) ^ set(after[combat.id]) == {"take_d10_stance"}
    assert set(before[lin.id]) ^ set(after[lin.id]) == {
        "roll_d10_character_attack",
        "use_d10_ability",
        "declare_d10_attack",
        "meditate_d10_character",
        "keep_d10_character_awake",
    }


def test_a_private_foes_sheet_changes_no_list(api):
    group = Group(api)
    ann = group.ann
    own, foe, other = (
        Stored(group.gm, CHARACTERS, {"name": "C", "aspects": ASPECTS, **each})
        for each in ({"owner": ann.id}, {"npc": True, "visibility": "private"}, {})
    )
    sides = [{"name": "Us", "characters": [own.id]}, {"name": "Them", "characters": [foe.id, other.id]}]
    conflict = Stored(group.gm, CONFLICTS, {"name": "Ford", "sides": sides})
    conflict.do("challenges", attacker={"character": foe.id, "aspect": "Blade"}, defender=own.id)
    before = allowed_to(group, ann)
    assert {"roll_round", "answer_challenge"} <= set(before[conflict.id])
    group.gm.patch(foe.path, {"npc": False})
    assert allowed_to(group, ann) == before
    foe.do("adjustments", aspect="Blade", ranks=-1, reason="A fall")
    assert allowed_to(group, ann) == before


def test_the_number_of_queries_does_not_grow_with_the_resources(api):
    group = set_up(api)

    def queries():
        statements = []
        with connected(api) as connection:
            viewer = Viewer(group.gm.id, "gm")
            resources = resources_at(lock_table(connection, group.id, viewer))
            table = lock_table(connection, group.id, viewer)
            event.listen(connection, "before_cursor_execute", lambda *_: statements.append(1))
            allowed_operations(table, resources)
        return len(statements)

    few = queries()
    for collection in (CHARACTERS, "/d10/characters"):
        group.gm.post(f"{collection}/{group.gm.get(collection)['items'][0]['id']}/copies", {"count": 20})
    assert queries() == few
