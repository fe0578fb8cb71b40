"""The empty board, and marks in the shape of a place, rendered once for each size."""

import pygame
from pygame import Surface

from boardgames.core.language import Language
from boardgames.core.layout import Place
from boardgames.core.phrase import translate
from boardgames.drawing import board
from boardgames.drawing.frame import is_frameless, labels
from boardgames.window.board.art import write
from boardgames.window.board.geometry import Geometry
from boardgames.window.ui.surfaces import cache, circle, paint, render_svg


@cache
def board_picture(geometry: Geometry, language: Language) -> Surface:
    """The board without pieces. A board of holes is drawn in front of its pieces."""
    rect = geometry.frame
    zoom = geometry.cell / 100
    left, top = geometry.origin[0] - rect.left, geometry.origin[1] - rect.top
    elements = board.board_elements(geometry.layout, geometry.labelled, 1 / zoom)
    svg = f'<g transform="matrix({zoom} 0 0 {zoom} {left} {top})">{elements}</g>'
    surface = render_svg(svg, rect.size)
    for label in labels(geometry.layout) if geometry.labelled else ():
        shown = label._replace(text=translate(label.text, language))
        write(surface, shown, (left + label.x * zoom, top + label.y * zoom), zoom)
    if is_frameless(geometry.layout):
        radius = board.corner_radius(geometry.layout, geometry.labelled)
        _round_corners(surface, max(2, round(radius * geometry.cell / 100)))
    return surface


def mark_picture(
    place: Place, cell: int, color: str, stroke: float = 0, inset: float = 0
) -> Surface:
    """The shape of a place: filled or, given a `stroke` width, outlined."""
    shape = Place(0, 0, place.shape, place.width, place.height, stack=place.stack)
    return _mark_picture(shape, cell, color, stroke, inset)


@cache
def _mark_picture(place: Place, cell: int, color: str, stroke: float, inset: float) -> Surface:
    box = place.box.grown(max(0, -inset))
    look = paint("fill", color)
    if stroke:
        look = f'fill="none" {paint("stroke", color)} stroke-width="{max(stroke, 150 / cell)}"'
    shape = board.outline(place, look, inset + stroke / 2)
    size = round(box.width * cell / 100), round(box.height * cell / 100)
    svg = f'<g transform="translate({-box.left} {-box.top})">{shape}</g>'
    return render_svg(svg, size, (box.width, box.height))


def _round_corners(surface: Surface, radius: int) -> None:
    mask = Surface((2 * radius, 2 * radius), pygame.SRCALPHA)
    mask.fill("#ffffff00")
    mask.blit(circle(2 * radius, "#ffffff"), (0, 0), special_flags=pygame.BLEND_RGBA_MAX)
    for right in (0, 1):
        for bottom in (0, 1):
            place = right * (surface.width - radius), bottom * (surface.height - radius)
            quarter = right * radius, bottom * radius, radius, radius
            surface.blit(mask, place, quarter, pygame.BLEND_RGBA_MULT)
