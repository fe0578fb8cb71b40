import pytest

from boardgames import InputError, Option
from boardgames.core.options import Configurable


class Thing(Configurable):
    id = "thing"
    size = Option(3, low=1, high=9)
    rate = Option(None, kind=float)
    fast = Option(False)
    mode = Option("a", choices=("a", "b"))


def test_text_and_typed_values_read_alike():
    wanted = {"size": 4, "rate": 0.5, "fast": True, "mode": "b"}
    assert Thing(size=" 4", rate="0.5", fast="Yes", mode="b").settings == wanted
    assert Thing(**wanted).settings == wanted


@pytest.mark.parametrize(
    ("values", "cause"),
    [
        ({"size": 10}, "size must be a whole number from 1 to 9, not '10'"),
        ({"size": 2.5}, "whole number"),
        ({"size": True}, "whole number"),
        ({"size": None}, "whole number"),
        ({"rate": "nan"}, "a number"),
        ({"rate": "inf"}, "a number"),
        ({"fast": "perhaps"}, "true or false"),
        ({"mode": "c"}, "one of a, b"),
        ({"self": 1}, "no option 'self'; its options are size, rate, fast, mode"),
    ],
)
def test_a_bad_value_is_refused_with_the_limits(values, cause):
    with pytest.raises(InputError, match=cause):
        Thing(**values)


@pytest.mark.parametrize("choices", [(6, 8, 10), ["6", "8", "10"], range(6, 11, 2)])
def test_choices_hold_for_numbers_too(choices):
    option = Option(8, choices=choices)
    assert (option.read("6"), option.read(10)) == (6, 10)
    with pytest.raises(InputError, match="one of 6, 8, 10, not '7'"):
        option.read(7)
