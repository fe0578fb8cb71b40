import pytest

import boardgames as bg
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
