from boardgames.ai.learning import files
from tests.support import needs


def begin(window, name):
    window.click("train", "method", "method q")
    window.tab_to("model name")
    window.type(name)
    window.click("train")


def test_a_person_trains_stops_and_plays_against_the_result(window):
    begin(window, "Zoë")
    window.wait_until(lambda: window.screen.done)
    assert window.says("Against Random")
    assert window.says("against random moves")
    window.wait_until(lambda: window.screen.sample.stage.ply > 2)
    assert window.says("How it played")
    window.click("stop")
    window.wait_until(lambda: window.has("play"))
    window.click("play", (0, 3))
    window.wait_for_turn()
    assert (window.state.sides[1].seat.name, len(window.moves)) == ("Zoë", 2)
    window.app.open_launcher()
    window.click("game connect4", "opponent others")
    assert window.says("Zoë")


def test_leaving_keeps_the_model_and_it_is_not_replaced_unasked(window, home):
    begin(window, "Bo")
    window.wait_until(lambda: window.screen.done)
    window.click("back")
    assert files.load(home / "models" / "Bo.npz", window.app.registry.game("connect4")).games_played
    begin(window, "Bo")
    assert window.says("Replace Bo?")


def test_training_more_keeps_the_curve_and_playing_it_keeps_the_name(window):
    window.app.remember("names", ["Ann", ""])
    begin(window, "Bo")
    for again in (True, False):
        window.wait_until(lambda: window.screen.done)
        window.click("stop")
        window.wait_until(lambda: window.has("play"))
        if again:
            first = window.screen.points
            window.click("more", "train")
    assert window.screen.points[: len(first)] == first != window.screen.points
    window.click("play")
    assert window.state.sides[0].seat.name == "Ann"


def test_a_name_cannot_lead_out_of_the_models_folder(window):
    begin(window, "../x")
    assert window.says("Give it a name without")
    assert window.screen.task is None


def test_a_game_with_no_encoding_is_learned_by_the_clock(window):
    needs(window.app.registry, "kalah")
    window.click("train", "game", "game kalah")
    assert window.says("Self-taught search Time to learn 2 minutes")
    window.click("train")
    window.wait_until(lambda: window.screen.done)
    assert window.says("Against Novice")
    window.click("stop")
    window.wait_until(lambda: window.has("play"))
    window.click("play", "a")
    window.wait_for_turn()
    assert len(window.moves) > 1
