"""The window and its loop."""

import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Self

import pygame
from pygame.event import Event

from boardgames import languages
from boardgames.core.errors import InputError, PluginError, blame
from boardgames.core.game import AnyGame
from boardgames.core.language import ENGLISH
from boardgames.core.match import Match
from boardgames.core.phrase import all_of, tr
from boardgames.drawing.theme import DARK, LIGHT
from boardgames.jobs.worker import Task, Worker
from boardgames.plugins import Registry
from boardgames.session import Session, Setup, programs_to_confirm, resumed
from boardgames.storage.library import Entry, Library
from boardgames.storage.schema import BRIEF_TIMEOUT
from boardgames.storage.settings import Settings
from boardgames.window.board import art
from boardgames.window.frame import Frame
from boardgames.window.panels.common_dialogs import BOARD_COLORS, toggle_keys
from boardgames.window.screen import Screen
from boardgames.window.screens.launcher import Launcher
from boardgames.window.ui import fonts, surfaces
from boardgames.window.ui.controls import Callback, Ui, key_name
from boardgames.window.ui.dialogs import Dialogs
from boardgames.window.ui.sound import Sounds

FRAME_SECONDS = 1 / 60
ICON_SIZE = 128
KEY_REPEAT_MS = (400, 35)
"""The delay before a held key repeats, and the interval after that."""

_INPUT_EVENTS = (pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP, pygame.KEYDOWN, pygame.TEXTINPUT)


