import re
import subprocess
import sys
from pathlib import Path

PAGE = Path(__file__).parents[2] / "docs/clients.md"


def test_the_python_in_the_docs_runs(sqlite_server, tmp_path):
    program = "\n".join(re.findall(r"```python\n(.*?)```", PAGE.read_text(encoding="utf-8"), re.DOTALL))
    program = program.replace("http://localhost:8000", sqlite_server.url)
    printed = subprocess.check_output(
        [sys.executable, "-c", program], cwd=tmp_path, encoding="utf-8", timeout=120
    )
    assert {"stale_version", "['GM', 'Mei']"} <= set(printed.splitlines())
    assert "None" not in printed
    assert printed.splitlines()[-1] == "3"
