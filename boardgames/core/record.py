"""`Record`: a game in its stored form. It is plain data, so loading a file never runs code."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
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
from boardgames.core.endings import stored_ending
from boardgames.core.errors import InputError, MoveError, UsageError, blame
from boardgames.core.game import AnyGame, Outcome
from boardgames.core.match import (
    MAX_OPENING_PLIES,
    History,
    Match,
    game_over_error,
    implied_pass,
)
from boardgames.core.phrase import tr
from boardgames.core.player import HUMAN
from boardgames.core.position import Diagram
from boardgames.core.starts import starting_state
from boardgames.core.tree import Line, Note, annotate, as_line

WINNERS = {"1-0": 0, "0-1": 1, "1/2-1/2": None}
RESULTS = (*WINNERS, "*")
SIDES = "first", "second"
"""How files and commands name the sides of any game."""
MAX_PLIES = 20_000
TOO_LONG = tr.plural(
    "the game has more than {count:,} ply", "the game has more than {count:,} plies", MAX_PLIES
)
MAX_VARIATION_DEPTH = 60
MAX_UNNAMED_PLIES = 14
"""After this many plies in a row with no opening name, a game is taken to have left the book."""
STUDY_TAG = {"Board": "analysis"}
"""The tag that marks a study: a record made on the analysis board, whose moves may be edited."""
CHAPTER_NAME = "ChapterName"
"""The tag in which lichess gives the name of a study's chapter."""


@dataclass(frozen=True)
class Record(Line):
    """A stored game: its moves as text, with the players, the result and the annotations.

    `game` is the game's id, and `players` are player specs. `start` is the starting position as
    text, or None for the standard one. `clock` is a time control such as "5+3", and `time_left` is
    each side's seconds.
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
        """The record of a match up to its current node, with its notes and variations."""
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
        """Play the record into a new `Match`. Raises an `InputError` if it breaks the rules."""
        if diagram := self._as_diagram(game):
            match = diagram.up_to(0)
        else:
            match = Match(game, self.start)
            catch_up(match, self)
        match.root.preface = self.comments
        annotate(match.node.path()[1:], self.notes)
        return match

    def checked(self, game: AnyGame) -> tuple[Self, str]:
        """The record with its notation normalised, and its final position as text.

        It raises the same errors as `replay`, but is much faster.
        """
        if len(self.moves) > MAX_PLIES:
            raise InputError(TOO_LONG)
        if diagram := self._as_diagram(game):
            return replace(self, start=diagram.start_text), diagram.text_at(0)
        with blame(game.title):
            state, start = starting_state(game, self.start)
            reader = _LineReader(game, self, state)
            if reader.error:
                raise reader.error
            _check_result(self, game.outcome(reader.state))
            end = " ".join(reader.moves)
            if isinstance(game, PositionText):
                end = game.write_position(reader.state)
        return replace(self, start=start, moves=tuple(reader.moves), notes=reader.notes), end

    def _as_diagram(self, game: AnyGame) -> History | None:
        """The diagram, if the record is just an illegal position that has pieces or comments."""
        if self.moves or self.start is None or not isinstance(game, Diagrams):
            return None
        with blame(game.title):
            with suppress(InputError):
                starting_state(game, self.start)
                return None
            state, text = game.read_diagram(self.start)
            diagram = Diagram(game, state)
        return History(text, (diagram,), ()) if diagram.view.pieces or self.comments else None


def _check_result(record: Record, outcome: Outcome | None) -> None:
    """Raise an `InputError` if the moves end the game with another result than the record's."""
    if outcome and not outcome.claimable and record.result not in ("*", outcome.result):
        message = tr("the result is given as {given}, but the moves end in {result}")
        raise InputError(message.format(given=record.result, result=outcome.result))


def is_study(record: Record) -> bool:
    return STUDY_TAG.items() <= record.tags.items()


def has_rules_of(record: Record, game: AnyGame) -> bool:
    """Whether it is of this game, with these options. One that it leaves out has its default."""
    defaults = {name: option.default for name, option in game.options().items()}
    return record.game == game.id and defaults | dict(record.options) == game.settings


