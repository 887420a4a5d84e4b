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
    tour("update_character", {"name": "Ilya of Murom"}, character_id=hero)
    tour("approve_character", character_id=hero)
    tour("award_points", {"points": 2, "reason": "Saved the village"}, character_id=hero)
    tour("upgrade_character", {"aspects": [{"name": "Blade", "rank": 4}]}, character_id=hero)
    tour("roll_character_contest", {"aspect": "Blade", "overload": 1, "target": 17}, character_id=hero)
    tour("adjust_character", {"aspect": "Blade", "ranks": -1, "reason": "A bad fall"}, character_id=hero)
    tour("activate_aspect", {"aspect": "Phoenix", "effect": "The bridge burns"}, character_id=hero)
    tour("rest_character", character_id=hero)
    tour("get_character", character_id=hero)
    tour("list_characters", query={"limit": 1})

    sides = [{"name": "Heroes", "characters": [hero]}, {"name": "Pack", "characters": [wolf]}]
    conflict = {"conflict_id": tour("create_conflict", {"name": "At the ford", "sides": sides})["id"]}
    cub = tour("create_character", {"name": "Cub", "npc": True, "aspects": [{"name": "Bite", "rank": 1}]})[
        "id"
    ]
    tour("add_participant", {"character": cub, "side": 1}, **conflict)
    moves = {"attacker": {"character": hero, "aspect": "Blade"}, "defender": {"character": wolf}}
    tour("roll_round", {**moves, "faces": [5, 4, 3, 2, 6, 1]}, **conflict)
    tour("remove_participant", character_id=cub, **conflict)
    tour("get_conflict", **conflict)
    tour("list_conflicts")
    tour("finish_conflict", {"winner": 0}, **conflict)
    tour("delete_character", character_id=cub)
