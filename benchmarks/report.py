"""What the benchmarks share. They print their results as the rows of a Markdown table."""

import json
import os
import subprocess
import sys
import time
from collections.abc import Callable, Sequence
from pathlib import Path

_WAITER = """
import os, subprocess, sys
_, status, used = os.wait4(subprocess.Popen(sys.argv[1:], stdout=subprocess.DEVNULL).pid, 0)
print(used.ru_utime + used.ru_stime, used.ru_maxrss)
sys.exit(bool(status))"""
"""A child's peak memory begins at its parent's, so a small parent stands between."""


def header(*titles: str) -> None:
    row(*titles)
    row(*["---"] * len(titles))


def row(*cells: object) -> None:
    print("| " + " | ".join(map(str, cells)) + " |", flush=True)


def peak_megabytes() -> int:
    """The most memory that this process has used."""
    import resource  # Here, so that tests can import the benchmarks on Windows.

    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // 1024


def timed(work: Callable[[], object], repeats: int = 1) -> float:
    """The shortest of some runs, in seconds."""
    times = []
    for _ in range(repeats):
        started = time.perf_counter()
        work()
        times.append(time.perf_counter() - started)
    return min(times)


def measured(command: Sequence[str]) -> dict[str, float]:
    """A program's time, processor time and peak memory, as Linux counts them."""
    started = time.perf_counter()
    told = subprocess.run([sys.executable, "-S", "-c", _WAITER, *command], stdout=subprocess.PIPE)
    if told.returncode:
        raise SystemExit(f"failed: {' '.join(command)}")
    processor, kilobytes = map(float, told.stdout.split())
    seconds = time.perf_counter() - started
    return {"seconds": seconds, "processor": processor, "megabytes": kilobytes / 1024}


def percentile(values: Sequence[float], share: float) -> float:
    return sorted(values)[min(len(values) - 1, int(share * len(values)))]


def public_data(name: str) -> Path:
    """A file of the public test data, which is not part of the project."""
    default = Path(__file__).parent.parent.parent / "shared" / "data"
    path = Path(os.environ.get("BOARDGAMES_TEST_DATA", default), name)
    if not path.exists():
        raise SystemExit(f"skipped: the public test data has no {name}; set BOARDGAMES_TEST_DATA")
    return path


def arena(game: str, first: str, second: str, games: int, *extra: str) -> tuple[str, str, str]:
    """The first player's wins, draws and losses; its score; and its lead in Elo."""
    command = [sys.executable, "-m", "boardgames", "arena", game, first, second, "--json"]
    command += ["--games", str(games), "--seed", "1", *extra]
    result = json.loads(subprocess.run(command, stdout=subprocess.PIPE, check=True).stdout)[
        "players"
    ][0]
    low, high = result["elo_range"]
    record = "+{wins} ={draws} -{losses}".format(**result)
    return record, f"{result['score']:.1%}", f"{result['elo']:+d} ({low:+d} to {high:+d})"
