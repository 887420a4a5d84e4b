"""The types that users of the Python client see. A game works without a line here."""

from rollwright import models
from rollwright.shapes import Shape

class GameResources(Shape):
    d10_character: list[models.D10Character]
    d10_combat: list[models.D10Combat]
    d10_extended_action: list[models.Action]
    aspects_character: list[models.Character]
    aspects_conflict: list[models.Conflict]
