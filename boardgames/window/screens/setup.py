"""The set-up screen: who plays each side, and the game's options."""

import random
from collections.abc import Sequence
from functools import partial
from typing import Any

from boardgames.core.abilities import Editable, RandomStarts
from boardgames.core.chance import has_chance
from boardgames.core.match import Match
from boardgames.core.phrase import joined, tr, with_detail
from boardgames.core.player import HUMAN
from boardgames.core.record import Record
from boardgames.core.text import printable
from boardgames.session import Setup, take_seats
from boardgames.session.setup import USUAL_PLAYERS, matching_offer
from boardgames.window.board.preview import Preview
from boardgames.window.panels.clock_form import ClockForm
from boardgames.window.panels.game_view import pasted_match
from boardgames.window.panels.opponents import OpponentsForm
from boardgames.window.panels.options_form import GameForm
from boardgames.window.screen import Host, Screen
from boardgames.window.ui import lists, widgets
from boardgames.window.ui.controls import Control
from boardgames.window.ui.key_titles import key_titles
from boardgames.window.ui.layout import Area

AIDS = {"takebacks": tr.in_context("a switch that allows it", "Undo"), "hints": tr("Hints")}
AIDS_OFF = {"takebacks": tr("Undo off"), "hints": tr("Hints off")}
OPTIONS_HEIGHT, MAX_OPTIONS_HEIGHT = 172, 330
"""The first is without the game's own options. Past the second, they scroll."""
DICE_HEIGHT, CLOCK_HEIGHT = 40, 46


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
        self._shows_options = False
        last: dict[str, Any] = host.settings.get(f"setup {game_id}", {})
        options = start.game.settings if start else last.get("options")
        self._form = GameForm(host, game_id, options if isinstance(options, dict) else {})
        specs = _saved_pair(last.get("players"), USUAL_PLAYERS)
        side = _own_side(last)
        names = _saved_names(host)[:: -1 if side else 1]
        if source:
            specs = [self._without_program_options(spec) for spec in source.players]
            names = [n if s == HUMAN else "" for n, s in zip(source.names, specs, strict=True)]
            side = _first_persons_side(specs)
        random_sides = last.get("by lot") is True and not source
        self._players = OpponentsForm(host, self._form.game, specs, names, side, random_sides)
        self._allowed = {name: last.get(name) is not False for name in AIDS}
        self._real_dice = last.get("real dice") is True
        self._clocks = ClockForm(host, last.get("clock"), last.get("second clock"))
        self._follow_game()

    def keys(self) -> dict[str, str]:
        return {"Enter": tr("Start the game"), "Ctrl+V": tr("Start from a copied position")}

    def draw(self) -> None:
        ui = self.ui
        if self._preview.game is not self._form.game:
            self._follow_game()
        game = self._form.game
        room = widgets.page(ui, 1100, 660)
        header = widgets.heading(ui, room, game.title, self.host.back)
        rules = partial(self.host.open_how_to_play, game)
        box = header.cut_right(widgets.button_width(ui, tr("How to play"), "book", 160))
        widgets.button(ui, "rules", box, rules, tr("How to play"), "book")
        right = room.cut_right(min(450, room.width * 0.48), 20)
        start = right.cut_bottom(54, 6)
        sides = right.cut_bottom(64, 4)
        ui.text(tr("Who do you want to play?"), right.cut_top(26, 10), 17, bold=True)
        with lists.scrolled(ui, "form", right, self._players.height) as form:
            self._players.draw(form)
        self._players.draw_sides(sides, self._first_side)
        widgets.main_button(ui, "start", start, self._ask_and_start, tr("Start game"), "play")
        self._draw_game(room)
        ui.shortcut(self._paste, "ctrl+v")

    def _draw_game(self, box: Area) -> None:
        """The board, and beneath it the options, which take its room as they unfold."""
        ui = self.ui
        ui.rounded(box, ui.theme.panel, 18, ui.theme.border)
        room = box.inset(20, 14)
        height = (
            OPTIONS_HEIGHT
            + DICE_HEIGHT * self._may_use_real_dice
            + CLOCK_HEIGHT * self._clock_needs_a_row(room.width)
            + (0 if self._start_match else self._form.height)
        )
        options = (
            room.cut_bottom(min(height, MAX_OPTIONS_HEIGHT), 4) if self._shows_options else None
        )
        self._draw_fold(room.cut_bottom(40, 8))
        if options:
            with lists.scrolled(ui, "options form", options, height) as form:
                self._draw_options(form)
        else:
            words = printable(self._form.game.rules or "")
            lines = len(ui.wrap(words, room.width, 15, 3))
            ui.paragraph(words, room.cut_bottom(22 * lines + 6, 14), 15, align="center")
        room.cut_top(8)
        if self._start_match:
            row = room.cut_top(34, 12)
            place = row.cut_right(widgets.button_width(ui, tr("Reset"), "restart", 100), 8)
            widgets.button(ui, "reset", place, self._reset, tr("Reset"), "restart")
            label = tr("From the earlier game") if self._is_branch else tr("Your own position")
            ui.text(label, row, 15, ui.theme.accent, bold=True)
        self._preview.draw(ui, room)

    def _draw_fold(self, row: Area) -> None:
        """The Options bar. While they are folded, it says which are not the usual ones."""
        ui = self.ui
        ui.fill(Area(row.left, row.top - 2, row.width, 1), ui.theme.border)
        color = ui.theme.accent if ui.hovered == "options" else ui.theme.text
        widgets.focus_ring(ui, "options", row)
        ui.add(Control("options", row.copy(), self._toggle_options))
        ui.icon("sliders", row.cut_left(24, 8).center, color)
        ui.icon("down" if self._shows_options else "fold", row.cut_right(24, 8).center, color)
        row.cut_left(ui.text(tr("Options"), row, 15, color, bold=True), 14)
        if not self._shows_options:
            ui.text(self._summary(), row.move(0, 1), 13, ui.theme.muted)

    def _toggle_options(self) -> None:
        self._shows_options = not self._shows_options
        self.ui.ignore_double_click()

    def _summary(self) -> str:
        game = self._form.game
        changes = [
            with_detail(printable(option.label), printable(game.settings[name]))
            for name, option in game.options().items()
            if game.settings[name] != option.default
        ]
        controls = dict.fromkeys(self._clocks.controls)
        # Translators: {control} is minutes and increment, such as 5+3.
        changes += [tr("Clock {control}", control=control) for control in controls]
        changes += [label for name, label in AIDS_OFF.items() if not self._allowed[name]]
        changes += [tr("Real dice")] if self._uses_real_dice else []
        # Translators: there is room for about 40 letters.
        return joined("  ·  ", changes) or tr("Your name and side, a clock, and more")

    def _draw_options(self, room: Area) -> None:
        ui = self.ui
        self._players.draw_options(room.cut_top(62, 10), self._clocks.controls.reverse)
        if not self._start_match:
            self._form.draw(room.cut_top(self._form.height))
        has_own_row = self._clock_needs_a_row(room.width)
        clock = room.cut_top(42, CLOCK_HEIGHT - 42).move(0, 4) if has_own_row else None
        row = room.cut_top(42, 12).move(0, 4)
        for name, width in reversed(self._aid_widths().items()):
            switch = partial(self._allowed.__setitem__, name)
            box = row.cut_right(width, 16)
            widgets.switch(ui, name, box, AIDS[name], self._allowed[name], switch)
        self._clocks.draw(clock or row, self._players.names)
        if self._may_use_real_dice:
            box, switch = room.cut_top(DICE_HEIGHT), partial(setattr, self, "_real_dice")
            label = tr("We roll real dice, and enter them")
            widgets.switch(ui, "real dice", box, label, self._real_dice, switch)
        self._draw_ways_to_start(room.cut_top(38).move(0, 4))

    def _aid_widths(self) -> dict[str, float]:
        offered = (name for name in AIDS if name != "hints" or not self._players.has_guest)
        return {name: self.ui.text_width(AIDS[name], 14.5) + 54 for name in offered}

    def _clock_needs_a_row(self, width: float) -> bool:
        """Whether its choice is too long to stand beside the switches, even on two lines."""
        beside = width - sum(each + 16 for each in self._aid_widths().values())
        return lists.select_width(self.ui, self._clocks.title(self._players.names)) > 1.35 * beside

    @property
    def _may_use_real_dice(self) -> bool:
        return has_chance(self._form.game) and self._players.are_both_here

    @property
    def _uses_real_dice(self) -> bool:
        return self._real_dice and self._may_use_real_dice

    def _draw_ways_to_start(self, row: Area) -> None:
        paste_tip = joined("  ", [tr("Start from a copied position"), key_titles("(Ctrl+V)")])
        ways = [
            ("paste", self._paste, tr("Paste"), "file", paste_tip),
            ("analyse", self._analyse, tr("Analyse"), "search", tr("Open an analysis board")),
        ]
        if isinstance(self._form.game, Editable):
            ways.insert(1, ("edit", self._edit, tr("Edit"), "pen", tr("Set up a position")))
        boxes = row.columns_for([self.ui.text_width(way[2], 14.5, True) + 42 for way in ways])
        for (name, action, label, icon, tip), box in zip(ways, boxes, strict=True):
            widgets.button(self.ui, name, box, action, label, icon, "quiet", tooltip=tip)

    def _without_program_options(self, spec: str) -> str:
        """Drop the options of a player that starts a program: a file must not choose those."""
        kind = self.host.registry.player_class(spec)
        offers = self.host.registry.offers(self._form.game)
        return matching_offer(spec, offers) if kind and kind.starts_programs else spec

    def _follow_game(self) -> None:
        game = self._form.game
        example = game.random_start(random.Random(0)) if isinstance(game, RandomStarts) else None
        start = self._start_match or Match(game, example)
        self._preview = Preview(game, start)
        self._first_side = None if start.position.chances else start.turn
        self._players.follow(game)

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
        self._is_branch = self._shows_options = False
        self._follow_game()

    def _reset(self) -> None:
        self._start_match = None
        self._follow_game()

    def _ask_and_start(self) -> None:
        self._players.follow(self._form.commit())
        if person := self._players.match_me:
            person.ask_once(self._start)
        else:
            self._start()

    def _start(self) -> None:
        host, players, game = self.host, self._players, self._form.game
        first, second = players.commit()
        seats = take_seats(
            host.registry, game, (first.spec, second.spec), (first.name, second.name)
        )
        order = random.choice((1, -1)) if players.random_sides else 1
        clock, second_clock = self._clocks.controls[::order] or (None, None)
        setup = Setup(
            game,
            seats if order == 1 else (seats[1], seats[0]),
            takebacks=self._allowed["takebacks"],
            clock=clock,
            hints=self._allowed["hints"],
            second_clock=second_clock,
            first_level=players.match_me.first_level if players.match_me else None,
            real_dice=self._uses_real_dice,
        )
        setup = setup.starting_at(self._start_match) if self._start_match else setup
        if self._source:
            host.back()
        else:
            choices = {
                "players": [first.spec, second.spec],
                "options": game.settings,
                "own side": players.own_side,
                "by lot": players.random_sides,
                **({"real dice": True} if self._real_dice else {}),
            }
            clocks = zip(("clock", "second clock"), map(str, self._clocks.controls), strict=False)
            host.remember(f"setup {game.id}", choices | dict(clocks) | self._allowed)
            host.remember("names", players.typed_names)
            host.remember("last game", game.id)
        host.open_session(setup, on_top=bool(self._source))


