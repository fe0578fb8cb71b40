"""A font of small drawings, for symbols that the system's fonts may lack or draw as emoji."""

from collections.abc import Mapping

import pygame
from pygame import Surface

from boardgames.window.ui.surfaces import render_svg

SIDE, ADVANCE = 1.2, 1.0
"""A drawing's square, and the part of it that takes room in a line, as shares of the font size."""
BASELINE = 0.88
"""How far down its square a drawing stands."""


class DrawnFont:
    """It has those methods of a `pygame.font.Font` that `fonts` calls."""

    def __init__(self, drawings: Mapping[str, str], size: int) -> None:
        self._drawings = drawings
        self._side, self._advance = round(SIDE * size), round(ADVANCE * size)

    def get_height(self) -> int:
        return self._side

    def get_ascent(self) -> int:
        return round(BASELINE * self._side)

    def size(self, text: str) -> tuple[int, int]:
        return len(text) * self._advance, self._side

    def render(self, text: str, antialias: bool, color: str) -> Surface:
        line = Surface(self.size(text), pygame.SRCALPHA)
        for index, symbol in enumerate(text):
            elements = self._drawings[symbol].replace("currentColor", color)
            picture = render_svg(elements, (self._side, self._side), (100, 100))
            line.blit(picture, (index * self._advance + (self._advance - self._side) // 2, 0))
        return line
