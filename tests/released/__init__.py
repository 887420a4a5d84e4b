"""What each release published and stored, in a folder for each. Never edit a released one.

`make snapshot` writes the folder of the version in pyproject.toml.
"""

from pathlib import Path

FOLDER = Path(__file__).parent
RELEASES = sorted(path.parent for path in FOLDER.glob("*/openapi.json"))
