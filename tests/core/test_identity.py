from copy import copy
from dataclasses import dataclass, field
from random import Random

import pytest

from boardgames import load_game
from boardgames.core.identity import PositionIds
from boardgames.games.connect4 import ConnectFour
from boardgames.plugins import Registry
from tests.support import match_of, random_match


def id_after(game, moves):
    return PositionIds(game)(match_of(game, moves).state)


@pytest.mark.parametrize(
    ("game_id", "one", "other", "third"),
    [
        ("chess", "d4 Nf6 c4 e6", "c4 e6 d4 Nf6", "d4 Nf6 c4 e5"),
        ("chess", "Nf3 Nf6 Ng1 Ng8", "", "Nf3 Nf6 Rg1 Ng8 Rh1 Nf6 Ng1 Ng8"),
        ("connect4", "1234", "3214", "2134"),
    ],
)
def test_the_order_of_moves_does_not_matter(game_id, one, other, third):
    game = load_game(game_id)
    assert id_after(game, one) == id_after(game, other) != id_after(game, third)


def test_the_ids_that_libraries_hold_stay_the_same():
    ids = [
        id_after(load_game(game), moves).hex()
        for game, moves in (("chess", "e4"), ("connect4", "4"))
    ]
    assert ids == ["6c04e101964fd5e0", "6c119bfbda936bd3"]


def test_they_stay_the_same_when_a_game_gains_an_option():
    class Later(ConnectFour):
        depth = copy(ConnectFour.options()["width"])

    assert "depth" in Later().settings
    assert id_after(Later(), "4") == id_after(ConnectFour(), "4")


def test_other_rules_give_other_ids():
    games = (
        load_game("connect4"),
        load_game("connect4", width=8),
        load_game("chess"),
        load_game("kingcapture"),
    )
    assert len({id_after(game, "") for game in games}) == 4


@pytest.mark.parametrize("game_id", Registry.installed().games)
def test_a_replayed_game_has_the_same_ids_and_they_differ_as_the_keys_do(game_id):
    game = load_game(game_id)
    match, ids = random_match(game, Random(1), 30), PositionIds(game)
    played = [ids(each.state) for each in match.positions]
    assert [position for position, _ in ids.along(match.start_text, match.notation)] == played
    assert len(set(played)) == len({(p.turn, game.key(p.state)) for p in match.positions})


def test_sets_addresses_and_uncompared_fields_do_not_show(monkeypatch):
    class Board:
        def __init__(self, men):
            self.men = men

    @dataclass
    class State:
        board: Board
        history: int = field(compare=False)

    game = load_game("connect4")
    monkeypatch.setattr(type(game), "key", lambda self, state: state)
    monkeypatch.setattr(type(game), "turn", lambda self, state: 0)
    states = [State(Board(frozenset(men)), n) for n, men in enumerate([(0, 8), (8, 0), (0, 9)])]
    first, second, third = map(PositionIds(game), states)
    assert first == second != third
