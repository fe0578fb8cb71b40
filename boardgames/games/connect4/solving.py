"""What `perfect` and `solve` share: which boards can be solved, and what a score means."""

from collections.abc import Callable, Iterator, Sequence
from typing import TYPE_CHECKING

from boardgames import InputError, Score
from boardgames.ai import jit
from boardgames.games.connect4.game import ConnectFour, State

if TYPE_CHECKING:
    from boardgames.games.connect4.solver import Solver

MODULE = "boardgames.games.connect4.solver"
DEFAULT_MEGABYTES, MOST_MEGABYTES, MOST_THREADS = 64, 32_000, 64


def check_solvable(game: ConnectFour) -> None:
    if not game.fits_a_word:
        raise InputError(
            "the solver needs connect=4 and width x (height + 1) <= 64; here connect is "
            f"{game.connect}, and that product is {game.width * (game.height + 1)}"
        )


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
    solver: "Solver", game: ConnectFour, state: State, go_on: Callable[[], bool]
) -> Iterator[tuple[int, int]]:
    """Each playable column with its score, the middle ones first, until `go_on` says no."""
    for column in game.ordered_moves(state):
        score = solver.score(game.play(state, column), go_on)
        if score is None:
            return
        yield column, -score


def best_column(
    solver: "Solver",
    game: ConnectFour,
    state: State,
    columns: Sequence[int],
    go_on: Callable[[], bool],
) -> tuple[int, int] | None:
    """The first of the best of these columns, and its score; None if `go_on` said no."""
    best = columns[0], -game.width * game.height
    for column in columns:
        score = solver.score(game.play(state, column), go_on, ceiling=-best[1])
        if score is None:
            return None
        if -score > best[1]:
            best = column, -score
    return best
