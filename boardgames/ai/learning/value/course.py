"""A run of training that somebody watches, with an exam now and then for its curve."""

import time
from collections.abc import Callable, Iterator
from random import Random

import numpy as np

from boardgames.ai.learning.curve import Point, Progress
from boardgames.ai.learning.recipe import Recipe
from boardgames.ai.learning.value.evaluation import Evaluation
from boardgames.ai.learning.value.model import Value
from boardgames.ai.learning.value.selfplay import MOST_PLIES, Learner
from boardgames.ai.learning.value.senses import TURN

EXAMS = (0.02, 0.06, 0.12, 0.2, 0.3, 0.45, 0.6, 0.8)
"""At these shares of the run, besides its start and its end."""
EXAM_GAMES, EXAM_POSITIONS = 100, 2_000
"""Against each opponent: the games, or as many pairs of them as begin within the positions."""
NOVICE_POSITIONS = 10_000
"""The novice is the same learner, after this little."""
SECONDS_BETWEEN_REPORTS = 0.1


def take_course(value: Value, recipe: Recipe, stopped: Callable[[], bool]) -> Iterator[Progress]:
    """Its minutes include the exams."""
    learner, started = value.learner, time.monotonic()
    seconds = 60 * (recipe.minutes or float("inf"))
    novice = Learner(Evaluation(value.game, value.evaluation.shape, np.random.default_rng(0)), 0)
    while novice.positions < NOVICE_POSITIONS and not stopped():
        novice.play_a_game(0)

    def exam() -> Point:
        rivals = {"random": None, "novice": novice.evaluation}
        scores = {name: _score(value.evaluation, rival, stopped) for name, rival in rivals.items()}
        return Point(value.games_played, scores)

    yield Progress(0, 0.0, exam())
    done, share, due, reported = 0, 0.0, list(EXAMS), started
    examined = time.monotonic()
    while share < 1 and not stopped():
        learner.play_a_game(share)
        done, now = done + 1, time.monotonic()
        left = max(seconds - (examined - started), seconds / 2)
        share = min(1.0, max(done / recipe.games, (now - examined) / left))
        value.games_played += 1
        value.share = share
        if share == 1 or (due and share >= due[0]):
            is_early = learner.positions < 5 * NOVICE_POSITIONS  # A short run skips some.
            due = [later for later in due if later > share + 0.12 * is_early]
            point = exam()
            yield Progress(done, share, None if stopped() else point)
        elif now > reported + SECONDS_BETWEEN_REPORTS or stopped():
            reported = now
            yield Progress(done, share)


def _score(pupil: Evaluation, rival: Evaluation | None, stopped: Callable[[], bool]) -> float:
    """Neither looks ahead. Each game begins with two random moves; with no rival, all its are."""
    game, rng = pupil.game, Random(0)
    points, games, positions = 0.0, 0, 0
    while (
        not games
        or games % 2
        or (games < EXAM_GAMES and positions < EXAM_POSITIONS and not stopped())
    ):
        here, side, plies = pupil.see(game.start()), games % 2, 0
        while not here.outcome and plies < MOST_PLIES:
            judge, moves = pupil if here.row[TURN] == side else rival, game.moves(here.state)
            if judge and plies >= 2:
                choices = judge.choices(here, moves)
                here = judge.reach(here, choices, int(choices.scores.argmax()))
            else:
                here = pupil.see(game.play(here.state, rng.choice(moves)))
            plies += 1
        winner = here.outcome.winner if here.outcome else None
        points += 0.5 if winner is None else winner == side
        games, positions = games + 1, positions + plies
    return points / games
