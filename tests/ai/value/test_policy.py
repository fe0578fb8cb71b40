"""The learner in a game with many moves."""

import json
from functools import cache
from random import Random

import numpy as np
import pytest

from benchmarks.games.amazons import Amazons
from benchmarks.games.quoridor import NAMES, Quoridor
from benchmarks.rules_of_thumb import ShortestPath
from boardgames import Gesture, InputError, Match
from boardgames.ai.learning import files
from boardgames.ai.learning.value import plane_loops as loops
from boardgames.ai.learning.value import survey, territory
from boardgames.ai.learning.value.convolution import ConvolutionalNetwork, Size
from boardgames.ai.learning.value.lattice import Lattice
from boardgames.ai.learning.value.policy_training import TerritoryOptimiser
from tests.ai.value.test_value import ask, trained
from tests.support import SAMPLES, match_of, needs, random_match

SAMPLE = SAMPLES / "model-value-v3.npz"
"""Quoridor, after two minutes of training."""


@pytest.fixture(scope="module")
def quoridor():
    return files.load(SAMPLE, Quoridor())


@pytest.fixture(scope="module")
def small_go(registry):
    needs(registry, "go")
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(survey, "MANY_MOVES", 10)
        game = registry.game("go", {"size": 5, "komi": 0.5})
        yield cache(lambda games: trained(game, games))


def planes_of(evaluation, state):
    return evaluation.inputs(np.array([evaluation.observe(state).row], np.uint8))


def marked(evaluation, state, plane):
    layout, found = evaluation.game.view(state).layout, planes_of(evaluation, state)[0][0, :-1]
    places = zip(evaluation.shape.slots.places, found[:, plane], strict=True)
    return {layout.name(cell) for cell, value in places if value == 1}


def test_gradients_match_finite_differences():
    rng = np.random.default_rng(1)
    lattice = Lattice([(100 * x + 50 * y, 86.6 * y) for x in range(4) for y in range(3)])
    network = ConvolutionalNetwork(lattice, Size(3, 2, 4, 3, 2, 2), rng)
    network.flat = network.flat.astype(np.float64) + rng.normal(0, 0.1, network.flat.shape)
    network.weights = network.views(network.flat)
    network.weights.to_hidden[4 + 3] = 0  # No gradient goes through the sum of ownership.
    planes, scalars = rng.normal(size=(2, 13, 3)), rng.normal(size=(2, 2))
    planes[:, -1] = 0
    activations = network.forward(planes, scalars)
    by_outputs, gradients = rng.normal(size=activations.outputs.shape), np.zeros_like(network.flat)
    network.backward(activations, by_outputs, network.views(gradients))
    for at in range(0, len(gradients), 5):
        losses = []
        for nudge in (1e-4, -2e-4):
            network.flat[at] += nudge
            losses.append((network.forward(planes, scalars).outputs * by_outputs).sum())
        network.flat[at] += 1e-4
        assert gradients[at] == pytest.approx((losses[0] - losses[1]) / 2e-4, abs=0.02)


class OneClick(Quoridor):
    def gesture(self, state, move):
        return super().gesture(state, move) if move.wall else Gesture(NAMES[move.at])


@pytest.mark.parametrize("game", [Quoridor(), OneClick()], ids=["path", "one click"])
def test_it_infers_how_pawns_move_what_blocks_them_and_where_they_win(game):
    shape = survey.survey(game)
    for movement, row in zip(shape.board.movements, "91", strict=True):
        assert [len(step.blockers) >= 2 for step in movement.steps] == [True] * 4
        assert {shape.slots.places[goal] for goal in movement.goals} == {
            column + row for column in "abcdefghi"
        }


def test_it_infers_that_amazons_slide(monkeypatch):
    monkeypatch.setattr(survey, "POSITIONS", 200)
    for movement in survey.survey(Amazons()).board.movements:
        assert ([step.slides for step in movement.steps], movement.goals) == ([True] * 8, [])


