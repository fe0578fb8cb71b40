import sqlite3
from contextlib import closing

import pygame
import pytest

from boardgames import Record, load_game, read_games
from boardgames.practice import chapters, endings
from boardgames.practice.blunders import own_moves
from boardgames.practice.endings import Stage
from boardgames.storage.schema import Kind
from boardgames.window.panels.departures import in_words
from boardgames.window.screens.analysis import open_game
from tests.practice.test_repertoire import QUEENS_PAWN, repertoire_of
from tests.support import Gamble, match_of, workers_of

WITH_ENDINGS = """
    from boardgames import *
    from boardgames.games.connect4 import ConnectFour

    class Taught(ConnectFour, PracticeEndings):
        id = title = "taught"
        def practice_endings(self):
            return [Ending("Open three", "win", "Make three in a row.", moves="4433")]
"""


def drop(window, path, text):
    path.write_text(text)
    window.post(pygame.DROPFILE, file=str(path))
    window.tick()


def play(window, moves, result="1-0", game="chess"):
    players, moves = ("human", "level:n=3"), tuple(moves.split())
    record = Record(game, names=("Ann", "Level 3"), players=players, result=result, moves=moves)
    return window.app.library.save(record).id


def store_chapters(window, *lines):
    records = [Record("chess", moves=tuple(line.split())) for line in lines]
    window.app.library.add_imported([chapters.as_chapter(each, 0) for each in records], "")
    window.app.remember("puzzles", "chess")
    return chapters.load(window.app.library, load_game("chess"), 0)


def store_verdicts(window, repertoire, blunder=""):
    """So that Master has nothing to check."""
    verdicts = {blunder: '["loses time", "e4"]'}
    rows = [(*move.key, verdicts.get(move.moves[-1])) for move in own_moves(repertoire)]
    query = "INSERT INTO checked_moves VALUES (NULL, ?, ?, ?)"
    window.app.library.write(lambda db: db.executemany(query, rows))


def export_to(window, path):
    window.keys("ctrl+a")
    window.type(str(path))
    window.keys("enter")
    window.wait_until(lambda: window.says("Saved "))


@pytest.fixture
def repertoire(window, tmp_path):
    window.click("practice", "game", "game chess", "repertoire 0")
    drop(window, tmp_path / "r.pgn", f'{QUEENS_PAWN}[FEN "bad"]\n\n1. e4 *')
    window.click("answer 0")
    window.wait_until(lambda: window.says("1 game left out"))
    window.click("done")
    return window


def test_the_drill_replies_shows_comments_and_goes_on_by_itself(repertoire):
    window = repertoire
    window.click("back")
    assert window.says("6 due today")
    window.click("repertoire 0 due", "e2", "e4")
    assert window.says("Your repertoire has d4")
    drill = window.screen.drill
    seen = []
    while drill.place:
        window.wait_until(
            lambda: (
                not drill.place
                or (drill.is_asking and window.screen.view.stage.position is drill.match.position)
            )
        )
        if drill.place:
            window.settle()
            seen += window.texts()
            gesture = drill.match.position.written_gestures[next(iter(drill.place.moves))]
            window.click(*map(drill.match.position.view.layout.name, gesture.path), settle=False)
    assert "2.c4: The gambit." in seen
    assert window.says("You knew 5 of 6 positions")
    window.click("done")
    assert window.says("Nothing is due today")
    assert workers_of() == []


def test_an_answer_is_shown_even_if_the_library_is_locked(window):
    store_chapters(window, "e4")
    window.click("practice", "repertoire 0 due")
    with closing(sqlite3.connect(window.app.library.path)) as other:
        other.execute("BEGIN IMMEDIATE")
        window.click("e2", "e4", settle=False)
    assert (window.screen.view.stage.ply, window.says("Another program")) == (1, True)


def test_moves_entered_on_a_board_become_a_repertoire_in_any_game(window):
    window.app.open_board(match_of(load_game("connect4"), "4"))
    window.tick()
    window.keys("4", "4")
    window.click("more", "more repertoire", "answer 0", "back", "practice")
    assert window.says("Openings as Red 2 positions to know")
    window.click("repertoire 0", "new chapter")
    window.keys("3")
    window.click("back", "drill")
    window.keys("3", settle=False)
    assert window.says("Right")


