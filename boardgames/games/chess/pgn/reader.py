"""Reading PGN as a stream of records. The moves are checked later, by their game's rules."""

import re
from collections.abc import Iterator
from dataclasses import replace
from typing import BinaryIO

from boardgames import InputError, Line, Note, Record
from boardgames.core.record import MAX_PLIES, MAX_VARIATION_DEPTH, TOO_LONG
from boardgames.core.text import clean_name, printable, quoted
from boardgames.games.chess.game import KingCapture, StandardChess
from boardgames.games.chess.pgn import languages
from boardgames.games.chess.pgn.null_moves import NULL_MOVES, without_anchor
from boardgames.games.chess.pgn.tags import (
    game_of_variant,
    is_unusual_result,
    plain_result,
    read_result,
    take_reason,
)
from boardgames.games.chess.pgn.tokens import TAG, tokens

MAX_GAME_LENGTH = 4_000_000
GAMES = {game.id: game for game in (StandardChess(), KingCapture())}
OPENING_TAGS = ("Event", "White")
"""One of these a second time begins another game, even where the first has no moves."""
MARKS = {"!": 1, "?": 2, "!!": 3, "??": 4, "!?": 5, "?!": 6, "=": 10, "∞": 13}
MARKS |= {"⩲": 14, "+=": 14, "+/=": 14, "⩱": 15, "=+": 15, "=/+": 15, "±": 16, "+/-": 16}
MARKS |= {"∓": 17, "-/+": 17, "+-": 18, "+\u2212": 18, "-+": 19, "\u2212+": 19}
MARKS |= {"+--": 20, "--+": 21, "N": 146, "TN": 146, "D": 201}  # A novelty, and a diagram.

_MOVE = r"(?:[KQRBN\u2654-\u265f]?[a-h]?[1-8]?[-x]?[a-h][1-8]|[O0]-[O0])"
_MOVES_BEGIN = re.compile(
    rf"\s*(?:[{{;]|\*\s*$|\[\w+\s+\"|[0-9]+[\s.…]+(?:{_MOVE}|\{{|$)|{_MOVE}\S*(?:\s+{_MOVE}|\s*$))"
    r"|\s*[0-9]+\..*\s(?:[0-9]+\.\s*\S|1-0|0-1|1/2-1/2|\*)|\s*1\.\s*\w{1,2}[1-9]\b"
)
"""Between games, any other line is a title."""
_MOVES_GO_ON = re.compile(
    r"^\s*;|[{}*]|^(?!#)[\W\d]*(?:(?:T?N|D|e\.?p)\b[\W\d]*)?$|^[^(]*\)|\([^)]*$"
    r"|(?i:[^\W\d][0-9](?![0-9])|\b[o0]\W?[o0]\b|\booo\b)|\b[01]\W[012]\b|½"
)
"""In a game with no result yet, a line that stands apart is a title if it has nothing like a move,
a result, a comment or a mark."""


def read(stream: BinaryIO) -> Iterator[Record | InputError]:
    game = _Game()

    def is_title(line: str, apart: bool) -> bool:
        if game.ended or not (game.tags or game.moved):
            return not _MOVES_BEGIN.match(line)
        return apart and game.may_end and not _MOVES_GO_ON.search(line)

    def skims() -> bool:
        return game.is_too_long

    for kind, text, number in tokens(stream, is_title, skims):
        if game.is_followed_by(kind, text, number):
            yield game.finish()
            game = _Game()
        game.take(kind, text, number)
    if game.tags or game.moved or game.fault:
        yield game.finish()


