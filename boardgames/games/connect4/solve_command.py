"""`boardgames solve`."""

import json
import sys
import time
from argparse import ArgumentParser, Namespace
from io import BufferedReader
from typing import TYPE_CHECKING, Any, cast

from boardgames import Command, InputError, Match, MoveError
from boardgames.argument_types import add_options_argument, whole_number
from boardgames.core.options import read_pairs
from boardgames.core.phrase import joined, tr, with_detail
from boardgames.core.text import at_line, printable, quoted
from boardgames.games.connect4 import solving
from boardgames.games.connect4.game import ConnectFour
from boardgames.output import print_error, say, tell
from boardgames.storage.text_files import encoding_of, read_lines

if TYPE_CHECKING:
    from boardgames.games.connect4.solver import Solver

MAX_LINE_LENGTH = 1_000
LONG_LINE = tr.plural(
    "it is longer than {count:,} character",
    "it is longer than {count:,} characters",
    MAX_LINE_LENGTH,
)
NOT_THE_SCORE = tr(
    "warning: {text} is not the score of {moves}, and is ignored; write moves as one word"
)


def configure(parser: ArgumentParser) -> None:
    parser.add_argument(
        "moves",
        nargs="?",
        metavar="MOVES",
        help="the columns played; without them, one position a line from standard input",
    )
    add_options_argument(parser)
    parser.add_argument("--no-book", action="store_true", help="do without the 7x6 opening book")
    parser.add_argument(
        "--threads",
        type=whole_number(1, solving.MAX_THREADS),
        default=1,
        metavar="N",
        help="default: 1",
    )
    parser.add_argument(
        "--table",
        type=whole_number(1, solving.MAX_MEGABYTES),
        default=solving.DEFAULT_MEGABYTES,
        metavar="MB",
        help="the table's size (default: %(default)s)",
    )
    parser.add_argument("--json", action="store_true", help="print JSON")


def run(options: Namespace) -> int:
    game = ConnectFour(**read_pairs(options.option))
    solving.check_solvable(game)
    match = None if options.moves is None else _position(game, options.moves)
    solver = solving.new_solver(game, options.table, options.threads, not options.no_book)
    if match is None:
        return _solve_batch(game, solver, options.json)
    _print_columns(game, match, solver, options.json)
    return 0


class _Progress:
    """A `keep_going` that never stops the solver, but reports long work on standard error."""

    def __init__(self, solver: "Solver") -> None:
        self._solver = solver
        self._nodes = solver.nodes
        self._started = time.monotonic()
        self._next_report = 2.0

    def __call__(self) -> bool:
        seconds = time.monotonic() - self._started
        if seconds >= self._next_report:
            self._next_report += min(self._next_report, 30)
            millions = round((self._solver.nodes - self._nodes) / 1e6)
            news = tr.plural(
                "Solving: {seconds:.0f} s, {count:,} million positions",
                "Solving: {seconds:.0f} s, {count:,} million positions",
                millions,
                seconds=seconds,
            )
            tell(news)
        return True


def _position(game: ConnectFour, moves: str) -> Match:
    match = Match(game)
    match.replay(moves)
    if match.outcome and match.outcome.winner is not None:
        winner = game.sides[match.outcome.winner].name
        words = tr("move {number}: the game is already won by {side}")
        raise MoveError(words.format(number=len(match.plies), side=winner))
    return match


def _solve_batch(game: ConnectFour, solver: "Solver", as_json: bool) -> int:
    status = 0
    stream = cast("BufferedReader[Any]", sys.stdin.buffer)
    for number, line in enumerate(read_lines(stream, MAX_LINE_LENGTH, encoding_of(stream)), 1):
        words = line.split()
        try:
            if len(line) > MAX_LINE_LENGTH:
                raise InputError(LONG_LINE)
            if len(words) > 2:
                raise InputError(
                    tr.plural(
                        "it has {count} word; write the moves as one, such as 4453 or 4,4,5,3",
                        "it has {count} words; write the moves as one, such as 4453 or 4,4,5,3",
                        len(words),
                    )
                )
            if words:
                score = solver.score(_position(game, words[0]).state, _Progress(solver))
                answer = json.dumps({"moves": words[0], "score": score})
                print(answer if as_json else f"{words[0]} {score}", flush=True)
                if words[1:] and words[1].removeprefix("+") != str(score):
                    warning = NOT_THE_SCORE.format(text=quoted(words[1]), moves=printable(words[0]))
                    print_error(at_line(number, warning))
        except InputError as error:
            print_error(at_line(number, error))
            status = 1
    return status


def _print_columns(game: ConnectFour, match: Match, solver: "Solver", as_json: bool) -> None:
    state = match.state
    scores = dict(sorted(solving.column_scores(solver, game, state, _Progress(solver))))
    score = max(scores.values(), default=0)
    result = solving.as_result(game, state, score)
    if as_json:
        columns = {column + 1: scores.get(column) for column in range(game.width)}
        summary = {"score": score, "result": result.result, "in_moves": result.moves or None}
        print(json.dumps({"moves": ",".join(match.notation), **summary, "columns": columns}))
        return
    say(_verdict(match, score, result.moves))
    for column in range(game.width):
        value = tr.in_context("of a column", "full")
        if column in scores:
            mark = (
                tr.in_context("beside the best move", "(best)") if scores[column] == score else ""
            )
            value = joined("  ", [str(solving.as_result(game, state, scores[column])), mark])
        say(joined("", ["  ", with_detail(tr("column {column}", column=column + 1), value)]))


def _verdict(match: Match, score: int, moves: int) -> str:
    mover, other = (match.game.sides[side].name for side in (match.turn, 1 - match.turn))
    if not score:
        return tr("{side} to move. With perfect play, it is a draw (score 0).", side=mover)
    return tr.plural(
        "{side} to move. With perfect play, {winner} wins in {count} move (score {score}).",
        "{side} to move. With perfect play, {winner} wins in {count} moves (score {score}).",
        moves,
        side=mover,
        winner=mover if score > 0 else other,
        score=score,
    )


COMMAND = Command("solve", "solve Connect Four positions exactly", configure, run)
