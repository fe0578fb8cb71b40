from importlib import import_module
from random import Random

import pytest

from boardgames import Encoding, IllegalMoveError, InputError
from tests.support import BUILT_IN, Race, match_of, needs, random_match

checks = pytest.importorskip("pettingzoo.test", reason="PettingZoo is not installed")
env = import_module("boardgames.pettingzoo").env

# Its advice on dictionaries and empty boards holds for its own board games too, which it exempts.
pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")


@pytest.mark.parametrize("game_id", [*BUILT_IN, "tictactoe", "reversi"])
def test_it_passes_pettingzoos_own_tests(registry, game_id):
    game = needs(registry, game_id)
    checks.api_test(env(game), num_cycles=300)
    checks.seed_test(lambda: env(game), num_cycles=20)


def test_a_side_may_move_twice_and_the_winner_is_rewarded():
    game = Race()
    game.encoding = Encoding(4, lambda state: [state[0]], kinds=13)
    checks.api_test(environment := env(game))
    environment.reset()
    movers = []
    for step in (3, 2, 3, 3, 1):
        movers.append(environment.agent_selection[-1])
        environment.step(step)
    assert ("".join(movers), environment.rewards) == ("01101", {"player_0": -1, "player_1": 1})


def test_a_long_game_is_truncated_and_an_illegal_action_refused():
    environment = env("connect4", "ansi", max_plies=1)
    environment.reset()
    with pytest.raises(IllegalMoveError, match="action_mask"):
        environment.step(7)
    environment.step(3)
    assert environment.last()[1:4] == (0, False, True)
    assert environment.render().endswith("Yellow to move")
    with pytest.raises(InputError, match="no encoding"):
        env(Race())


@pytest.mark.parametrize("game_id", ["chess", "kingcapture"])
def test_chess_cells_tell_positions_apart_and_each_move_has_its_own_action(registry, game_id):
    game, rng = registry.game(game_id), Random(1)
    board = "r3k2r/1P4P1/8/3pP3/8/8/8/R3K2R w"
    states = [game.read_position(f"{board} {rest}") for rest in ("- -", "K -", "Qq -", "- d6")]
    states += [p.state for _ in range(5) for p in random_match(game, rng, 150).positions]
    seen = {(bytes(game.encoding.cells(state)), state.turn) for state in states}
    assert len(seen) == len(set(map(game.key, states)))
    promoting = match_of(game, position=board).position.moves
    assert len(set(map(game.encoding.action, promoting))) == len(promoting)
