"""Plays in the standard notation, and positions as GNU Backgammon's position IDs."""

import base64
import re
from collections import Counter
from collections.abc import Iterable
from functools import reduce
from itertools import accumulate, pairwise

from backgammon.messages import tr
from backgammon.rules import BAR, MEN, OFF, START, Men, Play, State, journeys, plays
from boardgames import AmbiguousMoveError, IllegalMoveError, InputError, MalformedMoveError

NO_MOVE = "pass"
NAMES = {BAR: "bar", OFF: "off"}
ID_BYTES = 10
_POINT = r"(?:bar|off|2[0-5]|1?[0-9])\*?"
_JOURNEY = re.compile(rf"({_POINT}(?:[/-]{_POINT}){{1,4}})(?:\(([1-4])\))?\*?")
_ROLL = re.compile(r"([1-6])[- ]?([1-6]):?")
_POSITION = re.compile(r"([A-Za-z0-9+/]{14})(?: ([1-6])([1-6]))?(?: (?i:(white|black|opening)))?")


def write_play(men: Men, play: Play) -> str:
    """Such as "24/18*/13" or "8/5(2) 6/3(2)". A point on the way is named only for a hit."""
    blots = {BAR - point for point in range(1, BAR) if men[1][point] == 1}
    routes = []
    for start, *way, end in journeys(play):
        routes.append((start, *(point for point in way if point in blots), end))
    words = []
    for (start, *way), count in Counter(routes).items():
        names = [_name(start), *(_name(point) + "*" * (point in blots) for point in way)]
        blots -= {*way}
        words.append("/".join(names) + (f"({count})" if count > 1 else ""))
    return " ".join(words) or NO_MOVE


def read_play(state: State, text: str) -> Play:
    """The men may come in any order. Points on the way, and the marks of hits, may be left out."""
    legal = plays(state.men, state.unused)
    examples = ", ".join(write_play(state.men, play) for play in list(legal.values())[:3])
    typed = repr(text[:40])
    words = text.lower().replace(",", " ").split()
    found = [] if words == [NO_MOVE] else [_JOURNEY.fullmatch(word) for word in words]
    if not (words and all(found) and len(found) <= 4):
        raise MalformedMoveError(
            tr("{text} is not a move; write one as in {examples}", text=typed, examples=examples)
        )
    own, hit, is_possible = list(state.men[0]), set(), True
    for journey in filter(None, found):
        points = [_number(name) for name in re.split("[/-]", journey[1].replace("*", ""))]
        is_possible &= all(_may_go(state, *leg) for leg in pairwise(points))
        own[points[0]] -= int(journey[2] or 1)
        own[points[-1]] += int(journey[2] or 1)
        hit |= {point for point in points[1:] if point > OFF and state.men[1][BAR - point]}
    fits = {
        play: {point for point in range(1, BAR) if men[1][BAR - point] < state.men[1][BAR - point]}
        for men, play in legal.items()
        if is_possible and list(men[0]) == own
    }
    exact = [play for play, hits in fits.items() if hits == hit]
    matches = exact or [play for play, hits in fits.items() if hits > hit]
    if len(matches) > 1:
        ways = _either(write_play(state.men, play) for play in matches)
        raise AmbiguousMoveError(tr("{text} can be {moves}", text=typed, moves=ways))
    if not matches:
        roll = "".join(map(str, state.dice))
        message = tr("{text} is not a legal play of {roll}; try {examples}")
        raise IllegalMoveError(message.format(text=typed, roll=roll, examples=examples))
    return matches[0]


def _may_go(state: State, start: int, end: int) -> bool:
    """Whether some of the dice lead from one point to another that is open."""
    if end == OFF:
        return start > OFF
    distances = {*state.unused, *accumulate(state.unused)}
    return start - end in distances and state.men[1][BAR - end] < 2


def read_roll(text: str) -> tuple[int, int]:
    if not (roll := _ROLL.fullmatch(text.strip())):
        raise MalformedMoveError(
            tr("{text} is not a roll; write one as in 31", text=repr(text[:40]))
        )
    return int(roll[1]), int(roll[2])


def split_moves(text: str) -> list[str]:
    """A play runs on until a roll or a comma. Move numbers, such as 3. and 3), are dropped."""
    moves: list[str] = []
    for part in text.split(","):
        runs_on = False
        for word in re.sub(r"(?<!\S)[0-9]+[.)](?!\S)", " ", part).replace(":", ": ").split():
            is_roll = bool(re.fullmatch("[1-6][1-6]:?|[1-6]-[1-6]:", word))
            moves.append(f"{moves.pop()} {word}" if runs_on and not is_roll else word.rstrip(":"))
            runs_on = not is_roll
    return moves


def write_position(state: State) -> str:
    """The position ID, any dice, and then "black" if it is Black's turn, or else "opening"."""
    own, other = state.men
    bits = "".join("1" * count + "0" for count in (*other[1:], *own[1:]))
    key = int(bits[::-1], 2).to_bytes(ID_BYTES, "little")
    words = base64.b64encode(key).decode()[:14], "".join(map(str, state.dice))
    return " ".join(filter(None, [*words, "black" * state.turn, "opening" * state.is_opening]))


def read_position(text: str) -> State:
    if not (parts := _POSITION.fullmatch(" ".join(text.split()))):
        example = write_position(State((START, START), 0).rolled((3, 1)))
        raise InputError(
            tr(
                "a position is a position ID, and perhaps the dice, as in {example}",
                example=example,
            )
        )
    key = int.from_bytes(base64.b64decode(parts[1] + "=="), "little")
    counts = [len(run) for run in f"{key:0{8 * ID_BYTES}b}"[::-1].split("0")]
    other, own = counts[:BAR], counts[BAR : 2 * BAR]
    if max(sum(own), sum(other)) > MEN or any(counts[2 * BAR :]) or len(own) < BAR:
        raise InputError(tr("that position ID gives a side more than 15 men"))
    if any(mine and theirs for mine, theirs in zip(own[:-1], other[-2::-1], strict=True)):
        raise InputError(tr("that position ID has men of both sides on one point"))
    if not any(own):
        raise InputError(tr("in that position ID, the side to move has no men left"))
    men = bytes([MEN - sum(own), *own]), bytes([MEN - sum(other), *other])
    word = (parts[4] or "").lower()
    state = State(men, int(word == "black"), is_opening=word == "opening" and not parts[2])
    return state.rolled((int(parts[2]), int(parts[3]))) if parts[2] else state


def _either(moves: Iterable[str]) -> str:
    return reduce(lambda one, other: tr("{one} or {other}", one=one, other=other), moves)


def _name(point: int) -> str:
    return NAMES.get(point, str(point))


def _number(name: str) -> int:
    return {"bar": BAR, "off": OFF}[name] if name.isalpha() else int(name)
