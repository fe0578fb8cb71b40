from boardgames import Match
from boardgames.testing import check_game
from kalah import Kalah, State


def played(moves):
    match = Match(Kalah())
    match.replay(moves)
    return match


def test_it_keeps_the_contract():
    assert check_game(Kalah(), games=10)


def test_a_last_seed_in_the_store_gives_another_move():
    assert (played("c").turn, played("b").turn) == (0, 1)


def test_a_capture_needs_seeds_opposite():
    def store_after(opposite):
        seeds = (1, 0, 0, 0, 0, 5, 0, 5, 0, 0, 0, opposite, 0, 37 - opposite)
        return Kalah().play(State(seeds, 0), 0).seeds[6]

    assert (store_after(3), store_after(0)) == (4, 0)
