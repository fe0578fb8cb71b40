"""`boardgames analyse`."""

import json
import sys
from argparse import ArgumentParser, Namespace
from contextlib import redirect_stdout
from dataclasses import replace

from boardgames.analysis.judge import fresh_judge, score_of
from boardgames.argument_types import whole_number
from boardgames.cli import arguments
from boardgames.columns import flush_right
from boardgames.core.match import check_is_a_choice
from boardgames.core.phrase import joined
from boardgames.core.status import to_act
from boardgames.core.text import printable
from boardgames.output import say
from boardgames.wording import numbered, score_text

EFFORT = 0.7  # About this many seconds of search for each line.


def configure(parser: ArgumentParser) -> None:
    arguments.add_game(parser)
    arguments.add_start(parser)
    meaning = "how many of the best moves to give (default: 3)"
    parser.add_argument("--lines", type=whole_number(1, 500), default=3, metavar="N", help=meaning)
    arguments.add_judge(parser)
    arguments.add_json(parser)


def run(options: Namespace) -> int:
    match = arguments.chosen_start(options)
    check_is_a_choice(match)
    spec = options.registry.judge(match.game)[0] if options.player is None else options.player
    with redirect_stdout(sys.stderr), fresh_judge(options.registry, spec, match.game) as judge:
        lines = judge.best_lines(match, options.lines, EFFORT)
        lines = [replace(each, line=judge.lengthened(match, each.line)) for each in lines]
    opening = match.history.opening_at(len(match.plies))
    if options.json:
        rows = [
            {
                "move": each.move,
                "score": int(score_of(each)),
                "line": each.line,
                "proven": each.proven,
            }
            for each in lines
        ]
        named = opening and {"eco": opening.eco, "name": opening.name}
        print(json.dumps({"opening": named, "lines": rows}))
        return 0
    if opening:
        print(f"{opening.eco} {opening.name}".strip())
    say(printable(to_act(match.position, match.game.sides[match.turn].name)))
    for each in lines:
        score = flush_right(score_text(score_of(each), match.game), 12)
        say(printable(joined("  ", [score, *numbered(match.node, each.line)])))
    for note in {each.note for each in lines if each.note}:
        say(printable(joined("", ["(", note, ")"])))
    return 0
