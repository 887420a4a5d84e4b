"""`rollwright chat`."""

import os
import pty
import re
import signal
import subprocess
from pathlib import Path

import pytest
from typer.testing import CliRunner

from rollwright.cli import cli
from tests.support.bots import bot_environment
from tests.support.servers import ROLLWRIGHT
from tests.tour import API_KEY

README = Path(__file__).parents[2] / "README.md"


@pytest.fixture
def chat(keyed_server, request, monkeypatch):
    """In this process, with a server elsewhere and a channel of the test's own."""
    monkeypatch.setattr("rollwright.bot.log.start_logging", lambda secrets: None)
    place = ["--url", keyed_server.url, "--channel", request.node.name]
    settings = {"ROLLWRIGHT_BOT_KEY": API_KEY, "LC_ALL": "C"}
    return lambda typed, *options: CliRunner().invoke(cli, ["chat", *place, *options], typed, settings)


@pytest.mark.slow
def test_the_readmes_example_and_a_second_start(tmp_path):
    example = re.search(r"```text\n(\w+> .*?)```", README.read_text(encoding="utf-8"), re.DOTALL)[1]
    typed = "".join(re.findall(r"^\w+> (.*\n)", example, re.MULTILINE))
    shown = re.sub(r"^\w+> .*\n", "", example, flags=re.MULTILINE)
    environment = bot_environment(tmp_path)
    printed = subprocess.check_output([ROLLWRIGHT, "chat"], input=typed, env=environment, encoding="utf-8")
    assert without_dice(printed) == without_dice(shown)

    # At a keyboard this time. The table is still there, so its GM hears of the private roll.
    keyboard, terminal = pty.openpty()
    command = [ROLLWRIGHT, "chat", "--user", "Ilya"]
    with subprocess.Popen(
        command, stdin=terminal, stdout=subprocess.PIPE, env=environment, text=True
    ) as process:
        os.write(keyboard, b".rh 1d1+7350\nHello\n")
        lines = []
        for line in process.stdout:
            lines.append(line)
            if "ordinary chat" in line:
                process.send_signal(signal.SIGINT)
                os.write(keyboard, b"\n")  # a signal just before a read is noticed only after it
    os.close(keyboard), os.close(terminal)
    assert "Type .help" in lines[0] and lines[1].startswith("Ilya> ")
    assert any(line.startswith("(only for me)") and "7351" in line for line in lines)


def without_dice(text):
    return re.sub(r"\[.*|→.*", "", text)


def test_piped_lines_switch_speakers_and_whisper(chat):
    typed = "\ufeff.gm\r\n\r\nHello\r\n＠林\r\n.rb 1d1+7350\r\n@gwen @bot .r 1d1+8350\r\n"
    seat, blind, *private = chat(typed, "--user", "Gwen").output.splitlines()
    assert "Gwen" in seat and "林" in blind and "735" not in blind
    assert [line.partition(")")[0] for line in private] == ["(only for Gwen"] * 4
    assert "7351" in private[1] and "8351" in private[3]


def test_it_speaks_the_chosen_language(chat):
    assert "（僅Me可見）" in chat(".rh d6\n", "--locale", "zh-TW").output


def test_bad_input_is_named(chat):
    assert "not UTF-8" in str(chat(".r d6 攀爬".encode("big5")).exception)
    assert "1 to 100 characters" in chat("", "--user", " ").output
