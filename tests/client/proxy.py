"""A real HTTP proxy on loopback that fails to order."""

import json
import threading
import time
from collections import deque
from contextlib import suppress
from dataclasses import dataclass
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import httpx


@dataclass
class Seen:
    method: str
    path: str
    headers: dict
    body: bytes
    at: float


class Exchange(BaseHTTPRequestHandler):
    """One request. The connection closes after it."""

    protocol_version = "HTTP/1.1"

    def serve(self):
        self.close_connection = True
        self.body = self.rfile.read(int(self.headers.get("content-length", 0)))
        proxy = self.server
        proxy.seen.append(Seen(self.command, self.path, self.headers, self.body, time.monotonic()))
        with suppress(ConnectionError, httpx.TransportError):
            (proxy.faults.popleft() if proxy.faults else proxy.usually)(self)

    do_GET = do_POST = do_PATCH = do_DELETE = serve

    def upstream(self):
        url, headers = self.server.upstream + self.path, dict(self.headers)
        return self.server.http.stream(self.command, url, headers=headers, content=self.body)

    def start(self, status, headers):
        self.send_response(status)
        for name, value in {**headers, "Connection": "close"}.items():
            self.send_header(name, value)
        self.end_headers()

    def log_message(self, *_):
        pass


class Proxy(ThreadingHTTPServer):
    """Each request takes the next of `faults`. When there is none left, it is handled as `usually`."""

    def __init__(self, upstream):
        super().__init__(("127.0.0.1", 0), Exchange)
        self.upstream, self.url = upstream, f"http://127.0.0.1:{self.server_port}"
        self.faults, self.usually, self.seen = deque(), relay(), []
        self.http = httpx.Client(timeout=30, verify=False)  # plain HTTP: skip loading certificates
        threading.Thread(target=self.serve_forever, args=[0.01], daemon=True).start()

    def expect(self, *faults):
        self.seen.clear()
        self.faults.extend(faults)

    def __exit__(self, *_):
        self.shutdown()
        self.server_close()
        self.http.close()


def relay(cut_after=None):
    """Pass the answer on. With `cut_after`, hang up after that many bytes of its body."""

    def handle(exchange):
        with exchange.upstream() as response:
            if response.status_code == 204:
                return exchange.start(204, {})
            headers = {"Content-Type": response.headers["content-type"], "Transfer-Encoding": "chunked"}
            exchange.start(response.status_code, headers)
            left = cut_after
            for whole in response.iter_bytes():
                chunk = whole[:left]
                exchange.wfile.write(b"%x\r\n%b\r\n" % (len(chunk), chunk))
                if left is not None and (left := left - len(chunk)) == 0:
                    return None
            return exchange.wfile.write(b"0\r\n\r\n")

    return handle


def drop_request(exchange):
    """Hang up, and tell the server nothing."""


def drop_answer(exchange):
    """Let the server do it all, then hang up."""
    with exchange.upstream() as response:
        response.read()


def stall(exchange):
    """Let the server do it all, then say nothing until the client leaves."""
    drop_answer(exchange)
    exchange.rfile.read()


def answer(status, body="<h1>Sorry</h1>", headers=None, after=drop_request):
    def handle(exchange):
        after(exchange)
        content = body.encode()
        usual = {"Content-Type": "text/html", "Content-Length": len(content)}
        exchange.start(status, usual | (headers or {}))
        exchange.wfile.write(content)

    return handle


def problem(status, code, headers=None):
    body = {"type": f"urn:{code}", "title": code, "status": status, "detail": "Wait.", "code": code}
    return answer(status, json.dumps(body), {"Content-Type": "application/problem+json", **(headers or {})})


def rewrite(change):
    """Change each JSON answer."""

    def handle(exchange):
        with exchange.upstream() as response:
            body = json.dumps(change(response.json())) if response.read() else ""
        answer(response.status_code, body, {"Content-Type": "application/json"})(exchange)

    return handle
