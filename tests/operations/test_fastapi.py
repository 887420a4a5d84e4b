"""`rollwright.asgi.create_app()` as a FastAPI user meets it."""

import json
import re
from collections import defaultdict
from typing import Annotated

import pytest
from fastapi import APIRouter, Depends, FastAPI, Header, HTTPException, Request
from fastapi.routing import APIRoute
from fastapi.testclient import TestClient
from opentelemetry import trace
from opentelemetry.sdk.trace import TracerProvider
from opentelemetry.sdk.trace.export import SimpleSpanProcessor
from opentelemetry.sdk.trace.export.in_memory_span_exporter import InMemorySpanExporter
from pydantic import BaseModel
from starlette.middleware.gzip import GZipMiddleware
from starlette.responses import JSONResponse
from starlette.routing import Match

from rollwright.asgi import create_app
from rollwright.http.routing import DirectRoute
from tests.support.contract import operations, schema
from tests.support.group import ACTIONS, CHECKS, Group, refused

STREAM = "/v1/tables/{table_id}/events/stream"


@pytest.fixture
def app(new_database, monkeypatch):
    monkeypatch.setenv("ROLLWRIGHT_DATABASE_URL", new_database("sqlite"))
    return create_app()


class Table(BaseModel):
    """It has the name of one of ours."""

    legs: int = 4


def signed_in(x_user: Annotated[str, Header()] = ""):
    if not x_user:
        raise HTTPException(401, "Sign in.", {"WWW-Authenticate": "Basic"})
    yield x_user


own_routes = APIRouter()


@own_routes.post("/furniture")
def add_furniture(table: Table, user: Annotated[str, Depends(signed_in)], request: Request) -> dict[str, str]:
    if not table.legs:
        raise HTTPException(404, "No such table.")
    return {"user": user, "roll_at": request.url_for("roll_check").path}


@own_routes.get("/v1/tables/{table_id}/seats")
def count_seats(table_id: int) -> int:
    return table_id


def test_each_operation_is_a_route_of_the_app(app):
    assert app.openapi() == schema()
    routes = {route.name: route for route in app.routes if isinstance(route, APIRoute)}
    assert {
        name: (route.path, *route.methods) for name, route in routes.items() if route.include_in_schema
    } == {name: (operation["path"], operation["method"]) for name, operation in operations().items()}
    assert app.url_path_for("roll_check") == "/v1/d10/checks"
    assert app.url_path_for("get_event", table_id="t", seq=3) == "/v1/tables/t/events/3"
    assert app.url_path_for("bcdice_roll", system_id="DiceBot") == "/bcdice/v2/game_system/DiceBot/roll"


def test_trying_routes_in_turn_finds_what_the_index_finds(app):
    for route in (each for each in app.routes if isinstance(each, DirectRoute)):
        for method in route.served_methods:
            scope = {
                "type": "http",
                "method": method,
                "path": route.path.format_map(defaultdict(lambda: "1")),
            }
            assert next(each for each in app.routes if each.matches(scope)[0] is Match.FULL) is route


def test_paths_that_the_index_lacks(api):
    gm = Group(api).gm
    assert "route" not in refused(gm.send("GET", "/members/events"), 404, "not_found")["detail"]
    assert gm.send("HEAD", "/members/events").status_code == 404
    assert gm.send("PUT", "/members/me").headers["allow"] == "DELETE, GET, HEAD, PATCH"
    for path in ("/v1/tables%0A", "/v1/tables/", "/v1//tables"):
        assert "no such route" in refused(api.post(path, json={"name": "T"}), 404)["detail"]
    for path in ("/docs", "/docs/vendor/rapidoc-min.js"):
        assert refused(api.post(path), 405)["detail"].count("GET") == 1
    assert api.get("/bcdice//v2//game_system/DiceBot/roll/?command=d1").json()["ok"]


def test_a_plain_route_keeps_its_own_404(app):
    def missing(request):
        raise HTTPException(404, "No such chair.")

    app.add_route("/chair", missing)
    with TestClient(app) as http:
        assert http.get("/chair").json() == {"detail": "No such chair."}


def test_a_users_compression_leaves_streamed_answers_whole(app):
    app.add_middleware(GZipMiddleware, minimum_size=10)
    with TestClient(app) as http:
        gm = Group(http).gm
        gm.post(CHECKS, {"pool": 3})
        for path in ("/export", "/transcript"):
            packed, plain = (
                gm.send("GET", path, None, {"Accept-Encoding": each}) for each in ("gzip", "identity")
            )
            assert (packed.headers["content-encoding"], packed.text) == ("gzip", plain.text)


def test_a_users_router_has_fastapis_dependencies_and_errors(app):
    app.include_router(own_routes)
    with TestClient(app) as http:

        def add(body, user="ann"):
            return http.post("/furniture", json=body, headers={"X-User": user})

        assert add({}).json() == {"user": "ann", "roll_at": "/v1/d10/checks"}
        stranger = add({}, user="")
        assert (stranger.status_code, stranger.headers["www-authenticate"]) == (401, "Basic")
        assert add({"legs": 0}).json() == {"detail": "No such table."}
        assert add({"legs": "many"}).json()["detail"][0]["loc"] == ["body", "legs"]
        assert http.get("/v1/tables/6/seats").json() == 6
        assert refused(http.get("/furniture"), 405)["detail"].endswith("POST.")
        app.dependency_overrides[signed_in] = lambda: "bob"
        assert add({}, user="").json()["user"] == "bob"


