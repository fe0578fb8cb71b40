"""Reading PGN as a stream of records. The moves are checked later, by their game's rules."""

import re
from collections.abc import Iterator
from typing import BinaryIO

from boardgames import InputError, Line, Note, Record
from boardgames.core.phrase import tr
from boardgames.core.record import MAX_PLIES, MAX_VARIATION_DEPTH, TOO_LONG
from boardgames.core.text import at_line, clean_name, printable, quoted
from boardgames.games.chess.pgn import languages
from boardgames.games.chess.pgn.null_moves import NULL_MOVES, without_null_move
from boardgames.games.chess.pgn.tags import (
    is_unusual_result,
    normalise_result,
    pop_reason,
    read_result,
)
from boardgames.games.chess.pgn.tokens import TAG, Token, tokens
from boardgames.games.chess.pgn.variants import GAMES, game_of_variant, is_chess960

MAX_GAME_LENGTH = 4_000_000
TOO_MUCH_TEXT = tr.plural(
    "the game is longer than {count:,} character",
    "the game is longer than {count:,} characters",
    MAX_GAME_LENGTH,
)
MAX_NAG = 255
KNOWN_TAGS = ("Event", "White", "Black", "Result", "FEN", "SetUp", "Variant")
_TAG_SPELLINGS = {name.lower(): name for name in KNOWN_TAGS}
FIRST_TAGS = ("Event", "White")
"""A repeat of one of these starts a new game, even if the previous game has no moves."""
NAGS = {"!": 1, "?": 2, "!!": 3, "??": 4, "!?": 5, "?!": 6, "=": 10, "∞": 13}
NAGS |= {"⩲": 14, "+=": 14, "+/=": 14, "⩱": 15, "=+": 15, "=/+": 15, "±": 16, "+/-": 16}
NAGS |= {"∓": 17, "-/+": 17, "+-": 18, "+\u2212": 18, "-+": 19, "\u2212+": 19}
NAGS |= {"+--": 20, "--+": 21, "N": 146, "TN": 146, "D": 201}  # A novelty, and a diagram.

_MOVE = r"(?:[KQRBN\u2654-\u265f]?[a-h]?[1-8]?[-x]?[a-h][1-8]|[O0]-[O0])"
_MOVETEXT_START = re.compile(
    rf"\s*(?:[{{;]|\*\s*$|\[\w+\s+\"|[0-9]+[\s.…]+(?:{_MOVE}|\{{|$)|{_MOVE}\S*(?:\s+{_MOVE}|\s*$))"
    r"|\s*[0-9]+\..*\s(?:[0-9]+\.\s*\S|1-0|0-1|1/2-1/2|\*)|\s*1\.\s*\w{1,2}[1-9]\b"
)
"""Between games, a line that does not match this is a title."""
_MOVETEXT_CONTINUES = re.compile(
    r"^\s*;|[{}*]|^(?!#)[\W\d]*(?:(?:T?N|D|e\.?p)\b[\W\d]*)?$|^[^(]*\)|\([^)]*$"
    r"|(?i:[^\W\d][0-9](?![0-9])|\b[o0]\W?[o0]\b|\booo\b)|\b[01]\W[012]\b|½"
)
"""Before a game's result, a line after a blank one is a title if it has no match for this:
nothing like a move, a result, a comment or a NAG."""


def read(stream: BinaryIO) -> Iterator[Record | InputError]:
    game = _GameBuilder()

    def is_title(line: str, apart: bool) -> bool:
        if game.result_token or not (game.tags or game.has_movetext):
            return not _MOVETEXT_START.match(line)
        return apart and game.may_end and not _MOVETEXT_CONTINUES.search(line)

    all_tokens = tokens(stream, is_title, is_skipping=lambda: game.is_too_long)
    for kind, text, number in all_tokens:
        if game.ends_before(kind, text, number):
            yield game.finish()
            game = _GameBuilder()
        game.feed(kind, text, number)
    if game.tags or game.has_movetext or game.error:
        yield game.finish()


