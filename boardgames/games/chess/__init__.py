"""Chess: king-capture and standard."""

from boardgames import hookimpl
from boardgames.games.chess.game import BaseChess, KingCapture, StandardChess


@hookimpl
def boardgames_games() -> list[type[BaseChess]]:
    return [KingCapture, StandardChess]
