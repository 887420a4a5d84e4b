"""The kinds of resource that games store."""

from app.tables.models.characters import Character
from app.tables.models.conflicts import Conflict
from app.tables.models.d10 import Action
from app.tables.models.resources import Resource

GAME_KINDS: tuple[type[Resource], ...] = (Action, Character, Conflict)
