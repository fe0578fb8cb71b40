import os
import re
import sys
from dataclasses import replace
from types import SimpleNamespace

import pygame
import pytest

from boardgames import Record
from boardgames.core.clock import TimeControl
from boardgames.drawing.theme import LIGHT
from boardgames.window.panels import game_view
from boardgames.window.screens.transfer import TransferScreen
from boardgames.window.ui import fonts
from tests.support import eventually, resting, workers_of

PGN = '[White "Zoë"]\n[Black "<b>x</b>"]\n\n1. f3 {A poor start} e5 2. g4 Qh4# 0-1\n\n'


@pytest.fixture
def clipboard(monkeypatch):
    held = [""]
    monkeypatch.setattr(game_view, "read_clipboard", lambda: held[-1])
    monkeypatch.setattr(game_view, "write_clipboard", held.append)
    return held


def drop(window, path, text):
    path.write_text(text, "utf-8")
    window.post(pygame.DROPFILE, file=str(path))
    window.tick()
    wait_for_transfer(window)


def wait_for_transfer(window):
    window.wait_until(lambda: not isinstance(window.screen, TransferScreen))


def test_a_game_that_is_left_can_be_continued_from_the_launcher(sit):
    window = sit("chess")
    window.click("e2", "e4", "back", "continue", "e7", "e5")
    assert (window.moves, window.app.library.count()) == (["e4", "e5"], 1)


def test_keys_and_the_log_step_through_a_game_while_it_is_played(sit):
    window = sit("connect4", ("human", "random"), moves="4455")
    window.keys("1", settle=False)
    window.keys("home", "right")
    window.wait_for_turn()
    assert (window.screen.view.stage.ply, len(window.moves)) == (1, 6)
    window.keys("2")
    window.click("ply 3")
    assert (window.screen.view.stage.ply, len(window.moves)) == (3, 6)
    window.click("latest")
    assert window.screen.view.at_the_end


def test_playing_on_from_a_position_leaves_the_first_game_whole(sit):
    window = sit("connect4", moves="445")
    window.click((0, 4), "ply 2", "play on", "new", "new", (0, 0))
    library = window.app.library
    games = ["".join(library.record(entry.id).moves) for entry in library.entries()]
    assert games == ["441", "4455"]


@pytest.mark.parametrize(
    ("game_id", "moves", "text"),
    [
        ("connect4", "4453", "4453"),
        ("chess", "e4", "rnbqkbnr/pppppppp/8/8/4P3/8/PPPP1PPP/RNBQKBNR b KQkq - 0 1"),
    ],
)
def test_a_position_is_copied_and_pasted(sit, clipboard, game_id, moves, text):
    window = sit(game_id, moves=moves)
    state = window.state.position.state
    window.keys("ctrl+c")
    assert clipboard[-1] == text
    sit(game_id).keys("ctrl+v")
    assert window.state.position.state == state
    clipboard.append("8/8 nonsense")
    window.keys("ctrl+v")
    assert window.state.position.state == state
    assert window.says("Bad FEN" if game_id == "chess" else "no such column")


def test_a_hint_is_marked_and_then_the_processor_rests(sit):
    window = sit("connect4", moves="121212")
    before = window.picture()
    window.keys("h")
    window.wait_until(lambda: window.says("Hint: column 1"))
    cell = window.screen.view.geometry.rect((2, 0)).center
    assert window.picture().get_at(cell) != before.get_at(cell)
    window.settle()
    assert not window.tick(1)
    assert eventually(lambda: all(map(resting, workers_of())))


def test_a_clock_runs_pauses_and_ends_the_game(sit):
    window = sit("connect4", clock=TimeControl(1))
    window.tick(100)
    assert window.says("The clocks start when you move")
    window.keys("4", "p")
    window.tick(100)
    window.keys("4")
    assert (window.moves, window.state.over) == (["4"], False)
    window.click("go on")
    window.tick(100)
    assert window.says("Yellow ran out of time")


def test_two_people_agree_a_draw_or_not(sit):
    window = sit("chess")
    place = window.place("draw")
    for _ in range(2):  # The second half of a double click does not answer.
        window.press(place)
        window.release(place)
        window.tick()
    window.settle()
    window.click("cancel")
    assert not window.state.over
    window.click("draw", "confirm")
    assert window.says("By agreement")


