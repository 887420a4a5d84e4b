def play(tour):
    tour("get_service")
    tour("get_words")
