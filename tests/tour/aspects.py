from tests.support.group import CHARACTERS, Caller


def play(tour):
    tour("get_ladder")
    tour(
        "roll_contest",
        {"attacker": {"rank": 2, "overload": 1}, "defender": {"rank": 2}, "seed": "rollwright"},
    )
    tour("price_aspects", {"aspects": [{"name": "Пирокинез", "rank": 7, "trump": True}], "budget": 12})
    tour("roll_table_contest", {"attacker": {"rank": 2, "helpers": [{"rank": 1}]}, "target": 10})

    wolf = tour("create_character", {"name": "Wolf", "npc": True, "aspects": [{"name": "Fangs", "rank": 2}]})[
        "id"
    ]
    player = Caller(tour.http, tour.table_id, tour("add_member", {"name": "Vera", "role": "player"})["token"])
    aspects = [{"name": "Blade", "rank": 3}, {"name": "Phoenix", "rank": 1, "epic": True}]
    hero = player.post(CHARACTERS, {"name": "Ilya", "aspects": aspects})["id"]
    tour("update_character", {"name": "Ilya of Murom", "guard": {"aspect": "Blade"}}, character_id=hero)
    tour("approve_character", character_id=hero)
    tour("award_points", {"points": 2, "reason": "Saved the village"}, character_id=hero)
    tour("price_upgrade", {"aspects": [{"name": "Blade", "rank": 4}]}, character_id=hero)
    tour("upgrade_character", {"aspects": [{"name": "Blade", "rank": 4}]}, character_id=hero)
    mended = {"aspects": [{"name": "Blade", "rank": 4}, aspects[1] | {"description": "Once"}], "budget": 10}
    tour("price_revision", mended, character_id=hero)
    tour("revise_character", mended | {"reason": "The budget was 10"}, character_id=hero)
    tour("get_character_contest_odds", {"aspect": "Blade", "overload": 1, "target": 17}, character_id=hero)
    tour("roll_character_contest", {"aspect": "Blade", "overload": 1, "target": 17}, character_id=hero)
    tour("adjust_character", {"aspect": "Blade", "ranks": -1, "reason": "A bad fall"}, character_id=hero)
    tour("activate_aspect", {"aspect": "Phoenix", "effect": "The bridge burns"}, character_id=hero)
    tour("rest_character", character_id=hero)
    tour("get_character", character_id=hero)
    twin = tour("import_character", tour("export_character", character_id=hero))["id"]
    tour("delete_character", character_id=twin)
    tour("list_characters", query={"limit": 1})

    sides = [{"name": "Heroes", "characters": [hero]}, {"name": "Pack", "characters": [wolf]}]
    conflict = {"conflict_id": tour("create_conflict", {"name": "At the ford", "sides": sides})["id"]}
    tour("update_conflict", {"name": "At the Smorodina"}, **conflict)
    [cub] = tour("copy_character", {"count": 1}, character_id=wolf)["data"]["copies"]
    tour("add_participant", {"character": cub, "side": 1}, **conflict)
    challenges(tour, hero, wolf, cub, conflict)
    moves = {"attacker": {"character": hero, "aspect": "Blade"}, "defender": {"character": wolf}}
    tour("roll_round", {**moves, "faces": [5, 4, 3, 2, 6, 1]}, **conflict)
    tour("remove_participant", character_id=cub, **conflict)
    tour("get_conflict", **conflict)
    tour("list_conflicts")
    tour("finish_conflict", {"winner": 0}, **conflict)
    tour("delete_character", character_id=cub)


def challenges(tour, hero, wolf, cub, conflict):
    offer = tour("create_offer", {"aspect": "Fangs", "to": wolf, "use": "help"}, character_id=cub)
    tour("list_offers", character_id=wolf)
    tour("withdraw_offer", character_id=cub, offer_id=offer["data"]["offer"]["id"])

    first, second = (
        tour("create_challenge", {"attacker": {"character": each}, "defender": hero}, **conflict)["data"]
        for each in (wolf, cub)
    )
    answer = {"defender": {"character": hero, "aspect": "Blade"}}
    waiting = conflict | {"challenge_id": first["challenge"]["id"]}
    tour("get_challenge_odds", answer, **waiting)
    tour("answer_challenge", answer | {"faces": [6, 4, 1, 2, 3, 4]}, **waiting)
    tour("withdraw_challenge", **conflict, challenge_id=second["challenge"]["id"])
