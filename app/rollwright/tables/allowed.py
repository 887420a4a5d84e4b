"""Which changes a member may ask for now, so that a screen shows the right buttons and copies no rule.

The answer comes from running each command's own checks that need no request body. So a command that is
left out would be refused whatever its body, and one that is listed can still be refused for what its body
says, for a limit, or for something private. Reads are not listed.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable
from typing import Any

from rollwright.engine.members import Member
from rollwright.engine.resources import R, Resource
from rollwright.engine.routes import Route, declared_dependents, declared_routes, dependents_of
from rollwright.engine.table import TableView
from rollwright.refusal import Refusal
from rollwright.store.precompiled import AnyRow
from rollwright.tables.models.tables import TableState
from rollwright.tables.stored_table import StoredTable

_REFUSED = object()


def allowed_operations(table: StoredTable, resources: Iterable[Resource]) -> dict[str, list[str]]:
    """By the id of each of these stored resources, the ids of the changes that the caller may send for it.

    The list of the table's own `TableState` has the changes whose paths name no resource. A change of a
    part, such as the answer to a challenge, is listed if the caller may send it for at least one part.
    """
    given = {(each.kind, each.id): each for each in resources}
    view, routes = _Snapshot(table, given), _routes_for_role(table)
    return {each.id: _allowed_for(view, each, routes[type(each)]) for each in given.values()}


def affected_resources(table: StoredTable, changed: Iterable[Resource]) -> list[Resource]:
    """The other resources, visible to the caller, whose lists may differ because these have changed.

    Give each changed resource both as it was and as it is. The states that the caller could not see are
    passed over, so the answer tells nothing of them. The changed resources' own lists may differ too.

    It does not tell of a change of the table's settings or of the caller's role: either can alter every list.
    """
    seen = [each for each in changed if table.sees(each)]
    view = _Snapshot(table, {})  # or each changed resource would search its whole kind again
    found = {other.id: other for each in seen for other in declared_dependents(view, each)}
    return [each for each in found.values() if table.sees(each)]


@dependents_of(Member)
def _gms_and_the_table(table: StoredTable, member: Member) -> list[Resource]:
    """The last GM can neither be removed nor leave."""
    if member.role != "gm":
        return []
    likely = table.load_all(Member, status=None, mentioning="gm")
    return [table.state, *(each for each in likely if each.role == "gm")]


def _routes_for_role(table: TableView) -> dict[type[Resource], list[Route]]:
    """The commands that the caller's role may send, by the kind of resource that their paths name."""
    routes = defaultdict(list)
    for route in sorted(declared_routes(), key=lambda route: route.name):
        if route.command and _result_of(table.viewer.require_role, route.minimum_role) is not _REFUSED:
            routes[route.kind if route.command.first_step and route.kind else TableState].append(route)
    return routes


def _allowed_for(table: TableView, resource: Resource, routes: list[Route]) -> list[str]:
    names = []
    found_by_step: dict[Any, Any] = {}  # many commands share a first step
    for route in routes:
        command = route.command
        assert command
        arguments = []
        if step := command.first_step:
            if step not in found_by_step:
                found_by_step[step] = _result_of(step, table, resource.id)
            if found_by_step[step] is _REFUSED:
                continue
            arguments.append(found_by_step[step])
        if part := command.part_step:
            results = (_result_of(part.find, table, *arguments, each) for each in part.ids_in(*arguments))
            is_allowed = any(result is not _REFUSED for result in results)
        elif command.has_own_errors and len(route.parameters) == 1 + len(arguments):
            # It takes no body, so the checks in its function can be made too.
            is_allowed = _result_of(command.function, table, *arguments) is not _REFUSED
        else:
            is_allowed = True
        if is_allowed:
            names.append(route.name)
    return names


def _result_of(check: Callable[..., Any], *arguments: Any) -> Any:
    try:
        return check(*arguments)
    except Refusal:
        return _REFUSED


class _Snapshot(StoredTable):
    """The same table for thousands of checks, none of which costs a query for a resource that was given."""

    def __init__(self, table: StoredTable, given: dict[tuple[str, str], Resource]) -> None:
        super().__init__(table.connection, table.row, table.viewer)
        self.loaded = table.loaded | given
        self._mentions: dict[tuple[str, str | None], dict[str, list[AnyRow]]] = {}

    def load_all(self, kind: type[R], *, status: str | None, mentioning: str) -> list[R]:
        if (key := (kind.kind, status)) not in self._mentions:
            self._mentions[key] = defaultdict(list)
            for row in self.connection.execute(self._rows(kind, status=status)):
                for text in {"", *row.payload.split('"')}:
                    self._mentions[key][text].append(row)
        return [self._loaded_from(kind, row) for row in self._mentions[key][mentioning]]
