"""What a screen is, and what it may ask of the window around it."""

import time
from abc import ABC, abstractmethod
from functools import partial
from pathlib import Path
from typing import Protocol

from pygame import FRect

from boardgames.core.match import Match
from boardgames.plugins import Registry
from boardgames.session import Setup
from boardgames.storage.library import Entry, Library
from boardgames.storage.settings import Settings
from boardgames.window.ui import widgets
from boardgames.window.ui.controls import Callback, Ui
from boardgames.window.ui.dialogs import Dialogs
from boardgames.window.ui.sound import Sounds


class Host(Protocol):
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
    def resume(self, entry: Entry) -> None: ...
    def open_file(self, path: Path) -> None: ...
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

    def appear(self) -> None:  # noqa: B027
        """Called as it opens, and as a screen above it closes."""

    def hide(self) -> None:  # noqa: B027
        """Called as another screen opens above it."""

    def rest(self) -> None:  # noqa: B027
        """Called as a session opens above it, which needs the processor."""

    def update(self) -> None:  # noqa: B027
        """Called many times a second, under other screens too. It asks for any redraw."""

    def idle(self, seconds: float) -> None:
        """Called between frames. It may return early, if it has news."""
        time.sleep(seconds)

    def close(self) -> None:  # noqa: B027
        """Called as another screen takes its place, or the window closes."""


def mute_button(host: Host, box: FRect) -> None:
    muted = host.settings.get("muted", False)
    toggle = partial(host.remember, "muted", not muted)
    icon, tooltip = ("muted", "Sound on") if muted else ("sound", "Mute")
    widgets.tool(host.ui, "mute", box, toggle, icon, tooltip, "m")
