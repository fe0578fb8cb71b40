"""Arguments that several commands share."""

from argparse import ArgumentParser, Namespace
from collections.abc import Callable
from pathlib import Path

from boardgames.api.loading import load_game
from boardgames.argument_types import add_options_argument, whole_number
from boardgames.core.game import AnyGame
from boardgames.core.match import Match
from boardgames.core.options import read_pairs
from boardgames.core.record import SIDES
from boardgames.output import tell
from boardgames.storage.pasted import read_start

FILE_HELP = "a file of games, or a library"
PLAYER_HELP = "ID or ID:key=value,key=value"


def add_game(parser: ArgumentParser, optional: bool = False) -> None:
    meaning = "a game's id; see boardgames list"
    parser.add_argument("game", nargs="?" if optional else None, metavar="GAME", help=meaning)
    add_options_argument(parser)


def add_start(parser: ArgumentParser) -> None:
    parser.add_argument("--position", metavar="TEXT", help="start from this position, or game")
    parser.add_argument("--moves", metavar="TEXT", default="", help="play these moves first")


def add_side(parser: ArgumentParser, meaning: str, required: bool = False) -> None:
    parser.add_argument("--side", choices=SIDES, required=required, help=meaning)


def add_seed(parser: ArgumentParser) -> None:
    parser.add_argument("--seed", type=int, metavar="N", help="the seed for random choices")


def add_judge(parser: ArgumentParser) -> None:
    meaning = f"who scores the moves: {PLAYER_HELP} (default: the game's strongest)"
    parser.add_argument("--player", metavar="PLAYER", help=meaning)


def add_file(parser: ArgumentParser, meaning: str = FILE_HELP) -> None:
    parser.add_argument("file", type=Path, metavar="FILE", help=meaning)
    add_encoding(parser)
    add_json(parser)


def add_encoding(parser: ArgumentParser) -> None:
    meaning = "the file's encoding, such as windows-1251 (default: told from its text)"
    parser.add_argument("--encoding", metavar="NAME", help=meaning)


def add_json(parser: ArgumentParser) -> None:
    parser.add_argument("--json", action="store_true", help="print JSON")


def chosen_game(options: Namespace) -> AnyGame:
    return load_game(options.game, **read_pairs(options.option))


def chosen_start(options: Namespace) -> Match:
    return read_start(options.registry, chosen_game(options), options.position, options.moves)


def add_force(parser: ArgumentParser) -> None:
    parser.add_argument("--force", action="store_true", help="replace a file and keep no copy")


def chosen_backup(options: Namespace) -> Callable[[str], None] | None:
    """The `backup` argument for saving: a function that reports the copy, or None if forced."""
    return None if options.force else tell


def add_games(parser: ArgumentParser, default: int | None, meaning: str) -> None:
    meaning += f" (default: {default})" if default else ""
    parser.add_argument(
        "--games", type=whole_number(1, 10**9), default=default, metavar="N", help=meaning
    )
