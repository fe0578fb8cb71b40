from dataclasses import replace
from datetime import date

import pytest

from boardgames import Line, Match, Note, Record, read_games
from boardgames.games.chess.uci.player import find_program
from boardgames.storage.studies import Notebook
from boardgames.window.screens.analysis import open_board, open_game
from tests.support import eventually, resting, workers_of

GAME = Record("chess", names=("Ann", "Bo"), moves=("f3", "e5", "g4", "Qh4#"), result="0-1")


@pytest.fixture
def study(window):
    def study(record=GAME):
        open_game(window.app, window.app.library.save(record).id)
        window.settle()
        return window

    return study


def kept(window):
    return Notebook(window.app.library, 1).record


def review(window):
    window.click("review")
    window.wait_until(lambda: not window.screen.reviews.running, 200)


def test_a_branch_a_comment_and_shapes_are_kept_and_the_game_is_not_touched(study):
    window = study()
    window.click("ply 2", "e2", "e4", "d7", "d5")
    window.keys("c")
    window.type("<b>{Open}")
    window.click("verdict 1", "done")
    window.right_drag("e4", "d5")
    window.right_drag("a1")
    window.right_drag("a1")
    assert (window.says("<b>{Open}"), window.says("%cal"), workers_of()) == (True, False, [])
    line = Line(moves=("e4", "d5"), notes={1: Note(("<b>{Open}", "[%cal Ge4d5]"), (1,))})
    assert kept(window) == replace(GAME, notes={2: Note(variations=(line,))})
    assert window.app.library.record(1) == GAME
    window.click("back", "games", "game 1")
    assert window.says("2. e4 d5 ! <b>{Open}")


def test_variations_are_promoted_and_deleted_with_undo(study):
    window = study(
        replace(GAME, notes={0: Note(variations=(Line(moves=("d4",)), Line(moves=("c4",))))})
    )

    def firsts():
        return [line.moves[0] for line in kept(window).notes[0].variations]

    window.keys("right", "shift+up", "p")
    assert firsts() == ["c4", "d4"]
    window.right_drag(next(c.id for c in window.ui.controls if c.id.endswith(" d4")))
    window.click("edit here delete")
    assert firsts() == ["c4"]
    window.keys("ctrl+z", "ctrl+z")
    assert firsts() == ["d4", "c4"]


def test_the_engine_is_off_until_asked_for_and_rests_when_the_screen_is_left(study, monkeypatch):
    window = study()
    window.click("ply 3")
    assert workers_of() == []
    window.click("engine")
    window.wait_until(lambda: window.has("line 3"))
    assert window.says("Black in 1 2… Qh4#")
    window.keys("home")
    window.wait_until(lambda: window.ui.find("line 1 2"))
    monkeypatch.setattr(window.screen.engine, "follow", lambda *_: None)  # Hold its lines still.
    first, second, *_ = window.screen.engine.lines[0].line
    window.click("line 1 2", settle=False)
    assert [node.ply.text for node in window.screen.study.node.path()[1:]] == [first, second]
    window.click("back")
    assert workers_of() == []


def test_connect_four_shows_every_columns_exact_value_and_then_rests(study):
    window = study(Record("connect4", moves=tuple("4455")))
    window.keys("end", "e")
    window.wait_until(lambda: len(window.screen.engine.lines) == 7, 200)
    assert window.texts().count("wins in 2") == 2
    assert eventually(lambda: all(map(resting, workers_of())))


@pytest.mark.skipif(not find_program("stockfish"), reason="Stockfish is not installed")
def test_an_installed_engine_can_be_the_judge(study):
    window = study()
    window.click("judge", "judge other")
    window.type(find_program("stockfish"))
    window.keys("enter", "end", "left", "e")
    window.wait_until(lambda: window.screen.engine.lines)
    assert (window.screen.engine.lines[0].move, window.says("Stockfish")) == ("Qh4#", True)
    assert "stockfish" in window.app.settings.get("judge chess", "")


