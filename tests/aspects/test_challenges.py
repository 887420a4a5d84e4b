from types import SimpleNamespace

import pytest

from rollwright import verify
from rollwright.games.aspects.conflicts import shapes as conflicts
from rollwright.text.words import LOCALES
from tests.support.group import CONFLICTS, Group, assert_subset, refused
from tests.support.sheets import Sheet, armor, aspects, challenge, conflict_of
from tests.support.twins import fix_the_dice, without_ids_and_times


def duel_at(group, **attackers_fields):
    """Ann's Anna, with Cat's Cleo beside her, against Bob's Boris and a wolf."""
    cat = group.join("Cat")
    anna = Sheet(group, aspects(Blade=3, Luck=1, Mail=armor(1)), group.ann, name="Anna", **attackers_fields)
    cleo = Sheet(group, aspects(Bow=2), cat, name="Cleo")
    boris = Sheet(group, aspects(Axe=3, Run=2, Coat=armor(1)), group.bob, name="Boris")
    wolf = Sheet(group, aspects(Fangs=2), npc=True, name="Wolf")
    conflict = conflict_of(group, [anna, cleo], [boris, wolf])
    return SimpleNamespace(cat=cat, anna=anna, cleo=cleo, boris=boris, wolf=wolf, conflict=conflict)


@pytest.fixture
def duel(group):
    return duel_at(group)


def test_players_choose_their_own_moves_and_the_answer_rolls_the_round(group, duel):
    ann, bob, commitment = group.ann, group.bob, group.gm.get()["commitment"]
    body = {"attacker": duel.anna("blade", overload=1), "defender": duel.boris.id, "label": "A feint"}
    made = ann.post(f"{duel.conflict}/challenges", body, locale="en")
    waiting = made["data"]["challenge"]
    assert waiting == {"id": waiting["id"], "attacker": duel.anna.id, "defender": duel.boris.id}
    assert (made["text"], made["proof"]) == ("“Fight”, “Anna” challenges “Boris”", None)
    assert (
        group.gm.get(duel.conflict)["challenges"] == bob.get(CONFLICTS)["items"][0]["challenges"] == [waiting]
    )
    assert duel.anna.ranks["Blade"] == 3
    ann.patch(duel.anna.path, {"aspects": [{"id": duel.anna.get()["aspects"][0]["id"], "name": "Sabre"}]})

    path, move = (
        f"{duel.conflict}/challenges/{waiting['id']}/answer",
        duel.boris("Run", armor=duel.boris("Coat")),
    )
    event = bob.post(path, {"defender": move}, {"Idempotency-Key": "k"})
    assert bob.post(path, {"defender": move}, {"Idempotency-Key": "k"}) == event
    expected = {
        "request": {
            "attacker": {"aspect": "Sabre", "overload": 1},
            "defender": {"aspect": "Run", "armor": {"aspect": "Coat"}},
            "label": "A feint",
        },
        "conflict": {"round": 1, "challenges": []},
        "challenge_id": waiting["id"],
    }
    assert_subset(
        event, {"type": "aspects.conflict.round", "data": expected, "proof": {"commitment": commitment}}
    )
    refused(bob.send("POST", path), 404)

    group.gm.post(f"/events/{event['seq']}/undo")
    assert (bob.get(duel.conflict)["challenges"], duel.anna.ranks["Sabre"]) == ([waiting], 3)
    bob.patch(duel.boris.path, {"guard": {"aspect": "Run"}})
    assert_subset(bob.post(path)["data"]["request"], expected["request"])
    assert verify(bob.send("GET", "/export").content).checked == 2


def test_a_gm_sets_the_damage_and_may_answer_for_anyone(group, duel):
    path = challenge(group.gm, duel.conflict, duel.wolf(modifier=50), duel.anna, damage=2)
    event = group.gm.post(f"{path}/answer", {"defender": duel.anna("Blade", as_target=True), "faces": [1, 1]})
    assert_subset(event["data"]["losses"], [{"aspect": "Blade", "ranks": 2}])


