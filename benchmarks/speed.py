"""The compiled code's speed beside Stockfish and easyAI, and its loading, stopping and memory."""

import json
import subprocess
import sys
import time
from contextlib import closing
from functools import partial

import numpy as np
import psutil
from easyAI import Negamax
from easyAI.games import ConnectFour

from benchmarks.report import header, row, timed
from boardgames import Limits, Match
from boardgames.ai.jit.kernels import load_kernel
from boardgames.games.chess.uci.player import find_program
from boardgames.plugins import Registry

REGISTRY = Registry.installed()
OPENINGS = ["", "4453"]


def perft() -> None:
    game = REGISTRY.game("chess")
    kernel = load_kernel(game)
    from boardgames.ai.compiled import workspace

    def stockfish(depth: int) -> None:
        program, order = find_program("stockfish") or "stockfish", f"go perft {depth}\n".encode()
        subprocess.run([program], input=order, capture_output=True, check=True)

    ours = timed(partial(workspace.perft, kernel, game.start(), 6), 5)
    theirs = timed(partial(stockfish, 6), 5) - timed(partial(stockfish, 1), 5)
    row("`perft chess 6`", f"{ours:.2f} s", f"Stockfish: {theirs:.2f} s", f"{theirs / ours:.2f}")


def connect_four() -> None:
    game, theirs = REGISTRY.game("connect4"), 0.0
    ours = {"master:depth=8": 0.0, "minimax:depth=8": 0.0}
    for opening in OPENINGS:
        peer, match = ConnectFour([None, None], np.zeros((6, 7), int)), Match(game)
        for column in opening:
            peer.play_move(int(column) - 1)
        match.replay(opening)
        theirs += timed(partial(Negamax(8), peer))
        for spec in ours:
            with closing(REGISTRY.player(spec, game)) as player:  # A new one, with an empty table.
                player.prepare(game)
                ours[spec] += timed(partial(match.ask, player))
    for spec, seconds in ours.items():
        peer_time = f"easyAI: {theirs / len(OPENINGS):.1f} s"
        row(
            f"A Connect Four move, `{spec}`",
            f"{1000 * seconds / len(OPENINGS):.1f} ms",
            peer_time,
            f"{theirs / seconds:,.0f}",
        )


def loading() -> None:
    def best(spec: str) -> None:
        command = [sys.executable, "-m", "boardgames", "best", "chess", "--json", "--player", spec]
        assert json.loads(subprocess.run(command, capture_output=True, check=True).stdout)["move"]

    ours, plain = (timed(partial(best, spec), 3) for spec in ("master:depth=1", "random"))
    row(
        "A new process, to its first compiled move", f"{ours:.2f} s", f"`random`: {plain:.2f} s", ""
    )


def stopping() -> None:
    match, delays = Match(REGISTRY.game("chess")), []
    player = REGISTRY.player("master:time=60", match.game)
    player.prepare(match.game)
    for _ in range(40):
        due = time.perf_counter() + 0.1
        move = match.ask(player, 1, Limits(stopped=partial(_is_past, due))).move
        delays.append(time.perf_counter() - due)
        match.play(move)
    row("From a stop request to the move, worst of 40", f"{1000 * max(delays):.0f} ms", "", "")


def _is_past(moment: float) -> bool:
    return time.perf_counter() >= moment


def memory() -> None:
    command = [sys.executable, "-m", "boardgames", "arena", "chess", "master:time=0.01", "random"]
    sizes = []
    with subprocess.Popen([*command, "--jobs", "1"], stdout=subprocess.DEVNULL) as arena:
        while arena.poll() is None:
            sizes.append(
                max((c.memory_info().rss for c in psutil.Process(arena.pid).children()), default=0)
            )
            time.sleep(0.2)
    quarter = len(sizes) // 4
    first, last = (max(part) / 2**20 for part in (sizes[:quarter], sizes[-quarter:]))
    row(
        "A worker's peak memory with a 64 MB table: first and last quarter of 100 games",
        f"{first:.0f} MB, {last:.0f} MB",
        "",
        "",
    )


if __name__ == "__main__":
    header("Measure", "boardgames", "Peer", "Times faster")
    for measure in (perft, connect_four, loading, stopping, memory):
        measure()
