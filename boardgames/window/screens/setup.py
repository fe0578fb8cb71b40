"""The set-up screen: who plays each side, and the game's options."""

import random
from contextlib import suppress
from functools import partial
from typing import Any

from boardgames.core.abilities import Editable
from boardgames.core.errors import InputError
from boardgames.core.match import Match
from boardgames.core.player import GUEST, HUMAN
from boardgames.core.record import Record
from boardgames.core.text import clean_name
from boardgames.session import Setup, take_seats
from boardgames.session.setup import USUAL_PLAYERS, matching_offer, usual_name
from boardgames.window.board.preview import Preview
from boardgames.window.panels.clock_form import ClockForm
from boardgames.window.panels.common_dialogs import open_how_to_play
from boardgames.window.panels.game_view import pasted_match
from boardgames.window.panels.options_form import GameForm
from boardgames.window.panels.seat_card import SeatCard
from boardgames.window.screen import Host, Screen
from boardgames.window.ui import lists, widgets
from boardgames.window.ui.layout import Area

AIDS = {"takebacks": "Undo", "hints": "Hints"}


class SetupScreen(Screen):
    def __init__(
        self, host: Host, game_id: str, start: Match | None = None, source: Record | None = None
    ) -> None:
        """With `start`, the game continues from that match, and its options cannot change.

        `source` is the saved game that `start` comes from. Its players are filled in.
        """
        super().__init__(host)
        self._start_match = start
        self._source = source
        self._is_branch = bool(source)
        last: dict[str, Any] = host.settings.get(f"setup {game_id}", {})
        options = start.game.settings if start else last.get("options")
        self._form = GameForm(host, game_id, options if isinstance(options, dict) else {})
        specs = _saved_pair(last.get("players"), USUAL_PLAYERS)
        names = _saved_pair(host.settings.get("names", []), ("", ""))
        if source:
            specs = [self._without_program_options(spec) for spec in source.players]
            names = [n if s == HUMAN else "" for n, s in zip(source.names, specs, strict=True)]
        self._seats = [SeatCard(host, self._form.game, s, specs[s], names[s]) for s in (0, 1)]
        self._allowed = {name: last.get(name) is not False for name in AIDS}
        self._clocks = ClockForm(host, last.get("clock"), last.get("second clock"))
        self._random_sides = last.get("by lot") is True and not source
        self._known: list[str] = []
        with suppress(InputError):
            self._known = host.library.names()
        self._follow_game()

    def draw(self) -> None:
        ui = self.ui
        if self._preview.game is not self._form.game:
            self._follow_game()
        game = self._form.game
        room = widgets.page(ui, 1040, 640)
        header = widgets.heading(ui, room, game.title, self.host.back)
        rules = partial(open_how_to_play, self.host, game)
        widgets.button(ui, "rules", header.cut_right(150), rules, "How to play", "book", "quiet")
        form = room.cut_right(450, 24)
        self._draw_start(room)

        start = form.cut_bottom(54, 10)
        window = form.inset(-12, -4)
        height = sum(seat.height + 12 for seat in self._seats) + 56
        height += 0 if self._start_match else self._form.height
        form.top -= lists.scrolling(ui, "form", window, height)
        with ui.clipped(window):
            first = len(ui.controls)
            self._draw_form(form)
        for control in ui.controls[first:]:
            if ui.shows_focus(control.id):
                lists.reveal(ui, "form", window, control.whole.inset(-6))
        widgets.main_button(ui, "start", start, self._start, "Start game", "play")

    def _draw_start(self, box: Area) -> None:
        ui = self.ui
        ui.rounded(box, ui.theme.panel, 18, ui.theme.border)
        room = box.inset(24)
        self._draw_ways_to_start(room.cut_bottom(24, 10).move(0, 8).inset(-10, -6))
        if self._start_match:
            row = room.cut_top(34, 12)
            widgets.button(ui, "reset", row.cut_right(100, 8), self._reset, "Reset", "restart")
            label = "From the earlier game" if self._is_branch else "Your own position"
            ui.text(label, row, 15, ui.theme.accent, bold=True)
        ui.paragraph(str(self._form.game.rules or ""), room.cut_bottom(66, 14), 15, align="center")
        self._preview.draw(ui, room)

    def _draw_ways_to_start(self, row: Area) -> None:
        can_edit = isinstance(self._form.game, Editable)
        ways = [
            ("paste", self._paste, "Paste", "file", ("ctrl+v",), "Paste a position"),
            *([("edit", self._edit, "Edit", "pen", (), "Edit the position")] if can_edit else []),
            ("analyse", self._analyse, "Analyse", "search", (), "Open an analysis board"),
        ]
        boxes = row.centred(min(row.width, 120 * len(ways)), row.height).columns(len(ways), 4)
        for (name, action, label, icon, keys, tip), box in zip(ways, boxes, strict=True):
            widgets.button(self.ui, name, box, action, label, icon, "quiet", keys, tip)

    def _draw_form(self, room: Area) -> None:
        ui = self.ui
        names = self._names()
        tops = []
        for seat in self._seats:
            is_first = seat.side == self._first_side and not self._random_sides
            remark = "moves first" if is_first else ""
            box = room.cut_top(seat.height, 12)
            other = names[1 - seat.side]
            known = [name for name in self._known if name != other]
            tops.append(seat.draw(box, remark, other, known, self._random_sides))
        box = tops[0].cut_right(160)
        toggle = partial(setattr, self, "_random_sides")
        widgets.switch(ui, "by lot", box, "Random sides", self._random_sides, toggle)
        if not self._random_sides:
            box = tops[1].cut_right(132)
            widgets.button(ui, "swap", box, self._swap, "Swap sides", "flip", "quiet")
        if not self._start_match:
            self._form.draw(room.cut_top(self._form.height))
        row = room.cut_top(44).move(0, 4)
        self._clocks.draw(row.cut_left(222, 22), names)
        offers = [seat.offer for seat in self._seats]
        has_guest = GUEST in offers and GUEST in self.host.registry.people
        for name, label in AIDS.items():
            if name == "hints" and has_guest:
                continue
            box = row.cut_left(ui.text_width(label, 14.5) + 54, 22)
            switch = partial(self._allowed.__setitem__, name)
            widgets.switch(ui, name, box, label, self._allowed[name], switch)

    def _names(self) -> list[str]:
        specs = self._seats[0].offer, self._seats[1].offer
        names = []
        for seat in self._seats:
            typed = clean_name(seat.name.text) if seat.offer == HUMAN else ""
            is_person = seat.offer in self.host.registry.people
            names.append((typed or usual_name(specs, seat.side)) if is_person else seat.title)
        return names

    def _without_program_options(self, spec: str) -> str:
        """Drop the options of a player that starts a program: a file must not choose those."""
        kind = self.host.registry.player_class(spec)
        offers = self.host.registry.offers(self._form.game)
        return matching_offer(spec, offers) if kind and kind.starts_programs else spec

    def _follow_game(self) -> None:
        game = self._form.game
        start = self._start_match or Match(game)
        self._preview = Preview(game, start)
        self._first_side = start.turn
        for seat in self._seats:
            seat.follow(game)

    def _paste(self) -> None:
        self._start_at(pasted_match(self.host, self._form.commit()))

    def _edit(self) -> None:
        from boardgames.window.screens.editor import EditorScreen

        start = self._start_match or Match(self._form.commit())
        self.host.push(EditorScreen(self.host, start.position, self._start_at))

    def _analyse(self) -> None:
        self.host.open_board(self._start_match or Match(self._form.commit()))

    def _start_at(self, start: Match) -> None:
        self._start_match = start
        self._is_branch = False
        self._follow_game()

    def _reset(self) -> None:
        self._start_match = None
        self._follow_game()

    def _swap(self) -> None:
        (first, _), (second, _) = (seat.commit() for seat in self._seats)
        self._seats = [
            SeatCard(self.host, self._form.game, 1 - seat.side, spec, seat.name.text)
            for seat, spec in ((self._seats[1], second), (self._seats[0], first))
        ]
        self._clocks.controls.reverse()

    def _start(self) -> None:
        host = self.host
        game = self._form.commit()
        (first, first_name), (second, second_name) = (seat.commit() for seat in self._seats)
        seats = take_seats(host.registry, game, (first, second), (first_name, second_name))
        order = random.choice((1, -1)) if self._random_sides else 1
        clock, second_clock = self._clocks.controls[::order] or (None, None)
        seats = seats if order == 1 else (seats[1], seats[0])
        takebacks, hints = self._allowed["takebacks"], self._allowed["hints"]
        setup = Setup(
            game, seats, takebacks=takebacks, clock=clock, hints=hints, second_clock=second_clock
        )
        setup = setup.starting_at(self._start_match) if self._start_match else setup
        if self._source:
            host.back()
        else:
            choices = {
                "players": [first, second],
                "options": game.settings,
                "by lot": self._random_sides,
            }
            clocks = zip(("clock", "second clock"), map(str, self._clocks.controls), strict=False)
            host.remember(f"setup {game.id}", choices | dict(clocks) | self._allowed)
            host.remember("names", [seat.name.text for seat in self._seats])
            host.remember("last game", game.id)
        host.open_session(setup, on_top=bool(self._source))


def own_name(host: Host, game_id: str) -> str:
    """The name that a person last played under."""
    names = _saved_pair(host.settings.get("names", []), ("", ""))
    last: dict[str, Any] = host.settings.get(f"setup {host.settings.get('last game', game_id)}", {})
    specs = _saved_pair(last.get("players"), USUAL_PLAYERS)
    people = [name for name, spec in zip(names, specs, strict=True) if spec == HUMAN]
    return next(filter(None, people + names), "")


def _saved_pair(value: object, default: tuple[str, str]) -> list[str]:
    """A saved pair of strings, or the default if the settings hold anything else."""
    is_pair = isinstance(value, list) and [type(item) for item in value] == [str, str]
    return value if is_pair and isinstance(value, list) else list(default)
