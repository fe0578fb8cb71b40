"""The empty board in each style, as pictures that are rendered once for each size."""

from dataclasses import replace

import pygame
from pygame import Rect, Surface

from boardgames.core.colors import is_light, mix
from boardgames.drawing.board import HOLE_RADIUS, colors
from boardgames.drawing.pieces import gradient
from boardgames.window.board.art import BOX
from boardgames.window.board.geometry import Geometry
from boardgames.window.ui import fonts
from boardgames.window.ui.surfaces import cache, circle, render_svg


def corner_radius(geometry: Geometry) -> int:
    share = 0.012 if geometry.grid.style == "chequered" else 0.03
    return max(2, min(round(max(geometry.frame.size) * share), geometry.cell // 3))


@cache
def board_picture(geometry: Geometry) -> Surface:
    """What lies under the pieces or, on a board of holes, in front of them."""
    grid, frame = geometry.grid, geometry.frame
    cells = geometry.cells.move(-frame.left, -frame.top)
    local = replace(geometry, frame=Rect((0, 0), frame.size), cells=cells)
    surface = Surface(frame.size, pygame.SRCALPHA)
    {"lined": _lined, "chequered": _chequered, "holes": _holes}[grid.style](surface, local)
    if geometry.labelled:
        (_labels_inside if grid.style == "chequered" else _labels_outside)(surface, local)
        _cell_labels(surface, local)
    _round_corners(surface, corner_radius(local))
    return surface


def _chequered(surface: Surface, geometry: Geometry) -> None:
    for cell in geometry.grid.cells:
        surface.fill(colors(geometry.grid)[sum(cell) % 2], geometry.rect(cell))


def _lined(surface: Surface, geometry: Geometry) -> None:
    felt, lines = colors(geometry.grid)
    cells, width = geometry.cells, max(1, round(geometry.cell / 40))
    surface.fill(mix(felt, "#000000", 0.3))
    surface.fill(felt, cells)
    for left in range(cells.left + geometry.cell, cells.right, geometry.cell):
        surface.fill(lines, (left - width // 2, cells.top, width, cells.height))
    for top in range(cells.top + geometry.cell, cells.bottom, geometry.cell):
        surface.fill(lines, (cells.left, top - width // 2, cells.width, width))


def _holes(surface: Surface, geometry: Geometry) -> None:
    top, bottom = colors(geometry.grid)
    for y in range(surface.height):
        surface.fill(mix(top, bottom, y / surface.height), (0, y, surface.width, 1))
    size, hole = (geometry.cell, geometry.cell), f'cx="50" cy="50" r="{HOLE_RADIUS}"'
    bevel = render_svg(
        gradient("bevel", mix(bottom, "#000000", 0.35), mix(top, "#ffffff", 0.3))
        + f'<circle cx="50" cy="50" r="{HOLE_RADIUS + 3.5}" fill="url(#bevel)"/>',
        size,
        BOX,
    )
    punch = render_svg(f'<circle {hole} fill="#000"/>', size, BOX)
    for cell in geometry.grid.cells:
        surface.blit(bevel, geometry.rect(cell))
        surface.blit(punch, geometry.rect(cell), special_flags=pygame.BLEND_RGBA_SUB)


def _label_size(geometry: Geometry) -> int:
    return max(8, round(min(geometry.cell * 0.42, max(geometry.cells.size) / 44)))


def _labels_inside(surface: Surface, geometry: Geometry) -> None:
    """In the corners of the squares along the left and bottom edges."""
    grid, size = geometry.grid, _label_size(geometry)
    for cell in grid.cells:
        rect = geometry.rect(cell).inflate(-size // 2, 0)
        ink = mix(colors(grid)[1 - sum(cell) % 2], "#000000", 0.25 * (1 - sum(cell) % 2))
        if rect.left < geometry.cell:
            label = fonts.render(grid.row_label(cell[0]), size, ink, True)
            surface.blit(label, rect)
        if rect.bottom == geometry.cells.bottom:
            label = fonts.render(grid.column_label(cell[1]), size, ink, True)
            surface.blit(label, label.get_rect(bottomright=rect.bottomright))


def _labels_outside(surface: Surface, geometry: Geometry) -> None:
    grid, cells, size = geometry.grid, geometry.cells, _label_size(geometry)
    base = colors(grid)[0]
    ink = mix(base, "#000000" if is_light(base) else "#ffffff", 0.7)
    lift = geometry.cell * 0.06 * (grid.style == "holes")
    for column in range(grid.columns):
        label = fonts.render(grid.column_label(column), size, ink, True)
        centre = geometry.rect((0, column)).centerx, (cells.bottom + surface.height) / 2 - lift
        surface.blit(label, label.get_rect(center=centre))
    for row in range(grid.rows if grid.style == "lined" else 0):
        label = fonts.render(grid.row_label(row), size, ink, True)
        surface.blit(
            label, label.get_rect(center=(cells.left / 2, geometry.rect((row, 0)).centery))
        )


def _cell_labels(surface: Surface, geometry: Geometry) -> None:
    grid, size = geometry.grid, round(_label_size(geometry) * 0.85)
    for cell in grid.cells if grid.cell_labels else ():
        under = colors(grid)[sum(cell) % 2 if grid.style == "chequered" else 0]
        ink = mix(under, "#000000" if is_light(under) else "#ffffff", 0.55)
        surface.blit(
            fonts.render(grid.name(cell), size, ink, True), geometry.rect(cell).move(size // 3, 0)
        )


def _round_corners(surface: Surface, radius: int) -> None:
    mask = Surface((2 * radius, 2 * radius), pygame.SRCALPHA)
    mask.fill("#ffffff00")
    mask.blit(circle(2 * radius, "#ffffff"), (0, 0), special_flags=pygame.BLEND_RGBA_MAX)
    for right in (0, 1):
        for bottom in (0, 1):
            place = right * (surface.width - radius), bottom * (surface.height - radius)
            quarter = right * radius, bottom * radius, radius, radius
            surface.blit(mask, place, quarter, pygame.BLEND_RGBA_MULT)
