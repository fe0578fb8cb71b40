"""Two-player board games: everything that a script, or a game or player plugin, needs."""

from importlib import import_module
from typing import TYPE_CHECKING

from boardgames.core.abilities import (
    BasicEndings,
    Editable,
    Ending,
    MovesInParts,
    Opening,
    Openings,
    PracticeEndings,
    RandomStarts,
    RatedLevels,
    Reasons,
    Refusals,
    Resigning,
    Slip,
)
from boardgames.core.clock import Clock
from boardgames.core.dice import die
from boardgames.core.encoding import Encoding
from boardgames.core.errors import (
    AmbiguousMoveError,
    IllegalMoveError,
    InputError,
    MalformedMoveError,
    MoveError,
    PluginError,
)
from boardgames.core.formats import FileFormat, Mended
from boardgames.core.game import Game, Level, Move, Outcome, Side
from boardgames.core.gesture import Choice, Gesture, Step
from boardgames.core.grid import Grid
from boardgames.core.layout import Cell, CellId, Layout, Place
from boardgames.core.match import Match
from boardgames.core.options import Option
from boardgames.core.phrase import Messages
from boardgames.core.player import Decision, Limits, Player, Request
from boardgames.core.puzzle import Puzzle, PuzzleFormat
from boardgames.core.record import Record
from boardgames.core.score import Score
from boardgames.core.svg import STONE
from boardgames.core.template import Template
from boardgames.core.tree import Line, Note
from boardgames.core.tutorial import Rule, Tutorial
from boardgames.core.view import Piece, View
from boardgames.plugins import Command, hookimpl

# These depend on the plugins, which import this module, so each is imported on first use.
_LAZY = {
    "GameReview": "api.reviewing",
    "ReviewedMove": "api.reviewing",
    "review": "api.reviewing",
    "Standing": "arena.standings",
    "Standings": "arena.standings",
    "load_game": "api.loading",
    "load_player": "api.loading",
    "read_games": "api.files",
    "solve": "api.solving",
    "tournament": "api.tournament",
    "train": "api.training",
    "write_games": "api.files",
}
if TYPE_CHECKING:
    from boardgames.api.files import read_games, write_games
    from boardgames.api.loading import load_game, load_player
    from boardgames.api.reviewing import GameReview, ReviewedMove, review
    from boardgames.api.solving import solve
    from boardgames.api.tournament import tournament
    from boardgames.api.training import train
    from boardgames.arena.standings import Standing, Standings
else:

    def __getattr__(name: str) -> object:
        if name not in _LAZY:
            raise AttributeError(f"module 'boardgames' has no attribute {name!r}")
        return getattr(import_module(f"boardgames.{_LAZY[name]}"), name)

    def __dir__() -> list[str]:
        return sorted({*globals(), *_LAZY})


__all__ = [
    "STONE",
    "AmbiguousMoveError",
    "BasicEndings",
    "Cell",
    "CellId",
    "Choice",
    "Clock",
    "Command",
    "Decision",
    "Editable",
    "Encoding",
    "Ending",
    "FileFormat",
    "Game",
    "GameReview",
    "Gesture",
    "Grid",
    "IllegalMoveError",
    "InputError",
    "Layout",
    "Level",
    "Limits",
    "Line",
    "MalformedMoveError",
    "Match",
    "Mended",
    "Messages",
    "Move",
    "MoveError",
    "MovesInParts",
    "Note",
    "Opening",
    "Openings",
    "Option",
    "Outcome",
    "Piece",
    "Place",
    "Player",
    "PluginError",
    "PracticeEndings",
    "Puzzle",
    "PuzzleFormat",
    "RandomStarts",
    "RatedLevels",
    "Reasons",
    "Record",
    "Refusals",
    "Request",
    "Resigning",
    "ReviewedMove",
    "Rule",
    "Score",
    "Side",
    "Slip",
    "Standing",
    "Standings",
    "Step",
    "Template",
    "Tutorial",
    "View",
    "die",
    "hookimpl",
    "load_game",
    "load_player",
    "read_games",
    "review",
    "solve",
    "tournament",
    "train",
    "write_games",
]
