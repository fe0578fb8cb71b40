"""A box to type moves into."""

from collections.abc import Callable, Collection

from boardgames.core.errors import InputError
from boardgames.core.phrase import capitalised, tr
from boardgames.window.screen import Host
from boardgames.window.ui import widgets
from boardgames.window.ui.layout import Area
from boardgames.window.ui.text_field import TextField

BOX = "typed move"


class MoveBox:
    """A move typed out of turn is played when the turn comes. `play` raises `InputError`."""

    def __init__(self, host: Host, play: Callable[[str], object]) -> None:
        self._host = host
        self._play = play
        self._field = TextField(limit=60)
        self._entered = ""
        self.is_open = False

    def open(self) -> None:
        self.is_open, self._host.ui.focus = True, BOX

    def clear(self) -> None:
        self._field = TextField(limit=self._field.limit)
        self._entered = ""

    def begin_again(self) -> None:
        """Clear the box, and keep the focus in it so that typing does not trigger shortcuts."""
        self.clear()
        if self.is_open:
            self.open()

    def play_entered(self) -> None:
        """Play the entered move, if any. Call this only while it is the user's turn."""
        text, self._entered = self._entered, ""
        if text and text == self._field.text.strip():
            try:
                self._play(text)
            except InputError as error:
                self._host.dialogs.notify(capitalised(str(error)))
                self._field = TextField(text, self._field.limit)  # Selected, to be typed over.
            else:
                self._host.dialogs.notice_until = 0.0
                self.clear()

    def draw(self, room: Area, legal: Collection[str]) -> None:
        """Draw the box at the bottom of `room`, if it is open."""
        if not self.is_open:
            return
        ui = self._host.ui
        row = room.cut_bottom(38, 8)
        close = row.cut_right(34, 2).centred(34, 34)
        example = sorted(legal)[len(legal) * 2 // 3] if legal else ""
        placeholder = (
            tr("Type a move, such as {move}", move=example) if example else tr("Type a move")
        )
        self._field.draw(ui, BOX, row, placeholder)
        if self._entered and self._entered == self._field.text.strip():
            ui.text(
                tr.in_context("a typed move, until its turn", "waiting"),
                row.move(-12, 0),
                13,
                ui.theme.accent,
                align="right",
            )
        widgets.icon_button(ui, "close move box", close, self._close, "close", tr("Close"))

    def add_shortcuts(self) -> None:
        """Call this after adding the screen's own shortcuts, so that these take priority."""
        if self.is_open and self._host.ui.focus == BOX:
            self._host.ui.shortcut(self._enter, "enter")
            self._host.ui.shortcut(self._close, "escape")

    def _enter(self) -> None:
        self._entered = self._field.text.strip()

    def _close(self) -> None:
        self.is_open, self._host.ui.focus = False, ""
        self.clear()
