"""A repertoire: the moves that a person means to play on one side, and the replies they expect.

It is made of chapters, each a record with variations. Here their positions become one graph, in
which a transposition is one position.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from boardgames.core.chance import chances_in
from boardgames.core.errors import MoveError, blame
from boardgames.core.game import AnyGame, Notation
from boardgames.core.identity import PositionIds
from boardgames.core.match import Match
from boardgames.core.phrase import tr
from boardgames.core.record import Record
from boardgames.core.starts import starting_state
from boardgames.core.tree import Line, Note

_BAD_MOVE_MARKS = frozenset({2, 4})
_NO_NOTE, _NO_MOVE = Note(), Notation("")


def is_warning(note: Note) -> bool:
    """A move of one's own that is marked ? or ?? shows what not to play."""
    return not _BAD_MOVE_MARKS.isdisjoint(note.marks)


class Reply(NamedTuple):
    """`origin` is the position `to` as it is reached in the first chapter that has this move."""

    to: "Place"
    comments: tuple[str, ...]
    origin: "Place"


@dataclass(slots=True, eq=False)
class Place:
    """A position of the repertoire. `chapter` reaches it from `start`, by way of `parent`."""

    id: bytes
    is_own_turn: bool
    chapter: int
    start: str | None
    parent: "Place | None" = None
    last_move: Notation = _NO_MOVE
    moves: dict[Notation, Reply] = field(default_factory=dict)

    @property
    def line(self) -> list[Notation]:
        moves, place = [], self
        while place.parent:
            moves.append(place.last_move)
            place = place.parent
        return moves[::-1]

    def posed(self, game: AnyGame) -> Match:
        match = Match(game, self.start)
        match.replay(self.line)
        return match


class Departure(NamedTuple):
    """A move of a game that the repertoire does not have. `ply` moves came before it."""

    ply: int
    place: Place
    move: Notation


@dataclass
class Added:
    """What one chapter holds: the ids of its `questions`, and the first `fault` in its moves."""

    questions: set[bytes] = field(default_factory=set)
    fault: str = ""


class Repertoire:
    """`places` are in the order of the chapters, and in each the main line comes first."""

    def __init__(self, game: AnyGame, side: int) -> None:
        self.game, self.side = game, side
        self.ids = PositionIds(game)
        self.places: dict[bytes, Place] = {}
        self._chances = chances_in(game)

    @property
    def questions(self) -> list[Place]:
        """The positions in which the person has a move to know."""
        return [place for place in self.places.values() if place.is_own_turn and place.moves]

    def add(self, record: Record, chapter: int = 0) -> Added:
        """Each of its lines counts as far as it is legal."""
        added = Added()
        if record.moves:
            with blame(self.game.title):
                state, start = starting_state(self.game, record.start)
                root = Place(self.ids(state), self._is_own_turn(state), chapter, start)
                self.places.setdefault(root.id, root)
                self._add_line(record, state, root, added)
        return added

    def _add_line(self, line: Line, state: Any, here: Place, added: Added) -> None:
        """`here` is on this chapter's own path. The graph keeps the first of each position."""
        forks = []
        try:
            for index, word in enumerate(line.moves):
                note = line.notes.get(index, _NO_NOTE)
                if note.variations:
                    forks.append((note.variations, state, here))
                if here.is_own_turn and is_warning(note):
                    break
                text, state = self.ids.read_and_play(state, word)
                move, is_own_turn = Notation(text), self._is_own_turn(state)
                after = Place(self.ids(state), is_own_turn, here.chapter, here.start, here, move)
                moves = self.places[here.id].moves
                comments = note.comments if index else line.comments + note.comments
                if move not in moves:
                    moves[move] = Reply(self.places.setdefault(after.id, after), comments, after)
                elif comments and not moves[move].comments:
                    moves[move] = moves[move]._replace(comments=comments)
                if here.is_own_turn:
                    added.questions.add(here.id)
                here = after
        except MoveError as error:
            added.fault = added.fault or tr("a line stops early: {error}", error=error)
        for variations, before, fork in forks:
            for variation in variations:
                self._add_line(variation, before, fork, added)

    def _is_own_turn(self, state: Any) -> bool:
        return self.game.turn(state) == self.side and not self._chances(state)

    def departures(self, start: str | None, moves: Sequence[str]) -> Iterator[Departure]:
        """Each move of a game, by either side, that is new in a position of the repertoire."""
        with blame(self.game.title):
            for ply, (position, move) in enumerate(self.ids.along(start, moves)):
                if move and (place := self.places.get(position)) and move not in place.moves:
                    yield Departure(ply, place, Notation(move))

    def compare(self, start: str | None, moves: Sequence[str]) -> "Comparison":
        departures = list(self.departures(start, moves))
        own = (each for each in departures if each.place.is_own_turn and each.place.moves)
        first_own = next(own, None)
        last = departures[-1] if departures else None
        is_news = last and not (last.place.is_own_turn and last.place.moves)
        return Comparison(first_own, last if is_news else None)


class Comparison(NamedTuple):
    """Where the person first played another move than the repertoire's, and where it ran out.

    It runs out at the opponent's move, unless a line ends with one.
    """

    own: Departure | None
    end: Departure | None
