"""Matches between computer players."""

import os
import random
import sys
import warnings
from collections.abc import Callable, Sequence
from contextlib import ExitStack, closing, redirect_stdout
from dataclasses import replace

from boardgames.api.checks import numbers, seconds, whole
from boardgames.api.loading import load_player
from boardgames.arena.runner import MAX_PLIES, play_here, play_in_workers
from boardgames.arena.schedule import fixtures
from boardgames.arena.standings import Standings, count
from boardgames.core.endings import FORFEIT
from boardgames.core.errors import InputError, PluginError, UsageError, blame
from boardgames.core.game import AnyGame, check_is_game
from boardgames.core.phrase import as_phrase
from boardgames.core.player import Player, check_is_player
from boardgames.core.record import Record
from boardgames.core.text import clean_name, printable
from boardgames.plugins import shared
from boardgames.processes import interrupt_deferred


def tournament(
    game: AnyGame,
    players: Sequence[str | Player],
    games: int = 100,
    seed: int | None = None,
    *,
    jobs: int | None = None,
    opening_plies: int = 4,
    sprt: tuple[float, float] | None = None,
    on_game: Callable[[int, Record, Standings], object] | None = None,
    names: Sequence[str] | None = None,
    time: float | None = None,
) -> Standings:
    """Each pair plays `games`, from random openings that they play once from either side.

    Specs of an installed game play on `jobs` processes, by default one a core. With a `Player`
    object or a script's own game, all is played in this process. `on_game` is given each game's
    number, from 0, its record and the standings; without it, a forfeit is a warning. `names` are
    the players' in the standings and the records, and `time` is the seconds for each move.
    """
    _check(game, players, sprt)
    games = whole("games", games, 1, 10**9)
    opening_plies = whole("opening_plies", opening_plies, 0, MAX_PLIES - 1)
    jobs = whole("jobs", (os.cpu_count() or 1) if jobs is None else jobs, 1, 4_096)
    seed = random.getrandbits(32) if seed is None else int(seed)
    time = None if time is None else seconds("time", time)
    specs = [each if isinstance(each, str) else _name_of(each) for each in players]
    names = _told_apart(players, specs) if names is None else _checked_names(names, len(players))
    standings = Standings(names, seed, sprt)
    schedule = fixtures(game, len(players), games, opening_plies, seed)
    with ExitStack() as stack:
        ready = [
            stack.enter_context(closing(load_player(each))) if isinstance(each, str) else each
            for each in players
        ]
        _prepare(game, ready)
        if all(isinstance(each, str) for each in players) and _is_installed(game):
            stack.close()
            played = play_in_workers(game, schedule, specs, jobs, time)
        else:
            played = play_here(game, schedule, ready, specs, time)
        for fixture, unnamed in stack.enter_context(closing(played)):
            first, second = (clean_name(names[seat]) for seat in fixture.seats)
            record = replace(unnamed, names=(first, second))
            with interrupt_deferred():  # So that a game is both counted and kept, or neither.
                if record.result != "*":
                    count(standings, fixture, record.result)
                if on_game:
                    on_game(fixture.number, record, standings)
            if not on_game and (mishap := mishap_in(fixture.number, record)):
                warnings.warn(f"{mishap} (match.ask would show the traceback)", stacklevel=2)
            if (test := standings.sprt) and test["verdict"]:
                break
    return standings


def mishap_in(number: int, record: Record) -> str:
    """What is to be said of a game that a failing plugin decided, or made void."""
    if record.result == "*":
        return printable(f"game {number + 1} is void: {record.reason}")
    is_forfeit = as_phrase(record.reason).code == FORFEIT.code
    return printable(f"game {number + 1}: {record.reason}") if is_forfeit else ""


def _check(game: AnyGame, players: Sequence[object], sprt: tuple[float, float] | None) -> None:
    check_is_game(game)
    if not hasattr(game, "id"):
        raise UsageError(f"give {type(game).__name__} an id, as a class attribute")
    if isinstance(players, str) or not isinstance(players, Sequence):
        raise UsageError("a tournament needs a list of two players or more")
    if len(players) < 2:
        raise InputError("the arena needs two players or more")
    if (leads := numbers("sprt", sprt, 2)) and (
        len(players) != 2 or not -1000 < leads[0] < leads[1] < 1000
    ):
        raise InputError("sprt needs exactly two players, and LOW below HIGH, within 1,000 of zero")


def _checked_names(names: Sequence[str], count: int) -> list[str]:
    given = list(names) if isinstance(names, list | tuple) else []
    if len(given) != count or not all(isinstance(name, str) and clean_name(name) for name in given):
        raise UsageError(f"names is a list of {count} texts, one for each player")
    return list(map(printable, given))


def _told_apart(players: Sequence[str | Player], specs: Sequence[str]) -> list[str]:
    """Objects of one name may yet differ, so each gets its place in the list."""
    return [
        spec if isinstance(player, str) or specs.count(spec) == 1 else f"{spec} #{place}"
        for place, (player, spec) in enumerate(zip(players, specs, strict=True), 1)
    ]


def _name_of(player: Player) -> str:
    """Its spec, as far as it has one."""
    title = check_is_player(player)
    if not isinstance(player, Player):
        raise UsageError(f"make {title} a subclass of boardgames.Player")
    values = {(key, getattr(player, key)): o.default for key, o in type(player).options().items()}
    changed = [f"{key}={value}" for (key, value), usual in values.items() if value != usual]
    name = getattr(player, "id", title)
    return f"{name}:{','.join(changed)}" if changed else name


def _prepare(game: AnyGame, players: Sequence[Player]) -> None:
    """Refuse what does not suit the game. Then compile here, once, and not in every process."""
    for player in players:
        with blame(title := check_is_player(player)):
            if not player.supports(game):
                raise InputError(f"{getattr(player, 'id', title)} cannot play {game.title}")
            player.validate(game)
    for player in players:
        try:
            with redirect_stdout(sys.stderr), blame(check_is_player(player)):
                player.prepare(game)
        except PluginError as error:  # It will forfeit its games.
            print(printable(f"boardgames: {error}"), file=sys.stderr)


def _is_installed(game: AnyGame) -> bool:
    return type(game) is shared().games.get(game.id)
