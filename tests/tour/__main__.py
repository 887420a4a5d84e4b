"""Record the schema's examples from a real server. One that the schema still describes is left alone."""

import json
import tempfile

from rollwright.http.openapi import EXAMPLES
from tests.support.examples import outdated, recorded_examples
from tests.support.servers import Server
from tests.tour import API_KEY, Tour

with (
    tempfile.TemporaryDirectory() as folder,
    Server(f"sqlite:///{folder}/tour.db", api_keys=API_KEY) as server,
):
    examples = Tour(server.http).run()

for operation_id in outdated(recorded_examples()):
    (EXAMPLES / f"{operation_id}.json").unlink()
for operation_id, example in examples.items():
    if not (path := EXAMPLES / f"{operation_id}.json").exists():
        path.write_text(json.dumps(example, ensure_ascii=False) + "\n", encoding="utf-8")
