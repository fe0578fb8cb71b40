"""Modal dialogs, one at a time, and notices that disappear by themselves."""

from collections.abc import Callable, Mapping
from functools import partial

from boardgames.core.phrase import capitalised, tr
from boardgames.window.ui.controls import Callback, Control, Ui
from boardgames.window.ui.layout import Area
from boardgames.window.ui.text_field import TextField
from boardgames.window.ui.widgets import Style, button, main_button

NOTICE_SECONDS = 15.0
LETTERS_READ_A_SECOND = 15
LINE_HEIGHT = 20.5
WIDEST = 760
DONE, SAVE = tr("Done"), tr("Save")


class Dialogs:
    def __init__(self, ui: Ui) -> None:
        self._ui = ui
        self.current: Callback | None = None
        """The function that draws the open dialog. It starts by calling `box`."""
        self._focus = ""  # To restore when the dialog closes.
        self._notice = ""
        self.notice_until = 0.0

    def draw(self) -> None:
        if self.current:
            self._ui.overlay(self.current)
        if self._ui.now < self.notice_until:
            self._ui.overlay(self._draw_notice)

    def open(self, draw: Callback, focus: str = "") -> None:
        self.current = draw
        self._focus, self._ui.focus = self._ui.focus, focus
        self._ui.ignore_double_click()
        self._ui.redraw()

    def close(self, then: Callback | None = None) -> None:
        self.current = None
        self._ui.focus = self._focus
        self._ui.ignore_double_click()
        if then:
            then()

    def box(self, title: str, width: float, height: float, escape: Callback | None = None) -> Area:
        """Dim the screen and draw a dialog's frame. Returns the room under its title."""
        ui = self._ui
        box = ui.area.centred(width, height)
        ui.make_modal(partial(self.close, escape))
        ui.fill(ui.area, "#030714a0")
        ui.rounded(box, ui.theme.panel, 16, ui.theme.border)
        ui.add(Control("dialog", box, focusable=False))
        room = box.inset(24)
        ui.text(title, room.cut_top(30, 8), 20, bold=True)
        return room

    def width_for(self, title: str, least: float) -> float:
        """Of a dialog whose title may be long, as when it names a file."""
        return min(max(least, self._ui.text_width(title, 20, True) + 50), WIDEST)

    def done(self, box: Area, label: str = DONE) -> None:
        main_button(self._ui, "done", box, self.close, label)

    def cancel_or_done(self, row: Area, action: Callback | None, label: str) -> None:
        cancel, done = row.columns(2, 10)
        button(self._ui, "cancel", cancel, self.close, tr("Cancel"))
        main_button(self._ui, "done", done, action, label)

    def ask(
        self,
        title: str,
        detail: str,
        yes: str,
        agree: Callback,
        no: str = "",
        refuse: Callback | None = None,
    ) -> None:
        """Ask a question, with buttons labelled `yes` and `no`.

        Without `no` the action counts as dangerous: its button is red, the other says Cancel,
        and a keyboard user's focus starts on Cancel.
        """

        def draw() -> None:
            ui = self._ui
            width = self.width_for(title, 420)
            height = 148 + LINE_HEIGHT * len(ui.wrap(detail, width - 48, 14, 6))
            room = self.box(title, width, height, refuse)
            no_box, yes_box = room.cut_bottom(42).columns(2, 10)
            ui.paragraph(detail, room)
            button(ui, "cancel", no_box, partial(self.close, refuse), no or tr("Cancel"))
            style: Style = "accent" if no else "danger"
            button(ui, "confirm", yes_box, partial(self.close, agree), yes, "", style, ("enter",))

        self.open(draw, "cancel" if self._ui.by_keyboard and not no else "confirm")

    def choose(self, title: str, detail: str, answers: Mapping[str, Callback]) -> None:
        """Ask a question, with a button for each answer."""

        def draw() -> None:
            ui = self._ui
            width = self.width_for(title, 420)
            lines = len(ui.wrap(detail, width - 48, 14, 6))
            room = self.box(title, width, 92 + LINE_HEIGHT * lines + 52 * len(answers))
            ui.paragraph(detail, room.cut_top(LINE_HEIGHT * lines, 12))
            for index, (label, action) in enumerate(answers.items()):
                button(
                    ui, f"answer {index}", room.cut_top(44, 8), partial(self.close, action), label
                )

        self.open(draw, "answer 0")

    def ask_for_text(
        self, title: str, field: TextField, take: Callable[[str], None], label: str = SAVE
    ) -> None:
        def draw() -> None:
            room = self.box(title, 460, 190)
            field.draw(self._ui, "text", room.cut_top(42))
            text = field.text.strip()
            save = partial(self.close, partial(take, text)) if text else None
            self.cancel_or_done(room.cut_bottom(42), save, label)

        self.open(draw, "text")

    def tell(self, title: str, *paragraphs: str) -> None:
        """Show a message that stays until it is dismissed."""

        def draw() -> None:
            ui = self._ui
            heights = [LINE_HEIGHT * len(ui.wrap(text, 552, 14, 5)) for text in paragraphs]
            room = self.box(title, 600, 140 + sum(heights) + 8 * len(heights))
            self.done(room.cut_bottom(42).cut_right(140), tr("OK"))
            for text, height in zip(paragraphs, heights, strict=True):
                ui.paragraph(capitalised(text), room.cut_top(height, 8), color=ui.theme.text)

        self.open(draw)

    def notify(self, message: str) -> None:
        """Show a message at the top of the window, for long enough to read it."""
        self._notice = capitalised(message)
        seconds = min(NOTICE_SECONDS, 2 + len(message) / LETTERS_READ_A_SECOND)
        self.notice_until = self._ui.now + seconds
        self._ui.redraw()

    def _draw_notice(self) -> None:
        ui = self._ui
        width = min(ui.text_width(self._notice, 14) + 4, 620)
        box = Area(0, 0, width + 36, LINE_HEIGHT * len(ui.wrap(self._notice, width, 14, 4)) + 22)
        box.midtop = ui.area.centerx, 16
        ui.shadow(box)
        ui.rounded(box, ui.theme.raised, 12, ui.theme.accent)
        ui.paragraph(self._notice, box.inset(18, 11), color=ui.theme.text, align="center")
        ui.redraw(self.notice_until - ui.now)
