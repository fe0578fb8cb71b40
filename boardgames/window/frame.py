"""The operating system's window: opening it, its size, and full screen."""

import os
from contextlib import suppress

import pygame

from boardgames.core.errors import NoDisplayError
from boardgames.core.phrase import tr
from boardgames.window.ui import fonts

TITLE = "Boardgames"
DEFAULT_SIZE = (1180, 780)
SMALLEST_SIZE = (800, 600)


class Frame:
    def __init__(self, size: tuple[int, int] | None, remembered: list[object]) -> None:
        self.window = _open(size, remembered)
        self._opened = self.window.size
        self._windowed: tuple[int, int] | None = None
        """The size to restore after full screen. None while windowed."""

    @property
    def chosen_size(self) -> tuple[int, int] | None:
        """The size that the user has resized it to, if any."""
        size = self._windowed or self.window.size
        return None if size == self._opened else size

    def toggle_full_screen(self) -> None:
        with suppress(pygame.error):
            if size := self._windowed:
                self.window.set_windowed()
                self.window.size, self._windowed = size, None
            else:
                self._windowed = self.window.size
                self.window.set_fullscreen(desktop=True)


def _open(size: tuple[int, int] | None, remembered: list[object]) -> pygame.Window:
    try:
        pygame.display.init()
        driver = pygame.display.get_driver()
        if driver in ("offscreen", "dummy") and os.environ.get("SDL_VIDEODRIVER") != driver:
            raise NoDisplayError(tr("the display cannot be reached"))
        if driver == "x11":  # Pixels go straight to X; OpenGL would cost time and memory.
            os.environ.setdefault("SDL_FRAMEBUFFER_ACCELERATION", "0")
        window = pygame.Window(
            TITLE, size or _fitting_size(remembered), resizable=True, allow_high_dpi=True
        )
    except pygame.error as error:
        raise NoDisplayError(str(error)) from None
    window.minimum_size = SMALLEST_SIZE
    fonts.start()
    return window


def _fitting_size(remembered: list[object]) -> tuple[int, int]:
    """The remembered size, or else the default scaled to suit the screen."""
    across, down = pygame.display.get_desktop_sizes()[0]
    factor = min(
        max(1.0, down * 0.66 / DEFAULT_SIZE[1]),
        across * 0.94 / DEFAULT_SIZE[0],
        down * 0.88 / DEFAULT_SIZE[1],
    )
    width, height = (round(length * factor) for length in DEFAULT_SIZE)
    match remembered:
        case [int(last_width), int(last_height)]:
            width, height = min(last_width, across), min(last_height, down)
    return max(width, SMALLEST_SIZE[0]), max(height, SMALLEST_SIZE[1])
