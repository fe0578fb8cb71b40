"""Any UCI engine as a player."""

import math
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
from boardgames.core.phrase import tr
from boardgames.core.player import MOVE_OVERHEAD, RatedPlayer
from boardgames.core.text import quoted
from boardgames.games.chess.game import StandardChess
from boardgames.games.chess.uci.client import Analysis, UciEngine, Variation

DEFAULT_SECONDS = 1.0
MAX_UNTIMED_SECONDS = 600.0
MIN_SECONDS = 0.01
NODES_PER_SECOND = 400_000
MAX_PV_LENGTH = 20
RATING_STEP = 50
OTHER_FOLDERS = ("/usr/games", "/usr/local/bin", "/opt/homebrew/bin")


def find_program(name: str) -> str | None:
    folders = os.pathsep.join([os.environ.get("PATH", os.defpath), *OTHER_FOLDERS])
    return shutil.which(os.path.expanduser(name), path=folders)  # noqa: PTH111


class UciPlayer(EnginePlayer, RatedPlayer):
    """A UCI engine. Unknown options, and those listed in `engine`, are passed on to it."""

    id = "uci"
    title = tr("UCI engine")
    description = tr("An engine installed on this computer")
    starts_programs = True

    path = Option("", hidden=True)
    time = Option[float | None](None, tr("Seconds"), kind=float, low=0.001, high=86_400)
    depth = Option[int | None](None, tr("Depth"), kind=int, low=1, high=200)
    nodes = Option[int | None](None, tr("Positions"), kind=int, low=1)
    engine = Option("", tr("Its own options: Name=value; Name=value"))

    def __init__(self, /, **values: object) -> None:
        own = self.options()
        super().__init__(**{name: value for name, value in values.items() if name in own})
        self._engine_options = {
            name: str(value) for name, value in values.items() if name not in own
        }
        self._engine_options |= read_pairs(filter(str.strip, self.engine.split(";")))
        self._engine: UciEngine | None = None
        self._plies = 0
        self._obeys_node_limit = True

    @classmethod
    def supports(cls, game: Game[Any, Any]) -> bool:
        return isinstance(game, StandardChess) and not game.is_variant

    @classmethod
    def offers(cls, game: Game[Any, Any]) -> Mapping[str, str]:
        stockfish = find_program("stockfish")
        return {f"uci:path={stockfish}": "Stockfish"} if stockfish else {}

    def validate(self, game: Game[Any, Any]) -> None:
        if not self.path:
            raise InputError(tr("uci needs an engine: write uci:path=PROGRAM"))
        if not find_program(self.path):
            words = tr("the engine {engine} is missing, or is not a program")
            raise InputError(words.format(engine=quoted(self.path, 200)))

    def ratings(self) -> range:
        elo = self._started_engine().options.get("uci_elo")
        if not elo or elo.low is None or elo.high is None:
            return range(0)
        return range(math.ceil(elo.low / RATING_STEP) * RATING_STEP, elo.high + 1, RATING_STEP)

    def options_for_rating(self, rating: int) -> Mapping[str, str]:
        return {"UCI_Elo": str(rating)}

    def prepare(self, game: Game[Any, Any], wait: bool = True) -> None:
        if wait:
            assert isinstance(game, StandardChess)
            self._started_engine().set_chess960(game.laws.chess960)

    def choose(self, request: Request) -> Decision:
        """The engine's `bestmove`. In analysis, the first move of its last exact line instead."""
        analysis = self._search(request)
        scored = (
            _pv_decision(request, analysis, analysis.best) if request.limits.analysing else None
        )
        return scored or self._bestmove_decision(request, analysis)

    def nodes_per_second(self, game: Game[Any, Any]) -> int:
        return NODES_PER_SECOND

    def best_moves(self, request: Request, count: int) -> list[Decision]:
        engine = self._started_engine()
        if not (option := engine.options.get("multipv")):
            return []
        engine.set_option("MultiPV", str(min(count, option.high or count)))
        analysis = self._search(request)
        engine.set_option("MultiPV", "1")
        found = (_pv_decision(request, analysis, each) for each in analysis.best_lines(count))
        return [decision for decision in found if decision]

    def _search(self, request: Request) -> Analysis:
        """Search. An engine that ignores `go nodes` gets an equivalent time limit instead."""
        limits = request.limits.within(self.time, self.depth, self.nodes)
        limits = limits if limits.bounded else limits.within(time=DEFAULT_SECONDS)
        if limits.nodes and self._obeys_node_limit:
            analysis = self._go(request, limits)
            self._obeys_node_limit = _obeyed_node_limit(request, limits, analysis)
            if self._obeys_node_limit:
                return analysis
        if limits.nodes:
            seconds = max(limits.nodes / NODES_PER_SECOND, MIN_SECONDS)
            limits = replace(limits.within(time=seconds), nodes=None)
        return self._go(request, limits)

    def _go(self, request: Request, limits: Limits) -> Analysis:
        first = request.history[0] if request.history else request.state
        moves = " ".join(map(str, request.moves))
        game = request.game
        assert isinstance(game, StandardChess)
        is_usual = first == game.start() and not game.laws.chess960
        position = "startpos" if is_usual else f"fen {game.write_position(first)}"

        def report(so_far: Analysis) -> None:
            if decision := _pv_decision(request, so_far, so_far.best):
                request.report(decision)

        try:
            engine = self._started_engine()
            engine.set_chess960(game.laws.chess960)
            if len(request.moves) < self._plies and not limits.analysing:
                engine.new_game()
            self._plies = len(request.moves)
            return engine.go(
                f"{position} moves {moves}" if moves else position,
                _go_arguments(request, limits),
                _max_seconds(limits),
                lambda so_far: limits.stopped() or _overruns(limits, so_far),
                report,
            )
        except BaseException:
            self.close()  # It starts afresh for the next game.
            raise

    def _bestmove_decision(self, request: Request, analysis: Analysis) -> Decision:
        try:
            move = request.game.parse(request.state, analysis.move)
        except MoveError:
            name = self._started_engine().name
            self.close()
            words = tr("the engine {engine} chose an illegal move: {move}")
            raise PluginError(words.format(engine=name, move=quoted(analysis.move))) from None
        best = analysis.best
        line = _legal_line(request, best.line)
        line = line if line[:1] == [move] else [move]
        return Decision(move, best.score, best.depth, analysis.nodes, line)

    def close(self) -> None:
        if self._engine:
            self._engine.close()
            self._engine = None

    def _started_engine(self) -> UciEngine:
        self._engine = self._engine or UciEngine(
            find_program(self.path) or self.path, self._engine_options
        )
        return self._engine


