"""Moves, dates and results in the words that a person would use."""

import re
from collections.abc import Mapping, Sequence
from datetime import date, datetime, time

from boardgames.core.chance import has_chance
from boardgames.core.game import AnyGame
from boardgames.core.language import Language
from boardgames.core.phrase import number, tr, translate, worded
from boardgames.core.position import Ply, Position
from boardgames.core.record import CHAPTER_NAME, Record, is_study
from boardgames.core.score import Score
from boardgames.core.text import printable
from boardgames.core.tree import Node

UNTITLED = tr("Analysis board")
PLAYER, HOST, GUEST = tr("Player"), tr("Host"), tr("Guest")
NUMBERED_NAMES = (
    tr("Player {number}"),
    tr("Guest {number}"),
    tr("Level {number}"),
)
USUAL_NAMES = (
    *(PLAYER, HOST, GUEST, tr("Easy"), tr("Medium"), tr("Hard"), tr("Master"), tr("Match me")),
    *(tr("Captain Random"), tr("Perfect"), tr("Trained model"), tr("UCI engine")),
    *(tr("Minimax"), tr("Monte Carlo")),
)
"""The names that the program gives to players. They are stored in English."""


def shown_name(name: str) -> str:
    """A player's name as a phrase, if it is one that the program gave."""
    if found := re.fullmatch("(.+ )([0-9]{1,2})", name):
        forms = (form for form in NUMBERED_NAMES if form == f"{found[1]}{{number}}")
        return next((form.format(number=found[2]) for form in forms), name)
    return next((usual for usual in USUAL_NAMES if usual == name), name)


def stored_name(shown: str, language: Language) -> str:
    """The inverse of `shown_name`, in any case of letters."""
    digits = re.sub("[^0-9]", "", shown)
    names = (*USUAL_NAMES, *(form.format(number=digits) for form in NUMBERED_NAMES))
    wanted = shown.casefold().split()
    found = (name for name in names if translate(name, language).casefold().split() == wanted)
    return str(next(found, shown))


def is_column(position: Position, word: str) -> bool:
    """Whether the move `word` names a column, in a game where pieces fall."""
    layout = position.view.layout
    return layout.falls and any(word == place.column for place in layout.places.values())


def spoken(position: Position, word: str) -> str:
    """A move as part of a sentence: "column 4", because a bare "4" would read as a count."""
    return tr("column {column}", column=word) if is_column(position, word) else word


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
    try:
        return worded(_date, date(year, month, day), True)
    except ValueError:  # The day is unknown, or the month has no such day.
        return worded(_date, date(year, month, 1), False)


def _date(language: Language, when: date, with_day: bool) -> str:
    from babel import dates

    if with_day:
        return dates.format_date(when, "long", language.locale)
    return dates.format_skeleton("yMMMM", datetime.combine(when, time()), locale=language.locale)


def event_details(tags: Mapping[str, str], *names: str) -> list[str]:
    """The values of the named tags, without placeholders such as "?", followed by the date."""
    facts = [tags[name] for name in names if tags.get(name, "").strip("?.- ")]
    return [*facts, *filter(None, [spoken_date(tags.get("Date", ""))])]


def title_of_study(record: Record) -> str:
    """The name of a study, or of a chapter in a file. Empty for a game between players."""
    is_game = any(name.strip("? ") for name in record.names) and not is_study(record)
    chapter = record.tags.get(CHAPTER_NAME) if is_study(record) else ""
    title = "" if is_game else printable(chapter or record.tags.get("Event", "")).strip("? ")
    return UNTITLED if title == UNTITLED else title  # It is stored in English.


def names_in(record: Record, game: AnyGame) -> list[str]:
    """The players' names. A missing one is replaced by the name of the side."""
    sides = zip(record.names, game.sides, strict=True)
    return [shown_name(name) if name.strip("?") else side.name for name, side in sides]


def score_text(score: Score, game: AnyGame) -> str:
    """With dice it is a chance, since players would take a plain number for an equity."""
    is_chance = has_chance(game) and not score.result
    return number(score.chance(game.estimate_scale), ".1%") if is_chance else str(score)


def in_a_sentence(before: Position, ply: Ply) -> str:
    """A move with its number, such as "3.Nf3", with no space at which a line could break."""
    if ply.text.isdigit():
        return tr("{move} at move {number}", move=spoken(before, ply.text), number=ply.number)
    return written(ply, None).replace(" ", "", 1)
