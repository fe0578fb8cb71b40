"""Any UCI engine as a player."""

import os
import shutil
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from typing import Any

from boardgames import Decision, Game, InputError, Limits, MoveError, Option, Request
from boardgames.ai.engine import EnginePlayer
from boardgames.core.errors import PluginError
from boardgames.core.options import read_pairs
from boardgames.core.player import MOVE_OVERHEAD
from boardgames.core.text import quoted
from boardgames.games.chess.game import StandardChess
from boardgames.games.chess.uci.client import Analysis, UciEngine, Variation

DEFAULT_SECONDS = 1.0
LONGEST_UNTIMED_SECONDS = 600.0
SHORTEST_SECONDS = 0.01
USUAL_SPEED = 400_000
OTHER_FOLDERS = ("/usr/games", "/usr/local/bin", "/opt/homebrew/bin")


def find_program(name: str) -> str | None:
    folders = os.pathsep.join([os.environ.get("PATH", os.defpath), *OTHER_FOLDERS])
    return shutil.which(os.path.expanduser(name), path=folders)  # noqa: PTH111


class UciPlayer(EnginePlayer):
    """Options other than its own go to the engine by name, as do those listed in `engine`."""

    id = "uci"
    title = "UCI engine"
    description = "An engine installed on this computer"
    starts_programs = True

    path = Option("", hidden=True)
    time = Option[float | None](None, "Seconds", kind=float, low=0.001, high=86_400)
    depth = Option[int | None](None, kind=int, low=1, high=200)
    nodes = Option[int | None](None, "Positions", kind=int, low=1)
    engine = Option("", "Its own options: Name=value; Name=value")

    def __init__(self, /, **values: object) -> None:
        own = self.options()
        super().__init__(**{name: value for name, value in values.items() if name in own})
        self._engine_options = {
            name: str(value) for name, value in values.items() if name not in own
        }
        self._engine_options |= read_pairs(filter(str.strip, self.engine.split(";")))
        self._engine: UciEngine | None = None
        self._plies = 0
        self._counts_nodes = True

    @classmethod
    def supports(cls, game: Game[Any, Any]) -> bool:
        return isinstance(game, StandardChess) and not game.is_variant

    @classmethod
    def offers(cls, game: Game[Any, Any]) -> Mapping[str, str]:
        stockfish = find_program("stockfish")
        return {f"uci:path={stockfish}": "Stockfish"} if stockfish else {}

    def validate(self, game: Game[Any, Any]) -> None:
        if not self.path:
            raise InputError("uci needs an engine: write uci:path=PROGRAM")
        if not find_program(self.path):
            raise InputError(f"the engine {quoted(self.path, 200)} is missing, or is not a program")

    def prepare(self, game: Game[Any, Any], wait: bool = True) -> None:
        if wait:
            self._running()

    def choose(self, request: Request) -> Decision:
        """In analysis it is the move that has an exact score, even if it would play another."""
        analysis = self._search(request)
        scored = _scored(request, analysis, analysis.best) if request.limits.analysing else None
        return scored or self._decision(request, analysis)

    def nodes_a_second(self, game: Game[Any, Any]) -> int:
        return USUAL_SPEED

    def best_moves(self, request: Request, count: int) -> list[Decision]:
        engine = self._running()
        if not (option := engine.options.get("multipv")):
            return []
        engine.set_option("MultiPV", str(min(count, option.high or count)))
        analysis = self._search(request)
        engine.set_option("MultiPV", "1")
        found = (_scored(request, analysis, each) for each in analysis.leaders(count))
        return [decision for decision in found if decision]

    def _search(self, request: Request) -> Analysis:
        """An engine that turns out to ignore `go nodes` is given the time that they would take."""
        limits = request.limits.within(self.time, self.depth, self.nodes)
        limits = limits if limits.bounded else limits.within(time=DEFAULT_SECONDS)
        if limits.nodes and self._counts_nodes:
            analysis = self._go(request, limits)
            self._counts_nodes = _fits_the_nodes(request, limits, analysis)
            if self._counts_nodes:
                return analysis
        if limits.nodes:
            seconds = max(limits.nodes / USUAL_SPEED, SHORTEST_SECONDS)
            limits = replace(limits.within(time=seconds), nodes=None)
        return self._go(request, limits)

    def _go(self, request: Request, limits: Limits) -> Analysis:
        first = request.history[0] if request.history else request.state
        game, moves = request.game, " ".join(map(str, request.moves))
        assert isinstance(game, StandardChess)
        position = "startpos" if first == game.start() else f"fen {game.write_position(first)}"

        def report(so_far: Analysis) -> None:
            if decision := _scored(request, so_far, so_far.best):
                request.report(decision)

        try:
            engine = self._running()
            if len(request.moves) < self._plies and not limits.analysing:
                engine.new_game()
            self._plies = len(request.moves)
            return engine.go(
                f"{position} moves {moves}" if moves else position,
                _go_words(request, limits),
                _longest_seconds(limits),
                lambda so_far: limits.stopped() or _overruns(limits, so_far),
                report,
            )
        except BaseException:
            self.close()  # It starts afresh for the next game.
            raise

    def _decision(self, request: Request, analysis: Analysis) -> Decision:
        try:
            move = request.game.parse(request.state, analysis.move)
        except MoveError:
            name = self._running().name
            self.close()
            raise PluginError(
                f"the engine {name} chose an illegal move: {quoted(analysis.move)}"
            ) from None
        best, line = analysis.best, _legal_line(request, analysis.best.line)
        line = line if line[:1] == [move] else [move]
        return Decision(move, best.score, best.depth, analysis.nodes, line)

    def close(self) -> None:
        if self._engine:
            self._engine.close()
            self._engine = None

    def _running(self) -> UciEngine:
        self._engine = self._engine or UciEngine(
            find_program(self.path) or self.path, self._engine_options
        )
        return self._engine


