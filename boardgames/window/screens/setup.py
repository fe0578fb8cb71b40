"""The set-up screen: who plays each side, and the game's options."""

from functools import partial
from typing import Any

from pygame import FRect

from boardgames.core.clock import TimeControl
from boardgames.core.match import Match
from boardgames.core.player import HUMAN
from boardgames.table import Setup, take_seats
from boardgames.table.setup import USUAL_PLAYERS
from boardgames.window import art, lists, widgets
from boardgames.window.game_view import pasted_match
from boardgames.window.layout import (
    centred,
    columns,
    cut_bottom,
    cut_left,
    cut_right,
    cut_top,
    inset,
)
from boardgames.window.options_form import OptionsForm
from boardgames.window.preview import Preview
from boardgames.window.screen import Host, Screen
from boardgames.window.text_field import TextField

SIDE_HEIGHT = 108
CLOCKS = {"": "No clock"} | {
    f"{minutes}+{seconds}": f"{minutes} min" + f" + {seconds} s a move" * bool(seconds)
    for minutes, seconds in ((1, 0), (3, 0), (3, 2), (5, 0), (5, 3), (10, 0), (15, 10), (30, 20))
}


class SetupScreen(Screen):
    def __init__(self, host: Host, game_id: str, start: Match | None = None) -> None:
        """The game begins at the end of `start`, if there is one. Its options are then settled."""
        super().__init__(host)
        self._opening = start
        last: dict[str, Any] = host.settings.get(f"setup {game_id}", {})
        options = start.game.settings if start else last.get("options")
        self._form = OptionsForm(host, game_id, options if isinstance(options, dict) else {})
        self._specs = _two_texts(last.get("players"), list(USUAL_PLAYERS))
        self._names = [
            TextField(name) for name in _two_texts(host.settings.get("names", []), ["", ""])
        ]
        self._takebacks = last.get("takebacks") is not False
        self._clock = str(last.get("clock")) if str(last.get("clock")) in CLOCKS else ""
        self._follow_game()

    def draw(self) -> None:
        ui = self.ui
        if self._preview.game is not self._form.game:
            self._follow_game()
        game = self._form.game
        room = centred(ui.area, min(ui.area.width - 72, 1040), min(ui.area.height - 56, 640))
        paste = cut_right(widgets.heading(ui, room, game.title, self.host.back), 140)
        widgets.button(ui, "paste", paste, self._paste, "Paste position", "", "quiet", ("ctrl+v",))
        form = cut_right(room, 450, 24)

        ui.rounded(room, ui.theme.panel, 18, ui.theme.border)
        room = inset(room, 24)
        ui.paragraph(game.rules, cut_bottom(room, 66, 14), 15, align="center")
        self._preview.draw(ui, room)

        start = cut_bottom(form, 54, 10)
        window = inset(form, -12, -4)
        height = 2 * (SIDE_HEIGHT + 12) + self._form.height * (not self._opening) + 56
        form.top -= lists.scrolling(ui, "form", window, height)
        with ui.clipped(window):
            first = len(ui.controls)
            self._draw_form(form)
        for control in ui.controls[first:]:
            if ui.shows_focus(control.id):
                lists.reveal(ui, "form", window, inset(control.whole, -6))
        widgets.button(ui, "start", start, self._start, "Start game", "play", "accent", ("enter",))

    def _draw_form(self, room: FRect) -> None:
        ui = self.ui
        for side in (0, 1):
            self._draw_side(side, cut_top(room, SIDE_HEIGHT, 12))
        if not self._opening:
            self._form.draw(cut_top(room, self._form.height))
        clock, takebacks = columns(cut_top(room, 44).move(0, 4), 2, 24)
        lists.select(ui, "clock", clock, CLOCKS, self._clock, partial(setattr, self, "_clock"))
        change = partial(setattr, self, "_takebacks")
        widgets.switch(ui, "takebacks", takebacks, "Allow takebacks", self._takebacks, change)

    def _draw_side(self, side: int, box: FRect) -> None:
        ui, theme, game = self.ui, self.ui.theme, self._form.game
        ui.rounded(box, theme.panel, 14, theme.border)
        room = inset(box, 14, 12)
        row = cut_top(room, 32, 10)
        ui.picture(art.badge(game.sides, side, ui.px(32)), cut_left(row, 32, 8).center)
        if side == 1:
            swap = cut_right(row, 132)
            widgets.button(ui, "swap", swap, self._swap, "Swap sides", "flip", "quiet")
        cut_left(row, ui.text(game.sides[side].name, row, 17, bold=True), 10)
        if side == self._first_side:
            ui.text("moves first", row.move(0, 1), 13, theme.muted)
        who, detail = columns(room, 2, 10)
        spec = self._specs[side]
        change = partial(self._specs.__setitem__, side)
        lists.select(ui, f"player {side}", who, self._titles, spec, change, self._notes)
        if spec == HUMAN:
            self._names[side].draw(ui, f"name {side}", detail, "Name")
        else:
            lines = len(ui.lines(self._notes[spec], detail.width, 13, 2))
            ui.paragraph(self._notes[spec], centred(detail, detail.width, 19 * max(lines, 1)), 13)

    def _follow_game(self) -> None:
        """Who can play may depend on the options."""
        game, registry = self._form.game, self.host.registry
        self._preview = Preview(game, self._opening)
        self._first_side = (self._opening or Match(game)).turn
        self._titles = {HUMAN: "A person"} | registry.offers(game)
        self._notes = {
            spec: kind.description if (kind := registry.kind_of(spec)) else ""
            for spec in self._titles
        }
        self._notes[HUMAN] = "You or a friend, at this computer"
        for side, usual in enumerate(USUAL_PLAYERS):
            if self._specs[side] not in self._titles:
                self._specs[side] = usual if usual in self._titles else HUMAN

    def _paste(self) -> None:
        self._opening = pasted_match(self._form.commit())
        self._follow_game()

    def _swap(self) -> None:
        self._specs.reverse()
        self._names.reverse()

    def _start(self) -> None:
        host, game = self.host, self._form.commit()
        specs = self._specs[0], self._specs[1]
        first, second = (
            field.text if spec == HUMAN else ""
            for field, spec in zip(self._names, specs, strict=True)
        )
        seats = take_seats(host.registry, game, specs, (first, second))
        choices = {"players": list(specs), "options": game.settings, "takebacks": self._takebacks}
        host.remember(f"setup {game.id}", choices | {"clock": self._clock})
        host.remember("names", [field.text for field in self._names])
        host.remember("last game", game.id)
        clock = TimeControl.read(self._clock) if self._clock else None
        setup = Setup(game, seats, takebacks=self._takebacks, clock=clock)
        host.open_table(setup.starting_at(self._opening) if self._opening else setup)


def _two_texts(value: object, default: list[str]) -> list[str]:
    sound = isinstance(value, list) and [type(item) for item in value] == [str, str]
    return list(value) if sound and isinstance(value, list) else list(default)
