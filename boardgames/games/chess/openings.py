"""Openings by position: lichess's names, from the `ocn-chess` package, and the levels' book.

`scripts/build_openings.py` writes the book.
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
PLAYABLE, SOUND = -110, -60
"""The least that a move may leave its side with, in centipawns."""
SLIP = 40
"""A sound move is also within this of the best known one."""
RARE = 0.02
"""A move with under this share of the lines is left out, as an oddity."""


class Known(NamedTuple):
    """So many named `lines` pass through it. `score` is for the side that has just moved."""

    lines: int
    score: int


def key_of(state: State) -> str:
    text = f"{state.board}{state.turn}{state.castling}{state.en_passant}"
    return hashlib.blake2b(text.encode(), digest_size=6).hexdigest()


@cache
def _rows() -> dict[str, str]:
    lines = (files(__package__) / FILE).read_text("utf-8").splitlines()
    return dict(line.split("\t", 1) for line in lines if not line.startswith("#"))


def look_up(state: State) -> Known | None:
    if (row := _rows().get(key_of(state))) is None:
        return None
    return Known(*map(int, row.split("\t")))


@cache
def _names() -> dict[str, Opening]:
    """By the first four fields of a FEN."""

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
    """The more named lines follow a move, the more it is played; but less than in proportion."""
    if not look_up(state):
        return {}
    pairs = ((move, look_up(laws.play(state, move))) for move in laws.moves(state))
    known = {move: facts for move, facts in pairs if facts}
    best = max((facts.score for facts in known.values()), default=0)
    least = max(SOUND, best - SLIP) if sound else max(PLAYABLE, best + PLAYABLE)
    total = sum(facts.lines for facts in known.values())
    return {
        move: facts.lines**0.7
        for move, facts in known.items()
        if facts.score >= least and facts.lines >= RARE * total
    }
