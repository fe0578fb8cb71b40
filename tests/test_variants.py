"""A subclass that changes the rules gets nothing that was built for the old ones."""

import pytest

from boardgames import IllegalMoveError, Match, Outcome, Record
from boardgames.ai.jit.kernels import modules_for
from boardgames.games.chess import KingCapture, StandardChess
from boardgames.games.connect4.game import ConnectFour
from boardgames.testing import check_game
from tests.support import Race, match_of


class NoTaking(StandardChess):
    id = "notaking"

    def moves(self, state):
        moves = super().moves(state)
        return [move for move in moves if state.board[move.target] == "."] or moves


class Misere(ConnectFour):
    def outcome(self, state):
        outcome = super().outcome(state)
        return Outcome(self.turn(state), "four in a row") if state.won else outcome


class Renamed(KingCapture):
    title = "Another name"


class WithItsOwn(Misere):
    def kernel_module(self):
        return "misere_kernel"


def test_only_a_change_of_rules_drops_the_kernel():
    kept = [bool(modules_for(kind())) for kind in (NoTaking, Misere, Renamed, WithItsOwn)]
    assert kept == [False, False, True, True]


def test_rules_that_fill_in_an_abstract_base_keep_its_kernel():
    class Base(Race.__base__):
        def kernel_module(self):
            return "shared_kernel"

    rules = {name: value for name, value in vars(Race).items() if not name.startswith("_")}
    assert modules_for(type("Whole", (Base,), rules)())


@pytest.mark.parametrize(("player", "game"), [("perfect", Misere()), ("uci", NoTaking())])
def test_a_player_of_the_old_rules_is_not_offered(registry, player, game):
    assert not registry.players[player].supports(game)


def test_written_moves_are_held_to_the_variant():
    with pytest.raises(IllegalMoveError, match="exd5"):
        match_of(NoTaking(), "e2e4 d5 exd5")
    with pytest.raises(ValueError, match="exd5"):
        Record("notaking", moves=("e4", "d5", "exd5")).replay(NoTaking())
    assert Match(NoTaking()).parse("Nf3")
    assert check_game(NoTaking(), games=1, max_plies=5_000)
