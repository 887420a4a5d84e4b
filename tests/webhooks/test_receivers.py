"""Receivers that are slow, failing, redirecting and endless."""

import shutil
import ssl
import subprocess
from datetime import UTC, datetime, timedelta
from email.utils import format_datetime
from itertools import pairwise

import pytest

from rollwright.text.words import LOCALES
from tests.support.apps import app_client
from tests.support.group import Group
from tests.support.needs import lacking
from tests.support.receivers import Receiver, answer, cut_off, endless, hang
from tests.support.servers import wait_for
from tests.support.translated import assert_translated
from tests.webhooks.hooks import Hook, roll

OK = b"HTTP/1.1 200 OK\r\n"


@pytest.fixture
def gm(api):
    return Group(api).gm


def assert_failing(hook, cause):
    webhook = hook.when(status="failing")
    assert cause in webhook["last_error"]
    assert abs(datetime.fromisoformat(webhook["last_error_at"]) - datetime.now(UTC)) < timedelta(minutes=1)
    for locale in LOCALES:
        assert_translated({"detail": webhook["last_error"], "text": hook.read(locale=locale)["text"]}, locale)
    return webhook


@pytest.mark.parametrize(
    ("fault", "cause"),
    [
        (answer(500, {"X-Hint": "hush"}, b"hush"), "The receiver answered 500."),
        (answer(404), "The receiver answered 404."),
        (hang, "in time"),
        (endless(OK + b"X-Slow: ", b"x", 0.01), "in time"),
        (endless(b"", b"HTTP/1.1 102 Processing\r\n\r\n", 0.001), "in time"),
        (endless(OK, b"X-More: hush\r\n" * 1000), "did not answer in HTTP"),
        (endless(b"hush\r\n\r\n", b"hush", 0.01), "did not answer in HTTP"),
        (cut_off, "broke the connection"),
    ],
    ids=["500", "404", "silent", "dripping", "processing", "headers", "garbage", "cut"],
)
def test_after_a_failure_each_event_arrives_in_order(gm, receiver, quick, fault, cause):
    quick(FIRST_RETRY=100, ATTEMPT=0.3 if cause == "in time" else 15)
    hook = Hook(gm, receiver.inbox(usually=fault))
    roll(gm, 3)
    webhook = assert_failing(hook, cause)
    assert (webhook["delivered_seq"], "hush" in str(webhook)) == (1, False)
    quick(ATTEMPT=15)
    hook.inbox.usually = answer(200)
    gm.post(f"{hook.path}/resume")
    assert hook.caught_up() in ([2, 2, 3, 4], [2, 3, 4])  # a busy machine may time out before it posts
    assert (hook.read()["status"], hook.read()["last_error"]) == ("active", None)


@pytest.mark.parametrize("piece", [b"x" * 65536, b"x"], ids=["flood", "drip"])
def test_an_endless_body_is_left_unread(gm, receiver, piece):
    hook = Hook(gm, receiver.inbox(usually=endless(OK + b"\r\n", piece, 0.01)))
    assert roll(gm, 3) == hook.caught_up()


def test_no_redirect_is_followed_and_no_proxy_or_cookie_taken(gm, receiver, monkeypatch):
    with Receiver() as other:
        for name in ("HTTP_PROXY", "http_proxy", "ALL_PROXY"):
            monkeypatch.setenv(name, f"http://{other.host}")
        for name in ("NO_PROXY", "no_proxy"):
            monkeypatch.delenv(name, raising=False)
        allowed = receiver.inbox()
        first = answer(302, {"Location": allowed.url, "Set-Cookie": "a=b"})
        with Hook(gm, receiver.inbox(first, usually=answer(307, {"Location": other.inbox().url}))) as hook:
            roll(gm)
            hook.when(last_error="The receiver answered 307, and redirects are not followed.")
            assert_failing(hook, "307")
        assert (other.connections, allowed.posts) == (0, [])
    assert "Cookie" not in hook.inbox.posts[1].headers


def test_retries_back_off_under_one_id_and_then_start_afresh(group, receiver):
    hook = Hook(group.gm, receiver.inbox(*[answer(503)] * 5, answer(204), answer(503)))
    roll(group.gm, 2)
    assert hook.caught_up() == [2] * 6 + [3] * 2
    posts = hook.inbox.posts[:6]
    assert len({(post.headers["webhook-id"], post.body) for post in posts}) == 1
    for failures, (earlier, later) in enumerate(pairwise(posts)):
        assert later.at - earlier.at >= 0.8 * 0.02 * 2**failures
    assert hook.read()["status"] == "active"


