"""Make the puzzles that come with a game: from games between levels, verified by its judge.

It adds to the game's file until that has COUNT puzzles, so it can be stopped and run again.
"""

import argparse
import time
from collections.abc import Iterator
from dataclasses import replace
from random import Random

from boardgames import Puzzle
from boardgames.ai.engine import engine_for
from boardgames.ai.jit.kernels import modules_for
from boardgames.analysis.judge import Judge, fresh_judge, score_of
from boardgames.core.abilities import PositionText
from boardgames.core.game import AnyGame
from boardgames.core.match import History
from boardgames.plugins import shared
from boardgames.practice.finding import (
    HORIZON,
    MIN_CHANCE,
    MIN_LEAD,
    computer_game,
    puzzle_at,
    solution_of,
)
from boardgames.practice.shipped import as_text, puzzles_path, shipped_puzzles
from boardgames.storage.atomic import replacing
from scripts.puzzle_difficulty import estimate

LEVELS = {True: range(11, 15), False: range(2, 10)}
"""By whether the game has a kernel."""
SCANNING_EFFORT, FINDING_EFFORT, VERIFYING_EFFORT = 0.005, 0.03, 0.5
ONE_MOVE_SHARE = 0.3
"""At most this share of the puzzles have a solution of one move."""


def candidates(history: History, judge: Judge) -> Iterator[Puzzle]:
    """Where a side's chances have just leapt, or a forced win has come into sight."""
    chances, had_a_win = [0.5, 0.5], [False, False]
    for ply, here in enumerate(history.positions):
        if here.outcome:
            return
        score = score_of(judge.think(history.up_to(ply), SCANNING_EFFORT))
        chance, side = score.chance(history.game.estimate_scale), here.turn
        has_a_win = score.result == "win" and score.plies <= HORIZON
        is_news = chance - chances[side] > MIN_LEAD or (has_a_win and not had_a_win[side])
        is_promising = ply and is_news and chance > MIN_CHANCE
        if is_promising and (solution := solution_of(history.up_to(ply), judge, FINDING_EFFORT)):
            yield puzzle_at(history, ply, solution, None)
            had_a_win[side] = has_a_win
        had_a_win[side] &= has_a_win
        chances[side], chances[1 - side] = chance, 1 - chance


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
    theme = f"winIn{moves}" if has_won else "forcedWin" if score.result == "win" else "bestMove"
    return replace(puzzle, solution=tuple(solution), themes=(theme,))


def shortened(puzzle: Puzzle, game: AnyGame) -> Puzzle:
    """Starting one move before its position, if the game can write that."""
    if not (isinstance(game, PositionText) and puzzle.moves):
        return puzzle
    start = puzzle.posed(game).text_at(len(puzzle.moves) - 1)
    return replace(puzzle, start=start, moves=puzzle.moves[-1:])


def later_keys(puzzle: Puzzle, game: AnyGame) -> set[object]:
    """Of the positions that its solution leads through, so that no puzzle is part of another."""
    match = puzzle.posed(game)
    match.replay(puzzle.solution)
    return {game.key(each.state) for each in match.positions[len(puzzle.moves) + 1 :]}


def new_puzzles(game: AnyGame, puzzles: list[Puzzle], deadline: float) -> Iterator[Puzzle]:
    """Each is of a position that `puzzles` lack. The caller adds it to them."""
    registry, engine = shared(), engine_for(game)
    engine.prepare(wait=True)
    seen = {game.key(puzzle.posed(game).state) for puzzle in puzzles}
    seen = seen.union(*(later_keys(puzzle, game) for puzzle in puzzles))
    rng = Random(f"{game.id} {len(puzzles)}")
    with fresh_judge(registry, registry.judge(game)[0], game) as judge:
        while time.monotonic() < deadline:
            history = computer_game(game, rng, rng.choice(LEVELS[bool(modules_for(game))]))
            for candidate in candidates(history, judge):
                short = sum(len(each.solution) == 1 for each in puzzles)
                shortest = 1 if short <= ONE_MOVE_SHARE * len(puzzles) else 2
                key = game.key(history.positions[len(candidate.moves)].state)
                if key in seen or len(candidate.solution) < shortest:
                    continue
                seen.add(key)
                puzzle = verified(shortened(candidate, game), game, judge)
                if (
                    puzzle
                    and len(puzzle.solution) >= shortest
                    and not seen & later_keys(puzzle, game)
                ):
                    seen |= later_keys(puzzle, game)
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
