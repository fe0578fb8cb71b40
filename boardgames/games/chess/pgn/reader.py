"""Reading PGN as a stream of records. The moves are checked later, by their game's rules."""

import re
from collections.abc import Iterator
from dataclasses import replace
from typing import BinaryIO

from boardgames import InputError, Line, Note, Record
from boardgames.core.record import MAX_VARIATION_DEPTH, RESULTS
from boardgames.core.text import clean_name, printable, quoted
from boardgames.games.chess.pgn.tokens import TAG, tokens

MAX_GAME_LENGTH = 4_000_000
VARIANTS = dict.fromkeys(("", "standard", "chess", "normal", "classical", "fromposition"), "chess")
VARIANTS["kingcapture"] = "kingcapture"
OPENING_TAGS = ("Event", "White")
"""One of these a second time begins another game, even where the first has no moves."""
NULL_MOVES = ("--", "Z0", "@@@@")
MARKS = {"!": 1, "?": 2, "!!": 3, "??": 4, "!?": 5, "?!": 6, "=": 10, "∞": 13}
MARKS |= {"⩲": 14, "+=": 14, "+/=": 14, "⩱": 15, "=+": 15, "=/+": 15, "±": 16, "+/-": 16}
MARKS |= {"∓": 17, "-/+": 17, "+-": 18, "+\u2212": 18, "-+": 19, "\u2212+": 19}

_MOVE = r"(?:[KQRBN\u2654-\u265f]?[a-h]?[1-8]?[-x]?[a-h][1-8]|[O0]-[O0])"
_MOVES_BEGIN = re.compile(
    rf"\s*(?:[{{;]|\*\s*$|\[\w+\s+\"|[0-9]+[\s.…]+(?:{_MOVE}|\{{|$)|{_MOVE}\S*(?:\s+{_MOVE}|\s*$))"
    r"|\s*[0-9]+\..*\s(?:[0-9]+\.\s*\S|1-0|0-1|1/2-1/2|\*)|\s*1\.\s*\w{1,2}[1-9]\b"
)
"""Between games, any other line is a title."""


def read(stream: BinaryIO) -> Iterator[Record | InputError]:
    game = _Game()

    def is_title(line: str) -> bool:
        return (bool(game.ended) or not (game.tags or game.moved)) and not _MOVES_BEGIN.match(line)

    for kind, text, number in tokens(stream, is_title):
        if game.is_followed_by(kind, text, number):
            yield game.finish()
            game = _Game()
        game.take(kind, text, number)
    if game.tags or game.moved or game.fault:
        yield game.finish()


def game_of_variant(variant: str) -> str | None:
    return VARIANTS.get(re.sub(r"\W|_", "", variant).lower())


class _Draft:
    """A line as it is being read."""

    def __init__(self, opened: int = 0) -> None:
        self.opened = opened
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
        self._numbers: list[tuple[int, int, int]] = []
        """Each move number of the main line, with the plies before it and its line."""
        self._lines = [_Draft()]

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
        if kind == "result" and len(self._lines) == 1:
            self.ended = self.ended or _result(text)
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
            if text in NULL_MOVES and len(self._lines) == 1:
                raise InputError(f"its main line has a null move ({text}), which no rule allows")
            line.moves.append(NULL_MOVES[0] if text in NULL_MOVES else text)
        elif kind == "number":
            if len(self._lines) == 1 and (digits := re.match("[0-9]{1,6}", text)):
                self._numbers.append((int(digits[0]), len(line.moves), number))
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
            self._lines.append(_Draft(number))
        elif kind == "close":
            self._close_variation()
        elif kind == "fault":
            raise InputError(text)
        elif kind == "junk" and not self.ended:
            raise InputError(f"{quoted(text)} is not {'a whole tag' if text[0] == '[' else 'PGN'}")

    def _close_variation(self) -> None:
        if len(self._lines) == 1:
            raise InputError("a ) closes nothing")
        variation, parent = self._lines.pop(), self._lines[-1]
        if not variation.moves:
            (parent.note()[0] if parent.moves else parent.comments).extend(variation.comments)
        elif parent.moves:
            parent.note()[2].append(variation.line())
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
        result, line = _result(tags.pop("Result", "")), self._lines[0].line()
        record = Record(
            game,
            start=tags.pop("FEN", "") or None,
            names=(self._name("White"), self._name("Black")),
            result=result if result != "*" else self.ended or "*",
            reason=tags.pop("Termination", ""),
            tags=tags,
        )
        return replace(record, moves=line.moves, comments=line.comments, notes=line.notes)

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


def _result(text: str) -> str:
    plain = re.sub("[\u2010-\u2015\u2212:]", "-", "".join(text.split()))
    plain = plain.replace("½", "1/2").replace("0.5", "1/2")
    return plain if plain in RESULTS else "1/2-1/2" if plain == "1/2" else "*"
