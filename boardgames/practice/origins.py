"""The `source` of a puzzle that was found here. It has a code, since the library stores it."""

from collections.abc import Sequence
from typing import Any

from boardgames.analysis.reasons import stored_reason
from boardgames.core.phrase import joined, tr, with_commas
from boardgames.core.position import Position
from boardgames.core.record import Record
from boardgames.core.template import Template, from_json, to_json
from boardgames.wording import is_column, shown_name, spoken_date


def _mistake(move: str, is_column: bool, why: Any) -> str:
    played = tr("column {column}", column=move) if is_column else move
    # Translators: {reason} is what a bad move does, such as "loses a knight".
    return tr("In the game it was {move}, which {reason}", move=played, reason=stored_reason(why))


def _game(mistake: Any, names: Sequence[str], date: str) -> str:
    players = joined(" \N{EN DASH} ", (shown_name(name) or "?" for name in names))
    game = with_commas([players, spoken_date(str(date))])
    return joined(tr.in_context("between two sentences", ". "), [from_json(mistake), game])


COMPUTER_PLAY = Template("puzzle-from-computer-play", tr("From computer play"))()
_MISTAKE = Template("puzzle-from-mistake", _mistake)
_GAME = Template("puzzle-from-game", _game)


def at_a_mistake(position: Position, move: str, why: str) -> str:
    return _MISTAKE(move=move, is_column=is_column(position, move), why=to_json(why))


def in_a_game(source: str, record: Record) -> str:
    """A source, followed by the game's players and date."""
    date = record.tags.get("Date", "")
    return _GAME(mistake=to_json(source), names=list(record.names), date=date)


def stored_source(stored: Any) -> str:
    """The inverse of `to_json`. Version 1.1 stored only the English."""
    return COMPUTER_PLAY if stored == COMPUTER_PLAY else from_json(stored)
