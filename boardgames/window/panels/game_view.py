"""What the screens with a board share: the board beside a panel, and stepping through the moves."""

from functools import partial

from boardgames.core.abilities import Figurines, Opening
from boardgames.core.colors import is_light
from boardgames.core.game import AnyGame
from boardgames.core.match import History, Match
from boardgames.core.phrase import tr
from boardgames.drawing.colorings import recolored
from boardgames.drawing.frame import is_frameless
from boardgames.storage.pasted import read_pasted
from boardgames.window.board.geometry import Geometry, extent
from boardgames.window.board.painter import BoardPainter
from boardgames.window.board.stage import Stage
from boardgames.window.panels.common_dialogs import FIGURINES, open_settings, toggle_keys
from boardgames.window.panels.move_list import MoveList
from boardgames.window.screen import Host, mute_button
from boardgames.window.ui import fonts, lists, widgets
from boardgames.window.ui.controls import Callback, Control
from boardgames.window.ui.layout import Area
from boardgames.window.ui.lists import MenuItem
from boardgames.window.ui.text_field import read_clipboard, write_clipboard

MARGIN = 20
PANEL_WIDTHS = (296, 350)
WIDE_PANEL_WIDTHS = (540, 700)
"""The least and the most."""
LEAST_BOARD = 0.92
"""The share of its full width that the board keeps beside a wide panel."""
STEP_PACE = 0.6
"""Stepping through moves is animated faster than playing them."""
STEPPING_KEYS = {
    "Left, Right": tr("Step through the moves"),
    "Home, End": tr("Go to the start or the end"),
}


