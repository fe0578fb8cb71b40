"""The puzzles that come with a game, and the rating that chooses among them."""

import random
from contextlib import closing
from dataclasses import replace

import pytest

from boardgames import InputError, Puzzle, load_game
from boardgames.practice import shipped
from boardgames.practice.rating import PuzzleRating, Rating
from boardgames.practice.shipped import HEADER, as_text, shipped_puzzles
from boardgames.storage.library import Library

LEAST = {"chess": 2_000, "connect4": 500, "kingcapture": 100}
LEAST |= dict.fromkeys(("checkers", "gomoku", "hex", "kalah", "kingofthehill"), 100)
LEAST |= dict.fromkeys(("backgammon", "morris", "reversi", "tictactoe"), 100)
WIN = Puzzle(
    game="connect4", options=load_game("connect4").settings, moves=tuple("121212"), solution=("1",)
)
RATED = [
    replace(WIN, moves=(*"121212", *extra), rating=rating, themes=("winIn1",))
    for extra, rating in (("", 500), ("77", 900), ("66", 2_000))
]


@pytest.fixture
def path(tmp_path, monkeypatch):
    monkeypatch.setattr(shipped, "puzzles_path", lambda game: tmp_path / "p.tsv")
    return tmp_path / "p.tsv"


@pytest.mark.parametrize(("game_id", "least"), LEAST.items())
def test_each_game_has_enough_that_differ_and_a_win_is_as_long_as_it_says(game_id, least):
    puzzles = shipped_puzzles(game := load_game(game_id))
    assert len({(each.start, each.moves) for each in puzzles}) == len(puzzles) >= least
    for puzzle in random.Random(1).sample(puzzles, 50):
        solver = (match := puzzle.posed(game)).turn
        match.replay(puzzle.solution)
        moves = sum(ply.side == solver for ply in match.plies[len(puzzle.moves) :])
        has_won = bool(match.outcome) and match.outcome.winner == solver
        assert (puzzle.themes == (f"winIn{moves}",)) == has_won


def test_another_board_has_none():
    assert shipped_puzzles(load_game("connect4", width=8)) == []


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_file_reads_back_however_it_was_saved(path, encoding):
    path.write_text(as_text(RATED) + "\n", encoding, newline="\r\n")
    assert shipped_puzzles(load_game("connect4")) == RATED


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "first line must name the columns"),
        (f"{HEADER}\nhard\t\t4\t4\n", "line 2 needs a whole rating"),
        (f"{HEADER}\n\n900\t\t4\n", "line 3 needs a whole rating below 10,000, and a solution"),
    ],
)
def test_a_bad_file_is_refused_by_name_and_line(path, text, cause):
    path.write_text(text)
    with pytest.raises(InputError, match=f"p.tsv.*{cause}"):
        shipped_puzzles(load_game("connect4"))


def test_a_rating_finds_the_solvers_strength_and_still_moves():
    rng, rating = random.Random(1), Rating()
    for _ in range(60):
        asked = round(rating.value)
        rating = rating.after(asked, rng.random() < 1 / (1 + 10 ** ((asked - 1_700) / 400)))
    assert rating.value == pytest.approx(1_700, abs=150)
    assert 10 < rating.after(round(rating.value), True).value - rating.value < 25


def test_only_a_first_try_counts_and_each_name_and_game_has_its_own_rating():
    random.seed(1)
    with closing(Library()) as library:
        rating = PuzzleRating(library, "Ann", "connect4")
        assert rating.choose(RATED) == RATED[1]
        assert rating.record(RATED[1], False, 0) < 0
        assert (rating.record(RATED[1], True, 1), rating.record(WIN, True, 2)) == (None, None)
        later = PuzzleRating(library, "Ann", "connect4")
        assert (later.now, later.choose(RATED)) == (rating.now, RATED[0])
        assert PuzzleRating(library, "Bo", "connect4").now == Rating()
        assert PuzzleRating(library, "Ann", "chess").now == Rating()


def test_a_file_from_a_spreadsheet_reads_the_same(path):
    path.write_text(
        'Themes\tNote\t"Solution"\tRating \tstart\tmoves\r\nwinIn1\tx\t"1"\t500\t\t121212\r\n'
    )
    assert shipped_puzzles(load_game("connect4")) == RATED[:1]
