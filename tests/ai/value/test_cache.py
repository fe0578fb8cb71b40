"""Master, in a game with no evaluation."""

import json
import subprocess
import sys

import pytest

from boardgames import Limits, Match, Record, write_games
from boardgames.ai import Master
from boardgames.ai.learning.cache import BACKGROUND_MODULE, CachedModel, model_name
from tests.ai.value.games import Unjudged
from tests.support import eventually, match_of, needs, run

PLUGIN = """
    from boardgames import Option
    from tests.ai.value.games import Unjudged
    from helping import NAME

    class Mine(Unjudged):
        id = NAME
        spare = Option(1)
"""


@pytest.fixture(autouse=True)
def learning(monkeypatch):
    monkeypatch.setenv("BOARDGAMES_LEARN_SECONDS", "1")


def test_it_plays_at_once_says_that_it_learns_and_then_plays_as_learned(install_plugin, tmp_path):
    (tmp_path / "site" / "helping.py").write_text(f"NAME = 'mine'  # {tmp_path}")
    game = install_plugin("learnable", PLUGIN, "Mine").game("mine")
    master, match = Master(nodes=2_000), Match(game)
    first = match.ask(master)
    assert ("learn" in first.note, first.depth) == (True, None)
    assert eventually(lambda: match.ask(master).depth, 120)
    later = match.ask(Master(nodes=2_000))
    assert (later.note, later.proven) == ("", True)


def test_what_it_learned_is_kept_until_the_code_or_the_options_change(
    install_plugin, tmp_path, monkeypatch
):
    monkeypatch.setenv("BOARDGAMES_LEARN_SECONDS", "0")
    (helper := tmp_path / "site" / "helping.py").write_text("NAME = 'mine'")
    kind = install_plugin("changing", PLUGIN, "Mine").games["mine"]
    paths = [CachedModel(game)._path for game in (kind(), kind(), kind(spare=2))]
    for file in (tmp_path / "site" / "changing.py", helper):
        monkeypatch.setattr("helping.__file__", str(helper))
        file.write_text(file.read_text() + "\n# An edit.")
        paths.append(CachedModel(kind())._path)
    assert (paths[0] == paths[1], len(set(paths))) == (True, 4)


def test_two_readers_of_one_evaluation_each_read_it_once():
    first = CachedModel(Unjudged())
    assert eventually(lambda: (value := first.wait()) and value.progress == 1 and not first.note)
    second = CachedModel(Unjudged())
    read = [first.latest(), second.wait()]
    assert [first.latest(), second.latest()] == read


def test_a_damaged_evaluation_is_learned_again(own_cache):
    assert CachedModel(Unjudged()).wait()
    path = CachedModel(Unjudged())._path
    assert eventually(path.exists)
    path.write_bytes(b"rubbish")
    assert CachedModel(Unjudged()).wait()
    assert path.read_bytes() != b"rubbish"


def test_a_game_that_only_this_process_has_is_learned_here():
    class Local(Unjudged):
        id = "local"

    (master := Master(nodes=2_000)).prepare(game := Local())
    assert Match(game).ask(master).proven


def test_it_scores_the_moves_only_of_a_game_that_it_learns(registry):
    match = match_of(Unjudged(), "d1 g1 h1")
    scores = {each.move: each.score.result for each in Master().analyse(match.request(0, Limits()))}
    assert scores == {1: "loss", 2: "loss", 3: "win"}
    assert not Master.can_analyse(registry.game("chess"))


@pytest.mark.parametrize("seconds", ["0", "1"])
def test_a_review_marks_a_missed_block_and_never_an_open_four(
    registry, tmp_path, monkeypatch, seconds
):
    needs(registry, "gomoku")
    monkeypatch.setenv("BOARDGAMES_LEARN_SECONDS", seconds)
    moves = "a1 h8 b1 h9 c1 h10 d1 h11 o15 h12"
    write_games(tmp_path / "g.json", Record("gomoku", moves=tuple(moves.split())))
    marks = {
        m["move"]: m["mark"]
        for m in json.loads(run("review", tmp_path / "g.json", "--json").stdout)["moves"]
    }
    assert (marks["o15"], marks["h12"], marks["h8"]) == ("blunder", None, None)
    moves = "h8 a1 h9 a15 h10 o1 h11 h12 h7"
    write_games(tmp_path / "h.json", Record("gomoku", moves=tuple(moves.split())))
    review = json.loads(run("review", tmp_path / "h.json", "--json").stdout)
    assert review["moves"][6]["mark"] is None


def test_of_the_learners_that_nobody_waits_for_only_one_goes_on(registry, tmp_path):
    learners = []
    for game in (needs(registry, name) for name in ("hex", "gomoku")):
        kind, path = type(game), tmp_path / model_name(game, 600.0)
        order = json.dumps([kind.__module__, kind.__qualname__, game.id, game.settings])
        command = [sys.executable, "-m", BACKGROUND_MODULE, order, str(path), "600", "0"]
        learners.append(subprocess.Popen(command, stdin=subprocess.DEVNULL))
    try:
        assert eventually(lambda: any(each.poll() is not None for each in learners), 200)
        assert {each.poll() for each in learners} == {0, None}
    finally:
        for each in learners:
            each.kill()
            each.wait()
