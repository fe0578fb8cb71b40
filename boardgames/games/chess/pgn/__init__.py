"""Portable Game Notation, as a file format of both kinds of chess."""

from boardgames import FileFormat
from boardgames.games.chess.pgn.mending import mend
from boardgames.games.chess.pgn.reader import read
from boardgames.games.chess.pgn.writer import write

PGN = FileFormat("pgn", read, write, games=("chess", "kingcapture"), text=True, mend=mend)
