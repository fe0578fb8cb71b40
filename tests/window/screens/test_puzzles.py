import time

import pygame
import pytest

from boardgames import Puzzle, Record
from boardgames.practice import sources
from boardgames.practice.missed import MissedPuzzles
from boardgames.practice.rating import Rating
from tests.practice.test_files import HEAD, ROW
from tests.support import needs, workers_of


@pytest.fixture
def _without_shipped_puzzles(monkeypatch):
    monkeypatch.setattr(sources, "shipped_puzzles", lambda game: [])


def wait_for_a_puzzle(window):
    window.wait_until(lambda: window.screen.attempt, 250)
    window.settle()
    return window.screen.attempt


def test_the_first_is_there_at_once_and_each_try_moves_the_rating(window):
    window.click("practice", "puzzles")
    attempt = window.screen.attempt
    assert window.says("Your puzzle rating")
    assert 600 < attempt.puzzle.rating < 1_200
    while not attempt.is_over:
        window.keys(attempt.expected)
        window.settle()
    risen = window.screen.practice.rating.now.value
    assert risen > 1_000
    assert window.says(f"+{round(risen) - 1_000}")
    window.click("next", "hint", "back", "puzzles")
    assert window.screen.practice.rating.now.value < risen
    assert window.screen.attempt.puzzle != attempt.puzzle


def test_the_keys_of_one_game_do_nothing_in_the_next(window, registry):
    needs(registry, "kalah")
    window.click("practice", "puzzles", "source")
    window.tab_to("source kalah")
    window.keys("enter")
    window.settle()
    before = window.texts()
    window.keys("1")
    assert window.texts() == before


def test_a_missed_puzzle_that_comes_back_is_not_rated_and_only_it_can_be_retired(window):
    missed = Puzzle(game="connect4", moves=tuple("121212"), solution=("1",), rating=2_500)
    MissedPuzzles(window.app.library).add([missed], 0)
    window.click("practice", "puzzles", "more")
    assert window.has("more retire")
    window.keys("escape", "1")
    assert (window.says("Solved"), window.screen.practice.rating.now) == (True, Rating())
    window.click("next", "more")
    assert not window.has("more retire")


@pytest.mark.usefixtures("_without_shipped_puzzles")
def test_with_no_games_it_makes_one_that_can_be_solved(window):
    window.click("practice", "puzzles")
    attempt = wait_for_a_puzzle(window)
    assert window.says("From computer play")
    while not attempt.is_over:
        window.keys(attempt.expected)
        window.settle()
    assert (window.says("Solved"), attempt.clean) == (True, True)
    window.click("back")
    assert workers_of() == []


@pytest.mark.usefixtures("_without_shipped_puzzles")
def test_a_missed_win_of_ones_own_comes_first_and_again_after_a_slip(window):
    moves, players = tuple("12121232"), ("human", "easy")
    window.app.library.save(
        Record("connect4", {}, None, ("Ann", "Bo"), players, "0-1", moves=moves)
    )
    window.click("practice", "puzzles")
    assert wait_for_a_puzzle(window).puzzle.moves == moves[:6]
    window.keys("2")
    window.wait_until(lambda: window.says("Try again"))
    window.settle()
    assert (window.says("Try again"), len(window.screen.view.history.plies)) == (True, 6)
    window.keys("1")
    assert window.says("It comes back in 10 minutes")
    book = MissedPuzzles(window.app.library)
    missed = window.screen.attempt.puzzle
    assert [missed in book.due("connect4", time.time() + s, 9) for s in (0, 601)] == [False, True]
    window.wait_until(lambda: book.to_search("connect4") == [])


def test_a_file_is_served_by_rating_and_theme_and_is_there_next_time(window, tmp_path):
    rows = [
        ROW.replace("900", str(rating)).replace("short", theme)
        for rating, theme in ((1500, "short"), (1600, "short"), (700, "pin"))
    ]
    (path := tmp_path / "p.csv").write_text(HEAD + "".join(rows) + "bad\n")
    window.post(pygame.DROPFILE, file=str(path))
    window.tick()
    assert wait_for_a_puzzle(window).puzzle.rating == 1500
    window.click("d2", "d8")
    window.settle()
    window.click("d1", "d8")
    assert window.says("Solved")
    window.click("rating plus")
    assert window.says("Rated 1600")
    window.click("theme", "theme pin", "solution")
    window.wait_until(lambda: window.screen.attempt.is_over)
    assert (window.says("Rated 700"), window.says("Mate in 2, Pin")) == (True, True)
    window.click("back", "practice", "puzzles")
    assert window.says("p.csv")


def test_a_bad_file_is_named_and_other_puzzles_are_at_hand(window, tmp_path):
    (path := tmp_path / "p.csv").write_text("name,age\n")
    window.post(pygame.DROPFILE, file=str(path))
    window.wait_until(lambda: window.says("no FEN and Moves columns"))
    assert window.has("source")


@pytest.mark.usefixtures("_without_shipped_puzzles")
def test_each_blunder_of_ones_own_is_a_puzzle_that_any_sound_move_solves(window):
    moves = ("e4", "e5", "Ba6", "Nc6", "Qg4", "d6", "a3", "Bxg4")
    players = ("human", "easy")
    window.app.library.save(
        Record("chess", names=("A", "B"), players=players, result="0-1", moves=moves)
    )
    window.click("practice", "puzzles")
    book = MissedPuzzles(window.app.library)
    window.wait_until(lambda: not book.to_search("chess"), 250)
    assert {2, 4} <= {len(puzzle.moves) for puzzle in book.due("chess", time.time(), 9)}
    attempt = wait_for_a_puzzle(window)
    assert attempt.puzzle.moves == moves[:2]
    window.click(*(("g1", "f3") if attempt.expected == "Nc3" else ("b1", "c3")))
    window.wait_until(lambda: window.says("Good too"))


def test_a_test_suite_that_is_dropped_on_the_window_is_served(window, tmp_path):
    (path := tmp_path / "suite.epd").write_text('7k/8/6K1/8/8/8/8/R7 w - - bm Ra8#; id "No. 1";')
    window.post(pygame.DROPFILE, file=str(path))
    window.tick()
    wait_for_a_puzzle(window)
    window.click("a1", "a8")
    assert (window.says("Solved"), window.says("No. 1")) == (True, True)
