import json
from dataclasses import replace
from functools import cache
from random import Random

import numpy as np
import pytest

from boardgames import InputError, Limits, Match
from boardgames.ai import Minimax
from boardgames.ai.learning import files
from boardgames.ai.learning.value.model import Value
from boardgames.ai.learning.value.pattern_evaluation import PatternEvaluation
from boardgames.ai.learning.value.survey import survey
from tests.ai.value.games import Ledge, Standoff, Tiles, Unjudged, Veiled
from tests.support import SAMPLES, match_of, needs, random_match


def trained(game, games):
    value = Value(game, np.random.default_rng(0))
    for done in range(games):
        value.self_play.play_a_game(done / games)
    return value


def ask(value, match, nodes, **limits):
    limits = Limits(nodes=nodes, **limits)
    return value.choose(match.request(1, limits), limits)


@pytest.fixture(scope="module")
def models(registry):
    return cache(lambda game_id: trained(needs(registry, game_id), 10))


@pytest.mark.parametrize(
    ("game_id", "symmetries", "guessing"),
    [
        ("gomoku", 8, "places"),
        ("hex", 2, "places"),
        ("kalah", 1, "none"),
        ("morris", 8, "places"),
        ("reversi", 4, "rays"),
        ("checkers", 1, "places"),
        ("connect4", 2, "none"),
    ],
)
def test_it_finds_the_symmetries_and_short_cuts_of_a_game(models, game_id, symmetries, guessing):
    shape = models(game_id).evaluation.shape
    assert (len(shape.symmetries), shape.guessing) == (symmetries, guessing)


@pytest.mark.parametrize("game_id", ["gomoku", "kalah", "morris", "reversi", "checkers"])
def test_scores_from_guessed_changes_equal_fresh_scores_of_the_real_positions(models, game_id):
    evaluation, rng, guessed = models(game_id).evaluation, Random(1), 0
    game, here = evaluation.game, evaluation.observe(evaluation.game.start())
    for _ in range(24):
        choices = evaluation.score_moves(here, game.moves(here.state))
        real = [evaluation.observe(game.play(here.state, move)) for move in choices.moves]
        fresh = evaluation.values(np.array([child.row for child in real], np.uint8))
        sign, going_on = 1 - 2 * game.turn(here.state), [not child.outcome for child in real]
        assert np.allclose(sign * np.tanh(choices.scores)[going_on], fresh[going_on], atol=1e-4)
        guessed += len(real) - len(choices.played)
        here = rng.choice([child for child in real if not child.outcome])
    assert bool(guessed) == (game_id != "kalah")


def test_gradients_match_finite_differences(models):
    evaluation = models("morris").evaluation
    match = match_of(evaluation.game, "d2 f4 b2 d6 f2xd6")
    rows, target = np.array([evaluation.observe(match.state).row], np.uint8), np.float32([0.3])
    tables, network = np.zeros_like(evaluation.tables), np.zeros_like(evaluation.network)
    touched, slopes = np.zeros(1_000, np.int32), (tables, *evaluation.layers(network))
    evaluation.compiled.gradients(rows, target, touched, *evaluation.parts, *slopes)
    error = evaluation.values(rows)[0] - target[0]
    for weights, found in ((evaluation.tables, tables), (evaluation.network, network)):
        for at in np.abs(found.reshape(-1)).argsort()[-300::15]:
            scores = []
            for nudge in (1e-3, -2e-3):
                weights.reshape(-1)[at] += nudge
                scores.append(np.arctanh(evaluation.values(rows)[0]))
            weights.reshape(-1)[at] += 1e-3
            assert found.reshape(-1)[at] == pytest.approx(
                error * (scores[0] - scores[1]) / 2e-3, abs=2e-3
            )


@pytest.mark.parametrize("game_id", ["gomoku", "kalah", "morris"])
def test_it_scores_alike_before_it_is_compiled(models, game_id):
    compiled = models(game_id).evaluation
    game = compiled.game
    plain = PatternEvaluation(game, compiled.shape, np.random.default_rng(0))
    for name, weights in plain.weights().items():
        weights[:] = compiled.weights()[name]
    for plies in (4, 7):
        state = random_match(game, Random(1), plies).state
        ours, theirs = (
            e.score_moves(e.observe(state), game.moves(state)) for e in (plain, compiled)
        )
        assert (plain.compiled, ours.scores) == (None, pytest.approx(theirs.scores, abs=1e-4))


def test_a_guess_that_proves_wrong_is_not_made_again(models):
    evaluation = models("hex").evaluation
    first, second = (
        evaluation.observe(match_of(evaluation.game, w).state) for w in ("c2", "c2 d2")
    )
    evaluation._effects.remember(first.state, first.row, 60, second.row)
    guessed = evaluation.score_moves(first, [60])
    assert not guessed.played
    evaluation.child(first, guessed, 0)
    assert 0 in evaluation.score_moves(first, [60]).played


