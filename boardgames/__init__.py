"""Two-player board games: everything that a game or player plugin needs."""

from boardgames.core.encoding import Encoding
from boardgames.core.errors import (
    AmbiguousMoveError,
    IllegalMoveError,
    InputError,
    MalformedMoveError,
    MoveError,
)
from boardgames.core.formats import FileFormat, Mended
from boardgames.core.game import Game, Level, Move, Outcome, Side
from boardgames.core.gesture import Choice, Gesture, Step
from boardgames.core.match import Match
from boardgames.core.options import Option
from boardgames.core.player import Clock, Decision, Limits, Player, Request
from boardgames.core.record import Line, Note, Record
from boardgames.core.score import Score
from boardgames.core.view import Cell, Grid, Piece, View
from boardgames.plugins import Command, hookimpl

__all__ = [
    "AmbiguousMoveError",
    "Cell",
    "Choice",
    "Clock",
    "Command",
    "Decision",
    "Encoding",
    "FileFormat",
    "Game",
    "Gesture",
    "Grid",
    "IllegalMoveError",
    "InputError",
    "Level",
    "Limits",
    "Line",
    "MalformedMoveError",
    "Match",
    "Mended",
    "Move",
    "MoveError",
    "Note",
    "Option",
    "Outcome",
    "Piece",
    "Player",
    "Record",
    "Request",
    "Score",
    "Side",
    "Step",
    "View",
    "hookimpl",
]
