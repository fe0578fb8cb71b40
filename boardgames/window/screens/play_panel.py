"""The panel beside a game in play: its players, status, moves, buttons and menu."""

from functools import partial
from typing import NamedTuple

from pygame import FRect

from boardgames.session.actions import Do
from boardgames.window.panels import players, status
from boardgames.window.screens.file_chooser import choose_file
from boardgames.window.screens.live_game import LiveGame
from boardgames.window.screens.play_commands import PlayCommands
from boardgames.window.ui import widgets
from boardgames.window.ui.controls import Callback
from boardgames.window.ui.layout import centred, columns, cut_bottom, cut_right, cut_top, inset
from boardgames.window.ui.lists import Entry

BUTTON_HEIGHT = 38
RESULT_PAUSE = 0.8
SECONDS_TO_HURRY = 1.2
"""Move now is offered after this long, so that it does not flash by with each quick reply."""


class _Button(NamedTuple):
    id: str
    action: Callback | None
    label: str
    icon: str
    keys: tuple[str, ...] = ()
    tooltip: str = ""


class PlayPanel:
    def __init__(self, screen: LiveGame) -> None:
        self._screen, self._host, self._ui = screen, screen.host, screen.ui
        self._commands = PlayCommands(screen)

    def draw(self, room: FRect) -> None:
        screen, commands = self._screen, self._commands
        ui, now, view = self._ui, screen.now, screen.view
        view.draw_header(cut_top(room, 36, 8), commands.leave, self._menu())
        for side in view.sides_downward:
            card = cut_top(room, players.CARD_HEIGHT, 8)
            players.draw_seat(ui, card, now, view.stage.position, side)
        if ended := now.over and not (view.at_the_end and view.stage.moving(ui.now)):
            widgets.button(ui, "quit", status.draw_ending(ui, room, now), self._host.quit, "Quit")
        else:
            self._draw_status(cut_top(room, 62, 4))
        if now.guests and now.offer is not None:
            status.draw_offer(ui, room, now, *map(screen.may, (Do.ACCEPT, Do.DECLINE, Do.WITHDRAW)))
        screen.input.draw_buttons(room, now.hint.move if now.hint else None)
        if not view.at_the_end:
            left, right = columns(inset(cut_top(room, 48, 8), 0, 3), 2)
            latest = partial(view.go_to, len(now.history.plies))
            branch = None if view.stage.position.outcome or now.guests else commands.play_from_here
            widgets.button(ui, "latest", left, latest, "Back to game", look="accent")
            widgets.button(ui, "play on", right, branch, "Play from here")
        elif ended and now.offer is None:
            # An Enter that was meant for the last move must not sweep the final board away.
            keys = ("enter",) if ui.now > screen.changed_at + RESULT_PAUSE else ()
            again, box = screen.may(Do.REMATCH), cut_top(room, 48, 8)
            label = f"Play level {now.next_level}" if now.next_level else "Play again"
            label = "Offer a rematch" if now.is_remote and now.people else label
            widgets.button(ui, "again", box, again, label, "restart", "accent", keys)
        lower, upper = (columns(cut_bottom(room, BUTTON_HEIGHT, 8), 3, 6) for _ in range(2))
        row = inset(cut_bottom(room, 30, 8), 4, 0) if screen.values else None
        if not now.over:
            screen.typing.draw(room, now.gestures)
        if now.behind:
            ui.text("Not saved yet", cut_bottom(room, 20, 6), 13, ui.theme.warning, True, "center")
        view.draw_moves(room)
        if row and (values := screen.values):
            note = values.task.latest.note if values.task and values.task.latest else ""
            label, change = note or "Show what each move is worth", partial(setattr, values, "on")
            widgets.switch(ui, "values", row, label, values.on, change, ("v",))
        for box, b in zip(upper + lower, self._buttons(ended), strict=True):
            widgets.button(ui, b.id, box, b.action, b.label, b.icon, "plain", b.keys, b.tooltip)

    def _draw_status(self, box: FRect) -> None:
        screen = self._screen
        ui, now, row = self._ui, screen.now, cut_top(box, 26)
        if now.over:
            return
        if screen.session.setup.clock and (now.people or now.guests):
            icon, tooltip = ("play", "Go on") if now.paused else ("pause", "Pause")
            place = centred(cut_right(row, 32), 32, 30)
            widgets.tool(ui, "pause", place, screen.toggle_pause, icon, tooltip, "p")
        hurry, wait = (screen.may(Do.HURRY), screen.changed_at + SECONDS_TO_HURRY - ui.now)
        if hurry and wait < 0:
            place = centred(cut_right(row, 102, 2), 100, 30)
            widgets.button(ui, "move now", place, hurry, "Move now", keys=("g",))
        elif hurry:
            ui.shortcut(hurry, "g")
            ui.redraw(wait + 0.01)
        status.draw_turn(ui, row, now, dots=not hurry or wait >= 0)
        openly = not (now.people or now.guests) or self._host.settings.get("show thinking", False)
        if prompt := screen.input.prompt:
            status.draw_prompt(ui, box, prompt, now)
        else:
            status.draw_thought(ui, box, now, openly)

    def _buttons(self, ended: bool) -> list[_Button]:
        """Two rows of three."""
        screen, commands = self._screen, self._commands
        now, may = screen.now, screen.may
        back = screen.undo if may(Do.UNDO) or screen.input.prompt else None
        undo = _Button("undo", back, "Undo", "undo", ("u", "ctrl+z"))
        redo = _Button("redo", may(Do.REDO), "Redo", "redo", ("r", "ctrl+y", "ctrl+shift+z"))
        restart = partial(commands.unless_playing, "New game", partial(screen.act, Do.RESTART))
        new = _Button("new", may(Do.RESTART) and restart, "New", "restart", ("n",), "New game")
        if ended:
            start = commands.review if now.history.plies else None
            review = _Button("review", start, "Review", "chart")
            menu = _Button("menu", self._host.open_launcher, "Menu", "menu")
            return [
                undo,
                redo,
                review,
                menu,
                _Button("export", commands.export, "Export", "export"),
                new,
            ]
        if now.people or now.guests:
            hint = _Button("hint", may(Do.HINT), "Hint", "bulb", ("h",))
            hint = (
                _Button("links", screen.guests.open, "Links", "phone", ("l",))
                if screen.guests
                else hint
            )
            resign = _Button("resign", may(Do.RESIGN) and commands.ask_to_resign, "Resign", "flag")
            draw = _Button("draw", may(Do.OFFER_DRAW), "Draw", "equal", (), "Offer a draw")
            return [undo, redo, hint, resign, draw, new]
        label, icon = ("Play", "play") if now.paused else ("Pause", "pause")
        pause = _Button("pause", screen.toggle_pause, label, icon, ("space", "p"))
        times = f"{screen.pacing.speed:g}\u00d7"
        speed = _Button("speed", screen.pacing.speed_up, times, "speed", ("x",), "Speed")
        return [undo, redo, new, pause, _Button("step", screen.step, "Step", "step", ("s",)), speed]

    def _menu(self) -> list[Entry]:
        screen, commands = self._screen, self._commands
        studying = [Entry("analyse", "Analyse", commands.analyse)]
        studying += [Entry("review", "Review", commands.review)] if screen.now.history.plies else []
        may_type = screen.now.people and not screen.now.over
        return [
            *([Entry("type", "Type a move", screen.typing.open, "t")] if may_type else []),
            Entry("links", "Links for guests", screen.guests.open)
            if screen.guests
            else Entry("paste", "Paste position", commands.paste, "ctrl+v"),
            Entry("export", "Export game", commands.export, "ctrl+s"),
            Entry("open", "Open file", partial(choose_file, self._host), "ctrl+o"),
            *(studying if screen.now.setup.hints or screen.now.over else []),
        ]
