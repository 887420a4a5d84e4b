import os

import pytest


def lacking(what):
    """Skip for want of a tool; in CI, fail."""
    if os.environ.get("CI"):
        pytest.fail(f"CI must provide {what}")
    pytest.skip(f"needs {what}")
