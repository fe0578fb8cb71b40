"""Proofreading a frame: what becomes of each text as the window draws it in some language."""

from dataclasses import dataclass
from itertools import combinations

import pytest
from pygame import Rect

from boardgames.core.phrase import Phrase, translate
from boardgames.window.ui import fonts


@dataclass
class Line:
    """The `source`, or one line of it if it is a paragraph.

    `ink` is in pixels, and `share` is of the size that was wanted.
    """

    source: str
    ink: Rect
    is_cut: bool
    share: float
    layer: int


class Proof:
    """Draws a frame in the language, and leaves it on the window's surface. No time passes."""

    def __init__(self, window, language):
        self._ui = ui = window.ui
        self.language = language
        self.lines = []
        self._wrapped = {}
        self._paragraph_size = None
        self._layer = 0
        self._rendered = []
        ui.move_mouse((-1, -1))
        with pytest.MonkeyPatch.context() as patch:
            patch.setattr(ui, "language", language)
            for name in ("text", "wrap", "paragraph", "overlay"):
                self._watch(patch, ui, name)
            self._watch(patch, fonts, "render")
            ui.frame(window.app._draw_screen)
        self.control_ids = [control.id for control in ui.controls]
        self.tooltips = [control.tooltip for control in ui.controls if control.tooltip]

    @property
    def texts(self):
        """Each whole text once, with the tooltips."""
        texts = [line.source for line in self.lines] + self.tooltips
        return list({translate(text, self.language): text for text in texts}.values())

    @property
    def cut(self):
        """The phrases that lose a part. Any other text is a user's own, or a line of moves."""
        ui = self._ui
        room = ui.px(ui.area.width - 28)
        tips = [tip for tip in self.tooltips if self._width(tip, ui.px(13)) > room]
        cut = [line.source for line in self.lines if line.is_cut] + tips
        return list(dict.fromkeys(text for text in cut if isinstance(text, Phrase)))

    @property
    def overlaps(self):
        """The pairs of texts that are drawn over each other, not counting a dialog's backdrop."""
        return [
            (one.source, other.source)
            for one, other in combinations(self.lines, 2)
            if one.layer == other.layer and one.ink.colliderect(other.ink)
        ]

    def _width(self, text, points):
        return fonts.width(translate(text, self.language), points)

    def _watch(self, patch, owner, name):
        real, spy = getattr(owner, name), getattr(self, f"_{name}")
        patch.setattr(owner, name, lambda *args, **keywords: spy(real, *args, **keywords))

    def _overlay(self, overlay, draw):
        def above():
            self._layer += 1
            draw()

        overlay(above)

    def _wrap(self, wrap, text, *args, **keywords):
        lines = wrap(text, *args, **keywords)
        is_cut = _letters(translate(text, self.language)) != _letters("".join(lines))
        self._wrapped |= dict.fromkeys(lines, (text, is_cut))
        return lines

    def _paragraph(self, paragraph, text, box, size=14, *args, **keywords):
        self._paragraph_size = size
        paragraph(text, box, size, *args, **keywords)
        self._paragraph_size = None

    def _render(self, render, shown, points, *args):
        self._rendered.append((shown, points))
        return render(shown, points, *args)

    def _text(self, draw, text, box, size=15, color="", bold=False, align="left", among=()):
        ui, self._rendered = self._ui, []
        width = draw(text, box, size, color, bold, align, among)
        if words := translate(text, self.language):
            shown, points = " ".join(line for line, _ in self._rendered), self._rendered[0][1]
            place, clip = ui.pixels(box), ui.surface.get_clip()
            ink = Rect(0, 0, ui.px(width), points * (1.2 * len(self._rendered) - 0.4))
            anchor = {"left": "midleft", "center": "center", "right": "midright"}[align]
            setattr(ink, anchor, getattr(place, anchor))
            source, is_cut = text, False
            if not isinstance(text, Phrase):
                source, is_cut = self._wrapped.get(text, (text, False))
            is_cut |= _letters(shown) != _letters(words)
            is_cut |= ink.left < clip.left - 1 or ink.right > clip.right + 1
            is_cut |= clip == ui.surface.get_rect() and not 0 <= ink.centery < clip.bottom
            share = points / ui.px(self._paragraph_size or size)
            visible = ink.inflate(-2, 0).clip(clip)
            self.lines.append(Line(source, visible, is_cut, share, self._layer))
        return width


def _letters(text):
    """Without what the end of a line may replace."""
    return "".join(text.replace("·", "").split())
