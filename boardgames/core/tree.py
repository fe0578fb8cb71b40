"""A game with its variations as a tree, and the `Line` and `Note` that it is stored as."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import takewhile

from boardgames.core.abilities import MoveNumbers
from boardgames.core.errors import (
    IllegalMoveError,
    InputError,
    MoveError,
    PluginError,
    UsageError,
    blame,
)
from boardgames.core.game import Move
from boardgames.core.position import Ply, Position
from boardgames.core.text import quoted

VERDICTS = {1: "!", 2: "?", 3: "!!", 4: "??", 5: "!?", 6: "?!"}
"""The marks that judge a move, by their numbers."""
_REVIEWS_MARKS = {"Inaccuracy": 6, "Mistake": 2, "Blunder": 4}
_AS_MARKED = ", as marked"
_REVIEWS_REMARK = re.compile(
    rf"({'|'.join(_REVIEWS_MARKS)})({_AS_MARKED})?: [^.]+; [^;]+ was better\."
)


@dataclass(frozen=True)
class Note:
    """What is said of one move. `marks` are PGN's numbers: 1 is !, 2 is ?, and so on.

    Each of the `variations` could have been played in the move's place.
    """

    comments: tuple[str, ...] = ()
    marks: tuple[int, ...] = ()
    variations: tuple["Line", ...] = ()

    def __post_init__(self) -> None:
        if isinstance(self.comments, str):
            raise UsageError("a note's comments are a tuple of texts, such as ('Good move',)")
        if any(isinstance(mark, str) for mark in self.marks):
            raise UsageError("a note's marks are numbers: 1 is !, 2 is ?, 3 is !! and 4 is ??")


@dataclass(frozen=True, kw_only=True)
class Line:
    """Moves, with `comments` that come before them all, and notes by the index of a move."""

    moves: tuple[str, ...] = ()
    comments: tuple[str, ...] = ()
    notes: Mapping[int, Note] = field(default_factory=dict)


@dataclass(eq=False, repr=False)
class Node:
    """The position after a `ply`. The root has no ply and no parent.

    The first child goes on with the node's own line, and each other one begins a variation. So a
    `note` holds only the variations that cannot be played. `preface` is the comments before a line.
    """

    position: Position
    ply: Ply | None = None
    parent: "Node | None" = None
    children: list["Node"] = field(default_factory=list)
    note: Note = Note()
    preface: tuple[str, ...] = ()

    def add(self, move: Move) -> "Node":
        """A new last child."""
        here = self.position
        if move not in here.moves:
            raise IllegalMoveError(f"{quoted(move)} is not a legal move")
        move = here.moves[here.moves.index(move)]  # An equal of another type, as numpy's, won't do.
        ply = Ply(here.turn, move, here.notate(move), self._next_number())
        self.children.append(child := Node(here.after(move), ply, self))
        return child

    def path(self) -> list["Node"]:
        """The nodes from the root to this one."""
        nodes = [self]
        while parent := nodes[-1].parent:
            nodes.append(parent)
        return nodes[::-1]

    def onward(self) -> Iterator["Node"]:
        """This node, and the rest of its line."""
        node = self
        yield node
        while node.children:
            yield (node := node.children[0])

    def _next_number(self) -> int:
        game = self.position.game
        if self.ply:
            return self.ply.number + (self.position.turn <= self.ply.side)
        with blame(game.title):
            return game.move_number(self.position.state) if isinstance(game, MoveNumbers) else 1


def annotate(nodes: Sequence[Node], notes: Mapping[int, Note]) -> None:
    """Give the nodes of a line their notes, and grow its variations beside them."""
    for index, note in notes.items():
        if 0 <= index < len(nodes) and (parent := nodes[index].parent):
            unplayable = tuple(line for line in note.variations if not _grow(parent, line))
            nodes[index].note = replace(note, variations=unplayable)


def as_line(nodes: Sequence[Node], with_rivals: bool = True) -> Line:
    """The inverse of `annotate`. Unless `with_rivals`, the first move's are left to its caller."""
    notes = {}
    for index, node in enumerate(nodes):
        note = node.note
        if node.parent and len(node.parent.children) > 1 and (index or with_rivals):
            rivals = (child for child in node.parent.children if child is not node)
            lines = (as_line(list(rival.onward()), with_rivals=False) for rival in rivals)
            note = replace(note, variations=(*lines, *note.variations))
        if note.comments or note.marks or note.variations:
            notes[index] = note
    moves = tuple(node.ply.text for node in nodes if node.ply)
    return Line(moves=moves, comments=nodes[0].preface if nodes else (), notes=notes)


def with_notes(notes: Mapping[int, Note], more: Mapping[int, Note]) -> dict[int, Note]:
    """A review's, added in the place of any earlier review's. A person's marks always stay."""
    joined = dict(notes)
    for index, extra in more.items():
        own, remarks = _without_review(joined.get(index, Note())), extra.comments
        if set(own.marks) & set(extra.marks):  # So that the next review knows whose mark it is.
            remarks = tuple(text.replace(":", f"{_AS_MARKED}:", 1) for text in remarks)
        begun = [line.moves[:1] for line in own.variations]
        joined[index] = Note(
            (*own.comments, *remarks),
            own.marks if VERDICTS.keys() & set(own.marks) else (*extra.marks, *own.marks),
            (*own.variations, *(line for line in extra.variations if line.moves[:1] not in begun)),
        )
    return joined


def _without_review(note: Note) -> Note:
    """A review's own mark is the one that its remark names."""
    remarks = [found for text in note.comments if (found := _REVIEWS_REMARK.fullmatch(text))]
    added = {_REVIEWS_MARKS[remark[1]] for remark in remarks if not remark[2]}
    comments = tuple(text for text in note.comments if not _REVIEWS_REMARK.fullmatch(text))
    return replace(note, comments=comments, marks=tuple(n for n in note.marks if n not in added))


def notes_for(moves: Sequence[str], line: Line) -> dict[int, Note]:
    """A line's notes, for a game that has changed since. What it has left becomes a variation."""
    pairs = zip(moves, line.moves, strict=False)
    shared = len(list(takewhile(lambda pair: pair[0] == pair[1], pairs)))
    notes = {index: note for index, note in line.notes.items() if index < shared}
    if moves and len(notes) < len(line.notes):
        fork = min(shared, len(moves) - 1)
        later = {index - fork: note for index, note in line.notes.items() if index >= shared}
        own, rest = notes.get(fork, Note()), Line(moves=line.moves[fork:], notes=later)
        notes[fork] = replace(own, variations=(*own.variations, rest))
    return notes


def _grow(parent: Node, line: Line) -> bool:
    """Add a variation, if all its moves can be played."""
    nodes, game = [parent], parent.position.game
    try:
        for word in line.moves:
            if not nodes[-1].position.moves:
                raise MoveError("the game is over")
            with blame(game.title):
                nodes.append(nodes[-1].add(game.parse(nodes[-1].position.state, word)))
    except (InputError, PluginError):
        if nodes[1:]:
            parent.children.pop()
        return False
    if nodes[1:]:
        nodes[1].preface = line.comments
        annotate(nodes[1:], line.notes)
    return bool(nodes[1:])
