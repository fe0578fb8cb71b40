"""The base class of screens, and the services that the app gives them."""

import time
from abc import ABC, abstractmethod
from functools import partial
from pathlib import Path
from typing import Protocol

from boardgames.core.game import AnyGame
from boardgames.core.match import Match
from boardgames.core.phrase import tr
from boardgames.jobs.worker import Task
from boardgames.plugins import Registry
from boardgames.session import Setup
from boardgames.storage.library import Entry, Library
from boardgames.storage.settings import Settings
from boardgames.window.ui import widgets
from boardgames.window.ui.controls import Callback, Ui
from boardgames.window.ui.dialogs import Dialogs
from boardgames.window.ui.layout import Area
from boardgames.window.ui.sound import Sounds


class Host(Protocol):
    """The part of `App` that screens use. It keeps them from importing the app."""

    ui: Ui
    dialogs: Dialogs
    registry: Registry
    settings: Settings
    sounds: Sounds
    library: Library

    @property
    def screen(self) -> "Screen": ...

    def show(self, screen: "Screen") -> None: ...
    def push(self, screen: "Screen") -> None: ...
    def back(self) -> None: ...
    def open_launcher(self) -> None: ...
    def open_session(self, setup: Setup, on_top: bool = False) -> None: ...
    def open_board(self, start: Match, flipped: bool = False) -> None: ...
    def open_how_to_play(self, game: AnyGame) -> None: ...
    def resume(self, entry: Entry) -> None: ...
    def open_file(self, path: Path) -> None: ...
    def index_games(self) -> Task[float, None]: ...
    def remember(self, key: str, value: object) -> None: ...
    def unless_unsaved(self, leave: Callback, only_this: bool = False) -> None: ...
    def quit(self) -> None: ...


class Screen(ABC):
    def __init__(self, host: Host) -> None:
        self.host = host
        self.ui = host.ui

    @property
    def unsaved(self) -> bool:
        """Whether closing it would lose a game."""
        return False

    @abstractmethod
    def draw(self) -> None: ...

    def keys(self) -> dict[str, str]:
        """What the keys do on this screen, for F1."""
        return {}

    def appear(self) -> None:  # noqa: B027
        """Called as it opens, and as a screen above it closes."""

    def hide(self) -> None:  # noqa: B027
        """Called as another screen opens above it."""

    def suspend(self) -> None:  # noqa: B027
        """Stop background work, because a game that needs the processor opens above it."""

    def update(self) -> None:  # noqa: B027
        """Called many times a second, even under other screens. Call `ui.redraw` on a change."""

    def idle(self, seconds: float) -> None:
        """Wait between frames. It may return early when there is work to do."""
        time.sleep(seconds)

    def close(self) -> None:  # noqa: B027
        """Called as another screen takes its place, or the window closes."""


def play_sound(host: Host, name: str) -> None:
    if not host.settings.get("muted", False):
        host.sounds.play(name)


def mute_button(host: Host, box: Area) -> None:
    muted = host.settings.get("muted", False)
    toggle = partial(host.remember, "muted", not muted)
    icon, tooltip = ("muted", tr("Sound on")) if muted else ("sound", tr("Mute"))
    widgets.icon_button(host.ui, "mute", box, toggle, icon, tooltip, "m")
