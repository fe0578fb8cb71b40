"""Confetti over the board, for a win."""

import math
from random import Random

import pygame

from boardgames.window.ui.controls import Ui
from boardgames.window.ui.layout import Area

SECONDS, SCRAPS = 2.4, 150
COLORS = ("#ffd23f", "#4cc2ff", "#4ade9a", "#ff6b8b", "#b98cff", "#ffffff")
DRAG = 2.8
"""How fast a scrap slows down, as an exponential rate per second."""
GRAVITY = 0.3
"""In board heights per second squared."""
FADE_SECONDS = 0.6


def draw_confetti(ui: Ui, board: Area, age: float) -> None:
    """`age` is the seconds since the win. It is negative while the last move is animated."""
    if ui.reduced_motion or age >= SECONDS:
        return
    ui.redraw(max(0.0, -age))
    rng = Random(1)
    for index in range(SCRAPS if age > 0 else 0):
        direction = -1 if index % 2 else 1
        angle, speed = rng.uniform(0.75, 1.45), rng.uniform(1.0, 3.6)
        size, spin, phase = rng.uniform(4, 7), rng.uniform(5, 11), rng.uniform(0, math.tau)
        flown = speed * (1 - math.exp(-DRAG * age)) / DRAG
        turn = phase + spin * age
        x = board.centerx + direction * board.width * (flown * math.cos(angle) - 0.5)
        x += 5 * math.sin(turn)
        y = board.bottom - board.height * (flown * math.sin(angle) - GRAVITY * age * age / 2)
        size *= ui.scale * min(1.0, (SECONDS - age) / FADE_SECONDS)
        along = pygame.Vector2(size, 0).rotate_rad(turn / 2)
        aside = along.rotate(90) * 0.6 * math.cos(turn)
        centre = pygame.Vector2(x, y) * ui.scale
        corners = [centre + a * along + b * aside for a, b in ((1, 1), (1, -1), (-1, -1), (-1, 1))]
        pygame.draw.polygon(ui.surface, COLORS[index // 2 % len(COLORS)], corners)
        pygame.draw.aalines(ui.surface, COLORS[index // 2 % len(COLORS)], True, corners)
