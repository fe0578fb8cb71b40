"""Arguments that several commands share."""

import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Callable

from boardgames.api.loading import load_game
from boardgames.argument_types import add_options_argument, whole_number
from boardgames.core.game import AnyGame
from boardgames.core.match import Match
from boardgames.core.options import read_pairs
from boardgames.core.text import printable
from boardgames.storage.pasted import read_start

GAME_HELP = "a game's id; see boardgames list"
PLAYER_HELP = "ID or ID:key=value,key=value"


def add_game(parser: ArgumentParser, optional: bool = False) -> None:
    parser.add_argument("game", nargs="?" if optional else None, metavar="GAME", help=GAME_HELP)
    add_options_argument(parser)


def add_start(parser: ArgumentParser) -> None:
    parser.add_argument("--position", metavar="TEXT", help="start from this position, or game")
    parser.add_argument("--moves", metavar="TEXT", default="", help="play these moves first")


def add_seed(parser: ArgumentParser) -> None:
    parser.add_argument("--seed", type=int, metavar="N", help="repeat the same chances")


def add_judge(parser: ArgumentParser) -> None:
    meaning = f"the judge: {PLAYER_HELP} (default: the game's strongest)"
    parser.add_argument("--player", metavar="PLAYER", help=meaning)


def chosen_judge(options: Namespace, game: AnyGame) -> str:
    spec: str = options.registry.judge(game)[0] if options.player is None else options.player
    return spec


def add_json(parser: ArgumentParser) -> None:
    parser.add_argument("--json", action="store_true", help="print JSON")


def chosen_game(options: Namespace) -> AnyGame:
    return load_game(options.game, **read_pairs(options.option))


def chosen_start(options: Namespace) -> Match:
    return read_start(options.registry, chosen_game(options), options.position, options.moves)


def add_force(parser: ArgumentParser) -> None:
    parser.add_argument("--force", action="store_true", help="replace a file and keep no copy")


def chosen_backup(options: Namespace) -> Callable[[str], None] | None:
    """Where to tell of the copy that is kept of a replaced file; None if none is to be."""
    return None if options.force else lambda news: print(printable(news), file=sys.stderr)


def add_games(parser: ArgumentParser, default: int | None, meaning: str) -> None:
    meaning += f" (default: {default})" if default else ""
    parser.add_argument(
        "--games", type=whole_number(1, 10**9), default=default, metavar="N", help=meaning
    )