@pytest.mark.parametrize("game", [Unjudged(), Veiled(), Standoff()], ids=lambda g: type(g).__name__)
def test_it_proves_what_minimax_does_with_second_turns_passes_draws_and_a_blank_view(game):
    value, rng, results = trained(game, 50), Random(0), set()
    for _ in range(12):
        match = Match(game)
        while not match.outcome:
            ours, exact = ask(value, match, 20_000), match.ask(Minimax(depth=20), 0)
            assert (ours.proven, ours.score.result) == (True, exact.score.result or "draw")
            results.add(ours.score.result)
            match.play(rng.choice(match.position.moves))
    assert len(results) > 1


def test_it_does_not_go_back_to_a_position_in_which_it_could_have_lost():
    match = Match(Ledge())
    match.play("out")
    match.play("back")
    assert ask(trained(match.game, 0), match, 100).move == "stay"


def test_a_game_with_numbered_pieces_hands_and_odd_ids_is_learned_and_stored(tmp_path):
    files.save(tmp_path / "m.npz", trained(Tiles(), 20))
    assert ask(files.load(tmp_path / "m.npz", Tiles()), Match(Tiles()), 2_000).proven


def test_it_counts_the_moves_where_the_view_hides_something():
    assert [survey(game).slots.extras for game in (Unjudged(), Veiled())] == [[], ["moves"]]


def test_it_learns_hex_well_enough_to_beat_its_untrained_self(registry):
    needs(registry, "hex")
    game = registry.game("hex", {"size": 5})
    players, wins = (trained(game, 400), trained(game, 0)), 0
    for seed in range(20):
        match = Match(game)
        match.play(Random(seed).choice(match.position.moves))
        while not match.outcome:
            match.play(ask(players[(match.turn + seed) % 2], match, 3).move)
        wins += match.outcome.winner == seed % 2
    assert wins >= 15


def test_sides_that_are_alike_share_their_training_and_others_do_not(registry):
    class Lopsided(type(needs(registry, "kalah"))):
        def outcome(self, state):
            outcome = super().outcome(state)
            return outcome and type(outcome)(int(state.seeds[13] > 12), "North needs only 13")

    assert trained(registry.game("kalah"), 500).self_play.swap.slots[1] == 8
    assert trained(Lopsided(), 500).self_play.swap is None


def test_untrained_it_takes_a_win_stops_a_loss_and_keeps_to_root_moves(models):
    value = trained(models("gomoku").game, 0)
    threat = match_of(value.game, "b2 a1 c3 o1 d4 o3 e5")
    assert threat.position.notate(ask(value, threat, 1).move) == "f6"
    threat.replay("o5")
    assert str(ask(value, threat, 1).score) == "wins in 1"
    assert ask(value, threat, 5, root_moves=[7]).move == 7


def test_it_proves_an_open_four_in_few_steps(models):
    value = trained(models("gomoku").game, 0)
    shape = replace(value.evaluation.shape, guessing="none")  # So that it sees a five untrained.
    value.evaluation = PatternEvaluation(value.game, shape, value.rng)
    match = match_of(value.game, "h8 a1 h9 a15 h10 o1")
    four = match.parse("h11")
    assert str(ask(value, match, 40, root_moves=[four]).score) == "wins in 2"


def test_a_model_plays_alike_after_it_is_stored(models, tmp_path):
    value = models("morris")
    files.save(tmp_path / "m.npz", value)
    match = match_of(value.game, "d2 f4")
    assert ask(files.load(tmp_path / "m.npz", value.game), match, 50) == ask(value, match, 50)


@pytest.mark.parametrize(
    "spoil",
    [
        lambda shape: shape["patterns"][0][2].append(1),
        lambda shape: shape["patterns"][0].__setitem__(2, [9_999]),
        lambda shape: shape["patterns"][0].__setitem__(0, -1),
        lambda shape: shape["symmetries"][0].reverse(),
        lambda shape: shape["swaps"][0][1].__setitem__(1, 200),
        lambda shape: shape["slots"]["kinds"].append("0 Z 0"),
        lambda shape: shape.pop("largest"),
    ],
)
def test_a_model_that_points_outside_its_tables_is_refused(registry, tmp_path, spoil):
    arrays = dict(np.load(SAMPLES / "model-value-v2.npz"))
    spoil(shape := json.loads(arrays["shape"].tobytes()))
    arrays["shape"] = np.frombuffer(json.dumps(shape).encode(), np.uint8)
    np.savez(tmp_path / "m.npz", **arrays)
    with pytest.raises(InputError, match="damaged"):
        files.load(tmp_path / "m.npz", registry.game("connect4", {"width": 4, "height": 4}))
