"""`boardgames best`."""

import json
import sys
import time
from argparse import ArgumentParser, Namespace
from contextlib import closing, redirect_stdout

from boardgames.api.loading import load_player
from boardgames.cli import arguments
from boardgames.core.match import check_is_a_choice
from boardgames.core.player import Thought
from boardgames.wording import score_text


def configure(parser: ArgumentParser) -> None:
    arguments.add_game(parser)
    arguments.add_start(parser)
    meaning = f"{arguments.PLAYER_HELP} (default: hard)"
    parser.add_argument("--player", default="hard", metavar="PLAYER", help=meaning)
    arguments.add_seed(parser)
    arguments.add_json(parser)


def run(options: Namespace) -> int:
    match = arguments.chosen_start(options)
    check_is_a_choice(match)
    # Keep the player's prints out of the result.
    with redirect_stdout(sys.stderr), closing(load_player(options.player, match.game)) as player:
        started = time.perf_counter()
        decision = Thought.of(match.ask(player, options.seed), match.position)
        seconds = time.perf_counter() - started
    score = decision.score
    if options.json:
        forced = {"result": score.result, "moves": score.moves} if score and score.result else None
        answer = {
            "move": decision.move,
            "score": None if score is None else int(score),
            "depth": decision.depth,
            "nodes": decision.nodes,
            "seconds": round(seconds, 4),
            "forced": forced,
            "proven": decision.proven,
            "line": decision.line,
            "note": decision.note,
        }
        print(json.dumps(answer))
        return 0
    facts = [
        score and f"score {score_text(score, match.game)}",
        decision.depth and f"depth {decision.depth}",
        decision.nodes and f"{decision.nodes:,} nodes",
        f"{seconds:.2f} s",
        decision.note,
    ]
    print(f"{decision.move}  ({', '.join(str(fact) for fact in facts if fact)})")
    return 0
