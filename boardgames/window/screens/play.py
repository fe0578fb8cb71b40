"""The play screen: the board, and the panel with the players, status, moves and buttons."""

from collections.abc import Mapping
from functools import partial

from boardgames.core.abilities import MovesInParts
from boardgames.core.chance import has_chance
from boardgames.core.game import Notation
from boardgames.core.gesture import Gesture
from boardgames.core.phrase import joined, number, tr
from boardgames.session.actions import Do
from boardgames.session.scale import neighbours, seat_at
from boardgames.window.board.confetti import draw_confetti
from boardgames.window.board.move_marker import mark_move
from boardgames.window.board.premove import premove_gestures
from boardgames.window.board.shapes import draw_shapes
from boardgames.window.board.values import HEADROOM
from boardgames.window.panels import players, status
from boardgames.window.panels.departures import DeparturesPanel
from boardgames.window.panels.game_view import STEPPING_KEYS
from boardgames.window.screens.file_chooser import choose_file
from boardgames.window.screens.live_game import LiveGame
from boardgames.window.ui import widgets
from boardgames.window.ui.controls import Callback
from boardgames.window.ui.layout import Area
from boardgames.window.ui.lists import MenuItem
from boardgames.wording import shown_name

BUTTON_HEIGHT = 38
RESULT_PAUSE = 0.8
"""Enter starts no rematch this soon after the end, since it may be meant for the last move."""
SECONDS_TO_HURRY = 1.2
"""Move now is offered after this long, so that it does not flash by with each quick reply."""


