"""Any UCI engine as a player."""

import os
import shutil
from collections.abc import Mapping
from contextlib import suppress
from typing import Any

from boardgames import Decision, Game, InputError, Limits, MoveError, Option, Player, Request
from boardgames.ai.assessor import Assessor
from boardgames.core.errors import PluginError
from boardgames.core.options import read_pairs
from boardgames.core.player import MOVE_OVERHEAD
from boardgames.core.text import quoted
from boardgames.games.chess.game import StandardChess
from boardgames.games.chess.uci.client import Analysis, Engine

DEFAULT_SECONDS = 1.0
LONGEST_UNTIMED_SECONDS = 600.0
USUAL_SPEED = 400_000
OTHER_FOLDERS = ("/usr/games", "/usr/local/bin", "/opt/homebrew/bin")


def find_program(name: str) -> str | None:
    folders = os.pathsep.join([os.environ.get("PATH", os.defpath), *OTHER_FOLDERS])
    return shutil.which(os.path.expanduser(name), path=folders)  # noqa: PTH111


class UciPlayer(Player, Assessor):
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
        self._engine: Engine | None = None
        self._plies = 0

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
        limits = request.limits.within(self.time, self.depth, self.nodes)
        limits = limits if limits.bounded else limits.within(time=DEFAULT_SECONDS)
        first = request.history[0] if request.history else request.state
        game, moves = request.game, " ".join(map(str, request.moves))
        assert isinstance(game, StandardChess)
        position = "startpos" if first == game.start() else f"fen {game.write_position(first)}"
        try:
            engine = self._running()
            if len(request.moves) < self._plies:
                engine.new_game()
            self._plies = len(request.moves)
            analysis = engine.go(
                f"{position} moves {moves}" if moves else position,
                _go_words(request, limits),
                _longest_seconds(limits),
                limits.stopped,
                lambda so_far: _report(request, so_far),
            )
            try:
                move = game.parse(request.state, analysis.move)
            except MoveError:
                raise PluginError(
                    f"the engine {engine.name} chose an illegal move: {quoted(analysis.move)}"
                ) from None
        except BaseException:
            self.close()  # It starts afresh for the next game.
            raise
        line = _legal_line(request, analysis.line)
        return Decision(
            move,
            analysis.score,
            analysis.depth,
            analysis.nodes,
            line if line[:1] == [move] else [move],
        )

    def _nodes_a_second(self, game: Game[Any, Any]) -> int:
        return USUAL_SPEED

    def _assess(self, request: Request) -> Decision:
        self._plies = 0
        return self.choose(request)

    def close(self) -> None:
        if self._engine:
            self._engine.close()
            self._engine = None

    def _running(self) -> Engine:
        self._engine = self._engine or Engine(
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


def _report(request: Request, analysis: Analysis) -> None:
    if line := _legal_line(request, analysis.line[:8]):
        request.report(Decision(line[0], analysis.score, analysis.depth, analysis.nodes, line))