def test_master_warns_of_a_blunder_on_the_board_and_in_the_list(repertoire):
    window = repertoire
    window.click("chapter 1", "d2", "d4", "e7", "e5", "c1", "h6")
    window.wait_until(lambda: window.says("Master warns: 2.Bh6 loses"), 250)
    window.click("back")
    assert window.says("Master warns: Bh6 loses")
    window.wait_until(lambda: not window.says("left to check"))
    assert not window.has("blunder 1")


def test_a_blunder_opens_the_chapter_that_has_it(window):
    repertoire = store_chapters(window, "e4", "g4")
    store_verdicts(window, repertoire, "g4")
    window.click("practice", "repertoire 0", "blunder 0")
    assert (window.screen.record.moves, window.screen.view.stage.ply) == (("g4",), 1)
    assert chapters.load(window.app.library, repertoire.game, 0) is repertoire


def test_an_export_has_every_line_and_comment(repertoire, tmp_path):
    repertoire.click("export")
    export_to(repertoire, tmp_path / "out")
    (exported,) = read_games(tmp_path / "out.pgn")
    with pytest.warns(UserWarning, match="bad FEN"):
        (original,) = read_games(tmp_path / "r.pgn", skip_bad=True)
    assert (exported.moves, exported.notes) == (original.moves, original.notes)


def test_the_end_of_a_game_says_who_left_the_repertoire_and_adds_the_line(repertoire, sit):
    window = sit("chess", ("human", "easy"), moves="d4 f5 g3 Nf6")
    window.click("resign", "confirm")
    assert window.says("Your opponent left your repertoire with 1…f5")
    window.click("add line 0")
    assert not window.has("add line 0")
    places = chapters.load(window.app.library, load_game("chess"), 0).places.values()
    assert ["d4", "f5", "g3"] in [place.line for place in places]


def test_saved_games_are_compared_with_it_too(repertoire):
    window = repertoire
    for moves in ("d4 d5 Bf4", "d4 f5", "d4 d5 Bf4 c5"):
        play(window, moves)
    window.click("back", "repertoire 0")
    assert window.says("You left your repertoire with 2.Bf4. It has c4 or Nf3")
    assert window.says("2 games")
    window.click("departure 0")
    assert (window.screen.view.stage.ply, window.has("add line 0")) == (3, True)


def test_a_saved_game_with_an_illegal_move_hides_no_other(window):
    store_verdicts(window, store_chapters(window, "e4"))
    for moves in ("d4", "e4 Ke3"):
        play(window, moves)
    window.click("practice", "repertoire 0")
    assert window.says("You left your repertoire with 1.d4")


def test_a_roll_that_the_repertoire_lacks_is_not_laid_to_the_opponent():
    repertoire = repertoire_of(Gamble(), "risk 1")
    found = repertoire.compare(None, ["risk", "5"])
    assert in_words(repertoire, found.end).startswith("Your repertoire has no line for the roll 5")


def test_the_explorer_plays_a_move_filters_by_name_and_opens_a_game_there(window):
    play(window, "c4 e6 d4 Nf6 Nc3")
    play(window, "d4 Nf6 c4 e6 Nf3", "0-1")
    window.app.open_board(match_of(load_game("chess"), "d4 Nf6 c4"))
    window.tick()
    window.click("explorer")
    window.wait_until(lambda: window.has("explore e6"))
    window.click("explore e6")
    assert (window.has("explore Nc3"), window.has("explore Nf3")) == (True, True)
    window.click("explore game 1")
    assert (window.screen.record.moves[0], window.screen.view.stage.ply) == ("c4", 4)
    window.click("back", "explored", "explored Ann 1")
    assert window.says("No saved game reaches this position")


def test_an_ending_counts_only_without_help(window, install_plugin):
    window.app.registry = install_plugin("taught", WITH_ENDINGS, "Taught")
    window.app.remember("puzzles", "taught")
    window.click("practice", "endings")
    for is_helped in (True, False):
        attempt = window.screen.attempt
        if is_helped:
            window.click("hint")
            window.wait_until(lambda: window.screen.attempt.hint, 250)
        window.keys("5")
        window.wait_until(lambda: window.screen.attempt.is_own_turn, 250)
        window.settle()
        window.keys("6" if attempt.match.notation[-1] != "6" else "2")
        assert window.says("Well played")
        assert window.says("0 of 1 done" if is_helped else "1 of 1 done")
        window.click("again")
    window.click("back")
    assert (window.says("1 of 1 done"), window.app.library.count(), workers_of()) == (True, 0, [])


