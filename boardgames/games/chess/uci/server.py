"""`boardgames uci`: Master as a UCI engine. It prints nothing but the protocol."""

import math
import os
import re
import threading
import time
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace
from typing import Any

from boardgames import Decision, InputError, Limits, Match, Option
from boardgames.ai import Master, jit
from boardgames.ai.engine import COMPILING
from boardgames.ai.jit.kernels import load_kernel, modules_for
from boardgames.ai.search.alphabeta import MAX_DEPTH
from boardgames.core.errors import PluginError
from boardgames.core.player import MOVE_OVERHEAD
from boardgames.core.text import printable
from boardgames.games.chess.chess960 import Chess960
from boardgames.games.chess.game import StandardChess
from boardgames.games.chess.uci.commands import read_limits, read_position
from boardgames.processes import take_standard_input

OPTIONS: dict[str, Option[Any]] = {
    "Hash": Master.options()["table"],
    "Threads": Master.options()["threads"],
    "Move Overhead": Option(round(1000 * MOVE_OVERHEAD), low=0, high=5_000),
    "Ponder": Option(False),
    "UCI_Chess960": Option(False),
}
NO_MOVE = "(none)"
GRACE_SECONDS = 10
COMMAND = re.compile("uci|isready|setoption|ucinewgame|position|go|stop|ponderhit|quit")


