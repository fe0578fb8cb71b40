"""The window's start, frame times, rest and memory, beside a bare pygame window of the same size.

It needs xdotool, and a display that outlives its clients:
`xvfb-run -s "-screen 0 1600x1000x24 -noreset" python -m benchmarks.window`.
"""

import os
import statistics
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import psutil

from benchmarks.report import header, percentile, row
from boardgames.plugins import Registry
from boardgames.session import Setup, take_seats
from boardgames.window.app import FRAME_SECONDS, App
from boardgames.window.frame import DEFAULT_SIZE, TITLE

BARE = f"""
import os, time
os.environ.update(PYGAME_HIDE_SUPPORT_PROMPT="1", SDL_FRAMEBUFFER_ACCELERATION="0")
import pygame
pygame.display.init()
window = pygame.Window({TITLE!r}, {DEFAULT_SIZE})
window.get_surface().fill("navy")
window.flip()
while True:
    pygame.event.get()
    time.sleep(1 / 60)
"""


def watch(arguments: list[str], rest: float = 0) -> tuple[float, float, float]:
    """Seconds until the window is up; then its percentage of a core, and its megabytes."""
    started = time.perf_counter()
    with subprocess.Popen([sys.executable, *arguments]) as program:
        try:
            search = ["xdotool", "search", "--onlyvisible", "--class", "boardgames"]
            while subprocess.run(search, capture_output=True).returncode:
                time.sleep(0.01)
            process = psutil.Process(program.pid)
            while process.status() != psutil.STATUS_SLEEPING:  # It sleeps after its first frame.
                time.sleep(0.002)
            seconds = time.perf_counter() - started
            time.sleep(rest / 4)
            return seconds, process.cpu_percent(rest or None), process.memory_info().rss / 2**20
        finally:
            program.kill()


def frame_times(app: App, game_id: str, specs: tuple[str, str], seconds: float = 15) -> list[float]:
    """Every frame is drawn in full."""
    game = app.registry.game(game_id)
    app.open_session(Setup(game, take_seats(app.registry, game, specs), seed=1))
    times, end = [], time.monotonic() + seconds
    while time.monotonic() < end:
        started = time.perf_counter()
        app.ui.redraw()
        app.step()
        times.append(time.perf_counter() - started)
        time.sleep(max(0.0, FRAME_SECONDS - times[-1]))
    return times


def while_learning(app: App, game_id: str, cache: Path) -> tuple[list[float], float]:
    """Frame times, and the seconds until Master has something to play with."""
    os.environ["BOARDGAMES_CACHE"], started = str(cache), time.monotonic()

    def await_lesson() -> float:
        while not any(cache.rglob("*.npz")):
            time.sleep(0.1)
        return time.monotonic() - started

    with ThreadPoolExecutor() as pool:
        seconds = pool.submit(await_lesson)
        return frame_times(app, game_id, ("human", "master"), 20), seconds.result()


def bare_frame_times(app: App) -> list[float]:
    times = []
    for _ in range(300):
        started = time.perf_counter()
        app.window.get_surface().fill("navy")
        app.window.flip()
        times.append(time.perf_counter() - started)
    return times


def compare(measure: str, ours: float, bare: float, unit: str) -> None:
    ratio = f"{ours / bare:.1f}" if bare else "-"
    row(measure, f"{ours:.3g} {unit}", f"{bare:.3g} {unit}", ratio)


def main() -> None:
    header("Measure", "boardgames", "Bare window", "Ratio")
    ours, bare = ["-m", "boardgames"], ["-c", BARE]
    starts = [statistics.median(watch(command)[0] for _ in range(7)) for command in (ours, bare)]
    compare("Start, median of 7", starts[0], starts[1], "s")
    (_, our_load, our_memory), (_, load, memory) = (
        watch([*ours, "play", "chess"], 8),
        watch(bare, 8),
    )
    compare("At rest in a game, of one core", our_load, load, "%")
    compare("Memory in a game", our_memory, memory, "MB")
    with App(Registry.installed(), DEFAULT_SIZE) as app:
        floor = percentile(bare_frame_times(app), 0.99) * 1000
        for game_id in ("connect4", "chess"):
            slow = percentile(frame_times(app, game_id, ("minimax:time=1",) * 2), 0.99) * 1000
            compare(f"99th percentile frame, `{game_id}`, AI thinking", slow, floor, "ms")
        times, seconds = while_learning(app, "gomoku", Path(os.environ["BOARDGAMES_HOME"], "cache"))
        slow = percentile(times, 0.99) * 1000
        compare("The same while Master learns `gomoku`", slow, floor, "ms")
        row("Until it can play that, from an empty cache", f"{seconds:.1f} s", "", "")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        os.environ["BOARDGAMES_HOME"] = folder
        main()
