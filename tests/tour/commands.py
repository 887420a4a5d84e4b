def play(tour):
    tour("roll_command", {"text": ".ww 4+1 dc2 爬牆", "locale": "zh-Hant", "seed": "rollwright"})
    tour("roll_table_command", {"text": "2#2d6+3 damage", "client_seed": "b7f1"})
    user = {"id": "discord:80351110224678912", "name": "Ann"}
    tour(
        "send_chat",
        {"channel": "discord:41771983423143937", "user": user, "text": ".ww 7", "message_id": "1"},
    )
    tour("list_chat_tables", query={"user": user["id"]})
    tour("send_table_chat", {"text": ".rh 2d6+3"})
