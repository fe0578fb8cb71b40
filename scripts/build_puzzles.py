"""Make the puzzles that come with a game: from the levels' mistakes, verified by its judge.

It adds to the game's file until that has COUNT puzzles, so it can be stopped and run again.
"""

import argparse
import time
from collections.abc import Callable, Iterator
from dataclasses import replace
from random import Random
from typing import Any

from boardgames import Match, Puzzle, Score
from boardgames.ai.engine import Engine, engine_for
from boardgames.ai.jit.kernels import modules_for
from boardgames.ai.ladder import level_of
from boardgames.ai.players.levels import NumberedLevel
from boardgames.ai.search.oversight import restricted_to
from boardgames.analysis.judge import Judge, fresh_judge, score_of
from boardgames.analysis.review import loss_weight
from boardgames.core.abilities import PositionText
from boardgames.core.chance import has_chance
from boardgames.core.game import AnyGame
from boardgames.plugins import shared
from boardgames.practice.finding import HORIZON, MAX_GAME_PLIES, MIN_LEAD, puzzle_at, solution_of
from boardgames.practice.shipped import as_text, puzzles_path, shipped_puzzles
from boardgames.storage.atomic import replacing
from scripts.puzzle_difficulty import estimate

COMPILED_LEVELS, PYTHON_LEVELS = range(11, 13), range(1, 5)
OPENING_PLIES = 6
OVERSIGHT = 0.15
SCANNING_EFFORT, FINDING_EFFORT, VERIFYING_EFFORT = 0.004, 0.02, 0.25
WINNING_CHANCE = 0.8
TAKEN_BACK = 0.85
"""The share of mistakes that the judge then corrects, so that the game stays open for more."""
ONE_MOVE_SHARE = 0.2
"""At most this share of the puzzles have a solution of one move."""


def player_for(game: AnyGame, engine: Engine, number: int, rng: Random) -> Callable[[Match], Any]:
    """A level's moves. After the opening, a compiled level only searches.

    It then overlooks little, so that its mistakes allow tactics and seldom just leave a piece.
    """
    player = NumberedLevel(n=number)
    player.prepare(game)
    level = replace(level_of(game, number), oversight=OVERSIGHT)

    def choose(match: Match) -> Any:
        seed = rng.getrandbits(32)
        if len(match.plies) < OPENING_PLIES or not modules_for(game):
            return match.ask(player, seed).move
        request = match.request(seed)
        noticed = engine.notice(request, level, is_alert=True)
        return engine.choose_at_level(level, restricted_to(request, noticed)).move

    return choose


def is_short_win(score: Score) -> bool:
    return score.result == "win" and score.plies <= HORIZON


def chances_to_win(
    game: AnyGame, choose: Callable[[Match], Any], judge: Judge, rng: Random
) -> Iterator[Match]:
    """One game, wherever a mistake has just let the other side win or brought a win into sight."""
    match = Match(game)
    before = judge.think(match, SCANNING_EFFORT)
    while len(match.plies) < MAX_GAME_PLIES:
        mover = match.turn
        match.play(choose(match))
        if match.outcome:
            return
        after = judge.think(match, SCANNING_EFFORT)
        was, now = -score_of(before), score_of(after)
        old, new = (score.chance(game.estimate_scale) for score in (was, now))
        has_leapt = new > WINNING_CHANCE and new - old > MIN_LEAD
        if match.turn != mover and (has_leapt or (is_short_win(now) and not is_short_win(was))):
            yield match.up_to(len(match.plies))
            if has_leapt and rng.random() < TAKEN_BACK:
                match.undo()
                match.replay([before.move])
                if match.outcome:
                    return
                after = judge.think(match, SCANNING_EFFORT)
        before = after


def last_positions(
    game: AnyGame, choose: Callable[[Match], Any], judge: Judge, rng: Random
) -> Iterator[Match]:
    """The forced wins near the end of one game. Python rules are too slow to scan all of it."""
    match = Match(game)
    while not match.outcome and len(match.plies) < 2 * MAX_GAME_PLIES:
        match.play(choose(match))
    last = len(match.plies) if match.outcome else 0
    for ply in range(max(last - HORIZON, 0), last):
        if is_short_win(score_of(judge.think(match.up_to(ply), FINDING_EFFORT))):
            yield match.up_to(ply)


