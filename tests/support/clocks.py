from contextlib import ExitStack, contextmanager
from datetime import datetime
from unittest.mock import patch


@contextmanager
def clock_at(moment):
    """For the app in this process: the time of new events, and that by which codes expire."""

    class Stopped(datetime):
        @classmethod
        def now(cls, tz=None):
            return moment

    with ExitStack() as stack:
        for module in ("outcome_rows", "invitations", "pairing"):
            stack.enter_context(patch(f"rollwright.tables.{module}.datetime", Stopped))
        yield
