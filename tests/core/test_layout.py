import pytest

from boardgames import Gesture, Grid, Layout, Piece, Place, Step
from boardgames.core.picker import Picker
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
        (lambda: Place(0, 0, "blob"), "one of point, pit"),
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
    assert (layout.column_labels, layout.row_labels) == ({0: "a", 100: "b"}, {0: "2", 100: "1"})
    assert [layout.label(cell) for cell in layout.cells] == ["", "", "hand"]
    slanted = Layout({"a1": (0, 100), "a2": (50, 0)})
    assert (slanted.column_labels, slanted.label("a1")) == ({}, "a1")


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
