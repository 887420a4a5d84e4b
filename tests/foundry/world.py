"""A stand-in for a Foundry world's server, which sends every change to every browser."""

import json
import threading
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from urllib.parse import urlencode

from playwright.sync_api import expect

USERS = ["GM Vera", "Ann", "Bob"]
_PAGE = b"""<!doctype html><ol id="chat-notifications"></ol><ol id="chat"></ol><aside></aside>
<script type="module" src="/stand-in.js"></script>"""
_TYPES = {".js": "text/javascript", ".css": "text/css", "": "text/html; charset=utf-8"}


class _Handler(BaseHTTPRequestHandler):
    def log_message(self, *_):
        pass

    def begin(self, status, media_type="text/plain"):
        self.send_response(status)
        self.send_header("Content-Type", media_type)
        self.end_headers()

    def do_POST(self):
        self.server.change(**json.loads(self.rfile.read(int(self.headers["Content-Length"]))))
        self.begin(204)

    def do_GET(self):
        path, world = self.path.partition("?")[0], self.server
        if path != "/changes":
            self.begin(200 if path in world.files else 404, _TYPES.get(Path(path).suffix, "application/json"))
            self.wfile.write(world.files.get(path, b""))
            return
        self.begin(200, "text/event-stream")
        with suppress(ConnectionError):
            for change in world.follow():
                self.wfile.write(f"data: {json.dumps(change)}\n\n".encode())


class World(ThreadingHTTPServer):
    request_queue_size = 64

    def __init__(self, module, new_page):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url, self.new_page = f"http://localhost:{self.server_port}", new_page
        self.files = {f"/modules/rollwright/{name}": content for name, content in module.items()}
        self.files |= {"/game": _PAGE, "/stand-in.js": Path(__file__).with_name("stand-in.js").read_bytes()}
        self.changes, self._changed, self._is_over = [], threading.Condition(), False
        threading.Thread(target=self.serve_forever, args=[0.01], daemon=True).start()

    def change(self, **change):
        with self._changed:
            self.changes.append(change)
            self._changed.notify_all()

    def follow(self):
        place = 0
        while not self._is_over:
            with self._changed:
                self._changed.wait_for(lambda place=place: len(self.changes) > place)
            yield self.changes[place]
            place += 1

    def __exit__(self, *_):
        self._is_over = True
        self.change()
        self.shutdown()
        self.server_close()

    @property
    def link(self):
        return [each["value"] for each in self.changes if each.get("setting")][-1]

    @property
    def messages(self):
        return [each["message"] | {"by": each["by"]} for each in self.changes if "message" in each]

    def enter(self, name, page=None, generation=13, lang="en", sidebar="open"):
        """A user logs in, by default in a new browser."""
        page = page or self.new_page()
        query = {"user": name, "users": USERS, "generation": generation, "lang": lang, "sidebar": sidebar}
        page.goto(f"{self.url}/game?{urlencode(query, doseq=True)}")
        page.wait_for_function("'say' in globalThis", polling=20)
        return User(self, name, page)

    def linked(self, group, url):
        """The GM, after linking the world to the group's table."""
        gm = self.enter(USERS[0])
        gm.paste(f"{url}/#/join/{group.id}/{group.gm.token}")
        expect(gm.screen).to_contain_text("This world is linked")
        return gm


class User:
    def __init__(self, world, name, page):
        self.world, self.name, self.page = world, name, page
        self.lines, self.screen = page.locator(".chat-message:visible"), page.locator("aside")
        self.faults = self.screen.get_by_role("alert")

    @property
    def token(self):
        """It waits until the user has one."""
        key = f"world {self.name} {self.world.link['table']}"
        found = "key => game.settings.get('rollwright', 'tokens')[key]"
        return self.page.wait_for_function(found, arg=key, polling=20).json_value()

    def say(self, *lines):
        self.page.evaluate("lines => lines.forEach(say)", lines)

    def open_settings(self):
        self.page.evaluate("openSettings()")

    def press(self, name):
        self.screen.get_by_role("button", name=name).click()

    def submit(self, label, text):
        self.open_settings()
        self.screen.get_by_label(label).fill(text)
        self.screen.get_by_label(label).press("Enter")

    def paste(self, link):
        self.submit("Your link", link)

    def leave(self):
        self.page.goto("about:blank")
        self.world.change(by=self.name, active=False)
