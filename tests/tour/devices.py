def play(tour):
    code = tour("create_pairing_code")["code"]
    tour.http.post("/v1/invitations/accept", json={"code": code, "device": "Phone"}).raise_for_status()
    phone = tour("list_own_tokens")["items"][-1]
    tour("end_own_token", token_id=phone["id"])

    first_gm, tour.token = tour.token, tour("add_member", {"name": "Mei", "role": "gm"})["token"]
    tour("leave_table")
    tour.token = first_gm
    tour("list_members")
