"""Talking to another program's chess engine. Every wait is bounded, and every failure named."""

import ctypes
import os
import queue
import re
import subprocess
import sys
import threading
import time
from collections import deque
from collections.abc import Callable, Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import IO

from boardgames.core.clock import WakingTime
from boardgames.core.errors import InputError, PluginError
from boardgames.core.score import Score
from boardgames.core.text import printable, quoted
from boardgames.games.chess.uci.options import EngineOption

PATIENCE = 10.0
"""Seconds that an engine has to answer, on top of the time that it was given to think."""

SECONDS_TO_QUIT = 2.0
MAX_LINE_LENGTH = 10_000
MAX_UNREAD_LINES = 10_000
POLL_SECONDS = 0.02


@dataclass
class Variation:
    """Moves are coordinates. A score that is only a bound gives way to any exact one."""

    score: Score | None = None
    depth: int | None = None
    line: list[str] = field(default_factory=list)
    is_exact: bool = False

    def read_info(self, text: str) -> None:
        is_bound = bool(re.search(r" (lower|upper)bound\b", text))
        score = re.search(r" score (cp|mate) ([-+]?\d{1,5})\b", text)
        if (is_bound and self.is_exact) or not (score or " pv " in text):
            return
        if depth := re.search(r" depth (\d{1,4})\b", text):
            self.depth = int(depth[1])
        if score:
            self.score, self.is_exact = _score(score[1], int(score[2])), not is_bound
        if " pv " in text:
            self.line = text.partition(" pv ")[2].split()


def _score(unit: str, number: int) -> Score:
    if unit == "cp":
        return Score(number)
    return Score(0, "win", 2 * number - 1) if number > 0 else Score(0, "loss", -2 * number)


@dataclass
class Analysis:
    """What an engine has said about a position: its `best` line, and the latest for each move."""

    move: str = ""
    nodes: int | None = None
    best: Variation = field(default_factory=Variation)
    by_move: dict[str, Variation] = field(default_factory=dict)

    def read_info(self, text: str) -> None:
        text = " ".join(text.split()).partition(" string ")[0]
        if nodes := re.search(r" nodes (\d{1,18})\b", text):
            self.nodes = int(nodes[1])
        if not re.search(r" multipv (?!1\b)", text):
            self.best.read_info(text)
        (latest := Variation()).read_info(text)
        if latest.is_exact and latest.line:
            self.by_move[latest.line[0]] = latest

    def leaders(self, count: int) -> list[Variation]:
        """The best of the deepest. A search may end before all its lines are equally deep."""
        ranked = sorted(self.by_move.values(), key=lambda each: -int(each.score or 0))
        deepest = sorted(ranked, key=lambda each: -(each.depth or 0))[:count]
        return [each for each in ranked if each in deepest]