class PlayScreen(LiveGame):
    _departures: DeparturesPanel | None = None

    def keys(self) -> dict[str, str]:
        snapshot, setup = self.snapshot, self.snapshot.setup
        has_people = bool(snapshot.people)
        has_computer = any(not side.seat.is_person for side in snapshot.sides)
        keys = [
            ("U, R", tr("Undo, redo"), setup.takebacks),
            ("T", tr("Type a move"), has_people),
            ("H", tr("Hint"), has_people and setup.hints),
            ("V", tr("Show what each move is worth"), self.values),
            ("G", tr("Make the computer move now"), has_computer),
            ("P", tr("Pause"), setup.clock and (has_people or self.guests)),
            ("Space, S, X", tr("Pause, step, speed"), not (has_people or self.guests)),
            ("L", tr("Links for guests"), self.guests),
            ("N", tr("New game"), True),
            (tr("Right-drag"), tr("Draw an arrow or a circle"), True),
            ("Ctrl+C, V", tr("Copy or paste a position"), True),
            ("Ctrl+S", tr("Export the game"), True),
            ("M", tr("Mute"), True),
        ]
        own = {key: meaning for key, meaning, applies in keys if applies}
        return self.view.keys() | STEPPING_KEYS | own

    def draw(self) -> None:
        ui, snapshot, stage = self.ui, self.snapshot, self.view.stage
        painter, room = self.view.lay_out(HEADROOM if self.values and self.values.on else 0)
        geometry = painter.geometry
        still = not stage.moving(ui.now)
        ready = snapshot.gestures and still and self.view.at_the_end
        may_premove = len(snapshot.people) == 1 and not (snapshot.over or snapshot.paused)
        is_plain = not (has_chance(snapshot.game) or isinstance(snapshot.game, MovesInParts))
        if may_premove and is_plain and self.view.at_the_end and not ready:
            self.input.offer_premove(self._find_premoves)
        else:
            self.input.offer(stage.position if ready else None)
        self.input.draw(painter, stage.sprites(ui, geometry), stage.marks(ui.now))
        if ready and snapshot.hint:
            mark_move(painter, stage.position, snapshot.hint.move)
        draw_shapes(ui, painter, self.shapes, partial(setattr, self, "shapes"))
        if self.values and still:
            self.values.draw(ui, geometry, stage.position)
        if snapshot.paused and (snapshot.people or snapshot.guests) and not snapshot.over:
            ui.rounded(board := ui.units(geometry.frame), "#03071490", 8)
            go_on = board.centred(max(190, ui.text_width(tr("Go on"), 17, True) + 70), 54)
            widgets.button(ui, "go on", go_on, self.toggle_pause, tr("Go on"), "play", "accent")
        self._draw_panel(room)
        self.input.add_shortcuts()
        if not snapshot.over:
            self.typing.add_shortcuts()
        draw_confetti(ui, ui.units(geometry.frame), ui.now - self._won_at)

    def _find_premoves(self) -> Mapping[Notation, Gesture]:
        snapshot = self.snapshot
        is_timed = bool(snapshot.setup.clock)
        if snapshot.gestures:  # It is already our turn, but the last move is still being animated.
            gestures = snapshot.gestures.items()
            return {move: each for move, each in gestures if len(each.steps) > 1 or is_timed}
        return premove_gestures(snapshot.position, snapshot.people[0], single_steps=is_timed)

    def _draw_panel(self, room: Area) -> None:
        ui, snapshot, view = self.ui, self.snapshot, self.view
        view.draw_header(room, self.leave, self._menu())
        for side in view.sides_downward:
            card = room.cut_top(players.CARD_HEIGHT, 8)
            players.draw_seat(ui, card, snapshot, self.input.shown or view.stage.position, side)
        if ended := snapshot.over and not (view.at_the_end and view.stage.moving(ui.now)):
            status.draw_ending(ui, room, snapshot)
        else:
            self._draw_status(room)
        if snapshot.guests and snapshot.offer is not None:
            status.draw_offer(ui, room, snapshot, self.may)
        if ended:
            self._draw_ways_on(room)
            self._draw_departures(room)
        else:
            values = self.values.labels(view.stage.position) if self.values else {}
            self.input.draw_buttons(room, snapshot.hint.move if snapshot.hint else None, values)
            self._draw_buttons(room)
            self._draw_values_switch(room)
        if not view.at_the_end:
            left, right = room.cut_top(42, 8).columns(2, 6)
            latest = partial(view.go_to, len(snapshot.history.plies))
            branch = None if view.stage.position.outcome or snapshot.guests else self.play_from_here
            style: widgets.Style = "plain" if ended else "accent"
            labels = tr("Back to game"), tr("Play from here")
            widgets.button(ui, "latest", left, latest, labels[0], style=style, among=labels)
            widgets.button(ui, "play on", right, branch, labels[1], among=labels)
        if not snapshot.over:
            self.typing.draw(room, snapshot.gestures)
        if snapshot.unsaved:
            ui.text(
                tr("Not saved yet"), room.cut_bottom(20, 6), 13, ui.theme.warning, True, "center"
            )
        view.draw_moves(room)

    def _draw_values_switch(self, room: Area) -> None:
        if values := self.values:
            note = values.task.latest.note if values.task and values.task.latest else ""
            label = note or tr("Show what each move is worth")
            row, toggle = room.cut_bottom(30, 8).inset(4, -3), partial(setattr, values, "on")
            widgets.switch(self.ui, "values", row, label, values.on, toggle, ("v",))

    def _draw_ways_on(self, room: Area) -> None:
        """After the end: another game, against this opponent or another, and a review."""
        ui, snapshot = self.ui, self.snapshot
        if snapshot.offer is None:
            keys = ("enter", "n") if ui.now > self.changed_at + RESULT_PAUSE else ("n",)
            is_new = snapshot.next_level not in (None, self.computer_level)
            label = (
                tr("Play level {level}", level=snapshot.next_level) if is_new else tr("Play again")
            )
            label = tr("Offer a rematch") if snapshot.is_remote and snapshot.people else label
            again = self.may(Do.REMATCH)
            widgets.button(
                ui, "again", room.cut_top(48, 6), again, label, "restart", "accent", keys
            )
        if level := self.computer_level:
            self._draw_other_levels(room.cut_top(42, 6), level)
        review = self.review if snapshot.history.plies else None
        widgets.button(ui, "review", room.cut_top(42, 8), review, tr("Review the game"), "chart")

    def _draw_other_levels(self, row: Area, level: int) -> None:
        ways = (
            ("gentler", tr.in_context("an opponent", "Gentler"), "lower"),
            ("stronger", tr.in_context("an opponent", "Stronger"), "up"),
        )
        labels = [label for _, label, _ in ways]
        for (control_id, label, icon), other, box in zip(
            ways, neighbours(level), row.columns(2, 6), strict=True
        ):
            play = partial(self.play_level, other) if other else None
            name = seat_at(self.host.registry, self.snapshot.game, other).name if other else ""
            tip = name and tr.in_context("play against", "Play {name}", name=shown_name(name))
            widgets.button(self.ui, control_id, box, play, label, icon, tooltip=tip, among=labels)

    def _draw_departures(self, room: Area) -> None:
        """For the person here or, if there are two, for the first."""
        snapshot, known, people = self.snapshot, self._departures, self.snapshot.people
        if people:
            if not known or known.history.positions[-1] is not snapshot.position:
                known = DeparturesPanel(self.host, snapshot.history, people[0], len(people) == 1)
            known.draw(room, self.view.go_to)
            self._departures = known

    def _draw_status(self, room: Area) -> None:
        ui, snapshot, box = self.ui, self.snapshot, room.cut_top(62, 4)
        if snapshot.over:
            return
        row = box.cut_top(26)
        has_people = snapshot.people or snapshot.guests
        if self.session.setup.clock and has_people:
            icon, tooltip = ("play", tr("Go on")) if snapshot.paused else ("pause", tr("Pause"))
            place = row.cut_right(32).centred(32, 30)
            widgets.icon_button(ui, "pause", place, self.toggle_pause, icon, tooltip, "p")
        hurry = self.may(Do.HURRY)
        wait = self.changed_at + SECONDS_TO_HURRY - ui.now
        if hurry and wait < 0:
            # Translators: tells the computer to stop thinking. Keep it short.
            label = tr("Move now")
            width = max(100, ui.text_width(label, 14.5, True) + 16)
            place = row.cut_right(width + 2, 2).centred(width, 30)
            widgets.button(ui, "move now", place, hurry, label, keys=("g",))
        elif hurry:
            ui.shortcut(hurry, "g")
            ui.redraw(wait + 0.01)
        status.draw_turn(ui, row, snapshot, dots=not hurry or wait >= 0)
        if prompt := self.input.prompt:
            room.cut_top(status.draw_prompt(ui, box, prompt, self.input.progress, snapshot))
        else:
            show_search = not has_people or self.host.settings.get("show thinking", False)
            room.cut_top(status.draw_thought(ui, box, snapshot, show_search))

    def _draw_buttons(self, room: Area) -> None:
        """Two rows at the bottom of `room`, with the buttons that suit these players."""
        snapshot, may = self.snapshot, self.may
        is_watched = not (snapshot.people or snapshot.guests)
        buttons: list[widgets.Button] = []

        def add(
            name: str, action: Callback | None, label: str, icon: str, *keys: str, tip: str = ""
        ) -> None:
            buttons.append(widgets.Button(name, action, label, icon, keys, tip))

        restart = partial(self.confirm_restart, tr("New game"), partial(self.act, Do.RESTART))
        new = may(Do.RESTART) and restart
        undo = self.undo if may(Do.UNDO) or self.input.is_half_made else None
        # Translators: this and the buttons beside it have room for about 12 letters each.
        add("undo", undo, tr("Undo"), "undo", "u", "ctrl+z")
        add("redo", may(Do.REDO), tr("Redo"), "redo", "r", "ctrl+y", "ctrl+shift+z")
        if not is_watched:
            if self.guests:
                add("links", self.guests.open, tr("Links"), "phone", "l")
            else:
                add("hint", may(Do.HINT), tr("Hint"), "bulb", "h")
            add("resign", may(Do.RESIGN) and self.ask_to_resign, tr("Resign"), "flag")
            if snapshot.game.has_draws:
                label = tr.in_context("a button: offer a draw", "Draw")
                add("draw", may(Do.OFFER_DRAW), label, "equal", tip=tr("Offer a draw"))
        add(
            "new",
            new,
            tr.in_context("a button: new game", "New"),
            "restart",
            "n",
            tip=tr("New game"),
        )
        if is_watched:
            go_on = tr.in_context("a verb: go on after a pause", "Play")
            label, icon = (go_on, "play") if snapshot.paused else (tr("Pause"), "pause")
            add("pause", self.toggle_pause, label, icon, "space", "p")
            add("step", self.step, tr.in_context("a button: play one move", "Step"), "step", "s")
            speed = joined("", [number(self.pacing.speed, "g"), "\N{MULTIPLICATION SIGN}"])
            add("speed", self.pacing.speed_up, speed, "speed", "x", tip=tr("Speed"))
        lower, upper = room.cut_bottom(BUTTON_HEIGHT, 6), room.cut_bottom(BUTTON_HEIGHT, 8)
        widgets.buttons(self.ui, upper.columns(3, 6) + lower.columns(len(buttons) - 3, 6), buttons)

    def _menu(self) -> list[MenuItem]:
        items = []
        if self.snapshot.people and not self.snapshot.over:
            items.append(MenuItem("type", tr("Type a move"), self.typing.open, "t"))
        if self.snapshot.over and self.may(Do.UNDO):
            items.append(MenuItem("undo", tr("Undo"), self.undo, "u"))
            self.ui.shortcut(self.undo, "ctrl+z")
        if self.guests:
            items.append(MenuItem("links", tr("Links for guests"), self.guests.open))
        else:
            items.append(MenuItem("paste", tr("Paste position"), self.paste, "ctrl+v"))
        items.append(MenuItem("export", tr("Export game"), self.export, "ctrl+s"))
        items.append(MenuItem("open", tr("Open file"), partial(choose_file, self.host), "ctrl+o"))
        if self.snapshot.setup.hints or self.snapshot.over:
            items.append(MenuItem("analyse", tr("Analyse"), self.analyse))
            if self.snapshot.history.plies and not self.snapshot.over:
                items.append(MenuItem("review", tr.in_context("a verb", "Review"), self.review))
        return items
