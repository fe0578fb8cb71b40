"""A client for a UCI engine in a subprocess. Every wait has a timeout."""

import ctypes
import os
import queue
import re
import subprocess
import sys
import threading
import time
from collections.abc import Callable, Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass, field
from itertools import chain
from pathlib import Path
from typing import IO

from boardgames.core.clock import WakingTime
from boardgames.core.errors import InputError, PluginError
from boardgames.core.phrase import tr, with_detail
from boardgames.core.score import Score
from boardgames.core.text import printable, quoted
from boardgames.games.chess.uci.options import EngineOption

TIMEOUT_SECONDS = 10.0
"""Seconds that an engine has to answer, on top of the time that it was given to think."""

SECONDS_TO_QUIT = 2.0
MAX_LINE_LENGTH = 10_000
MAX_UNREAD_LINES = 10_000
POLL_SECONDS = 0.02


@dataclass
class Variation:
    """A principal variation, in UCI moves. An exact score is never replaced by a bound."""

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
    """An engine's output for a position: its `best` line, and the latest line for each move."""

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
        latest = Variation()
        latest.read_info(text)
        if latest.is_exact and latest.line:
            self.by_move[latest.line[0]] = latest

    def best_lines(self, count: int) -> list[Variation]:
        """The `count` deepest lines, best first. A search may end before all are equally deep."""
        ranked = sorted(self.by_move.values(), key=lambda each: -int(each.score or 0))
        deepest = sorted(ranked, key=lambda each: -(each.depth or 0))[:count]
        return [each for each in ranked if each in deepest]


class UciEngine:
    def __init__(self, program: str, options: Mapping[str, str]) -> None:
        self.name = program
        self.options: dict[str, EngineOption] = {}
        """By lower-case name."""
        try:
            with _engine_environment() as environment:
                self._process = subprocess.Popen(
                    [Path(program).absolute()],
                    cwd=Path(program).resolve().parent,  # Where it looks for books and networks.
                    env=environment,
                    stdin=subprocess.PIPE,
                    stdout=subprocess.PIPE,
                    stderr=subprocess.PIPE,
                    encoding="utf-8",
                    errors="replace",
                    creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
                )
        except OSError as error:
            words = tr("cannot start the engine {engine}: {error}")
            raise InputError(words.format(engine=program, error=error.strerror)) from None
        self._closed = False
        self._plays_chess960: bool | None = None
        self._lines: queue.Queue[str | None] = queue.Queue(MAX_UNREAD_LINES)
        self._last_error = ""
        threading.Thread(target=self._read_output, daemon=True).start()
        threading.Thread(target=self._read_errors, daemon=True).start()
        try:
            self._handshake(options)
        except BaseException:
            self.close()
            raise

    def set_option(self, name: str, value: str) -> None:
        if name.lower() not in self.options:
            listed = printable(", ".join(each.name for each in self.options.values()))[:400]
            words = (
                tr("{engine} has no option {name}; it has {options}")
                if listed
                else tr("{engine} has no option {name}; it has none")
            )
            raise InputError(words.format(engine=self.name, name=quoted(name), options=listed))
        self._send(self.options[name.lower()].command(value))

    def set_chess960(self, is_on: bool) -> None:
        if is_on and "uci_chess960" not in self.options:
            raise InputError(
                tr("{engine} cannot play Chess960: it has no option UCI_Chess960", engine=self.name)
            )
        if is_on != self._plays_chess960 and "uci_chess960" in self.options:
            self.set_option("UCI_Chess960", str(is_on))
            self._plays_chess960 = is_on

    def new_game(self) -> None:
        self._send("ucinewgame")
        self._wait_until_ready()

    def go(
        self,
        position: str,
        limits: str,
        seconds: float,
        stopped: Callable[[Analysis], bool],
        report: Callable[[Analysis], None],
    ) -> Analysis:
        """Search for at most about `seconds`. `position` and `limits` are in UCI syntax."""
        self._send(f"position {position}")
        self._send(f"go {limits}")
        analysis = Analysis()
        for line in self._read_until("bestmove", seconds, lambda: stopped(analysis)):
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

    def _handshake(self, options: Mapping[str, str]) -> None:
        self._send("uci")
        for line in self._read_until("uciok"):
            if line.startswith("id name "):
                self.name = printable(line.removeprefix("id name "))[:40]
            elif option := EngineOption.read(line):
                self.options[option.name.lower()] = option
        for name, value in options.items():
            self.set_option(name, value)
        given = {name.lower() for name in options}
        if "uci_elo" in given and "uci_limitstrength" in self.options.keys() - given:
            self.set_option("UCI_LimitStrength", "true")  # Or it would ignore the rating.
        self._wait_until_ready()

    def _wait_until_ready(self) -> None:
        self._send("isready")
        for _ in self._read_until("readyok"):
            pass

    def _read_until(
        self, last: str, seconds: float = 0, stopped: Callable[[], bool] = lambda: False
    ) -> Iterator[str]:
        """The lines up to one that begins with `last`. A search that overruns is told to stop."""
        now = WakingTime()
        due = seconds
        may_stop = seconds > 0
        while now() < due + TIMEOUT_SECONDS:
            if may_stop and (stopped() or now() > due + TIMEOUT_SECONDS / 10):
                self._send("stop")
                due = min(due, now())
                may_stop = False
            try:
                line = self._lines.get(timeout=POLL_SECONDS)
            except queue.Empty:
                continue
            if line is None:
                time.sleep(POLL_SECONDS)  # Its last error may still be in the pipe.
                why = quoted(self._last_error, 200) if self._last_error else ""
                words = tr("the engine {engine} ended before it said {word}")
                raise PluginError(with_detail(words.format(engine=self.name, word=last), why))
            yield line
            if line.startswith(last):
                return
        words = tr("the engine {engine} did not say {word} within {seconds:g} s")
        raise PluginError(words.format(engine=self.name, word=last, seconds=TIMEOUT_SECONDS))

    def _send(self, command: str) -> None:
        with suppress(OSError, ValueError):  # The next read reports an engine that has gone.
            print(command, file=self._process.stdin, flush=True)

    def _read_output(self) -> None:
        """Queue the engine's lines, and then None when it exits."""
        for line in chain(_lines_of(self._process.stdout), [None]):
            while not self._closed:
                with suppress(queue.Full):
                    self._lines.put(line, timeout=POLL_SECONDS)
                    break

    def _read_errors(self) -> None:
        for line in _lines_of(self._process.stderr):
            self._last_error = line or self._last_error


@contextmanager
def _engine_environment() -> Iterator[dict[str, str]]:
    """The environment for an engine, without the library paths that PyInstaller's app sets."""
    environment = dict(os.environ)
    bundle = getattr(sys, "_MEIPASS", None)
    if getattr(sys, "frozen", False):
        environment.pop("LD_LIBRARY_PATH", None)
        if original := environment.pop("LD_LIBRARY_PATH_ORIG", None):
            environment["LD_LIBRARY_PATH"] = original
    with ExitStack() as stack:
        if sys.platform == "win32" and bundle:
            ctypes.windll.kernel32.SetDllDirectoryW(None)
            stack.callback(ctypes.windll.kernel32.SetDllDirectoryW, bundle)
        yield environment


def _lines_of(stream: IO[str] | None) -> Iterator[str]:
    assert stream
    with stream:
        while line := stream.readline(MAX_LINE_LENGTH):
            yield line.strip()