class UciEngine:
    def __init__(self, program: str, options: Mapping[str, str] | None = None) -> None:
        self.name = program
        self.options: dict[str, EngineOption] = {}
        """By their names in small letters."""
        try:
            with _outside_the_app() as environment:
                self._process = subprocess.Popen(
                    [Path(program).absolute()],
                    cwd=Path(program).resolve().parent,  # Its books and networks lie there.
                    env=environment,
                    stdin=subprocess.PIPE,
                    stdout=subprocess.PIPE,
                    stderr=subprocess.PIPE,
                    encoding="utf-8",
                    errors="replace",
                    creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
                )
        except OSError as error:
            raise InputError(f"cannot start the engine {program}: {error.strerror}") from None
        self._closed = False
        self._lines: queue.Queue[str | None] = queue.Queue(MAX_UNREAD_LINES)
        self._last_error: deque[str] = deque(maxlen=1)
        for stream, take in (
            (self._process.stdout, self._take_line),
            (self._process.stderr, self._take_error),
        ):
            threading.Thread(target=_drain, args=(stream, take), daemon=True).start()
        try:
            self._greet(options or {})
        except BaseException:
            self.close()
            raise

    def set_option(self, name: str, value: str) -> None:
        if name.lower() not in self.options:
            listed = printable(", ".join(each.name for each in self.options.values()))[:400]
            raise InputError(f"{self.name} has no option {quoted(name)}; it has {listed or 'none'}")
        self._send(self.options[name.lower()].order(value))

    def new_game(self) -> None:
        self._send("ucinewgame")
        self._synchronise()

    def go(
        self,
        position: str,
        limits: str,
        seconds: float,
        stopped: Callable[[Analysis], bool] = lambda analysis: False,
        report: Callable[[Analysis], None] = lambda analysis: None,
    ) -> Analysis:
        """Search `position` under `limits`, both in UCI's words, for at most about `seconds`."""
        self._send(f"position {position}")
        self._send(f"go {limits}")
        analysis = Analysis()
        for line in self._read_to("bestmove", seconds, lambda: stopped(analysis)):
            if line.startswith("info"):
                analysis.read_info(line)
                if " pv " in line:
                    report(analysis)
            elif line.startswith("bestmove"):
                analysis.move = "".join(line.split()[1:2])
        return analysis

    def close(self) -> None:
        self._closed = True
        self._send("quit")
        with suppress(subprocess.TimeoutExpired):
            self._process.wait(SECONDS_TO_QUIT)
        self._process.kill()
        self._process.wait()
        with suppress(OSError):
            assert self._process.stdin
            self._process.stdin.close()

    def _greet(self, options: Mapping[str, str]) -> None:
        self._send("uci")
        for line in self._read_to("uciok"):
            if line.startswith("id name "):
                self.name = printable(line.removeprefix("id name "))[:40]
            elif option := EngineOption.read(line):
                self.options[option.name.lower()] = option
        for name, value in options.items():
            self.set_option(name, value)
        given = {name.lower() for name in options}
        if "uci_elo" in given and "uci_limitstrength" in self.options.keys() - given:
            self.set_option("UCI_LimitStrength", "true")  # Or it would ignore the rating.
        self._synchronise()

    def _synchronise(self) -> None:
        self._send("isready")
        deque(self._read_to("readyok"), maxlen=0)

    def _read_to(
        self, last: str, seconds: float = 0, stopped: Callable[[], bool] = lambda: False
    ) -> Iterator[str]:
        """The lines up to one that begins with `last`. A search that overruns is told to stop."""
        now = WakingTime()
        due, told = seconds, not seconds
        while now() < due + PATIENCE:
            if not told and (stopped() or now() > due + PATIENCE / 10):
                self._send("stop")
                due, told = min(due, now()), True
            try:
                line = self._lines.get(timeout=POLL_SECONDS)
            except queue.Empty:
                continue
            if line is None:
                time.sleep(POLL_SECONDS)  # Its last words may still be on their way.
                why = "".join(f": {quoted(words, 200)}" for words in self._last_error)
                raise PluginError(f"the engine {self.name} ended before it said {last}{why}")
            yield line
            if line.startswith(last):
                return
        raise PluginError(f"the engine {self.name} did not say {last} within {PATIENCE:g} s")

    def _send(self, command: str) -> None:
        with suppress(OSError, ValueError):  # The next read reports an engine that has gone.
            print(command, file=self._process.stdin, flush=True)

    def _take_line(self, line: str | None) -> None:
        while not self._closed:
            with suppress(queue.Full):
                self._lines.put(line, timeout=POLL_SECONDS)
                return

    def _take_error(self, line: str | None) -> None:
        if line:
            self._last_error.append(line)


@contextmanager
def _outside_the_app() -> Iterator[dict[str, str]]:
    """The environment to start an engine in. The stand-alone app points the system at its own
    libraries, and another program must not be given those."""
    environment, bundle = dict(os.environ), getattr(sys, "_MEIPASS", None)
    if getattr(sys, "frozen", False):
        environment.pop("LD_LIBRARY_PATH", None)
        if original := environment.pop("LD_LIBRARY_PATH_ORIG", None):
            environment["LD_LIBRARY_PATH"] = original
    with ExitStack() as stack:
        if sys.platform == "win32" and bundle:
            ctypes.windll.kernel32.SetDllDirectoryW(None)
            stack.callback(ctypes.windll.kernel32.SetDllDirectoryW, bundle)
        yield environment


def _drain(stream: IO[str], take: Callable[[str | None], None]) -> None:
    with stream:
        while line := stream.readline(MAX_LINE_LENGTH):
            take(line.strip())
    take(None)
