import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest

EXAMPLES = Path(__file__).parents[2] / "examples"


@pytest.fixture
def site(sqlite_server, tmp_path):
    """The address of the example pages, on an origin of their own. They name the tests' server."""
    for page in EXAMPLES.glob("*.html"):
        text = page.read_text(encoding="utf-8").replace("http://localhost:8000", sqlite_server.url)
        (tmp_path / page.name).write_text(text, encoding="utf-8")
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=tmp_path)) as site:
        threading.Thread(target=site.serve_forever, args=[0.01], daemon=True).start()
        yield f"http://localhost:{site.server_port}"
        site.shutdown()