def test_a_dropped_game_is_shown_with_its_comments_and_reviewed(window, tmp_path):
    drop(window, tmp_path / "one.pgn", PGN)
    window.click("ply 1")
    assert window.says("A poor start")
    window.click("review", "cancel review")
    assert (window.screen.reviews.review, workers_of()) == (None, [])
    window.click("review")
    window.wait_until(lambda: not window.screen.reviews.running, 200)
    graph = window.ui.pixels(window.ui.find("graph").box)
    window.press((graph.left + graph.width * 3 // 4, graph.centery))
    window.settle()
    assert window.screen.view.stage.ply == 3
    assert window.says("Blunder: ")
    window.keys("end")
    assert window.says("accurate")


def test_a_bad_file_is_named_and_the_current_game_stays(sit, tmp_path):
    window = sit("chess", moves="e4")
    drop(window, tmp_path / "empty.json", "")
    assert window.says("the file is empty")
    assert window.moves == ["e4"]


def test_the_games_screen_searches_exports_and_asks_before_it_deletes(window, tmp_path):
    drop(window, tmp_path / "two.pgn", PGN + "1. Ke2 *\n\n" + PGN.replace("Zoë", "Al"))
    assert window.says("1 game left out")
    window.click("done")
    window.tab_to("search")
    window.type("zoe")
    assert (window.says("Zoë"), window.says("Al ")) == (True, False)
    window.click("export game 1")
    window.keys("ctrl+a")
    window.type(str(tmp_path / "out"))
    window.keys("enter")
    assert "{ A poor start }" in (tmp_path / "out.pgn").read_text("utf-8")
    window.click("export list", "choose")
    wait_for_transfer(window)
    assert (tmp_path / "games.json").read_text("utf-8").count('"moves"') == 1
    window.click("delete game 1", "cancel")
    assert window.app.library.count() == 2
    window.click("delete game 1", "confirm")
    assert window.says("Nothing matches")


def test_a_file_is_opened_through_the_dialog(window, tmp_path):
    (tmp_path / "Games").mkdir()
    (tmp_path / "Games" / "one.PGN").write_text(PGN, "utf-8")
    window.app.remember("folder", str(tmp_path))
    window.click("games", "open file", "entry Games", "entry one.PGN")
    wait_for_transfer(window)
    window.keys("end")
    assert window.says("<b>x</b> wins")


def test_the_keyboard_reaches_the_end_of_a_long_list(window):
    window.app.library.add_imported([Record("chess", names=(f"P{n}", "")) for n in range(150)], "")
    window.click("games")
    window.tab_to("game 150")
    window.keys(*["down"] * 149, settle=False)
    window.keys("enter")
    assert window.screen.record.names[0] == "P0"


def test_an_engine_that_a_stored_game_names_needs_a_yes(window):
    window.app.library.save(Record("chess", players=("human", f"uci:path={sys.executable}")))
    window.app.open_launcher()
    window.click("continue")
    assert (window.says("Start a program?"), workers_of()) == (True, [])


def test_the_light_theme_and_reduced_motion_apply_at_once_and_are_kept(sit, window):
    window.click("settings", "light theme", "reduced motion", "done")
    assert window.picture().get_at((2, 2)) == pygame.Color(LIGHT.background)
    assert type(window.app.settings)().get("light theme", False)
    sit("connect4").keys("4", settle=False)
    assert not window.screen.view.stage.moving(window.now)


def test_a_clock_does_not_run_behind_another_screen(sit):
    window = sit("chess", clock=TimeControl(1))
    window.click("e2", "e4")
    window.keys("ctrl+s")
    window.tick(100)
    window.keys("escape")
    assert (window.state.over, window.state.paused) == (False, True)


def test_a_game_that_could_not_be_saved_is_not_left_unasked(sit, home):
    home.write_text("a file in the folder's place")
    window = sit("connect4")
    window.keys("4", "ctrl+q")
    assert (window.app.running, window.says("Leave this game?")) == (True, True)
    window.click("confirm")
    assert not window.app.running


def test_a_game_that_another_copy_has_finished_is_not_continued(sit):
    window = sit("connect4")
    window.keys("4", "escape")
    library = window.app.library
    (entry,) = library.entries()
    library.save(replace(library.record(entry.id), result="1-0"), entry.key)
    window.click("continue")
    assert (window.says("finished in the meantime"), window.has("continue")) == (True, False)


def test_a_game_that_is_exported_and_opened_again_counts_once(sit, tmp_path):
    window = sit("chess", clock=TimeControl(5))
    window.app.remember("folder", str(tmp_path))
    window.click("e2", "e4", "resign", "confirm")
    window.keys("ctrl+s", "enter")
    drop(window, tmp_path / "copy.pgn", (tmp_path / "Ann-v-Bo.pgn").read_text())
    assert (window.screen.record.moves, window.app.library.count()) == (("e4",), 1)


def test_loading_a_game_while_the_ai_thinks_leaves_no_late_move(sit, tmp_path):
    window = sit("chess", ("human", "minimax:time=600"))
    window.click("d2", "d4")
    window.wait_until(lambda: window.state.thought)
    drop(window, tmp_path / "one.pgn", PGN)
    window.click("ply 2", "play on", "start")
    assert (window.moves, workers_of()) == (["f3", "e5"], [])


def test_two_people_see_no_evaluation_until_they_ask(sit):
    window = sit("chess", moves="e4 d5 Qg4")
    window.tick(10)
    assert not [text for text in window.texts() if re.search(r"\d\.\d\d|wins in|depth", text)]
    assert workers_of() == []


def test_a_key_with_no_name_does_nothing(sit):
    window = sit("chess")
    window.keys("[")
    assert not window.has("light theme")


def test_the_keyboard_reaches_every_button_of_every_screen(sit, tmp_path):
    def check(window):
        window.tick()
        wanted = {c.id for c in window.ui.controls if c.activate and c.id and c.box.height}
        reached = set()
        for _ in window.ui.controls:
            window.keys("tab", settle=False)
            reached.add(window.ui.focus)
        by_other_keys = ("ply ", "outside")  # And a stepper's buttons, by Left and Right.
        left = {n for n in wanted - reached if not n.startswith(by_other_keys)}
        assert {n for n in left if not n.endswith((" plus", " minus"))} == set()

    window = sit("chess", clock=TimeControl(60))
    for route in (["e2", "e4"], ["more"], ["more settings"], ["done", "back"], ["game connect4"]):
        window.click(*route)
        check(window)
    for route in (["back", "train"], ["back", "games"], ["game 1"], ["back", "open file"]):
        window.app.remember("folder", str(tmp_path))
        window.click(*route)
        check(window)


def test_a_dense_display_counts_the_mouse_in_points(sit):
    window = sit("chess")
    real, (width, height) = window.app.window, window.app.window.size
    window.app.window = SimpleNamespace(
        size=(width // 2, height // 2), get_surface=real.get_surface, flip=real.flip
    )
    for square in ("b1", "c3"):
        point = tuple(pixels // 2 for pixels in window.place(square))
        window.press(point)
        window.release(point)
        window.settle()
    window.app.window = real
    assert window.moves == ["Nc3"]


def test_an_input_method_shows_what_it_composes_and_is_told_where(window, monkeypatch):
    places = []
    monkeypatch.setattr(pygame.key, "set_text_input_rect", places.append)
    window.click("games", "search")
    window.type("ab")
    window.post(pygame.TEXTEDITING, text="ming", start=4, length=0)
    window.keys("backspace")
    assert window.says("abming")
    assert window.ui.pixels(window.ui.find("search").box).collidepoint(places[-1].center)
    window.type("\u660e")
    assert (window.says("ab\u660e"), window.says("ming")) == (True, False)
    assert os.environ["SDL_IME_SHOW_UI"] == "1"


def test_a_space_stays_between_a_name_in_arabic_and_the_words_after_it(window):
    name = "\u0639\u0644\u064a\u200c\u0631\u0636\u0627 \u062d\u0633\u0646"
    if not fonts.family_for(name[0]):
        pytest.skip("the system has no Arabic font")
    assert [run for _, run, _ in fonts._runs(f"{name} to move", 16, True)] == [name, " to move"]


def test_enter_twice_on_resign_does_not_resign(sit):
    window = sit("chess")
    window.tab_to("resign")
    window.keys("enter", "enter")
    assert (window.state.over, window.app.dialogs.current) == (False, None)
