"""Who plays whom, and from which opening."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import combinations
from random import Random

from boardgames.core.chance import random_move
from boardgames.core.errors import InputError
from boardgames.core.game import AnyGame
from boardgames.core.match import Match
from boardgames.core.phrase import tr
from boardgames.core.record import Record
from boardgames.core.starts import random_start

OPENING_TRIES = 1_000


@dataclass(frozen=True)
class Pairing:
    """One scheduled game. `seats` holds the index of the player on each side.

    Two players meet twice with each `opening_number`, once from either side. Both games have the
    same `dice`, which is the seed of the rolls.
    """

    number: int
    opening_number: int
    seats: tuple[int, int]
    opening: Record
    seed: int
    dice: str = ""


def pairings(
    game: AnyGame, players: int, games: int, opening_plies: int, seed: int
) -> Iterator[Pairing]:
    """Schedule `games` games for each pair of players. All pairs get the same openings."""
    rng = Random(seed)
    number = 0
    for index in range(games):
        if index % 2 == 0:
            opening = _random_opening(game, opening_plies, rng)
        for first, second in combinations(range(players), 2):
            seats = (second, first) if index % 2 else (first, second)
            yield Pairing(
                number, index // 2, seats, opening, rng.getrandbits(32), f"{seed} {index // 2}"
            )
            number += 1


def _random_opening(game: AnyGame, plies: int, rng: Random) -> Record:
    for _ in range(OPENING_TRIES):
        match = Match(game, random_start(game, rng))
        while len(match.plies) < plies and not match.outcome:
            match.play(random_move(game, match.state, rng))
        if not match.outcome:
            return Record.of(match)
    message = tr.plural(
        "{game} is over within {count} random ply; use fewer opening plies",
        "{game} is over within {count} random plies; use fewer opening plies",
        plies,
        game=game.title,
    )
    raise InputError(message)
