"""`Position`: a game's state together with its validated moves, outcome, view and gestures."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from boardgames.core.abilities import Opening, Openings
from boardgames.core.chance import Chances, chances_in, check_chances, faces_of, has_chance
from boardgames.core.dice import with_dice
from boardgames.core.errors import PluginError, blame
from boardgames.core.game import AnyGame, Move, Notation, Outcome
from boardgames.core.gesture import Choice, Gesture
from boardgames.core.grid import Grid
from boardgames.core.layout import Layout
from boardgames.core.phrase import tr
from boardgames.core.text import printable, quoted
from boardgames.core.view import Piece, View

MAX_EARLIER_DICE = 5


@dataclass(frozen=True)
class Ply:
    """One move by one side, or its roll."""

    side: int
    move: Move
    text: Notation
    number: int
    """The move number, shared by a pair of plies. A side that moves twice starts a new pair."""
    is_roll: bool = False
    """A roll has the number of the move that follows it."""


class Position:
    """A state, and the game's answers about it. An invalid answer raises a `PluginError`.

    `chances` is empty unless a roll is due. `faces` are those of the dice that were just rolled.
    They stay while the same side goes on moving.
    """

    _earlier_faces: tuple[int, ...] = ()
    """Those that stay beside the next roll, since the same side makes it."""

    def __init__(self, game: AnyGame, state: Any, faces: tuple[int, ...] = ()) -> None:
        self.game = game
        self.state = state
        self.faces = faces
        with blame(game.title):
            self.turn = game.turn(state)
            self.moves = tuple(game.moves(state))
            self.outcome = game.outcome(state)
            self.chances: Chances = {}
            if self.moves and has_chance(game):
                self.chances = check_chances(chances_in(game)(state), self.moves)
        if self.turn not in (0, 1):
            raise PluginError(f"{game.title} failed: turn is {self.turn!r}, not 0 or 1")
        if self.outcome is not None and not _is_valid_outcome(self.outcome):
            raise PluginError(f"{game.title} failed: {quoted(self.outcome, 80)} is no Outcome")
        if not self.moves and not self.outcome:
            raise PluginError(f"{game.title} failed: there is no move, and no outcome either")

    @cached_property
    def view(self) -> View:
        return with_dice(self.own_view, self.faces) if has_chance(self.game) else self.own_view

    @cached_property
    def own_view(self) -> View:
        """As the game gives it, with no dice added."""
        with blame(self.game.title):
            view = self.game.view(self.state)
            if not (isinstance(view, View) and isinstance(view.grid, Grid | Layout)):
                raise TypeError("view() must return a View of a Grid or a Layout")
            layout = view.layout
            line = self.outcome.line if self.outcome else ()
            for cell in (*view.pieces, *view.alerts, *line):
                if cell not in layout:
                    raise ValueError(f"the cell {cell} is not on the board")
            for piece in (*view.pieces.values(), *view.trays[0], *view.trays[1]):
                if not isinstance(piece, Piece):
                    raise TypeError(f"{piece!r} is not a Piece")
            return view

    @cached_property
    def gestures(self) -> dict[Move, Gesture]:
        if self.chances:
            return {move: Gesture(choice=Choice(self.notate(move))) for move in self.moves}
        with blame(self.game.title):
            gestures = {move: self.game.gesture(self.state, move) for move in self.moves}
            layout = self.view.layout
            for gesture in gestures.values():
                check_gesture(gesture, layout)
            return gestures

    @cached_property
    def opening(self) -> Opening | None:
        """The opening that this exact position is named for, or None."""
        if not isinstance(self.game, Openings):
            return None
        with blame(self.game.title):
            found = self.game.name_of_opening(self.state)
            return found and Opening(printable(found.name), printable(found.eco))

    def validate_view(self, playable: bool = True) -> None:
        """Validate the view, the gestures and, if `playable`, the notation, before any drawing."""
        _ = self.view, self.written_gestures if playable else self.gestures

    def notate(self, move: Move) -> Notation:
        with blame(self.game.title):
            return Notation(printable(self.game.notate(self.state, move)))

    @cached_property
    def by_notation(self) -> dict[Notation, Move]:
        """The legal moves by their notation. A duplicate notation gets a suffix."""
        moves: dict[Notation, Move] = {}
        for index, move in enumerate(self.moves):
            word = self.notate(move)
            moves[Notation(f"{word}'{index}") if word in moves else word] = move
        return moves

    @cached_property
    def written_gestures(self) -> dict[Notation, Gesture]:
        return {word: self.gestures[move] for word, move in self.by_notation.items()}

    def notate_line(self, line: Iterable[Move]) -> list[Notation]:
        """A sequence of moves from here, in the game's notation."""
        words = []
        state = self.state
        with blame(self.game.title):
            for move in line:
                words.append(Notation(self.game.notate(state, move)))
                state = self.game.play(state, move)
        return words

    def read_line(self, words: Iterable[str]) -> list[Move]:
        """The inverse of `notate_line`."""
        moves = []
        here = self
        for word in words:
            with blame(self.game.title):
                moves.append(self.game.parse(here.state, word))
            here = here.after(moves[-1])
        return moves

    def after(self, move: Move) -> "Position":
        faces = self._earlier_faces + faces_of(move) if self.chances else ()
        with blame(self.game.title):
            after = Position(self.game, self.game.play(self.state, move), faces)
        if faces and after.turn == self.turn:
            after._earlier_faces = faces[-MAX_EARLIER_DICE:]
        elif self.faces and not (self.chances or after.chances) and after.turn == self.turn:
            after.faces = self.faces
        return after


