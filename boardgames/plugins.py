"""The hooks, and the registry of what plugins offer through them.

pluggy's own loader stops at the first broken import, one raising hook aborts a whole call, and a
misspelt hook loads silently. So each plugin is loaded, checked and called on its own.
"""

import inspect
import re
import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Callable, Iterable, Mapping
from contextlib import redirect_stdout, suppress
from dataclasses import dataclass
from functools import lru_cache
from importlib.metadata import Distribution, EntryPoint, entry_points
from pathlib import Path
from typing import Any, Protocol, Self

import pluggy

from boardgames.core.errors import InputError, PluginError, blame, describe, error_location
from boardgames.core.formats import FileFormat
from boardgames.core.game import AnyGame, Game, Side
from boardgames.core.match import Match
from boardgames.core.options import read_pairs
from boardgames.core.phrase import tr
from boardgames.core.player import GUEST, HUMAN, Player, cannot_play_error
from boardgames.core.puzzle import PuzzleFormat
from boardgames.core.text import as_text, quoted

PROJECT = "boardgames"
DISTRIBUTION = "boardgames-kit"
ID_PATTERN = re.compile(r"[a-z][a-z0-9_-]{0,39}")
OVERRIDABLE_IDS = {
    ("games", "chess960"),
    ("players", "level"),
    ("commands", "analyse"),
    ("commands", "puzzles"),
    ("puzzle_formats", "epd"),
}
"""Built-in ids added after version 1.0. An existing plugin may use one, and then it wins."""

hookimpl = pluggy.HookimplMarker(PROJECT)
_hookspec = pluggy.HookspecMarker(PROJECT)


@dataclass(frozen=True)
class Command:
    """A subcommand. `configure` adds its arguments; `run` returns the exit status."""

    id: str
    help: str
    configure: Callable[[ArgumentParser], None]
    run: Callable[[Namespace], int]


class Hooks(Protocol):
    """What a plugin may define, each marked with `@hookimpl`."""

    @_hookspec
    def boardgames_games(self) -> Iterable[type[AnyGame]]:
        """Return subclasses of `Game`."""

    @_hookspec
    def boardgames_players(self) -> Iterable[type[Player]]:
        """Return subclasses of `Player`."""

    @_hookspec
    def boardgames_commands(self) -> Iterable[Command]:
        """Return further subcommands of `boardgames`."""

    @_hookspec
    def boardgames_formats(self) -> Iterable[FileFormat]:
        """Return kinds of file that hold games."""

    @_hookspec
    def boardgames_puzzle_formats(self) -> Iterable[PuzzleFormat]:
        """Return kinds of file that hold puzzles."""


@dataclass(frozen=True)
class Skipped:
    """A plugin that was not loaded, and why. `place` is the error's file and line, if known."""

    plugin: str
    reason: str
    place: str = ""

    def __str__(self) -> str:
        return tr("skipped the plugin {plugin}: {reason}", plugin=self.plugin, reason=self.reason)


