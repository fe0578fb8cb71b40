import pygame

from boardgames.ai import jit
from boardgames.games.connect4 import solving
from tests.support import eventually, needs, resting, workers_of


def values(window):
    return [text for text in window.texts() if text == "draw" or " in " in text[4:9]]


def test_column_values_stay_on_from_move_to_move_and_then_rest(sit):
    jit.wait(solving.MODULE)
    window = sit("connect4")
    assert (values(window), workers_of()) == ([], [])
    window.click("values")
    window.wait_until(lambda: len(values(window)) == 7)
    assert values(window)[1:4] == ["loses in 21", "draw", "wins in 21"]

    grey, geometry = pygame.transform.grayscale(window.picture()), window.screen.view.geometry
    spots = [
        (geometry.rect((0, c)).centerx, geometry.frame.top - window.ui.px(8)) for c in (1, 2, 3)
    ]
    loss, draw, win = (grey.get_at(spot).r for spot in spots)
    assert loss + 50 < draw < win - 50

    window.hover((3, 3))
    window.settle()
    assert round(geometry.point((0, geometry.lane + 50))[1]) <= geometry.frame.top - window.ui.px(
        41
    )

    window.keys("4", "4", "5", "3")
    window.wait_until(lambda: len(values(window)) == 7)
    (worker,) = workers_of()
    assert eventually(lambda: resting(worker))
    window.keys("v")
    assert values(window) == []


def test_a_game_that_no_player_can_score_has_no_switch(sit):
    assert not sit("chess").has("values")
    assert not sit("connect4", options={"width": 12}).has("values")


def test_the_search_is_shown_while_the_ai_thinks(sit):
    window = sit("connect4", ("master:time=600", "random"))
    window.wait_until(lambda: window.state.thought)
    assert window.says("depth ")
    assert window.says("nodes")


def test_a_learned_game_shows_the_chances_of_its_best_moves(window, sit, monkeypatch):
    needs(window.app.registry, "hex")
    monkeypatch.setenv("BOARDGAMES_LEARN_SECONDS", "1")
    sit("hex", options={"size": 6}).click("values")
    window.wait_until(lambda: sum(text.endswith("%") for text in window.texts()) == 10)
    assert "…" not in window.texts()
