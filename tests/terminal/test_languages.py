"""Playing follows the system's language, which is the made-up one, even through pipes."""

import pytest

from boardgames import languages
from boardgames.cli import launch
from boardgames.core.language import ENGLISH
from boardgames.core.phrase import translate
from boardgames.terminal.console import NO, YES, Terminal
from boardgames.terminal.hosting import HostShell
from boardgames.terminal.shell import COMMANDS
from tests.languages.made_up import MADE_UP, english_in
from tests.support import needs, run
from tests.terminal.test_play import lines

FRIENDS = ["--terminal", "--second", "human", "--names", "A", "B"]
OWN_YES, OWN_NO = (translate(words, MADE_UP).split()[0] for words in (YES, NO))


@pytest.fixture(autouse=True)
def made_up_system(monkeypatch):
    monkeypatch.setattr(languages, "available", lambda: {"en": ENGLISH, "xx": MADE_UP})
    monkeypatch.setenv("LANGUAGE", "xx")


def english_of(result):
    assert result.returncode == 0
    return set(english_in(result.stdout + result.stderr))


def test_only_the_commands_of_a_game_are_english():
    typed = ["help", "rules", "9", "redo", "4", "undo", "hint", "pause", "", "draw", OWN_NO]
    typed += [*"1212121", OWN_YES, "draw", "y", "n"]
    result = run("play", "connect4", *FRIENDS, "--clock", "5", stdin=lines(*typed))
    assert english_of(result) == set(COMMANDS)
    assert "1-0" in result.stdout
    assert "1/2-1/2" in result.stdout


def test_the_computers_name_and_moves_are_told_in_the_language():
    result = run("play", "connect4", "--terminal", "--second", "level", stdin=lines(4, "resign"))
    assert english_of(result) == {"help"}


def test_dice_are_told_in_the_language(registry):
    needs(registry, "backgammon")
    result = run("play", "backgammon", *FRIENDS, "--real-dice", stdin=lines("31"))
    assert english_of(result) <= {"help", "bar", "off"}


def test_hosting_is_in_the_language():
    typed = lines("help", "hint", "pause", "resume", "resign", OWN_NO, "links")
    result = run("play", "connect4", "--terminal", "--second", "guest", stdin=typed)
    result.stdout = "\n".join(line.partition("http:")[0] for line in result.stdout.splitlines())
    assert english_of(result) <= {*HostShell.commands, "decline", "withdraw", "resume"}


def test_the_launcher_takes_a_title_as_it_is_shown(registry, monkeypatch):
    monkeypatch.setattr(launch, "try_window", lambda registry, then: False)
    title = translate(registry.games["kingcapture"].title, MADE_UP)
    result = run(stdin=lines("?", title, "quit"))
    assert len(result.stderr.splitlines()) == 1
    assert english_in(result.stderr) == ["quit"]


def test_yes_and_no_are_understood_in_both_languages():
    agreement = Terminal(MADE_UP).agreement
    assert [agreement(word) for word in ("y", "YES", OWN_YES.upper())] == [True] * 3
    assert [agreement(word) for word in ("n", "No", OWN_NO)] == [False] * 3
    assert [agreement(word) for word in ("", "ye", "y n")] == [None] * 3
