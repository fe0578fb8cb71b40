import pytest

from boardgames import Record
from boardgames.core.clock import TimeControl
from boardgames.session import resumed
from boardgames.session.matching import MATCHED
from boardgames.window.screens.games import GamesScreen
from boardgames.window.screens.setup import SetupScreen


@pytest.fixture
def sounds(window, monkeypatch):
    played = []
    monkeypatch.setattr(window.app.sounds, "play", played.append)
    return played


def test_a_premove_is_played_when_it_is_legal_and_else_dropped(reply, sit):
    window = sit("chess", ("human", "scripted"))
    window.click("e2", "e4")
    window.drag("e4", "d5")
    reply("d5")
    assert window.moves == ["e4", "d5", "exd5"]
    window.click("d5", "e6")
    reply("Nf6")
    assert window.moves[3:] == ["Nf6"]
    window.click("a2", "a3")
    reply("e6")
    assert window.moves[4:] == ["a3", "e6"]


@pytest.mark.parametrize("way", ["escape", "a5", "undo"])
def test_a_premove_can_be_called_off(reply, sit, way):
    window = sit(
        "chess",
        ("human", "scripted"),
    )
    window.click("e2", "e4", "g1", "f3")
    (window.keys if way == "escape" else window.click)(way)
    if way != "undo":
        reply("e5")
    assert "Nf3" not in window.moves
    assert window.state.person_to_move


@pytest.mark.parametrize(
    ("clock", "moves"), [(None, ["4", "4"]), (TimeControl(5), ["4", "4", "3"])]
)
def test_one_click_is_a_premove_only_on_a_clock(reply, sit, clock, moves):
    window = sit("connect4", ("human", "scripted"), moves="4", clock=clock)
    window.click((3, 2))
    reply("4")
    assert window.moves == moves


def test_moves_can_be_typed_even_ahead_of_the_turn(reply, sit):
    window = sit("chess", ("human", "scripted"))
    window.keys("t")
    window.type("Nf6")
    window.keys("n", "f", "enter")
    assert window.says("Nf6 is illegal")
    for move in ("Nf3", "e4"):
        window.type(move)
        window.keys("enter")
    assert window.moves == ["Nf3"]
    assert window.says("waiting")
    reply("d5")
    assert window.moves == ["Nf3", "d5", "e4"]
    window.keys("escape")
    assert not window.has("typed move")
    assert window.has("resign")


def test_typing_goes_on_in_the_next_round(sit):
    window = sit("connect4", moves="121212")
    window.keys("t")
    window.type("1")
    window.keys("enter")
    window.click("again")
    assert window.ui.focus == "typed move"


def test_a_takeback_calls_off_a_typed_move_that_waits(reply, sit):
    window = sit("chess", ("human", "scripted"))
    window.click("e2", "e4")
    window.keys("t")
    window.type("Nf3")
    window.keys("enter")
    window.click("undo")
    assert window.moves == []


def test_a_branch_is_help_in_the_game_that_it_leaves(sit):
    window = sit("connect4", ("human", "level:n=1"))
    session = window.session
    window.keys("4")
    window.wait_for_turn()
    window.click("ply 1")
    assert "Helped" not in session.record().tags
    window.click("play on")
    assert "Helped" in session.record().tags


@pytest.mark.parametrize(("rook", "move"), [("h1", "O-O"), ("a1", "O-O-O")])
def test_the_king_castles_when_dropped_on_its_rook(sit, rook, move):
    window = sit("chess", position="4k3/8/8/8/8/8/8/R3K2R w KQ")
    window.drag("e1", rook)
    assert window.moves == [move]


def test_the_board_turns_between_two_people_if_they_like(sit):
    window = sit("chess")
    window.click("e2", "e4")
    assert not window.screen.view.flipped
    window.app.remember("turn the board", True)
    window.settle()
    assert window.screen.view.flipped
    window.click("e7", "e5")
    assert (window.moves, window.screen.view.flipped) == (["e4", "e5"], False)


