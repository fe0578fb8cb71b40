"""Which output follows the language. The system's is the made-up one throughout."""

import io
import json
import os
import subprocess
import sys
from unittest import mock

import pytest
from rich.cells import cell_len

from boardgames import languages
from boardgames.cli import main
from boardgames.core.language import ENGLISH
from boardgames.storage.settings import Settings
from tests.languages.made_up import MADE_UP, english_in
from tests.support import run


@pytest.fixture(autouse=True)
def made_up_system(monkeypatch):
    monkeypatch.setattr(languages, "available", lambda: {"en": ENGLISH, "xx": MADE_UP})
    monkeypatch.setenv("LANGUAGE", "xx")


class Stream(io.TextIOWrapper):
    def __init__(self, is_terminal, encoding):
        super().__init__(io.BytesIO(), encoding, write_through=True)
        self.isatty = lambda: is_terminal


def shown(*arguments, terminals=("stdout", "stderr"), encoding="utf-8"):
    """What a command writes to its two streams."""
    streams = {name: Stream(name in terminals, encoding) for name in ("stdout", "stderr")}
    with mock.patch.multiple(sys, stdin=io.StringIO(), **streams):
        main([*map(str, arguments)])
    return [stream.buffer.getvalue().decode(encoding) for stream in streams.values()]


@pytest.fixture
def games(tmp_path):
    """A file of two games, and a third that cannot be read."""
    path = tmp_path / "games.json"
    games = [{"game": "chess", "moves": [move]} for move in ("e4", "d4", "e5")]
    path.write_text(json.dumps({"format": "boardgames", "version": 1, "games": games}))
    return path


@pytest.mark.parametrize("terminals", [(), ("stdout",), ("stderr",), ("stdout", "stderr")])
def test_a_terminal_follows_the_language_and_a_pipe_gets_english(games, terminals):
    out, err = shown("show", games, terminals=terminals)
    assert ("1 plies  e4" in out) == ("stdout" not in terminals)
    assert ("game 3" in err) == ("stderr" not in terminals)


def test_the_variable_reaches_a_pipe_and_the_setting_does_not(games, monkeypatch):
    monkeypatch.setenv("LANGUAGE", "en")
    Settings().set(languages.SETTING, "xx")
    assert "plies" not in shown("show", games)[0]
    assert "plies" in run("show", games).stdout
    monkeypatch.setenv(languages.VARIABLE, "xx")
    assert "plies" not in run("show", games).stdout
    monkeypatch.setenv(languages.VARIABLE, "en")
    assert "plies" in shown("show", games)[0]


def test_data_is_the_same_in_every_language(games, monkeypatch):
    def data():
        run("convert", games, pgn := games.with_suffix(".pgn"), "--force")
        commands = [
            ["list", "--json"],
            ["show", games, "--json"],
            ["explore", "chess", "--file", games, "--json"],
            ["perft", "connect4", 4, "--rules", "python"],
        ]
        best = run("best", "connect4", "--moves", "121212", "--player", "minimax:depth=2").stdout
        return pgn.read_bytes(), best.split(",")[0], [run(*each).stdout for each in commands]

    english = data()
    monkeypatch.setenv(languages.VARIABLE, "xx")
    assert data() == english


@pytest.mark.parametrize(
    "arguments", [["--help"], ["dance"], ["perft", "chess", "-1"], ["check", "shogi"], ["new", "?"]]
)
def test_what_is_for_programmers_stays_english(arguments, monkeypatch):
    monkeypatch.setenv(languages.VARIABLE, "xx")
    result = run(*arguments)
    assert result.stdout + result.stderr
    assert (result.stdout + result.stderr).isascii()


def test_an_encoding_that_lacks_the_letters_gets_english_and_one_notice(games):
    out, err = shown("show", games, encoding="ascii")
    assert "1 plies  e4" in out
    assert err.count("the encoding ascii cannot show German, so this is in English") == 1
    out, err = shown("play", "connect4", "--terminal", encoding="ascii")
    assert ("Type help" in out, err.count("cannot show")) == (True, 1)


def test_a_bad_variable_and_damaged_settings_are_each_reported_once(games, home, monkeypatch):
    monkeypatch.setenv(languages.VARIABLE, "elvish")
    home.mkdir()
    (home / "settings.json").write_text("{")
    lines = shown("show", games)[1].splitlines()
    assert [sum(word in line for line in lines) for word in ("'elvish'", "settings.json")] == [1, 1]


def test_columns_line_up_with_wide_characters(games, monkeypatch):
    def wide(message, count):
        return message.text if "{" in message.text else "棋" * len(message.text)

    monkeypatch.setattr(MADE_UP, "look_up", wide)
    table = shown("explore", "chess", "--file", games)[0].splitlines()[1:]
    assert (len(table), len(set(map(cell_len, table)))) == (3, 1)
    assert "棋" in table[0]
    rows = [row for row in shown("list")[0].splitlines() if " boardgames" in row]
    assert len({cell_len(row.partition(" boardgames")[0]) for row in rows}) == 1


def test_a_report_has_no_english_left(games):
    out, err = shown("repertoire", games, "--side", "first", "--games", games)
    assert out
    assert english_in(out) == []
    out, err = shown("convert", games, games.with_suffix(".pgn"))
    assert english_in(err.splitlines()[-1].replace(str(games.with_suffix(".pgn")), "")) == []


def test_english_needs_neither_babel_nor_a_catalogue():
    code = (
        "import sys, boardgames.cli; del boardgames.languages.Translated.look_up\n"
        "boardgames.cli.main(['list'])\n"
        "sys.exit(' '.join({'babel', 'rich'} & set(sys.modules)) or 0)"
    )
    env = os.environ | {languages.VARIABLE: "en"}
    result = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, env=env)
    assert (result.returncode, result.stderr) == (0, "")
