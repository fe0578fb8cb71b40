import shutil
import sys
import tracemalloc
from dataclasses import replace
from random import Random

import pytest

from boardgames import InputError, Puzzle
from boardgames.games.chess.epd import EPD
from boardgames.games.chess.lichess import LICHESS
from boardgames.practice import file_cache, files
from boardgames.practice.attempt import Attempt
from boardgames.practice.file_cache import PuzzleFileCache
from boardgames.practice.files import load_puzzles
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


def packed(text):
    return files._zstd().compress(text.encode())


def skippable(kind):
    return bytes([kind, 0x2A, 0x4D, 0x18, 4, 0, 0, 0]) + b"size"


def items(tmp_path, data, kind=LICHESS):
    (path := tmp_path / "p.csv").write_bytes(data)
    return [item for _, item in load_puzzles(path, kind)]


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
        packed(HEAD + ROW),
        skippable(0x50) + packed(HEAD) + skippable(0x5F) + packed(ROW),
        ("For Tuesday, 3/4\n\nSet by Ann,,,\n" + HEAD + ROW).encode(),
        ("For Tuesday, or later\n" + ROW.replace(",", ";")).encode(),
    ],
    ids=[
        *("plain", "headless", "windows", "tabs", "semicolons", "quoted", "zstd", "pzstd"),
        *("titles", "title and no heading"),
    ],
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
        (HEAD.encode() + b"x" * 20_000, "line 2: it is longer than 10,000"),
        (packed(HEAD + ROW)[:-9], "cut short or damaged"),
        (Random(1).randbytes(100_000), "it is not text"),
    ],
    ids=["empty", "other", "long", "cut", "binary"],
)
def test_a_bad_file_is_refused_with_its_cause(tmp_path, data, fault):
    with pytest.raises(InputError, match=fault):
        items(tmp_path, data)


@pytest.mark.parametrize(
    ("written", "rating"),
    [
        *((text, 900) for text in ("900.0", "9.00E+02", "9,00E+02", "9e2", "900,00", "899.7")),
        *((text, 1250) for text in ("1,250", "1.250", "1\u00a0250,00", "1.250E+03", "1,250.00")),
    ],
)
def test_a_rating_reads_as_any_spreadsheet_shows_it(tmp_path, written, rating):
    [puzzle] = items(tmp_path, ROW.replace("900", f'"{written}"').encode())
    assert puzzle.rating == rating


@pytest.mark.parametrize("written", ["-5", "1e9", "nan", "inf"])
def test_a_rating_out_of_range_is_named(tmp_path, written):
    [fault] = items(tmp_path, ROW.replace("900", written).encode())
    assert f"up to 9,999, not '{written}'" in str(fault)


def test_a_line_that_is_too_long_is_named_and_costs_no_other(tmp_path):
    long = "x" * 10_001 + "\n"
    (path := tmp_path / "p.csv").write_text(long + HEAD + ROW * 60 + long + ROW + long)
    found = list(load_puzzles(path, LICHESS))
    assert [line for line, item in found if item != PUZZLE] == [1, 63, 65]
    assert [line for line, item in found if item == PUZZLE] == [*range(3, 63), 64]


def test_a_download_that_was_cut_short_gives_what_it_has(tmp_path):
    *good, fault = items(tmp_path, packed(HEAD + ROW * 2_000) + packed(ROW * 9)[:-9])
    assert (len(good) > 1_900, good[-1], "cut short" in str(fault)) == (True, PUZZLE, True)


def test_only_a_packed_file_needs_zstandard(tmp_path, monkeypatch):
    data = packed(ROW)
    for name in ("compression.zstd", "backports.zstd"):
        monkeypatch.setitem(sys.modules, name, None)
    assert items(tmp_path, ROW.encode()) == [PUZZLE]
    with pytest.raises(InputError, match="cannot unpack Zstandard; unpack the file first"):
        items(tmp_path, data)


ROOKS = "6k1/5ppp/8/8/8/8/8/RR2K3 w - -"


