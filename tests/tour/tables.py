def play(tour):
    tour("check_health")
    tour("check_readiness")
    tour("list_tables", query={"limit": 1})
    seq = tour("roll_table_check", {"pool": 2, "visibility": "blind"})["seq"]
    tour("export_table")
    tour("get_event", seq=seq)
    tour("list_events", query={"after": seq - 1, "limit": 1})
    tour("stream_events", query={"after": seq - 1})
    tour("create_stream_ticket")
    tour("reveal_event", seq=seq)
    tour("undo_event", seq=seq)

    member = {"member_id": tour("add_member", {"name": "Mei", "role": "spectator"})["member"]["id"]}
    tour("update_member", {"role": "player"}, **member)
    tour("get_member", **member)
    tour("get_own_member")
    tour("list_members", query={"limit": 2})
    tour("replace_token", **member)
    tour("remove_member", **member)

    tour("update_table", {"settings": {"d10": {"blunders": True}}})
    tour("get_table")
    tour("delete_table")
