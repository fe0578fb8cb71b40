"""Games of chance. A game is one if it has this method:

    def chances(self, state) -> Mapping[Move, float]

It gives what chance may do next, each with its weight, and is empty where a side chooses.
Otherwise `moves` lists the same outcomes, and `turn` is the side that rolls. The outcome is
a *roll*. It is played, written and stored like any move, but nobody chooses it.
"""

import math
import re
from collections.abc import Callable, Hashable, Mapping
from numbers import Integral, Real
from random import Random
from typing import Any

Chances = Mapping[Any, float]


def has_chance(game: object) -> bool:
    return callable(getattr(game, "chances", None))


def chances_in(game: Any) -> Callable[[Any], Chances]:
    """The game's `chances` method or, if it has none, one that finds no roll anywhere."""
    return game.chances if has_chance(game) else lambda state: {}


def roll(chances: Chances, rng: Random) -> Hashable:
    """One of the outcomes, drawn by their weights."""
    outcome: Hashable = rng.choices(list(chances), list(chances.values()))[0]
    return outcome


def random_move(game: Any, state: Any, rng: Random) -> Hashable:
    """A fair roll or, where a side chooses, any legal move."""
    chances = chances_in(game)(state)
    return roll(chances, rng) if chances else rng.choice(game.moves(state))


def probabilities(chances: Chances) -> dict[Any, float]:
    total = sum(chances.values())
    return {outcome: float(weight / total) for outcome, weight in chances.items()}


def check_chances(chances: object, moves: tuple[Any, ...]) -> Chances:
    """Returns them, if they are a valid answer of `chances` in a state that has these moves."""
    if not isinstance(chances, Mapping):
        raise TypeError("chances() must return a mapping, which is empty where a side chooses")
    for outcome, weight in chances.items():
        if not (isinstance(weight, Real) and 0 < float(weight) < math.inf):
            raise ValueError(f"chances() gives {outcome!r} the weight {weight!r}, not one above 0")
    if chances and chances.keys() != set(moves):
        raise ValueError("chances() and moves() must list the same outcomes")
    return chances


def faces_of(outcome: object) -> tuple[int, ...]:
    """What the dice show: the whole numbers in an outcome, or the digits of a text like "3-1"."""
    if isinstance(outcome, tuple):
        return tuple(face for part in outcome for face in faces_of(part))
    if isinstance(outcome, str) and re.fullmatch("[1-6]([-, ]?[1-6])*", outcome):
        return tuple(map(int, re.findall("[1-6]", outcome)))
    return (int(outcome),) if isinstance(outcome, Integral) else ()


def notate_roll(outcome: object) -> str:
    """Such as "4" for 4, "31" for (3, 1), and "12-3" for (12, 3)."""
    parts = [str(part) for part in (outcome if isinstance(outcome, tuple) else [outcome])]
    word = ("" if all(len(part) == 1 for part in parts) else "-").join(parts)
    return re.sub(r"[\s,]+", "-", word)
