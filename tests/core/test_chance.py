from collections import Counter

import pytest

from boardgames import Decision, InputError, Match, Player, PluginError, Record
from boardgames.core.chance import faces_of, notate_roll
from boardgames.core.draft import draft_of
from boardgames.testing import ConformanceError, check_game, perft
from boardgames.wording import column_of, listed
from tests.support import Claims, Gamble, Race, match_of


def test_a_roll_is_written_numbered_and_stored_like_a_move():
    match = match_of(Gamble(), "risk 5 walk risk 1")
    assert [(ply.side, ply.is_roll) for ply in match.plies[:3]] == [
        (0, False),
        (0, True),
        (1, False),
    ]
    assert Record.of(match).replay(Gamble()).state == match.state == ((6, 2), 1, False)


@pytest.mark.parametrize(
    ("outcome", "word", "faces"),
    [
        (4, "4", (4,)),
        ((3, 1), "31", (3, 1)),
        ((12, 3), "12-3", (12, 3)),
        ("3-1", "3-1", (3, 1)),
        ("two heads", "two-heads", ()),
        ("card 12", "card-12", ()),
    ],
)
def test_an_outcome_has_a_word_and_faces_by_default(outcome, word, faces):
    assert (notate_roll(outcome), faces_of(outcome)) == (word, faces)


def test_rolls_follow_their_weights_and_only_a_seed_repeats_them():
    match = match_of(Gamble(), "risk")
    assert 330 < Counter(match.roll(seed) for seed in range(2_000))[5] < 470
    assert len({match.roll(7) for _ in range(100)}) == 1
    assert {match.roll() for _ in range(200)} == {1, 5}
    with pytest.raises(InputError, match="no roll is due"):
        Match(Gamble()).roll()


def test_a_sides_seeded_roll_does_not_depend_on_the_moves_before_it():
    early, late = (match_of(Gamble(), moves) for moves in ("risk", "walk risk 1 risk"))
    assert [early.roll(seed) for seed in range(30)] == [late.roll(seed) for seed in range(30)]


def test_no_player_is_asked_at_a_roll():
    class Greedy(Player):
        def choose(self, request):
            return Decision(max(request.candidates))

    match = match_of(Gamble(), "risk")
    assert [match.ask(Greedy(), n).move for n in range(30)] == [match.roll(n) for n in range(30)]


def test_the_last_roll_is_shown_beneath_the_board_without_changing_its_size():
    before, after = (match_of(Gamble(), moves) for moves in ("risk", "risk 5"))
    assert "Dice: [5]" in str(after)
    assert "Dice" not in str(before)
    assert str(before).endswith("Red to roll")
    assert before.position.view.layout == after.position.view.layout
    assert after.position.view.pieces["die 1"].svg.count("<circle") == 5


def test_dice_that_a_side_rolls_in_a_row_are_shown_together():
    assert "Dice: [1] [2]\n" in str(match_of(Claims(), "tails a1 1 2"))
    assert "Dice: [3]\n" in str(match_of(Claims(), "tails a1 1 2 b1 3"))


def test_a_roll_that_ends_a_turn_is_listed_under_its_own_side():
    def entry(moves):
        last = (match := match_of(Claims(), moves)).plies[-1], match.position
        return column_of(*last), listed(*last)

    assert (entry("tails"), entry("heads a1 1 2")) == ((1, "tails:"), (0, "2"))


def test_perft_counts_outcomes():
    assert [perft(Gamble(), Gamble().start(), depth) for depth in (1, 2, 3)] == [2, 4, 8]


@pytest.mark.parametrize(
    ("chances", "problem"),
    [
        ({1: 0, 5: 1}, "the weight 0"),
        ({1: float("nan"), 5: 1}, "the weight nan"),
        ({1: "4", 5: 1}, "the weight '4'"),
        ({1: 4}, "the same outcomes"),
        ([1, 5], "must return a mapping"),
    ],
)
def test_bad_chances_fail_the_check_and_stop_a_match(chances, problem):
    class Faulty(Gamble):
        def chances(self, state):
            return chances if state[2] else {}

        def moves(self, state):
            return [1, 5] if state[2] else super().moves(state)

    with pytest.raises(ConformanceError, match=problem):
        check_game(Faulty())
    with pytest.raises(PluginError, match=problem):
        match_of(Faulty(), "risk")


def test_the_check_passes_a_game_whose_rolls_have_no_gesture_and_refuses_its_kernel():
    class Compiled(Gamble):
        def kernel_module(self):
            return "nowhere"

    assert check_game(Gamble()) > 100
    with pytest.raises(ConformanceError, match="a kernel cannot take chance"):
        check_game(Compiled())


def test_an_attribute_that_is_called_chances_makes_no_game_of_chance():
    class Lives(Race):
        chances = 3

    assert not match_of(Lives(), "d1").position.view.layout.dice


def test_real_dice_are_entered_one_by_one_in_either_order():
    class Pairs(Gamble):
        def chances(self, state):
            return {(2, 1): 2, (2, 2): 1, (3, 1): 1} if state[2] else {}

    draft = draft_of(match_of(Pairs(), "risk").position)
    assert list(draft.after("3").gestures) == ["1"]
    assert draft.after("1").after("2") == draft.after("2").after("1") == "21"


def test_three_real_dice_are_entered_in_any_order():
    class Triples(Gamble):
        def chances(self, state):
            return {(3, 2, 1): 6, (1, 1, 1): 1} if state[2] else {}

    draft = draft_of(match_of(Triples(), "risk").position)
    assert draft.after("2").after("1").after("3") == "321"


def test_the_dice_stay_while_their_side_goes_on_moving():
    class Twice(Gamble):
        """After a roll, the same side moves twice."""

        def play(self, state, move):
            steps, side, is_rolling = super().play(state, move)
            return steps, state[1] if sum(steps) < 5 else side, is_rolling

    faces = [each.faces for each in match_of(Twice(), "risk 1 walk walk").positions]
    assert faces == [(), (), (1,), (1,), ()]
    assert match_of(Twice(), "risk 1 risk").position.faces == ()
