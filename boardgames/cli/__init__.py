"""The command line. Results go to standard output; progress and errors to standard error."""

import io
import os
import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Sequence
from contextlib import nullcontext
from importlib import import_module
from importlib.metadata import version
from typing import NoReturn

from boardgames.cli import launch
from boardgames.core.errors import InputError, PluginError, blame, is_broken_pipe
from boardgames.output import BAD_INPUT, INTERRUPTED, PLAY, print_error, readers
from boardgames.plugins import DISTRIBUTION, Command, Registry, shared

# Each module has `configure`, which adds its arguments, and `run`, which returns the exit status.
# They are given by name, so that the launcher opens without importing them.
COMMANDS = {
    "list": ("listing", "list the games and players"),
    "play": ("play", "play a game"),
    "best": ("best", "ask a player for its move in a position"),
    "perft": ("perft", "count the move sequences of a given length"),
    "check": ("check", "check that a game keeps the framework's contract"),
    "new": ("new", "start a plugin package with a working game"),
    "show": ("show", "print one line for each game in a file"),
    "convert": ("convert", "write a file of games in another format"),
    "analyse": ("analyse", "show the best lines in a position"),
    "review": ("review", "find the mistakes in each game of a file"),
    "puzzles": ("puzzles", "list the puzzles in a file of games or of puzzles"),
    "explore": ("explore", "count the moves that were played from a position"),
    "repertoire": ("repertoire", "find where games left an opening repertoire"),
    "restore": ("restore", "merge a backup into the library"),
    "arena": ("arena", "play computer players against each other"),
    "train": ("train", "train a computer player"),
}
RESERVED = COMMANDS.keys() - {"explore", "repertoire", "restore"}
"""A plugin may keep a command of one of those three names, since it may be older than ours."""


class _Parser(ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise InputError(f"{message} (see {self.prog} --help)")


def main(arguments: Sequence[str] | None = None) -> int:
    """Run a command line, by default that of this process, and return its exit status."""
    _tolerate_any_encoding()
    readers.expect(None)
    try:
        status = _run(sys.argv[1:] if arguments is None else arguments)
        sys.stdout.flush()
    except KeyboardInterrupt:
        print(file=sys.stderr)
        return INTERRUPTED
    except (InputError, PluginError, OSError) as error:
        if not is_broken_pipe(error):
            print_error(error)
            return BAD_INPUT
        # Discard further output, or Python would report the broken pipe as it flushes on exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 0
    return status


def main_uci() -> int:
    """The script `boardgames-uci`, for chess programs that cannot pass arguments to an engine."""
    return main(["uci", *sys.argv[1:]])


def build_parser(registry: Registry) -> ArgumentParser:
    parser = _Parser(
        prog="boardgames",
        description="Two-player board games. With no command, it opens the launcher.",
    )
    parser.add_argument(
        "--version", action="store_const", dest="run", const=_show_version, help="print the version"
    )
    parser.set_defaults(run=launch.run, command=None, registry=registry)
    subparsers = parser.add_subparsers(title="commands", metavar="COMMAND")
    built_in = {}
    for name, (module_name, summary) in COMMANDS.items():
        module = import_module(f"boardgames.cli.{module_name}")
        built_in[name] = Command(name, summary, module.configure, module.run)
    for command in (built_in | registry.commands).values():
        summary = command.help.replace("%", "%%")
        subparser = subparsers.add_parser(command.id, help=summary, description=command.help)
        subparser.set_defaults(run=command.run, command=command.id)
        with blame(command.id):
            command.configure(subparser)
    return parser


def _show_version(options: Namespace) -> int:
    print(f"boardgames {version(DISTRIBUTION)}")
    return 0


def _run(arguments: Sequence[str]) -> int:
    # To open quickly, the launcher loads other plugins only after its first frame.
    registry = shared(fresh=True, reserved_commands=RESERVED, whole=bool(arguments))
    if not arguments:
        readers.expect(PLAY)
        return launch.run(Namespace(registry=registry))
    options = build_parser(registry).parse_args(arguments)
    readers.expect(options.command)
    launch.load_plugins(registry)
    with blame(options.command) if options.command in registry.commands else nullcontext():
        status: int = options.run(options)
    return status


def _tolerate_any_encoding() -> None:
    """Never fail on a character. On Windows, files and pipes get UTF-8 instead of a code page."""
    for stream in (sys.stdin, sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            if stream.encoding.startswith("cp") and not stream.isatty():
                stream.reconfigure(encoding="utf-8", errors="replace")
            elif stream.errors != "replace":
                stream.reconfigure(errors="replace")
