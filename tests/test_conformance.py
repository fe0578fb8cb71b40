import pytest

from boardgames import Gesture, Outcome
from boardgames.testing import ConformanceError, check_game
from tests.support import Race


@pytest.mark.parametrize(
    ("game_id", "options", "games"),
    [
        ("connect4", {}, 20),
        ("connect4", {"width": 20, "height": 20, "connect": 5}, 1),
        ("connect4", {"width": 4, "height": 4, "connect": 3}, 20),
        ("kingcapture", {}, 5),
        ("chess", {}, 3),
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
