"""The pygame front end. pygame is imported only when a window opens."""

import os
import sys
from collections.abc import Callable

from boardgames.ai import jit
from boardgames.ai.engine import all_modules
from boardgames.core.errors import NoDisplayError
from boardgames.core.phrase import tr
from boardgames.plugins import Registry
from boardgames.session import Setup

os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
os.environ.setdefault("SDL_WINDOWS_DPI_AWARENESS", "permonitorv2")  # Or Windows blurs it.
os.environ.setdefault("SDL_WINDOWS_DPI_SCALING", "1")
os.environ.setdefault("SDL_VIDEO_X11_WMCLASS", "boardgames")
os.environ.setdefault("SDL_VIDEO_ALLOW_SCREENSAVER", "1")
os.environ.setdefault("SDL_IME_SHOW_UI", "1")  # An input method's list of candidates.
os.environ.setdefault("SDL_MOUSE_FOCUS_CLICKTHROUGH", "1")


def open_window(
    registry: Registry, setup: Setup | None = None, then: Callable[[], None] = lambda: None
) -> None:
    """Run the window, on the launcher or straight in a session, until it is closed.

    `then` is called after the first frame, and may add to the registry.
    """
    hints = ("DISPLAY", "WAYLAND_DISPLAY", "SDL_VIDEODRIVER")
    if sys.platform not in ("win32", "darwin") and not any(map(os.environ.get, hints)):
        raise NoDisplayError(tr("there is no display"))
    from boardgames.window.app import App

    with App(registry) as app:
        if setup:
            app.open_session(setup)
        app.step()  # Show the first frame before any slow work.
        then()
        app.screen.appear()
        app.ui.redraw()
        with jit.compiling_ahead(all_modules(registry)):
            app.run()