def opening_of(record: Record, game: AnyGame) -> Opening:
    """The last named opening in the game, or `Opening("")`. For speed, it builds no `Match`."""
    opening = Opening("")
    unnamed_plies = 0
    if isinstance(game, Openings):
        with blame(game.title):
            state, _ = starting_state(game, record.start)
            read_and_play = move_reader(game)
            for word in record.moves[:MAX_OPENING_PLIES]:
                _, state = read_and_play(state, word)
                found = game.name_of_opening(state)
                opening = found or opening
                unnamed_plies = 0 if found else unnamed_plies + 1
                if unnamed_plies > MAX_UNNAMED_PLIES:
                    break
    return opening


def time_controls(record: Record) -> tuple[TimeControl, TimeControl] | None:
    if not record.clock:
        return None
    second = record.tags.get(SECOND_CLOCK, record.clock)
    return TimeControl.read(record.clock), TimeControl.read(second)


def catch_up(match: Match, record: Record) -> None:
    """Update a match to agree with a record of the same start, replaying only what differs."""
    pairs = enumerate(zip(match.plies, record.moves, strict=False))
    shared = next((index for index, (ply, word) in pairs if ply.text != word), len(record.moves))
    while match.decided_off_the_board or len(match.plies) > shared:
        match.undo()
    match.replay(record.moves[len(match.plies) :])
    _check_result(record, match.outcome)
    if record.result not in ("*", match.result):
        match.end(Outcome(WINNERS[record.result], stored_ending(record.reason)))


class _LineReader:
    """Plays through a line and its variations, and normalises the notation.

    The first bad move sets `error`. That move and the ones after it are kept as written.
    """

    def __init__(self, game: AnyGame, line: Line, state: Any) -> None:
        self.moves: list[str] = []
        self.notes: dict[int, Note] = {}
        self.state = state
        self.error: MoveError | None = None
        self._game = game
        self._read_and_play = move_reader(game)
        for index, word in enumerate(line.moves):
            note = line.notes.get(index)
            if not self.error:
                word, before = self._play(word)
                if note and note.variations:
                    variations = tuple(_normalised(game, each, before) for each in note.variations)
                    note = replace(note, variations=variations)
            if note:
                self.notes[len(self.moves)] = note
            self.moves.append(word)

    def _play(self, word: str) -> tuple[str, Any]:
        """Play one move. Returns its standard notation, and the state before it."""
        game = self._game
        state = self.state
        try:
            word, self.state = self._read_and_play(state, word)
        except MoveError as error:
            moves = game.moves(state)
            for move in implied_pass(game, state, moves, word):
                self.moves.append(game.notate(state, move))
                self.state = game.play(state, move)
                return self._play(word)
            cause = error if moves else game_over_error(game, game.outcome(state))
            self.error = type(cause)(self._located(cause, state))
        return word, state

    def _located(self, error: MoveError, state: Any) -> str:
        game = self._game
        if not isinstance(game, MoveNumbers):
            return tr("move {number}: {error}", number=len(self.moves) + 1, error=error)
        side, number = game.sides[game.turn(state)].name, game.move_number(state)
        return tr("{side}'s move {number}: {error}", side=side, number=number, error=error)


def move_reader(game: AnyGame) -> Callable[[Any, str], tuple[str, Any]]:
    """The game's own `read_and_play`, or else one built from its other methods."""

    def read_and_play(state: Any, word: str) -> tuple[str, Any]:
        moves = game.moves(state)
        if not moves or (move := game.parse(state, word)) not in moves:
            raise MoveError(tr("it is not a legal move"))
        return game.notate(state, move), game.play(state, move)

    return game.read_and_play if isinstance(game, QuickReading) else read_and_play


def _normalised(game: AnyGame, line: Line, state: Any) -> Line:
    reader = _LineReader(game, line, state)
    return replace(line, moves=tuple(reader.moves), notes=reader.notes)
