import math

import numpy as np
import pytest

from boardgames import Gesture, Grid, Layout, Outcome, Piece, Place, Step
from boardgames.core.picker import Picker
from boardgames.drawing.frame import frame, labels
from tests.support import EXAMPLES, needs

ARROWS = ((0, 1), (0, -1), (1, 0), (-1, 0))


@pytest.mark.parametrize(
    ("make", "fault"),
    [
        (lambda: Layout({}), "from 1 to 1,000 places"),
        (lambda: Layout({"a": (0, 0), "b": (1, 0)}), "a and b overlap"),
        (lambda: Layout({1: (0, 0)}), "a name or a"),
        (lambda: Layout({"a": (0, 0)}, [["a", "b"]]), "leads to 'b'"),
        (lambda: Layout({"a": (0, 0), "b": (1e6, 0)}), "up to 6,000"),
        (lambda: Layout({"a": (0, 0)}, box=(0, 0, 500, 500)), "must hold all the places"),
        (lambda: Layout({"a": (0, 0)}, color="red"), "#rrggbb"),
        (lambda: Layout({"a": (float("nan"), 0)}), "finite"),
        (lambda: Layout([(0, 0)]), "given by name"),
        (lambda: Layout({"a": (0, 0)}, background="<g/>"), "needs the box"),
        (lambda: Grid(3, 3).with_places({"a1": (500, 0)}), "two places are called a1"),
        (lambda: Place(0, 0, "blob"), "one of point, crossing"),
        (lambda: Piece(0, "X", heap=-1), "cannot hold -1"),
        (lambda: Piece(0, "X", number="3"), "whole numbers"),
        (lambda: Grid(3, 3, "dots"), "crossings, hexagons"),
    ],
)
def test_a_bad_board_or_piece_is_refused_with_its_cause(make, fault):
    with pytest.raises((ValueError, TypeError), match=fault):
        make()


def test_names_like_a1_label_the_edges_and_other_names_their_places():
    layout = Layout({"a1": (0, 100), "b2": (100, 0), "hand": (300, 0)})
    assert (layout["b2"].column, layout["b2"].row) == ("b", "2")
    assert [layout.label(cell) for cell in layout.cells] == ["", "", "hand"]
    slanted = Layout({"a1": (0, 100), "a2": (50, 0)})
    assert slanted.label("a1") == "a1"
    hands = Grid(3, 3).with_places({"p1": (410, 250), "q2": (-110, 50)})
    assert hands.label("p1") == "p1"


@pytest.mark.parametrize("turned", [False, True])
def test_each_column_of_hexagons_is_labelled_at_its_own_ends(turned):
    gaps = [(row, column) for row in range(5) for column in range(5) if not 2 <= row + column <= 6]
    layout = Grid(5, 5, "hexagons", gaps=gaps).layout
    layout = layout.turned if turned else layout
    letters = [label for label in labels(layout) if label.text.isalpha()]
    assert sorted(label.text for label in letters) == sorted("abcde" + ("abc" if turned else "cde"))
    for label in letters:
        nearest = min(layout.places.values(), key=lambda p: math.dist(p.spot, label[1:3]))
        in_line = [
            p for p in layout.places.values() if abs(p.x - label.x - (p.y - label.y) / 3**0.5) < 1
        ]
        assert {place.column for place in in_line} == {label.text}
        assert math.dist(nearest.spot, label[1:3]) > 60
        assert frame(layout).holds(label.box)


def test_a_fractional_box_holds_its_places_either_way_up():
    layout = Layout({"a": (0, 0), "b": (200, 0)}, box=(-100.1, -100.1, 400.3, 200.2))
    assert layout.turned["a"].x == pytest.approx(200.1)


def test_cells_may_be_arrays():
    assert np.argwhere([[0, 1]])[0] in Grid(2, 2).layout


def test_gaps_leave_out_cells_and_the_lines_through_them():
    layout = Grid(3, 3, "crossings", gaps=[(1, 1)]).layout
    assert len(layout.places) == 8
    assert sorted(len(line) for line in layout.lines if len(line) > 1) == [3, 3, 3, 3]


def test_a_grid_takes_hands_and_turns_with_them():
    layout = Grid(2, 2, flips=True).with_places({"hand": Place(350, 150, "pit")})
    assert (layout.name((1, 0)), layout.name("hand"), layout.flips) == ("a1", "hand", True)
    assert layout.turned["hand"].spot == (50, 50)
    assert layout.turned.turned == layout


@pytest.mark.parametrize("game_id", EXAMPLES)
def test_the_arrow_keys_reach_every_place(registry, game_id):
    game = needs(registry, game_id)
    layout = game.view(game.start()).layout
    reached = layout.cells[:1]
    for cell in reached:
        reached += {layout.neighbour(cell, *arrow) for arrow in ARROWS} - set(reached)
    assert set(reached) == set(layout.cells)


def test_up_and_down_keep_to_a_column_of_hexagons():
    layout = Grid(5, 5, "hexagons").layout
    assert [layout.neighbour((2, 2), *arrow) for arrow in ARROWS] == [
        (3, 2),
        (1, 2),
        (2, 3),
        (2, 1),
    ]
    assert layout.neighbour((2, 4), 1, 0) == (2, 4)


def drop(hand, to, *more):
    return Gesture(Step(hand, optional=True), to, *more)


def test_a_hand_may_be_left_out_unless_two_could_be_meant():
    picker = Picker({"Pa": drop("P", "a"), "Pb": drop("P", "b"), "Nb": drop("N", "b")})
    assert picker.click("a").finished == ["Pa"]
    assert picker.click("b").taken == ()
    assert picker.click("N").click("b").finished == ["Nb"]


def test_a_prompt_ends_the_path_and_outlasts_a_stray_click():
    mill = Gesture("a", "b", Step("x", prompt="Take"))
    picker = Picker({"mill": mill, "quiet": Gesture("a", "c")}).click("a")
    assert (mill.path, picker.prompt, picker.click("x").finished) == (("a", "b"), "", [])
    asked = picker.click("b")
    assert (asked.prompt, asked.click("c"), asked.click("b").taken) == ("Take", asked, ())


@pytest.mark.parametrize("line", [[(0, 1), (0, 2)], [[0, 1], [0, 2]], iter([(0, 1), (0, 2)])])
def test_an_outcome_is_hashable_whatever_its_line_was_given_as(line):
    assert {Outcome(0, "two", line)} == {Outcome(0, "two", ((0, 1), (0, 2)))}


@pytest.mark.parametrize("cell", [(0, 4), [0, 4], [(0, 4)], [[0, 4]]])
def test_a_step_takes_one_cell_as_a_gesture_does(cell):
    step = Step(cell, also=cell)
    assert (Gesture(step), step.also) == (Gesture((0, 4)), ((0, 4),))