def _go_arguments(request: Request, limits: Limits) -> str:
    """The arguments of `go`. On a clock, the engine manages its own time."""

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


def _max_seconds(limits: Limits) -> float:
    if limits.clock:
        return max(0.001, min(limits.clock.remaining, limits.time or limits.clock.remaining))
    return limits.time or MAX_UNTIMED_SECONDS


def _legal_line(request: Request, words: list[str]) -> list[Any]:
    state = request.state
    line = []
    with suppress(MoveError):
        for word in words[:MAX_PV_LENGTH]:
            line.append(request.game.parse(state, word))
            state = request.game.play(state, line[-1])
    return line


def _pv_decision(request: Request, analysis: Analysis, variation: Variation) -> Decision | None:
    if not (line := _legal_line(request, variation.line)):
        return None
    return Decision(line[0], variation.score, variation.depth, analysis.nodes, line)


def _overruns(limits: Limits, analysis: Analysis) -> bool:
    return bool(limits.nodes and (analysis.nodes or 0) > 4 * limits.nodes + NODES_PER_SECOND // 10)


def _obeyed_node_limit(request: Request, limits: Limits, analysis: Analysis) -> bool:
    """Whether the engine neither ran far past the limit, nor stopped at once for no reason."""
    score, searched = analysis.best.score, analysis.nodes or 0
    stopped_early = analysis.best.depth == 1 and 4 * searched < (limits.nodes or 0)
    has_reason = (score and score.result) or len(request.candidates) == 1 or limits.depth == 1
    return not (
        _overruns(limits, analysis) or (stopped_early and not (has_reason or limits.stopped()))
    )
