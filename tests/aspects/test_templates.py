from tests.support.group import CHARACTERS, Group, refused
from tests.support.sheets import aspects

TEMPLATES = {"Psion": {"aspects": aspects(Psi=3, Will=2)}, "Охотник": {"aspects": aspects(Bow=3, Will=1)}}


def summary(character):
    ranks = {each["name"]: each["rank"] for each in character["aspects"]}
    return character.get("template_name"), ranks, character["spent"]


def test_a_player_picks_a_template_and_may_pick_another_until_it_is_approved(client):
    group = Group(client, {"aspects": {"template": aspects(Run=1), "templates": TEMPLATES}})
    ann, body = group.ann, {"name": "Ilya", "aspects": aspects(Psi=4, Swim=1)}
    assert summary(ann.post(CHARACTERS, body)) == (None, {"Psi": 4, "Swim": 1, "Run": 1}, 5)
    draft = ann.post(CHARACTERS, body | {"template_name": " psion"})
    assert summary(draft) == ("Psion", {"Psi": 4, "Swim": 1, "Will": 2}, 2)
    unknown = refused(
        ann.send("POST", CHARACTERS, body | {"template_name": "Mage"}), 422, pointer="/template_name"
    )
    assert "Psion, Охотник" in unknown["detail"]
    refused(group.gm.send("POST", CHARACTERS, body | {"template_name": "Psion", "npc": True}), 422)

    path = f"{CHARACTERS}/{draft['id']}"
    ann.delete(path)
    ann.post(f"/events/{ann.get()['seq']}/undo")
    hunter = ("Охотник", {"Psi": 4, "Swim": 1, "Bow": 3, "Will": 1}, 5)
    assert summary(ann.patch(path, {"template_name": "охотник"})) == hunter
    assert summary(ann.patch(path, {"template_name": None})) == (None, {"Psi": 4, "Swim": 1, "Run": 1}, 5)
    ann.patch(path, {"template_name": "Охотник"})
    group.gm.post(f"{path}/approve")
    refused(ann.send("PATCH", path, {"template_name": "Psion"}), 409, "already_approved")

    left = group.gm.patch("", {"settings": {"aspects": {"templates": {"Охотник": None}}}})
    assert list(left["settings"]["aspects"]["templates"]) == ["Psion"]
    assert summary(ann.get(path)) == hunter
    assert client.post("/v1/tables/import", json=group.gm.get("/export")).status_code == 201


def test_faulty_templates_are_refused(client):
    gm, one = Group(client, {"aspects": {"templates": TEMPLATES}}).gm, {"aspects": aspects(A=1)}
    hundred = {"aspects": aspects(**{f"A{each}": 1 for each in range(100)})}
    for templates, cause in [
        ({"PSION": one}, "used twice"),
        ({" ": one}, "not a space"),
        ({"A\0": one}, "NUL"),
        ({"A": {"aspects": [{"name": "A", "rank": 1, "limited_by": "B"}]}}, "/templates/A/aspects"),
        (dict.fromkeys(map(str, range(29)), one), "30"),
        (dict.fromkeys("ABC", hundred), "300"),
    ]:
        response = gm.send("PATCH", "", {"settings": {"aspects": {"templates": templates}}})
        assert cause in str(refused(response, 422))
