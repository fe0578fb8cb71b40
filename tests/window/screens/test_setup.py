import pytest

from boardgames.games.chess.uci.player import find_program
from boardgames.session import resumed
from boardgames.window.panels import game_view
from boardgames.window.screens.setup import SetupScreen
from tests.window.screens.test_launcher import seats

ENDING = "7k/8/6K1/8/8/8/8/R7 w - - 0 1"


def shown_pieces(window):
    return len(window.screen._preview._stage.position.view.pieces)


def other(window, spec, more=False):
    window.click("opponent others", *["opponent others more players"] * more)
    window.click(f"opponent others {spec}")


def controls(window):
    window.tick()
    return [control.id for control in window.ui.controls if control.focusable]


@pytest.mark.parametrize("kind", ["computer", "friend", "phone"])
@pytest.mark.parametrize("game_id", ["connect4", "chess"])
def test_at_most_eight_controls_show_until_the_options_unfold(window, sit, game_id, kind):
    sit(game_id, moves="").make_move(window.state.position.moves[0])  # So that names are known.
    window.app.open_launcher()
    window.click(f"game {game_id}")
    window.choose_opponent(kind)
    assert len(controls(window)) <= 8
    assert not {"clock", "takebacks", "paste", "side", "option width"} & set(controls(window))
    window.click("options")
    assert {"clock", "takebacks", "paste", "side"} <= set(controls(window))


def test_a_named_friend_takes_five_clicks(window):
    window.click("game chess")
    window.choose_opponent("friend")
    for field, name in (("own name", "Ann"), ("opponent name", "Bo")):
        window.click(field)
        window.type(name)
    window.click("start")
    assert seats(window) == [("Ann", "human"), ("Bo", "human")]


@pytest.mark.parametrize(
    ("game_id", "level", "seat"),
    [
        ("chess", 1, ("Level 1", "level:n=1")),
        ("chess", 3, ("Easy", "level:n=3")),
        ("connect4", 3, ("Easy", "easy")),
        ("connect4", 15, ("Level 15", "level:n=15")),
        ("chess", 21, ("Master", "master")),
    ],
)
def test_one_slider_goes_from_level_1_to_master_and_is_remembered(window, game_id, level, seat):
    window.click(f"game {game_id}")
    window.slide_to(level)
    for _ in range(2):
        window.click("start")
        assert seats(window)[1] == seat
        window.app.open_launcher()
        window.click(f"game {game_id}")


def test_only_standard_chess_shows_a_rating_and_calls_it_an_estimate(window):
    window.click("game chess")
    window.slide_to(12)
    assert window.says("Estimated rating 1450")
    window.click("back", "game kingcapture")
    assert not window.says("rating")


def test_match_me_asks_once_and_begins_where_the_person_says(window):
    window.click("game connect4", "opponent match me")
    assert window.says("How well do you play?")
    window.click("answer 2", "start")
    assert window.state.sides[1].seat.spec == "level:n=9"
    window.keys("4")
    window.click("resign", "confirm")
    assert window.state.next_level == 6
    window.app.open_launcher()
    window.click("game connect4", "opponent match me", "opponent match me", "start")
    assert window.state.sides[1].seat.spec == "level:n=6"


def test_match_me_asks_again_for_another_name(window):
    window.click("game connect4", "opponent match me", "answer 3", "options", "own name")
    window.type("Bo")
    window.click("start", "answer 0")
    assert [side.seat.name for side in window.state.sides] == ["Bo", "Level 1"]


def test_an_engine_that_can_limit_its_strength_gets_a_slider(window):
    if not (path := find_program("stockfish")):
        pytest.skip("Stockfish is not installed")
    window.click("game chess")
    other(window, f"uci:path={path}", more=True)
    assert window.says("At full strength")
    window.slide_to(4, "opponent rating")
    for _ in range(2):
        assert window.says("Rated 1500")
        window.click("start")
        assert seats(window)[1][1] == f"uci:path={path},UCI_Elo=1500"
        window.app.open_launcher()
        window.click("game chess")


def test_two_computers_can_play_each_other(window):
    window.click("game connect4", "options", "own", "own computer")
    window.slide_to(2, "own level")
    assert not window.has("opponent match me")
    window.click("start")
    assert [spec for _, spec in seats(window)] == ["level:n=2", "medium"]