def test_a_review_is_kept_explains_its_marks_and_is_exported(study, tmp_path):
    window = study()
    review(window)
    window.click("back", "games", "game 1")
    window.keys("end", "shift+left")
    assert (window.screen.view.stage.ply, workers_of()) == (3, [])
    assert window.says("Blunder: allows mate in 1 Then 2… Qh4# Better 2. ")
    window.app.remember("folder", str(tmp_path))
    window.keys("ctrl+s", "enter")
    (record,) = read_games(tmp_path / "Ann-v-Bo.pgn")
    assert (record.notes[2].marks, len(record.notes[2].variations)) == ((4,), 1)
    window.click("better 2")
    assert len(window.screen.study.node.path()) == 5
    assert window.screen.study.node not in window.screen.study.main_line


def test_a_retry_takes_any_good_move_and_says_what_is_wrong_with_a_bad_one(study):
    window = study(
        replace(
            GAME, players=("human", "easy"), moves=("e4", "e5", "Nf3", "Nc6", "Ng5"), result="*"
        )
    )
    review(window)
    window.click("retry", "f3", "e5")
    window.wait_until(lambda: window.says("That loses a knight for a pawn"))
    window.settle()
    window.click("f1", "b5" if window.screen.attempt.expected != "Bb5" else "c4")
    window.wait_until(lambda: window.says("Good too"))
    window.click("next")
    assert window.says("You put 0 of 1 mistake right")


def test_notes_on_a_game_in_play_outlive_its_next_moves(sit):
    window = sit("connect4")
    window.keys("4", "4")
    window.click("more", "more analyse")
    window.keys("3", "escape", "5")
    assert window.app.library.count() == 1
    assert (kept(window).moves, kept(window).notes[1].variations[0].moves) == (
        tuple("445"),
        tuple("43"),
    )


def test_the_engine_on_an_unfinished_game_against_a_level_is_help(study):
    window = study(Record("connect4", players=("human", "level:n=3"), moves=("4", "4")))
    assert "Helped" not in kept(window).tags
    window.click("engine")
    assert "Helped" in kept(window).tags


def test_notes_that_cannot_be_saved_are_not_left_unasked_and_are_saved_later(study):
    window = study()
    (path := window.app.library.path).chmod(0o444)
    window.click("e2", "e4", "back")
    assert window.says("Leave this game?")
    window.click("cancel")
    path.chmod(0o644)
    window.settle()
    assert (window.screen.unsaved, len(kept(window).notes)) == (False, 1)


def test_a_position_is_edited_told_to_be_illegal_and_then_played_or_analysed(window):
    window.click("game chess", "options", "edit", "clear", "piece 0", "e1")
    assert (window.says("Black has no king"), window.has("use")) == (True, False)
    window.drag("piece 6", "e8")
    window.drag("piece 2", "a8")
    assert window.says("Black is in check, but not to move")
    window.click("clear", "hand")
    window.keys("ctrl+z")
    window.drag("a8", "h1")
    window.click("turn 1", "use", "options", "analyse", "e8", "d8")
    assert (kept(window).start, kept(window).moves) == ("4k3/8/8/8/8/8/8/4K2R b K - 0 1", ("Kd8",))
    window.click("back", "start")
    assert window.state.history.start_text == kept(window).start


def test_a_board_becomes_a_dated_study_that_can_be_renamed(window):
    open_board(window.app, Match(window.app.registry.game("chess")))
    window.click("e2", "e4", "back", "games")
    assert (window.says("Analysis board Chess"), window.says(str(date.today().year))) == (
        True,
        True,
    )
    assert kept(window).tags["Date"] == f"{date.today():%Y.%m.%d}"
    window.click("tab imported")
    assert not window.has("game 1")
    window.click("tab studies", "rename game 1")
    window.type("My <b>gambit")
    window.keys("enter")
    window.click("game 1", "go last", "e7", "e5", "back", "search")
    window.type("gambit")
    assert (window.says("My <b>gambit"), kept(window).moves) == (True, ("e4", "e5"))


def test_a_diagram_is_shown_with_its_comment_and_cannot_be_played_on(study):
    window = study(Record("chess", start="8/p7/8/8/8/8/P7/8 w - - 0 1", comments=("Pawns alone",)))
    window.click("a2", "a4")
    assert (window.says("Pawns alone"), window.has("play on")) == (True, False)
    assert (window.says("Diagram"), kept(window).moves) == (True, ())
