"""Input, focus and redrawing, in immediate mode.

A screen draws itself from its own state on every frame, and adds a `Control` for each part that
takes input. Events go to the controls of the last frame. A frame is drawn only after a call to
`redraw`, so an idle window does no work.
"""

import math
from collections.abc import Callable
from dataclasses import dataclass, field
from string import ascii_lowercase

import pygame
from pygame import Surface
from pygame.event import Event

from boardgames.drawing.theme import Theme
from boardgames.window.ui.canvas import Canvas, Point
from boardgames.window.ui.layout import Area

Callback = Callable[[], object]

ARROWS = {"left": (-1, 0), "right": (1, 0), "up": (0, -1), "down": (0, 1)}
DOUBLE_CLICK_SECONDS, DOUBLE_CLICK_DISTANCE = 0.4, 6
EASING_SECONDS = 0.12
TOOLTIP_DELAY = 0.5
_LATIN_KEYS = {getattr(pygame, f"KSCAN_{key.upper()}"): key for key in ascii_lowercase}


@dataclass
class Control:
    """A box that takes input.

    `activate` runs on a click, on Enter or Space while focused, and on any of `shortcuts`.
    `on_key` gets the name of each key pressed while focused, and returns whether it used it.
    """

    id: str
    box: Area
    activate: Callback | None = None
    shortcuts: tuple[str, ...] = ()
    tooltip: str = ""
    focusable: bool = True
    on_press: Callable[[Point], object] | None = None
    on_drag: Callable[[Point], object] | None = None
    on_release: Callable[[Point], object] | None = None
    on_key: Callable[[str], bool] | None = None
    on_text: Callable[[str], object] | None = None
    on_scroll: Callable[[float], object] | None = None
    on_right: Callable[[Point, Point], object] | None = None
    """Called with the points where the right button went down and came up."""
    whole: Area = field(init=False)
    """`box` before it was clipped by a scrolling area."""

    def __post_init__(self) -> None:
        self.whole = self.box.copy()


def key_name(event: Event) -> str:
    """A key's name, such as "a", "enter" or "ctrl+shift+z". The Command key counts as Ctrl."""
    name = pygame.key.name(event.key).strip("[]")  # The keypad's keys come in brackets.
    if not name or event.key in range(128, 0x110000):  # On a layout with no Latin letters.
        name = _LATIN_KEYS.get(getattr(event, "scancode", 0), name)
    mod = getattr(event, "mod", 0)
    if (typed := getattr(event, "unicode", "")).isdigit():  # Some layouts need Shift for digits.
        return str(typed)
    control = mod & (pygame.KMOD_CTRL | pygame.KMOD_GUI) and not mod & pygame.KMOD_ALT
    prefix = ("ctrl+" if control else "") + ("shift+" if mod & pygame.KMOD_SHIFT else "")
    return prefix + ("enter" if name == "return" else name)


