from tests.support.group import D10_CHARACTERS, Caller

MAGE = {
    "attributes": {"intelligence": 2, "resolve": 2},
    "meters": {"Mana": {"formula": "intelligence + resolve", "current": 1, "refill": "day"}},
    "effects": [{"name": "Mage armour", "until": "scene"}],
}


def play(tour):
    gm = Caller(tour.http, tour.table_id, tour.token)
    mage, rat = (
        {"character_id": gm.post(D10_CHARACTERS, body)["id"]}
        for body in ({"name": "Mage", "sheet": MAGE}, {"name": "Rat", "sheet": {}, "npc": True})
    )
    cast = {"characters": [mage["character_id"]]}
    tour("meditate_d10_character", {"meter": "Mana", "faces": [8, 3, 9, 1]}, **mage)

    question = cast | {"roll": {"save": "will", "dc": 2}}
    prompt = tour("ask_d10_rolls", question)["data"]["prompt"]
    tour("answer_d10_roll", {"faces": [8, 9, 2]}, prompt_id=prompt, **mage)
    tour("withdraw_d10_prompt", prompt_id=gm.post("/d10/prompts", question)["data"]["prompt"], **mage)
    prompt = tour("declare_d10_attack", {"defender": mage["character_id"]}, **rat)["data"]["prompt"]
    tour("answer_d10_attack", {"willpower": True, "faces": [4]}, prompt_id=prompt, **mage)

    tour("adjust_d10_gene_lock", {"chance": True}, **mage)
    tour("open_d10_gene_lock", {"faces": [10]}, **mage)
    tour("close_d10_gene_lock", {}, **mage)
    tour("end_d10_scene", cast)
    tour("end_d10_film", cast)
