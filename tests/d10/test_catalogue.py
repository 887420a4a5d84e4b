"""The catalogue over HTTP: entries, buying, packs, monsters, the ledger, and the end of a film."""

import random
from concurrent.futures import ThreadPoolExecutor

import pytest

from rollwright.games.d10.catalogue import packs
from rollwright.games.d10.catalogue.entry_lines import entry_line, read_pack
from rollwright.games.d10.catalogue.shapes import D10PackEntry
from rollwright.text.words import LOCALES, words_for
from rollwright.validation import validated
from tests.support.campaigns import imported
from tests.support.d10 import PRICED, Character
from tests.support.d10_entries import NAMES, SKILLS, RandomEntries
from tests.support.group import D10_CHARACTERS, Group, assert_subset, refused
from tests.support.screens import Screen

ENTRIES, PACK = "/d10/entries", "/d10/pack"
RICH = {"xp": 100, "points": 10_000, "branches": 20}


def stock(gm, text=None):
    """By name, the ids of all the entries, after adding these or else the sample."""
    gm.post(PACK, {"text": text} if text else {"sample": "en"})
    return {each["name"]: each["id"] for each in gm.get(ENTRIES, limit=1000)["items"]}


def names_in(page):
    return [each.get("entry", each)["name"] for each in page["items"]]


def obstacles(character, entry):
    [offer] = character.by.get(f"{character.path}/shop", entry=entry)["items"]
    return [each["code"] for each in offer["obstacles"]]


def test_a_purchase_pays_and_copies_and_only_a_refresh_changes_the_copy(client):
    group = Group(client, PRICED)
    gm, ann, ids = group.gm, group.ann, stock(group.gm)
    lin = Character(gm, {"skills": {"occult": 1}}, owner=ann.id, purse={"points": 800, "branches": 2})
    assert names_in(ann.get(f"{lin.path}/shop", affordable=True, type="ability")) == [
        *("Courier's vest", "Ember spark", "Lamplighter D")
    ]
    assert obstacles(lin, ids["Cinder toss"]) == ["needs_ability", "needs_meter"]
    assert obstacles(lin, ids["Stubborn"]) == ["needs_trait", "cannot_afford"]
    with group.unchanged():
        refused(lin.send("purchases", ann, entry=ids["Cinder toss"]), 409, "requirement_unmet")
        refused(lin.send("purchases", gm, entry=ids["Turnstile ghoul"]), 422, pointer="/entry")
        refused(lin.send("purchases", ann, entry=ids["Crowbar"], level=2), 422, pointer="/level")
    for name in ("Ember spark", "Cinder toss", "Signal pistol"):
        bought = lin.do("purchases", ann, entry=ids[name])["character"]
    assert bought["purse"] == {"xp": 0, "points": 0, "branches": 0}
    assert [each["source"] for each in bought["sheet"]["abilities"]] == ["Ember spark", "Cinder toss"]
    assert_subset(bought["sheet"]["meters"], {"Mana": {"current": 2, "refill": "day"}, "Flares": {"max": 4}})
    refused(lin.send("purchases", ann, entry=ids["Signal pistol"]), 409, "already_on_sheet")
    refused(lin.send("purchases", ann, entry=ids["Crowbar"]), 409, "cannot_afford")

    lin.do("meter-changes", ann, meter="Flares", amount=-1)
    pistol = f"{ENTRIES}/{ids['Signal pistol']}"
    gm.patch(pistol, {"weapon": {"name": "Flare gun", "kind": "gun", "damage": 5}})
    assert lin.get()["sheet"]["weapons"] == bought["sheet"]["weapons"]
    assert gm.post(f"{pistol}/refresh")["data"]["characters"] == [lin.id]
    sheet = lin.get()["sheet"]
    assert_subset(
        sheet, {"weapons": [{"name": "Flare gun", "damage": 5}], "meters": {"Flares": {"current": 3}}}
    )


