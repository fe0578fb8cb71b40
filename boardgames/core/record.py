"""A game as it is stored: text alone, so that nothing in a file is ever run."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any, Self

from boardgames.core.abilities import (
    Diagrams,
    MoveNumbers,
    Opening,
    Openings,
    PositionText,
    QuickReading,
)
from boardgames.core.clock import SECOND_CLOCK, TimeControl
from boardgames.core.errors import InputError, MoveError, UsageError, blame
from boardgames.core.game import AnyGame, Outcome
from boardgames.core.match import (
    LONGEST_OPENING,
    History,
    Match,
    start_of,
    too_late,
    unwritten_pass,
)
from boardgames.core.player import HUMAN
from boardgames.core.position import Diagram
from boardgames.core.tree import Line, Note, annotate, as_line

WINNERS = {"1-0": 0, "0-1": 1, "1/2-1/2": None}
RESULTS = (*WINNERS, "*")
MAX_PLIES = 20_000
TOO_LONG = f"the game has more than {MAX_PLIES:,} plies"
MAX_VARIATION_DEPTH = 60
LONGEST_TRANSPOSITION = 14
"""After so many plies with no name, a game is taken to have left the known openings."""
BOARD = {"Board": "analysis"}
"""The tag of a study: a record that nobody played, so that even its main line may be changed."""


@dataclass(frozen=True)
class Record(Line):
    """`start` is the starting position's text, or None for the usual one.

    `clock` is a time control such as "5+3", and `time_left` is in seconds for each side.
    """

    game: str
    options: Mapping[str, Any] = field(default_factory=dict)
    start: str | None = None
    names: tuple[str, str] = ("", "")
    players: tuple[str, str] = (HUMAN, HUMAN)
    result: str = "*"
    reason: str = ""
    tags: Mapping[str, str] = field(default_factory=dict)
    takebacks: bool = True
    clock: str | None = None
    time_left: tuple[float, float] | None = None

    @classmethod
    def of(
        cls,
        match: Match,
        names: tuple[str, str] = ("", ""),
        players: tuple[str, str] = (HUMAN, HUMAN),
    ) -> Self:
        """The moves up to where the match stands, with their notes and variations."""
        if not hasattr(match.game, "id"):
            raise UsageError(f"give {type(match.game).__name__} an id, as a class attribute")
        line = as_line(match.node.path()[1:])
        return cls(
            match.game.id,
            match.game.settings,
            match.start_text,
            names,
            players,
            match.result,
            match.outcome.reason if match.outcome else "",
            moves=line.moves,
            comments=match.root.preface,
            notes=line.notes,
        )

    def replay(self, game: AnyGame) -> Match:
        """The match that this records. Raises an `InputError` if the rules disagree with it."""
        if diagram := self._as_diagram(game):
            match = diagram.up_to(0)
        else:
            match = Match(game, self.start)
            catch_up(match, self)
        match.root.preface = self.comments
        annotate(match.node.path()[1:], self.notes)
        return match

    def checked(self, game: AnyGame) -> tuple[Self, str]:
        """The record in the game's own notation, and its final position as text.

        It finds the faults that `replay` does, and is much quicker.
        """
        if len(self.moves) > MAX_PLIES:
            raise InputError(TOO_LONG)
        if diagram := self._as_diagram(game):
            return replace(self, start=diagram.start_text), diagram.text_at(0)
        with blame(game.title):
            state, start = start_of(game, self.start)
            walk = _Walk(game, self, state)
            if walk.fault:
                raise walk.fault
            _ends_off_the_board(self, game.outcome(walk.state))
            end = " ".join(walk.moves)
            if isinstance(game, PositionText):
                end = game.write_position(walk.state)
        return replace(self, start=start, moves=tuple(walk.moves), notes=walk.notes), end

    def _as_diagram(self, game: AnyGame) -> History | None:
        """If it has no moves, and something to show in a position that the rules do not allow."""
        if self.moves or self.start is None or not isinstance(game, Diagrams):
            return None
        with blame(game.title):
            with suppress(InputError):
                start_of(game, self.start)
                return None
            state, text = game.read_diagram(self.start)
            diagram = Diagram(game, state)
        return History(text, (diagram,), ()) if diagram.view.pieces or self.comments else None


def _ends_off_the_board(record: Record, outcome: Outcome | None) -> bool:
    if record.result in ("*", outcome and outcome.result):
        return False
    if outcome and not outcome.claimable:
        raise InputError(
            f"the result is given as {record.result}, but the moves end in {outcome.result}"
        )
    return True


def is_study(record: Record) -> bool:
    return BOARD.items() <= record.tags.items()


def opening_of(record: Record, game: AnyGame) -> Opening:
    """The last one that the game reaches, or one with no name. Imports need it to be quick."""
    opening, unnamed = Opening(""), 0
    if isinstance(game, Openings):
        with blame(game.title):
            state, follow = start_of(game, record.start)[0], _follower(game)
            for word in record.moves[:LONGEST_OPENING]:
                _, state = follow(state, word)
                found = game.name_of_opening(state)
                opening, unnamed = (found, 0) if found else (opening, unnamed + 1)
                if unnamed > LONGEST_TRANSPOSITION:
                    break
    return opening


def time_controls(record: Record) -> tuple[TimeControl, TimeControl] | None:
    if not record.clock:
        return None
    second = record.tags.get(SECOND_CLOCK, record.clock)
    return TimeControl.read(record.clock), TimeControl.read(second)


def catch_up(match: Match, record: Record) -> None:
    """Make a match with the record's start into the record's, playing only what differs."""
    pairs = enumerate(zip(match.plies, record.moves, strict=False))
    shared = next((index for index, (ply, word) in pairs if ply.text != word), len(record.moves))
    while match.decided_off_the_board or len(match.plies) > shared:
        match.undo()
    match.replay(record.moves[len(match.plies) :])
    if _ends_off_the_board(record, match.outcome):
        match.end(Outcome(WINNERS[record.result], record.reason))


class _Walk:
    """Goes along a line until a move is at `fault`. From there on, the line stays as written."""

    def __init__(self, game: AnyGame, line: Line, state: Any) -> None:
        self.moves: list[str] = []
        self.notes: dict[int, Note] = {}
        self.state = state
        self.fault: MoveError | None = None
        self._game = game
        self._follow = _follower(game)
        for index, word in enumerate(line.moves):
            note = line.notes.get(index)
            if not self.fault:
                word, before = self._play(word)
                if note and note.variations:
                    variations = tuple(_tidied(game, other, before) for other in note.variations)
                    note = replace(note, variations=variations)
            if note:
                self.notes[len(self.moves)] = note
            self.moves.append(word)

    def _play(self, word: str) -> tuple[str, Any]:
        """The move's own notation, and the state in which it is played."""
        game, state = self._game, self.state
        try:
            word, self.state = self._follow(state, word)
        except MoveError as error:
            moves = game.moves(state)
            for move in unwritten_pass(game, state, moves, word):
                self.moves.append(game.notate(state, move))
                self.state = game.play(state, move)
                return self._play(word)
            cause = error if moves else too_late(game, game.outcome(state))
            place = f"move {len(self.moves) + 1}"
            if isinstance(game, MoveNumbers):
                place = f"{game.sides[game.turn(state)].name}'s move {game.move_number(state)}"
            self.fault = type(cause)(f"{place}: {cause}")
        return word, state


def _follower(game: AnyGame) -> Callable[[Any, str], tuple[str, Any]]:
    return game.read_and_play if isinstance(game, QuickReading) else partial(_follow, game)


def _follow(game: AnyGame, state: Any, word: str) -> tuple[str, Any]:
    moves = game.moves(state)
    if not moves or (move := game.parse(state, word)) not in moves:
        raise MoveError("it is not a legal move")
    return game.notate(state, move), game.play(state, move)


def _tidied(game: AnyGame, line: Line, state: Any) -> Line:
    walk = _Walk(game, line, state)
    return replace(line, moves=tuple(walk.moves), notes=walk.notes)
