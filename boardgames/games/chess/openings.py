"""Opening names and the opening book, both looked up by position.

The names are lichess's, from the `ocn-chess` package. `scripts/build_openings.py` writes the book.
"""

import csv
import hashlib
from collections.abc import Iterator
from functools import cache
from importlib.resources import files
from typing import NamedTuple

from boardgames import Opening
from boardgames.folders import package_folder
from boardgames.games.chess import fen
from boardgames.games.chess.board import Move, State
from boardgames.games.chess.rules import Rules

FILE = "openings.tsv"
MIN_PLAYABLE_SCORE, MIN_SOUND_SCORE = -110, -60
MAX_PLAYABLE_LOSS, MAX_SOUND_LOSS = 110, 40
"""A book move needs a minimum score, and must be close to the best move. All are centipawns."""
MIN_SHARE = 0.02
"""A move is left out if a smaller share of the named lines continue with it."""
WEIGHT_POWER = 0.7
"""Below 1, so that the main lines do not crowd out the rest."""


class BookEntry(NamedTuple):
    """How many named lines pass through a position, and its score for the side that just moved."""

    lines: int
    score: int


def key_of(state: State) -> str:
    text = f"{state.board}{state.turn}{state.castling}{state.en_passant}"
    return hashlib.blake2b(text.encode(), digest_size=6).hexdigest()


@cache
def _rows() -> dict[str, str]:
    lines = (files(__package__) / FILE).read_text("utf-8").splitlines()
    return dict(line.split("\t", 1) for line in lines if not line.startswith("#"))


def look_up(state: State) -> BookEntry | None:
    if (row := _rows().get(key_of(state))) is None:
        return None
    return BookEntry(*map(int, row.split("\t")))


@cache
def _names() -> dict[str, Opening]:
    """The named openings, by the first four fields of their FEN."""

    def table(name: str) -> Iterator[dict[str, str]]:
        text = (package_folder("ocn") / "data" / f"ocn-1.{name}.tsv").read_text("utf-8")
        return csv.DictReader(text.splitlines(), delimiter="\t", quoting=csv.QUOTE_NONE)

    names = {
        row["ocn1"]: Opening(row["lichess_name"], row["lichess_eco"])
        for row in table("lichess-xref")
        if row["match_kind"] == "exact"
    }
    return {
        row["fen_key"]: names[row["ocn1"]] for row in table("positions") if row["ocn1"] in names
    }


def name_of(state: State) -> Opening | None:
    return _names().get(fen.write(state).rsplit(" ", 2)[0]) if look_up(state) else None


def opening_choices(state: State, laws: Rules, sound: bool) -> dict[Move, float]:
    """The book moves, each weighted by how many named lines continue with it."""
    if not look_up(state):
        return {}
    pairs = ((move, look_up(laws.play(state, move))) for move in laws.moves(state))
    entries = {move: entry for move, entry in pairs if entry}
    best = max((entry.score for entry in entries.values()), default=0)
    if sound:
        minimum = max(MIN_SOUND_SCORE, best - MAX_SOUND_LOSS)
    else:
        minimum = max(MIN_PLAYABLE_SCORE, best - MAX_PLAYABLE_LOSS)
    total = sum(entry.lines for entry in entries.values())
    return {
        move: entry.lines**WEIGHT_POWER
        for move, entry in entries.items()
        if entry.score >= minimum and entry.lines >= MIN_SHARE * total
    }
