"""Chess960: standard chess from one of 960 shuffled starts."""

from functools import cache, cached_property
from itertools import combinations
from random import Random

from boardgames import Grid, Opening, Option, RandomStarts
from boardgames.core.game import changes_rules
from boardgames.core.phrase import tr
from boardgames.games.chess import teaching
from boardgames.games.chess.board import EMPTY, Move, State
from boardgames.games.chess.game import StandardChess
from boardgames.games.chess.rules import Rules

STARTS, STANDARD_START = 960, 518
KNIGHT_PLACES = list(combinations(range(5), 2))


def back_rank(number: int) -> str:
    """White's, in Scharnagl's numbering: the bishops, the queen, the knights, and then RKR."""
    number, light = divmod(number, 4)
    number, dark = divmod(number, 4)
    knights, queen = divmod(number, 6)
    rank = list("RKR")
    for place in KNIGHT_PLACES[knights]:
        rank.insert(place, "N")
    rank.insert(queen, "Q")
    for place in sorted((2 * light + 1, 2 * dark)):
        rank.insert(place, "B")
    return "".join(rank)


def start_fen(number: int) -> str:
    rank = back_rank(number)
    return f"{rank.lower()}/pppppppp/8/8/8/8/PPPPPPPP/{rank} w KQkq - 0 1"


def number_of(board: str) -> int | None:
    """That of the start with this board, if it is one."""
    rank = board[56:]
    is_unmoved = board[:56] == rank.lower() + 8 * "p" + 32 * EMPTY + 8 * "P"
    return _numbers().get(rank) if is_unmoved else None


@cache
def _numbers() -> dict[str, int]:
    return {back_rank(number): number for number in range(STARTS)}


class Chess960(StandardChess, RandomStarts):
    id = "chess960"
    title = tr("Chess960")
    rules = tr("Chess with the back row shuffled. To castle, move the king onto its rook.")
    how_to_play: str = teaching.CHESS960
    is_on_first_screen = False
    laws = Rules(check=True, chess960=True)
    grid = Grid(8, 8, "chequered", ("#e3eedd", "#79a583"), flips=True)

    # Translators: The number of one of the 960 starting positions.
    number = Option[int | None](None, tr("Start position"), kind=int, low=0, high=STARTS - 1)

    @cached_property
    def is_variant(self) -> bool:
        return changes_rules(self, Chess960, "laws", "can_win")

    def start(self) -> State:
        return self.read_position(start_fen(STANDARD_START if self.number is None else self.number))

    def random_start(self, rng: Random) -> str:
        return start_fen(rng.randrange(STARTS) if self.number is None else self.number)

    def name_of_opening(self, state: State) -> Opening | None:
        number = number_of(state.board)
        # Translators: The name of one of the 960 starting positions.
        return None if number is None else Opening(tr("Start {number}", number=number))

    def opening_choices(self, state: State, sound: bool) -> dict[Move, float]:
        return {}
