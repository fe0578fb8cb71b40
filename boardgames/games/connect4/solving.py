"""Helpers that the Perfect player and the `solve` command share."""

from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING

from boardgames import InputError, Score
from boardgames.ai import jit
from boardgames.core.phrase import tr
from boardgames.games.connect4.game import ConnectFour, State

if TYPE_CHECKING:
    from boardgames.games.connect4.solver import Solver

MODULE = "boardgames.games.connect4.solver"
DEFAULT_MEGABYTES, MAX_MEGABYTES, MAX_THREADS = 64, 32_000, 64


def check_solvable(game: ConnectFour) -> None:
    if not game.fits_bitboard:
        # Translators: "connect", "width" and "height" are names of options, and stay as they are.
        words = tr(
            "the solver needs connect=4 and width x (height + 1) <= 64; here connect is "
            "{connect}, and that product is {product}"
        )
        raise InputError(words.format(connect=game.connect, product=game.width * (game.height + 1)))


def new_solver(game: ConnectFour, megabytes: int, threads: int, use_book: bool = True) -> "Solver":
    check_solvable(game)
    solver: Solver = jit.load(MODULE).Solver(game, megabytes, threads, use_book)
    return solver


def as_result(game: ConnectFour, state: State, score: int) -> Score:
    """A solver's score as a forced result for the side to move."""
    if score == 0:
        return Score(result="draw")
    plies = game.width * game.height + 2 - 2 * abs(score) - state.ply
    plies -= plies % 2 != (score > 0)  # The side to move can win only on an odd ply.
    return Score(result="win" if score > 0 else "loss", plies=plies)


def column_scores(
    solver: "Solver", game: ConnectFour, state: State, keep_going: Callable[[], bool]
) -> Iterator[tuple[int, int]]:
    """Each playable column with its score, from the middle out, while `keep_going` is true."""
    for column in game.ordered_moves(state):
        score = solver.score(game.play(state, column), keep_going)
        if score is None:
            return
        yield column, -score