class App:
    """The event loop and the stack of open screens. Screens know it as their `Host`."""

    def __init__(
        self,
        registry: Registry,
        size: tuple[int, int] | None = None,
        clock: Callable[[], float] | None = None,
    ) -> None:
        self.registry = registry
        self.settings = Settings()
        self._repairs: list[str] = []
        self.library = Library(timeout=BRIEF_TIMEOUT, tell=self._repairs.append)
        self.sounds = Sounds()
        self.running = True
        self._clock = clock or time.monotonic
        self._session_clock = clock
        self._indexing: Task[float, None] | None = None
        self._typing: bool | None = None
        self.frame = Frame(size, self.settings.get("window size", []))
        self.window = self.frame.window
        self.ui = Ui(self.window.get_surface(), DARK)
        self.ui.now = self._clock()
        self.dialogs = Dialogs(self.ui)
        self._size = (0, 0)
        self._fit()
        self.window.set_icon(art.logo(ICON_SIZE))
        self._screens: list[Screen] = []
        self._apply_settings()
        self._apply_language()
        self.open_launcher()
        if self.settings.problem:
            self.dialogs.notify(self.settings.problem)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        if size := self.frame.chosen_size:
            self.remember("window size", list(size))
        self.window.hide()
        self._close_screens()
        if self._indexing:
            self._indexing.close()
        self.library.close()
        self.window.destroy()
        pygame.quit()

    def run(self) -> None:
        while self.running:
            started = time.monotonic()
            self.step()
            # Not pygame's `event.wait`, which wakes every millisecond.
            self.screen.idle(max(0.001, FRAME_SECONDS - (time.monotonic() - started)))

    def step(self) -> bool:
        """Handle events, and draw a frame if one is due. Returns whether it drew one."""
        ui = self.ui
        ui.now = self._clock()
        for event in pygame.event.get():
            self._fit()
            if event.type in _INPUT_EVENTS:  # Drawing brings the controls up to date.
                self._draw()
            self._guarded(partial(self._handle, event))
        if self._indexing:
            self._indexing.poll()
        for screen in tuple(self._screens):
            self._guarded(screen.update)
        if self._repairs and not self.dialogs.current:
            self.dialogs.tell(tr("Your library was repaired"), self._repairs.pop(0))
        if ui.next_frame > ui.now:
            return False
        self._fit()
        self._draw()
        self.window.flip()
        return True

    @property
    def screen(self) -> Screen:
        return self._screens[-1]

    def show(self, screen: Screen) -> None:
        """Close all open screens, and open this one."""
        self._close_screens()
        self.push(screen)

    def push(self, screen: Screen) -> None:
        """Open a screen on top of the current one. `back` closes it again."""
        if self._screens:
            self.screen.hide()
        self._screens.append(screen)
        self._appear()

    def back(self) -> None:
        self._screens.pop().close()
        self._screens = self._screens or [Launcher(self)]
        self._appear()

    def open_launcher(self) -> None:
        self.unless_unsaved(lambda: self.show(Launcher(self)))

    def open_session(self, setup: Setup, on_top: bool = False) -> None:
        """Start a game. With `on_top`, the current screens stay open beneath it."""
        from boardgames.window.screens.play import PlayScreen

        def screen() -> Screen:
            session = Session(self.registry, setup, self._session_clock)
            try:
                return PlayScreen(self, session)
            except BaseException:
                session.close()
                raise

        def start() -> None:
            if on_top:
                for below in self._screens:
                    below.suspend()
                self.push(screen())
            else:
                self.unless_unsaved(lambda: self.show(screen()))

        if programs := programs_to_confirm(self.registry, setup) if setup.resumption else []:
            detail = tr("This game is played by {programs}", programs=all_of(programs))
            self.dialogs.ask(tr("Start a program?"), detail, tr("Start it"), start, tr("Cancel"))
        else:
            start()

    def resume(self, entry: Entry) -> None:
        self.screen.appear()  # Another program may have changed the game.
        self.open_session(resumed(self.registry, self.library, entry.id))

    def open_board(self, start: Match, flipped: bool = False) -> None:
        from boardgames.window.screens.analysis import open_board

        open_board(self, start, flipped)

    def open_how_to_play(self, game: AnyGame) -> None:
        from boardgames.window.screens.how_to_play import HowToPlayScreen

        self.push(HowToPlayScreen(self, game))

    def open_file(self, path: Path) -> None:
        from boardgames.window.screens.importing import open_file

        open_file(self, path)

    def index_games(self) -> Task[float, None]:
        """Bring the explorer's index up to date in the background, whatever screen is open."""
        from boardgames.practice.indexing import index_library

        if self._indexing:
            self._indexing.close()
        self._indexing = Worker(once=True).start(index_library)
        return self._indexing

    def remember(self, key: str, value: object) -> None:
        """Save a setting, and apply it."""
        self._guarded(partial(self.settings.set, key, value))
        self._apply_settings()
        if key == languages.SETTING:
            self._apply_language()

    def unless_unsaved(self, leave: Callback, only_this: bool = False) -> None:
        """Call `leave`, but ask first if that could lose a game."""
        if any(screen.unsaved for screen in (self._screens[-1:] if only_this else self._screens)):
            detail = tr("It is not saved yet, so it may be lost.")
            self.dialogs.ask(tr("Leave this game?"), detail, tr("Leave"), leave)
        else:
            leave()

    def quit(self) -> None:
        self.unless_unsaved(partial(setattr, self, "running", False))

    def _appear(self) -> None:
        self.dialogs.current = None
        self.ui.reset(self._clock())
        self._guarded(self.screen.appear)

    def _apply_settings(self) -> None:
        self.ui.theme = LIGHT if self.settings.get("light theme", False) else DARK
        self.ui.reduced_motion = self.settings.get("reduced motion", False)
        self.ui.board_colors = self.settings.get(BOARD_COLORS, "")

    def _apply_language(self) -> None:
        language = languages.chosen(self.settings.get(languages.SETTING, ""), self.dialogs.notify)
        if not fonts.can_show(languages.own_name(language)):
            name, language = languages.english_name(language), ENGLISH
            self.dialogs.notify(
                f"No font for {name} is installed, so this is in English."
                " Install one, such as Noto Sans, and start again."
            )
        self.ui.language = language

    def _close_screens(self) -> None:
        while self._screens:
            self._screens.pop().close()

    def _guarded(self, action: Callback) -> None:
        """Run an action. Bad input or a faulty plugin gives a notice instead of a crash."""
        try:
            action()
        except (InputError, PluginError) as error:
            self.dialogs.notify(str(error))

    def _fit(self) -> None:
        surface = self.window.get_surface()
        if surface.size != self._size or surface is not self.ui.surface:
            self._size = surface.size
            surfaces.cache.reset(surface.width * surface.height)
            self.ui.attach(surface)
            self.ui.redraw()

    def _handle(self, event: Event) -> None:
        ui = self.ui
        if event.type in (pygame.MOUSEMOTION, pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP):
            # On a high-DPI display, mouse positions are in points, not pixels.
            units = ui.area.width / self.window.size[0]
            ui.move_mouse((event.pos[0] * units, event.pos[1] * units))
        match event.type:
            case pygame.QUIT | pygame.WINDOWCLOSE:
                self.quit()
            case pygame.MOUSEBUTTONDOWN if event.button == pygame.BUTTON_LEFT:
                self.dialogs.notice_until = 0.0
                ui.press()
            case pygame.MOUSEBUTTONUP if event.button == pygame.BUTTON_LEFT:
                ui.release()
            case pygame.MOUSEBUTTONDOWN if event.button == pygame.BUTTON_RIGHT:
                ui.press_right()
            case pygame.MOUSEBUTTONUP if event.button == pygame.BUTTON_RIGHT:
                ui.release_right()
            case pygame.MOUSEWHEEL:
                ui.scroll(event.y)
            case pygame.WINDOWLEAVE if not ui.pressed:
                ui.move_mouse((-1, -1))
            case pygame.KEYDOWN if key_name(event) == "ctrl+q":
                self.quit()
            case pygame.KEYDOWN if key_name(event) == "f1":
                toggle_keys(self)
            case pygame.KEYDOWN if key_name(event) == "f11":
                self.frame.toggle_full_screen()
            case pygame.KEYDOWN:
                ui.press_key(key_name(event))
            case pygame.TEXTINPUT:
                ui.type_text(event.text)
            case pygame.TEXTEDITING:
                ui.composition = event.text
            case pygame.DROPFILE:
                self.open_file(Path(event.file))
        ui.redraw()

    def _draw(self) -> None:
        self.ui.frame(self._draw_screen)
        self._update_text_input()

    def _draw_screen(self) -> None:
        self.ui.figurines = None  # A screen with a board sets them.
        try:
            with blame("Drawing this screen"):
                self.screen.draw()
        except (InputError, PluginError) as error:  # Leave the screen that a plugin broke.
            if not isinstance(self.screen, Launcher):
                self.back()
            self.dialogs.notify(str(error))
        self.dialogs.draw()

    def _update_text_input(self) -> None:
        ui = self.ui
        focused = ui.find(ui.focus)
        if ui.caret:  # An input method puts its candidates beside this.
            points = self.window.size[0] / ui.area.width
            pygame.key.set_text_input_rect(pygame.Rect([points * length for length in ui.caret]))
        typing = bool(focused and focused.on_text)
        if typing != self._typing:  # Keys repeat only in text: a held key must not play twice.
            self._typing = typing
            ui.composition = ""
            pygame.key.set_repeat(*(KEY_REPEAT_MS if typing else (0,)))
            (pygame.key.start_text_input if typing else pygame.key.stop_text_input)()