def test_feats_go_by_the_level_and_ladders_by_the_rank(group):
    gm = group.gm
    ids = stock(gm) | stock(gm, "Moth bloodline D\nMoth bloodline B\nLantern item: Armour+1")
    lin = Character(gm, owner=group.ann.id, purse=RICH)

    def pay(name, **more):
        return [each for each in lin.do("purchases", entry=ids[name], **more)["cost"].values() if each]

    assert [pay("Night shift"), pay("Night shift", level=3), pay("Buddy system", level=2)] == [
        [3],
        [15],
        [18],
    ]
    refused(lin.send("purchases", entry=ids["Night shift"]), 409, "already_on_sheet")
    assert obstacles(lin, ids["Lamplighter C"]) == obstacles(lin, ids["Moth B"]) == ["needs_rank"]
    assert [pay("Lamplighter D"), pay("Lamplighter C")] == [[600, 1], [1200, 3]]
    assert lin.derived["values"]["perception"] == 3
    assert obstacles(lin, ids["Moth D"]) == ["other_ladder"]
    refused(lin.send("purchases", group.ann, entry=ids["Lantern"]), 409, "requirement_unmet")
    assert pay("Lantern") == []

    gm.patch("", {"settings": {"d10": {"in_film": True}}})
    refused(lin.send("purchases", entry=ids["Crowbar"]), 409, "in_film")
    lin.edit(sheet={"skills": {"medicine": 1}})
    assert pay("Field stitch") == [12]


def test_a_renamed_entry_is_not_sold_again_and_a_copy_has_no_purse_to_pass_back(group):
    gm, ids = group.gm, stock(group.gm)
    lin = Character(gm, {"attributes": {"strength": 3, "resolve": 2}}, owner=group.ann.id, purse=RICH)
    lin.do("purchases", entry=ids["Stubborn"], level=2)
    lin.do("purchases", entry=ids["Crowbar"])
    for name in ("Stubborn", "Crowbar"):
        gm.send("PATCH", f"{ENTRIES}/{ids[name]}", {"name": f"New {name}"}).raise_for_status()
    assert obstacles(lin, ids["Crowbar"]) == ["owned"]
    [feat] = lin.do("purchases", entry=ids["Stubborn"])["character"]["sheet"]["abilities"]
    assert (feat["name"], feat["level"]) == ("New Stubborn", 3)
    [copy] = lin.do("copies")["copies"]
    assert not any(gm.get(f"{D10_CHARACTERS}/{copy}")["purse"].values())


def test_a_repair_is_priced_as_it_is_paid(group):
    lin, secret = Character(group.ann), Character(group.gm, visibility="private", purse=RICH)
    lin.do("damage", aggravated=3)
    lin.do("conditions", condition="bleeding", points=2)
    path = f"{lin.path}/repairs/price"
    assert group.bob.get(path, aggravated=2, locale="ru")["cost"]["points"] == 400
    price = group.bob.get(path)
    assert price["cost"]["points"] == 700
    assert_subset(secret.do("repairs", patient=lin.id), price)
    refused(group.bob.send("GET", path, patient=secret.id), 404)


def test_sync_sends_a_catalogue_last_and_a_change_of_settings_does_not_resend_it(group, monkeypatch):
    monkeypatch.setattr("rollwright.tables.sync.MOST_BULK_AT_FIRST", 2)
    monkeypatch.setattr("rollwright.tables.sync.MOST_RESOURCES", 8)
    gm, ids, screen = group.gm, stock(group.gm), Screen(group.gm)
    lin = Character(gm)
    first = screen.step()["resources"]
    assert (len(first["d10.character"]), len(first["d10.entry"])) == (1, 2)
    lin.do("damage", bashing=1)
    for each in (min(ids.values()), max(ids.values())):
        gm.send("DELETE", f"{ENTRIES}/{each}").raise_for_status()
    screen.assert_law()
    gm.send("PATCH", "", {"settings": {"d10": {"in_film": True}}}).raise_for_status()
    assert not screen.step()["whole"]
    screen.assert_law()


def test_purchases_at_once_cannot_overspend(server):
    gm = Group(server.http).gm
    ids = stock(gm, "\n".join(f"Charm{'s' * n} item: price 100" for n in range(8)))
    lin = Character(gm, purse={"points": 250})
    with ThreadPoolExecutor(8) as threads:
        statuses = sorted(
            threads.map(lambda each: lin.send("purchases", entry=each).status_code, ids.values())
        )
    assert statuses == [201] * 2 + [409] * 6
    assert (lin.get()["purse"]["points"], len(lin.get()["sheet"]["abilities"])) == (50, 2)


