"""Noticing a misspelt variable, which would otherwise leave its setting at the default in silence."""

import os
import re
from difflib import get_close_matches

from rollwright.bot.settings import BotSettings
from rollwright.settings import Settings

_PREFIX = "ROLLWRIGHT"
_SETTINGS = [name.upper() for name in Settings.model_fields | BotSettings.model_fields]
# The verifier's token, the tests' own settings, and what Kubernetes sets for a service named after us.
_NO_SETTING = re.compile(r"TOKEN|TEST_.*|(.*_)?(SERVICE_HOST|PORT(_.*)?)")


def require_no_misspelling() -> None:
    """A near miss does no harm beside the real variable, as the clients' ROLLWRIGHT_API_KEY may be."""
    given = {name.upper() for name, value in os.environ.items() if value}
    for name in sorted(given):
        prefix, _, rest = name.partition("_")
        if not get_close_matches(prefix, [_PREFIX], cutoff=0.8) or _NO_SETTING.fullmatch(rest):
            continue
        for nearest in get_close_matches(rest, _SETTINGS, n=1, cutoff=0.65):
            if (meant := f"{_PREFIX}_{nearest}") not in given:
                raise ValueError(f"{name} is not a setting. Rename it to {meant}, or unset it.")
