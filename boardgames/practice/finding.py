"""Finding puzzles in games: positions near a mistake that have one clearly best move."""

from collections.abc import Iterator, Sequence
from contextlib import closing
from random import Random

from boardgames.ai.jit.kernels import modules_for
from boardgames.ai.players.levels import NumberedLevel
from boardgames.analysis.judge import Judge, score_of, to_judge
from boardgames.analysis.review import SHORT_WIN, Mark, Review, loss_weight
from boardgames.analysis.reviewer import mark_on_last_move
from boardgames.core.game import AnyGame
from boardgames.core.match import History, Match
from boardgames.core.player import Thought
from boardgames.core.puzzle import Puzzle
from boardgames.core.score import Score
from boardgames.practice.origins import at_a_mistake

EFFORT = 0.25
MIN_LEAD = 0.25
"""The best move must beat the second best by this much of the chance to win."""
MIN_CHANCE = 0.4
"""The best move must leave at least this chance to win."""
HORIZON = 9
"""The longest forced win, in plies, that a person can be expected to see."""
MAX_SOLUTION_MOVES = 5
MAX_GAME_PLIES = 100
COMPILED_LEVEL, PYTHON_LEVEL = 12, 6
"""The level that plays games to find puzzles in, for games with a kernel and without."""


def puzzles_in(
    review: Review, judge: Judge, sides: Sequence[int] = (0, 1), missed_only: bool = False
) -> Iterator[Puzzle]:
    """Yield puzzles at the sides' mistakes, at their chances to punish one, and at short wins.

    With `missed_only`, only their own mistakes count. Those that have no single clear solution then
    come last, with just the best move.
    """
    history = review.history
    wrong = {
        ply
        for ply, mark in review.marked().items()
        if mark.is_serious or review.misses_a_short_win(ply)
    }
    scores = {ply: score_of(review.thought(ply)) for ply in review.findings}
    wins = {ply for ply, s in scores.items() if s.result == "win" and 1 < s.plies <= HORIZON}
    played = [each.text for each in history.plies]
    unclear = []
    free_from = 0  # Where the game followed a solution, its later moves make no new puzzle.
    for ply in sorted(wrong if missed_only else wrong | wins | {ply + 1 for ply in wrong}):
        here = history.positions[ply]
        if ply < free_from or here.outcome or here.chances or here.turn not in sides:
            continue
        if not (solution := solution_of(to_judge(history, ply), judge, EFFORT)):
            unclear.append(ply)
        elif not (missed_only and solution[0] == played[ply]):
            free_from = ply + len(solution) * (played[ply:][:1] == solution[:1])
            yield puzzle_at(history, ply, solution, review.mark(ply) if missed_only else None)
    for ply in unclear if missed_only else ():
        if mark := mark_on_last_move(history.up_to(ply + 1).history, judge):
            yield puzzle_at(history, ply, mark.better[:1], mark)


def puzzle_at(history: History, ply: int, solution: Sequence[str], mark: Mark | None) -> Puzzle:
    source = at_a_mistake(history.positions[ply], history.plies[ply].text, mark.why) if mark else ""
    return Puzzle(
        game=history.game.id,
        options=history.game.settings,
        start=history.start_text,
        moves=tuple(each.text for each in history.plies[:ply]),
        solution=tuple(solution),
        source=source,
    )


def computer_game(game: AnyGame, rng: Random) -> History:
    """Play a game at a level that makes the kind of mistakes that people do."""
    match, seed = Match(game), rng.getrandbits(32)
    level = COMPILED_LEVEL if modules_for(game) else PYTHON_LEVEL
    with closing(NumberedLevel(n=level)) as player:
        player.prepare(game)
        while not match.outcome and len(match.plies) < MAX_GAME_PLIES:
            match.play(match.ask(player, seed).move)
    return match.history


def solution_of(match: Match, judge: Judge, effort: float) -> list[str]:
    """The best line, for as long as the solver has only one good move. Empty if there is none.

    It ends where a roll is due.
    """
    solver = match.turn
    start = end = len(match.plies)
    found = 0
    while not (match.outcome or match.position.chances) and found < MAX_SOLUTION_MOVES:
        lines = judge.best_lines(match, 2 if match.turn == solver else 1, effort)
        if match.turn == solver:
            best = score_of(lines[0])
            is_obvious = len(match.position.moves) == 1 or best == Score(0, "win", 1)
            if not ((found and is_obvious) or _is_clear(lines, match.game, judge.solves)):
                break
            found += 1
            end = len(match.plies) + 1
        match.replay([lines[0].move])
    return match.notation[start:end]


def _is_clear(lines: Sequence[Thought], game: AnyGame, solves: bool) -> bool:
    """Whether the first of two lines is good, and clearly better than the second."""
    if len(lines) < 2 or (solves and not all(line.proven for line in lines)):
        return False
    best, second = map(score_of, lines)
    if best.result == "win" and best.plies <= SHORT_WIN:
        return second.result != "win"
    if best.result and second.result:  # The difference must show within the horizon.
        lengths = (best.result == "win" and best.plies, second.result == "loss" and second.plies)
        if not any(0 < plies <= HORIZON for plies in lengths):
            return False
    high, low = (score.chance(game.estimate_scale) for score in (best, second))
    lead = high - low - best.doubt - second.doubt
    return high >= MIN_CHANCE and lead * loss_weight(game) >= MIN_LEAD
