"""Every operation: those of the games, and those that belong to none."""

from rollwright.engine.game import games
from rollwright.http.operations import operation_of
from rollwright.http.routes import (
    chat,
    commands,
    events,
    health,
    imports,
    invitations,
    story,
    tables,
    webhooks,
)

_CORE = (commands, chat, events, story, tables, imports, invitations, webhooks, health)

OPERATIONS = [
    *(operation_of(route) for game in games() for route in game.routes),
    *(operation for module in _CORE for operation in module.OPERATIONS),
]