def test_a_game_in_which_stones_are_only_placed_keeps_to_patterns(registry):
    assert survey.survey(needs(registry, "gomoku")).board is None


def test_the_planes_show_the_shortest_paths_around_a_wall(quoridor):
    state = match_of(quoridor.game, "we2-h wa5-v").state
    path = marked(quoridor.evaluation, state, loops.ON_PATH)
    assert path == {"e1", *(f"d{row}" for row in range(1, 10))}
    assert planes_of(quoridor.evaluation, state)[1][0, :2] == pytest.approx([0.9, 0.9])


def test_the_planes_show_liberties_for_the_side_to_move(small_go):
    evaluation = small_go(0).evaluation
    state = match_of(evaluation.game, "a1 b1 a2 b2 e5 c5").state
    assert marked(evaluation, state, loops.ONE_LIBERTY) == {"a1", "a2"}
    assert marked(evaluation, state, loops.TWO_LIBERTIES) == {"e5"}
    assert marked(evaluation, state, loops.THREE_LIBERTIES + 1) == {"b1", "b2", "c5"}


def test_it_scores_alike_before_it_is_compiled():
    plain, compiled = (files.load(SAMPLE, Quoridor()).evaluation for _ in range(2))
    compiled.speed_up(wait=True)
    state = random_match(plain.game, Random(1), 9).state
    assert plain.compiled is None
    assert np.array_equal(planes_of(plain, state)[0], planes_of(compiled, state)[0])


def test_a_sample_of_moves_has_one_of_each_kind(quoridor):
    evaluation, game = quoridor.evaluation, quoridor.game
    here, rng = evaluation.observe(game.start()), np.random.default_rng(0)
    samples = [evaluation.sample_moves(here, game.moves(here.state), rng).moves for _ in range(9)]
    assert all({move.wall for move in moves} == {"", "h", "v"} for moves in samples)
    assert len({move for moves in samples for move in moves}) > 12


def test_it_learns_a_small_go_well_enough_to_beat_its_untrained_self(small_go):
    players, wins = (small_go(120), small_go(0)), 0
    for seed in range(10):
        match = random_match(players[0].game, Random(seed), 2)
        while not match.outcome:
            match.play(players[(match.turn + seed) % 2].evaluation.best_move(match.state))
        wins += match.outcome.winner == seed % 2
    assert wins >= 8


def test_it_does_not_pass_if_a_second_pass_would_beat_it(small_go):
    evaluation = small_go(0).evaluation
    match = match_of(evaluation.game, "c3")
    choices = evaluation.score_moves(evaluation.observe(match.state), match.position.moves)
    assert choices.scores[choices.moves.index(match.parse("pass"))] < -100


def test_go_is_found_to_be_about_territory_and_quoridor_is_not(small_go):
    assert isinstance(small_go(0).evaluation, territory.TerritoryEvaluation)
    assert not survey.survey(Quoridor()).board.is_about_territory


def test_in_self_play_the_loser_passes_sooner_than_fill_in_its_own_eye(small_go):
    evaluation = small_go(120).evaluation
    match = match_of(evaluation.game, "b1 c1 b2 c2 a2 c3 b3 c4 b4 c5 a4 d2 b5 d4 a3 pass")
    here, rng = evaluation.observe(match.state), np.random.default_rng(0)
    moves = [match.parse("pass"), match.parse("a1")]
    in_self_play = evaluation.sample_moves(here, moves, rng)
    in_a_search = evaluation.score_moves(here, moves)
    assert in_self_play.moves[in_self_play.scores.argmax()] == moves[0]
    assert in_a_search.moves[in_a_search.scores.argmax()] == moves[1]