def test_a_bad_ending_costs_no_other_way_to_practise(window, install_plugin):
    window.app.registry = install_plugin("taught", WITH_ENDINGS.replace("4433", "9"), "Taught")
    window.app.remember("puzzles", "taught")
    window.click("practice")
    assert (window.says("They cannot be played"), window.has("progress")) == (True, True)


def test_a_draw_is_held_or_lost(window, monkeypatch):
    monkeypatch.setattr(endings, "MOVES_TO_HOLD", 1)
    window.click("practice", "game", "game chess", "endings", "ending", "ending 3", "g5", "h4")
    window.wait_until(
        lambda: window.screen.attempt.own_moves and len(window.screen.attempt.match.plies) == 2, 250
    )
    assert window.screen.attempt.stage is not Stage.REACHED
    window.click("again", "g5", "f6")
    window.wait_until(lambda: window.says("Well played"))


def test_records_show_openings_and_lead_from_the_usual_mistake_to_its_puzzles(window):
    play(window, "e4 c5")
    open_game(window.app, play(window, "e4 e5 Nf3 Nc6 Bc4 Bc5 Ng5 Qxg5", "0-1"))
    window.tick()
    window.click("review")
    window.wait_until(lambda: not window.screen.reviews.running, 250)
    window.click("back", "practice", "progress")
    window.wait_until(lambda: window.says("Sicilian Defense"))
    for words in ("Italian Game", "Won Drawn Lost", "In each reviewed game", "Losing material"):
        assert window.says(words)
    window.click("practise lost_material")
    assert window.says("In the game it was Ng5")
    window.click("skip")
    assert window.screen.attempt.puzzle.themes == ("advantage",)


def test_a_backup_brings_back_the_games_as_they_were(repertoire, tmp_path):
    window, library = repertoire, repertoire.app.library
    play(window, "e4 e5")
    window.click("back", "back", "games", "back up")
    export_to(window, tmp_path / "all")
    library.delete(*(entry.key for entry in library.entries()))
    window.post(pygame.DROPFILE, file=str(tmp_path / "all.json"))
    window.tick()
    window.click("answer 0")
    window.wait_until(lambda: window.says("Restored 2 games"))
    assert (library.count(kind=Kind.PLAYED), len(library.finished())) == (1, 1)
    assert len(chapters.load(library, load_game("chess"), 0).questions) == 6


def test_a_new_version_of_a_chapter_replaces_the_old_one(repertoire, tmp_path):
    window, library = repertoire, repertoire.app.library
    drop(
        window,
        tmp_path / "r.pgn",
        QUEENS_PAWN.replace("Bg5", "Nf3") + "1. c4 e5 (1... c5 2. Ke2) *",
    )
    window.click("answer 0")
    window.wait_until(lambda: window.says("Added 2 chapters. Moved 1 older version"))
    moves = {move for place in window.screen.repertoire.questions for move in place.moves}
    assert ("Bg5" in moves, library.count(kind=Kind.STUDY)) == (False, 3)
    assert window.says("A line stops early")


def test_in_an_export_of_ones_games_the_commonest_name_is_you(repertoire):
    window, library = repertoire, repertoire.app.library
    games = [Record("chess", names=(f"P{n}", "Knight77"), moves=("e4", "e5")) for n in range(3)]
    library.add_imported(games[:1], "")
    open_game(window.app, 2)
    window.tick()
    assert window.says("White left your repertoire with 1.e4")
    library.add_imported(games, "")
    open_game(window.app, 2)
    window.tick()
    assert (window.screen.view.flipped, window.says("left your repertoire")) == (True, False)
    window.keys("right", "right")
    window.click("more", "more repertoire", "answer 1")
    (question,) = chapters.load(library, load_game("chess"), 1).questions
    assert (question.line, list(question.moves), library.count()) == (["e4"], ["e5"], 5)
