import inspect
import pickle
import subprocess
import sys
from unittest.mock import create_autospec

import httpx
import pytest

from rollwright import AsyncClient, Client, TableClient, models, parse, verify
from rollwright.verifier import check_event
from tests.client.failures import failure
from tests.client.proxy import rewrite
from tests.tour import API_KEY


def test_nested_requests_may_be_models_or_dicts(service):
    by_models = service.roll_contest(attacker=models.Side(rank=2), defender=models.Defender(rank=1), seed="x")
    assert by_models == service.roll_contest(attacker={"rank": 2}, defender={"rank": 1}, seed="x")
    assert isinstance(by_models.attacker, models.SideResult)


def test_a_patch_tells_null_from_left_out(table):
    table.update(settings={"manual_dice": True, "d10": {"blunders": True}})
    settings = table.update(settings=models.TableSettingsPatch(manual_dice=None)).settings
    assert (settings.manual_dice, settings.d10.blunders) == (False, True)


def test_part_of_an_answer_can_be_sent_again(service, table):
    settings = table.update(settings={"aspects": {"template": [{"name": "Body", "rank": 1}]}}).settings
    assert service.create_table(name="Copy", settings=settings).table.settings == settings


def test_a_problem_is_raised_whole(service, table):
    error = failure("invalid_request", service.roll_check, pool=1, agian=9)
    assert (error.status, error.problem.errors[0].pointer) == (422, "/agian")
    assert str(error) == f"invalid_request: {error.detail}" and "`again`" in error.detail
    assert pickle.loads(pickle.dumps(error)).problem == error.problem
    assert "/label" in failure("invalid_request", service.roll_check, pool=1, label="\ud800").detail
    build = {"name": "Ilya", "budget": 1, "aspects": [{"name": "Blade", "rank": 5}]}
    assert failure("invalid_build", table.create_character, **build).problem.violations[0].code


def test_a_problem_keeps_its_facts(table):
    action = table.create_action(name="Dig", pool=1, dc=99)
    rolled = table.roll_action(action.id)
    paused = table.pause_action(action.id)
    assert failure("undo_blocked", table.undo_event, rolled.seq).problem.blocked_by == paused.seq


def test_keys_tokens_and_acting_as_a_member(connect, proxy, service, made):
    failure("unauthorized", connect(proxy.url).create_table, name="No key")
    assert connect(proxy.url, made.token).get_ladder().ranks
    table = service.table(made.table.id)
    ann = table.add_member(name="Ann", role="player").member
    assert isinstance(table.acting_as(ann.id).roll_check(pool=1, visibility="blind"), models.HiddenEvent)
    assert isinstance(table.roll_check(pool=1, visibility="blind"), models.CheckEvent)
    failure("forbidden", table.acting_as(ann.id).update, name="Mine")
    failure("not_found", table.acting_as("").get)
    with pytest.raises(TypeError):
        table.acting_as(None)


def test_if_match(table):
    action = table.create_action(name="Dig", pool=1, dc=99)
    table.if_match(action.version).roll_action(action.id)
    failure("stale_version", table.if_match(action.version).roll_action, action.id)
    table.roll_action(action.id)


@pytest.mark.parametrize("bad", ["..", ".", "", "../..", None])
def test_an_id_cannot_lead_to_another_route(service, table, proxy, bad):
    for method in (table.remove_member, service.table):
        with pytest.raises(ValueError, match="is not an id"):
            method(bad)
    assert not proxy.seen


def test_an_odd_id_stays_an_id(table):
    for odd in ("me?", "me#", "%6de", "爬"):
        failure("not_found", table.get_member, odd)


def test_ids_go_by_position(table):
    with pytest.raises(TypeError, match="takes action_id by position"):
        table.roll_action(action_id="1")


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["localhost:8000"], "http://"),
        (["http://localhost:port"], "http://"),
        (["http://localhost", "secret\n"], "line breaks"),
    ],
)
def test_bad_options_are_named_and_not_echoed(arguments, cause):
    with pytest.raises(ValueError, match=cause) as raised:
        Client(*arguments)
    assert "secret" not in str(raised.value)


def test_ones_own_httpx_client_is_used_and_left_open():
    asked = []

    def handle(request):
        asked.append(str(request.url))
        return httpx.Response(200, json={"status": "ok"})

    http = httpx.Client(transport=httpx.MockTransport(handle))
    with Client("http://localhost/under/a/prefix/", http=http) as client:
        client.check_health()
    assert asked == ["http://localhost/under/a/prefix/healthz"]
    assert not http.is_closed


