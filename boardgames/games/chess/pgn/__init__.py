"""Portable Game Notation, as a file format of every kind of chess."""

from boardgames import FileFormat
from boardgames.games.chess.pgn.mending import mend
from boardgames.games.chess.pgn.reader import read
from boardgames.games.chess.pgn.variants import GAMES
from boardgames.games.chess.pgn.writer import write

PGN = FileFormat("pgn", read, write, games=tuple(GAMES), text=True, mend=mend)
