"""The tree of a game's moves and variations (`Node`), and its stored form (`Line`, `Note`)."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import takewhile

from boardgames.core.abilities import MoveNumbers, QuickReading
from boardgames.core.chance import has_chance
from boardgames.core.errors import (
    IllegalMoveError,
    InputError,
    MoveError,
    PluginError,
    UsageError,
    blame,
)
from boardgames.core.game import Move, Notation
from boardgames.core.position import LazyPosition, Ply, Position
from boardgames.core.text import quoted

VERDICTS = {1: "!", 2: "?", 3: "!!", 4: "??", 5: "!?", 6: "?!"}
"""The symbols that judge a move, by their NAG (PGN's numeric annotation glyph)."""
_REVIEW_MARKS = {"Inaccuracy": 6, "Mistake": 2, "Blunder": 4}
_AS_MARKED = ", as marked"  # In a review's comment: the user had already given the same mark.
_REVIEW_COMMENT = re.compile(
    rf"({'|'.join(_REVIEW_MARKS)})({_AS_MARKED})?: [^.]+; [^;]+ was better\."
)


@dataclass(frozen=True)
class Note:
    """The annotations of one move.

    `marks` are PGN's NAGs: 1 is !, 2 is ?, and so on. `variations` are alternatives to the move.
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
    """Moves as text. `comments` come before the first move, and `notes` are keyed by move index."""

    moves: tuple[str, ...] = ()
    comments: tuple[str, ...] = ()
    notes: Mapping[int, Note] = field(default_factory=dict)


@dataclass(eq=False, repr=False)
class Node:
    """A node of the game tree: the position after `ply`. The root has no ply and no parent.

    The first child continues the line, and the others start variations. So `note.variations` holds
    only the variations that have an illegal move. `preface` holds the comments before a line.
    """

    position: Position
    ply: Ply | None = None
    parent: "Node | None" = None
    children: list["Node"] = field(default_factory=list)
    note: Note = Note()
    preface: tuple[str, ...] = ()

    def add(self, move: Move) -> "Node":
        """Add a child for `move`, after any existing children, and return it."""
        here = self.position
        if move not in here.moves:
            raise IllegalMoveError(f"{quoted(move)} is not a legal move")
        move = here.moves[here.moves.index(move)]  # Use the game's own value, not a numpy equal.
        ply = Ply(here.turn, move, here.notate(move), self._next_number(), bool(here.chances))
        self.children.append(child := Node(here.after(move), ply, self))
        return child

    def add_written(self, word: str) -> "Node":
        """As `add`. A file may have thousands of variations, so it lists no moves if it can."""
        game, here = self.position.game, self.position
        if not isinstance(game, QuickReading) or has_chance(game):
            if not here.moves:
                raise MoveError("the game is over")
            return self.add(game.parse(here.state, word))
        text, state = game.read_and_play(here.state, word)
        ply = Ply(here.turn, game.parse(here.state, word), Notation(text), self._next_number())
        self.children.append(child := Node(LazyPosition(game, state), ply, self))
        return child

    def path(self) -> list["Node"]:
        """The nodes from the root to this one."""
        nodes = [self]
        while parent := nodes[-1].parent:
            nodes.append(parent)
        return nodes[::-1]

    def onward(self) -> Iterator["Node"]:
        """This node, and then each first child to the end of the line."""
        node = self
        yield node
        while node.children:
            yield (node := node.children[0])

    def _next_number(self) -> int:
        game = self.position.game
        if self.ply and self.ply.is_roll and not self.position.chances:
            return self.ply.number + (self.position.turn < self.ply.side)
        if self.ply:
            return self.ply.number + (self.position.turn <= self.ply.side)
        with blame(game.title):
            return game.move_number(self.position.state) if isinstance(game, MoveNumbers) else 1


def annotate(nodes: Sequence[Node], notes: Mapping[int, Note]) -> None:
    """Attach `notes` to the nodes of a line, and add their variations to the tree."""
    for index, note in notes.items():
        if 0 <= index < len(nodes) and (parent := nodes[index].parent):
            unplayable = tuple(line for line in note.variations if not _add_variation(parent, line))
            nodes[index].note = replace(note, variations=unplayable)


def as_line(nodes: Sequence[Node], with_siblings: bool = True) -> Line:
    """The inverse of `annotate`. `with_siblings=False` omits the alternatives to the first move."""
    notes = {}
    for index, node in enumerate(nodes):
        note = node.note
        if node.parent and len(node.parent.children) > 1 and (index or with_siblings):
            siblings = (child for child in node.parent.children if child is not node)
            lines = (as_line(list(sibling.onward()), with_siblings=False) for sibling in siblings)
            note = replace(note, variations=(*lines, *note.variations))
        if note.comments or note.marks or note.variations:
            notes[index] = note
    moves = tuple(node.ply.text for node in nodes if node.ply)
    return Line(moves=moves, comments=nodes[0].preface if nodes else (), notes=notes)


def with_notes(notes: Mapping[int, Note], review: Mapping[int, Note]) -> dict[int, Note]:
    """Merge in a review's notes. They replace an earlier review's, but never the user's marks."""
    merged = dict(notes)
    for index, new in review.items():
        old = _without_review(merged.get(index, Note()))
        comments = new.comments
        if set(old.marks) & set(new.marks):  # Tell the next review that the mark is the user's.
            comments = tuple(text.replace(":", f"{_AS_MARKED}:", 1) for text in comments)
        known = [line.moves[:1] for line in old.variations]
        merged[index] = Note(
            (*old.comments, *comments),
            old.marks if VERDICTS.keys() & set(old.marks) else (*new.marks, *old.marks),
            (*old.variations, *(line for line in new.variations if line.moves[:1] not in known)),
        )
    return merged


def _without_review(note: Note) -> Note:
    """The note without a review's comments, and without the marks that the review added."""
    remarks = [found for text in note.comments if (found := _REVIEW_COMMENT.fullmatch(text))]
    added = {_REVIEW_MARKS[remark[1]] for remark in remarks if not remark[2]}
    comments = tuple(text for text in note.comments if not _REVIEW_COMMENT.fullmatch(text))
    return replace(note, comments=comments, marks=tuple(n for n in note.marks if n not in added))


def notes_for(moves: Sequence[str], line: Line) -> dict[int, Note]:
    """The notes of `line`, fitted to a game whose `moves` have changed since.

    Notes on moves that are no longer in the game are kept in a variation.
    """
    pairs = zip(moves, line.moves, strict=False)
    shared = len(list(takewhile(lambda pair: pair[0] == pair[1], pairs)))
    notes = {index: note for index, note in line.notes.items() if index < shared}
    if moves and len(notes) < len(line.notes):
        fork = min(shared, len(moves) - 1)
        later = {index - fork: note for index, note in line.notes.items() if index >= shared}
        variation = Line(moves=line.moves[fork:], notes=later)
        note = notes.get(fork, Note())
        notes[fork] = replace(note, variations=(*note.variations, variation))
    return notes


def _add_variation(parent: Node, line: Line) -> bool:
    """Add the line under `parent` if all its moves are legal. Returns whether it was added."""
    nodes: list[Node] = []
    node = parent
    try:
        for word in line.moves:
            with blame(node.position.game.title):
                node = node.add_written(word)
            nodes.append(node)
    except (InputError, PluginError):
        if nodes:
            parent.children.pop()
        return False
    if nodes:
        nodes[0].preface = line.comments
        annotate(nodes, line.notes)
    return bool(nodes)
