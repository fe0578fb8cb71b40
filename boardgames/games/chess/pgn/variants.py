"""Which kind of chess a game is: by its Variant tag or, failing that, by its FEN."""

import re
from collections.abc import Iterator

from boardgames import InputError, Line
from boardgames.games.chess import fen, san
from boardgames.games.chess.chess960 import STANDARD_START, Chess960, number_of
from boardgames.games.chess.game import KingCapture, StandardChess

GAMES = {game.id: game for game in (StandardChess(), KingCapture(), Chess960())}
TAGS = {"kingcapture": "King-capture", "chess960": "Chess960"}
"""The Variant tags that are written."""
NAMES = {
    "chess": "(standard|normal|regular|classic(al)?|orthodox|(from|custom)?(position|setup)|custom"
    "|odds|handicap|thematic)?(chess|game)?",
    "kingcapture": "kingcapture",
    "chess960": "(chess)?960(chess|fromposition)?|(fischerr?andom|freestyle)(chess)?|frc",
}
"""What sites and programs call each, in small letters and digits alone."""


def game_of_variant(variant: str) -> str | None:
    name = re.sub(r"\W|_", "", variant).lower()
    return next((game for game, names in NAMES.items() if re.fullmatch(names, name)), None)


def is_chess960(start: str, line: Line) -> bool:
    """Whether the FEN has castling rights that only Chess960 knows, and means them.

    Many programs write KQkq whatever has moved, so the rights alone do not tell. It must also be
    one of the 960 starts, or name a rook's file, or the game must use such a right.
    """
    try:
        usual, shuffled = (GAMES[game].read_position(start) for game in ("chess", "chess960"))
    except InputError:
        return False
    known = set(map(usual.castling_for, usual.castling))
    extra = [right for right in shuffled.castling if shuffled.castling_for(right) not in known]
    if not extra:
        return False
    if number_of(usual.board) not in (None, STANDARD_START):
        return True
    castled = set(_castlings(line, usual.turn))
    return any(
        right in fen.split(start)[0][2]
        or (right.islower(), san.wing_of(shuffled.castling_move(right))) in castled
        for right in extra
    )


def _castlings(line: Line, turn: int) -> Iterator[tuple[int, str]]:
    """The side and the wing of each castling, in the variations too."""
    for ply, move in enumerate(line.moves):
        if wing := san.castles(move):
            yield (turn + ply) % 2, wing
    for ply, note in line.notes.items():
        for variation in note.variations:
            yield from _castlings(variation, turn + ply)