def test_nobody_makes_a_move_that_is_not_theirs(group, duel):
    anna, boris, ann, bob, gm = duel.anna, duel.boris, group.ann, group.bob, group.gm
    gm.patch("", {"settings": {"manual_dice": True}})
    path, out = challenge(ann, duel.conflict, anna("Blade"), boris), duel.wolf
    out.harm("Fangs", 2)
    with group.unchanged():
        for more, status, pointer in [
            ({"attacker": duel.cleo()}, 403, "/attacker/character"),
            ({"attacker": anna("Blade", helpers=[duel.cleo()])}, 403, "/attacker/helpers/0/character"),
            ({"attacker": anna("Blade", modifier=1)}, 403, "/attacker/modifier"),
            ({"attacker": anna("Blade", cancel_with=anna("Luck"))}, 403, "/attacker/cancel_with"),
            ({"attacker": anna("Blade", armor=anna("Luck"))}, 403, "/attacker/armor/aspect"),
            ({"damage": 2}, 403, "/damage"),
            ({"attacker": anna("Blade", overload=4)}, 422, "/attacker/overload"),
            ({"attacker": anna()}, 422, "/attacker/aspect"),
            ({"defender": duel.cleo.id}, 422, "/defender"),
            ({"defender": "nobody"}, 422, "/defender"),
            ({"defender": out.id}, 409, "/defender"),
        ]:
            body = {"attacker": anna("Blade"), "defender": boris.id} | more
            refused(ann.send("POST", f"{duel.conflict}/challenges", body), status, pointer=pointer)
        for move, status, pointer in [
            (boris(modifier=1), 403, "modifier"),
            (boris(as_target=True), 403, "as_target"),
            (boris(cancel_with=boris("Run")), 403, "cancel_with"),
            (boris(armor=boris("Run")), 403, "armor/aspect"),
            (boris(helpers=[out()]), 403, "helpers/0/character"),
            (boris("Bow"), 422, "aspect"),
            (anna("Luck"), 422, "character"),
        ]:
            refused(
                bob.send("POST", f"{path}/answer", {"defender": move}), status, pointer=f"/defender/{pointer}"
            )
        refused(bob.send("POST", f"{path}/answer", {"faces": [1, 1, 1, 6, 6, 6]}), 403, pointer="/faces")
        refused(ann.send("POST", f"{path}/answer"), 403)
        for other in (bob, duel.cat):
            refused(other.send("DELETE", path), 403)
    ann.delete(path)
    assert (
        gm.get(f"/events/{group.seq}", locale="en")["text"] == "“Fight”, “Anna” no longer challenges “Boris”"
    )
    refused(bob.send("POST", f"{path}/answer"), 404)


MEANWHILE = {
    "aspect_spent": lambda group, duel, offer: duel.anna.harm("Blade", 3),
    "overload_too_high": lambda group, duel, offer: duel.anna.harm("Blade", 2),
    "character_out": lambda group, duel, offer: duel.anna.harm("Luck", 1),
    "unknown_aspect": lambda group, duel, offer: duel.anna.revise(aspects(Luck=1)),
    "forbidden": lambda group, duel, offer: duel.cat.delete(offer),
    "not_found": lambda group, duel, _: group.gm.patch(duel.anna.path, {"owner": duel.cat.id}),
    "invalid_request": lambda _, duel, offer: duel.cat.delete(f"{duel.conflict}/participants/{duel.cleo.id}"),
    "overload_needs_source": lambda group, *_: group.gm.patch(
        "", {"settings": {"aspects": {"overload_needs_source": True}}}
    ),
}


def test_a_challenge_is_checked_again_and_its_defender_learns_no_more_than_that(group):
    duel, bob, told = duel_at(group, visibility="private"), group.bob, []
    offer = duel.cleo.offer(duel.cat, "Bow", duel.anna)
    move = duel.anna("Blade", overload=2, helpers=[duel.cleo()])
    path = challenge(group.ann, duel.conflict, move, duel.boris)
    for cause, change in MEANWHILE.items():
        change(group, duel, offer)
        seq = group.seq
        with group.unchanged():
            told.append(refused(bob.send("POST", f"{path}/answer", locale="ru"), 409, "challenge_lapsed"))
            problem = refused(group.gm.send("POST", f"{path}/answer"), 409, "challenge_lapsed")
        assert problem["cause"] == cause
        bob.delete(path)
        for undone in (seq + 1, seq):
            group.gm.post(f"/events/{undone}/undo")
    assert told == [told[0]] * len(MEANWHILE)
    assert (told[0]["errors"], "cause" in told[0]) == ([], False)
    assert bob.post(f"{path}/answer")["data"]["request"]["attacker"]["helpers"][0]["aspect"] == "Bow"