class _LineBuilder:
    """A main line or variation being read. `ply` is its next move's, by the move numbers."""

    def __init__(self, opened_on: int = 0, ply: int | None = None) -> None:
        self.opened_on = opened_on
        self.ply = ply
        self.stray_number = ""
        """An out-of-sequence move number. It is stored with the next move, to be written back."""
        self.moves: list[str] = []
        self.comments: list[str] = []
        self.notes: dict[int, tuple[list[str], list[int], list[Line]]] = {}

    def note(self) -> tuple[list[str], list[int], list[Line]]:
        """The comments, marks and variations of the last move."""
        return self.notes.setdefault(len(self.moves) - 1, ([], [], []))

    def add_comments(self, *comments: str) -> None:
        (self.note()[0] if self.moves else self.comments).extend(comments)

    def line(self) -> Line:
        notes = {i: Note(tuple(c), tuple(m), tuple(v)) for i, (c, m, v) in self.notes.items()}
        return Line(moves=tuple(self.moves), comments=tuple(self.comments), notes=notes)


class _GameBuilder:
    """Collects one game's tokens. After an error it only looks for the end of the game."""

    def __init__(self) -> None:
        self.tags: dict[str, str] = {}
        self.has_movetext = False
        self.result_token = ""
        self.error = ""
        self._last_line = 0
        self._length = 0
        self._has_too_many_plies = False
        self._numbers: list[tuple[int, int, int]] = []
        """Each move number of the main line, with the plies before it and its line."""
        self._lines = [_LineBuilder()]
        self._pending: list[Token] = []
        """Tokens held back, since 0-0 or +/- is a result only if no more moves follow it."""

    @property
    def may_end(self) -> bool:
        return self.has_movetext and len(self._lines) == 1

    @property
    def is_too_long(self) -> bool:
        return not self.result_token and (
            self._length > MAX_GAME_LENGTH or self._has_too_many_plies
        )

    def ends_before(self, kind: str, text: str, number: int) -> bool:
        """Whether this token belongs to the next game."""
        if kind == "tag":
            name = _read_tag(text)[0]
            return (
                self.has_movetext
                or bool(self.result_token)
                or (name in self.tags and name in FIRST_TAGS)
            )
        if self.result_token:
            apart = kind == "comment" and number > self._last_line + 1
            return apart or kind in ("number", "move", "error")
        restarts = kind == "number" and text.strip() == "1." and len(self._lines) == 1
        return restarts and len(self._lines[0].moves) > 1

    def feed(self, kind: str, text: str, number: int) -> None:
        self._length += len(text) + 1
        self._last_line = number
        self.has_movetext |= kind in ("move", "number") or (kind == "error" and bool(self.tags))
        if self._pending and kind == "comment":
            self._pending.append((kind, text, number))
            return
        while self._pending:
            self._accept(*self._pending.pop(0))
        if "Result" in self.tags and kind in ("move", "nag") and self._may_be_result(text):
            self._pending = [(kind, text, number)]
            self.has_movetext = True
        else:
            self._accept(kind, text, number)

    def _may_be_result(self, text: str) -> bool:
        if text[0] not in "0+-" or len(self._lines) > 1:
            return False
        numbered = self._numbers and self._numbers[-1][1] == len(self._lines[0].moves)
        return not numbered and normalise_result(text) == normalise_result(self.tags["Result"])

    def _accept(self, kind: str, text: str, number: int) -> None:
        if kind == "result" and len(self._lines) == 1:
            self.result_token = self.result_token or read_result(text)
        elif not self.error:
            try:
                if self._length > MAX_GAME_LENGTH:
                    raise InputError(TOO_MUCH_TEXT)
                self._add(kind, text, number)
            except InputError as error:
                self.error = at_line(number, str(error))
                del self._lines[1:]

    def _add(self, kind: str, text: str, number: int) -> None:
        line = self._lines[-1]
        if kind == "move":
            if len(line.moves) == MAX_PLIES:
                self._has_too_many_plies = True
                raise InputError(TOO_LONG)
            line.moves.append(line.stray_number + (NULL_MOVES[0] if text in NULL_MOVES else text))
            line.stray_number = ""
            line.ply = line.ply and line.ply + 1
        elif kind == "number":
            if digits := re.match("[0-9]{1,6}", text):
                self._add_number(int(digits[0]), text.count(".") > 1 or "…" in text, number)
        elif kind == "tag":
            name, value = _read_tag(text)
            self.tags[name] = value
        elif kind == "comment":
            if comment := " ".join(printable(text).split()):
                line.add_comments(comment)
        elif kind == "nag":
            nag = int(text[1:5]) if text.startswith("$") else NAGS.get(text)
            if line.moves and nag is not None and nag <= MAX_NAG:
                line.note()[1].append(nag)
        elif kind == "open":
            if len(self._lines) > MAX_VARIATION_DEPTH:
                raise InputError(
                    tr("variations are nested more than {depth} deep", depth=MAX_VARIATION_DEPTH)
                )
            self._lines.append(_LineBuilder(number, line.ply and line.ply - 1))
        elif kind == "close":
            self._close_variation()
        elif kind == "error":
            raise InputError(text)
        elif kind == "junk" and not self.result_token:
            words = tr("{text} is not a whole tag") if text[0] == "[" else tr("{text} is not PGN")
            raise InputError(words.format(text=quoted(text)))

    def _add_number(self, move: int, is_black: bool, line_number: int) -> None:
        line, ply = self._lines[-1], 2 * move + is_black
        if len(self._lines) == 1:
            self._numbers.append((move, len(line.moves), line_number))
        elif line.ply and ply != line.ply:
            line.stray_number = f"{move}{'...' if is_black else '.'}"
        line.ply = ply

    def _close_variation(self) -> None:
        if len(self._lines) == 1:
            raise InputError(tr("a ) closes nothing"))
        variation, parent = self._lines.pop(), self._lines[-1]
        if not variation.moves:
            parent.add_comments(*variation.comments)
        elif parent.moves:
            parent.note()[2].append(without_null_move(variation.line()))
        else:
            raise InputError(tr("a variation comes before the move that it would replace"))

    def _truncation_error(self) -> str:
        """An error message if some moves seem to be missing, and else ""."""
        if len(self._lines) > 1:
            unclosed = tr("a {bracket} is never closed", bracket="(")
            return at_line(self._lines[-1].opened_on, unclosed)
        if not self._numbers:
            return ""
        (first, start, _), (last, plies, line) = self._numbers[0], self._numbers[-1]
        if plies == len(self._lines[0].moves) and not self.result_token:
            return at_line(line, tr("it is cut short at move {number}", number=last))
        if last - first > (plies - start + 1) // 2:
            return at_line(line, tr("some moves before move {number} are missing", number=last))
        return ""

    def finish(self) -> Record | InputError:
        for token in self._pending[1:]:
            self._accept(*token)
        self.error = self.error or self._truncation_error()
        tags = self.tags
        variant = tags.pop("Variant", "")
        game = game_of_variant(variant)
        if game is None:
            return InputError(
                tr("its variant is {name}, which is not supported", name=quoted(variant))
            )
        if self.error:
            return InputError(self.error)
        if game == "chess" and "FEN" in tags and is_chess960(tags["FEN"], self._lines[0].line()):
            game = "chess960"
        if variant and game == "chess":
            tags["Variant"] = variant
        tags.pop("SetUp", None)
        result = read_result(tags.get("Result", ""))
        result = result if result != "*" else self.result_token or "*"
        line = without_null_move(self._lines[0].line(), may_extend=result == "*")
        if not is_unusual_result(tags.get("Result", "")):
            tags.pop("Result", None)
        record = Record(
            game,
            start=tags.pop("FEN", "") or None,
            names=(self._name("White"), self._name("Black")),
            result=result,
            reason=pop_reason(tags),
            tags=tags,
            moves=line.moves,
            comments=line.comments,
            notes=line.notes,
        )
        # Dutch Pf3 and French Cxd4 would pass for pawn moves, so this cannot wait for an error.
        if languages.looks_foreign(record):
            return languages.in_english(record, GAMES[game])
        return record

    def _name(self, side: str) -> str:
        """A player's name. Its tag is removed, unless the name had to be changed."""
        name = clean_name(self.tags.get(side, "?"))
        if self.tags.get(side) == name:
            del self.tags[side]
        return name


def _read_tag(text: str) -> tuple[str, str]:
    found = TAG.match(text)
    assert found is not None
    name, value = found[1], found[2] or found[3] or ""
    return _TAG_SPELLINGS.get(name.lower(), name), printable(re.sub(r'\\([\\"])', r"\1", value))