def test_a_proposal_is_its_owners_until_a_gm_approves_it(group, monkeypatch):
    gm, ann, bob = group.gm, group.ann, group.bob
    whip = {"weapon": {"name": "Whip", "kind": "melee"}, "price": {"points": 1}}
    path = f"{ENTRIES}/{(entry := ann.post(ENTRIES, whip))['id']}"
    lin = Character(gm, owner=ann.id, purse=RICH)
    refused(lin.send("purchases", ann, entry=entry["id"]), 409, "not_approved")
    refused(bob.send("POST", ENTRIES, whip | {"name": "ＷＨＩＰ"}), 409, "entry_name_taken", "/name")
    monkeypatch.setattr("rollwright.games.d10.catalogue.api.MOST_PROPOSALS", 1)
    refused(ann.send("POST", ENTRIES, whip | {"name": "Flail"}), 409, "limit_reached")
    refused(bob.send("PATCH", path, {"price": {}}), 403)
    assert names_in(gm.get(ENTRIES, status="proposed", q="hi")) == ["Whip"]
    assert ann.get(f"{lin.path}/shop")["items"] == gm.get(PACK)["entries"] == []
    assert ann.patch(path, {"name": "Lash"})["weapon"]["name"] == "Lash"
    edit = group.seq
    gm.post(f"{path}/approve")
    for method, to, body in (("PATCH", path, {"price": {}}), ("DELETE", path, None)):
        refused(ann.send(method, to, body), 403)
    refused(ann.send("POST", f"/events/{edit}/undo"), 409, "undo_blocked")
    assert lin.do("purchases", ann, entry=entry["id"])["cost"]["points"] == 1


def test_a_private_entry_is_hidden_on_every_way_out(client):
    group = Group(client)
    gm, ann = group.gm, group.ann
    lin, screen = Character(gm, owner=ann.id, purse=RICH), Screen(ann)
    screen.catch_up()
    ids = stock(
        gm, "Rope item: price 5\nSecret sword melee: 9L, private, price 5\nSecret ghoul monster: str9"
    )
    made = gm.post(f"{ENTRIES}/{ids['Secret ghoul']}/spawns", {"count": 2})
    gm.patch(f"{ENTRIES}/{ids['Secret sword']}", {"price": {"points": 6}})
    gm.post(PACK, {"text": "Secret sword melee: 8L, price 5", "overwrite": True})
    seen = [screen.catch_up(), *(ann.get(each) for each in (ENTRIES, PACK, f"{lin.path}/shop", "/export"))]
    seen += [ann.get("/events", locale="en"), ann.get(ENTRIES, q="s"), ann.get(PACK, lines="en")]
    for secret in ("Secret", ids["Secret sword"], ids["Secret ghoul"], *made["data"]["copies"]):
        assert secret not in str(seen)
    assert "The catalogue gains 1 entry: “Rope”" in str(seen)
    unknown, hidden = (lin.send("purchases", ann, entry=each).json() for each in ("0", ids["Secret sword"]))
    assert (hidden["code"], hidden["detail"]) == (unknown["code"], unknown["detail"])
    ann.post(ENTRIES, {"ability": {"name": "Secret sword"}})

    gm.patch(f"{ENTRIES}/{ids['Secret ghoul']}", {"owner": ann.id})
    assert names_in(ann.get(ENTRIES, q="ghoul")) == ["Secret ghoul"]
    assert names_in(group.bob.get(ENTRIES, q="ghoul")) == []
    gm.post(f"/events/{group.seq - 1}/undo")
    assert names_in(ann.get(ENTRIES, q="ghoul")) == []
    screen.assert_law()


def test_monsters_are_numbered_on_from_those_at_the_table(group):
    gm = group.gm
    spawns = f"{ENTRIES}/{stock(gm)['Last conductor']}/spawns"
    first = gm.post(spawns, {"count": 2})["data"]["character"]
    assert_subset(first, {"npc": True, "visibility": "private", "derived": {"values": {"armor": 2}}})
    gm.post(spawns, {})
    gm.post(f"{D10_CHARACTERS}/{first['id']}/copies", {})
    gm.post(spawns, {})
    aliases = [each["public_name"] for each in gm.get(D10_CHARACTERS)["items"]]
    assert aliases == ["A tall figure", *(f"A tall figure {n}" for n in range(2, 6))]


@pytest.mark.parametrize("language", LOCALES)
def test_a_pack_moves_between_tables_as_json_and_as_lines(api, language):
    first, second, third = (Group(api).gm for _ in range(3))
    first.post(PACK, {"sample": language})
    first.post(PACK, {"text": "Wand spell: 2L fire, weapon, private\n“Iron monster” item: Armour+1, price 0"})
    second.post(PACK, pack := first.get(PACK))
    assert second.get(PACK) == pack
    assert len(pack["entries"]) == 15
    third.post(PACK, lines := first.get(PACK, lines=language))
    assert third.get(PACK, lines=language) == lines
    for ours, theirs in zip(pack["entries"], third.get(PACK)["entries"], strict=True):
        assert [
            ours.get(each) for each in ("name", "ability", "weapon", "requires", "meters", "visibility")
        ] == [theirs.get(each) for each in ("name", "ability", "weapon", "requires", "meters", "visibility")]