def clear_choices(
    game: AnyGame, choose: Callable[[Match], Any], judge: Judge, rng: Random
) -> Iterator[Match]:
    """In one game of chance, the positions in which a level's move falls well short of the best."""
    match = Match(game)
    while not match.outcome and len(match.plies) < MAX_GAME_PLIES:
        move = choose(match)
        if not match.position.chances:
            best, own = (judge.think(match, SCANNING_EFFORT, among) for among in ((), [move]))
            if (score_of(best).chance() - score_of(own).chance()) * loss_weight(game) > MIN_LEAD:
                yield match.up_to(len(match.plies))
        match.play(move)


def is_plain_capture(match: Match, solution: list[str]) -> bool:
    """Whether the whole solution is to take the piece that has just moved."""
    move = match.parse(solution[0])
    path = match.position.gestures[move].path
    takes_it = len(path) > 1 and path[-1] in match.history.marked
    return takes_it and len(solution) == 1 and not match.position.after(move).outcome


def verified(puzzle: Puzzle, game: AnyGame, judge: Judge) -> Puzzle | None:
    """With the solution of a far longer search, if that begins alike and wins.

    A learned or hand-written evaluation may be wrong, so without a kernel it must be a forced win.
    With dice, next to nothing is forced, so the move need only be clearly the best.
    """
    score = score_of(judge.think(puzzle.posed(game), VERIFYING_EFFORT / 2))
    is_ahead = modules_for(game) and score.chance(game.estimate_scale) > WINNING_CHANCE
    if not (score.result == "win" or is_ahead or has_chance(game)):
        return None
    solution = solution_of(puzzle.posed(game), judge, VERIFYING_EFFORT)
    if solution[:1] != [*puzzle.solution[:1]] or is_plain_capture(puzzle.posed(game), solution):
        return None
    (match := puzzle.posed(game)).replay(solution)
    has_won = match.outcome and match.outcome.winner is not None
    moves = sum(ply.side == match.plies[-1].side for ply in match.plies[len(puzzle.moves) :])
    theme = f"winIn{moves}" if has_won else "forcedWin" if score.result == "win" else "advantage"
    theme = "bestMove" if has_chance(game) and not has_won else theme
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
    starts = {game.key(puzzle.posed(game).state) for puzzle in puzzles}
    seen = starts.union(*(later_keys(puzzle, game) for puzzle in puzzles))
    rng = Random(f"{game.id} {len(puzzles)}")
    levels = COMPILED_LEVELS if modules_for(game) else PYTHON_LEVELS
    candidates = chances_to_win if modules_for(game) else last_positions
    candidates = clear_choices if has_chance(game) else candidates
    players = [player_for(game, engine, number, rng) for number in levels]
    with fresh_judge(registry, registry.judge(game)[0], game) as judge:
        while time.monotonic() < deadline:
            used: set[str] = set()  # One idea often stays open for several moves of a game.
            for match in candidates(game, rng.choice(players), judge, rng):
                if (key := game.key(match.state)) in seen or match.position.view.alerts:
                    continue
                seen.add(key)
                short = sum(len(each.solution) == 1 for each in puzzles)
                shortest = 1 if has_chance(game) or short <= ONE_MOVE_SHARE * len(puzzles) else 2
                history, ply = match.history, len(match.plies)
                solution = solution_of(match, judge, FINDING_EFFORT)
                if len(solution) < shortest or solution[0] in used:
                    continue
                draft = shortened(puzzle_at(history, ply, solution, None), game)
                puzzle = verified(draft, game, judge)
                if not puzzle or len(puzzle.solution) < shortest:
                    continue
                if starts.isdisjoint(later := later_keys(puzzle, game)):
                    starts.add(key)
                    seen |= later
                    used.update(puzzle.solution)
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