class Registry:
    """The games, players, commands and file formats that are installed, by id."""

    def __init__(self) -> None:
        self.games: dict[str, type[AnyGame]] = {}
        self.players: dict[str, type[Player]] = {}
        self.commands: dict[str, Command] = {}
        self.formats: dict[str, FileFormat] = {}
        self.puzzle_formats: dict[str, PuzzleFormat] = {}
        self.skipped: list[Skipped] = []
        self.waiting: list[EntryPoint] = []
        """Installed plugins that are not loaded yet."""
        self._origins: dict[tuple[str, str], str] = {("players", HUMAN): DISTRIBUTION}

    @classmethod
    def installed(cls, reserved_commands: Iterable[str] = (), whole: bool = True) -> Self:
        """Load the installed plugins. The built-in ones come first, so that they keep their ids.

        With `whole=False`, the others are not loaded until `load_the_rest` is called.
        """
        registry = cls()
        registry._origins |= {("commands", name): DISTRIBUTION for name in reserved_commands}
        for point in sorted(entry_points(group=PROJECT), key=lambda point: point.name):
            # Test the module first, because reading a package's name takes a millisecond.
            if point.module.partition(".")[0] == PROJECT and _package(point) == DISTRIBUTION:
                registry.add(point.name, point.load, DISTRIBUTION)
            else:
                registry.waiting.append(point)
        if whole:
            registry.load_the_rest()
        return registry

    @property
    def people(self) -> dict[str, str]:
        """The titles of the human players, by spec. A plugin's player may have replaced "guest"."""
        return {HUMAN: tr("A person")} | ({} if GUEST in self.players else {GUEST: tr("A guest")})

    def load_the_rest(self) -> None:
        while self.waiting:
            point = self.waiting.pop(0)
            self.add(point.name, point.load, _package(point))

    def add(self, name: str, load: Callable[[], object], package: str = "") -> None:
        """Register everything that one plugin offers or, if any of it is broken, skip it all."""
        origin = package or name
        item = None
        try:
            with redirect_stdout(sys.stderr):  # Keep a plugin's prints out of our results.
                offered = _collect(load())
            origins = dict(self._origins)
            for kind, item in offered:
                _check(kind, item)
                key = kind, item.id
                if key in origins and not (key in OVERRIDABLE_IDS and origins[key] == DISTRIBUTION):
                    raise PluginError(f"the id '{item.id}' is taken by {origins[key]}")
                origins[key] = origin
        except (Exception, SystemExit) as error:
            label = name if origin == name else f"{name} ({origin})"
            location = error_location(error) or _class_location(item)
            self.skipped.append(Skipped(label, describe(error), location))
            return
        self._origins = origins
        for kind, item in offered:
            getattr(self, kind)[item.id] = item

    def skip_game(self, game_id: str, reason: str) -> None:
        """Leave out a game that loaded, and then turned out to be broken."""
        del self.games[game_id]
        self.skipped.append(Skipped(game_id, reason))

    def origin(self, kind: str, item_id: str) -> str:
        """The package that one of the "games", "players" or "commands" came from."""
        return self._origins[kind, item_id]

    def game(self, game_id: str, options: Mapping[str, object] | None = None) -> AnyGame:
        if game_id not in self.games:
            known = ", ".join(self.games)
            raise InputError(tr("no game is called {id}; try {ids}", id=quoted(game_id), ids=known))
        with blame(self.games[game_id].title):
            return self.games[game_id](**(options or {}))

    def player(
        self, spec: str, game: AnyGame | None, options: Mapping[str, object] | None = None
    ) -> Player:
        """The player for a spec of the form ID or ID:key=value,key=value."""
        player_id = spec.partition(":")[0]
        if spec in self.people:
            raise InputError(tr("a computer player is needed here"))
        if player_id in self.people:
            raise InputError(tr("{id} takes no options", id=player_id))
        if player_id not in self.players:
            known = ", ".join([*self.people, *self.players])
            raise InputError(
                tr("no player is called {id}; try {ids}", id=quoted(player_id), ids=known)
            )
        kind = self.players[player_id]
        with blame(kind.title):
            if game is not None and not kind.supports(game):
                raise cannot_play_error(player_id, game)
            player = kind(**{**split_spec(spec)[1], **(options or {})})
            if game is not None:
                player.validate(game)
            return player

    def offers(self, game: AnyGame) -> dict[str, str]:
        """The titles of the computer players that a person may pick for a game, by spec."""
        offers: dict[str, str] = {}
        for kind in self.players.values():
            try:
                with blame(kind.title):
                    titles = kind.offers(game) if kind.supports(game) else {}
                    offers |= {str(spec): as_text(title) for spec, title in titles.items()}
            except (PluginError, InputError) as error:
                skipped = Skipped(kind.id, str(error))
                if skipped not in self.skipped:
                    self.skipped.append(skipped)
        return offers

    def puzzle_format_of(self, path: Path) -> PuzzleFormat | None:
        """The puzzle format for the file's extension. It looks past ".zst" and " (1).zst"."""
        ending = re.sub(r"( ?\(\d+\))?\.zst$", "", path.name.lower()).rpartition(".")[2]
        if ending in self.formats and ("puzzle_formats", ending) in OVERRIDABLE_IDS:
            return None  # A plugin reads such files as games.
        return self.puzzle_formats.get(ending)

    def player_class(self, spec: str) -> type[Player] | None:
        """The class of the player that a spec names, or None."""
        return self.players.get(spec.partition(":")[0])

    def judge(self, game: AnyGame) -> tuple[str, bool]:
        """The spec of the player that gives hints and reviews, and whether it solves the game."""
        kinds = self._offered_kinds(game)
        spec = max(kinds, key=lambda spec: kinds[spec].strength)
        return spec, kinds[spec].solves is True

    def engines(self, game: AnyGame) -> dict[str, str]:
        """The `offers` that are external programs, such as UCI engines."""
        offers, kinds = self.offers(game), self._offered_kinds(game)
        return {spec: offers[spec] for spec, kind in kinds.items() if kind.starts_programs}

    def analyst(self, game: AnyGame) -> str | None:
        """The spec of the strongest player that can score every move of a game."""
        kinds = self._offered_kinds(game)
        able = [spec for spec, kind in kinds.items() if kind.can_analyse(game)]
        return max(able, key=lambda spec: kinds[spec].strength, default=None)

    def _offered_kinds(self, game: AnyGame) -> dict[str, type[Player]]:
        return {spec: kind for spec in self.offers(game) if (kind := self.player_class(spec))}


