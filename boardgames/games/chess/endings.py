"""The reasons why a game of chess can end on the board."""

from boardgames import Template

CHECKMATE = Template("chess.checkmate", "checkmate")()
STALEMATE = Template("chess.stalemate", "stalemate")()
KING_TAKEN = Template("chess.king-taken", "the king is taken")()
NO_MOVE = Template("chess.no-move", "no move is possible")()
INSUFFICIENT_MATERIAL = Template("chess.insufficient-material", "insufficient material")()
FIFTY_MOVES = Template("chess.fifty-moves", "the fifty-move rule")()
REPETITION = Template("chess.repetition", "threefold repetition")()
ALL = (CHECKMATE, STALEMATE, KING_TAKEN, NO_MOVE, INSUFFICIENT_MATERIAL, FIFTY_MOVES, REPETITION)