@pytest.mark.parametrize("locale", LOCALES)
def test_any_entry_reads_back_from_its_lines(locale):
    entries = RandomEntries(random.Random(locale))
    for kind in ["ability"] * 60 + ["weapon"] * 30 + ["sheet"] * 5:
        terms = {"name": entries.pick([*NAMES, "Iron monster", "gun", "1. Axe", "# x"])}
        if kind != "sheet":
            needs = {
                "traits": [{"trait": entries.pick(SKILLS), "least": 2}],
                "abilities": [entries.pick(NAMES)],
            }
            pools = {
                entries.pick(NAMES): entries.pick([{"formula": "resolve + 1"}, {"current": 1, "max": 3}])
            }
            terms |= {"price": {"branches": 4, "xp": 1}} | entries.some(requires=needs, meters=pools)
        terms |= {"visibility": entries.pick(["public", "private"]), kind: getattr(entries, kind)()}
        written = entry_line(words_for(locale), entry := validated(D10PackEntry, terms))
        [read] = read_pack(written)
        if read.name == entry.name:  # a rank with no ladder gets its letter
            assert (read.type, read.requires, read.meters) == (entry.type, entry.requires, entry.meters), (
                written
            )
            assert (read.visibility, read.price, read.weapon) == (entry.visibility, entry.price, entry.weapon)
        else:
            assert read.name == f"{entry.name} {entry.ability.rank}", written


def test_a_pack_is_read_as_people_save_it(ask):
    clean = "Vest item: Armour+2, price DD+4600\nGhoul monster:\nstr3\nbrawl2\n\nAxe melee: 3L, price 100"
    saved = (
        "\ufeff# Our shop\r\n\r\n1. Vest ITEM： armour＋２，价格：2个D级支线＋4,600分\r\n-----\r\n"
        "  Ghoul怪物：\r\n  力量3\r\n  肉搏2\r\n \r\n- Axe melee 3L price 100 reward points\r\n"
    )
    assert ask("packs/read", text=saved) == ask("packs/read", text=clean)


def test_a_pack_with_a_fault_adds_nothing_and_one_undo_takes_a_whole_one_back(group, monkeypatch):
    gm, rope = group.gm, {"ability": {"name": "Rope"}}
    stock(gm, "Vest item: Armour+2")
    faults = {
        "Rope item: price 5\n\nAxe melee: 3L, prise 5": "Line 3, “Axe melee”: “prise” is not known",
        "Rope item: price 5\nROPE item: price 6": "Line 2, “ROPE item”: The pack has “ROPE” twice",
        "Weapons\nAxe melee: 3L": "Line 1, “Weapons”: This line has only a name",
        "Ghoul monster:\nstr3\nbrawl 99": "Line 3, “Ghoul monster”",
        "Rope item: price 5, price 6": "Line 1, “Rope item”: Something is given twice",
        "Rope item: price 9999999999": "Line 1, “Rope item”: The number must be at most",
    }
    with group.unchanged():
        for text, fault in faults.items():
            assert fault in refused(gm.send("POST", PACK, {"text": text}), 422, "bad_command")["detail"]
        for entries, pointer in (
            ([rope, {"ability": {"name": "Axe", "level": 9}}], "/entries/1/ability/level"),
            ([rope, rope], "/entries/1/name"),
            ([rope, {"name": "Rat", "sheet": {}, "price": {"xp": 1}}], "/entries/1/price"),
            ([rope] * 2001, "/entries"),
        ):
            refused(gm.send("POST", PACK, {"entries": entries}), 422, pointer=pointer)
        taken = gm.send("POST", PACK, {"entries": [rope, {"ability": {"name": "vest"}}]})
        refused(taken, 409, "entry_name_taken", "/entries/1/name")
    before = gm.get(PACK)
    added = gm.post(PACK, {"text": "Rope item: price 5\nVest item: Armour+3", "overwrite": True}, locale="en")
    assert added["text"] == "The catalogue gains 1 entry: “Rope”; 1 entry is changed: “Vest”"

    monkeypatch.setattr(packs, "MAX_ENTRIES", 1)
    first = gm.get(PACK)
    assert [each["name"] for each in gm.get(PACK, after=first["next"])["entries"]] == ["Rope"]
    gm.post(f"/events/{added['seq']}/undo")
    assert gm.get(PACK) == before