def test_short_time_is_sounded_once(sit, sounds):
    window = sit("connect4", clock=TimeControl(1))
    window.keys("4")
    window.tick(45)
    assert "short" not in sounds
    for _ in range(8):
        window.tick(1)
    assert sounds.count("short") == 1
    assert window.state.sides[1].is_short_of_time


def test_the_computer_waits_a_moment_before_an_instant_move(sit):
    window = sit("connect4", ("human", "random"))
    window.keys("4", settle=False)
    landed = window.screen.view.stage.ends
    while not window.state.thought:
        window.tick(0)
    while len(window.moves) < 2:
        window.tick(0.05)
    assert 0.45 <= window.now - landed <= 1.01


@pytest.mark.parametrize("calm", [False, True])
def test_a_win_is_celebrated_for_a_moment_unless_motion_is_reduced(sit, calm):
    window = sit("connect4", moves="443322")
    window.app.remember("reduced motion", calm)
    window.keys("1", settle=False)
    window.tick(1.2)
    window.tick(0.2)
    assert window.tick(0.2) != calm
    window.tick(3)
    window.tick(0.2)
    assert not window.tick(0.2)


def test_the_opening_is_named_in_play_and_replay(sit):
    window = sit("chess", moves="e4 c5 Nf3 d6 d4 cxd4 Nxd4 Nf6 Nc3 a6")
    assert window.says("B90 Sicilian Defense Najdorf Variation")
    window.click("more", "more analyse")
    window.keys("home", "right")
    assert window.says("King's Pawn Game")


def set_up(window, game_id="chess"):
    window.app.show(SetupScreen(window.app, game_id))
    window.settle()


def test_the_rarer_opponents_stand_under_more(window):
    set_up(window, "connect4")
    window.click("opponent others")
    listed = [c.id.removeprefix("opponent others ") for c in window.ui.controls if c.focusable]
    assert listed == ["random", "minimax", "more players"]
    window.click("opponent others more players", "opponent others perfect", "start")
    assert window.state.sides[1].seat.spec == "perfect"


def test_the_slider_picks_a_level_and_match_me_follows_the_name(window):
    won = Record("chess", {}, None, ("Ann", "X"), ("human", "level:n=9"), "1-0", tags=MATCHED)
    window.app.library.save(won)
    set_up(window)
    window.click("opponent match me", "answer 1")
    assert window.says("Level 4")
    window.click("options", "own known", "own known Ann")
    assert window.says("Level 12")
    window.tab_to("opponent level")
    window.keys("right")
    window.click("start")
    assert [side.label for side in window.state.sides] == ["Ann", "Level 13"]
    set_up(window)
    assert window.says("Level 13")
    window.click("opponent match me", "start", "resign", "confirm")
    assert window.says("Level 12")
    window.click("again")
    assert window.state.sides[0].label == "Level 9"
    window.app.push(GamesScreen(window.app, tab="records"))
    assert window.says("Level 9")


def test_lots_give_either_side_with_its_own_clock(window):
    set_up(window)
    window.click("options", "side", "side random", "clock", "clock other")
    window.type("2,5")
    window.keys("enter")
    seen = set()
    for _ in range(30):
        window.click("start")
        (side,) = window.state.people
        assert [str(window.state.sides[s].control) for s in (side, 1 - side)] == ["2.5+5", "10+5"]
        seen.add(side)
        if len(seen) == 2:
            break
        set_up(window)
    assert seen == {0, 1}


def test_a_bad_clock_is_refused_and_its_form_stays(window):
    set_up(window)
    window.click("options", "clock", "clock other")
    window.type("soon")
    window.keys("enter")
    assert window.says("Player needs more than 0 minutes")
    assert window.has("minutes 0")


def test_unlike_clocks_are_stored_and_follow_their_seats(sit):
    window = sit("connect4", clock=TimeControl(5, 3), second_clock=TimeControl(1, 20))
    window.keys("4")
    library = window.app.library
    window.app.open_session(resumed(window.app.registry, library, library.entries()[0].id))
    window.settle()
    window.keys("4")
    assert 70 < window.state.sides[1].seconds <= 80
    window.click("resign", "confirm", "again")
    assert [(s.label, s.seconds) for s in window.state.sides] == [("Bo", 60), ("Ann", 300)]