def test_in_self_play_a_move_that_draws_counts_by_its_margin_too(small_go, registry):
    game = registry.game("go", {"size": 5, "komi": 25})
    shape, rng = small_go(0).evaluation.shape, np.random.default_rng(0)
    evaluation, match = territory.TerritoryEvaluation(game, shape, rng), match_of(game, "c3 pass")
    moves = [match.parse("pass"), match.parse("a1")]
    choices = evaluation.sample_moves(evaluation.observe(match.state), moves, rng)
    drawing, other = map(choices.moves.index, moves)
    assert choices.played[drawing].outcome.winner is None
    # The margin leaves out the komi, so holding all 25 places is worth 2.5 whatever the result.
    assert choices.scores[drawing] - choices.scores[other] > 1.5


def test_the_owners_are_learned_back_from_the_end_as_far_as_a_random_move(small_go):
    evaluation, rng = small_go(0).evaluation, np.random.default_rng(0)
    game = evaluation.game
    positions, choices = [evaluation.observe(game.start())], []
    for best, played in (("a1", "c3"), ("pass", "pass"), ("pass", "pass")):
        here = positions[-1]
        choices.append(evaluation.sample_moves(here, [game.parse(here.state, best)], rng))
        positions.append(evaluation.observe(game.play(here.state, game.parse(here.state, played))))
    rows = np.array([position.row for position in reversed(positions)], np.uint8)
    optimiser = TerritoryOptimiser(evaluation, 4)
    optimiser.store_game(np.arange(4), rows, choices[::-1])
    end, before_the_end, whites, first = optimiser._owners
    predicted = [evaluation.owners(choice.played[0]) for choice in choices]
    assert (end == -1).all()  # Each is for its side to move, and Black holds the board.
    assert (before_the_end == 1).all()
    assert -whites == pytest.approx(0.95 + 0.05 * predicted[1], abs=1e-3)
    assert first == pytest.approx(predicted[0], abs=1e-3)


def test_in_a_search_a_gain_of_territory_adds_to_the_score_at_the_root(small_go, monkeypatch):
    evaluation = small_go(120).evaluation
    match = match_of(evaluation.game, "c3 b2")
    monkeypatch.setattr(territory, "VALUE_WEIGHT", 0)
    here = evaluation.observe(match.state)
    choices = evaluation.score_moves(here, [match.parse("c2")])
    gain = (evaluation.owners(choices.played[0]) - evaluation.owners(here)).sum()
    assert choices.scores[0] == pytest.approx(here.outputs[-1] + 0.1 * gain, abs=1e-4)


def test_a_search_widens_and_a_model_of_version_3_beats_the_shortest_path(quoridor):
    match = Match(quoridor.game)
    assert ask(quoridor, match, 60).depth > 1
    while not match.outcome:
        match.play((ask(quoridor, match, 3) if match.turn else match.ask(ShortestPath(), 1)).move)
    assert match.result == "0-1"


def test_a_model_plays_alike_after_it_is_stored(small_go, tmp_path):
    files.save(tmp_path / "m.npz", value := small_go(120))
    match = match_of(value.game, "c3")
    assert ask(files.load(tmp_path / "m.npz", value.game), match, 30) == ask(value, match, 30)


@pytest.mark.parametrize(
    "spoil",
    [
        lambda board: board["spots"].pop(),
        lambda board: board["twins"].append(9),
        lambda board: board["movements"][0].__setitem__(0, 99),
        lambda board: board["movements"][0][2].append(9_999),
        lambda board: board["movements"][0][1][0].__setitem__(0, [0, 0]),
        lambda board: board["move_kinds"].append("many"),
        lambda board: board.update(channels=10**6),
        lambda board: board.update(layers=5),
    ],
)
def test_a_model_that_points_outside_its_board_is_refused(tmp_path, spoil):
    arrays = dict(np.load(SAMPLE))
    spoil((shape := json.loads(arrays["shape"].tobytes()))["board"])
    arrays["shape"] = np.frombuffer(json.dumps(shape).encode(), np.uint8)
    np.savez(tmp_path / "m.npz", **arrays)
    with pytest.raises(InputError, match="damaged"):
        files.load(tmp_path / "m.npz", Quoridor())
