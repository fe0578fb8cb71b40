"""`boardgames analyse`."""

import json
import sys
from argparse import ArgumentParser, Namespace
from contextlib import redirect_stdout
from dataclasses import replace

from boardgames.analysis.judge import fresh_judge, score_of
from boardgames.argument_types import whole_number
from boardgames.cli import arguments
from boardgames.core.match import History, too_late
from boardgames.core.text import printable
from boardgames.plugins import Command
from boardgames.wording import numbered

EFFORT = 0.7


def configure(parser: ArgumentParser) -> None:
    arguments.add_game(parser)
    arguments.add_start(parser)
    meaning = "how many of the best moves to give (default: 3)"
    parser.add_argument("--lines", type=whole_number(1, 500), default=3, metavar="N", help=meaning)
    arguments.add_judge(parser)
    arguments.add_json(parser)


def opening_as_json(history: History) -> dict[str, str] | None:
    opening = history.opening_at(len(history.plies))
    return {"eco": opening.eco, "name": opening.name} if opening else None


def run(options: Namespace) -> int:
    match = arguments.chosen_start(options)
    if not match.position.moves:
        raise too_late(match.game, match.outcome)
    spec, chatter = arguments.chosen_judge(options, match.game), redirect_stdout(sys.stderr)
    with chatter, fresh_judge(options.registry, spec, match.game) as judge:
        lines = judge.best_lines(match, options.lines, EFFORT)
        lines = [replace(each, line=judge.lengthened(match, each.line)) for each in lines]
    opening = opening_as_json(match.history)
    if options.json:
        plain = [
            {
                "move": each.move,
                "score": int(score_of(each)),
                "line": each.line,
                "proven": each.proven,
            }
            for each in lines
        ]
        print(json.dumps({"opening": opening, "lines": plain}))
        return 0
    if opening:
        print(" ".join(opening.values()).strip())
    print(printable(f"{match.game.sides[match.turn].name} to move"))
    for each in lines:
        print(printable(f"{each.score!s:>12}  {'  '.join(numbered(match.node, each.line))}"))
    for note in {each.note for each in lines if each.note}:
        print(printable(f"({note})"))
    return 0


COMMAND = Command("analyse", "show the best lines in a position", configure, run)
