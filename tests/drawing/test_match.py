import re
import subprocess
import sys
from xml.etree import ElementTree

import pytest
from rich.cells import cell_len

from boardgames import STONE, Grid, Layout, Match, Piece, Place, View
from boardgames.drawing.svg import view_as_svg
from boardgames.drawing.text import draw_board
from tests.support import BUILT_IN, EXAMPLES, Race, match_of, needs


def test_a_match_prints_as_its_board_and_standing(registry):
    match = match_of(registry.game("connect4", {"width": 4, "height": 4}), "1212121")
    rows = [line.split() for line in str(match).splitlines()]
    assert rows[:5] == [list("X..."), *[list("XO..")] * 3, list("1234")]
    assert str(match).endswith("Red wins: four in a row")
    assert str(Match(registry.game("chess"))).endswith("White to move")


@pytest.mark.parametrize("game_id", BUILT_IN + EXAMPLES)
def test_the_svg_is_well_formed_and_no_id_has_two_meanings(registry, game_id):
    match = Match(needs(registry, game_id))
    empty = match._repr_svg_()
    for _ in range(2):
        match.play(match.position.moves[0])
    svg, meanings = match._repr_svg_(), {}
    for element in ElementTree.fromstring(svg).iter():
        if name := element.get("id"):
            meanings.setdefault(name, set()).add(ElementTree.tostring(element))
    assert all(len(each) == 1 for each in meanings.values())
    assert (set(re.findall(r"url\(#(.*?)\)", svg)) <= set(meanings), svg != empty) == (True, True)


def test_labels_stay_text_and_a_piece_that_is_no_drawing_is_a_disc():
    grid = Grid(1, 1, column_labels=("<script>",))
    svg = view_as_svg(View(grid, {(0, 0): Piece(0, "X", "<script>x</script>")}), Race.sides)
    assert "<script" not in svg
    assert "<script>" in "".join(ElementTree.fromstring(svg).itertext())


def test_drawing_a_match_loads_neither_pygame_nor_numba():
    code = (
        "import sys, boardgames as bg; m = bg.Match(bg.load_game('chess'))\n"
        "str(m), m._repr_svg_()\n"
        "sys.exit(' '.join({'numba', 'numpy', 'pygame'} & set(sys.modules)) or 0)"
    )
    assert subprocess.run([sys.executable, "-c", code], capture_output=True).stderr == b""


def test_text_shows_lines_hands_and_counts(registry):
    morris = str(match_of(needs(registry, "morris"), "d2 a7")).splitlines()
    assert morris[0].split() == ["7", "B--------------.--------------."]
    assert (morris[6].split()[1], morris[6].split()[-1]) == ("(W8)", "(B8)")
    kalah = str(match_of(needs(registry, "kalah"), "c")).splitlines()
    assert re.findall(r"\d+", kalah[3]) == list("440555")


def test_long_labels_and_wide_symbols_keep_the_columns_in_line():
    grid = Grid(1, 3, column_labels=("left", "middle", "10"), row_labels=())
    view = View(grid, {(0, 0): Piece(0, "K", symbol="♔\ufe0e"), (0, 2): Piece(1, "W", symbol="王")})
    row, words = draw_board(view, Race.sides).plain.splitlines()
    assert (words.split(), cell_len(row)) == (["left", "middle", "10"], 2 + 3 * 7)


def test_an_empty_crossing_is_shown_even_on_a_board_without_lines():
    layout = Layout({name: Place(x, 0, "crossing", label="") for name, x in (("a", 0), ("b", 100))})
    assert draw_board(View(layout, {}), Race.sides, symbols=False).plain.split() == [".", "."]


def test_rows_of_hexagons_slant(registry):
    needs(registry, "hex")
    rows = str(match_of(registry.game("hex", {"size": 3}), "a1 a2 a3")).splitlines()
    assert [len(row.rstrip(" .")) for row in rows[:3]] == [6, 8, 10]


def test_numbers_heaps_and_pieces_of_nobody_are_drawn():
    layout = Layout(
        {"a": Place(0, 0, "pit", 200), "b": (200, 0)},
        background="<script/>",
        box=(-200, -200, 600, 400),
    )
    seed = Piece(None, "o", STONE, color="#123456", size=40)
    view = View(layout, {"a": seed.times(5), "b": Piece(1, "n", number=17)})
    svg = view_as_svg(view, Race.sides)
    texts = [e.text for e in ElementTree.fromstring(svg).iter() if e.tag.endswith("text")]
    assert (svg.count('fill="#123456"'), texts) == (5, ["a", "b", "5", "17"])
    assert "<script" not in svg
    assert draw_board(view, Race.sides, symbols=False).plain.split()[:3] == ["(", "5)", "n17"]
