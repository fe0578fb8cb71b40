from types import SimpleNamespace

import pytest

import boardgames as bg
from boardgames.analysis.judge import Judge
from boardgames.jobs.reviewing import live_lines
from tests.support import Gamble, exact_chance, match_of, needs

JUDGE = "minimax:depth=20"


def test_a_bad_risk_is_marked_though_it_came_off_and_its_luck_is_told_apart():
    match = match_of(game := Gamble(), "risk 1 walk walk walk walk walk risk 5")
    review = bg.review(match, bg.load_player(JUDGE))
    chances = [exact_chance(game, position.state, 0) for position in match.positions]
    risk, roll = review.moves[7:]
    assert (risk.mark, risk.better, risk.luck) == ("blunder", "walk", None)
    assert (roll.mark, roll.luck) == (None, pytest.approx(chances[9] - chances[8], abs=0.01))
    assert review.as_dict()["luck"] == pytest.approx(
        [review.moves[1].luck + roll.luck, 0], abs=0.002
    )
    assert f"Luck {100 * roll.luck:+.0f}%" in str(review)


def test_a_good_risk_is_not_marked_though_it_failed():
    review = bg.review(
        match_of(Gamble(), "walk risk 5 walk walk risk 1 walk"), bg.load_player(JUDGE)
    )
    assert (review.moves[5].mark, review.moves[6].luck < -0.15) == (None, True)


def test_a_game_without_dice_has_no_luck(registry):
    plain = bg.review(match_of(registry.game("connect4"), "4"), "minimax:depth=1").as_dict()
    assert "luck" not in {*plain, *plain["moves"][0]}


def test_in_backgammon_a_better_line_ends_at_the_next_roll(registry):
    review = bg.review(match_of(needs(registry, "backgammon"), "31 6/2 66 24/18(2) 13/7(2)"))
    assert (review.moves[1].line, review.moves[1].refutation) == (["8/5 6/5"], [])
    assert (review.moves[2].luck > 0.05, review.moves[3].mark) == (True, None)


def test_a_long_run_of_rolls_is_not_taken_to_leave_the_game_even():
    class Slow(Gamble):
        """Ten coins are tossed, and then the first side has won."""

        def start(self):
            return (0, 0), 0, 10

        def chances(self, state):
            return {1: 1, 2: 1}

        def play(self, state, move):
            return ((0, 0), 0, state[2] - 1) if state[2] > 1 else ((9, 0), 1, 0)

    judge = Judge(bg.load_player(JUDGE))
    assert judge.think(bg.Match(Slow()), 0.1).score.chance() > 0.99


def test_the_analysis_board_does_not_ask_a_solver_at_a_roll():
    class Solver(bg.Player):
        id = title = "solver"
        solves = True

        def choose(self, request):
            return bg.Decision("walk", bg.Score(0))

        def analyse(self, request):
            return [bg.Decision(move, bg.Score(0)) for move in request.candidates]

    match, reports = match_of(Gamble(), "risk"), []
    context = SimpleNamespace(
        replay=lambda record: match,
        player=lambda spec, game: Solver(),
        stopped=lambda: False,
        report=reports.extend,
    )
    live_lines(context, bg.Record.of(match), "solver")
    assert {line.move for line in reports} == {""}
