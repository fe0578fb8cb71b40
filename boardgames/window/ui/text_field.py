"""One line of editable text, with a selection and the clipboard."""

from contextlib import suppress

import pygame

from boardgames.core.colors import mix
from boardgames.core.text import MAX_NAME_LENGTH, printable
from boardgames.window.ui.canvas import Point
from boardgames.window.ui.controls import Control, Ui
from boardgames.window.ui.layout import Area

SIZE = 15
_UNHANDLED_KEYS = ("tab", "shift+tab", "enter", "escape", "up", "down", "page up", "page down")


def read_clipboard() -> str:
    with suppress(pygame.error, UnicodeError):
        return pygame.scrap.get_text()
    return ""


def write_clipboard(text: str) -> None:
    with suppress(pygame.error):
        pygame.scrap.put_text(text)


class TextField:
    def __init__(self, text: str = "", limit: int = MAX_NAME_LENGTH, selected: bool = True) -> None:
        """If `selected`, the text is selected when the field gets focus, so typing replaces it."""
        self.limit = limit
        self._selects = selected
        self.text = printable(text)[:limit]
        self._anchor = self._caret = 0
        self._scroll = 0.0
        self._reset_caret()

    def draw(self, ui: Ui, control_id: str, box: Area, placeholder: str = "") -> None:
        with ui.without_figurines():  # What is typed has letters.
            self._draw(ui, control_id, box, placeholder)

    def _draw(self, ui: Ui, control_id: str, box: Area, placeholder: str) -> None:
        theme = ui.theme
        focused = ui.focus == control_id
        inner = box.inset(12, 0)
        border = theme.accent
        if not focused:
            border = mix(theme.border, theme.faint, ui.hover_fade(control_id))
            self._reset_caret()
        ui.rounded(box, theme.sunken, border=border)
        before = self.text[: self._caret]
        composing = printable(ui.composition) if focused else ""
        shown = before + composing + self.text[self._caret :]
        mark, caret = ui.text_width(before, SIZE), ui.text_width(before + composing, SIZE)
        if focused:
            self._scroll = min(max(self._scroll, caret - inner.width), caret)
        left = inner.left - self._scroll

        with ui.clipped(inner.inset(-2, 0)):
            if focused:
                start, end = sorted((mark, ui.text_width(self.text[: self._anchor], SIZE)))
                ui.fill(Area(left + start, box.centery - 10, end - start, 20), theme.hover)
                ui.fill(Area(left + mark, box.centery + 10, caret - mark, 1.5), theme.accent)
                ui.fill(Area(left + caret, box.centery - 10, 1.5, 20), theme.accent)
                ui.caret = Area(max(left + mark, inner.left), box.top, 2, box.height)
            line = Area(left, box.top, 100_000, box.height) if focused and shown else inner
            ui.text(shown or placeholder, line, SIZE, theme.text if shown else theme.faint)

        def drag(point: Point) -> None:
            def distance(index: int) -> float:
                return abs(left + ui.text_width(self.text[:index], SIZE) - point[0])

            with ui.without_figurines():
                self._caret = min(range(len(self.text) + 1), key=distance)

        def press(point: Point) -> None:
            drag(point)
            self._anchor = self._caret

        control = Control(control_id, box, on_press=press, on_drag=drag)
        control.on_key, control.on_text = self._key, self._insert
        ui.add(control)

    def _reset_caret(self) -> None:
        self._caret = len(self.text)
        self._scroll = 0.0
        self._anchor = 0 if self._selects else self._caret

    def _insert(self, text: str) -> None:
        start, end = sorted((self._anchor, self._caret))
        room = self.limit - len(self.text) + end - start
        text = printable(text[: 10 * self.limit])[:room]
        self.text = self.text[:start] + text + self.text[end:]
        self._anchor = self._caret = start + len(text)

    def _key(self, key: str) -> bool:
        if key in _UNHANDLED_KEYS:
            return False
        start, end = sorted((self._anchor, self._caret))
        bare = key.replace("shift+", "")
        if key == "ctrl+a":
            self._anchor, self._caret = 0, len(self.text)
        elif key in ("ctrl+c", "ctrl+x") and start < end:
            write_clipboard(self.text[start:end])
            if key == "ctrl+x":
                self._insert("")
        elif key == "ctrl+v":
            self._insert(read_clipboard())
        elif bare.endswith(("backspace", "delete")):
            if start == end:
                arrow = bare.replace("backspace", "left").replace("delete", "right")
                self._caret = self._moved(arrow)
            self._insert("")
        elif bare.removeprefix("ctrl+") in ("left", "right", "home", "end"):
            if start < end and key in ("left", "right"):
                self._caret = start if key == "left" else end
            else:
                self._caret = self._moved(bare)
            if key == bare:
                self._anchor = self._caret
        return True

    def _moved(self, key: str) -> int:
        """Where a key takes the caret. With Ctrl it goes by words."""
        text, caret = self.text, self._caret
        match key:
            case "left":
                return max(0, caret - 1)
            case "right":
                return min(len(text), caret + 1)
            case "ctrl+left":
                return text[:caret].rstrip().rfind(" ") + 1
            case "ctrl+right":
                return (text + " ").find(" ", len(text) - len(text[caret:].lstrip()))
        return 0 if key.endswith("home") else len(text)