class Server:
    """Reads commands on one thread, and searches on another."""

    def __init__(self) -> None:
        self._game = StandardChess()
        self._master = Master()
        self._match: Match | None = Match(self._game)
        self._search: threading.Thread | None = None
        self._settings: dict[str, Any] = {name: option.default for name, option in OPTIONS.items()}
        self._loading = False
        self._deadline = math.inf
        self._seconds_after_ponderhit: float | None = None
        self._may_send_bestmove = threading.Event()
        """An infinite or pondering search must not send its move until this is set."""
        self._output_lock = threading.Lock()

    def serve(self, lines: Iterable[str]) -> None:
        try:
            for line in lines:
                words = line.replace("\ufeff", "").split()
                while words and not COMMAND.fullmatch(words[0]):
                    del words[0]  # The protocol says to skip unknown words.
                if words[:1] == ["quit"]:
                    return
                try:
                    if words:
                        self._run_command(words[0], words[1:])
                except (InputError, PluginError) as error:
                    self._send(f"info string {printable(str(error))}")
            self._finish_search()
        finally:
            self._signal_stop()
            self._finish_search()

    def _run_command(self, command: str, words: list[str]) -> None:
        match command:
            case "uci":
                self._send("id name boardgames Master\nid author The boardgames maintainers")
                for name, option in OPTIONS.items():
                    kind = "check" if option.kind is bool else "spin"
                    span = "" if option.kind is bool else f" min {option.low} max {option.high}"
                    default = str(option.default).lower()
                    self._send(f"option name {name} type {kind} default {default}{span}")
                self._send("uciok")
                self._is_compiled()
            case "isready":
                try:
                    if not self._is_compiled():
                        self._send(f"info string {COMPILING}")
                    elif not (self._search and self._search.is_alive()):
                        self._master.prepare(self._game)
                finally:
                    self._send("readyok")
            case "setoption":
                self._set_option(words)
            case "ucinewgame":
                self._finish_search()
                self._master.close()
            case "position":
                self._finish_search()
                # After a bad position, no move is better than a wrong one.
                last, self._match = self._match, None
                self._match = read_position(self._game, words, last)
            case "go":
                self._go(words)
            case "ponderhit":
                if self._seconds_after_ponderhit is not None:
                    self._deadline = time.monotonic() + self._seconds_after_ponderhit
                    self._may_send_bestmove.set()
            case "stop":
                self._signal_stop()
                self._finish_search()

    def _is_compiled(self) -> bool:
        """Whether the kernel is compiled. If not, load it in the background, off the clock."""
        ready = jit.ready(*modules_for(self._game))
        if not (ready or self._loading):
            self._loading = True
            threading.Thread(target=self._load, daemon=True).start()
        return ready

    def _load(self) -> None:
        with suppress(PluginError):  # The next search reports it.
            load_kernel(self._game)

    def _set_option(self, words: list[str]) -> None:
        given, _, value = " ".join(words[1:]).partition(" value ")
        if not (name := next((name for name in OPTIONS if name.lower() == given.lower()), None)):
            raise InputError(f"there is no option {given}")
        self._finish_search()
        try:
            self._settings[name] = OPTIONS[name].read(value)
        except InputError as error:
            raise InputError(name + str(error).removeprefix(OPTIONS[name].name)) from None
        if name in ("Hash", "Threads"):
            self._master = Master(table=self._settings["Hash"], threads=self._settings["Threads"])
        if name == "UCI_Chess960" and self._settings[name] != isinstance(self._game, Chess960):
            self._game = Chess960() if self._settings[name] else StandardChess()
            self._match = Match(self._game)

    def _go(self, words: list[str]) -> None:
        self._finish_search()
        limits = read_limits(words, self._match, self._settings["Move Overhead"] / 1000)
        infinite = "infinite" in words or not limits.bounded
        self._deadline = math.inf
        self._seconds_after_ponderhit = None
        self._may_send_bestmove.clear()
        if infinite:
            limits = Limits(depth=MAX_DEPTH, root_moves=limits.root_moves)
        elif "ponder" in words:  # Its time begins when the opponent plays the expected move.
            self._seconds_after_ponderhit = limits.time_budget()[0]
            limits = replace(limits, time=None, clock=None).within(depth=MAX_DEPTH)
        else:
            self._may_send_bestmove.set()
        limits = replace(limits, stopped=lambda: time.monotonic() >= self._deadline)
        self._search = threading.Thread(target=self._think, args=(limits,), daemon=True)
        self._search.start()

    def _think(self, limits: Limits) -> None:
        match = self._match
        answer = NO_MOVE
        try:
            if match and match.position.moves:
                if self._is_compiled():
                    self._master.prepare(self._game)
                else:
                    self._send(f"info string {COMPILING}")
                started = time.monotonic()
                decision = match.ask(
                    self._master, None, limits, lambda so_far: self._send_info(so_far, started)
                )
                self._send_info(decision, started)
                answer = str(decision.move)
                if self._settings["Ponder"] and len(decision.line) > 1:
                    answer += f" ponder {decision.line[1]}"
            elif match and match.outcome:
                unit = "cp" if match.outcome.winner is None else "mate"
                self._send(f"info depth 0 score {unit} 0")
        except (InputError, PluginError) as error:
            self._send(f"info string {printable(str(error))}")
        self._may_send_bestmove.wait()
        self._send(f"bestmove {answer}")

    def _send_info(self, decision: Decision, started: float) -> None:
        if (score := decision.score) is None:
            return
        value = f"cp {score.estimate}"
        if score.result in ("win", "loss"):
            value = f"mate {score.moves if score.result == 'win' else -score.moves}"
        seconds = max(time.monotonic() - started, 1e-3)
        nodes = decision.nodes or 0
        self._send(
            f"info depth {decision.depth} score {value} nodes {nodes} nps {nodes / seconds:.0f} "
            f"time {seconds * 1000:.0f} pv {' '.join(map(str, decision.line))}"
        )

    def _finish_search(self) -> None:
        """Wait for the search to end by itself, since a script may send its next command early.

        After a while, stop it: its `stop` may be among the commands that have not been read yet.
        """
        if self._search:
            self._search.join(GRACE_SECONDS if self._may_send_bestmove.is_set() else 0)
            self._signal_stop()
            self._search.join()
            self._search = None

    def _signal_stop(self) -> None:
        self._deadline = -math.inf
        self._seconds_after_ponderhit = None
        self._may_send_bestmove.set()

    def _send(self, line: str) -> None:
        with self._output_lock:
            try:
                print(line, flush=True)
            except OSError:  # The other program has left.
                self._signal_stop()


def run(_: object) -> int:
    with os.fdopen(take_standard_input(), encoding="utf-8", errors="replace") as commands:
        Server().serve(commands)
    return 0