def test_a_users_routes_join_the_schema_and_leave_ours_alone(app):
    assert "/furniture" not in app.openapi()["paths"]
    app.include_router(own_routes)
    with TestClient(app) as http:
        both = http.get("/openapi.json").json()
    assert both == app.openapi()
    shapes = both["components"]["schemas"]
    assert schema()["paths"].items() <= both["paths"].items()
    assert schema()["components"]["schemas"].items() <= shapes.items()
    body = both["paths"]["/furniture"]["post"]["requestBody"]["content"]["application/json"]["schema"]
    assert shapes[body["$ref"].rpartition("/")[2]]["properties"]["legs"]["default"] == 4
    assert set(re.findall(r'"#/components/schemas/([^"]+)"', json.dumps(both))) <= shapes.keys()


def test_a_user_may_remove_a_route_or_put_another_ahead(app):
    app.router.routes[:] = [route for route in app.routes if route.name != "list_tables"]
    app.router.routes.insert(0, APIRoute("/healthz", lambda: "mine", include_in_schema=False))
    with TestClient(app) as http:
        assert http.get("/healthz").json() == "mine"
        assert http.get("/v1/tables").headers["allow"] == "POST"
        assert Group(http).gm.post(CHECKS, {"pool": 3})["seq"] == 2


def test_a_users_middleware_sees_the_route_and_may_refuse(app):
    @app.middleware("http")
    async def watch(request, call_next):
        if "x-banned" in request.headers:
            return JSONResponse("Banned.", 403)
        response = await call_next(request)
        response.headers["X-Seen"] = f"{request.scope['route'].name} {' '.join(request.path_params)}"
        response.headers["X-Health"] = request.url_for("check_health").path
        return response

    with TestClient(app) as http:
        gm = Group(http).gm
        event = gm.send("GET", "/events/1")
        assert (event.headers["x-seen"], event.headers["x-health"]) == ("get_event table_id seq", "/healthz")
        assert gm.get("/export")["table"]["id"] == gm.table_id
        rolled = http.post("/bcdice/v2/game_system/DiceBot/roll", data={"command": "d1"})
        assert (rolled.json()["ok"], rolled.headers["x-seen"]) == (True, "bcdice_roll system_id")
        assert gm.send("POST", CHECKS, {"pool": 1}, {"X-Banned": "1"}).status_code == 403


def mounted(app):
    outer = FastAPI(lifespan=app.router.lifespan_context)
    outer.mount("/dice", app)
    return TestClient(outer, "http://testserver/dice")


def test_under_a_prefix_locations_and_the_schema_have_it(app):
    with mounted(app) as http:
        gm = Group(http).gm
        made = gm.send("POST", ACTIONS, {"name": "Novel", "pool": 1, "dc": 9})
        assert made.headers["location"] == f"/dice{gm.base}{ACTIONS}/{made.json()['id']}"
        assert http.get("/openapi.json").json()["servers"] == [{"url": "/dice"}]


def test_an_app_that_is_wired_wrongly_says_how(app):
    without_lifespan, including = FastAPI(), FastAPI()
    without_lifespan.mount("/", app)
    including.include_router(app.router)  # this would lose the rate limits, and skip any dependencies
    for outer, advice in ((without_lifespan, "pass its lifespan on"), (including, "Mount")):
        with TestClient(outer) as http, pytest.raises(RuntimeError, match=advice):
            http.get("/healthz")


class Spans(SimpleSpanProcessor):
    def __init__(self):
        super().__init__(InMemorySpanExporter())
        self.at_start = ""

    def on_start(self, span, parent_context=None):
        self.at_start += span.to_json()

    @property
    def names(self):
        return [span.name for span in self.span_exporter.get_finished_spans()]

    @property
    def exported(self):
        return "".join(span.to_json() for span in self.span_exporter.get_finished_spans())


@pytest.fixture
def spans(monkeypatch):
    provider = TracerProvider()
    provider.add_span_processor(spans := Spans())
    monkeypatch.setattr(trace, "get_tracer_provider", lambda: provider)  # the real one can be set only once
    return spans


def play_with_credentials(http):
    gm = Group(http).gm
    ticket, code = gm.post("/stream-tickets")["ticket"], gm.post("/invitations", {"role": "player"})["code"]
    joined = http.post("/v1/invitations/accept", json={"code": code, "name": "Cy"}).json()
    for name in ("ticket", "%74icket"):
        assert http.head(f"{gm.base}/events/stream?after=1&{name}={ticket}").status_code == 200
    refused(http.get(f"{gm.base}/events?ticket={ticket}"), 401)
    refused(http.get(f"{gm.base}?access_token={gm.token}"), 401)
    assert http.get("/bcdice/v2/game_system/DiceBot/roll?command=d1").json()["ok"]
    return ticket, code, gm.token, joined["token"]


@pytest.mark.parametrize(("serve", "prefix"), [(TestClient, ""), (mounted, "/dice")])
def test_spans_are_named_by_route_and_hold_no_credential(app, spans, serve, prefix):
    with serve(app) as http:
        credentials = play_with_credentials(http)
    assert [each for each in credentials if each in spans.exported] == []
    assert {
        f"POST {prefix}/v1/tables",
        f"HEAD {prefix}{STREAM}",
        f"GET {prefix}/bcdice/v2/game_system/{{system_id}}/roll",
    } <= set(spans.names)


def test_a_span_never_has_a_ticket_even_if_a_users_middleware_answers(app, spans):
    @app.middleware("http")
    async def refuse(request, call_next):
        return JSONResponse("Closed.", 503)

    with TestClient(app) as http:
        assert http.get("/v1/tables/t/events/stream?ticket=hunter2").status_code == 503
    assert spans.names
    assert "hunter2" not in spans.at_start + spans.exported