def remember_computer(host: Host, game_id: str, spec: str) -> None:
    """Make a player the opponent that the set-up screen offers next, if that is a computer."""
    last: dict[str, Any] = host.settings.get(f"setup {game_id}", {})
    specs = _saved_pair(last.get("players"), USUAL_PLAYERS)
    if specs.count(HUMAN) == 1:
        players = [each if each in host.registry.people else spec for each in specs]
        host.remember(f"setup {game_id}", last | {"players": players})


def own_name(host: Host) -> str:
    """The name that the user last played under."""
    return _saved_names(host)[0]


def _saved_names(host: Host) -> list[str]:
    """The user's name and then the friend's. They are saved in the order of the last game."""
    last: dict[str, Any] = host.settings.get(f"setup {host.settings.get('last game', '')}", {})
    names = _saved_pair(host.settings.get("names", []), ("", ""))
    return names[:: -1 if _own_side(last) else 1]


def _own_side(choices: dict[str, Any]) -> int:
    """The user's side in a game's saved choices. Earlier versions did not save it."""
    usual = _first_persons_side(_saved_pair(choices.get("players"), USUAL_PLAYERS))
    return int(choices.get("own side", usual) == 1)


def _first_persons_side(specs: Sequence[str]) -> int:
    return specs.index(HUMAN) if HUMAN in specs else 0


def _saved_pair(value: object, default: tuple[str, str]) -> list[str]:
    """A saved pair of strings, or the default if the settings hold anything else."""
    is_pair = isinstance(value, list) and [type(item) for item in value] == [str, str]
    return value if is_pair and isinstance(value, list) else list(default)
