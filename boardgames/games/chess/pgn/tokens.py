"""Splitting a PGN stream into tokens. It accepts many common departures from the standard."""

import re
from collections.abc import Callable, Iterator
from typing import BinaryIO

from boardgames.core.phrase import tr
from boardgames.storage.text_files import read_lines

MAX_LINE_LENGTH = 1_000_000
MAX_COMMENT_LENGTH = 1_000_000
LONG_LINE = tr.plural(
    "it is longer than {count:,} character",
    "it is longer than {count:,} characters",
    MAX_LINE_LENGTH,
)
LONG_COMMENT = tr.plural(
    "a comment is longer than {count:,} character",
    "a comment is longer than {count:,} characters",
    MAX_COMMENT_LENGTH,
)
UNCLOSED_COMMENT = tr("a {bracket} is never closed", bracket="{")

Token = tuple[str, str, int]
"""A kind, a text and a line number. The kinds are "comment", "error" and `_TOKEN`'s groups."""

_QUOTES = '"\u201c\u201d\u201e'
_DASH = "[-:\u2010-\u2015\u2212]"
TAG = re.compile(  # Strictly first; then with curly quotes, or with quotes that are not escaped.
    rf"""\[\s*(\w[\w+#=:.-]{{0,254}})\s*(?:"((?:\\.|[^\\"])*+)"\s*\]
    |[{_QUOTES}](.*?)[{_QUOTES}]\s*\](?=\s*(?:$|[\[{{;*0-9])))""",
    re.VERBOSE,
)
_RESULT = (
    rf"(?P<result>(?:1{_DASH}0|0{_DASH}1|1/2{_DASH}1/2|½{_DASH}½|1/2|0\.5{_DASH}0\.5)(?![\w/])|\*)"
)
_BRACKET = r"(?P<brace>\{)|(?P<semicolon>;)|(?P<tag>\[)"
_TOKEN = re.compile(
    rf"""{_RESULT}
    |(?P<number>(?!0000\b)[0-9]+(?:[.…][.…\s]*|(?![^\s(){{]))|[.…]+|(?:e\.p\.?|ep\b)[+\#]?)
    |(?P<letter_nag>(?:T?N|D)(?![^\s(){{]))
    |(?P<move>(?:--|@@@@)(?![^\s(){{!?])|[^\W_][^\s(){{}}\[\];$!?,*]*(?:\([QRBN]\)[+\#]?)?
        |[\u2654-\u265f][^\s(){{}}\[\];$!?,*]*)
    |(?P<nag>\$[0-9]+|[!?]{{1,2}}|[-+]:[-+]|[-+=/\#±∓⩱⩲∞\u2212]+)
    |(?P<open>\()|(?P<close>\))|{_BRACKET}
    |(?P<junk>[^\s,\ufeff\u200b\0\x1a])""",
    re.VERBOSE,
)
_GAME_BOUNDARY = re.compile(f"{_RESULT}|{_BRACKET}")
_TRAILING_NAG = re.compile(r"(?:\+/?[-=]|[-=]/?\+|[=±∓⩱⩲∞])$")


def tokens(
    stream: BinaryIO, is_title: Callable[[str, bool], bool], is_skipping: Callable[[], bool]
) -> Iterator[Token]:
    """The tokens of a stream. A line for which `is_title` is true is skipped, up to any tag on it.

    `is_title` is also told whether the line follows a blank line or a title. While `is_skipping` is
    true, only the tokens that may end or begin a game are looked for.
    """
    comment: list[str] | None = None
    comment_line = comment_size = 0
    blank = after_title = False
    for number, line in enumerate(read_lines(stream, MAX_LINE_LENGTH), 1):
        after_blank, blank = blank, not line.strip()
        column = 0
        if len(line) > MAX_LINE_LENGTH:
            yield "error", LONG_LINE, number
            continue
        if comment is not None:
            comment_size += len(line) + 1
            tag = TAG.match(line)
            if tag and (after_blank or tag[1] == "Event"):
                yield "error", UNCLOSED_COMMENT, comment_line
            elif not (column := line.find("}") + 1):
                comment += [line] if comment_size <= MAX_COMMENT_LENGTH else []
                continue
            elif comment_size - len(line) + column > MAX_COMMENT_LENGTH:
                yield "error", LONG_COMMENT, comment_line
            else:
                yield "comment", " ".join([*comment, line[: column - 1]]), comment_line
            comment = None
        elif blank or line.startswith("%"):
            continue
        elif is_title(line, after_blank or after_title):
            after_title = True
            column = tag.start() if (tag := TAG.search(line, 0, 1_000)) else len(line)
        pattern = _GAME_BOUNDARY if is_skipping() else _TOKEN
        while found := pattern.search(line, column):
            kind, text, column = found.lastgroup or "", found[0], found.end()
            after_title = False
            if kind == "move" and not text[-1].isalnum() and (nag := _TRAILING_NAG.search(text)):
                yield "move", text[: nag.start()], number
                yield "nag", nag[0], number
            elif kind == "brace":
                if (end := line.find("}", column)) < 0:
                    comment, comment_line, comment_size = [line[column:]], number, 0
                    break
                yield "comment", line[column:end], number
                column = end + 1
            elif kind == "semicolon":
                yield "comment", line[column:], number
                break
            elif kind != "tag":
                yield "nag" if kind == "letter_nag" else kind, text, number
            elif tag := TAG.match(line, found.start()):
                yield "tag", tag[0], number
                column = tag.end()
            else:
                yield "junk", line[found.start() :], number
                break
    if comment is not None:
        yield "error", UNCLOSED_COMMENT, comment_line
