"""The exact value of each move."""

from contextlib import closing

from boardgames.api.loading import load_player
from boardgames.core.errors import InputError, UsageError, blame
from boardgames.core.match import Match, too_late
from boardgames.core.score import Score
from boardgames.core.text import quoted
from boardgames.plugins import shared


def solve(match: Match) -> dict[str, Score]:
    """What each legal move leads to with perfect play, by its notation, for the side to move."""
    if not isinstance(match, Match):
        raise UsageError(f"solve takes a Match, with its moves played, not {quoted(match)}")
    game, position, registry = match.game, match.position, shared()
    solvers = (spec for spec in registry.offers(game) if (k := registry.kind_of(spec)) and k.solves)
    if (spec := next(solvers, None)) is None:
        raise InputError(f"no solver takes {game.title} on this board; ask Master for a good move")
    if not position.moves:
        raise too_late(game, match.outcome)
    with closing(load_player(spec, game)) as solver, blame(solver.title):
        scores = {decision.move: decision.score for decision in solver.analyse(match.request())}
    return {
        word: score for word, move in position.by_notation.items() if (score := scores.get(move))
    }
