"""Writing PGN in the standard's export format."""

import re
from collections.abc import Iterable, Iterator
from typing import BinaryIO

from boardgames import Line, Note, Record
from boardgames.core.text import clean_name, printable
from boardgames.games.chess import fen
from boardgames.games.chess.chess960 import Chess960
from boardgames.games.chess.pgn.tags import clock_tags, reason_tags, result_tag
from boardgames.games.chess.pgn.variants import TAGS, game_of_variant
from boardgames.games.chess.san import NUMBERED

WIDTH = 79
ROSTER = {"Event": "?", "Site": "?", "Date": "????.??.??", "Round": "?", "White": "?", "Black": "?"}


def write(stream: BinaryIO, records: Iterable[Record]) -> None:
    for record in records:
        tags = (f'[{name} "{_escaped(value)}"]' for name, value in _tags(record).items())
        words = (*_comments(record.comments), *movetext(record), record.result)
        stream.write("\n".join((*tags, "", *_wrapped(words), "", "")).encode())


def movetext(record: Record, first: int = 0) -> Iterator[str]:
    """The words of the moves and their notes, starting at the move with index `first`."""
    fields = (record.start or "").split()
    number = int(fields[5]) if len(fields) == 6 and fields[5].isdecimal() else 1
    return _words(record, 2 * number + (fields[1:2] == ["b"]) + first, first)


def _tags(record: Record) -> dict[str, str]:
    generated = ("Result", "FEN", "SetUp", "Termination")
    given = {re.sub(r"[^\w+#=:.-]|^\W", "_", k)[:255] or "_": v for k, v in record.tags.items()}
    tags = ROSTER | {"Result": result_tag(record)}
    tags |= {name: value for name, value in given.items() if name not in generated}
    for side, name in zip(("White", "Black"), record.names, strict=True):
        tags[side] = tags[side] if clean_name(tags[side]) == name else name or "?"
    if record.game != "chess":
        tags["Variant"] = TAGS[record.game]
    elif game_of_variant(tags.get("Variant", "")) != "chess":
        del tags["Variant"]
    start = record.start
    if record.game == "chess960" and not start:
        start = fen.write(Chess960(**record.options).start())
    if start:
        tags |= {"SetUp": "1", "FEN": start}
    return tags | clock_tags(record) | reason_tags(record)


def _escaped(value: str) -> str:
    return printable(value).replace("\\", "\\\\").replace('"', '\\"')


def _words(line: Line, ply: int, first: int = 0) -> Iterator[str]:
    """The movetext of a line. `ply` is twice its first move number, plus one for Black's move."""
    interrupted = True
    for index, move in enumerate(line.moves[first:], first):
        if numbered := NUMBERED.fullmatch(move):  # Keep an out-of-sequence number as it was read.
            number_text, dots, move = numbered.groups()
            ply = 2 * int(number_text) + (dots != ".")
            interrupted = True
        number, is_black = divmod(ply, 2)
        prefix = (f"{number}... " if interrupted else "") if is_black else f"{number}. "
        yield prefix + re.sub(r"[\s(){}\[\];]", "", printable(move))
        note = line.notes.get(index) or Note()
        yield from (f"${mark}" for mark in note.marks)
        yield from _comments(note.comments)
        for variation in note.variations:
            yield from ("(", *_comments(variation.comments), *_words(variation, ply), ")")
        interrupted = bool(note.comments or note.variations)
        ply += 1


def _comments(comments: Iterable[str]) -> Iterator[str]:
    """The comments in braces. Only one that is too long for a line is split into words."""
    for comment in comments:
        whole = f"{{ {printable(comment).replace('}', ')')} }}"
        yield from [whole] if len(whole) <= WIDTH else whole.split()


def _wrapped(words: Iterable[str]) -> Iterator[str]:
    line = ""
    for word in words:
        if line and len(line) + len(word) >= WIDTH:
            yield line
            line = ""
        # A line of a comment must not start like a tag or a % escape line.
        line += f" {word}" if line or word.startswith(("[", "%")) else word
    yield line
