"""What the screens with a board share: the board beside a panel, and stepping through the moves."""

from functools import partial

from pygame import FRect

from boardgames.core.abilities import Opening
from boardgames.core.colors import is_light
from boardgames.core.game import AnyGame
from boardgames.core.match import History, Match
from boardgames.drawing.frame import is_frameless
from boardgames.storage.pasted import read_pasted
from boardgames.window.board.geometry import Geometry, extent
from boardgames.window.board.painter import BoardPainter
from boardgames.window.board.stage import Stage
from boardgames.window.panels.how_to_play import open_how_to_play
from boardgames.window.panels.keys import toggle_keys
from boardgames.window.panels.move_log import MoveLog
from boardgames.window.panels.settings import open_settings
from boardgames.window.screen import Host, mute_button
from boardgames.window.ui import lists, widgets
from boardgames.window.ui.controls import Callback, Control
from boardgames.window.ui.layout import (
    centred,
    columns,
    cut_bottom,
    cut_left,
    cut_right,
    cut_top,
    inset,
)
from boardgames.window.ui.lists import Entry
from boardgames.window.ui.text_field import read_clipboard, write_clipboard

MARGIN = 20
PANEL_WIDTHS = (296, 350)


class GameView:
    room_for_an_opening = 110

    def __init__(self, host: Host, history: History, flipped: bool, ply: int | None = None) -> None:
        self._host, self.ui = host, host.ui
        self.stage = Stage(history, ply)
        self.flipped = flipped and self.stage.position.view.layout.flips
        self.geometry: Geometry | None = None
        self._log = MoveLog(self.ui, self.go_to)

    @property
    def history(self) -> History:
        return self.stage.history

    @property
    def at_the_end(self) -> bool:
        return self.stage.ply == len(self.history.plies)

    @property
    def sides_downward(self) -> tuple[int, int]:
        """The sides in the order in which they stand beside the board."""
        return (1, 0) if self.stage.position.view.layout.flips and not self.flipped else (0, 1)

    def go_to(self, ply: int) -> None:
        near = abs(ply - self.stage.ply) == 1 and not self.ui.reduced_motion
        self.stage.show(ply, self.ui.now, 0.6 * near)

    def lay_out(self, headroom: float = 0) -> tuple[BoardPainter, FRect]:
        """Returns a painter for the board, and the room for the panel.

        Where pieces fall, `headroom` is kept free above the board.
        """
        ui, layout = self.ui, self.stage.position.view.layout
        room = inset(ui.area, MARGIN)
        across, down = extent(layout)
        board_width = min(room.height * across / down, room.width - MARGIN - PANEL_WIDTHS[0])
        panel_width = min(room.width - MARGIN - board_width, PANEL_WIDTHS[1])
        room = centred(room, board_width + MARGIN + panel_width, room.height)
        board = ui.pixels(cut_left(room, board_width, MARGIN))
        lift = round(headroom * ui.scale) if layout.falls else 0
        self.geometry = Geometry.fit(layout, board, self.flipped, lift=lift)
        if is_light(ui.theme.background) and is_frameless(layout):  # Or it would melt in.
            ui.rounded(inset(ui.units(self.geometry.frame), -2), ui.theme.faint, 8)
        return BoardPainter(ui, self.geometry, self.history.game.sides), room

    def draw_header(self, row: FRect, leave: Callback, menu: list[Entry], title: str = "") -> None:
        ui = self.ui
        back = cut_left(row, 36, 4)
        widgets.tool(ui, "back", back, leave, "back", "Back", "escape")
        more, mute = cut_right(row, 34), cut_right(row, 34)
        if self.stage.position.view.layout.flips:
            flip = partial(setattr, self, "flipped", not self.flipped)
            box = cut_right(row, 34)
            widgets.tool(ui, "flip", box, flip, "flip", "Flip the board", "f")
        mute_button(self._host, mute)
        copy = Entry("copy", "Copy position", self._copy, "ctrl+c")
        settings = Entry("settings", "Settings", partial(open_settings, self._host))
        keys = Entry("keys", "Keys", partial(toggle_keys, self._host), "f1")
        rules = Entry(
            "rules", "How to play", partial(open_how_to_play, self._host, self.history.game)
        )
        lists.menu_button(ui, "more", more, [copy, *menu, rules, settings, keys])
        ui.text(title or self.history.game.title, row, 15.5, bold=True)

    def draw_moves(self, box: FRect) -> None:
        """The log, with buttons to step through it."""
        ui, ply, last = self.ui, self.stage.ply, len(self.history.plies)
        ui.rounded(box, ui.theme.panel, 14)
        room = box.copy()
        row = self._cut_step_row(room)
        if room.height > self.room_for_an_opening and (opening := self.history.opening_at(ply)):
            self._draw_opening(cut_top(room, 50), opening)
        self._draw_log(room)
        steps = (
            ("first", 0, "home", "To the start"),
            ("left", ply - 1, "left", "One move back"),
            ("right", ply + 1, "right", "One move on"),
            ("last", last, "end", "To the end"),
        )
        for (icon, target, key, tooltip), place in zip(steps, columns(row, 4, 2), strict=True):
            go = partial(self.go_to, target) if 0 <= target <= last and target != ply else None
            if last:
                widgets.tool(ui, f"go {icon}", place, go, icon, tooltip, key)
            if last and not go:
                ui.shortcut(ui.redraw, key)  # Or the key would move the focus instead.

    def _cut_step_row(self, room: FRect) -> FRect:
        return inset(cut_bottom(room, 36 * bool(self.history.plies)), 6, 3)

    def _draw_log(self, box: FRect) -> None:
        self._log.draw(box, self.history, self.stage.ply)

    def _draw_opening(self, box: FRect, opening: Opening) -> None:
        """Its family, over its variation."""
        ui, room = self.ui, inset(box, 14, 7)
        ui.fill(FRect(box.left, box.bottom - 1, box.width, 1), ui.theme.border)
        family, _, variation = opening.name.partition(": ")
        is_cut = (
            max(ui.text_width(family, 13, True) + 40, ui.text_width(variation, 12.5)) > room.width
        )
        row = cut_top(room, 18) if variation else room
        ui.text(opening.eco, cut_right(row, 36, 4), 12.5, ui.theme.muted, align="right")
        ui.text(family, row, 13, bold=True)
        ui.text(variation, room, 12.5, ui.theme.muted)
        ui.add(Control("opening", box, tooltip=opening.name if is_cut else "", focusable=False))

    def _copy(self) -> None:
        game, text = self.history.game, self.history.text_at(self.stage.ply)
        packed = text.replace(" ", "")
        write_clipboard(packed if game.split_moves(packed) == text.split() else text)
        self._host.dialogs.notify(
            "The position is copied" if text else "There is no move to copy yet"
        )


def pasted_match(host: Host, game: AnyGame) -> Match:
    """The clipboard's position, list of moves or whole game."""
    return read_pasted(host.registry, game, read_clipboard())
