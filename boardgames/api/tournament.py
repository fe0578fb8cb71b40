"""Matches between computer players."""

import os
import random
import sys
import warnings
from collections.abc import Callable, Sequence
from contextlib import ExitStack, closing, redirect_stdout
from dataclasses import replace

from boardgames.api.checks import in_range, numbers
from boardgames.api.loading import load_player
from boardgames.arena.runner import MAX_PLIES, play_in_process, play_in_workers
from boardgames.arena.schedule import pairings
from boardgames.arena.standings import Standings, add_result
from boardgames.core.endings import FORFEIT
from boardgames.core.errors import InputError, PluginError, UsageError, blame
from boardgames.core.game import AnyGame, check_is_game
from boardgames.core.phrase import tr
from boardgames.core.player import Player, cannot_play_error, check_is_player
from boardgames.core.record import Record
from boardgames.core.template import as_coded
from boardgames.core.text import clean_name, printable
from boardgames.output import print_error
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
    """Play a round robin: `games` games for each pair, from random openings with sides swapped.

    `players` are specs or `Player` objects, `names` are their names in the results, and `time` is
    the seconds for each move. The games run on `jobs` processes (by default, one for each core), or
    in this process if a player is an object or the game is not an installed one.

    `on_game` is called with each game's number (from 0), its record and the standings. Without it,
    a forfeit gives a warning.
    """
    _check(game, players, sprt)
    games = in_range("games", games, 1, 10**9)
    opening_plies = in_range("opening_plies", opening_plies, 0, MAX_PLIES - 1)
    jobs = in_range("jobs", (os.cpu_count() or 1) if jobs is None else jobs, 1, 4_096)
    seed = random.getrandbits(32) if seed is None else int(seed)
    time = None if time is None else in_range("time", time, 0.001, 86_400)
    specs = [each if isinstance(each, str) else _spec_of(each) for each in players]
    names = _default_names(players, specs) if names is None else _checked_names(names, len(players))
    standings = Standings(names, seed, sprt)
    schedule = pairings(game, len(players), games, opening_plies, seed)
    with ExitStack() as stack:
        ready = [
            stack.enter_context(closing(load_player(each))) if isinstance(each, str) else each
            for each in players
        ]
        _prepare(game, ready)
        if all(isinstance(each, str) for each in players) and _is_installed(game):
            stack.close()  # The workers make their own players.
            played = play_in_workers(game, schedule, specs, jobs, time)
        else:
            played = play_in_process(game, schedule, ready, time)
        for pairing, unnamed in stack.enter_context(closing(played)):
            first, second = pairing.seats
            side_names = clean_name(names[first]), clean_name(names[second])
            record = replace(unnamed, names=side_names, players=(specs[first], specs[second]))
            with interrupt_deferred():  # So that a game is both counted and saved, or neither.
                if record.result != "*":
                    add_result(standings, pairing, record.result)
                if on_game:
                    on_game(pairing.number, record, standings)
            if not on_game and (warning := failure_warning(pairing.number, record)):
                warnings.warn(f"{warning} (match.ask would show the traceback)", stacklevel=2)
            if (test := standings.sprt) and test["verdict"]:
                break
    return standings


def failure_warning(number: int, record: Record) -> str:
    """A warning for a game that was forfeited or void because a plugin failed, or else ""."""
    facts = {"number": number + 1, "reason": record.reason}
    if record.result == "*":
        return printable(tr("game {number} is void: {reason}", **facts))
    is_forfeit = as_coded(record.reason).code == FORFEIT.code
    return printable(tr("game {number}: {reason}", **facts)) if is_forfeit else ""


def _check(game: AnyGame, players: Sequence[object], sprt: tuple[float, float] | None) -> None:
    check_is_game(game)
    if not hasattr(game, "id"):
        raise UsageError(f"give {type(game).__name__} an id, as a class attribute")
    if isinstance(players, str) or not isinstance(players, Sequence):
        raise UsageError("a tournament needs a list of two players or more")
    if len(players) < 2:
        raise InputError(tr("the arena needs two players or more"))
    bounds = numbers("sprt", sprt, 2)
    if bounds and not (len(players) == 2 and -1000 < bounds[0] < bounds[1] < 1000):
        raise InputError(
            tr("sprt needs exactly two players, and LOW below HIGH, within 1,000 of zero")
        )


def _checked_names(names: Sequence[str], count: int) -> list[str]:
    given = list(names) if isinstance(names, list | tuple) else []
    if len(given) != count or not all(isinstance(name, str) and clean_name(name) for name in given):
        raise UsageError(f"names is a list of {count} texts, one for each player")
    return list(map(printable, given))


def _default_names(players: Sequence[str | Player], specs: Sequence[str]) -> list[str]:
    """A name for each player. Objects with the same spec may still differ, so they are numbered."""
    return [
        spec if isinstance(player, str) or specs.count(spec) == 1 else f"{spec} #{place}"
        for place, (player, spec) in enumerate(zip(players, specs, strict=True), 1)
    ]


def _spec_of(player: Player) -> str:
    """A spec for a player object: its id, and the options that differ from their defaults."""
    title = check_is_player(player)
    if not isinstance(player, Player):
        raise UsageError(f"make {title} a subclass of boardgames.Player")
    changed = [
        f"{key}={value}"
        for key, option in type(player).options().items()
        if (value := getattr(player, key)) != option.default
    ]
    name = getattr(player, "id", title)
    return f"{name}:{','.join(changed)}" if changed else name


def _prepare(game: AnyGame, players: Sequence[Player]) -> None:
    """Check that the players suit the game, then prepare them, so workers need not each compile."""
    for player in players:
        with blame(title := check_is_player(player)):
            if not player.supports(game):
                raise cannot_play_error(getattr(player, "id", title), game)
            player.validate(game)
    for player in players:
        try:
            with redirect_stdout(sys.stderr), blame(check_is_player(player)):
                player.prepare(game)
        except PluginError as error:  # It will forfeit its games.
            print_error(error)


def _is_installed(game: AnyGame) -> bool:
    return type(game) is shared().games.get(game.id)
