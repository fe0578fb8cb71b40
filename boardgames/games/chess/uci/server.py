"""`boardgames uci`: Master as an engine for chess programs. It prints protocol alone."""

import sys
import threading
import time
from collections.abc import Iterable
from contextlib import suppress
from itertools import pairwise

from boardgames import Clock, Decision, InputError, Limits, Match
from boardgames.ai import Master, native
from boardgames.ai.alphabeta import MAX_DEPTH
from boardgames.ai.kernels import modules_for
from boardgames.core.errors import PluginError
from boardgames.core.text import printable
from boardgames.games.chess.game import StandardChess

OPTIONS = {"Hash": "table", "Threads": "threads"}
COMMANDS = (
    "uci",
    "isready",
    "setoption",
    "ucinewgame",
    "position",
    "go",
    "stop",
    "ponderhit",
    "quit",
)
NO_MOVE = "(none)"
GRACE_SECONDS = 10


class Server:
    def __init__(self) -> None:
        self._game = StandardChess()
        self._master = Master()
        self._match: Match | None = Match(self._game)
        self._search: threading.Thread | None = None
        self._endless = False
        self._stop = threading.Event()
        self._speaking = threading.Lock()

    def serve(self, lines: Iterable[str]) -> None:
        try:
            for line in lines:
                words = line.replace("\ufeff", "").split()
                while (
                    words and words[0] not in COMMANDS
                ):  # The protocol says to skip unknown words.
                    del words[0]
                if words[:1] == ["quit"]:
                    return
                try:
                    if words:
                        self._obey(words[0], words[1:])
                except (InputError, PluginError) as error:
                    self._say(f"info string {printable(str(error))}")
            self._finish_search()
        finally:
            self._stop.set()
            self._finish_search()

    def _obey(self, command: str, words: list[str]) -> None:
        match command:
            case "uci":
                self._say("id name boardgames Master\nid author The boardgames maintainers")
                for name, own in OPTIONS.items():
                    option = Master.options()[own]
                    span = f"default {option.default} min {option.low} max {option.high}"
                    self._say(f"option name {name} type spin {span}")
                self._say("uciok")
                native.ready(*modules_for(self._game))
            case "isready":
                try:
                    if not (self._search and self._search.is_alive()):
                        self._master.prepare(self._game)
                finally:
                    self._say("readyok")
            case "setoption":
                self._set_option(words)
            case "ucinewgame":
                self._finish_search()
                self._master.close()
            case "position":
                self._finish_search()
                self._set_position(words)
            case "go":
                self._go(words)
            case "stop" | "ponderhit":
                self._stop.set()
                self._finish_search()

    def _set_option(self, words: list[str]) -> None:
        name, _, value = " ".join(words[1:]).partition(" value ")
        if name.capitalize() not in OPTIONS:
            raise InputError(f"there is no option {name}")
        self._finish_search()
        self._master = Master(**self._master.settings | {OPTIONS[name.capitalize()]: value})

    def _set_position(self, words: list[str]) -> None:
        split = words.index("moves") if "moves" in words else len(words)
        start, moves = words[:split], words[split + 1 :]
        fen = " ".join(start[1:]) if start[:1] == ["fen"] else None
        match, self._match = (
            self._match,
            None,
        )  # After a bad position, no move is better than a wrong one.
        if start[:1] not in (["fen"], ["startpos"]):
            raise InputError("a position begins with startpos or fen")
        played = [str(ply.move) for ply in match.plies] if match else []
        if not match or match.start_text != fen or played != moves[: len(played)]:
            match, played = Match(self._game, fen), []
        match.replay(moves[len(played) :])
        self._match = match

    def _go(self, words: list[str]) -> None:
        self._finish_search()
        self._stop.clear()
        limits = self._limits(words)
        self._endless = "infinite" in words or "ponder" in words or not limits.bounded
        if self._endless:
            limits = Limits(depth=MAX_DEPTH, stopped=self._stop.is_set)
        self._search = threading.Thread(target=self._think, args=(limits,), daemon=True)
        self._search.start()

    def _limits(self, words: list[str]) -> Limits:
        numbers: dict[str, int] = {}
        for name, value in pairwise(words):
            with suppress(ValueError):
                numbers[name] = min(int(value), 10**15)
        side, clock = "wb"[self._match.turn if self._match else 0], None
        if f"{side}time" in numbers:
            remaining, increment = (
                max(0, numbers.get(side + key, 0)) / 1000 for key in ("time", "inc")
            )
            clock = Clock(remaining, increment, max(0, numbers.get("movestogo", 0)) or None)
        if "mate" in numbers:
            numbers.setdefault("depth", 4 * numbers["mate"] + 4)
        seconds = max(1, numbers["movetime"]) / 1000 if "movetime" in numbers else None
        depth, nodes = (
            max(1, numbers[key]) if key in numbers else None for key in ("depth", "nodes")
        )
        return Limits(seconds, depth, nodes, clock, self._stop.is_set)

    def _think(self, limits: Limits) -> None:
        match, move = self._match, NO_MOVE
        try:
            if match and match.position.moves:
                if native.wait(*modules_for(self._game), stopped=self._stop.is_set):
                    self._master.prepare(self._game)
                started = time.monotonic()
                decision = match.ask(
                    self._master, None, limits, lambda so_far: self._inform(so_far, started)
                )
                self._inform(decision, started)
                move = str(decision.move)
            elif match and match.outcome:
                self._say(
                    f"info depth 0 score {'cp' if match.outcome.winner is None else 'mate'} 0"
                )
        except (InputError, PluginError) as error:
            self._say(f"info string {printable(str(error))}")
        if self._endless:
            self._stop.wait()
        self._say(f"bestmove {move}")

    def _inform(self, decision: Decision, started: float) -> None:
        if (score := decision.score) is None:
            return
        value = f"cp {score.estimate}"
        if score.result in ("win", "loss"):
            value = f"mate {score.moves if score.result == 'win' else -score.moves}"
        seconds, nodes = max(time.monotonic() - started, 1e-3), decision.nodes or 0
        self._say(
            f"info depth {decision.depth} score {value} nodes {nodes} nps {nodes / seconds:.0f} "
            f"time {seconds * 1000:.0f} pv {' '.join(map(str, decision.line))}"
        )

    def _finish_search(self) -> None:
        """A script may send its next order early, so a search gets a while to end by itself.

        After that it is stopped: its `stop` may be among the orders that are not being read.
        """
        if self._search:
            native.wait(
                *modules_for(self._game), stopped=lambda: self._endless or self._stop.is_set()
            )
            self._search.join(0 if self._endless else GRACE_SECONDS)
            self._stop.set()
            self._search.join()
            self._search = None

    def _say(self, line: str) -> None:
        with self._speaking:
            try:
                print(line, flush=True)
            except BrokenPipeError:
                self._stop.set()


def run(_: object) -> int:
    Server().serve(sys.stdin)
    return 0
