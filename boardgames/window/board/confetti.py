"""A moment of celebration: two bursts of paper over the board."""

import math
from random import Random

import pygame
from pygame import FRect

from boardgames.window.ui.controls import Ui

SECONDS, SCRAPS = 2.4, 150
COLORS = ("#ffd23f", "#4cc2ff", "#4ade9a", "#ff6b8b", "#b98cff", "#ffffff")
DRAG, FALL = 2.8, 0.3
"""Speed dies away by the first, each second, to the second: in heights of the board a second."""


def draw_confetti(ui: Ui, board: FRect, age: float) -> None:
    if ui.reduced_motion or age >= SECONDS:
        return
    ui.redraw(max(0.0, -age))
    rng = Random(1)
    for index in range(SCRAPS if age > 0 else 0):
        way, angle, speed = 1 - 2 * (index % 2), rng.uniform(0.75, 1.45), rng.uniform(1.0, 3.6)
        size, spin, phase = rng.uniform(4, 7), rng.uniform(5, 11), rng.uniform(0, math.tau)
        flown, turn = speed * (1 - math.exp(-DRAG * age)) / DRAG, phase + spin * age
        x = board.centerx + way * board.width * (flown * math.cos(angle) - 0.5) + 5 * math.sin(turn)
        y = board.bottom - board.height * (flown * math.sin(angle) - FALL * age * age / 2)
        size *= ui.scale * min(1.0, (SECONDS - age) / 0.6)
        along = pygame.Vector2(size, 0).rotate_rad(turn / 2)
        aside = along.rotate(90) * 0.6 * math.cos(turn)
        centre = pygame.Vector2(x, y) * ui.scale
        corners = [centre + a * along + b * aside for a, b in ((1, 1), (1, -1), (-1, -1), (-1, 1))]
        pygame.draw.polygon(ui.surface, COLORS[index // 2 % len(COLORS)], corners)
        pygame.draw.aalines(ui.surface, COLORS[index // 2 % len(COLORS)], True, corners)
