import copy

import pytest

from boardgames import Rule, Tutorial
from boardgames.games.chess import StandardChess
from boardgames.practice.walkthrough import Walkthrough
from boardgames.testing import ConformanceError, check_game
from tests.support import Race


def test_every_game_here_has_a_few_short_steps_that_can_be_done(registry):
    for game_id in registry.games:
        game = registry.game(game_id)
        walkthrough = Walkthrough(game)
        assert isinstance(game.how_to_play, Tutorial)
        assert 3 <= len(walkthrough.rules) <= 9
        for index, rule in enumerate(walkthrough.rules):
            walkthrough.go_to(index)
            assert (len(rule.text) < 260, walkthrough.task) == (True, rule.task)
            for answer in rule.posed(walkthrough.match.game)[1][:1]:
                walkthrough.try_move(answer)
                assert not walkthrough.awaits_a_move


def test_a_tutorial_is_still_text():
    tutorial = Tutorial(Rule("One\n   line."), Rule("Two."), options={"size": 5})
    assert tutorial + " More." == "One line.\n\nTwo. More."
    assert vars(copy.deepcopy(tutorial)) == vars(tutorial)


def test_check_names_a_rule_with_an_illegal_move():
    class Wrong(Race):
        how_to_play = Tutorial(Rule("Fine."), Rule("Not so.", task="Move.", answers="z9"))

    with pytest.raises(ConformanceError, match="rule 2 of how_to_play"):
        check_game(Wrong(), games=1)


def test_a_variant_shows_the_words_of_an_inherited_rule_that_does_not_fit_it():
    class NoCastling(StandardChess):
        def moves(self, state):
            return [move for move in super().moves(state) if "O" not in self.notate(state, move)]

    walkthrough = Walkthrough(NoCastling())
    walkthrough.go_to(5)
    assert (walkthrough.rule.text[:9], walkthrough.task) == ("To castle", "")


def test_check_finds_a_draw_in_a_game_that_says_it_has_none(registry):
    game = registry.game("connect4", {"width": 4, "height": 4})
    game.has_draws = False
    with pytest.raises(ConformanceError, match="has_draws"):
        check_game(game, games=30)
