"""Cutting a PGN stream into tokens. It forgives what people and programs do to the format."""

import re
from collections.abc import Callable, Iterator
from typing import BinaryIO

from boardgames.storage.text_files import read_lines

MAX_LINE_LENGTH = 1_000_000
MAX_COMMENT_LENGTH = 1_000_000

Token = tuple[str, str, int]
"""A kind, its text, and its line's number. The kinds are the groups of `_TOKEN`, "comment" and
"fault"."""

_QUOTES = '"\u201c\u201d\u201e'
_TO = "[-:\u2010-\u2015\u2212]"
TAG = re.compile(  # Strictly first; then with curly quotes, or with quotes that are not escaped.
    rf"""\[\s*(\w[\w+#=:.-]{{0,254}})\s*(?:"((?:\\.|[^\\"])*+)"\s*\]
    |[{_QUOTES}](.*?)[{_QUOTES}]\s*\](?=\s*(?:$|[\[{{;*0-9])))""",
    re.VERBOSE,
)
_RESULT = rf"(?P<result>(?:1{_TO}0|0{_TO}1|1/2{_TO}1/2|½{_TO}½|1/2|0\.5{_TO}0\.5)(?![\w/])|\*)"
_BRACKET = r"(?P<brace>\{)|(?P<rest>;)|(?P<tag>\[)"
_TOKEN = re.compile(
    rf"""{_RESULT}
    |(?P<number>(?!0000\b)[0-9]+(?:[.…][.…\s]*|(?![^\s(){{]))|[.…]+|(?:e\.p\.?|ep\b)[+\#]?)
    |(?P<letter>(?:T?N|D)(?![^\s(){{]))
    |(?P<move>(?:--|@@@@)(?![^\s(){{!?])|[^\W_][^\s(){{}}\[\];$!?,*]*(?:\([QRBN]\)[+\#]?)?
        |[\u2654-\u265f][^\s(){{}}\[\];$!?,*]*)
    |(?P<mark>\$[0-9]+|[!?]{{1,2}}|[-+]:[-+]|[-+=/\#±∓⩱⩲∞\u2212]+)
    |(?P<open>\()|(?P<close>\))|{_BRACKET}
    |(?P<junk>[^\s,\ufeff\u200b\0\x1a])""",
    re.VERBOSE,
)
_LANDMARK = re.compile(f"{_RESULT}|{_BRACKET}")
_JOINED_MARK = re.compile(r"(?:\+/?[-=]|[-=]/?\+|[=±∓⩱⩲∞])$")


def tokens(
    stream: BinaryIO, is_title: Callable[[str, bool], bool], skims: Callable[[], bool]
) -> Iterator[Token]:
    """A title is skipped, up to any tag on its line. `is_title` is told if a line stands apart.

    While the reader `skims`, it is given only what may end a game or begin one.
    """
    comment: list[str] | None = None
    opened = size = 0
    blank = titled = False
    for number, line in enumerate(read_lines(stream, MAX_LINE_LENGTH), 1):
        after_blank, blank, place = blank, not line.strip(), 0
        if len(line) > MAX_LINE_LENGTH:
            yield "fault", f"it is longer than {MAX_LINE_LENGTH:,} characters", number
            continue
        if comment is not None:
            size += len(line) + 1
            tag = TAG.match(line)
            if tag and (after_blank or tag[1] == "Event"):
                yield "fault", "a { is never closed", opened
            elif not (place := line.find("}") + 1):
                comment += [line] if size <= MAX_COMMENT_LENGTH else []
                continue
            elif size - len(line) + place > MAX_COMMENT_LENGTH:
                yield "fault", f"a comment is longer than {MAX_COMMENT_LENGTH:,} characters", opened
            else:
                yield "comment", " ".join([*comment, line[: place - 1]]), opened
            comment = None
        elif blank or line.startswith("%"):
            continue
        elif is_title(line, after_blank or titled):
            titled = True
            place = tag.start() if (tag := TAG.search(line, 0, 1_000)) else len(line)
        pattern = _LANDMARK if skims() else _TOKEN
        while found := pattern.search(line, place):
            kind, place, titled = found.lastgroup or "", found.end(), False
            kind = "mark" if kind == "letter" else kind
            if (
                kind == "move"
                and not found[0][-1].isalnum()
                and (mark := _JOINED_MARK.search(found[0]))
            ):
                yield kind, found[0][: mark.start()], number
                yield "mark", mark[0], number
                continue
            if kind == "brace":
                if (end := line.find("}", place)) < 0:
                    comment, opened, size = [line[place:]], number, 0
                    break
                yield "comment", line[place:end], number
                place = end + 1
            elif kind == "rest":
                yield "comment", line[place:], number
                break
            elif kind != "tag":
                yield kind, found[0], number
            elif tag := TAG.match(line, found.start()):
                yield "tag", tag[0], number
                place = tag.end()
            else:
                yield "junk", line[found.start() :], number
                break
    if comment is not None:
        yield "fault", "a { is never closed", opened
