import pytest
from pygame import Color, image

from boardgames import Puzzle
from boardgames.practice.schedule import PuzzleSchedule
from boardgames.window.screens.editor import EditorScreen
from tests.support import match_of, needs


@pytest.fixture(autouse=True)
def _examples(window):
    needs(window.app.registry, "backgammon")
    needs(window.app.registry, "pig")


def test_a_turn_is_made_man_by_man_and_taken_back_until_it_is_confirmed(sit):
    window = sit("backgammon", moves="31")
    window.click("24", "20", "move take back", "13", "10")
    window.keys("u", "enter")
    window.drag("8", "5")
    window.click("6", "5")
    assert (window.moves, window.says("Press Done")) == (["31"], True)
    window.keys("enter")
    window.wait_for_turn()
    assert (window.moves[1], len(window.moves)) == ("8/5 6/5", 3)


@pytest.mark.parametrize(
    ("position", "clicks", "words"),
    [
        ("4HPwATDgc/ABMA 65", ("24", "19"), "That point is blocked"),
        ("4HPwATDgc/ABMA 65", ("8", "White's tray"), "First bring all your men home"),
        ("4HPwATDgc/ABUA 21", ("13",), "First bring in your man from the bar"),
    ],
)
def test_a_refused_click_says_why(sit, position, clicks, words):
    window = sit("backgammon", position=position)
    window.click(*clicks)
    assert window.says(words)


def test_two_people_switch_to_real_dice_and_enter_them(window):
    window.click("more games", "game backgammon", "options")
    assert not window.has("real dice")
    window.choose_opponent("friend")
    window.click("real dice", "start", "move 1")
    window.keys("3")
    assert (window.moves, window.state.turn) == (["13"], 1)


def test_the_analysis_board_rolls_or_takes_a_roll(window):
    window.click("more games", "game pig", "options", "analyse", "move 6", "move hold", "roll")
    assert [node.ply.is_roll for node in window.screen.study.main_line[1:]] == [True, False, True]


def test_the_editor_gives_a_game_none_of_the_dice_beneath_its_board(window, install_plugin):
    source = """
        from boardgames import Editable, Piece
        from tests.support import Claims

        class Edited(Claims, Editable):
            def write_position(self, state): return repr(state)
            def read_position(self, text): return self.start()
            def editor_pieces(self): return [Piece(0, "o")]
            def editor_state(self, pieces, turn, rights): return self.start()
    """
    game = install_plugin("edited", source, "Edited").game("claims")
    window.app.push(EditorScreen(window.app, match_of(game, "heads a1 3 3").position, print))
    window.settle()
    window.click("piece 0", "die 1", (0, 2))
    assert list(window.screen.pieces) == [(0, 0), (0, 2)]


def test_a_long_list_of_dice_offers_only_those_that_can_come_next(window, sit, install_plugin):
    source = """
        from tests.support import Gamble

        class Eights(Gamble):
            def chances(self, state):
                return {(face, face): 1 for face in range(1, 9)} if state[2] else {}
    """
    window.app.registry = install_plugin("eights", source, "Eights")
    sit("gamble", moves="risk", real_dice=True).click("move", "move 2", "move")
    assert (window.has("move 2"), window.has("move 3")) == (True, False)


def test_the_last_step_of_how_to_play_has_only_one_done(window):
    window.click("more games", "game backgammon", "rules", *["next"] * 4)
    assert window.texts().count("Done") == 1


def test_the_pips_follow_each_man(sit):
    window = sit("backgammon", moves="31")
    window.click("8", "5")
    assert window.says("164 pips")


def test_a_tray_that_can_take_a_man_is_lit_from_end_to_end(sit):
    window = sit("backgammon", position="NgAAQAIAAAAAAA 62")
    tray = window.screen.view.geometry.rect("White's tray")
    spot = tray.centerx, tray.bottom - tray.height // 4
    before = window.picture().get_at(spot)
    window.click("4")
    assert window.picture().get_at(spot) != before


def test_real_dice_for_who_begins_are_asked_for_side_by_side(sit):
    window = sit("backgammon", real_dice=True)
    assert window.says("Enter White's die")
    window.click("move 5")
    assert window.says("Enter Black's die")
    window.click("move 2")
    window.make_move(window.state.position.moves[0])
    window.settle()
    assert window.says("Enter the roll")


def test_the_analysis_board_marks_a_die_that_is_entered(window):
    window.click("more games", "game backgammon", "options", "analyse", "move 5")
    box = window.ui.pixels(window.ui.find("move 5").box)
    assert window.picture().get_at((box.centerx, box.top + 1)) == Color(window.ui.theme.accent)


def test_a_roll_that_ends_a_turn_is_told_until_the_next_choice(sit):
    window = sit("pig", moves="6 roll 1 4", real_dice=True)
    assert window.says("rolled 1, and the turn passed")
    window.click("move hold")
    assert not window.says("turn passed")
    assert not sit("backgammon", moves="13").says("turn passed")


def test_a_puzzle_hints_at_every_man_and_then_drops_its_buttons(window):
    puzzle = Puzzle(game="backgammon", moves=("31",), solution=("8/5 6/5",))
    PuzzleSchedule(window.app.library).add([puzzle], 0)
    window.click("puzzles", "source")
    window.tab_to("source backgammon")
    window.keys("enter")

    def points():
        picture, geometry = window.picture(), window.screen.view.geometry
        return [image.tobytes(picture.subsurface(geometry.rect(name)), "RGB") for name in "86"]

    before = points()
    window.click("hint")
    assert all(old != new for old, new in zip(before, points(), strict=True))
    window.click("8", "5", "6", "5", "move done")
    assert (window.screen.attempt.is_over, window.says("Take back")) == (True, False)
