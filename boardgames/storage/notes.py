"""Putting a game together with the notes and the review that the library keeps beside it."""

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
    """A game as it is exported, from the columns of its study."""
    return with_marks(with_own_notes(record, notes), review_of(record, review))


def with_own_notes(record: Record, stored: object) -> Record:
    """The game may have gone on, or been taken back, since they were written."""
    if stored is None:
        return record
    with suppress(InputError):  # Notes that are damaged must not cost the game.
        noted = schema.read_record(stored)
        return replace(record, comments=noted.comments, notes=notes_for(record.moves, noted))
    return record


def review_of(record: Record, stored: object) -> dict[str, Any] | None:
    with suppress(InputError, LookupError, TypeError):
        review: dict[str, Any] = parse_json(str(stored))
        if saved.from_dict(review["marks"]).moves == record.moves:
            return review
    return None


def with_marks(record: Record, review: Mapping[str, Any] | None) -> Record:
    marks = saved.from_dict(review["marks"]).notes if review else {}
    return replace(record, notes=with_notes(record.notes, marks))
