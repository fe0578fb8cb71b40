import re
import subprocess
import sys
from xml.etree import ElementTree

import pytest

from boardgames import Grid, Match, Piece, View
from boardgames.drawing.svg import view_as_svg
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
