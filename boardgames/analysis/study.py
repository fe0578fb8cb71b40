"""A game's tree as a person edits it, with undo. The game as played is never altered."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from datetime import date
from typing import NamedTuple

from boardgames.core.errors import InputError
from boardgames.core.game import AnyGame, Notation
from boardgames.core.match import History, Match
from boardgames.core.record import BOARD, MAX_VARIATION_DEPTH, Record, is_study
from boardgames.core.tree import VERDICTS, Line, Node, Note, as_line


class _Memento(NamedTuple):
    """Where the cursor stood, and all that an edit can change of one node."""

    cursor: Node
    node: Node
    children: list[Node]
    note: Note
    preface: tuple[str, ...]


def analysis_board(start: Match) -> Record:
    first, second = (side.name for side in start.game.sides)
    record = Record.of(start, (first, second))
    tags = {"Event": "Analysis board", "Date": f"{date.today():%Y.%m.%d}"} | BOARD
    return replace(record, result="*", reason="", tags=tags)


class Study:
    """`node` is the cursor, and `revision` rises with each edit."""

    def __init__(self, record: Record, game: AnyGame) -> None:
        self.match = record.replay(game)
        """The game as it was when the study began."""
        self.node = self.root = self.match.root
        self.is_board = not record.moves or is_study(record)
        self.revision = 0
        unplayed = replace(record, result="*", reason="", tags={**record.tags, **BOARD})
        self._record = unplayed if self.is_board else record
        self._played = self.match.node.path()[: 1 if self.is_board else None]
        self._was_played = set(self._played)
        self._done: list[_Memento] = []
        self._undone: list[_Memento] = []
        for node in self._played[1:]:
            _join_continuations(node)
        self._follow_the_tree()

    @property
    def line(self) -> list[Node]:
        """From the root, through the cursor, to the end of its line."""
        main = self.main_line
        return (
            main
            if self.node in self._on_main_line
            else [*self.node.path()[:-1], *self.node.onward()]
        )

    @property
    def history(self) -> History:
        """Of the main line."""
        return History.along(self.match.start_text, self.main_line)

    @property
    def comments(self) -> tuple[str, ...]:
        return self.node.note.comments if self.node.ply else self.node.preface

    @property
    def can_undo(self) -> bool:
        return bool(self._done)

    @property
    def can_redo(self) -> bool:
        return bool(self._undone)

    def record(self) -> Record:
        nodes = self.main_line[1:]
        line = as_line(nodes)
        notes = dict(line.notes)
        if nodes and (last := nodes[-1]).children:
            # A file has no place for what follows the last move, but a variation that repeats it.
            onward = as_line(list(last.onward()), with_rivals=False)
            later = {index: note for index, note in onward.notes.items() if index}
            note, sequel = notes.get(len(nodes) - 1, Note()), Line(moves=onward.moves, notes=later)
            notes[len(nodes) - 1] = replace(note, variations=(*note.variations, sequel))
        return replace(self._record, moves=line.moves, comments=self.root.preface, notes=notes)

    def play(self, words: Sequence[Notation], origin: Node | None = None) -> None:
        """Go along these moves from the cursor or `origin`, adding those that are new."""
        node, rest = origin or self.node, list(words)
        while rest and (known := _child(node, rest[0])):
            node, rest = known, rest[1:]
        if rest:
            moves = node.position.read_line(rest)
            with self._editing(node):
                for move in moves:
                    node = node.add(move)
                    node.position.check_look()
        self.node = node

    def set_comments(self, comments: tuple[str, ...], verdict: int | None = None) -> None:
        """Of the cursor's move. A `verdict` is a key of `VERDICTS`, or 0 for none."""
        node, marks = self.node, self.node.note.marks
        if verdict is not None and verdict not in marks:
            marks = (*filter(None, [verdict]), *(mark for mark in marks if mark not in VERDICTS))
        if (comments, marks) != (self.comments, node.note.marks):
            with self._editing(node):
                if node.ply:
                    node.note = replace(node.note, comments=comments, marks=marks)
                else:
                    node.preface = comments

    @property
    def can_delete(self) -> bool:
        return self.node not in self._was_played

    def delete(self) -> None:
        """The cursor's move, and all that follows it."""
        if self.can_delete and (parent := self.node.parent):
            with self._editing(parent):
                parent.children.remove(self.node)
            self.node = parent

    @property
    def can_promote(self) -> bool:
        return self._to_promote() is not None

    def promote(self) -> None:
        """The cursor's variation goes before all its rivals but the move that was played."""
        if (node := self._to_promote()) and (parent := node.parent):
            with self._editing(parent):
                parent.children.remove(node)
                parent.children.insert(self._first_place(parent), node)

    def undo(self) -> None:
        if self._done:
            self._undone.append(self._restore(self._done.pop()))

    def redo(self) -> None:
        if self._undone:
            self._done.append(self._restore(self._undone.pop()))

    def _follow_the_tree(self) -> None:
        """Once for each edit, since a window asks about the main line on every frame."""
        self.main_line = list(self.root.onward()) if self.is_board else self._played
        self._on_main_line = set(self.main_line)

    def _to_promote(self) -> Node | None:
        node = self.node
        while node not in self._on_main_line and (parent := node.parent):
            if parent.children.index(node) > self._first_place(parent):
                return node
            node = parent
        return None

    def _first_place(self, parent: Node) -> int:
        return int(parent in self._was_played and parent is not self._played[-1])

    @contextmanager
    def _editing(self, node: Node) -> Iterator[None]:
        """An edit that fails, or that could not be stored, is taken back."""
        before = self._memento(node)
        try:
            yield
            self._follow_the_tree()
            if _depth(self.record()) > MAX_VARIATION_DEPTH:
                raise InputError(
                    f"variations cannot be nested more than {MAX_VARIATION_DEPTH} deep"
                )
        except BaseException:
            self._restore(before)
            raise
        self._done.append(before)
        self._undone.clear()
        self.revision += 1

    def _memento(self, node: Node) -> _Memento:
        return _Memento(self.node, node, list(node.children), node.note, node.preface)

    def _restore(self, memento: _Memento) -> _Memento:
        """Returns the way back."""
        back = self._memento(node := memento.node)
        node.children, node.note, node.preface = memento.children, memento.note, memento.preface
        self.node, self.revision = memento.cursor, self.revision + 1
        self._follow_the_tree()
        return back


def _child(node: Node, word: str) -> Node | None:
    return next((child for child in node.children if child.ply and child.ply.text == word), None)


def _join_continuations(node: Node) -> None:
    """A variation that repeats a played move, and says nothing of it, goes on from it."""
    assert node.parent is not None
    for twin in node.parent.children[1:]:
        if twin.ply == node.ply and twin.children and (twin.note, twin.preface) == (Note(), ()):
            node.parent.children.remove(twin)
            for child in twin.children:
                child.parent = node
            node.children += twin.children


def _depth(line: Line) -> int:
    variations = (each for note in line.notes.values() for each in note.variations)
    return max((1 + _depth(each) for each in variations), default=0)