def test_retry_after_is_honoured_in_seconds_or_as_a_date(gm, receiver):
    later = format_datetime(datetime.now(UTC) + timedelta(hours=1), usegmt=True)
    waits = {"1": 2, "3600": 1, later: 1, "9" * 400: 1, "soon": 2, "-5": 2, "nan": 2}
    hooks = [Hook(gm, receiver.inbox(answer(429, {"Retry-After": wait}))) for wait in waits]
    roll(gm)
    hooks[0].caught_up()
    first, second = hooks[0].inbox.posts
    assert second.at - first.at >= 1
    wait_for(lambda: [len(hook.inbox.posts) for hook in hooks] == list(waits.values()))


@pytest.mark.parametrize("status", [410, 500])
def test_after_a_410_or_a_day_it_is_disabled_and_resumes_where_it_stopped(group, receiver, quick, status):
    quick(DISABLE_AFTER=0.2)
    gm = group.gm
    hook, witness = Hook(gm, receiver.inbox(answer(204), usually=answer(status))), Hook(gm, receiver.inbox())
    roll(gm, 2)
    assert hook.when(status="disabled")["delivered_seq"] == 2
    tried = hook.inbox.seqs
    assert tried == [2, 3] if status == 410 else len(tried) > 2
    hook.inbox.usually = answer(204)
    roll(gm)
    assert (witness.caught_up(), hook.inbox.seqs) == ([2, 3, 4], tried)
    gm.post(f"{hook.path}/resume")
    assert hook.caught_up() == [*tried, 3, 4]


def test_hanging_receivers_hold_up_no_roll_and_no_other_webhook(group, receiver):
    """There are more of them than the database has connections."""
    stuck = [Hook(group.gm, receiver.inbox(hang)) for _ in range(19)]
    healthy = Hook(group.gm, receiver.inbox())
    seqs = roll(group.gm)
    wait_for(lambda: all(hook.inbox.posts for hook in stuck))
    assert seqs + roll(group.gm, 5) == healthy.caught_up()
    assert {hook.read()["last_error"] for hook in stuck} == {None}  # their first attempts still last
    group.gm.delete()


def test_a_certificate_is_checked_and_a_closed_port_is_told(new_database, tmp_path, monkeypatch, quick):
    quick(FIRST_RETRY=100)
    key, certificate = tmp_path / "key.pem", tmp_path / "certificate.pem"
    request = "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=test -addext"
    openssl = [shutil.which("openssl") or lacking("openssl"), *request.split(), "subjectAltName=IP:127.0.0.1"]
    subprocess.run([*openssl, "-keyout", key, "-out", certificate], check=True, capture_output=True)
    tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    tls.load_cert_chain(certificate, key)
    database = new_database("sqlite")
    with Receiver(tls) as secure:
        with app_client(database, webhook_hosts=secure.host) as http:
            hook = Hook(Group(http).gm, secure.inbox())
            roll(hook.gm)
            assert_failing(hook, "certificate")
        monkeypatch.setenv("SSL_CERT_FILE", str(certificate))
        with app_client(database, webhook_hosts=secure.host) as http:
            hook.gm = hook.gm.via(http)
            hook.gm.post(f"{hook.path}/resume")
            assert hook.caught_up() == [2]
            secure.shutdown()
            secure.socket.close()
            roll(hook.gm)
            assert_failing(hook, "could not be reached")


@pytest.mark.parametrize(("status", "before"), [(500, "failing"), (410, "disabled")])
def test_a_resumed_webhook_is_failing_until_a_delivery_succeeds(gm, receiver, quick, status, before):
    quick(FIRST_RETRY=100)
    hook = Hook(gm, receiver.inbox(answer(status), usually=hang))
    roll(gm)
    fault = hook.when(status=before)["last_error"]
    gm.post(f"{hook.path}/resume")
    wait_for(lambda: hook.inbox.posts[1:])
    assert (hook.read()["status"], hook.read()["last_error"]) == ("failing", fault)
    gm.delete()
