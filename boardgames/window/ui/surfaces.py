"""Rendering SVG at its final size, which keeps every edge smooth, and caching what is rendered."""

import io
from collections import OrderedDict
from collections.abc import Callable, Hashable
from functools import wraps
from typing import ParamSpec

import pygame
from pygame import Surface

P = ParamSpec("P")


class SurfaceCache:
    """Keeps the surfaces used most recently, up to a budget of pixels."""

    def __init__(self) -> None:
        self._surfaces: OrderedDict[Hashable, Surface] = OrderedDict()
        self.reset(0)

    def reset(self, window_pixels: int) -> None:
        """Forget everything; the budget grows with the window."""
        self._surfaces.clear()
        self._room = 3_000_000 + 3 * window_pixels

    def __call__(self, render: Callable[P, Surface]) -> Callable[P, Surface]:
        @wraps(render)
        def cached(*args: P.args, **kwargs: P.kwargs) -> Surface:
            key = (render, args, *kwargs.items())
            if (surface := self._surfaces.get(key)) is not None:
                self._surfaces.move_to_end(key)
                return surface
            surface = self._surfaces[key] = render(*args, **kwargs)
            self._room -= surface.width * surface.height
            while self._room < 0 and len(self._surfaces) > 1:
                _, oldest = self._surfaces.popitem(last=False)
                self._room += oldest.width * oldest.height
            return surface

        return cached


cache = SurfaceCache()


def render_svg(
    elements: str, size: tuple[int, int], box: tuple[float, float] | None = None
) -> Surface:
    """SVG elements whose coordinates span `box`, or else are pixels."""
    width, height = max(size[0], 1), max(size[1], 1)
    across, down = box or (width, height)
    document = (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}">'
        f'<g transform="scale({width / across} {height / down})">{elements}</g></svg>'
    )
    return pygame.image.load(io.BytesIO(document.encode()), "drawing.svg").convert_alpha()


drawing = cache(render_svg)


def paint(attribute: str, color: str) -> str:
    """An SVG fill or stroke for #rrggbb or #rrggbbaa."""
    opacity = int(color[7:] or "ff", 16) / 255
    return f'{attribute}="{color[:7]}" {attribute}-opacity="{opacity:.3f}"'


@cache
def circle(diameter: int, color: str, stroke: float = 0) -> Surface:
    """A disc or, given a stroke's width, a ring."""
    look = paint("fill", color)
    if stroke:
        look = f'fill="none" {paint("stroke", color)} stroke-width="{stroke}"'
    centre = diameter / 2
    shape = f'<circle cx="{centre}" cy="{centre}" r="{centre - stroke / 2}" {look}/>'
    return render_svg(shape, (diameter, diameter))


@cache
def tint(size: tuple[int, int], color: str) -> Surface:
    surface = Surface(size, pygame.SRCALPHA)
    surface.fill(color)
    return surface


@cache
def shadow(size: tuple[int, int], blur: int) -> Surface:
    """A soft shadow that reaches `2 * blur` past a box. It is blurred small, for speed."""
    width, height = size[0] + 4 * blur, size[1] + 4 * blur
    small = Surface((max(width * 4 // blur, 17), max(height * 4 // blur, 17)), pygame.SRCALPHA)
    small.fill((0, 4, 16, 90), small.get_rect().inflate(-16, -16))
    return pygame.transform.smoothscale(pygame.transform.gaussian_blur(small, 3), (width, height))


def blit_faded(target: Surface, source: Surface, place: pygame.Rect, opacity: float) -> None:
    source.set_alpha(round(255 * opacity))
    target.blit(source, place)
    source.set_alpha(255)
