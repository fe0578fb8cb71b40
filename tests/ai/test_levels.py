import shutil
import subprocess
import sys
from collections import Counter
from itertools import pairwise
from random import Random

import pytest

import boardgames as bg
from boardgames import InputError, Level, Limits, Match, PluginError
from boardgames.ai import jit
from boardgames.ai.ladder import LEVELS, level_of, plain_level_of
from boardgames.ai.learning.value import effort
from boardgames.ai.players.levels import NumberedLevel
from tests.ai.value.games import Unjudged
from tests.support import BUILT_IN, EXAMPLES, Race, match_of, needs, random_match


def choices(match, number, seeds=200):
    player = NumberedLevel(n=number)
    player.prepare(match.game)
    return Counter(match.position.notate(match.ask(player, seed).move) for seed in range(seeds))


@pytest.mark.parametrize("game_id", BUILT_IN + EXAMPLES)
def test_each_level_overlooks_less_or_looks_further_than_the_last(registry, game_id):
    needs(registry, game_id)
    ladder = [level_of(registry.game(game_id), number) for number in LEVELS]
    for low, high in pairwise(ladder):
        assert low.expert <= high.expert
        if low.expert == high.expert:
            assert low.depth <= high.depth
            assert low.nodes <= high.nodes
            assert low.oversight > high.oversight


@pytest.mark.parametrize("number", [1, 7, 12, 20])
@pytest.mark.parametrize("game_id", BUILT_IN)
def test_a_seed_repeats_a_move_whatever_came_before(registry, monkeypatch, game_id, number):
    game, used = registry.game(game_id), NumberedLevel(n=number)
    used.prepare(game)
    monkeypatch.setattr("time.monotonic", lambda: 0.0)  # Or a busy machine cuts a search short.
    for seed in range(3):
        match, fresh = random_match(game, Random(seed), 8), NumberedLevel(n=number)
        fresh.prepare(game)
        assert match.ask(used, seed) == match.ask(fresh, seed)


def test_a_low_level_needs_no_compiler():
    script = """
import sys, boardgames as bg
for name in ("chess", "connect4"):
    game = bg.load_game(name)
    bg.tournament(game, [bg.load_player("level:n=1"), bg.load_player("level:n=6")], 1)
print("numba" in sys.modules)"""
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == "False"


def test_a_high_level_plays_on_and_says_so_while_it_is_compiled(registry, monkeypatch):
    monkeypatch.setattr(jit, "ready", lambda *modules: False)
    decision = match_of(registry.game("connect4"), "4453").ask(NumberedLevel(n=15), 1)
    assert "compiling" in decision.note


def test_a_threat_is_missed_less_often_the_higher_the_level(registry):
    match = match_of(registry.game("connect4"), "4 1 4 1 4")
    blocks = [choices(match, number)["4"] for number in (1, 4, 7)]
    assert blocks[0] < blocks[1] < blocks[2] < 200
    assert blocks[0] < 130
    assert choices(match, 8, seeds=20) == {"4": 20}


def test_a_slip_is_a_move_with_a_point(registry):
    """Taking the pawn loses the queen to a bishop far away."""
    match = match_of(registry.game("chess"), "", "6k1/1b3ppp/8/3p4/8/8/5PPP/3Q2K1 w")
    assert choices(match, 4).most_common(1)[0][0] == "Qxd5"
    assert "Qxd5" not in choices(match, 12, 50)


def test_it_keeps_to_the_moves_that_it_is_given(registry):
    match = Match(registry.game("chess"))
    limits = Limits(root_moves=[match.parse("a3"), match.parse("h3")])
    for number in (1, 20):
        player = NumberedLevel(n=number)
        player.prepare(match.game)
        assert match.ask(player, 1, limits).move in limits.root_moves


def test_a_game_with_only_rules_gets_levels_that_differ():
    rows = bg.tournament(Race(), [NumberedLevel(n=12), NumberedLevel(n=1)], 30, 1, opening_plies=0)
    assert rows[0].wins >= 22


def test_a_blind_level_plays_near_the_last_moves_on_a_large_board(registry):
    class Unlearned(type(needs(registry, "gomoku"))):
        id = "unlearned"

    match = match_of(Unlearned(), "c3 d4 c4")
    assert all(word[0] <= "f" and int(word[1:]) <= 6 for word in choices(match, 2, 10))


def test_the_upper_levels_learn_the_same_from_any_cache(monkeypatch, own_cache):
    """With an empty cache, with the model that it stored there, and with nowhere to store one."""
    monkeypatch.setenv("BOARDGAMES_LEARN_SECONDS", "120")
    monkeypatch.setattr(effort, "LEVEL_POSITIONS", 2_000)

    def learned():
        (player := NumberedLevel(n=20)).prepare(Unjudged())
        assert Match(Unjudged()).ask(player, 1).note == ""
        return player._engines.get(Unjudged()).cache.latest().evaluation.tables

    first, stored = learned(), learned()
    assert len(list((own_cache / "learned").glob("*.npz"))) == 1
    shutil.rmtree(own_cache / "learned")
    (own_cache / "learned").write_text("a file, where a folder is needed")
    assert first.any()
    assert first.tolist() == stored.tolist() == learned().tolist()


def test_a_game_may_tune_its_levels():
    class Tuned(Race):
        numbered_levels = {1: Level(1, 100, oversight=0.5), 11: Level(3, 400), 20: Level(9, 900)}

    assert level_of(Tuned(), 6) == Level(2, 200, oversight=0.25)
    Tuned.numbered_levels = {2: Level(1), 20: Level(2)}
    with pytest.raises(PluginError, match="for 1 and 20"):
        level_of(Tuned(), 6)


def test_a_board_with_no_kernel_gets_the_plain_ladder(registry):
    wide = registry.game("connect4", {"width": 12})
    assert not level_of(wide, 20).expert
    assert plain_level_of(registry.game("connect4"), 20) == level_of(wide, 20)


@pytest.mark.parametrize("spec", ["level:n=0", "level:n=21", "level:n=two"])
def test_there_are_twenty(spec):
    with pytest.raises(InputError, match="n must be"):
        bg.load_player(spec)
