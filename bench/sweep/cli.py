"""Every `rollwright` command, each in a new process."""

import resource
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from bench.sweep.inputs import furnish
from bench.sweep.meter import metered
from tests.support.bots import Bot, bot_environment
from tests.support.group import Group
from tests.support.postgres import Cluster, free_port
from tests.support.servers import Server, run_cli
from tests.tour import API_KEY

# By each command that ends by itself, its arguments and what it reads. They run in this order.
RUNS = {
    "roll": ("{dice}a10", ""),
    "openapi": ("-o {folder}/openapi.json", ""),
    "verify": ("{folder}/export.json", ""),
    "db upgrade": ("", ""),
    "db backup": ("{folder}/backup.db", ""),
    "db restore": ("--in-place", ""),
    "db compact": ("", ""),
    "db copy": ("--to {postgres}", ""),
    "admin tables": ("", ""),
    "admin token": ("{table}", ""),
    "admin rekey": ("", f"{API_KEY}\nanother-key\n"),
    "admin delete": ("{table} --yes", ""),
    "admin import": ("{folder}/export.json", ""),
    "chat": ("", ".st str3 dex2\n.ww str+dex\n"),
}
# These are started, and stopped once they answer.
SERVERS: dict[str, Callable] = {
    "serve": lambda folder, url: Server(url),
    "bot": lambda folder, url: _answering(
        Bot(folder, database_url=url, onebot_listen=f"127.0.0.1:{free_port()}", onebot_token=API_KEY)
    ),
}


@contextmanager
def _answering(bot: Bot) -> Iterator[str]:
    with bot:
        yield bot.url


def _used_by_children() -> float:
    used = resource.getrusage(resource.RUSAGE_CHILDREN)
    return used.ru_utime + used.ru_stime


def seconds(folder: Path, size: int) -> Iterator[tuple[str, float]]:
    url = f"sqlite:///{folder}/cli.db"
    with metered(url) as (http, _):
        group = Group(http, headers={"Authorization": f"Bearer {API_KEY}"})
        furnish(group.gm, size)
        (folder / "export.json").write_bytes(group.gm.send("GET", "/export").content)
    with Cluster() as cluster:
        parts = {"folder": folder, "table": group.id, "dice": 7 * size, "postgres": cluster.url}
        for name, (arguments, typed) in RUNS.items():
            words, before = f"{name} {arguments}".split(), _used_by_children()
            environment = bot_environment(folder, database_url=url)
            ran = run_cli(*(each.format(**parts) for each in words), stdin=typed, env=environment)
            assert ran.returncode == 0, ran.stderr
            yield name, _used_by_children() - before
    for name, start in SERVERS.items():
        before = _used_by_children()
        with start(folder, url):
            pass
        yield name, _used_by_children() - before
