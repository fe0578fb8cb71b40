"""Short sounds, synthesised on first use. With no sound card there is only silence."""

import math
import os
from array import array
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import cache

import pygame

RATE = 22_050

# Each sound is a few struck tones: (start in seconds, pitch in Hz, loudness, seconds to die away).
TONES = {
    "move": ((0, 210, 0.45, 0.07), (0, 520, 0.25, 0.04), (0, 1300, 0.08, 0.015)),
    "capture": ((0, 340, 0.4, 0.05), (0, 1500, 0.15, 0.02), (0.045, 170, 0.5, 0.11)),
    "roll": (
        (0, 900, 0.2, 0.02),
        (0.07, 1250, 0.22, 0.02),
        (0.16, 760, 0.2, 0.03),
        (0.28, 1050, 0.14, 0.03),
    ),
    "end": ((0.12, 523, 0.2, 0.4), (0.23, 659, 0.2, 0.4), (0.34, 784, 0.22, 0.6)),
    "short": ((0, 988, 0.2, 0.12), (0.16, 988, 0.2, 0.12), (0.32, 988, 0.2, 0.2)),
    "loss": ((0.12, 440, 0.18, 0.4), (0.3, 349, 0.18, 0.6)),
}


@cache
def samples(name: str) -> "array[int]":
    tones = TONES[name]
    wave = [0.0] * (int(RATE * max(start + length for start, _, _, length in tones)) + 1)
    for start, pitch, loudness, length in tones:
        for index in range(int(RATE * length)):
            time = index / RATE
            envelope = min(1.0, time / 0.002) * math.exp(-5.5 * time / length)
            value = loudness * envelope * math.sin(math.tau * pitch * time)
            wave[int(RATE * start) + index] += value
    return array("h", (int(32_767 * max(-1.0, min(1.0, value))) for value in wave))


class Sounds:
    def __init__(self) -> None:
        self._sounds: dict[str, pygame.mixer.Sound] | None = None

    def load(self) -> None:
        if self._sounds is None:
            self._sounds = {}
            with suppress(pygame.error, NotImplementedError), _no_stderr():
                pygame.mixer.init(RATE, -16, 1, 512, allowedchanges=0)
                self._sounds = {name: pygame.mixer.Sound(buffer=samples(name)) for name in TONES}

    def play(self, name: str) -> None:
        self.load()
        if self._sounds:
            self._sounds[name].play()


@contextmanager
def _no_stderr() -> Iterator[None]:
    """ALSA writes its complaints straight to the file descriptor."""
    try:
        saved = os.dup(2)
    except OSError:  # An app with no console has none.
        yield
        return
    try:
        with open(os.devnull, "wb") as nowhere:  # noqa: PTH123
            os.dup2(nowhere.fileno(), 2)
        yield
    finally:
        os.dup2(saved, 2)
        os.close(saved)
