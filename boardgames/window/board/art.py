"""Discs, pieces and markers as pictures."""

from collections.abc import Sequence

import pygame
from pygame import Surface

from boardgames.core.colors import is_light, is_very_dark, mix
from boardgames.core.game import Side
from boardgames.core.layout import Spot
from boardgames.core.view import Piece
from boardgames.drawing.frame import Label
from boardgames.drawing.pieces import (
    EMBLEMS,
    color_of,
    disc,
    gradient,
    number_label,
    piece_elements,
)
from boardgames.window.ui import fonts
from boardgames.window.ui.surfaces import cache, render_svg

BOX = (100, 100)
TILE = "#9db0d3"


def piece_picture(piece: Piece, sides: Sequence[Side], size: int) -> Surface:
    return _piece_picture(piece.single, color_of(piece, sides), size)


@cache
def _piece_picture(piece: Piece, color: str, size: int) -> Surface:
    try:
        picture = render_svg(piece_elements(piece, color), (size, size), BOX)
    except pygame.error:  # A plugin's drawing that cannot be read still gets a disc.
        picture = render_svg(disc(color, piece.side), (size, size), BOX)
    if number := number_label(piece, color):
        write(picture, number, (number.x * size / 100, number.y * size / 100), size / 100)
    return picture


def write(surface: Surface, label: Label, at: Spot, zoom: float) -> None:
    """Draw a label at a pixel position. `zoom` is pixels per layout unit."""
    line = fonts.render(label.text, max(8, round(label.size * zoom)), label.color, True)
    surface.blit(line, (round(at[0] - label.align * line.width), round(at[1] - line.height / 2)))


def badge(sides: Sequence[Side], side: int, size: int) -> Surface:
    """A side's icon: its piece, or a disc with a rim so that it shows on any background."""
    return _badge((sides[0], sides[1]), side, size)


@cache
def _badge(sides: tuple[Side, Side], side: int, size: int) -> Surface:
    if piece := sides[side].piece:
        if any(is_very_dark(each.color) for each in sides):  # It would vanish on a dark panel.
            square = f'<rect width="100" height="100" rx="22" fill="{TILE}"/>'
            tile = render_svg(square, (size, size), BOX)
            small = piece_picture(piece, sides, size - 2 * (size // 14))
            tile.blit(small, small.get_rect(center=tile.get_rect().center))
            return tile
        return piece_picture(piece, sides, size)
    rim = "#00000030" if is_light(sides[side].color) else "#ffffff50"
    edge = f'stroke="{rim[:7]}" stroke-opacity="{int(rim[7:], 16) / 255}" stroke-width="3"'
    ring = f'<circle cx="50" cy="50" r="42" fill="none" {edge}/>'
    return render_svg(disc(sides[side].color, side) + ring, (size, size), BOX)


@cache
def alert_glow(size: int) -> Surface:
    stops = "".join(
        f'<stop offset="{offset}" stop-color="#f52a2a" stop-opacity="{opacity}"/>'
        for offset, opacity in ((0, 1), (0.45, 0.9), (1, 0))
    )
    span = 'gradientUnits="userSpaceOnUse" cx="50" cy="50" r="62"'
    glow = f'<radialGradient id="g" {span}>{stops}</radialGradient>'
    shape = '<rect width="100" height="100" fill="url(#g)"/>'
    return render_svg(f"<defs>{glow}</defs>{shape}", (size, size), BOX)


@cache
def logo(size: int) -> Surface:
    """The program's icon: two discs on a corner of a board."""
    tile = (
        gradient("tile", "#3f7bf5", "#1f49b8")
        + '<rect width="100" height="100" rx="23" fill="url(#tile)"/>'
    )
    holes = "".join(f'<circle cx="{x}" cy="{100 - x}" r="16" fill="#0b1429"/>' for x in (30, 70))
    discs = "".join(
        f'<circle cx="{at}" cy="{at}" r="17" fill="{color}"/>'
        f'<g transform="translate({at - 24} {at - 24}) scale(0.48)">'
        f"{EMBLEMS[side].format(mix(color, '#200800', 0.35))}</g>"
        for side, (at, color) in enumerate(((30, "#ee403f"), (70, "#fbc531")))
    )
    return render_svg(tile + holes + discs, (size, size), BOX)
