import pytest

from tests.support.group import CHARACTERS, D10_CHARACTERS
from tests.support.sheets import aspects


@pytest.mark.parametrize(
    ("path", "sheet"), [(D10_CHARACTERS, {"sheet": {}}), (CHARACTERS, {"aspects": aspects(Fangs=2)})]
)
def test_a_public_name_makes_a_character_private_unless_the_request_says(group, path, sheet):
    def made(name, **fields):
        return f"{path}/{group.gm.post(path, {'name': name, **sheet, **fields})['id']}"

    made("Werewolf", public_name="Mayor")
    group.gm.patch(made("Vampire"), {"public_name": "Count"})
    group.gm.patch(made("Robin", public_name="Hood", visibility="public"), {"public_name": "Archer"})
    group.gm.patch(made("Marian"), {"public_name": "Maid", "visibility": "public"})
    made("Tuck", public_name=None)
    assert [each["name"] for each in group.ann.get(path)["items"]] == ["Robin", "Marian", "Tuck"]