class _Draft:
    """A line as it is being read. `ply` is that of its next move, by the numbers so far."""

    def __init__(self, opened: int = 0, ply: int | None = None) -> None:
        self.opened = opened
        self.ply = ply
        self.stray_number = ""
        """One that is out of step, which the next move keeps so as to be written with it."""
        self.moves: list[str] = []
        self.comments: list[str] = []
        self.notes: dict[int, tuple[list[str], list[int], list[Line]]] = {}

    def note(self) -> tuple[list[str], list[int], list[Line]]:
        """The comments, marks and variations of the last move."""
        return self.notes.setdefault(len(self.moves) - 1, ([], [], []))

    def line(self) -> Line:
        notes = {i: Note(tuple(c), tuple(m), tuple(v)) for i, (c, m, v) in self.notes.items()}
        return Line(moves=tuple(self.moves), comments=tuple(self.comments), notes=notes)


class _Game:
    def __init__(self) -> None:
        self.tags: dict[str, str] = {}
        self.moved = False
        self.ended = ""
        self.fault = ""
        self._last_line = 0
        self._length = 0
        self._has_too_many_plies = False
        self._numbers: list[tuple[int, int, int]] = []
        """Each move number of the main line, with the plies before it and its line."""
        self._lines = [_Draft()]
        self._closing: list[tuple[str, str, int]] = []
        """An unusual result, such as 0-0. Only what follows tells it from a move or a mark."""

    @property
    def may_end(self) -> bool:
        return self.moved and len(self._lines) == 1

    @property
    def is_too_long(self) -> bool:
        """Then only its end is looked for."""
        return not self.ended and (self._length > MAX_GAME_LENGTH or self._has_too_many_plies)

    def is_followed_by(self, kind: str, text: str, number: int) -> bool:
        """Whether this token belongs to the next game."""
        if kind == "tag":
            name = _read_tag(text)[0]
            return self.moved or bool(self.ended) or (name in self.tags and name in OPENING_TAGS)
        if self.ended:
            apart = kind == "comment" and number > self._last_line + 1
            return apart or kind in ("number", "move", "fault")
        restarts = kind == "number" and text.strip() == "1." and len(self._lines) == 1
        return restarts and len(self._lines[0].moves) > 1

    def take(self, kind: str, text: str, number: int) -> None:
        self._length += len(text) + 1
        self._last_line = number
        self.moved |= kind in ("move", "number") or (kind == "fault" and bool(self.tags))
        if self._closing and kind == "comment":
            self._closing.append((kind, text, number))
            return
        while self._closing:
            self._take(*self._closing.pop(0))
        if "Result" in self.tags and kind in ("move", "mark") and self._is_closing(text):
            self._closing, self.moved = [(kind, text, number)], True
        else:
            self._take(kind, text, number)

    def _is_closing(self, text: str) -> bool:
        if text[0] not in "0+-" or len(self._lines) > 1:
            return False
        numbered = self._numbers and self._numbers[-1][1] == len(self._lines[0].moves)
        return not numbered and plain_result(text) == plain_result(self.tags["Result"])

    def _take(self, kind: str, text: str, number: int) -> None:
        if kind == "result" and len(self._lines) == 1:
            self.ended = self.ended or read_result(text)
        elif not self.fault:
            try:
                if self._length > MAX_GAME_LENGTH:
                    raise InputError(f"the game is longer than {MAX_GAME_LENGTH:,} characters")
                self._add(kind, text, number)
            except InputError as error:
                self.fault = f"line {number}: {error}"
                del self._lines[1:]

    def _add(self, kind: str, text: str, number: int) -> None:
        line = self._lines[-1]
        if kind == "move":
            if len(line.moves) == MAX_PLIES:
                self._has_too_many_plies = True
                raise InputError(TOO_LONG)
            line.moves.append(line.stray_number + (NULL_MOVES[0] if text in NULL_MOVES else text))
            line.stray_number, line.ply = "", line.ply and line.ply + 1
        elif kind == "number":
            if digits := re.match("[0-9]{1,6}", text):
                self._take_number(int(digits[0]), text.count(".") > 1 or "…" in text, number)
        elif kind == "tag":
            name, value = _read_tag(text)
            self.tags[name] = value
        elif kind == "comment":
            if comment := " ".join(printable(text).split()):
                (line.note()[0] if line.moves else line.comments).append(comment)
        elif kind == "mark":
            mark = int(text[1:5]) if text.startswith("$") else MARKS.get(text, 256)
            if line.moves and mark < 256:
                line.note()[1].append(mark)
        elif kind == "open":
            if len(self._lines) > MAX_VARIATION_DEPTH:
                raise InputError(f"variations are nested more than {MAX_VARIATION_DEPTH} deep")
            self._lines.append(_Draft(number, line.ply and line.ply - 1))
        elif kind == "close":
            self._close_variation()
        elif kind == "fault":
            raise InputError(text)
        elif kind == "junk" and not self.ended:
            raise InputError(f"{quoted(text)} is not {'a whole tag' if text[0] == '[' else 'PGN'}")

    def _take_number(self, move: int, is_black: bool, line_number: int) -> None:
        line, ply = self._lines[-1], 2 * move + is_black
        if len(self._lines) == 1:
            self._numbers.append((move, len(line.moves), line_number))
        elif line.ply and ply != line.ply:
            line.stray_number = f"{move}{'...' if is_black else '.'}"
        line.ply = ply

    def _close_variation(self) -> None:
        if len(self._lines) == 1:
            raise InputError("a ) closes nothing")
        variation, parent = self._lines.pop(), self._lines[-1]
        if not variation.moves:
            (parent.note()[0] if parent.moves else parent.comments).extend(variation.comments)
        elif parent.moves:
            parent.note()[2].append(without_anchor(variation.line()))
        else:
            raise InputError("a variation comes before the move that it would replace")

    def _sign_of_loss(self) -> str:
        """Why some moves seem to be missing, if they do."""
        if len(self._lines) > 1:
            return f"line {self._lines[-1].opened}: a ( is never closed"
        if not self._numbers:
            return ""
        (first, start, _), (last, plies, line) = self._numbers[0], self._numbers[-1]
        if plies == len(self._lines[0].moves) and not self.ended:
            return f"line {line}: it is cut short at move {last}"
        if last - first > (plies - start + 1) // 2:
            return f"line {line}: some moves before move {last} are missing"
        return ""

    def finish(self) -> Record | InputError:
        for token in self._closing[1:]:
            self._take(*token)
        self.fault = self.fault or self._sign_of_loss()
        tags = self.tags
        variant = tags.pop("Variant", "")
        game = game_of_variant(variant)
        if game is None:
            return InputError(f"its variant is {quoted(variant)}, which is not supported")
        if self.fault:
            return InputError(self.fault)
        if variant and game == "chess":
            tags["Variant"] = variant
        tags.pop("SetUp", None)
        result = read_result(tags.get("Result", ""))
        result = result if result != "*" else self.ended or "*"
        line = without_anchor(self._lines[0].line(), may_grow=result == "*")
        if not is_unusual_result(tags.get("Result", "")):
            tags.pop("Result", None)
        record = Record(
            game,
            start=tags.pop("FEN", "") or None,
            names=(self._name("White"), self._name("Black")),
            result=result,
            reason=take_reason(tags),
            tags=tags,
        )
        record = replace(record, moves=line.moves, comments=line.comments, notes=line.notes)
        # Dutch Pf3 and French Cxd4 would pass for pawn moves, so this cannot wait for a fault.
        return (
            languages.in_english(record, GAMES[game]) if languages.looks_foreign(record) else record
        )

    def _name(self, side: str) -> str:
        """A name that had to be shortened stays whole among the tags."""
        name = clean_name(self.tags.get(side, "?"))
        if self.tags.get(side) == name:
            del self.tags[side]
        return name


_KNOWN_TAGS = {
    n.lower(): n for n in ("Event", "White", "Black", "Result", "FEN", "SetUp", "Variant")
}


def _read_tag(text: str) -> tuple[str, str]:
    found = TAG.match(text)
    assert found is not None
    name, value = found[1], found[2] or found[3] or ""
    return _KNOWN_TAGS.get(name.lower(), name), printable(re.sub(r'\\([\\"])', r"\1", value))
