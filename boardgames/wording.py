"""Moves, dates and results in the words that a person would use."""

import calendar
import re
from collections.abc import Mapping, Sequence

from boardgames.core.chance import has_chance
from boardgames.core.game import AnyGame
from boardgames.core.position import Ply, Position
from boardgames.core.record import Record, is_study
from boardgames.core.score import Score
from boardgames.core.text import printable
from boardgames.core.tree import Node


def is_column(position: Position, word: str) -> bool:
    """Whether the move `word` names a column, in a game where pieces fall."""
    layout = position.view.layout
    return layout.falls and any(word == place.column for place in layout.places.values())


def spoken(position: Position, word: str) -> str:
    """A move as part of a sentence: "column 4", because a bare "4" would read as a count."""
    return f"column {word}" if is_column(position, word) else word


def written(ply: Ply, before: Ply | None) -> str:
    """A move as part of a move list, such as "3. Nf3". `before` is the previous ply in the list.

    The number is left out if `before` has the same one, or if the move is itself a number.
    """
    if ply.text.isdigit() or (before and before.number == ply.number):
        return ply.text
    return f"{ply.number}{('.', '…')[ply.side]} {ply.text}"


def column_of(ply: Ply, after: Position) -> int:
    """The side under which a move list shows a ply. A roll goes with the move that it leads to."""
    return after.turn if leads_to_a_move(ply, after) else ply.side


def leads_to_a_move(ply: Ply, after: Position) -> bool:
    """Whether it is a roll for its own side's move, or the one that says who begins."""
    is_first = (ply.number, ply.side) == (1, 0)
    is_choice = bool(after.moves) and not after.chances
    return ply.is_roll and is_choice and (after.turn == ply.side or is_first)


def listed(ply: Ply, after: Position) -> str:
    """Its text in a move list."""
    return f"{ply.text}:" if leads_to_a_move(ply, after) else ply.text


def numbered(node: Node, words: Sequence[str]) -> list[str]:
    """The moves `words`, played from `node`, with move numbers. The tree is not changed."""
    end = Node(node.position, node.ply)
    for move in node.position.read_line(words):
        end = end.add(move)
    plies = [each.ply for each in end.path()[1:] if each.ply]
    return list(map(written, plies, [None, *plies]))


def spoken_date(text: str) -> str:
    """The known part of a PGN date, in words: 1857.10.?? becomes "October 1857"."""
    parts = re.fullmatch(r"([0-9?]{4})[./-]([0-9?]{1,2})[./-]([0-9?]{1,2})", text.strip())
    if not parts:
        return text.strip("?. ")
    year, month, day = (int(part) if part.isdigit() else 0 for part in parts.groups())
    if not (year and 1 <= month <= 12):
        return str(year or "")
    return f"{day or ''} {calendar.month_name[month]} {year}".strip()


def event_details(tags: Mapping[str, str], *names: str) -> list[str]:
    """The values of the named tags, without placeholders such as "?", followed by the date."""
    facts = [tags[name] for name in names if tags.get(name, "").strip("?.- ")]
    return [*facts, *filter(None, [spoken_date(tags.get("Date", ""))])]


def title_of_study(record: Record) -> str:
    """The name of a study, or of a chapter in a file. Empty for a game between players."""
    is_game = any(name.strip("? ") for name in record.names) and not is_study(record)
    return "" if is_game else printable(record.tags.get("Event", "")).strip("? ")


def names_in(record: Record, game: AnyGame) -> list[str]:
    """The players' names. A missing one is replaced by the name of the side."""
    sides = zip(record.names, game.sides, strict=True)
    return [name if name.strip("?") else side.name for name, side in sides]


def score_text(score: Score, game: AnyGame) -> str:
    """With dice it is a chance, since players would take a plain number for an equity."""
    is_chance = has_chance(game) and not score.result
    return f"{score.chance(game.estimate_scale):.1%}" if is_chance else str(score)
