def play(tour):
    first = tour("get_table")["seq"]
    tour("create_action", {"name": "Pick the lock", "pool": 4, "dc": 6})
    tour("sync_table", query={"since": first})
