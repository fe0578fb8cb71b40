"""The set-up screen: who plays each side, and the game's options."""

import random
from contextlib import suppress
from functools import partial
from typing import Any

from pygame import FRect

from boardgames.core.abilities import Editable
from boardgames.core.errors import InputError
from boardgames.core.match import Match
from boardgames.core.player import GUEST, HUMAN
from boardgames.core.record import Record
from boardgames.core.text import clean_name
from boardgames.session import Setup, take_seats
from boardgames.session.setup import USUAL_PLAYERS, offer_behind, usual_name
from boardgames.window.board.preview import Preview
from boardgames.window.panels.clock_form import ClockForm
from boardgames.window.panels.game_view import pasted_match
from boardgames.window.panels.how_to_play import open_how_to_play
from boardgames.window.panels.options_form import GameForm
from boardgames.window.panels.seat_card import SeatCard
from boardgames.window.screen import Host, Screen
from boardgames.window.ui import lists, widgets
from boardgames.window.ui.layout import (
    centred,
    columns,
    cut_bottom,
    cut_left,
    cut_right,
    cut_top,
    inset,
)

ALLOWANCES = {"takebacks": "Undo", "hints": "Hints"}


class SetupScreen(Screen):
    def __init__(
        self, host: Host, game_id: str, start: Match | None = None, source: Record | None = None
    ) -> None:
        """The game begins at the end of `start`, if there is one. Its options are then settled.

        If that is from a stored game, the `source`, its players sit down again.
        """
        super().__init__(host)
        self._opening, self._source, self._is_branch = start, source, bool(source)
        last: dict[str, Any] = host.settings.get(f"setup {game_id}", {})
        options = start.game.settings if start else last.get("options")
        self._form = GameForm(host, game_id, options if isinstance(options, dict) else {})
        specs = _two_texts(last.get("players"), list(USUAL_PLAYERS))
        names = _two_texts(host.settings.get("names", []), ["", ""])
        if source:
            specs = [self._harmless(spec) for spec in source.players]
            names = [n if s == HUMAN else "" for n, s in zip(source.names, specs, strict=True)]
        self._seats = [SeatCard(host, self._form.game, s, specs[s], names[s]) for s in (0, 1)]
        self._allowed = {name: last.get(name) is not False for name in ALLOWANCES}
        self._clocks = ClockForm(host, last.get("clock"), last.get("second clock"))
        self._by_lot = last.get("by lot") is True and not source
        self._known: list[str] = []
        with suppress(InputError):
            self._known = host.library.names()
        self._follow_game()

    def draw(self) -> None:
        ui = self.ui
        if self._preview.game is not self._form.game:
            self._follow_game()
        game = self._form.game
        room = centred(ui.area, min(ui.area.width - 72, 1040), min(ui.area.height - 56, 640))
        header = widgets.heading(ui, room, game.title, self.host.back)
        rules = partial(open_how_to_play, self.host, game)
        widgets.button(ui, "rules", cut_right(header, 150), rules, "How to play", "book", "quiet")
        form = cut_right(room, 450, 24)
        self._draw_start(room)

        start = cut_bottom(form, 54, 10)
        window = inset(form, -12, -4)
        height = sum(seat.height + 12 for seat in self._seats) + 56
        height += 0 if self._opening else self._form.height
        form.top -= lists.scrolling(ui, "form", window, height)
        with ui.clipped(window):
            first = len(ui.controls)
            self._draw_form(form)
        for control in ui.controls[first:]:
            if ui.shows_focus(control.id):
                lists.reveal(ui, "form", window, inset(control.whole, -6))
        widgets.button(ui, "start", start, self._start, "Start game", "play", "accent", ("enter",))

    def _draw_start(self, box: FRect) -> None:
        ui = self.ui
        ui.rounded(box, ui.theme.panel, 18, ui.theme.border)
        room = inset(box, 24)
        self._draw_ways_to_start(inset(cut_bottom(room, 24, 10).move(0, 8), -10, -6))
        if self._opening:
            row = cut_top(room, 34, 12)
            widgets.button(ui, "reset", cut_right(row, 100, 8), self._reset, "Reset", "restart")
            label = "From the earlier game" if self._is_branch else "Your own position"
            ui.text(label, row, 15, ui.theme.accent, bold=True)
        ui.paragraph(str(self._form.game.rules or ""), cut_bottom(room, 66, 14), 15, align="center")
        self._preview.draw(ui, room)

    def _draw_ways_to_start(self, row: FRect) -> None:
        can_edit = isinstance(self._form.game, Editable)
        ways = [
            ("paste", self._paste, "Paste", "file", ("ctrl+v",), "Paste a position"),
            *([("edit", self._edit, "Edit", "pen", (), "Edit the position")] if can_edit else []),
            ("analyse", self._analyse, "Analyse", "search", (), "Open an analysis board"),
        ]
        boxes = columns(centred(row, min(row.width, 120 * len(ways)), row.height), len(ways), 4)
        for (name, action, label, icon, keys, tip), box in zip(ways, boxes, strict=True):
            widgets.button(self.ui, name, box, action, label, icon, "quiet", keys, tip)

    def _draw_form(self, room: FRect) -> None:
        ui = self.ui
        names, tops = self._names(), []
        for seat in self._seats:
            remark = "moves first" if seat.side == self._first_side and not self._by_lot else ""
            box, other = cut_top(room, seat.height, 12), names[1 - seat.side]
            known = [name for name in self._known if name != other]
            tops.append(seat.draw(box, remark, other, known, self._by_lot))
        by_lot = partial(setattr, self, "_by_lot")
        widgets.switch(ui, "by lot", cut_right(tops[0], 140), "Sides by lot", self._by_lot, by_lot)
        if not self._by_lot:
            box = cut_right(tops[1], 132)
            widgets.button(ui, "swap", box, self._swap, "Swap sides", "flip", "quiet")
        if not self._opening:
            self._form.draw(cut_top(room, self._form.height))
        row = cut_top(room, 44).move(0, 4)
        self._clocks.draw(cut_left(row, 222, 22), names)
        has_guest = (
            any(seat.offer == GUEST for seat in self._seats) and GUEST in self.host.registry.people
        )
        for name, label in ALLOWANCES.items():
            if name == "hints" and has_guest:
                continue
            box = cut_left(row, ui.text_width(label, 14.5) + 54, 22)
            switch = partial(self._allowed.__setitem__, name)
            widgets.switch(ui, name, box, label, self._allowed[name], switch)

    def _names(self) -> list[str]:
        specs = self._seats[0].offer, self._seats[1].offer
        return [
            (
                clean_name(seat.name.text if seat.offer == HUMAN else "")
                or usual_name(specs, seat.side)
            )
            if seat.offer in self.host.registry.people
            else seat.title
            for seat in self._seats
        ]

    def _harmless(self, spec: str) -> str:
        """A file must not choose the options of a program that is to be started."""
        kind, offers = self.host.registry.kind_of(spec), self.host.registry.offers(self._form.game)
        return offer_behind(spec, offers) if kind and kind.starts_programs else spec

    def _follow_game(self) -> None:
        game = self._form.game
        start = self._opening or Match(game)
        self._preview, self._first_side = Preview(game, start), start.turn
        for seat in self._seats:
            seat.follow(game)

    def _paste(self) -> None:
        self._start_at(pasted_match(self.host, self._form.commit()))

    def _edit(self) -> None:
        from boardgames.window.screens.editor import EditorScreen

        start = self._opening or Match(self._form.commit())
        self.host.push(EditorScreen(self.host, start.position, self._start_at))

    def _analyse(self) -> None:
        self.host.open_board(self._opening or Match(self._form.commit()))

    def _start_at(self, start: Match) -> None:
        self._opening, self._is_branch = start, False
        self._follow_game()

    def _reset(self) -> None:
        self._opening = None
        self._follow_game()

    def _swap(self) -> None:
        (first, _), (second, _) = (seat.commit() for seat in self._seats)
        self._seats = [
            SeatCard(self.host, self._form.game, 1 - seat.side, spec, seat.name.text)
            for seat, spec in ((self._seats[1], second), (self._seats[0], first))
        ]
        self._clocks.controls.reverse()

    def _start(self) -> None:
        host, game = self.host, self._form.commit()
        (first, first_name), (second, second_name) = (seat.commit() for seat in self._seats)
        seats = take_seats(host.registry, game, (first, second), (first_name, second_name))
        way = random.choice((1, -1)) if self._by_lot else 1
        clock, second_clock = self._clocks.controls[::way] or (None, None)
        seats = seats if way == 1 else (seats[1], seats[0])
        takebacks, hints = self._allowed["takebacks"], self._allowed["hints"]
        setup = Setup(
            game, seats, takebacks=takebacks, clock=clock, hints=hints, second_clock=second_clock
        )
        setup = setup.starting_at(self._opening) if self._opening else setup
        if self._source:
            host.back()
        else:
            choices = {"players": [first, second], "options": game.settings, "by lot": self._by_lot}
            clocks = zip(("clock", "second clock"), map(str, self._clocks.controls), strict=False)
            host.remember(f"setup {game.id}", choices | dict(clocks) | self._allowed)
            host.remember("names", [seat.name.text for seat in self._seats])
            host.remember("last game", game.id)
        host.open_session(setup, on_top=bool(self._source))


def own_name(host: Host, game_id: str) -> str:
    """The name that a person last played under."""
    names = _two_texts(host.settings.get("names", []), ["", ""])
    last: dict[str, Any] = host.settings.get(f"setup {host.settings.get('last game', game_id)}", {})
    specs = _two_texts(last.get("players"), list(USUAL_PLAYERS))
    people = [name for name, spec in zip(names, specs, strict=True) if spec == HUMAN]
    return next(filter(None, people + names), "")


def _two_texts(value: object, default: list[str]) -> list[str]:
    sound = isinstance(value, list) and [type(item) for item in value] == [str, str]
    return list(value) if sound and isinstance(value, list) else list(default)
