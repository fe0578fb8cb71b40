"""Reading PGN beside python-chess, a large library, a review, and a large file of puzzles."""

import os
import statistics
import sys
import tempfile
from contextlib import closing
from functools import partial
from itertools import chain
from pathlib import Path

os.environ.update(SDL_VIDEODRIVER="dummy", SDL_AUDIODRIVER="dummy")

import chess.pgn

from benchmarks.report import header, measured, public_data, row, timed
from boardgames import Record
from boardgames.plugins import Registry
from boardgames.storage.game_files import Loaded, load_games, save_games
from boardgames.storage.library import Library
from boardgames.window.app import App
from boardgames.window.frame import DEFAULT_SIZE
from boardgames.window.screens.games import GamesScreen

REGISTRY = Registry.installed()
PROGRAM = [sys.executable, "-m", "boardgames"]
FILES = ("morphy-bom-crlf", "cup-clocks-crlf", "linares-nested-variations", "long-endgames")
LIBRARY_GAMES = 100_000
FILL_CACHE = """
import pathlib, sys
from boardgames.games.chess.lichess import LICHESS
from boardgames.practice import file_cache, files
read = files.load_puzzles(pathlib.Path(sys.argv[1]), LICHESS)
file_cache.PuzzleFileCache().fill("", (puzzle for _, puzzle in read))"""


def games_of(path: Path) -> list[Record]:
    return [item.record for item in load_games(path, REGISTRY) if isinstance(item, Loaded)]


def reading(folder: Path) -> None:
    def theirs(path: Path) -> None:
        with path.open(encoding="utf-8") as stream:
            while chess.pgn.read_game(stream):
                pass

    text = "".join(public_data(f"chess/pgn/{n}.pgn").read_text("utf-8-sig") + "\n\n" for n in FILES)
    small, large = folder / "small.pgn", folder / "large.pgn"
    small.write_text(text * 10, "utf-8")
    large.write_text(text * 100, "utf-8")
    ours, peer = timed(partial(games_of, small), 3), timed(partial(theirs, small), 3)
    size = f"{small.stat().st_size / 2**20:.1f} MB"
    row(
        f"Reading and checking {size} of PGN",
        f"{ours:.2f} s",
        f"python-chess: {peer:.2f} s",
        f"{peer / ours:.2f}",
    )
    peaks = (measured([*PROGRAM, "show", str(path)])["megabytes"] for path in (small, large))
    row(
        "Peak memory of `show` on it, and on ten times as much",
        ", ".join(f"{p:.0f} MB" for p in peaks),
        "",
        "",
    )


def opening_the_library() -> None:
    def open_screen(app: App) -> None:
        app.show(GamesScreen(app))
        app.step()

    def median_of_new_windows() -> float:
        times = []
        for _ in range(5):
            with App(REGISTRY, DEFAULT_SIZE) as app:
                app.step()
                times.append(timed(partial(open_screen, app)))
        return statistics.median(times)

    with closing(Library()) as library:

        def add(numbers: range) -> None:
            names = ((f"Player {n % 997}", f"Game {n}") for n in numbers)
            games = (
                Record("chess", names=pair, result="1-0", moves=("e4",) * 80) for pair in names
            )
            library.add_imported(list(games), "")

        add(range(20))
        few = median_of_new_windows()
        add(range(20, LIBRARY_GAMES))
        many = median_of_new_windows()
    row(
        f"Opening Saved games with {LIBRARY_GAMES:,} games",
        f"{many:.3f} s",
        f"With 20: {few:.3f} s",
        "",
    )


def shelving(folder: Path) -> None:
    """The public puzzles, over and over."""
    head, *rows = public_data("chess/lichess_puzzles.csv").read_text("utf-8").splitlines(True)
    for copies in (250, 2_500):
        with (path := folder / "puzzles.csv").open("w", encoding="utf-8") as file:
            file.writelines(chain([head], *[rows] * copies))
        used = measured([sys.executable, "-c", FILL_CACHE, str(path)])
        figures = f"{used['processor']:.0f} s of processor time, {used['megabytes']:.0f} MB"
        row(f"Opening a file of {copies * len(rows):,} puzzles", figures, "", "")


def reviewing(folder: Path) -> None:
    games = games_of(public_data("chess/pgn/kasparov-deep-blue-1997.pgn"))
    moves = next(game.moves[:80] for game in games if len(game.moves) >= 80)
    save_games(path := folder / "game.json", [Record("chess", moves=moves)])
    REGISTRY.player("master", game := REGISTRY.game("chess")).prepare(game)
    seconds = measured([*PROGRAM, "review", str(path)])["seconds"]
    row("`review` of a chess game of 40 moves", f"{seconds:.1f} s", "", "")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as name:
        os.environ["BOARDGAMES_HOME"] = name
        header("Measure", "boardgames", "Peer", "Times faster")
        reading(Path(name))
        opening_the_library()
        reviewing(Path(name))
        shelving(Path(name))
