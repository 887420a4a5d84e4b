def play(tour):
    tour("roll_table_contest", {"attacker": {"rank": 6, "helpers": [{"rank": 6}] * 4}, "target": 20})
    tour("get_statistics")
