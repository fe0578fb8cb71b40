import shutil
import tracemalloc
from dataclasses import replace

import pytest

from boardgames import InputError, Puzzle
from boardgames.games.chess.lichess import LICHESS
from boardgames.storage import puzzle_files, puzzle_shelf
from boardgames.storage.puzzle_files import load_puzzles, puzzle_format_of
from boardgames.storage.puzzle_shelf import PuzzleShelf
from tests.support import SAMPLES

HEAD = "PuzzleId,FEN,Moves,Rating,RatingDeviation,Popularity,NbPlays,Themes,GameUrl,OpeningTags\n"
FEN = "2r3k1/5ppp/8/8/8/8/3R1PPP/3R2K1 b - - 0 1"
ROW = f"a1,{FEN},c8a8 d2d8 a8d8 d1d8,900,80,90,100,mateIn2 short,,\n"
PUZZLE = Puzzle(
    game="chess",
    start=FEN,
    moves=("c8a8",),
    solution=("d2d8", "a8d8", "d1d8"),
    rating=900,
    themes=("mateIn2", "short"),
    source="lichess puzzle a1",
)


def items(tmp_path, data):
    (path := tmp_path / "p.csv").write_bytes(data)
    return [item for _, item in load_puzzles(path, LICHESS)]


@pytest.mark.parametrize(
    "data",
    [
        (HEAD + ROW).encode(),
        ROW.encode(),
        (HEAD + "\n" + ROW + HEAD + ",,,\n").replace("\n", "\r\n").encode("utf-8-sig"),
        (HEAD + ROW).replace(",", "\t").encode("utf-16"),
        ("sep=;\n" + (HEAD + ROW).replace(",", ";")).encode(),
        "\n".join(
            ",".join(f'"{x}"' for x in line.split(",")) for line in (HEAD + ROW).splitlines()
        ).encode(),
        puzzle_files._zstd().compress((HEAD + ROW).encode()),
    ],
    ids=["plain", "headless", "windows", "tabs", "semicolons", "quoted", "zstd"],
)
def test_a_file_reads_alike_however_it_was_saved(tmp_path, data):
    assert items(tmp_path, data) == [PUZZLE]


def test_a_bad_line_costs_no_other(tmp_path):
    text = HEAD + 'b,"open\n' + ROW.replace("900", "hard") + ROW
    short, unrated, good = items(tmp_path, text.encode())
    assert ("two moves" in str(short), "'hard'" in str(unrated), good) == (True, True, PUZZLE)


@pytest.mark.parametrize(
    ("data", "fault"),
    [
        (b"", "no puzzle found"),
        (b"name,age\nAl,3\n", "no FEN and Moves columns"),
        (HEAD.encode() + b"x" * 20_000, "line 2 is longer than 10,000"),
        (puzzle_files._zstd().compress((HEAD + ROW).encode())[:-9], "cut short or damaged"),
    ],
    ids=["empty", "other", "long", "cut"],
)
def test_a_bad_file_is_refused_with_its_cause(tmp_path, data, fault):
    with pytest.raises(InputError, match=fault):
        items(tmp_path, data)


def test_the_format_goes_by_the_name(registry, tmp_path):
    kinds = [
        puzzle_format_of(tmp_path / name, registry) for name in ("a.CSV", "a.csv.zst", "a.pgn")
    ]
    assert kinds == [LICHESS, LICHESS, None]


def test_a_long_file_is_streamed_with_progress(tmp_path):
    (path := tmp_path / "p.csv").write_text(HEAD + ROW * 20_000)
    shares = []
    tracemalloc.start()
    kept = PuzzleShelf().fill("p", (item for _, item in load_puzzles(path, LICHESS, shares.append)))
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert (kept, len(shares), shares == sorted(shares)) == (puzzle_shelf.QUOTA, 4, True)
    assert peak < path.stat().st_size / 4


def test_the_shelf_serves_by_rating_and_theme_and_repeats_last():
    shelf = PuzzleShelf()
    terms = {800: "pin", 1500: "fork", 1650: "pin", 2200: "forks"}
    shelf.fill("p", [replace(PUZZLE, rating=rating, themes=(terms[rating],)) for rating in terms])
    assert shelf.about() == ("p", ["fork", "forks", "pin"], 800, 2200)
    assert [shelf.take(1500, "pin").rating for _ in range(3)] == [1650, 800, 1650]
    assert [shelf.take(2200, "fork").rating, shelf.take(0).rating] == [1500, 2200]
    assert shelf.take(1500, "' OR 1") is None


def test_a_failed_reading_leaves_the_shelf_as_it_was():
    def failing():
        yield PUZZLE
        raise InputError("cut")

    (shelf := PuzzleShelf()).fill("first", [PUZZLE])
    with pytest.raises(InputError, match="cut"):
        shelf.fill("second", failing())
    assert shelf.about().name == "first"


def test_a_shelf_of_version_1_opens(tmp_path):
    shutil.copy(SAMPLES / "puzzle-file-v1.sqlite", path := tmp_path / "shelf.sqlite")
    assert PuzzleShelf(path).take(1500, "short") == PUZZLE
