def play(tour):
    tour("get_check_odds", {"pool": 3, "again": 11, "dc": 2})
    tour("get_opposed_check_odds", {"active": {"pool": 6}, "passive": {"pool": 5}})
    novel = {"pool": 6, "dc": 7, "deadline_periods": 4, "blunders": True}
    tour("get_extended_action_odds", novel)
    tour("get_contest_odds", {"attacker": {"rank": 6, "overload": 1}, "defender": {"rank": 6}})
    tour(
        "get_duel_odds", {"attacker": {"rank": 4, "trump": True, "access": "ether"}, "defender": {"rank": 5}}
    )

    action = {"action_id": tour("create_action", {"name": "Write a novel", **novel})["id"]}
    tour("roll_action", {"faces": [8, 1, 9, 3, 4, 5]}, **action)
    tour("get_action_odds", **action)

    knight, troll = (
        tour("create_character", {"name": name, "npc": True, "aspects": [{"name": "Might", "rank": rank}]})[
            "id"
        ]
        for name, rank in (("Knight", 3), ("Troll", 4))
    )
    sides = [{"name": "Road", "characters": [knight]}, {"name": "Bridge", "characters": [troll]}]
    conflict = tour("create_conflict", {"name": "The toll", "sides": sides})["id"]
    moves = {"attacker": {"character": knight, "overload": 1}, "defender": {"character": troll}}
    tour("get_round_odds", moves, conflict_id=conflict)
