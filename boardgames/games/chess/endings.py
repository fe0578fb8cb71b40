"""The reasons why a game of chess can end on the board."""

from boardgames import Template

CHECKMATE = Template("chess.checkmate", "checkmate", formerly="checkmate")()
STALEMATE = Template("chess.stalemate", "stalemate", formerly="stalemate")()
KING_TAKEN = Template("chess.king-taken", "the king is taken", formerly="the king is taken")()
NO_MOVE = Template("chess.no-move", "no move is possible", formerly="no move is possible")()
INSUFFICIENT_MATERIAL = Template(
    "chess.insufficient-material", "insufficient material", formerly="insufficient material"
)()
FIFTY_MOVES = Template("chess.fifty-moves", "the fifty-move rule", formerly="the fifty-move rule")()
REPETITION = Template("chess.repetition", "threefold repetition", formerly="threefold repetition")()
ALL = (CHECKMATE, STALEMATE, KING_TAKEN, NO_MOVE, INSUFFICIENT_MATERIAL, FIFTY_MOVES, REPETITION)
