"""One game from its first move to its end. No I/O and no threads; it alone checks legality."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cached_property
from random import Random
from typing import Any

from boardgames.core.abilities import MoveNumbers, PositionText
from boardgames.core.errors import IllegalMoveError, InputError, MoveError, PluginError, blame
from boardgames.core.game import AnyGame, Move, Outcome
from boardgames.core.gesture import Gesture
from boardgames.core.player import Decision, Limits, Player, Request
from boardgames.core.text import printable, quoted
from boardgames.core.view import Grid, Piece, View


class Position:
    """A state with what its game says about it. A game that raises becomes a `PluginError`."""

    def __init__(self, game: AnyGame, state: Any) -> None:
        self.game = game
        self.state = state
        with blame(game.title):
            self.turn = game.turn(state)
            self.moves = tuple(game.moves(state))
            self.outcome = game.outcome(state)
        if self.turn not in (0, 1):
            raise PluginError(f"{game.title} failed: turn is {self.turn!r}, not 0 or 1")
        if self.outcome is not None and not _is_sound(self.outcome):
            raise PluginError(f"{game.title} failed: {quoted(self.outcome, 80)} is no Outcome")
        if not self.moves and not self.outcome:
            raise PluginError(f"{game.title} failed: there is no move, and no outcome either")

    @cached_property
    def view(self) -> View:
        with blame(self.game.title):
            view = self.game.view(self.state)
            if not (isinstance(view, View) and isinstance(view.grid, Grid)):
                raise TypeError("view() must return a View of a Grid")
            line = self.outcome.line if self.outcome else ()
            for cell in (*view.pieces, *view.alerts, *line):
                if cell not in view.grid:
                    raise ValueError(f"the cell {cell} is not on the board")
            for piece in (*view.pieces.values(), *view.trays[0], *view.trays[1]):
                if not isinstance(piece, Piece):
                    raise TypeError(f"{piece!r} is not a Piece")
            return view

    @cached_property
    def gestures(self) -> dict[Move, Gesture]:
        with blame(self.game.title):
            gestures = {move: self.game.gesture(self.state, move) for move in self.moves}
            for gesture in gestures.values():
                for step in gesture.steps:
                    if not step.cells or not all(_is_on(self.view, cell) for cell in step.cells):
                        raise ValueError(f"a gesture's step is not on the board: {step.cells}")
                    if not (
                        isinstance(step.key or "", str) and isinstance(step.preview, Piece | None)
                    ):
                        raise TypeError("a step's key is a text, and its preview a Piece")
                if (choice := gesture.choice) and not (
                    isinstance(choice.label, str) and isinstance(choice.piece, Piece | None)
                ):
                    raise TypeError("a choice's label is a text, and its piece a Piece")
            return gestures

    def check_look(self) -> None:
        """Raise now, and not in the middle of drawing, if the position cannot be shown."""
        _ = self.view
        for move, gesture in self.gestures.items():
            if not gesture.steps:
                self.notate(move)  # It labels a button.

    def notate(self, move: Move) -> str:
        with blame(self.game.title):
            return printable(self.game.notate(self.state, move))

    def notate_line(self, line: Iterable[Move]) -> list[str]:
        """A sequence of moves from here, in the game's notation."""
        words, state = [], self.state
        with blame(self.game.title):
            for move in line:
                words.append(self.game.notate(state, move))
                state = self.game.play(state, move)
        return words

    def after(self, move: Move) -> "Position":
        with blame(self.game.title):
            return Position(self.game, self.game.play(self.state, move))


def _is_on(view: View, cell: object) -> bool:
    return isinstance(cell, tuple) and cell in view.grid


def _is_sound(outcome: object) -> bool:
    return (
        isinstance(outcome, Outcome)
        and outcome.winner in (0, 1, None)
        and isinstance(outcome.reason, str)
    )


def start_of(game: AnyGame, position: str | None) -> tuple[Any, str | None]:
    """The first state, and its text as the game writes it; None for the usual start."""
    if position is None:
        return game.start(), None
    if not isinstance(game, PositionText):
        raise InputError(f"{game.title} has no position text; give its moves instead")
    state = game.read_position(position)
    return state, game.write_position(state)


def too_late(game: AnyGame, outcome: Outcome | None) -> IllegalMoveError:
    """The refusal of a move after the end."""
    assert outcome is not None
    if outcome.winner is None:
        return IllegalMoveError(f"the game is already drawn ({outcome.reason})")
    winner = game.sides[outcome.winner].name
    return IllegalMoveError(f"the game is already won by {winner} ({outcome.reason})")


@dataclass(frozen=True)
class Ply:
    """One move by one side."""

    side: int
    move: Move
    text: str
    number: int
    """Moves are numbered in pairs. A side that moves twice begins a new pair."""


