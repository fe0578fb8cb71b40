"""The manual's code and commands run, and its links hold."""

import json
import re
import shlex
import subprocess
import sys
from importlib.util import find_spec
from xml.etree import ElementTree

import pytest

from boardgames import Grid, Layout, View
from boardgames.drawing.svg import view_as_svg
from boardgames.drawing.text import draw_board
from tests.support import ROOT, Race, run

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
def test_each_command_in_the_manual_runs(command, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    result = run(*shlex.split(command, comments=True)[1:])
    assert (result.returncode, bool(result.stdout)) == (0, True), result.stderr


def test_the_game_tutorial_is_the_example_and_passes_the_check(install_plugin):
    source = blocks(PLUGINS, "python")[0]
    assert source == (ROOT / "examples" / "tictactoe" / "tictactoe.py").read_text("utf-8")
    assert len(source.splitlines()) < 60  # As the README says.
    install_plugin("tutorial", source.replace('"tictactoe"', '"tutorial"'), "TicTacToe")
    assert "tutorial passes" in run("check", "tutorial").stdout


def test_the_dice_tutorial_is_the_example():
    (source,) = blocks((ROOT / "docs" / "dice.md").read_text("utf-8"), "python")
    assert source == (ROOT / "examples" / "pig" / "pig.py").read_text("utf-8")


def test_the_manuals_boards_can_be_drawn():
    made = {}
    for block in blocks(PLUGINS.partition("## Boards")[2].partition("\n## ")[0], "python"):
        exec(block, made)
    boards = [value for value in made.values() if isinstance(value, Grid | Layout)]
    assert len(boards) == 7
    for board in boards:
        view = View(board, {board.cells[0]: made["seeds"], board.cells[-1]: made["tile"]})
        assert ElementTree.fromstring(view_as_svg(view, Race.sides)).tag.endswith("svg")
        assert "T7" in draw_board(view, Race.sides, symbols=False).plain


def test_the_python_examples_run_and_print_what_they_show(tmp_path):
    command = [
        sys.executable,
        "-m",
        "doctest",
        "-o",
        "ELLIPSIS",
        "-o",
        "NORMALIZE_WHITESPACE",
        "-v",
    ]
    text = (ROOT / "docs" / "python.md").read_text("utf-8")
    text = text if find_spec("pettingzoo") else text.partition("## PettingZoo")[0]
    (page := tmp_path / "python.md").write_text(text, "utf-8")
    result = subprocess.run([*command, page], cwd=tmp_path, capture_output=True, text=True)
    assert result.returncode == 0, result.stdout
    assert f"{text.count('>>> ')} passed" in result.stdout


def test_the_player_tutorial_beats_random_play(install_plugin):
    install_plugin("greedy", blocks(PLUGINS, "python")[-1])
    result = run(
        "arena", "connect4", "greedy:whim=2", "random", "--games", 20, "--seed", 1, "--json"
    )
    assert json.loads(result.stdout)["players"][0]["wins"] >= 15


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for target, anchor in re.findall(r"\]\(([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
        if target.startswith("https://"):
            continue
        path = page.parent / target if target else page
        assert path.exists()
        if anchor:
            headings = re.findall(r"^#+ (.*)", path.read_text("utf-8"), re.MULTILINE)
            assert anchor in [
                re.sub(r"[^\w-]", "", heading.lower().replace(" ", "-")) for heading in headings
            ]