def test_minimax_has_depth_time_and_evaluation_and_they_are_remembered(window):
    window.click("game chess")
    other(window, "minimax")
    window.click("opponent option depth")
    window.type("3")
    window.click("opponent option time")
    window.type("x")
    window.click("start")
    assert window.says("Time must be a number")
    window.click("opponent option time")
    window.keys("backspace")
    window.type("0.5")
    window.click("opponent option eval", "opponent option eval material")
    window.click("options", "side", "side 1", "start")
    wanted = [("Minimax", "minimax:depth=3,time=0.5,eval=material"), ("Player", "human")]
    assert seats(window) == wanted
    window.app.open_launcher()
    window.click("game chess", "start")
    assert seats(window) == wanted


def test_the_players_under_more_have_their_options(window):
    window.click("game connect4")
    other(window, "mcts", more=True)
    window.click("opponent option nodes")
    window.type("50")
    window.click("start")
    assert seats(window)[1] == ("Monte Carlo", "mcts:nodes=50")


def test_a_player_comes_back_when_the_options_allow_it_again(window):
    window.click("game connect4")
    other(window, "perfect", more=True)
    window.click("options", "option connect plus")
    assert (window.says("Medium"), window.says("Perfect")) == (True, False)
    window.click("option connect minus")
    assert window.says("Perfect")


def test_the_real_start_is_shown_and_a_pasted_one_is_labelled_and_can_be_reset(window, monkeypatch):
    monkeypatch.setattr(game_view, "read_clipboard", lambda: ENDING)
    window.click("game connect4")
    assert shown_pieces(window) == 0
    window.click("back", "game chess", "options", "paste")
    assert (shown_pieces(window), window.says("Your own position")) == (3, True)
    window.click("reset")
    assert (shown_pieces(window), window.says("Your own position")) == (32, False)
    window.click("start")
    assert window.state.history.start_text is None


@pytest.mark.parametrize("allowed", [True, False])
def test_hints_and_values_can_be_switched_off(window, allowed):
    window.click("game connect4")
    window.choose_opponent("friend")
    window.click(*([] if allowed else ["options", "hints"]), "start")
    window.keys("4")
    assert (window.has("hint"), window.has("values")) == (allowed, allowed)
    assert resumed(window.app.registry, window.app.library, 1).hints == allowed


def test_a_person_with_no_name_is_not_given_their_friends(window):
    window.click("game chess")
    window.choose_opponent("friend")
    window.click("opponent name")
    window.type("Bo")
    window.click("start")
    window.app.open_launcher()
    window.click("game connect4", "start")
    assert seats(window)[0] == ("Player", "human")


def test_a_name_follows_the_person_to_their_side_in_another_game(window):
    window.click("game chess", "options", "own name")
    window.type("Ann")
    window.click("side", "side 1", "start")
    for game_id, side in (("connect4", 0), ("chess", 1)):
        window.app.open_launcher()
        window.click(f"game {game_id}", "start")
        assert seats(window)[side] == ("Ann", "human")


def test_a_person_who_took_the_second_side_against_a_friend_keeps_their_own_name(window):
    window.click("game chess")
    window.choose_opponent("friend")
    for field, name in (("own name", "Ann"), ("opponent name", "Bo")):
        window.click(field)
        window.type(name)
    window.click("options", "side", "side 1", "start")
    for game_id, names in (("connect4", ["Ann", "Medium"]), ("chess", ["Bo", "Ann"])):
        window.app.open_launcher()
        window.click(f"game {game_id}", "start")
        assert [name for name, _ in seats(window)] == names


def test_a_name_is_found_in_the_settings_of_an_earlier_version(window):
    window.app.remember("setup chess", {"players": ["medium", "human"]})
    window.app.remember("names", ["Bo", "Ann"])
    window.app.remember("last game", "chess")
    window.click("game connect4", "start")
    assert seats(window)[0] == ("Ann", "human")


def test_chess960_starts_by_its_number_and_castles_by_two_clicks(window):
    window.click("more games", "game chess960", "options", "option number")
    window.type("3")
    window.choose_opponent("friend")
    window.click("start", "f1", "g1")
    assert window.moves == ["O-O"]


def test_the_board_is_shuffled_until_a_start_is_typed_and_then_follows_it(window):
    def back_rank():
        window.settle()
        return window.screen._preview._stage.position.state.board[56:]

    window.app.push(SetupScreen(window.app, "chess960"))
    assert back_rank() != "RNBQKBNR"
    window.click("options")
    assert "Random" in window.texts()
    window.click("option number")
    window.type("518")
    assert back_rank() == "RNBQKBNR"


def test_a_click_where_the_king_would_castle_to_says_how_to_castle(sit):
    window = sit("chess960", position="1r3kr1/pppppppp/8/8/8/8/PPPPPPPP/1R1N1KR1 w GBgb - 0 1")
    window.click("f1", "c1", settle=False)
    assert window.says("To castle, move the king onto its rook")
