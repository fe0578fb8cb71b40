"""What is settled before the first move: the game, who plays it, and on what terms."""

import os
import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Self

from boardgames import wording
from boardgames.ai.players.levels import MATCH_TITLE, NumberedLevel
from boardgames.core.abilities import RandomStarts
from boardgames.core.chance import has_chance
from boardgames.core.clock import TimeControl
from boardgames.core.errors import InputError
from boardgames.core.game import AnyGame
from boardgames.core.match import Match
from boardgames.core.phrase import changed, tr
from boardgames.core.player import GUEST, HUMAN
from boardgames.core.record import Record, time_controls
from boardgames.core.text import clean_name
from boardgames.plugins import Registry
from boardgames.session.matching import MATCH_ME, MATCHED, level_in
from boardgames.storage.library import Library
from boardgames.storage.schema import Key

USUAL_PLAYERS = (HUMAN, "medium")
PLAYER = wording.PLAYER
NO_HINTS = {"Hints": "off"}
"""The tag of a game that is played without hints."""
REAL_DICE = {"Dice": "real"}


@dataclass(frozen=True)
class Seat:
    """Who plays: a name, and a player spec."""

    name: str
    spec: str = HUMAN
    is_guest: bool = False

    @property
    def is_person(self) -> bool:
        return self.spec == HUMAN or self.is_guest


def at_one_table(seats: Sequence[Seat]) -> bool:
    return all(seat.spec == HUMAN for seat in seats)


def take_seats(
    registry: Registry, game: AnyGame, specs: tuple[str, str], names: tuple[str, str] = ("", "")
) -> tuple[Seat, Seat]:
    """Build both seats, checking the specs and cleaning the names. An empty name gets a default."""

    def seat(index: int) -> Seat:
        spec = re.sub(r"(?<=[:,]path=)[^,]+", _absolute, specs[index])
        is_person = spec in registry.people
        usual = usual_name(specs, index) if is_person else _title(registry, game, spec)
        name = clean_name(names[index]) or changed(clean_name, usual)
        return Seat(name, spec, is_guest=is_person and spec == GUEST)

    return seat(0), seat(1)


def usual_name(specs: tuple[str, str], index: int) -> str:
    """The default name of a person who gives none."""
    word = wording.GUEST if specs[index] == GUEST else wording.HOST if GUEST in specs else PLAYER
    return wording.shown_name(f"{word} {index + 1}") if specs[0] == specs[1] else word


def level_seat(number: int, name: str = "") -> Seat:
    """The seat of a numbered level. `name` is kept only if it is not a default one."""
    is_usual = re.fullmatch(rf"|{NumberedLevel.title}( [0-9]+)?|{MATCH_TITLE}", name)
    return Seat(f"{NumberedLevel.title} {number}" if is_usual else name, NumberedLevel.spec(number))


def _title(registry: Registry, game: AnyGame, spec: str) -> str:
    if registry.player_class(spec) is NumberedLevel and (number := level_in(spec)):
        return level_seat(number).name
    offers = registry.offers(game)
    if spec in offers:
        return offers[spec]
    player = registry.player(spec, game)
    return offers.get(matching_offer(spec, offers), player.title)


def matching_offer(spec: str, offers: Iterable[str]) -> str:
    """The offered spec that this one is, or adds options to; else the spec itself."""
    fits = [offer for offer in offers if f"{spec},".startswith((f"{offer},", f"{offer}:"))]
    return max(fits, key=len, default=spec)


def _absolute(found: re.Match[str]) -> str:
    """Make a file's path absolute, since a stored game may be resumed from another folder."""
    return os.path.abspath(found[0]) if os.path.isfile(found[0]) else found[0]  # noqa: PTH100, PTH113


@dataclass(frozen=True)
class Resumption:
    """The stored game that the first round continues, and its key in the library."""

    record: Record
    key: Key


@dataclass(frozen=True)
class Setup:
    """A session's settings. Each round starts from `position`, followed by `moves`.

    Both seats use `clock`, unless there is a `second_clock`. An existing file at `save_path` is
    backed up, unless `force` is set. `listen` is the address to serve guests on. Match me begins at
    `first_level` for a person who is new to it. With `real_dice`, two people enter their own rolls.
    """

    game: AnyGame
    seats: tuple[Seat, Seat]
    position: str | None = None
    moves: str | Sequence[str] = ""
    takebacks: bool = True
    seed: int | None = None
    save_path: Path | None = None
    clock: TimeControl | None = None
    resumption: Resumption | None = None
    hints: bool = True
    force: bool = False
    second_clock: TimeControl | None = None
    listen: str = ""
    first_level: int | None = None
    real_dice: bool = False

    def __post_init__(self) -> None:
        if self.real_dice and not has_chance(self.game):
            raise InputError(tr("{game} has no dice", game=self.game.title))
        if self.real_dice and not at_one_table(self.seats):
            raise InputError(tr("real dice are for two people at this computer"))

    @property
    def has_guests(self) -> bool:
        return any(seat.is_guest for seat in self.seats)

    def starting_at(self, start: Match) -> Self:
        position, moves = start.start_text, tuple(start.notation)
        return replace(self, game=start.game, position=position, moves=moves, resumption=None)


def resumed(registry: Registry, library: Library, game_id: int) -> Setup:
    """The set-up for resuming an unfinished game from the library."""
    entry, record = library.entry(game_id), library.record(game_id)
    if entry is None or record.result != "*":
        raise InputError(tr("that game has been finished in the meantime"))
    game = registry.game(record.game, record.options)
    try:
        seats = take_seats(registry, game, record.players, record.names)
    except InputError as error:
        advice = tr(
            "{error}; for another player, open it under Saved games and choose Play from here"
        )
        raise InputError(advice.format(error=error)) from None
    if MATCHED.items() <= record.tags.items():
        matched = [Seat(seat.name, MATCH_ME) if level_in(seat.spec) else seat for seat in seats]
        seats = matched[0], matched[1]
    clock, second_clock = time_controls(record) or (None, None)
    return Setup(
        game,
        seats,
        None if isinstance(game, RandomStarts) else record.start,  # The next game draws its own.
        takebacks=record.takebacks,
        hints=not NO_HINTS.items() <= record.tags.items(),
        clock=clock,
        second_clock=second_clock,
        resumption=Resumption(record, entry.key),
        real_dice=has_chance(game)
        and at_one_table(seats)
        and REAL_DICE.items() <= record.tags.items(),
    )


def programs_to_confirm(registry: Registry, setup: Setup) -> list[str]:
    """The specs that would start a program which the set-up form does not offer.

    If they came from a file, a person must agree first.
    """
    offered, specs = registry.offers(setup.game), dict.fromkeys(s.spec for s in setup.seats)
    kinds = {spec: registry.player_class(spec) for spec in specs if spec not in offered}
    return [spec for spec, kind in kinds.items() if kind and kind.starts_programs]