def _go_words(request: Request, limits: Limits) -> str:
    """On a clock, the engine shares out its time itself."""

    def milliseconds(seconds: float) -> int:
        return max(1, round(seconds * 1000))

    words: dict[str, object] = {}
    if clock := limits.clock:
        own, other = "bw" if request.game.turn(request.state) else "wb"
        left = {own: clock.remaining - MOVE_OVERHEAD, other: clock.opponent or clock.remaining}
        words |= {f"{side}time": milliseconds(left[side]) for side in "wb"}
        words |= {f"{side}inc": round(clock.increment * 1000) for side in "wb"}
        words["movestogo"] = clock.moves_to_go
    if limits.time:
        words["movetime"] = milliseconds(limits.time_budget()[0])
    words |= {"depth": limits.depth, "nodes": limits.nodes}
    if limits.root_moves:
        words["searchmoves"] = " ".join(map(str, request.candidates))
    return " ".join(f"{name} {value}" for name, value in words.items() if value is not None)


def _longest_seconds(limits: Limits) -> float:
    if limits.clock:
        return max(0.001, min(limits.clock.remaining, limits.time or limits.clock.remaining))
    return limits.time or LONGEST_UNTIMED_SECONDS


def _legal_line(request: Request, words: list[str]) -> list[Any]:
    state, line = request.state, []
    with suppress(MoveError):
        for word in words[:20]:
            line.append(request.game.parse(state, word))
            state = request.game.play(state, line[-1])
    return line


def _scored(request: Request, analysis: Analysis, variation: Variation) -> Decision | None:
    if not (line := _legal_line(request, variation.line)):
        return None
    return Decision(line[0], variation.score, variation.depth, analysis.nodes, line)


def _overruns(limits: Limits, analysis: Analysis) -> bool:
    return bool(limits.nodes and (analysis.nodes or 0) > 4 * limits.nodes + USUAL_SPEED // 10)


def _fits_the_nodes(request: Request, limits: Limits, analysis: Analysis) -> bool:
    """Whether it neither ran on past them, nor answered at once with no reason to."""
    score, searched = analysis.best.score, analysis.nodes or 0
    is_hasty = analysis.best.depth == 1 and 4 * searched < (limits.nodes or 0)
    has_reason = (score and score.result) or len(request.candidates) == 1 or limits.depth == 1
    return not (_overruns(limits, analysis) or (is_hasty and not (has_reason or limits.stopped())))
