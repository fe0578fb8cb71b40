"""The command line. Results go to standard output; progress and errors to standard error."""

import io
import os
import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Sequence
from contextlib import nullcontext
from importlib.metadata import version
from typing import NoReturn

from boardgames.cli import (
    analyse,
    arena,
    best,
    check,
    convert,
    launch,
    listing,
    new,
    perft,
    play,
    puzzles,
    review,
    show,
    train,
)
from boardgames.core.errors import InputError, PluginError, blame, is_broken_pipe
from boardgames.core.text import printable
from boardgames.plugins import DISTRIBUTION, Registry, shared

COMMANDS = [
    module.COMMAND
    for group in (
        (listing, play, best, perft, check, new, show, convert),
        (analyse, review, puzzles, arena, train),
    )
    for module in group
]

BAD_INPUT, INTERRUPTED = 2, 130


class _Parser(ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise InputError(f"{message} (see {self.prog} --help)")


def main(arguments: Sequence[str] | None = None) -> int:
    _tolerate_any_encoding()
    try:
        status = _run(arguments)
        sys.stdout.flush()
    except (InputError, PluginError) as error:
        print(f"boardgames: {printable(str(error))}", file=sys.stderr)
        return BAD_INPUT
    except KeyboardInterrupt:
        print(file=sys.stderr)
        return INTERRUPTED
    except OSError as error:
        if not is_broken_pipe(error):
            print(f"boardgames: {printable(str(error))}", file=sys.stderr)
            return BAD_INPUT
        # Python would complain again as it flushes on exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 0
    return status


def main_uci() -> int:
    """The script `boardgames-uci`, for programs that can pass their engine no argument."""
    return main(["uci", *sys.argv[1:]])


def build_parser(registry: Registry) -> ArgumentParser:
    parser = _Parser(
        prog="boardgames",
        description="Two-player board games. With no command, it opens the launcher.",
    )
    parser.add_argument(
        "--version", action="store_const", dest="run", const=_tell_version, help="print the version"
    )
    parser.set_defaults(run=launch.run, command=None, registry=registry)
    subparsers = parser.add_subparsers(title="commands", metavar="COMMAND")
    for command in ({own.id: own for own in COMMANDS} | registry.commands).values():
        summary = command.help.replace("%", "%%")
        subparser = subparsers.add_parser(command.id, help=summary, description=command.help)
        subparser.set_defaults(run=command.run, command=command.id)
        with blame(command.id):
            command.configure(subparser)
    return parser


def _tell_version(options: Namespace) -> int:
    print(f"boardgames {version(DISTRIBUTION)}")
    return 0


def _run(arguments: Sequence[str] | None) -> int:
    arguments = sys.argv[1:] if arguments is None else arguments
    reserved = [command.id for command in COMMANDS]
    # The launcher's first frame needs only the built-in games, however many others are installed.
    registry = shared(fresh=True, reserved_commands=reserved, whole=bool(arguments))
    if not arguments:
        return launch.run(Namespace(registry=registry))
    options = build_parser(registry).parse_args(arguments)
    launch.load_plugins(registry)
    with blame(options.command) if options.command in registry.commands else nullcontext():
        status: int = options.run(options)
    return status


def _tolerate_any_encoding() -> None:
    """Windows gives a file or a pipe its old code page, which lacks most letters."""
    for stream in (sys.stdin, sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            if stream.encoding.startswith("cp") and not stream.isatty():
                stream.reconfigure(encoding="utf-8", errors="replace")
            elif stream.errors != "replace":
                stream.reconfigure(errors="replace")
