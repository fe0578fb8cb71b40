"""Merging a game with the notes and the review that the library stores separately."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from typing import Any

from boardgames.core.errors import InputError
from boardgames.core.record import Record
from boardgames.core.tree import notes_for, with_notes
from boardgames.storage import saved, schema
from boardgames.storage.documents import parse_json


def with_notes_and_review(record: Record, notes: object, review: object) -> Record:
    """The game as it is exported, given the two columns of its row in `studies`."""
    return with_marks(with_own_notes(record, notes), review_of(record, review))


def with_own_notes(record: Record, stored: object) -> Record:
    """Add the user's notes, as far as they still fit: the moves may have changed since."""
    if stored is None:
        return record
    with suppress(InputError):  # The game is still usable if its notes are damaged.
        annotated = schema.read_record(stored)
        return replace(
            record, comments=annotated.comments, notes=notes_for(record.moves, annotated)
        )
    return record


def review_of(record: Record, stored: object) -> dict[str, Any] | None:
    """The stored review, unless it is damaged or is of other moves."""
    with suppress(InputError, LookupError, TypeError):
        review: dict[str, Any] = parse_json(str(stored))
        if saved.from_dict(review["marks"]).moves == record.moves:
            return review
    return None


def with_marks(record: Record, review: Mapping[str, Any] | None) -> Record:
    marks = saved.from_dict(review["marks"]).notes if review else {}
    return replace(record, notes=with_notes(record.notes, marks))