class Match:
    """A game in progress, from the usual start or from a written `position`.

    `revision` rises with every change, so an answer to an older position can be told and dropped.
    """

    def __init__(self, game: AnyGame, position: str | None = None) -> None:
        with blame(game.title):
            state, position = start_of(game, position)
        self.game: AnyGame = game
        self.start_text = position
        self.positions = [Position(game, state)]
        self.plies: list[Ply] = []
        self.revision = 0
        self._undone: list[tuple[Ply, Position]] = []
        self._verdict: Outcome | None = None

    @property
    def position(self) -> Position:
        return self.positions[-1]

    @property
    def state(self) -> Any:
        return self.position.state

    @property
    def turn(self) -> int:
        return self.position.turn

    @property
    def outcome(self) -> Outcome | None:
        return self._verdict or self.position.outcome

    @property
    def result(self) -> str:
        return self.outcome.result if self.outcome else "*"

    @property
    def notation(self) -> list[str]:
        return [ply.text for ply in self.plies]

    @property
    def position_text(self) -> str:
        return self.text_at(len(self.plies))

    def text_at(self, ply: int) -> str:
        """A position as the game writes it; failing that, the moves that led to it."""
        if isinstance(self.game, PositionText):
            with blame(self.game.title):
                return self.game.write_position(self.positions[ply].state)
        return " ".join(self.notation[:ply])

    @property
    def decided_off_the_board(self) -> bool:
        """Whether `end` gave the outcome."""
        return self._verdict is not None

    @property
    def can_redo(self) -> bool:
        return bool(self._undone) and not self._verdict

    def up_to(self, ply: int) -> "Match":
        """A new match of the first moves of this one."""
        match = Match(self.game, self.start_text)
        match.positions, match.plies = self.positions[: ply + 1], self.plies[:ply]
        return match

    def parse(self, text: str) -> Move:
        """The legal move that `text` stands for."""
        if not self.position.moves:
            raise too_late(self.game, self.outcome)
        with blame(self.game.title):
            move: Move = self.game.parse(self.state, text)
        return move

    def play(self, move: Move) -> None:
        if self.outcome:
            raise too_late(self.game, self.outcome)
        self._advance(move)

    def replay(self, moves: str | Iterable[str]) -> None:
        """Play written moves, going past draws that could have been claimed."""
        if self._verdict:
            raise too_late(self.game, self.outcome)
        with blame(self.game.title):
            words = self.game.split_moves(moves) if isinstance(moves, str) else moves
        for word in words:
            try:
                self._advance(self.parse(word))
            except MoveError as error:
                raise type(error)(f"move {len(self.plies) + 1}: {error}") from None

    def end(self, outcome: Outcome) -> None:
        """End the game off the board, as a resignation does."""
        self._verdict = outcome
        self.revision += 1

    def undo(self) -> None:
        """Take back a result given by `end`, or else the last move."""
        if self._verdict:
            self._verdict = None
        elif self.plies:
            self._undone.append((self.plies.pop(), self.positions.pop()))
        self.revision += 1

    def redo(self) -> None:
        if self.can_redo:
            self._append(*self._undone.pop())

    def request(
        self,
        seed: int | None = None,
        limits: Limits | None = None,
        report: Callable[[Decision], None] = lambda decision: None,
    ) -> Request:
        """The question that a player is asked here. Its chance derives from `seed` and the ply."""
        return Request(
            self.game,
            self.state,
            history=[position.state for position in self.positions[:-1]],
            moves=[ply.move for ply in self.plies],
            limits=limits or Limits(),
            rng=Random(None if seed is None else f"{seed}/{len(self.plies)}"),
            report=report,
        )

    def ask(
        self,
        player: Player,
        seed: int | None = None,
        limits: Limits | None = None,
        report: Callable[[Decision], None] = lambda decision: None,
    ) -> Decision:
        """The player's decision here, checked to be legal but not yet played."""
        if not self.position.moves:
            raise too_late(self.game, self.outcome)
        with blame(player.title):
            decision = player.choose(self.request(seed, limits, report))
            if decision.move not in self.position.moves:
                raise PluginError(f"{player.title} chose an illegal move: {quoted(decision.move)}")
        return decision

    def _advance(self, move: Move) -> None:
        here = self.position
        if move not in here.moves:
            raise IllegalMoveError(f"{quoted(move)} is not a legal move")
        self._append(Ply(here.turn, move, here.notate(move), self._number()), here.after(move))
        self._undone.clear()

    def _number(self) -> int:
        if self.plies:
            return self.plies[-1].number + (self.turn <= self.plies[-1].side)
        with blame(self.game.title):
            return self.game.move_number(self.state) if isinstance(self.game, MoveNumbers) else 1

    def _append(self, ply: Ply, position: Position) -> None:
        self.plies.append(ply)
        self.positions.append(position)
        self.revision += 1