class LazyPosition(Position):
    """For a game without chance. Its moves and its outcome are found when they are first needed."""

    def __init__(self, game: AnyGame, state: Any) -> None:
        self.game, self.state, self.faces = game, state, ()
        self.turn = game.turn(state)

    def __getattr__(self, name: str) -> Any:
        if name not in ("moves", "outcome", "chances"):
            raise AttributeError(name)
        super().__init__(self.game, self.state)
        return getattr(self, name)


class Diagram(Position):
    """An illegal position that can be shown but not played. It has no moves and no result."""

    def __init__(self, game: AnyGame, state: Any, faces: tuple[int, ...] = ()) -> None:
        self.game = game
        self.state = state
        self.faces = faces
        self.chances = {}
        self.turn = game.turn(state)
        self.moves = ()
        self.outcome = DIAGRAM_OUTCOME


class _DiagramOutcome(Outcome):
    @property
    def result(self) -> str:
        return "*"


DIAGRAM_OUTCOME = _DiagramOutcome(None, tr("no move can be played here"))


def check_gesture(gesture: Gesture, layout: Layout) -> None:
    for step in gesture.steps:
        on_board = (isinstance(cell, tuple | str) and cell in layout for cell in step.cells)
        if not step.cells or not all(on_board):
            raise ValueError(f"a gesture's step is not on the board: {step.cells}")
        if not (isinstance(step.key or "", str) and isinstance(step.prompt, str)):
            raise TypeError("a step's key and prompt are texts")
        if not isinstance(step.preview, Piece | None):
            raise TypeError("a step's preview is a Piece")
        if step.optional and (step is not gesture.steps[0] or len(gesture.steps) < 2):
            raise ValueError("only the first of several steps can be optional")
    choice = gesture.choice
    if choice and not (isinstance(choice.label, str) and isinstance(choice.piece, Piece | None)):
        raise TypeError("a choice's label is a text, and its piece a Piece")


def _is_valid_outcome(outcome: object) -> bool:
    return (
        isinstance(outcome, Outcome)
        and outcome.winner in (0, 1, None)
        and isinstance(outcome.reason, str)
    )
