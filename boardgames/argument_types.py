"""Command-line arguments that the built-in commands and plugins' commands share."""

from argparse import ArgumentParser, ArgumentTypeError
from collections.abc import Callable

from boardgames.core.text import quoted


def add_options_argument(parser: ArgumentParser) -> None:
    """Add the repeatable `-o KEY=VALUE`. Parse its values with `read_pairs`."""
    parser.add_argument(
        "-o",
        "--option",
        action="append",
        default=[],
        metavar="KEY=VALUE",
        help="an option of the game; may be repeated",
    )


def whole_number(low: int, high: int) -> Callable[[str], int]:
    """An argparse type for an integer from `low` to `high`."""

    def read(text: str) -> int:
        if not (text.isascii() and text.isdigit() and len(text) < 20 and low <= int(text) <= high):
            limits = f"a whole number from {low:,} to {high:,}"
            raise ArgumentTypeError(f"must be {limits}, not {quoted(text)}")
        return int(text)

    return read
