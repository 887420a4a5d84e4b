"""Every operation: those of the games, and those that belong to none."""

from rollwright.engine.game import games
from rollwright.engine.routes import routes_in
from rollwright.http.operations import operation_of
from rollwright.http.routes import about, chat, commands, events, health, imports, tables, webhooks

_FEATURES = ("reveal", "undo", "story", "lifecycle", "members", "tokens", "pairing", "invitations")
# These need the request itself, or several transactions, and so are written in this package.
_ENDPOINTS = (commands, chat, events, tables, imports, webhooks, about, health)

OPERATIONS = [
    *(operation_of(route) for game in games() for route in game.routes),
    *(operation for module in _ENDPOINTS for operation in module.OPERATIONS),
    *map(operation_of, routes_in(*(f"rollwright.tables.{name}" for name in _FEATURES))),
]
