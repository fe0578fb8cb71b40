"""Writing PGN in its export form."""

import re
from collections.abc import Iterable, Iterator
from typing import BinaryIO

from boardgames import Line, Note, Record
from boardgames.core.clock import TimeControl
from boardgames.core.text import clean_name, printable
from boardgames.games.chess.pgn.reader import game_of_variant

WIDTH = 79
ROSTER = {"Event": "?", "Site": "?", "Date": "????.??.??", "Round": "?", "White": "?", "Black": "?"}


def write(stream: BinaryIO, records: Iterable[Record]) -> None:
    for record in records:
        tags = (f'[{name} "{_escaped(value)}"]' for name, value in _tags(record).items())
        *_, turn, _, _, _, number = (record.start or "w - - 0 1").split()
        words = (*_words(record, 2 * int(number) + (turn == "b")), record.result)
        stream.write("\n".join((*tags, "", *_wrapped(words), "", "")).encode())


def _tags(record: Record) -> dict[str, str]:
    own = ("Result", "FEN", "SetUp", "Termination")
    given = {re.sub(r"[^\w+#=:.-]|^\W", "_", k)[:255] or "_": v for k, v in record.tags.items()}
    tags = ROSTER | {"Result": record.result} | {k: v for k, v in given.items() if k not in own}
    for side, name in zip(("White", "Black"), record.names, strict=True):
        tags[side] = tags[side] if clean_name(tags[side]) == name else name or "?"
    if record.game != "chess":
        tags["Variant"] = "King-capture"
    elif game_of_variant(tags.get("Variant", "")) != "chess":
        del tags["Variant"]
    if record.start:
        tags |= {"SetUp": "1", "FEN": record.start}
    if record.clock:
        control = TimeControl.read(record.clock)
        tags["TimeControl"] = f"{60 * control.minutes:g}+{control.increment:g}"
    return tags | ({"Termination": record.reason} if record.reason else {})


def _escaped(value: str) -> str:
    return printable(value).replace("\\", "\\\\").replace('"', '\\"')


def _words(line: Line, first: int) -> Iterator[str]:
    """`first` is twice the number of the first move, and one more if that move is Black's."""
    yield from _comments(line.comments)
    interrupted = True
    for index, move in enumerate(line.moves):
        number, is_black = divmod(first + index, 2)
        prefix = f"{number}... " * interrupted if is_black else f"{number}. "
        yield prefix + re.sub(r"[\s(){}\[\];]", "", printable(move))
        note = line.notes.get(index) or Note()
        yield from (f"${mark}" for mark in note.marks)
        yield from _comments(note.comments)
        for variation in note.variations:
            yield from ("(", *_words(variation, first + index), ")")
        interrupted = bool(note.comments or note.variations)


def _comments(comments: Iterable[str]) -> Iterator[str]:
    return (f"{{ {printable(comment).replace('}', ')')} }}" for comment in comments)


def _wrapped(words: Iterable[str]) -> Iterator[str]:
    """A comment is never broken, so that no line of one can be taken for a tag."""
    line = ""
    for word in words:
        if line and len(line) + len(word) >= WIDTH:
            yield line
            line = ""
        line += f" {word}" if line else word
    yield line
