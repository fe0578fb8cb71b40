"""The Connect Four solver: its speed beside bitbully's, its exactness, and `perfect` in play."""

import argparse
import time
from collections.abc import Callable, Iterator
from contextlib import closing

from bitbully import BitBully, Board

from benchmarks.report import header, percentile, public_data, row
from boardgames import Match
from boardgames.games.connect4.game import ConnectFour, State
from boardgames.games.connect4.perfect import Perfect
from boardgames.games.connect4.solving import new_solver
from boardgames.plugins import Registry

STANDARD = ConnectFour()
OPPONENTS = [
    "random",
    "easy",
    "medium",
    "hard",
    "minimax:depth=7",
    "mcts:nodes=500",
    "master:time=0.01",
]


def cases(
    name: str, game: ConnectFour = STANDARD, first_column: int = 1
) -> Iterator[tuple[str, State, int]]:
    for line in public_data(f"connect4/{name}").read_text().splitlines():
        moves, score = line.split()
        state = game.start()
        for digit in moves:
            state = game.play(state, int(digit) - first_column)
        yield moves, state, int(score)


def our_seconds(name: str, count: int, threads: int, clock: Callable[[], float]) -> float:
    """Each position starts from an empty table, and emptying it is not timed."""
    solver, total = new_solver(STANDARD, 64, threads, use_book=False), 0.0
    for _, state, score in list(cases(name))[:count]:
        solver.forget()
        started = clock()
        assert solver.score(state) == score
        total += clock() - started
    return total


def bitbully_seconds(name: str, count: int) -> float:
    peer, total = BitBully(opening_book=None), 0.0
    for moves, _, score in list(cases(name))[:count]:
        peer.reset_transposition_table()
        board, started = Board([int(digit) - 1 for digit in moves]), time.process_time()
        assert peer.mtdf(board) == score
        total += time.process_time() - started
    return total


def speed() -> None:
    header("Positions", "Processor time", "bitbully's", "Ratio")
    for name, count in (("Test_L1_R2", 200), ("Test_L1_R3", 25)):
        ours, theirs = our_seconds(name, count, 1, time.process_time), bitbully_seconds(name, count)
        row(
            f"The first {count} of `{name}`",
            f"{ours:.1f} s",
            f"{theirs:.1f} s",
            f"{ours / theirs:.2f}",
        )


def threads() -> None:
    one, two = (our_seconds("Test_L1_R3", 25, count, time.perf_counter) for count in (1, 2))
    header("One thread", "Two threads", "Times as fast")
    row(f"{one:.1f} s", f"{two:.1f} s", f"{one / two:.2f}")


def exact() -> None:
    header("Positions", "Exact", "Seconds")
    sets = [
        (f"Test_{name}", STANDARD, 1)
        for name in ("L3_R1", "L2_R1", "L2_R2", "L1_R1", "L1_R2", "L1_R3")
    ]
    wide = ConnectFour(width=9, height=5)
    sets += [(f"other_sizes/9x5_{stage}_L1.txt", wide, 0) for stage in ("endgame", "midgame")]
    for name, game, first_column in sets:
        solver, started = new_solver(game, 64, 1), time.perf_counter()
        right = [
            solver.score(state) == score for _, state, score in cases(name, game, first_column)
        ]
        row(f"`{name}`", f"{sum(right)} of {len(right)}", f"{time.perf_counter() - started:.1f}")
    right, started = [], time.perf_counter()
    for line in public_data("connect4/board_values.tsv").read_text().splitlines()[1:]:
        width, height, value, last_ply = line.split()
        area = int(width) * int(height)
        if area <= 36:
            game = ConnectFour(width=width, height=height)
            score = {"first": 1, "draw": 0, "second": -1}[value] * ((area + 2 - int(last_ply)) // 2)
            right.append(new_solver(game, 64, 1).score(game.start()) == score)
    row(
        "Empty boards of up to 36 cells",
        f"{sum(right)} of {len(right)}",
        f"{time.perf_counter() - started:.1f}",
    )


def perfect() -> None:
    registry = Registry.installed()
    header("Opponent", "Won of 100", "99th percentile move", "Slowest move")
    for spec in OPPONENTS:
        wins, times = 0, []
        with closing(Perfect()) as player, closing(registry.player(spec, STANDARD)) as opponent:
            player.prepare(STANDARD)
            for seed in range(100):
                match = Match(STANDARD)
                while not match.outcome:
                    started = time.perf_counter()
                    move = match.ask((player, opponent)[match.turn], seed).move
                    times += [time.perf_counter() - started] * (match.turn == 0)
                    match.play(move)
                wins += match.outcome.winner == 0
        row(f"`{spec}`", wins, f"{percentile(times, 0.99):.2f} s", f"{max(times):.2f} s")


if __name__ == "__main__":
    parts = {part.__name__: part for part in (speed, threads, exact, perfect)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("part", choices=parts)
    parts[parser.parse_args().part]()
