"""Chess: king-capture, standard and Chess960. Each can be subclassed to make a variant."""

from boardgames import Command, FileFormat, Player, PuzzleFormat, hookimpl
from boardgames.games.chess.board import Move, State
from boardgames.games.chess.chess960 import Chess960
from boardgames.games.chess.epd import EPD
from boardgames.games.chess.game import BaseChess, KingCapture, StandardChess
from boardgames.games.chess.lichess import LICHESS
from boardgames.games.chess.pgn import PGN
from boardgames.games.chess.uci import server
from boardgames.games.chess.uci.player import UciPlayer

__all__ = ["Chess960", "KingCapture", "Move", "StandardChess", "State"]


@hookimpl
def boardgames_games() -> list[type[BaseChess]]:
    return [KingCapture, StandardChess, Chess960]


@hookimpl
def boardgames_players() -> list[type[Player]]:
    return [UciPlayer]


@hookimpl
def boardgames_commands() -> list[Command]:
    return [Command("uci", "be a chess engine for other programs", lambda parser: None, server.run)]


@hookimpl
def boardgames_formats() -> list[FileFormat]:
    return [PGN]


@hookimpl
def boardgames_puzzle_formats() -> list[PuzzleFormat]:
    return [LICHESS, EPD]