def test_new_values_are_kept_even_in_echoed_requests_and_settings(table, proxy):
    def newer_table(answer):
        answer["settings"]["aspects"] |= {"access": "divine", "max_rank": 12, "luck": 1}
        return answer

    def newer_roll(answer):
        answer["data"]["request"] |= {"ties": "reroll", "active": {"pool": 5000, "again": 7, "rote": True}}
        answer["data"]["result"] |= {"winner": "nobody", "source": "beacon"}
        return answer | {"type": "d10.clash", "visibility": "whisper"}

    proxy.expect(rewrite(newer_table), rewrite(newer_roll))
    aspects = table.get().settings.aspects
    assert (aspects.access, aspects.max_rank) == ("divine", 12)
    event = table.roll_opposed_check(active={"pool": 1}, passive={"pool": 1})
    request, result = event.data.request, event.data.result
    assert (event.type, request.ties, request.active.again) == ("d10.clash", "reroll", 7)
    assert (result.winner, result.source) == ("nobody", "beacon")


def test_a_command_answers_as_its_kind_and_a_new_kind_is_readable(table, proxy):
    kinds = {"7a10": models.RolledCheck, "asp2 vs 2": models.RolledContest, "2d6": models.RolledPlain}
    for text, kind in kinds.items():
        assert type(table.roll_command(text=text).data.results[0]) is kind
    assert type(table.roll_command(text="odds asp2 vs 2").odds) is models.ContestOdds

    tarot = {"results": [{"kind": "tarot", "result": {"card": 13}}], "odds": {"death": 1}}
    proxy.expect(rewrite(lambda event: event | {"data": event["data"] | tarot}))
    answer = table.roll_command(text="2d6").data
    assert (answer.results[0].kind, answer.results[0].result, answer.odds.death) == ("tarot", {"card": 13}, 1)
    assert answer.model_dump(warnings=False)["results"] == tarot["results"]


def test_a_locale_gives_text_to_rolls_pages_and_the_feed(table):
    assert table.roll_check(pool=1, faces=[8]).text is None
    russian = table.with_locale("ru")
    rolled = russian.roll_check(pool=1, faces=[8])
    assert "успех" in rolled.text.lower()
    assert next(russian.iter_events(after=2)).text == next(russian.stream_events(after=2)).text == rolled.text


def test_an_events_data_can_be_parsed(table):
    rolled = table.roll_check(pool=3)
    data = table.get_event(rolled.seq).data
    assert parse(models.CheckRoll, data) == rolled.data
    with pytest.raises(ValueError, match="lacks `action`"):
        parse(models.ActionChange, data)


def test_the_verifier_takes_what_the_client_gives(table):
    action = table.create_action(name="Dig", pool=3, dc=99)
    rolls = [table.roll_check(pool=7, open=True), table.roll_action(action.id, periods=2)]
    rolls.append(table.with_locale("ru").roll_command(text="2#4d6kh3>=9"))
    assert [check_event(event) for event in rolls] == ["checked"] * 3
    assert verify(table.export()).checked == 3


def test_methods_look_ordinary_to_help_and_mocks():
    assert list(inspect.signature(TableClient.roll_action).parameters)[:3] == ["self", "action_id", "pool"]
    assert "How many d10 to roll" in Client.roll_check.__doc__
    assert inspect.iscoroutinefunction(AsyncClient.roll_check)
    assert not inspect.iscoroutinefunction(Client.roll_check)
    with pytest.raises(TypeError):
        create_autospec(Client, instance=True).roll_check(pol=1)


def test_using_it_loads_no_server(keyed_server, tmp_path):
    script = f"""
import sys, rollwright
rollwright.Client({keyed_server.url!r}, {API_KEY!r}).roll_check(pool=1)
print(*sys.modules)
"""
    loaded = subprocess.check_output([sys.executable, "-c", script], cwd=tmp_path, text=True).split()
    assert "httpx" in loaded
    assert not {"fastapi", "starlette", "uvicorn", "sqlalchemy", "numpy", "rollwright.store"} & set(loaded)


def test_the_generic_call_takes_an_operations_id(service, table):
    assert service.call("roll_check", pool=1, faces=[8]) == service.roll_check(pool=1, faces=[8])
    action = table.call("create_action", name="Novel", pool=3, dc=9)
    assert table.call("get_action", action.id) == action
    with pytest.raises(ValueError, match="without a table"):
        service.call("get_action", action.id)
