"""Removing null moves that only hold variations, as in repertoires made with ChessBase."""

from dataclasses import replace
from typing import TypeVar

from boardgames import Line, Note

L = TypeVar("L", bound=Line)

NULL_MOVES = ("--", "Z0", "@@@@", "0000")
"""All are stored as the first."""


def without_null_move(line: Line, may_extend: bool = True) -> Line:
    """Replace a null move by its first variation. The others become variations of that one.

    A finished game must not be extended, so there they all become variations of the move before.
    """
    if NULL_MOVES[0] not in line.moves:
        return line
    at = line.moves.index(NULL_MOVES[0])
    note = line.notes.get(at, Note())
    real = [each for each in note.variations if each.moves[0] not in NULL_MOVES]
    if not real:
        return line
    others = [each for each in note.variations if each.moves[0] in NULL_MOVES]
    if line.moves[at + 1 :]:
        later = {index - at: each for index, each in line.notes.items() if index > at}
        others.append(Line(moves=line.moves[at:], notes=later))
    head = with_comments(truncated(line, at), *note.comments)
    if may_extend or not at:
        return _with_variations(_joined(head, real[0]), at, [*real[1:], *others])
    last = Line(moves=head.moves[-1:])
    return _with_variations(head, at - 1, [_joined(last, each) for each in (*real, *others)])


def truncated(line: L, length: int) -> L:
    """The first `length` moves, with their notes."""
    notes = {index: note for index, note in line.notes.items() if index < length}
    return replace(line, moves=line.moves[:length], notes=notes)


def with_comments(line: L, *comments: str) -> L:
    """The line with these comments added at its end."""
    if not (line.moves and comments):
        return replace(line, comments=(*line.comments, *comments))
    last = len(line.moves) - 1
    note = line.notes.get(last, Note())
    note = replace(note, comments=(*note.comments, *comments))
    return replace(line, notes={**line.notes, last: note})


def _joined(head: Line, tail: Line) -> Line:
    head = with_comments(head, *tail.comments)
    notes = {len(head.moves) + index: note for index, note in tail.notes.items()}
    return replace(head, moves=head.moves + tail.moves, notes={**head.notes, **notes})


def _with_variations(line: Line, index: int, variations: list[Line]) -> Line:
    if not variations:
        return line
    note = line.notes.get(index, Note())
    note = replace(note, variations=(*note.variations, *variations))
    return replace(line, notes={**line.notes, index: note})
