"""Who may roll for the gene lock after an enemy's hit."""

from collections.abc import Iterable, Iterator

from rollwright.engine.table import TableView
from rollwright.games.d10.characters.shapes import StoredCharacter
from rollwright.games.d10.combats.shapes import StoredCombat
from rollwright.games.d10.rules.gene_lock import NEVER_OPENED, gives_a_chance, is_mortal


def with_chances(
    table: TableView, attacker: StoredCharacter, changed: Iterable[StoredCharacter]
) -> tuple[list[StoredCharacter], list[str] | None]:
    """The changed characters with any teammates who get a chance, and the ids of the public ones who do.

    Only an NPC is an enemy, and only the others have teammates: those in the same combat who are conscious.
    """
    characters, offered = {each.id: each for each in changed}, []
    for victim in [each for each in characters.values() if attacker.npc and not each.npc]:
        for character_id in _moved_by(table, victim):
            character = characters.get(character_id) or table.linked(StoredCharacter, character_id)
            lock, stats = character.gene_lock or NEVER_OPENED, character.stats()
            is_aware = character_id == victim.id or not stats.is_helpless
            if is_aware and stats.state != "dead" and not character.npc and lock.could_use_a_chance:
                characters[character_id] = character.replace(gene_lock=lock.replace(chance=True))
                offered += [character_id] if character.visibility == "public" else []
    return list(characters.values()), list(dict.fromkeys(offered)) or None


def _moved_by(table: TableView, victim: StoredCharacter) -> Iterator[str]:
    before, after = table.linked(StoredCharacter, victim.id).stats(), victim.stats()
    if gives_a_chance(before, after):
        yield victim.id
    # That a private character is dying is a secret, which its teammates' chances would give away.
    is_seen = victim.visibility == "public" or after.state == "dead"
    if victim.combat and is_seen and is_mortal(before, after):
        fighters = table.linked(StoredCombat, victim.combat).fighters
        yield from (each.character for each in fighters if each.character and each.character != victim.id)
