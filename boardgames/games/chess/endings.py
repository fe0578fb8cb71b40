"""The reasons why a game of chess can end on the board."""

from boardgames import Template
from boardgames.core.phrase import tr

CHECKMATE = Template("chess.checkmate", tr("checkmate"), formerly="checkmate")()
STALEMATE = Template("chess.stalemate", tr("stalemate"), formerly="stalemate")()
KING_TAKEN = Template("chess.king-taken", tr("the king is taken"), formerly="the king is taken")()
NO_MOVE = Template("chess.no-move", tr("no move is possible"), formerly="no move is possible")()
INSUFFICIENT_MATERIAL = Template(
    "chess.insufficient-material", tr("insufficient material"), formerly="insufficient material"
)()
FIFTY_MOVES = Template(
    "chess.fifty-moves", tr("the fifty-move rule"), formerly="the fifty-move rule"
)()
REPETITION = Template(
    "chess.repetition", tr("threefold repetition"), formerly="threefold repetition"
)()
ALL = (CHECKMATE, STALEMATE, KING_TAKEN, NO_MOVE, INSUFFICIENT_MATERIAL, FIFTY_MOVES, REPETITION)
