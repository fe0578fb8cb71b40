"""The exact value of each move."""

from contextlib import closing

from boardgames.api.loading import load_player
from boardgames.core.errors import InputError, UsageError, blame
from boardgames.core.match import Match, game_over_error
from boardgames.core.phrase import tr
from boardgames.core.score import Score
from boardgames.core.text import quoted
from boardgames.plugins import shared


def solve(match: Match) -> dict[str, Score]:
    """The exact score of each legal move for the side to move, keyed by the move's notation."""
    if not isinstance(match, Match):
        raise UsageError(f"solve takes a Match, with its moves played, not {quoted(match)}")
    game = match.game
    registry = shared()
    solvers = (
        spec for spec in registry.offers(game) if (k := registry.player_class(spec)) and k.solves
    )
    if (spec := next(solvers, None)) is None:
        message = tr("no solver takes {game} on this board; ask Master for a good move")
        raise InputError(message.format(game=game.title))
    if not match.position.moves:
        raise game_over_error(game, match.outcome)
    with closing(load_player(spec, game)) as solver, blame(solver.title):
        scores = {decision.move: decision.score for decision in solver.analyse(match.request())}
    moves = match.position.by_notation
    return {word: score for word, move in moves.items() if (score := scores.get(move))}
