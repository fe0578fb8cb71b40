"""The models that plugins carry."""

from dataclasses import replace

import pytest

import boardgames as bg
from benchmarks import value
from benchmarks.rules_of_thumb import CaptureAndEscape
from boardgames import Match
from boardgames.ai import engine, jit
from boardgames.ai.learning.shipped import load_shipped, shipped_model, shipped_path
from boardgames.ai.learning.value import trial
from tests.ai.value.games import Unjudged
from tests.ai.value.test_value import trained
from tests.support import EXAMPLES, Race, needs, refusal, run

PLUGIN = """
    from boardgames import Outcome
    from tests.ai.value.games import Unjudged

    class Mine(Unjudged):
        id = "mine"
"""


@pytest.mark.parametrize("game_id", EXAMPLES)
def test_each_example_carries_a_small_model_of_its_present_rules(registry, game_id):
    game = needs(registry, game_id)
    assert shipped_path(game).stat().st_size < 1_000_000
    assert load_shipped(game).games_played >= 500


@pytest.mark.parametrize("spec", ["level:n=1", "medium", "level:n=20", "master:nodes=5", "learned"])
def test_it_plays_as_learned_from_the_first_move_of_a_first_run(registry, monkeypatch, spec):
    monkeypatch.setenv("BOARDGAMES_LEARN_SECONDS", "120")
    monkeypatch.setattr(jit, "ready", lambda *modules: False)
    monkeypatch.setattr(jit, "start_child", None)
    match = Match(needs(registry, "tictactoe"))
    (player := bg.load_player(spec)).prepare(match.game, wait=False)
    decision = match.ask(player, 1)
    assert (decision.note in ("", engine.COMPILING), bool(decision.depth)) == (True, True)


def test_one_command_makes_it_and_it_is_not_used_once_the_rules_change(install_plugin, tmp_path):
    install_plugin("carrier", PLUGIN, "Mine")
    assert run("train", "mine", "--ship", "--games", 200).returncode == 0
    assert (tmp_path / "site" / "mine.model.npz").exists()

    install_plugin("carrier", PLUGIN + "        # A comment.", "Mine")
    assert run("check", "mine").returncode == 0
    assert engine.engine_for(bg.load_game("mine")).prepare(wait=False)
    misere = "        def outcome(self, s): return Outcome(s[1], 'x') if s[0] == 12 else None"
    install_plugin("carrier", PLUGIN + misere, "Mine")
    result = run("check", "mine")
    assert (result.returncode, "was trained on other rules" in result.stdout) == (1, True)
    assert not engine.engine_for(bg.load_game("mine")).prepare(wait=False)
    assert "was trained on other rules" in refusal("best", "mine", "--player", "learned")


def test_go_is_refused_with_other_scoring_or_other_places(registry):
    kind = type(needs(registry, "go"))
    restyled, rescored = kind(), kind()
    restyled.grid = replace(restyled.grid, style="lined")
    rescored.scores = lambda stones: (
        kind.scores(rescored, stones)[0] + 1,
        kind.scores(rescored, stones)[1],
    )
    assert [bool(shipped_model(game)) for game in (kind(), restyled, rescored)] == [1, 0, 0]


def test_the_model_of_go_beats_a_rule_of_thumb_with_no_search(registry):
    game = needs(registry, "go")
    player = bg.load_player("learned:nodes=1")
    assert [value.play(game, player, CaptureAndEscape(), number) for number in range(2)] == [1, 1]


def test_learned_loads_the_compiled_code_before_its_first_move(registry):
    player = bg.load_player("learned", needs(registry, "tictactoe"))
    assert player._model.evaluation.compiled


def test_learned_says_when_the_model_is_for_other_options(registry):
    needs(registry, "hex")
    assert "no model for these" in refusal("best", "hex", "-o", "size=5", "--player", "learned")


def test_only_value_is_shipped():
    assert "not q" in refusal("train", "connect4", "--ship", "--agent", "q")


def test_master_uses_a_learned_evaluation_only_where_it_beat_the_written_one(registry):
    games = (needs(registry, game_id) for game_id in ("checkers", "kingofthehill"))
    kinds = [type(engine.engine_for(game)) for game in games]
    assert kinds == [engine.LearnedEngine, engine.AlphaBetaEngine]


def test_the_trial_tells_a_strong_player_from_a_weak_one(monkeypatch):
    class Hurried(trial.AlphaBeta):
        def run(self):
            return bg.Decision(self._request.candidates[0])

    model = trained(Unjudged(), 0)
    assert not trial.beats_plain_engine(
        Race(), lambda request, _: bg.Decision(request.candidates[0])
    )
    monkeypatch.setattr(trial, "AlphaBeta", Hurried)
    assert trial.beats_plain_engine(Race(), model.choose)


def test_check_predicts_the_time_of_a_move_and_of_learning(install_plugin, monkeypatch):
    monkeypatch.setenv("BOARDGAMES_LEARN_SECONDS", "120")
    install_plugin("uncarried", PLUGIN, "Mine")
    *_, move, learning = run("check", "mine").stdout.splitlines()
    assert (move[:20], learning[:21]) == ("Level 20 needs about", "The levels need about")
