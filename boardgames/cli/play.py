"""`boardgames play`."""

from argparse import SUPPRESS, ArgumentParser, Namespace
from contextlib import closing
from dataclasses import replace
from pathlib import Path

from boardgames.cli import arguments
from boardgames.cli.launch import try_window
from boardgames.core.clock import TimeControl
from boardgames.core.errors import InputError
from boardgames.core.phrase import tr
from boardgames.output import print_error, readers
from boardgames.session import Setup, resumed, take_seats
from boardgames.session.setup import USUAL_PLAYERS
from boardgames.storage.game_files import format_to_save, refuse_protected
from boardgames.storage.library import Library

SIDES = dict(zip(("first", "second"), USUAL_PLAYERS, strict=True))
NEW_GAME_ARGUMENTS = (
    "game",
    "option",
    "position",
    "moves",
    *SIDES,
    "names",
    "no_takebacks",
    "no_hints",
    "clock",
    "second_clock",
    "real_dice",
)
"""The arguments that describe a new game, and so cannot be combined with --resume."""


def configure(parser: ArgumentParser) -> None:
    arguments.add_game(parser, optional=True)
    arguments.add_start(parser)
    for side, usual in SIDES.items():
        meaning = f"{arguments.PLAYER_HELP} (default: {usual})"
        parser.add_argument(f"--{side}", metavar="PLAYER", help=meaning)
    # Keep the abbreviations that --force, --second-clock and --real-dice would make ambiguous.
    parser.add_argument("--r", "--re", dest="resume", action="store_true", help=SUPPRESS)
    parser.add_argument("--f", dest="first", help=SUPPRESS)
    parser.add_argument("--sec", "--seco", "--secon", dest="second", help=SUPPRESS)
    parser.add_argument("--names", nargs=2, metavar=("A", "B"), help="the names of the two sides")
    parser.add_argument("--clock", metavar="5+3", help="minutes each, plus seconds a move")
    parser.add_argument("--second-clock", metavar="1+0", help="another for the second player")
    parser.add_argument("--resume", action="store_true", help="go on with the last unfinished game")
    parser.add_argument("--terminal", action="store_true", help="play as text, with no window")
    meaning = "where to await guests; port 0 picks a free one (default: this computer's network)"
    parser.add_argument("--listen", default="", metavar="ADDRESS:PORT", help=meaning)
    parser.add_argument("--no-takebacks", action="store_true", help="switch undo off")
    parser.add_argument("--no-hints", action="store_true", help="switch hints and values off")
    meaning = "two people enter the rolls of their own dice"
    parser.add_argument("--real-dice", action="store_true", help=meaning)
    arguments.add_seed(parser)
    parser.add_argument("--save", type=Path, metavar="FILE", help="rewrite FILE after every move")
    arguments.add_force(parser)


def run(options: Namespace) -> int:
    registry = options.registry
    setup = _stored_game(options) if options.resume else _new_game(options)
    setup = replace(
        setup, seed=options.seed, save_path=options.save, force=options.force, listen=options.listen
    )
    if options.listen and not setup.has_guests:
        raise InputError(tr("--listen needs a guest: --first guest, or --second guest"))
    if options.save:
        format_to_save(options.save, registry, setup.game.id)
        refuse_protected(options.save)
    if not options.terminal and try_window(registry, setup):
        return 0

    from boardgames.terminal.console import Terminal
    from boardgames.terminal.launcher import ask_names
    from boardgames.terminal.play import play

    terminal = Terminal(readers.stdout)
    if terminal.interactive and not (options.names or options.resume):  # A pipe holds only moves.
        specs = setup.seats[0].spec, setup.seats[1].spec
        try:
            names = ask_names(terminal, setup.game, specs)
        except EOFError:
            return 0
        setup = replace(setup, seats=take_seats(registry, setup.game, specs, names))
    return play(registry, setup, terminal)


def _new_game(options: Namespace) -> Setup:
    if options.game is None:
        raise InputError(tr("play needs a GAME, or --resume (see boardgames play --help)"))
    if options.second_clock and not options.clock:
        raise InputError(tr("--second-clock needs --clock, for the first player"))
    start = arguments.chosen_start(options)
    game = start.game
    first, second = (
        usual if (spec := getattr(options, side)) is None else spec for side, usual in SIDES.items()
    )
    return Setup(
        game,
        take_seats(options.registry, game, (first, second), options.names or ("", "")),
        takebacks=not options.no_takebacks,
        clock=_time_control(options.clock),
        hints=not options.no_hints,
        second_clock=_time_control(options.second_clock),
        real_dice=options.real_dice,
    ).starting_at(start)


def _time_control(text: str | None) -> TimeControl | None:
    return None if text is None else TimeControl.read(text)


def _stored_game(options: Namespace) -> Setup:
    if any(getattr(options, name) for name in NEW_GAME_ARGUMENTS):
        raise InputError(tr("--resume takes only --terminal, --save, --force, --seed and --listen"))
    with closing(Library()) as library:
        try:
            entry = library.unfinished(options.registry.games)
            if entry is None:
                raise InputError(tr("there is no unfinished game to resume"))
            return resumed(options.registry, library, entry.id)
        finally:
            for notice in library.notices:
                print_error(notice)
