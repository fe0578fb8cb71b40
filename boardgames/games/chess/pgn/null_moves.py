"""A null move that only serves to hang variations on, as in a repertoire made with ChessBase."""

from dataclasses import replace

from boardgames import Line, Note

NULL_MOVES = ("--", "Z0", "@@@@", "0000")
"""The first is how they are all stored."""


def without_anchor(line: Line, may_grow: bool = True) -> Line:
    """The line goes on with the first variation of its null move, and the others are its rivals.

    Unless it `may_grow`, as a finished game may not, they become variations of the move before.
    """
    if NULL_MOVES[0] not in line.moves:
        return line
    at = line.moves.index(NULL_MOVES[0])
    anchor = line.notes.get(at, Note())
    real = [each for each in anchor.variations if each.moves[0] not in NULL_MOVES]
    if not real:
        return line
    others = [each for each in anchor.variations if each.moves[0] in NULL_MOVES]
    if line.moves[at + 1 :]:
        later = {index - at: note for index, note in line.notes.items() if index > at}
        others.append(Line(moves=line.moves[at:], notes=later))
    earlier = {index: note for index, note in line.notes.items() if index < at}
    head = _joined(
        replace(line, moves=line.moves[:at], notes=earlier), Line(comments=anchor.comments)
    )
    if may_grow or not at:
        return _with_variations(_joined(head, real[0]), at, [*real[1:], *others])
    last = Line(moves=head.moves[-1:])
    return _with_variations(head, at - 1, [_joined(last, each) for each in (*real, *others)])


def _joined(head: Line, tail: Line) -> Line:
    """The comments that come before the tail follow the head's last move."""
    length = len(head.moves)
    if not length:
        return replace(tail, comments=(*head.comments, *tail.comments))
    notes = {**head.notes, **{length + index: note for index, note in tail.notes.items()}}
    if tail.comments:
        last = notes.get(length - 1, Note())
        notes[length - 1] = replace(last, comments=(*last.comments, *tail.comments))
    return replace(head, moves=head.moves + tail.moves, notes=notes)


def _with_variations(line: Line, index: int, variations: list[Line]) -> Line:
    if not variations:
        return line
    note = line.notes.get(index, Note())
    note = replace(note, variations=(*note.variations, *variations))
    return replace(line, notes={**line.notes, index: note})