class Ui(Canvas):
    def __init__(self, surface: Surface, theme: Theme) -> None:
        super().__init__(surface, theme)
        self.now = 0.0
        self.reduced_motion = False
        self.board_colors = ""
        self.controls: list[Control] = []
        self.mouse: Point = (-1.0, -1.0)
        self.focus = ""
        self.hovered = ""
        self.pressed = ""
        self.right_press: tuple[str, Point] | None = None
        """The control on which the right button is held, and where it went down."""
        self.by_keyboard = False
        """Whether the keyboard was used last. Only then is the focus drawn."""
        self.popup = ""
        """The id of the control whose drop-down list or menu is open."""
        self.composition = ""
        """Text that an input method is still composing."""
        self.caret: Area | None = None
        """Where text is being typed in this frame."""
        self.scrolls: dict[str, float] = {}
        self.next_frame = 0.0
        self._overlays: list[Callback] = []
        self._hovered_since = 0.0
        self._easings: dict[str, tuple[float, float, float]] = {}
        self._last_press: tuple[Point, float] = ((-1.0, -1.0), -math.inf)
        self._ignores_double_click = False

    # Frames

    def redraw(self, delay: float = 0.0) -> None:
        self.next_frame = min(self.next_frame, self.now + delay)

    def frame(self, draw: Callback) -> None:
        self.next_frame = math.inf
        self.controls = []
        self.caret = None
        self.surface.fill(self.theme.background)
        draw()
        while self._overlays:
            self._overlays.pop(0)()
        self._update_hover()
        self._draw_tooltip()

    def overlay(self, draw: Callback) -> None:
        """Draw this last, above everything else in the frame."""
        self._overlays.append(draw)

    def add(self, control: Control) -> None:
        control.box = control.box.clip(self.units(self.surface.get_clip()))
        self.controls.append(control)

    def shortcut(self, action: Callback, *keys: str) -> None:
        self.controls.append(Control("", Area(), action, keys, focusable=False))

    def make_modal(self, dismiss: Callback) -> None:
        """Disable the controls added so far. Escape, or a click outside later ones, dismisses."""
        self.controls = [Control("outside", self.area, dismiss, ("escape",), focusable=False)]

    def find(self, control_id: str) -> Control | None:
        return next((c for c in self.controls if c.id == control_id and control_id), None)

    def shows_focus(self, control_id: str) -> bool:
        return self.by_keyboard and self.focus == control_id

    def ease(self, name: str, target: float) -> float:
        """Return a value that moves smoothly towards `target` over the next frames."""
        start, end, since = self._easings.get(name, (target, target, -math.inf))
        progress = 1.0 if self.reduced_motion else min(1.0, (self.now - since) / EASING_SECONDS)
        value = start + (end - start) * progress
        self._easings[name] = (start, end, since) if end == target else (value, target, self.now)
        if value != target and (end != target or progress < 1):
            self.redraw()
        return value

    def hover_fade(self, control_id: str) -> float:
        """How strongly to highlight a control under the mouse, from 0 to 1."""
        return self.ease(f"hover {control_id}", float(self.hovered == control_id))

    def ignore_double_click(self) -> None:
        """Ignore a second click that follows the last one at once, since the controls changed."""
        self._ignores_double_click = True

    def reset(self, now: float) -> None:
        """Prepare for a new screen. The time it took to open does not split a double click."""
        place, when = self._last_press
        self._last_press = place, when + now - self.now
        self.focus = self.popup = self.pressed = ""
        self.scrolls.clear()
        self._easings.clear()
        self.ignore_double_click()
        self.redraw()

    # Events

    def move_mouse(self, point: Point) -> None:
        self.mouse = point
        self._update_hover()
        if (control := self.find(self.pressed)) and control.on_drag:
            control.on_drag(point)

    def press(self) -> None:
        place, when = self._last_press
        is_near = math.dist(place, self.mouse) < DOUBLE_CLICK_DISTANCE
        if self._ignores_double_click and is_near and self.now - when < DOUBLE_CLICK_SECONDS:
            return
        self._last_press = self.mouse, self.now
        self._ignores_double_click = self.by_keyboard = False
        self.composition = ""
        self._hovered_since = math.inf  # Hide the tooltip.
        control = self._under_mouse()
        self.pressed = control.id if control else ""
        self.focus = control.id if control and control.on_text else ""
        if control and control.on_press:
            control.on_press(self.mouse)

    def release(self) -> None:
        control = self.find(self.pressed)
        self.pressed = ""
        if control and control.on_release:
            control.on_release(self.mouse)
        elif control and control.activate and control is self._under_mouse():
            control.activate()

    def press_right(self) -> None:
        self.by_keyboard = False
        control = self._under_mouse()
        self.right_press = (control.id, self.mouse) if control else None

    def release_right(self) -> None:
        control_id, start = self.right_press or ("", self.mouse)
        self.right_press = None
        if (control := self.find(control_id)) and control.on_right:
            control.on_right(start, self.mouse)

    def scroll(self, notches: float) -> None:
        for control in reversed(self.controls):
            if control.on_scroll and control.box.collidepoint(self.mouse):
                control.on_scroll(notches)
                return

    def type_text(self, text: str) -> None:
        self.composition = ""
        if (control := self.find(self.focus)) and control.on_text:
            control.on_text(text)

    def press_key(self, key: str) -> None:
        if self.composition and self.caret:  # The input method handles the key.
            return
        focused = self.find(self.focus)
        if focused and focused.on_key and focused.on_key(key):
            return
        if key in ("tab", "shift+tab"):
            self._cycle_focus(1 if key == "tab" else -1)
        elif focused and focused.activate and key in ("enter", "space"):
            self.by_keyboard = True
            focused.activate()
        elif owner := next((c for c in reversed(self.controls) if key in c.shortcuts), None):
            if owner.activate:
                owner.activate()
        elif key in ARROWS:
            self._step_focus(focused, ARROWS[key])

    def _under_mouse(self) -> Control | None:
        return next((c for c in reversed(self.controls) if c.box.collidepoint(self.mouse)), None)

    def _update_hover(self) -> None:
        control = self._under_mouse()
        hovered = control.id if control else ""
        if hovered != self.hovered:
            self.hovered = hovered
            self._hovered_since = self.now
            self.redraw()

    def _cycle_focus(self, direction: int) -> None:
        ids = [control.id for control in self.controls if control.focusable][::direction]
        if ids:
            index = ids.index(self.focus) + 1 if self.focus in ids else 0
            self.focus = ids[index % len(ids)]
        self.by_keyboard = True

    def _step_focus(self, focused: Control | None, direction: tuple[int, int]) -> None:
        """Move to the nearest control in a direction."""
        if focused is None:
            self._cycle_focus(1)
            return
        ahead = []
        for control in self.controls:
            across = control.whole.centerx - focused.whole.centerx
            down = control.whole.centery - focused.whole.centery
            forward = across * direction[0] + down * direction[1]
            aside = abs(across * direction[1] + down * direction[0])
            if control.focusable and forward > 4:
                ahead.append((forward + 2 * aside, control.id))
        self.focus = min(ahead)[1] if ahead else self.focus
        self.by_keyboard = True

    def _draw_tooltip(self) -> None:
        control = self.find(self.focus if self.by_keyboard else self.hovered)
        if not control or not control.tooltip or self.pressed:
            return
        wait = 0 if self.by_keyboard else self._hovered_since + TOOLTIP_DELAY - self.now
        if wait > 0:
            self.redraw(wait)
            return
        box = Area(0, 0, self.text_width(control.tooltip, 13) + 20, 28)
        below = control.box.bottom + 40 < self.area.bottom
        box.midtop = control.box.centerx, control.box.bottom + 6 if below else control.box.top - 34
        box.clamp_ip(self.area.inflate(-8, -8))
        self.rounded(box, self.theme.text, 7)
        self.text(control.tooltip, box, 13, self.theme.background, align="center")
