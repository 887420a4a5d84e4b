"""Routes for whatever watches the server."""

from rollwright.http.access import ANYONE
from rollwright.http.calls import Call
from rollwright.http.operations import Endpoints
from rollwright.refusal import Error
from rollwright.tables.models.health import Health

OPERATIONS = Endpoints("", "Service")


@OPERATIONS.add("GET /healthz", ANYONE)
async def check_health(call: Call) -> Health:
    """Tell whether the process is alive.

    It does not ask the database, so use it as a liveness probe. It needs no credential.
    """
    return Health()


@OPERATIONS.add("GET /readyz", ANYONE, errors=[Error.unavailable])
async def check_readiness(call: Call) -> Health:
    """Tell whether the database answers, and takes writes.

    It waits three seconds at most, so use it as a readiness probe. It needs no credential.
    """
    await call.services.tables.database.require_ready(seconds=3)
    return Health()