_shared: list[Registry] = []


def shared(
    fresh: bool = False, reserved_commands: Iterable[str] = (), whole: bool = True
) -> Registry:
    """This process's registry. It is loaded on the first call, and again if `fresh` is true."""
    if fresh or not _shared:
        _shared[:] = [Registry.installed(reserved_commands, whole)]
    return _shared[0]


def split_spec(spec: str) -> tuple[str, dict[str, str]]:
    """Split a player spec into its id and its options, which stay as text."""
    player_id, _, options = spec.partition(":")
    # A comma ends a value only before another KEY=, so that a path may hold one.
    return player_id, read_pairs(re.split(r",(?=[^,=/\\]+=)", options) if options else [])


def _class_location(item: Any) -> str:
    with suppress(TypeError, OSError):
        return f"{inspect.getsourcefile(item)}:{inspect.getsourcelines(item)[1]}"
    return ""


def _package(point: EntryPoint) -> str:
    return _name_of(point.dist) if point.dist else point.module


@lru_cache(maxsize=1)
def _name_of(distribution: Distribution) -> str:
    """Cached, because the name is read from a file and a package may have many entry points."""
    return distribution.name


def _collect(plugin: object) -> list[tuple[str, Any]]:
    """Call a plugin's hooks. Returns pairs such as ("games", Chess)."""
    for kind, base in (("games", Game), ("players", Player)):
        if inspect.isclass(plugin) and issubclass(plugin, base):
            return [(kind, plugin)]  # A plugin of one game or player needs no hook.
    manager = pluggy.PluginManager(PROJECT)
    manager.add_hookspecs(Hooks)
    manager.register(plugin)
    hooks = [name for name in vars(Hooks) if name.startswith(PROJECT)]
    defined = {caller.name for caller in manager.get_hookcallers(plugin) or ()}
    if unknown := sorted(defined - set(hooks)):
        raise PluginError(f"{unknown[0]} is not a hook; the hooks are {', '.join(hooks)}")
    if unmarked := [name for name in hooks if hasattr(plugin, name) and name not in defined]:
        raise PluginError(f"{unmarked[0]} is not marked with @hookimpl")
    if not defined:
        raise PluginError("it defines no hook")
    return [
        (name.removeprefix(f"{PROJECT}_"), item)
        for name in hooks
        for items in getattr(manager.hook, name)()
        for item in items
    ]


def _check(kind: str, item: Any) -> None:
    """Raise an error if a plugin's game, player, command or format is not usable."""
    if kind in ("games", "players"):
        base = Game if kind == "games" else Player
        if not (inspect.isclass(item) and issubclass(item, base)):
            raise PluginError(f"{item!r} is not a subclass of {base.__name__}")
        if inspect.isabstract(item):
            missing = ", ".join(sorted(item.__abstractmethods__))
            raise PluginError(f"{item.__name__} does not define {missing}")
        if not isinstance(getattr(item, "title", None), str):
            raise PluginError(f"{item.__name__} has no title")
    elif wanted := {"formats": FileFormat, "puzzle_formats": PuzzleFormat}.get(kind):
        if not isinstance(item, wanted):
            raise PluginError(f"{item!r} is not a {wanted.__name__}")
    elif not (isinstance(item, Command) and isinstance(item.help, str)):
        raise PluginError(f"{item!r} is not a Command with a help text")
    if not ID_PATTERN.fullmatch(str(getattr(item, "id", ""))):
        raise PluginError(f"{item!r} needs an id of small letters, digits, - and _")
    if kind == "games":
        if [type(side) for side in item.sides] != [Side, Side]:
            raise PluginError(f"{item.__name__}.sides must be two Side values")
        Match(item()).position.validate_view(playable=False)
    elif kind == "commands":
        item.configure(ArgumentParser())
