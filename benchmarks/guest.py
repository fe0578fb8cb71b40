"""How soon a guest's move shows on the other guest's screen, the page's size, and the start.

The host is the real program, on loopback. The pages are in Chromium's headless shell, which has no
tabs or toolbars to draw on the host's cores.
"""

import argparse
import json
import os
import re
import shutil
import socket
import statistics
import subprocess
import sys
import tempfile
import threading
import time
from contextlib import ExitStack, suppress
from functools import partial
from itertools import islice
from random import Random

from playwright.sync_api import Browser, Page, sync_playwright
from websockets import ConnectionClosed, Origin
from websockets.sync.client import ClientConnection, connect

import boardgames as bg
from benchmarks.report import header, percentile, row, timed
from boardgames.web.document import document

WATCHERS, MOVES = 20, 300
PROGRAM = [sys.executable, "-m", "boardgames", "play", "chess"]
WATCH_THE_LOG = """() => {
    const stamp = () => performance.timeOrigin + performance.now();
    const log = document.getElementById("log");
    addEventListener("submit", () => (window.sent = stamp()), true);
    new MutationObserver(() => requestAnimationFrame(() => {
        window.shown = [log.querySelectorAll("span").length, stamp()];
    })).observe(log, { childList: true, subtree: true });
}"""
"""A move is shown at the start of the first frame that has it."""


def long_game() -> list[str]:
    match, rng = bg.Match(bg.load_game("chess")), Random(1)
    while len(match.plies) < MOVES:
        here = match.position
        match.play(rng.choice([move for move in here.moves if not here.after(move).outcome]))
    return match.notation


def drain(watcher: ClientConnection) -> None:
    with suppress(ConnectionClosed):
        while True:
            watcher.recv()


def phone(browser: Browser, link: str) -> Page:
    page = browser.new_context(viewport={"width": 360, "height": 740}, is_mobile=True).new_page()
    page.goto(link)
    page.locator("#below").wait_for()
    page.evaluate(WATCH_THE_LOG)
    return page


def delays(browser: Browser, *flags: str) -> list[float]:
    """In milliseconds."""
    command = [*PROGRAM, "--first", "guest", "--second", "guest", "--listen", "127.0.0.1:0", *flags]
    with ExitStack() as stack:
        host = stack.enter_context(
            subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)
        )
        stack.callback(host.terminate)
        assert host.stdout is not None
        found = filter(None, (re.search(r"http://\S+", line) for line in host.stdout))
        *seats, watching = (link[0] for link in islice(found, 3))
        threading.Thread(target=host.stdout.read, daemon=True).start()
        for _ in range(WATCHERS):
            origin = Origin(watching.rpartition("/")[0])
            watcher = stack.enter_context(
                connect(watching.replace("http", "ws"), origin=origin, proxy=None)
            )
            watcher.send(json.dumps({"do": "enter"}))
            threading.Thread(target=drain, args=(watcher,), daemon=True).start()
        pages, times = [phone(browser, link) for link in seats], []
        for ply, word in enumerate(long_game()):
            mover, other = pages[ply % 2], pages[1 - ply % 2]
            mover.get_by_label("Move").fill(word)
            time.sleep(0.3)  # The last move's motion ends.
            mover.keyboard.press("Enter")
            time.sleep(0.1)  # Asking the browser would hold it up.
            while (shown := other.evaluate("window.shown ?? [0]"))[0] <= ply:
                time.sleep(0.05)
            times.append(shown[1] - mover.evaluate("window.sent"))
        for page in pages:
            page.context.close()
        return times


def bare_delays() -> list[float]:
    """A byte there and back, on loopback."""
    with (
        socket.create_server(("127.0.0.1", 0)) as server,
        socket.create_connection(server.getsockname()) as near,
        server.accept()[0] as far,
    ):
        return [
            1_000 * timed(lambda: (near.send(b"x"), far.send(far.recv(1)), near.recv(1)))
            for _ in range(MOVES)
        ]


def start(*flags: str) -> float:
    command = [*PROGRAM, "--terminal", *flags]
    run = partial(
        subprocess.run, command, stdin=subprocess.DEVNULL, stdout=subprocess.DEVNULL, check=True
    )
    return statistics.median(timed(run) for _ in range(9))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--browser", default="chromium-headless-shell")
    name = parser.parse_args().browser
    program = shutil.which(name) or parser.error(f"{name} is not installed")
    header("Measure", "Median", "99th percentile")
    flags = ["--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1", "--no-proxy-server"]
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=program, args=flags)
        for title, measure in (
            ("A move, with the window as the host", partial(delays, browser)),
            ("The same, with the terminal", partial(delays, browser, "--terminal")),
            ("A bare round trip", bare_delays),
        ):
            times = measure()
            row(title, *(f"{percentile(times, share):.3g} ms" for share in (0.5, 0.99)))
    row("The page", f"{len(document().body) / 1_000:.0f} KB", "")
    guest = "--second", "guest", "--listen", "127.0.0.1:0"
    for title, seat in (("with a person", ("--second", "human")), ("with a guest", guest)):
        row(f"Starting and leaving a game {title}", f"{start(*seat):.2f} s", "")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        os.environ.update(BOARDGAMES_HOME=folder, SDL_VIDEODRIVER="dummy", SDL_AUDIODRIVER="dummy")
        main()
