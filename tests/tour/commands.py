def play(tour):
    tour("roll_command", {"text": ".ww 4+1 dc2 爬牆", "locale": "zh-Hant", "seed": "rollwright"})
    tour("roll_table_command", {"text": "2#2d6+3 damage", "client_seed": "b7f1"})