def test_challenges_end_with_their_conflict_or_when_a_rival_leaves(group, duel):
    ann, bob = group.ann, group.bob
    first, second = (
        challenge(ann, duel.conflict, duel.anna("Blade"), each) for each in (duel.boris, duel.wolf)
    )
    group.gm.delete(f"{duel.conflict}/participants/{duel.wolf.id}")
    refused(group.gm.send("POST", f"{second}/answer"), 404)
    assert len(bob.get(duel.conflict)["challenges"]) == 1
    for end in (lambda: group.gm.post(f"{duel.conflict}/finish"), lambda: duel.boris.harm("Run", 2)):
        seq = end()["seq"]
        assert bob.get(duel.conflict)["challenges"] == []
        refused(bob.send("POST", f"{first}/answer"), 409, "conflict_over")
        group.gm.post(f"/events/{seq}/undo")
    bob.post(f"{first}/answer")


def test_one_who_is_out_in_secret_can_be_challenged_and_dismisses_it(group):
    duel = duel_at(group, visibility="private")
    duel.anna.harm("Luck", 1)
    path = challenge(group.bob, duel.conflict, duel.boris("Axe"), duel.anna)
    refused(group.ann.send("POST", f"{path}/answer"), 409, "character_out")
    group.ann.delete(path)


def test_a_conflict_holds_only_so_many_challenges(group, duel, monkeypatch):
    monkeypatch.setattr(conflicts, "MAX_CHALLENGES", 1)
    challenge(group.ann, duel.conflict, duel.anna("Blade"), duel.boris)
    body = {"attacker": duel.boris("Axe"), "defender": duel.anna.id}
    assert (
        refused(group.bob.send("POST", f"{duel.conflict}/challenges", body), 409, "limit_reached")["limit"]
        == 1
    )


def test_odds_are_against_the_real_move_only_for_those_who_know_it(group, duel):
    move, defence = duel.anna("Luck", overload=1), {"defender": duel.boris("Run")}
    path = f"{challenge(group.ann, duel.conflict, move, duel.boris)}/answer/odds"
    for callers, attack, assumed in [
        ((group.gm, group.ann), move, None),
        ((group.bob, duel.cat, group.spectator), duel.anna("Blade"), "Blade"),
    ]:
        expected = group.gm.succeed(
            "POST", 200, f"{duel.conflict}/rounds/odds", {"attacker": attack} | defence
        )
        for caller in callers:
            assert caller.succeed("POST", 200, path, defence) == expected | {"assumed_aspect": assumed}
    for sheet, blind in ((duel.anna, group.bob), (duel.boris, group.ann)):
        group.gm.patch(sheet.path, {"visibility": "private"})
        refused(blind.send("POST", path), 403)


def all_that_the_defender_gets(client, monkeypatch, move_of, **more):
    fix_the_dice(monkeypatch)
    group, seen = Group(client), []
    duel = duel_at(group)
    duel.cleo.offer(duel.cat, "Bow", duel.anna)
    path = challenge(group.ann, duel.conflict, move_of(duel), duel.boris, **more)
    made = group.seq

    def send(method, where, body=None, **query):
        response = group.bob.send(method, where, body, **{"locale": "en"} | query)
        seen.append([response.status_code, response.headers.get("etag"), response.json()])

    send("POST", f"{path}/answer/odds")
    send("POST", f"{path}/answer", {"defender": duel.boris("Run", overload=9)})
    send("DELETE", path)
    send("GET", "/events", resource=duel.cleo.id)
    group.gm.patch(duel.conflict, {"name": "Renamed"})
    group.ann.delete(path)
    group.gm.post(f"/events/{group.seq}/undo")
    for where in (duel.conflict, CONFLICTS, f"/events/{made}", f"{duel.anna.path}/offers", duel.cleo.path):
        send("GET", where)
    for locale in LOCALES:
        send("GET", "/export", locale=locale)
    return without_ids_and_times(seen)


def test_nothing_that_the_defender_gets_depends_on_the_hidden_move(client, monkeypatch):
    def all_out(duel):
        return duel.anna("Blade", overload=2, helpers=[duel.cleo()], armor=duel.anna("Mail"))

    plain = all_that_the_defender_gets(client, monkeypatch, lambda duel: duel.anna("Luck"))
    assert all_that_the_defender_gets(client, monkeypatch, all_out, label="A secret thrust") == plain
    assert [status for status, *_ in plain[:4]] == [200, 422, 403, 200]