def test_a_ledger_drops_its_oldest_lines_and_keeps_its_sums(group, monkeypatch):
    monkeypatch.setattr("rollwright.games.d10.growth.ledger.MOST_LINES", 2)
    lin = Character(group.gm, purse={"xp": 1})
    for xp in (10, -3, 100):
        lin.do("awards", xp=xp)
    wanted = {"lines": [{"xp": -3}, {"xp": 100}], "earned": {"xp": 111}, "spent": {"xp": 3}}
    assert_subset(group.gm.get(f"{lin.path}/ledger"), wanted)


def test_a_film_ends_for_everyone_and_the_ledgers_tell_it_all(group):
    gm, ann, bob = group.gm, group.ann, group.bob
    ids = stock(gm)
    gm.patch("", {"settings": {"d10": {"in_film": True}}})
    hurt = {"attributes": {"stamina": 5}, "willpower_spent": 1, "conditions": {"pain": {"fixed": 2}}}
    lin = Character(gm, hurt | {"wounds": {"lethal": 3, "aggravated": 1}}, owner=ann.id, purse={"points": 50})
    mei = Character(gm, hurt | {"wounds": {"aggravated": 7}}, "Mei", owner=bob.id)
    spy = Character(gm, name="Spy", visibility="private")
    others = [Character(gm, hurt, "Ghoul", npc=True), Character(gm, {"wounds": {"aggravated": 9}}, "Ghost")]
    before = [each.get() for each in others]
    end = gm.post("/d10/film/end", {"award": {"points": 1000, "branches": 1, "xp": 8}, "name": "Last train"})
    assert [each.get() for each in others] == before
    assert not gm.get()["settings"]["d10"]["in_film"]
    assert_subset(
        lin.get(), {"purse": {"points": 750}, "sheet": {"willpower_spent": 0, "wounds": {"lethal": 0}}}
    )
    told = ann.get(f"/events/{end['seq']}", locale="en")
    assert spy.id not in str(told)
    assert "“Mei”: healed: 5 aggravated, reward points -1000, still has 2 aggravated" in told["text"]

    assert lin.do("repairs", ann, patient=mei.id)["cost"]["points"] == 500
    assert_subset(mei.derived, {"wounds": {"aggravated": 0}, "conditions": {}})
    refused(lin.send("repairs", ann, patient=mei.id), 409, "no_condition")
    for wrong, status in (
        ({"points": 251}, 409),
        ({"xp": 1}, 422),
        ({}, 422),
        ({"to": spy.id, "points": 1}, 404),
    ):
        refused(lin.send("transfers", ann, **{"to": mei.id} | wrong), status)
    assert mei.do("transfers", bob, to=lin.id, branches=1)["recipient"]["purse"]["branches"] == 2
    lin.do("purchases", ann, entry=ids["Crowbar"])
    lin.do("purchases", ann, sheet={"attributes": {"strength": 2}})
    lin.do("awards", points=7, reason="A slip")
    gm.post(f"/events/{group.seq}/undo")
    lin.edit(purse={"xp": 5})
    ledger = ann.get(f"{lin.path}/ledger", locale="en")
    assert [each["text"] for each in ledger["lines"]] == [
        "At the start: got 50 reward points",
        "End of a film (Last train): got D+1000 and 8XP",
        "Repair: paid 300 reward points",
        "Repair (Mei): paid 500 reward points",
        "Transfer (Mei): got D",
        "Purchase (Crowbar): paid 100 reward points",
        "Purchase (Strength): paid 4XP",
        "Set by a GM: got 1XP",
    ]
    assert ledger["revival"] == {"xp": 0, "points": 250, "branches": 2}

    spy.do("awards", xp=1, reason="For treachery")
    spy.do("transfers", to=lin.id, points=1)
    assert "Spy" not in str(ann.get(f"{lin.path}/ledger"))
    spy.edit(visibility="public")
    assert ["treachery" in str(by.get(f"{spy.path}/ledger")) for by in (gm, ann)] == [True, False]
    copy = imported(gm.http, gm.get("/export"))
    for path in (f"{lin.path}/ledger", PACK, f"{lin.path}/shop"):
        assert copy.get(path) == gm.get(path)