class GameView:
    room_for_an_opening = 110
    """The opening's name is shown only if the move list is taller than this."""

    def __init__(self, host: Host, history: History, flipped: bool, ply: int | None = None) -> None:
        self._host = host
        self.ui = host.ui
        self.stage = Stage(history, ply)
        self.flipped = flipped and self.stage.position.view.layout.flips
        self.geometry: Geometry | None = None
        self._move_list = MoveList(self.ui, self.go_to)

    @property
    def history(self) -> History:
        return self.stage.history

    @property
    def at_the_end(self) -> bool:
        return self.stage.ply == len(self.history.plies)

    @property
    def sides_downward(self) -> tuple[int, int]:
        """The side at the top of the board, then the one at the bottom."""
        return (1, 0) if self.stage.position.view.layout.flips and not self.flipped else (0, 1)

    def go_to(self, ply: int) -> None:
        near = abs(ply - self.stage.ply) == 1 and not self.ui.reduced_motion
        self.stage.show(ply, self.ui.now, STEP_PACE if near else 0)

    def show_latest(self, history: History, dropped: bool = False) -> None:
        """Follow a game that has gone on, or been taken back."""
        self.stage.history = history
        self.stage.show(
            len(history.plies), self.ui.now, 0 if self.ui.reduced_motion else 1, dropped
        )
        self.ui.redraw()

    def lay_out(self, headroom: float = 0, two_columns: bool = False) -> tuple[BoardPainter, Area]:
        """Returns a painter for the board, and the room for the panel.

        Where pieces fall, `headroom` is kept free above the board. With `two_columns`, the panel
        is wide enough for them if that costs the board little.
        """
        ui, game = self.ui, self.history.game
        if isinstance(game, Figurines) and self._host.settings.get(FIGURINES, False):
            fonts.add_drawings(game.figurines())
            ui.figurines = game.with_figurines
        layout = recolored(self.stage.position.view.layout, ui.board_colors)
        room = ui.area.inset(MARGIN)
        across, down = extent(layout)
        full_width = room.height * across / down
        least, most = PANEL_WIDTHS
        if two_columns and room.width - MARGIN - WIDE_PANEL_WIDTHS[0] >= LEAST_BOARD * full_width:
            least, most = WIDE_PANEL_WIDTHS
        board_width = min(full_width, room.width - MARGIN - least)
        panel_width = min(room.width - MARGIN - board_width, most)
        room = room.centred(board_width + MARGIN + panel_width, room.height)
        board = ui.pixels(room.cut_left(board_width, MARGIN))
        lift = round(headroom * ui.scale) if layout.falls else 0
        self.geometry = Geometry.fit(layout, board, self.flipped, lift=lift)
        if is_light(ui.theme.background) and is_frameless(layout):  # It needs an edge to show.
            ui.rounded(ui.units(self.geometry.frame).inset(-2), ui.theme.faint, 8)
        return BoardPainter(ui, self.geometry, self.history.game.sides), room

    def keys(self) -> dict[str, str]:
        """The keys of this game's board."""
        start = self.history.positions[0]
        own = sorted({step.key for each in start.gestures.values() for step in each.steps} - {""})
        keys = {}
        if own:
            span = tr.in_context("a range of keys", "{first} to {last}", first=own[0], last=own[-1])
            keys[span if len(own) > 2 else ", ".join(own)] = tr("Play there")
        keys["Up, Down"] = tr("Put a cursor on the board")
        keys["PgUp, PgDn"] = tr("Take it to the next legal place, or scroll")
        return keys | ({"F": tr("Flip the board")} if start.view.layout.flips else {})

    def draw_header(
        self, room: Area, leave: Callback, menu: list[MenuItem] | None, title: str = ""
    ) -> None:
        """Draw it at the top of `room`. `menu` is the screen's own items, or None for no menu."""
        ui, host, game = self.ui, self._host, self.history.game
        row = room.cut_top(36, 8)
        widgets.icon_button(ui, "back", row.cut_left(36, 4), leave, "back", tr("Back"), "escape")
        menu_width = 0 if menu is None else 34
        more, mute = row.cut_right(menu_width), row.cut_right(menu_width)
        if self.stage.position.view.layout.flips:
            flip = partial(setattr, self, "flipped", not self.flipped)
            widgets.icon_button(
                ui, "flip", row.cut_right(34), flip, "flip", tr("Flip the board"), "f"
            )
        if menu is not None:
            mute_button(host, mute)
            items = [
                MenuItem("copy", tr("Copy position"), self._copy, "ctrl+c"),
                *menu,
                MenuItem("rules", tr("How to play"), partial(host.open_how_to_play, game)),
                MenuItem("settings", tr("Settings"), partial(open_settings, host)),
                MenuItem("keys", tr("Keys"), partial(toggle_keys, host), "f1"),
            ]
            lists.menu_button(ui, "more", more, items)
        ui.text(title or game.title, row, 15.5, bold=True)

    def draw_moves(self, box: Area, if_empty: str = "") -> None:
        """Draw the move list, with buttons to step through it."""
        ui = self.ui
        ply = self.stage.ply
        last = len(self.history.plies)
        ui.rounded(box, ui.theme.panel, 14)
        room = box.copy()
        row = self._cut_step_row(room)
        if room.height > self.room_for_an_opening and (opening := self.history.opening_at(ply)):
            self._draw_opening(room.cut_top(50), opening)
        self._move_list.if_empty = if_empty
        self._draw_move_list(room)
        if not last:
            return
        steps = (
            ("first", 0, "home", tr("To the start")),
            ("left", ply - 1, "left", tr("One move back")),
            ("right", ply + 1, "right", tr("One move on")),
            ("last", last, "end", tr("To the end")),
        )
        for (icon, target, key, tooltip), place in zip(steps, row.columns(4, 2), strict=True):
            go = partial(self.go_to, target) if 0 <= target <= last and target != ply else None
            widgets.icon_button(ui, f"go {icon}", place, go, icon, tooltip, key)
            if not go:
                ui.shortcut(ui.redraw, key)  # Or the key would move the focus instead.

    def _cut_step_row(self, room: Area) -> Area:
        return room.cut_bottom(36 * bool(self.history.plies)).inset(6, 3)

    def _draw_move_list(self, box: Area) -> None:
        self._move_list.draw(box, self.history, self.stage.ply)

    def _draw_opening(self, box: Area, opening: Opening) -> None:
        """Draw the opening's family above its variation. A tooltip has a name that is cut off."""
        ui = self.ui
        room = box.inset(14, 7)
        ui.fill(Area(box.left, box.bottom - 1, box.width, 1), ui.theme.border)
        family, _, variation = opening.name.partition(": ")
        width = max(ui.text_width(family, 13, True) + 40, ui.text_width(variation, 12.5))
        is_cut = width > room.width
        row = room.cut_top(18) if variation else room
        ui.text(opening.eco, row.cut_right(36, 4), 12.5, ui.theme.muted, align="right")
        ui.text(family, row, 13, bold=True)
        ui.text(variation, room, 12.5, ui.theme.muted)
        ui.add(Control("opening", box, tooltip=opening.name if is_cut else "", focusable=False))

    def _copy(self) -> None:
        game = self.history.game
        text = self.history.text_at(self.stage.ply)
        packed = text.replace(" ", "")
        write_clipboard(packed if game.split_moves(packed) == text.split() else text)
        notice = tr("The position is copied") if text else tr("There is no move to copy yet")
        self._host.dialogs.notify(notice)


def pasted_match(host: Host, game: AnyGame) -> Match:
    """The clipboard's position, list of moves or whole game."""
    return read_pasted(host.registry, game, read_clipboard())
