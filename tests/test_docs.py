"""The manual's code and commands run, and it covers the public names."""

import importlib
import json
import re
import shlex

import pytest

from boardgames.ai import native
from boardgames.ai.kernels import SEARCH
from boardgames.records.files import load_games
from boardgames.records.settings import Settings
from tests.support import ROOT, SAMPLES, run

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
PLUGINS = (ROOT / "docs" / "plugins.md").read_text("utf-8")


def blocks(text, language):
    return re.findall(rf"```{language}\n(.*?)```", text, re.DOTALL)


COMMANDS = [
    line
    for page in PAGES
    for block in blocks(page.read_text("utf-8"), "sh")
    for line in block.splitlines()
    if line.startswith("boardgames ")
]


@pytest.mark.parametrize("command", COMMANDS)
def test_each_command_in_the_manual_runs(command):
    result = run(*shlex.split(command, comments=True)[1:])
    assert (result.returncode, bool(result.stdout)) == (0, True), result.stderr


def test_the_game_tutorial_is_the_example_and_passes_the_check(install_plugin):
    source = blocks(PLUGINS, "python")[0]
    assert source == (ROOT / "examples" / "tictactoe" / "tictactoe.py").read_text("utf-8")
    assert len(source.splitlines()) <= 40
    install_plugin("tutorial", source.replace('"tictactoe"', '"tutorial"'), "TicTacToe")
    assert "tutorial passes" in run("check", "tutorial").stdout


def test_the_player_tutorial_beats_random_play(install_plugin):
    install_plugin("greedy", blocks(PLUGINS, "python")[1])
    result = run(
        "arena", "connect4", "greedy:whim=2", "random", "--games", 20, "--seed", 1, "--json"
    )
    assert json.loads(result.stdout)["players"][0]["wins"] >= 15


@pytest.mark.parametrize("module", ["", ".ai", ".ai.compiled", ".testing"])
def test_the_reference_has_every_public_name(module):
    native.load(SEARCH)
    names = importlib.import_module(f"boardgames{module}").__all__
    assert [name for name in names if not re.search(rf"`{name}\b", PLUGINS)] == []


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for target, anchor in re.findall(r"\]\(([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
        path = page.parent / target if target else page
        assert path.exists()
        if anchor:
            headings = re.findall(r"^#+ (.*)", path.read_text("utf-8"), re.MULTILINE)
            assert anchor in [heading.lower().replace(" ", "-") for heading in headings]


def test_the_kept_samples_of_each_format_open(registry):
    games = [
        (r.game, r.names, position, r.result)
        for r, position in load_games(SAMPLES / "games-v1.json", registry)
    ]
    assert games == [("chess", ("Zoë", "明"), "4k3/8/8/8/8/8/8/5RK1 b - - 1 1", "1-0")]
    settings = Settings(SAMPLES / "settings-v1.json")
    assert (settings.problem, settings.get("setup connect4", {})["options"]["width"]) == ("", 8)
