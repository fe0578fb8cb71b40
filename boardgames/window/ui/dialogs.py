"""What lies over a screen: one dialog at a time, and a notice that passes."""

from collections.abc import Callable
from functools import partial

from pygame import FRect

from boardgames.core.text import capitalised
from boardgames.window.ui.controls import Callback, Control, Ui
from boardgames.window.ui.layout import centred, columns, cut_bottom, cut_right, cut_top, inset
from boardgames.window.ui.text_field import TextField
from boardgames.window.ui.widgets import button

NOTICE_SECONDS = 15.0
LEADING = 20.5


class Dialogs:
    def __init__(self, ui: Ui) -> None:
        self._ui = ui
        self.current: Callback | None = None
        """It draws the open dialog, beginning with `box`."""
        self._focus, self._notice, self.notice_until = "", "", 0.0

    def draw(self) -> None:
        if self.current:
            self._ui.overlay(self.current)
        if self._ui.now < self.notice_until:
            self._ui.overlay(self._draw_notice)

    def open(self, draw: Callback, focus: str = "") -> None:
        self.current, self._focus, self._ui.focus = draw, self._ui.focus, focus
        self._ui.spend_press()
        self._ui.redraw()

    def close(self, then: Callback | None = None) -> None:
        self.current, self._ui.focus = None, self._focus
        self._ui.spend_press()
        if then:
            then()

    def box(self, title: str, width: float, height: float, left: Callback | None = None) -> FRect:
        """Dims the screen, and returns the room under the title. Escape calls `left`."""
        ui, box = self._ui, centred(self._ui.area, width, height)
        ui.block(partial(self.close, left))
        ui.fill(ui.area, "#030714a0")
        ui.rounded(box, ui.theme.panel, 16, ui.theme.border)
        ui.add(Control("dialog", box, focusable=False))
        ui.text(title, cut_top(room := inset(box, 24), 30, 8), 20, bold=True)
        return room

    def done(self, box: FRect, label: str = "Done") -> None:
        button(self._ui, "done", box, self.close, label, look="accent", keys=("enter",))

    def ask(
        self,
        title: str,
        detail: str,
        yes: str,
        agree: Callback,
        no: str = "",
        refuse: Callback | None = None,
    ) -> None:
        """With no word for the refusal, it is Cancel, and agreeing looks dangerous.

        If Enter brought such a question up, a second Enter only cancels it.
        """

        def draw() -> None:
            ui, confirm = self._ui, partial(self.close, agree)
            room = self.box(title, 420, 148 + LEADING * len(ui.lines(detail, 372, 14, 6)), refuse)
            no_box, yes_box = columns(cut_bottom(room, 42), 2, 10)
            ui.paragraph(detail, room)
            button(ui, "cancel", no_box, partial(self.close, refuse), no or "Cancel")
            button(
                ui, "confirm", yes_box, confirm, yes, "", "accent" if no else "danger", ("enter",)
            )

        self.open(draw, "cancel" if self._ui.by_keyboard and not no else "confirm")

    def ask_for_text(self, title: str, field: TextField, take: Callable[[str], None]) -> None:
        def draw() -> None:
            ui, room, text = self._ui, self.box(title, 460, 190), field.text.strip()
            cancel, done = columns(cut_bottom(room, 42), 2, 10)
            field.draw(ui, "text", cut_top(room, 42))
            save = partial(self.close, partial(take, text)) if text else None
            button(ui, "cancel", cancel, self.close, "Cancel")
            button(ui, "done", done, save, "Save", look="accent", keys=("enter",))

        self.open(draw, "text")

    def tell(self, title: str, *paragraphs: str) -> None:
        """Show news that must not be missed, until it is dismissed."""

        def draw() -> None:
            ui = self._ui
            heights = [LEADING * len(ui.lines(text, 552, 14, 5)) for text in paragraphs]
            room = self.box(title, 600, 140 + sum(heights) + 8 * len(heights))
            self.done(cut_right(cut_bottom(room, 42), 140), "OK")
            for text, height in zip(paragraphs, heights, strict=True):
                ui.paragraph(capitalised(text), cut_top(room, height, 8), color=ui.theme.text)

        self.open(draw)

    def notify(self, message: str) -> None:
        """Show a message for a while, in nobody's way."""
        self._notice = capitalised(message)
        self.notice_until = self._ui.now + min(NOTICE_SECONDS, 2 + len(message) / 15)
        self._ui.redraw()

    def _draw_notice(self) -> None:
        ui = self._ui
        width = min(ui.text_width(self._notice, 14) + 4, 620)
        box = FRect(0, 0, width + 36, LEADING * len(ui.lines(self._notice, width, 14, 4)) + 22)
        box.midtop = ui.area.centerx, 16
        ui.shadow(box)
        ui.rounded(box, ui.theme.raised, 12, ui.theme.accent)
        ui.paragraph(self._notice, inset(box, 18, 11), color=ui.theme.text, align="center")
        ui.redraw(self.notice_until - ui.now)
