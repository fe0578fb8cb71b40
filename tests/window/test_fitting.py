import pytest

from boardgames.window.ui import fitting, fonts
from boardgames.window.ui.layout import Area


@pytest.mark.usefixtures("window")
@pytest.mark.parametrize(
    "halves",
    [
        ("Show what each", " ", "move is worth"),
        ("White,", " ", "moves first"),
        ("Master", "  ·  ", "depth 14"),
        ("15 min +", " ", "10 s a move"),
        ("Nine-", "", "Men"),
    ],
)
def test_a_long_text_breaks_at_a_good_place_if_its_box_is_tall_enough(halves):
    words = "".join(halves)
    width = fonts.width(words, 14) - 4
    assert fitting.lines_of(words, 14, False, (width, 40)) == halves[::2]
    (line,) = fitting.lines_of(words, 14, False, (width, 20))
    assert line.endswith("…")


@pytest.mark.parametrize(
    ("needs", "widths"),
    [
        ((10, 90, 100), [100, 100, 100]),
        ((130, 80, 60), [130, 90, 80]),
        ((200, 100, 90), [110, 100, 90]),
    ],
)
def test_columns_stay_equal_until_one_needs_more(needs, widths):
    columns = Area(0, 0, 320, 10).columns_for(needs, 10)
    assert ([column.width for column in columns], columns[-1].right) == (widths, 320)
