from tests.support.group import D10_CHARACTERS, Caller

PISTOL = {"name": "手槍", "kind": "gun", "damage": 2, "piercing": 1}
LIN = {
    "attributes": {"dexterity": 4, "stamina": 2, "perception": 2},
    "skills": {"athletics": 3, "firearms": 2},
    "specialties": {"athletics": ["攀爬"]},
    "weapons": [PISTOL],
}
ZOMBIE = {
    "attributes": {"strength": 3, "stamina": 3},
    "skills": {"brawl": 2},
    "abilities": [{"name": "Dead flesh", "bonuses": [{"to": "natural_armor", "amount": 2}]}],
}
CLIMB = {"traits": ["dexterity", "athletics"], "specialty": "攀爬", "dc": 2}
FIREBALL = {
    "name": "Fireball",
    "kind": "spell",
    "use": {
        "costs": [{"meter": "Mana", "amount": "3"}],
        "check": {"traits": ["intelligence", "occult"]},
        "area": True,
        "damage": [{"amount": "margin", "types": ["fire"]}],
        "inflicts": [{"condition": "burning", "amount": "margin / 2", "stacks": True}],
    },
}
MAGE = {
    "attributes": {"intelligence": 2},
    "skills": {"occult": 1},
    "meters": {"Mana": {"current": 5, "max": 5}},
    "abilities": [FIREBALL],
}


def play(tour):
    without_state(tour)
    gm = Caller(tour.http, tour.table_id, tour.token)
    gm.patch("", {"settings": {"d10": {"bookkeeping": "priced"}}})
    player = Caller(tour.http, tour.table_id, gm.post("/members", {"name": "Mei", "role": "player"})["token"])
    npc = {"name": "Zombie", "npc": True, "sheet": ZOMBIE}
    zombie = {"character_id": tour("create_d10_character", npc)["id"]}
    lin = {"character_id": player.post(D10_CHARACTERS, {"name": "林", "sheet": LIN})["id"]}
    tour("update_d10_character", {"sheet": {"skills": {"brawl": 1}}}, **lin)
    tour("approve_d10_character", **lin)
    tour("get_d10_character", **lin)
    tour("list_d10_characters")
    twin = tour("import_d10_character", tour("export_d10_character", **lin))["id"]
    tour("delete_d10_character", character_id=twin)
    copies = tour("copy_d10_character", {"count": 2}, **zombie)["data"]["copies"]
    tour("delete_d10_character", character_id=copies[1])
    tour("get_d10_character_check_odds", {"traits": ["stamina"], "again": 11}, **lin)
    tour("roll_d10_character_check", CLIMB | {"client_seed": "b7f1"}, **lin)

    fighters = [{"character": lin["character_id"]}, {"character": zombie["character_id"]}]
    made = tour("create_d10_combat", {"name": "The stairwell", "fighters": fighters, "faces": [7, 4]})
    combat = {"combat_id": made["id"]}
    late = tour("add_d10_fighter", {"character": copies[0], "faces": [2]}, **combat)["data"]["fighters"][0]
    tour("surprise_d10_fighter", fighter_id=late["id"], **combat)
    shot = {"defender": zombie["character_id"], "weapon": "手槍"}
    tour("get_d10_character_attack_odds", shot, **lin)
    tour("roll_d10_character_attack", shot | {"faces": [8, 9, 2, 3, 8, 5, 4]}, **lin)
    tour("take_d10_stance", {"stance": "full"}, **combat)
    tour("end_d10_turn", **combat)
    tour("delay_d10_turn", {"to": 1}, **combat)
    tour("set_d10_initiative", {"initiative": 12}, fighter_id=late["id"], **combat)
    tour("update_d10_fighter", {"external_id": "token-7"}, fighter_id=late["id"], **combat)
    tour("remove_d10_fighter", fighter_id=late["id"], **combat)
    tour("get_d10_combat", **combat)
    tour("list_d10_combats")
    tour("finish_d10_combat", **combat)

    sneak = {"active": {"traits": ["dexterity", "athletics"]}, "passive": {"traits": ["perception"]}}
    tour("get_d10_character_opposed_check_odds", sneak | {"opponent": zombie["character_id"]}, **lin)
    tour("roll_d10_character_opposed_check", sneak | {"opponent": zombie["character_id"]}, **lin)
    tour("inflict_d10_condition", {"condition": "bleeding", "points": 4, "reason": "Broken glass"}, **lin)
    tour("roll_d10_condition_save", {"condition": "bleeding", "faces": [8, 3]}, **lin)
    tour("update_d10_character", {"purse": {"points": 50}}, **lin)
    tour("price_d10_repair", query={"condition": "bleeding", "points": 1}, **lin)
    tour("repair_d10_condition", {"condition": "bleeding", "points": 1}, **lin)
    tour("remove_d10_condition", {"condition": "bleeding", "reason": "A bandage"}, **lin)

    tour("damage_d10_character", {"lethal": 8, "reason": "The stairs give way"}, **lin)
    tour("give_d10_first_aid", **lin)
    tour("keep_d10_character_awake", **lin)
    tour("heal_d10_character", {"lethal": 2, "reason": "A healing spray"}, **lin)
    tour("award_d10_character", {"xp": 5, "points": 1000, "branches": 1, "reason": "Survived"}, **lin)
    tour("rest_d10_character", {"between_films": True}, **lin)
    tour("buy_d10_growth", {"sheet": {"skills": {"firearms": 3}}}, **lin)
    tour("update_d10_character", {"sheet": {"meters": {"Mana": {"current": 7, "max": 9}}}}, **lin)
    tour("change_d10_meter", {"meter": "Mana", "amount": -3, "reason": "A fireball"}, **lin)
    tour("change_d10_willpower", {"amount": -1}, **lin)
    blessing = {"name": "Blessing", "bonuses": [{"to": "strength", "amount": 2}], "rounds": 3}
    tour("add_to_d10_sheet", {"effect": blessing}, **lin)
    tour("remove_from_d10_sheet", {"effect": "Blessing"}, **lin)

    mage = {"character_id": gm.post(D10_CHARACTERS, {"name": "Mage", "sheet": MAGE})["id"]}
    rat = gm.post(D10_CHARACTERS, {"name": "Rat", "sheet": {}})["id"]
    fireball = {"ability": "Fireball", "targets": [rat]}
    tour("get_d10_character_use_odds", fireball, **mage)
    tour("use_d10_ability", fireball | {"faces": [8, 9, 8, 3]}, **mage)


