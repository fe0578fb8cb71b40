from boardgames import Choice, Gesture
from boardgames.core.picker import Picker

A, B, C, D, E = ((0, column) for column in range(5))


def clicked(gestures, *cells):
    picker = Picker(gestures)
    for cell in cells:
        picker = picker.click(cell)
    return picker


def test_a_click_elsewhere_selects_anew_and_a_second_click_lets_go():
    gestures = {"ab": Gesture(A, B), "cd": Gesture(C, D)}
    assert clicked(gestures, A, C, D).finished == ["cd"]
    assert clicked(gestures, A, A).taken == ()
    assert clicked(gestures, A, E).taken == ()


def test_moves_with_the_same_steps_open_a_choice():
    gestures = {name: Gesture(A, B, choice=Choice(name)) for name in "xy"}
    assert [move for move, _ in clicked(gestures, A, B).choices] == ["x", "y"]


def test_the_end_of_a_long_path_is_a_short_cut_only_if_it_is_unique():
    assert clicked({"abe": Gesture(A, B, E)}, A, E).finished == ["abe"]
    two_ways = {"abe": Gesture(A, B, E), "ace": Gesture(A, C, E)}
    assert clicked(two_ways, A, E).finished == []
    assert clicked(two_ways, A, C, E).finished == ["ace"]


def test_a_move_without_steps_is_a_button():
    picker = Picker({"pass": Gesture()})
    assert (picker.buttons, picker.finished) == (["pass"], [])
