"""The client has every operation of the schema, and reads each answer whole."""

import json
from typing import get_args

from pydantic import TypeAdapter

from rollwright import Client, TableClient, models
from rollwright.client.routes import ServiceRoutes, TableRoutes
from tests.client.proxy import rewrite
from tests.support.contract import operations, with_new_field
from tests.tour import Tour

NEW = {"cls": {"new": True}}


def is_ours(operation):
    """BCDice's protocol has clients of its own, and /metrics is for Prometheus."""
    return not operation["path"].startswith(("/bcdice", "/metrics"))


def place_of(operation):
    if "{table_id}" in operation["path"]:
        return TableClient, operation["operationId"].replace("_table", "")
    return Client, operation["operationId"]


def without_new_fields(value):
    """Plain dicts, such as `metadata`, keep them."""
    if isinstance(value, list):
        return [without_new_fields(item) for item in value]
    if isinstance(value, dict):
        return {name: without_new_fields(item) for name, item in value.items() if name != "cls"}
    return value


class ClientTour(Tour):
    """Makes each call through the client, while the proxy adds a field to every object in the answer."""

    def __init__(self, http, service, proxy):
        super().__init__(http)
        self.service, self.proxy, self.done = service, proxy, set()

    def answer(self, step, token):
        if not is_ours(step.operation):
            return super().answer(step, token)
        ids, (owner, name) = dict(step.path), place_of(step.operation)
        client = self.service if owner is Client else self.service.table(ids.pop("table_id"), token)
        in_order = sorted(ids, key=lambda name: step.operation["path"].index(f"{{{name}}}"))
        fields = (step.body or {}) | step.query
        if name == "import_table":
            fields = {"export": json.dumps(step.body).encode()}
        sent = [None]
        self.proxy.expect()
        if name not in ("export", "get_transcript", "stream_events", "delete"):
            self.proxy.expect(rewrite(lambda answer: sent.append(answer) or with_new_field(answer, NEW)))

        answer = getattr(client, name)(*map(ids.get, in_order), **fields)
        if name == "export":
            answer = json.loads(b"".join(answer))
        elif name == "get_transcript":
            assert "The lift stops" in b"".join(answer).decode()
        elif name == "stream_events":
            assert next(answer).seq == fields["after"] + 1
        else:
            answer = without_new_fields(
                TypeAdapter(type(answer)).dump_python(answer, mode="json", by_alias=True, warnings="error")
            )
            assert answer == sent[-1]
        self._check_request(step, self.proxy.seen[-1])
        self.done.add(step.operation["operationId"])
        return answer

    def _check_request(self, step, seen):
        operation = step.operation
        assert (seen.method, seen.path.split("?")[0]) == (
            operation["method"],
            operation["path"].format(**step.path),
        )
        keyed = any(parameter["name"] == "Idempotency-Key" for parameter in operation.get("parameters", ()))
        assert ("Idempotency-Key" in seen.headers) == keyed, operation["operationId"]


def test_every_operation_works_against_a_newer_server(keyed_server, service, proxy):
    tour = ClientTour(keyed_server.http, service, proxy)
    tour.run()
    assert tour.done == {name for name, operation in operations().items() if is_ours(operation)}


def test_every_answer_of_a_method_is_in_models():
    methods = [each for routes in (ServiceRoutes, TableRoutes) for each in vars(routes).values()]
    answers = [each.route.answer for each in methods if hasattr(each, "route")]
    shapes = {shape for answer in answers for shape in get_args(answer) or [answer]} - {bytes, type(None)}
    assert (
        {models.CheckEvent, models.D10Character}
        < shapes
        <= {getattr(models, name) for name in models.__all__}
    )