def without_state(tour):
    tour("list_d10_traits")
    fireball = "Fireball spell C: Mana 3, Intelligence+Occult+4, area Reflex, fire L, burning margin/2"
    tour("read_d10_line", {"line": fireball})
    tour("write_d10_line", {"weapon": {"name": "Pistol", "kind": "gun", "damage": 3, "piercing": 1}})
    tour("read_d10_sheet", {"text": "林-敏捷4 耐力2 運動3(攀爬) HP 6/7"})
    tour("derive_d10_sheet", {"sheet": LIN, "damage": {"bashing": 2}})
    tour("price_d10_sheet", {"before": {}, "sheet": {"attributes": {"strength": 3}}})
    tour("roll_d10_sheet_check", {"sheet": LIN, **CLIMB, "seed": "rollwright"})
    tour("get_d10_sheet_check_odds", {"sheet": LIN, "traits": ["stamina"], "again": 11})
    sides = {"active": {"sheet": LIN, "save": "reflex"}, "passive": {"sheet": ZOMBIE, "traits": ["strength"]}}
    tour("roll_d10_opposed_sheet_check", sides | {"seed": "rollwright"})
    tour("get_d10_opposed_sheet_check_odds", sides)
    attack = {"attacker": LIN, "defender": ZOMBIE, "weapon": PISTOL}
    tour("roll_d10_attack", attack | {"seed": "rollwright"})
    tour("get_d10_attack_odds", attack)
    tour("list_d10_manoeuvres")
    fireball = {"user": MAGE, "ability": "Fireball", "targets": [{}]}
    tour("roll_d10_use", fireball | {"faces": [8, 9, 8, 3]})
    tour("get_d10_use_odds", fireball)
    ward = {"name": "Ward", "protections": [{"kind": "resistance", "against": ["fire"], "amount": "2"}]}
    tour("damage_d10_sheet", {"sheet": {"abilities": [ward]}, "damage": [{"amount": 5, "types": ["fire"]}]})
