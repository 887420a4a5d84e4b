from tests.support.group import D10_CHARACTERS, Caller

CROWBAR = {"weapon": {"name": "Tyre iron", "kind": "melee", "damage": 2}, "price": {"points": 100}}


def play(tour):
    gm = Caller(tour.http, tour.table_id, tour.token)
    lin, mei = (
        gm.post(D10_CHARACTERS, {"name": name, "sheet": {}, "purse": {"points": 900, "branches": 1}})["id"]
        for name in ("Lin", "Mei")
    )
    entry = {"entry_id": tour("create_d10_entry", CROWBAR)["id"]}
    tour("get_d10_entry", **entry)
    tour("list_d10_entries", query={"q": "iron"})
    tour("list_d10_offers", query={"affordable": "true"}, character_id=lin)
    tour("buy_d10_growth", {"entry": entry["entry_id"]}, character_id=lin)
    tour("update_d10_entry", {"weapon": CROWBAR["weapon"] | {"piercing": 1}}, **entry)
    tour("refresh_d10_entry", **entry)
    tour("get_d10_pack")
    tour("delete_d10_entry", **entry)

    ann = Caller(tour.http, tour.table_id, gm.post("/members", {"name": "Ann", "role": "player"})["token"])
    tour("approve_d10_entry", entry_id=ann.post("/d10/entries", CROWBAR)["id"])
    pack = {"text": "Vest item: Armour+2, price D+500\nGhoul monster: str3 brawl2"}
    tour("read_d10_pack", pack)
    [ghoul] = tour("add_d10_pack", pack)["data"]["private"]["added"]
    tour("spawn_d10_monsters", {"count": 2}, entry_id=ghoul)
    tour("transfer_d10_rewards", {"to": mei, "points": 300, "branches": 1}, character_id=lin)
    tour("get_d10_ledger", character_id=lin)
