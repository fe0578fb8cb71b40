"""A game's tree as a person edits it, with undo. The game as played is never altered."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from datetime import date
from typing import NamedTuple

from boardgames.core.errors import InputError
from boardgames.core.game import AnyGame, Notation
from boardgames.core.match import History, Match
from boardgames.core.phrase import tr
from boardgames.core.record import MAX_VARIATION_DEPTH, STUDY_TAG, Record, is_study
from boardgames.core.tree import VERDICTS, Line, Node, Note, as_line
from boardgames.wording import UNTITLED


class _UndoState(NamedTuple):
    """Where the cursor stood, and all that an edit can change of one node."""

    cursor: Node
    node: Node
    children: list[Node]
    note: Note
    preface: tuple[str, ...]


def analysis_board(start: Match) -> Record:
    first, second = (side.name for side in start.game.sides)
    record = Record.of(start, (first, second))
    tags = {"Event": str(UNTITLED), "Date": f"{date.today():%Y.%m.%d}"} | STUDY_TAG
    return replace(record, result="*", reason="", tags=tags)


class Study:
    """An editable tree of moves. `node` is the cursor, and `revision` rises with each edit."""

    def __init__(self, record: Record, game: AnyGame) -> None:
        self.match = record.replay(game)
        """The game as it was when the study began."""
        self.node = self.root = self.match.root
        self.is_board = not record.moves or is_study(record)
        self.revision = 0
        unplayed = replace(record, result="*", reason="", tags={**record.tags, **STUDY_TAG})
        self._record = unplayed if self.is_board else record
        self._played = self.match.node.path()[: 1 if self.is_board else None]
        self._was_played = set(self._played)
        self._undo_stack: list[_UndoState] = []
        self._redo_stack: list[_UndoState] = []
        for node in self._played[1:]:
            _join_continuations(node)
        self._update_main_line()

    @property
    def line(self) -> list[Node]:
        """The nodes from the root, through the cursor, to the end of its variation."""
        if self.node in self._on_main_line:
            return self.main_line
        return [*self.node.path()[:-1], *self.node.onward()]

    @property
    def history(self) -> History:
        """The main line's moves and positions."""
        return History.along(self.match.start_text, self.main_line)

    @property
    def comments(self) -> tuple[str, ...]:
        return self.node.note.comments if self.node.ply else self.node.preface

    @property
    def can_undo(self) -> bool:
        return bool(self._undo_stack)

    @property
    def can_redo(self) -> bool:
        return bool(self._redo_stack)

    def record(self) -> Record:
        nodes = self.main_line[1:]
        line = as_line(nodes)
        notes = dict(line.notes)
        if nodes and (last := nodes[-1]).children:
            # Moves after the game's last one are stored as a variation that repeats that move.
            onward = as_line(list(last.onward()), with_siblings=False)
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
                    node.position.validate_view()
        self.node = node

    def set_comments(self, comments: tuple[str, ...], verdict: int | None = None) -> None:
        """Annotate the cursor's move. A `verdict` is a key of `VERDICTS`, or 0 to remove it."""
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
        """Delete the cursor's move, and all that follows it."""
        if self.can_delete and (parent := self.node.parent):
            with self._editing(parent):
                parent.children.remove(self.node)
            self.node = parent

    @property
    def can_promote(self) -> bool:
        return self._to_promote() is not None

    def promote(self) -> None:
        """Put the cursor's variation first among its siblings, but after a played move."""
        if (node := self._to_promote()) and (parent := node.parent):
            with self._editing(parent):
                parent.children.remove(node)
                parent.children.insert(self._first_variation_index(parent), node)

    def undo(self) -> None:
        if self._undo_stack:
            self._redo_stack.append(self._restore(self._undo_stack.pop()))

    def redo(self) -> None:
        if self._redo_stack:
            self._undo_stack.append(self._restore(self._redo_stack.pop()))

    def _update_main_line(self) -> None:
        """Cache the main line after an edit, since the window asks for it on every frame."""
        self.main_line = list(self.root.onward()) if self.is_board else self._played
        self._on_main_line = set(self.main_line)

    def _to_promote(self) -> Node | None:
        node = self.node
        while node not in self._on_main_line and (parent := node.parent):
            if parent.children.index(node) > self._first_variation_index(parent):
                return node
            node = parent
        return None

    def _first_variation_index(self, parent: Node) -> int:
        return int(parent in self._was_played and parent is not self._played[-1])

    @contextmanager
    def _editing(self, node: Node) -> Iterator[None]:
        """Record an edit of `node` for undo. Roll it back if it fails or could not be stored."""
        before = self._undo_state(node)
        try:
            yield
            self._update_main_line()
            if _depth(self.record()) > MAX_VARIATION_DEPTH:
                message = tr("variations cannot be nested more than {limit} deep")
                raise InputError(message.format(limit=MAX_VARIATION_DEPTH))
        except BaseException:
            self._restore(before)
            raise
        self._undo_stack.append(before)
        self._redo_stack.clear()
        self.revision += 1

    def _undo_state(self, node: Node) -> _UndoState:
        return _UndoState(self.node, node, list(node.children), node.note, node.preface)

    def _restore(self, state: _UndoState) -> _UndoState:
        """Go back to a state. Returns the state that reverses this."""
        back = self._undo_state(node := state.node)
        node.children, node.note, node.preface = state.children, state.note, state.preface
        self.node = state.cursor
        self.revision += 1
        self._update_main_line()
        return back


def _child(node: Node, word: str) -> Node | None:
    return next((child for child in node.children if child.ply and child.ply.text == word), None)


def _join_continuations(node: Node) -> None:
    """Reverse what `record` does: merge a bare variation that repeats a move into that move."""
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
