"""Trained models: versioned .npz files, with no pickle."""

import json
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tokenize import TokenError
from typing import Any

import numpy as np

from boardgames.ai.learning.dqn import DeepQ
from boardgames.ai.learning.model import Array, Model
from boardgames.ai.learning.ntuple import NTuple
from boardgames.ai.learning.qtable import QTable
from boardgames.ai.learning.value.model import Value
from boardgames.core.errors import InputError
from boardgames.core.game import AnyGame
from boardgames.core.phrase import tr
from boardgames.core.text import quoted
from boardgames.storage.atomic import Backup, naming, replacing
from boardgames.storage.documents import check_version

FORMAT = "boardgames model"
VERSION = 3
MAX_MEGABYTES = 1_500
MAX_ABOUT_BYTES = 100_000

AGENTS: dict[str, type[Model]] = {kind.id: kind for kind in (QTable, DeepQ, NTuple, Value)}

_DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, ValueError, RuntimeError, MemoryError)


def save(path: Path, agent: Model, backup: Backup | None = None) -> None:
    about = {
        "format": FORMAT,
        "version": agent.version,
        "agent": agent.id,
        "game": agent.game.id,
        "options": agent.game.settings,
        "games": agent.games_played,
    }
    arrays: dict[str, Any] = {"about": np.array(json.dumps(about)), **agent.arrays()}
    with naming(path, "save"), replacing(path, backup) as stream:
        np.savez_compressed(stream, **arrays)


def describe(path: Path, game: AnyGame) -> dict[str, Any]:
    """A model's metadata, checked to be for this game. It reads no weights."""
    with _opened(path) as archive:
        return _about(archive, game)


def load(path: Path, game: AnyGame, seed: int = 0) -> Model:
    with _opened(path) as archive:
        about = _about(archive, game)
        agent = AGENTS[about["agent"]](game, np.random.default_rng([seed, about["games"]]))
        agent.restore({n.removesuffix(".npy"): _array(archive, n) for n in archive.namelist()})
    agent.games_played = about["games"]
    return agent


@contextmanager
def _opened(path: Path) -> Iterator[zipfile.ZipFile]:
    with naming(path):
        try:
            with zipfile.ZipFile(path) as archive:
                if sum(member.file_size for member in archive.infolist()) > MAX_MEGABYTES * 2**20:
                    message = tr("it unpacks to more than {limit:,} MB", limit=MAX_MEGABYTES)
                    raise InputError(message)
                yield archive
        except InputError:
            raise
        except (*_DAMAGE, TokenError, SyntaxError) as error:
            message = tr("it is damaged, or is not a model ({error})", error=error)
            raise InputError(message) from None


def _array(archive: zipfile.ZipFile, name: str) -> Array:
    with archive.open(name) as stream:
        array: Array = np.lib.format.read_array(stream, allow_pickle=False)
    return array


def _about(archive: zipfile.ZipFile, game: AnyGame) -> dict[str, Any]:
    sizes = {member.filename: member.file_size for member in archive.infolist()}
    small = 0 < sizes.get("about.npy", 0) < MAX_ABOUT_BYTES
    about = json.loads(str(_array(archive, "about.npy"))) if small else None
    if not isinstance(about, dict) or about.get("format") != FORMAT:
        raise InputError(tr("it is not a boardgames model"))
    check_version(about.get("version"), VERSION)
    games, options = about.get("games"), about.get("options")
    known = str(about.get("agent")) in AGENTS
    if not (known and type(games) is int and games >= 0 and isinstance(options, dict)):
        raise InputError(tr("it is damaged: its description is not whole"))
    if about.get("game") != game.id:
        message = tr("it was trained for {other}, not {game}")
        raise InputError(message.format(other=quoted(about.get("game")), game=game.id))
    # An option that the game has gained since then had its default.
    options = {name: option.default for name, option in game.options().items()} | options
    if options != game.settings:
        theirs, ours = (
            ", ".join(f"{key}={value}" for key, value in values.items())
            for values in (options, game.settings)
        )
        # Translators: both are options, such as "width=7, height=6".
        message = tr("it was trained for {theirs}, and this game has {ours}")
        raise InputError(message.format(theirs=quoted(theirs, 200), ours=ours))
    return about
