from dataclasses import replace

import pytest

from boardgames import Gesture, Grid, Outcome, Piece, Record, View
from boardgames.testing import ConformanceError, check_game
from tests.support import Race


@pytest.mark.parametrize(
    ("game_id", "options", "games"),
    [
        ("connect4", {}, 20),
        ("connect4", {"width": 20, "height": 20, "connect": 5}, 1),
        ("connect4", {"width": 4, "height": 4, "connect": 3}, 20),
        ("kingcapture", {}, 2),
        ("chess", {}, 1),
    ],
)
def test_every_built_in_game_conforms(registry, game_id, options, games):
    assert check_game(registry.game(game_id, options), games) > games


class ChangesInPlace(Race):
    def start(self):
        return [0, 0]

    def key(self, state):
        return tuple(state)

    def play(self, state, move):
        state[:] = super().play(state, move)
        return state


class LosesNotation(Race):
    def notate(self, state, move):
        return "big" if move > 1 and state[0] > 4 else str(move)


class SharesAGesture(Race):
    def notate(self, state, move):
        return str(move)

    def gesture(self, state, move):
        return Gesture((0, min(move, 2) if state[0] > 4 else move))


class NeverEnds(Race):
    def play(self, state, move):
        return (state[0] + move) % 7, 1 - state[1]


class GoesOnAfterTheEnd(Race):
    def outcome(self, state):
        return Outcome(0, "early") if state[0] > 4 else None


class Raises(Race):
    def evaluate(self, state):
        return 1 // (state[0] < 5)


@pytest.mark.parametrize(
    ("game", "problem"),
    [
        (ChangesInPlace, "changed the state in place"),
        (LosesNotation, "does not round-trip"),
        (SharesAGesture, "two moves have one gesture"),
        (NeverEnds, "has not ended after 2,000 plies"),
        (GoesOnAfterTheEnd, r"moves\(\) is not empty"),
        (Raises, r"evaluate\(\) raised ZeroDivisionError"),
    ],
)
def test_it_catches_a_broken_game(game, problem):
    with pytest.raises(ConformanceError, match=problem):
        check_game(game())


def test_the_moves_in_a_failure_lead_to_it():
    with pytest.raises(ConformanceError) as failure:
        check_game(LosesNotation())
    steps = [int(word) for word in failure.value.moves]
    assert sum(steps[:-1]) <= 4 < sum(steps)
    assert " ".join(failure.value.moves) in str(failure.value)


def drawn_as(piece):
    view = View(Grid(1, 13), {(0, 0): piece})
    return type("Drawn", (Race,), {"view": lambda self, state: view})()


@pytest.mark.parametrize(
    ("piece", "problem"),
    [
        ("X", "'X' is not a Piece"),
        (Piece(0, "X", '<text x="9" y="50">X</text>'), "draws no <text>"),
        (Piece(0, "X", badge='<image href="crown.png"/>'), "draws no <image>"),
        (Piece(0, "X", '<circle r="9">'), "not well formed"),
        (Piece(0, "X", "X"), "holds no shape"),
    ],
)
def test_it_is_as_strict_as_play_about_the_look(piece, problem):
    with pytest.raises(ConformanceError, match=problem):
        check_game(drawn_as(piece))


@pytest.mark.parametrize(
    ("mirror", "problem"),
    [
        (range(4), "the mirror is wrong"),
        ([1, 0, 3, 2], "the mirror is wrong"),
        ([3, 2, 1], "must pair each"),
        ([1, 2, 3, 0], "must pair each"),
    ],
)
def test_it_catches_a_wrong_mirror(registry, mirror, problem):
    game = registry.game("connect4", {"width": 4})
    game.encoding = replace(game.encoding, mirror=mirror)
    with pytest.raises(ConformanceError, match=problem):
        check_game(game)


class Wide(Race):
    """Fill 30 cells of a large board, in the default notation."""

    views = gestures = 0

    def start(self):
        return ()

    def turn(self, state):
        return len(state) % 2

    def moves(self, state):
        return [cell for cell in Grid(15, 15).cells if cell not in state and len(state) < 30]

    def play(self, state, move):
        return (*state, move)

    def outcome(self, state):
        return Outcome(None, "enough") if len(state) == 30 else None

    def evaluate(self, state):
        return 0

    def view(self, state):
        self.views += 1
        return View(Grid(15, 15), dict.fromkeys(state, Piece(0, "X")))

    def gesture(self, state, move):
        self.gestures += 1
        return Gesture(move)


def test_the_work_for_a_position_does_not_grow_as_the_square_of_its_moves():
    game = Wide()
    positions = check_game(game, games=1)
    assert game.views < 10 * positions
    assert game.gestures < 10 * 225 * positions


def test_a_method_of_the_games_own_is_not_taken_for_an_ability():
    game = type("Follows", (Race,), {"follow": lambda self, state, direction: 1 / 0})()
    assert check_game(game) > 20
    assert Record("race", moves=("D1",)).checked(game)[0].moves == ("d1",)