@pytest.mark.parametrize(
    "line",
    [
        f'{ROOKS} bm Ra8#; id "no. 1; easy";',
        f'{ROOKS} id "no. 1; easy"; c0 "bm Kd1;"; bm Ra8',
        f'{ROOKS} 0 1 bm a1a8; id "no. 1; easy"',
        f'{ROOKS}; bm Ra8 id "no. 1; easy";',
        f"{ROOKS}\tam Kd1;\tbm Ra8+!;\tid \u201cno. 1; easy\u201d;",
    ],
)
def test_a_line_of_epd_is_a_puzzle(registry, tmp_path, line):
    [puzzle] = items(tmp_path, f"Mates, 1/2/2026\n# {line}\n\n{line}\r\n".encode(), EPD)
    checked, position = puzzle.checked(registry.game("chess"))
    assert (position, checked.solution, checked.source) == (
        f"{ROOKS} 0 1",
        ("Ra8#",),
        "no. 1; easy",
    )


def test_each_of_several_best_moves_solves_it_even_from_the_shelf(registry, tmp_path):
    unmarked, puzzle = items(tmp_path, f"{ROOKS} am Kd1;\n{ROOKS} bm Ra7 b1b7;".encode(), EPD)
    assert str(unmarked) == "it names no best move (bm)"
    (cache := PuzzleFileCache()).fill("suite", [puzzle])
    attempt = Attempt(cache.take(1500), registry.game("chess"))
    assert [attempt.is_right(word) for word in ("Ra7", "Rb7", "Rb6")] == [True, True, False]


def test_the_format_goes_by_the_name(registry, tmp_path):
    kinds = [
        registry.puzzle_format_of(tmp_path / name) for name in ("a.CSV", "a.csv (1).zst", "a.pgn")
    ]
    assert kinds == [LICHESS, LICHESS, None]


def test_a_long_file_is_streamed_with_progress(small_sample, tmp_path):
    (path := tmp_path / "p.csv").write_text(HEAD + ROW * 20_000)
    shares = []
    tracemalloc.start()
    kept = PuzzleFileCache().fill(
        "p", (item for _, item in load_puzzles(path, LICHESS, shares.append))
    )
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert (kept, len(shares), shares == sorted(shares)) == (file_cache.QUOTA, 4, True)
    assert peak < path.stat().st_size / 2


def test_the_shelf_serves_by_rating_and_theme_and_repeats_last():
    cache = PuzzleFileCache()
    terms = {800: "pin", 1500: "fork", 1650: "pin", 2200: "forks"}
    cache.fill("p", [replace(PUZZLE, rating=rating, themes=(terms[rating],)) for rating in terms])
    assert cache.about() == ("p", ["fork", "forks", "pin"], 800, 2200)
    assert [cache.take(1500, "pin").rating for _ in range(3)] == [1650, 800, 1650]
    assert [cache.take(2200, "fork").rating, cache.take(0).rating] == [1500, 2200]
    assert cache.take(1500, "' OR 1") is None


def test_a_failed_reading_leaves_the_shelf_as_it_was():
    def failing():
        yield PUZZLE
        raise InputError("cut")

    (cache := PuzzleFileCache()).fill("first", [PUZZLE])
    with pytest.raises(InputError, match="cut"):
        cache.fill("second", failing())
    assert cache.about().name == "first"


@pytest.mark.parametrize(("version", "alternatives"), [(1, ()), (2, ("d2d7",))])
def test_a_shelf_of_each_version_opens(tmp_path, version, alternatives):
    shutil.copy(SAMPLES / f"puzzle-file-v{version}.sqlite", path := tmp_path / "cache.sqlite")
    assert PuzzleFileCache(path).take(1500, "short") == replace(PUZZLE, alternatives=alternatives)


def test_a_suite_with_no_ratings_is_kept_whole_and_served_in_order():
    suite = [replace(PUZZLE, rating=None, themes=(), source=str(n)) for n in range(300)]
    assert (cache := PuzzleFileCache()).fill("suite", suite) == 300
    assert [cache.take(1500).source for _ in range(3)] == ["0", "1", "2"]
