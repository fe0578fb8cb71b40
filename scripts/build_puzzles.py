"""Make the puzzles that come with a game: from games between levels, verified by its judge.

It adds to the game's file until that has COUNT puzzles, so it can be stopped and run again.
"""

import argparse
import time
from collections import deque
from collections.abc import Iterator
from dataclasses import replace
from random import Random

from boardgames import Puzzle
from boardgames.ai.engine import engine_for
from boardgames.ai.jit.kernels import modules_for
from boardgames.analysis.judge import Judge, fresh_judge, score_of
from boardgames.analysis.reviewer import Reviewer
from boardgames.core.abilities import PositionText
from boardgames.core.game import AnyGame
from boardgames.core.match import History
from boardgames.plugins import shared
from boardgames.practice.finding import computer_game, puzzles_in, solution_of
from boardgames.practice.shipped import as_text, puzzles_path, shipped_puzzles
from boardgames.storage.atomic import replacing
from scripts.puzzle_difficulty import estimate

LEVELS = {True: range(7, 15), False: range(2, 10)}
"""By whether the game has a kernel."""
REVIEW_CARE, FINDING_EFFORT, VERIFYING_EFFORT = 0.05, 0.03, 0.6
ONE_MOVE_SHARE = 0.3
"""At most this share of the puzzles have a solution of one move."""
MAX_FROM_A_GAME = 4


def candidates(history: History, judge: Judge, rng: Random) -> list[Puzzle]:
    reviewer = Reviewer(history, judge, care=REVIEW_CARE)
    deque(reviewer.run(), maxlen=0)
    found = list(puzzles_in(reviewer.review, judge, effort=FINDING_EFFORT))
    return rng.sample(found, min(len(found), MAX_FROM_A_GAME))


def verified(puzzle: Puzzle, game: AnyGame, judge: Judge) -> Puzzle | None:
    """With the solution of a far longer search, if that begins alike.

    A learned or hand-written evaluation may be wrong, so without a kernel it must be a forced win.
    """
    solution = solution_of(match := puzzle.posed(game), judge, VERIFYING_EFFORT)
    if solution[:1] != [*puzzle.solution[:1]]:
        return None
    score = score_of(
        judge.think(puzzle.posed(game), FINDING_EFFORT if modules_for(game) else VERIFYING_EFFORT)
    )
    if score.result != "win" and not modules_for(game):
        return None
    match.go_to(match.node.path()[len(puzzle.moves) + len(solution)])
    has_won = match.outcome and match.outcome.winner is not None
    moves = sum(ply.side == match.plies[-1].side for ply in match.plies[len(puzzle.moves) :])
    theme = f"winIn{moves}" if has_won else "forcedWin" if score.result == "win" else "onlyMove"
    return replace(puzzle, solution=tuple(solution), themes=(theme,))


def shortened(puzzle: Puzzle, game: AnyGame) -> Puzzle:
    """Starting one move before its position, if the game can write that."""
    if not (isinstance(game, PositionText) and puzzle.moves):
        return puzzle
    start = puzzle.posed(game).text_at(len(puzzle.moves) - 1)
    return replace(puzzle, start=start, moves=puzzle.moves[-1:])


def new_puzzles(game: AnyGame, puzzles: list[Puzzle], deadline: float) -> Iterator[Puzzle]:
    """Each is of a position that `puzzles` lack. The caller adds it to them."""
    registry, engine = shared(), engine_for(game)
    engine.prepare(wait=True)
    seen = {game.key(puzzle.posed(game).state) for puzzle in puzzles}
    rng = Random(f"{game.id} {len(puzzles)}")
    with fresh_judge(registry, registry.judge(game)[0], game) as judge:
        while time.monotonic() < deadline:
            history = computer_game(game, rng, rng.choice(LEVELS[bool(modules_for(game))]))
            for candidate in candidates(history, judge, rng):
                short = sum(len(each.solution) == 1 for each in puzzles)
                shortest = 1 if short <= ONE_MOVE_SHARE * len(puzzles) else 2
                key = game.key(history.positions[len(candidate.moves)].state)
                if key in seen or len(candidate.solution) < shortest:
                    continue
                seen.add(key)
                puzzle = verified(shortened(candidate, game), game, judge)
                if puzzle and len(puzzle.solution) >= shortest:
                    yield replace(puzzle, rating=estimate(puzzle, game, engine))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("game")
    parser.add_argument("count", type=int)
    parser.add_argument("--minutes", type=float, default=600, help="give up after this long")
    parser.add_argument("--rate", action="store_true", help="estimate the old ones' ratings again")
    options = parser.parse_args()
    game = shared().game(options.game)
    puzzles = shipped_puzzles(game)

    def save() -> None:
        with replacing(puzzles_path(game)) as stream:
            stream.write(as_text(sorted(puzzles, key=lambda each: each.rating or 0)).encode())

    if options.rate:
        (engine := engine_for(game)).prepare(wait=True)
        puzzles = [replace(each, rating=estimate(each, game, engine)) for each in puzzles]
        save()
    more = new_puzzles(game, puzzles, time.monotonic() + 60 * options.minutes)
    while len(puzzles) < options.count and (puzzle := next(more, None)):
        puzzles.append(puzzle)
        save()
    print(f"{game.title} has {len(puzzles):,} puzzles")


if __name__ == "__main__":
    main()
