"""What the games tell a player can be translated."""

import json
from io import BytesIO
from random import Random

import pytest

from boardgames import InputError, Match, Record, Tutorial, load_game
from boardgames.games.chess import PGN
from boardgames.games.chess.pgn.languages import LANGUAGES
from boardgames.storage import saved
from tests.languages.made_up import english_in
from tests.support import BUILT_IN, EXAMPLES, needs


@pytest.fixture(params=[*BUILT_IN, "chess960", *EXAMPLES])
def game(request, registry):
    return needs(registry, request.param)


def test_a_games_names_and_rules(game):
    assert isinstance(game.how_to_play, Tutorial)
    texts = [game.title, game.rules, *(side.name for side in game.sides)]
    texts += [option.label for option in game.options().values()]
    texts += [text for rule in game.how_to_play.rules for text in (rule.text, rule.task)]
    assert not [text for text in texts if english_in(text)]


def test_the_last_view_and_the_result_of_a_stored_game(game):
    match, rng = Match(game), Random(1)
    while not match.outcome:
        match.play(rng.choice(list(match.position.moves)))
    stored = saved.from_dict(json.loads(saved.to_text(Record.of(match)))).replay(game)
    view = game.view(stored.state)
    texts = [stored.outcome.reason, view.warning, *view.counters]
    texts += [piece.name for piece in view.pieces.values()]
    texts += map(view.layout.name, view.layout.places)
    assert not [text for text in texts if english_in(text)]


@pytest.mark.parametrize("connect", [3, 4, 12])
def test_connect_four_with_any_length_of_row(connect):
    match = Match(game := load_game("connect4", width=12, connect=connect))
    match.replay([str(1 + ply // 2) for ply in range(2 * connect - 1)])
    assert match.outcome.code == match.outcome.reason
    assert not english_in(match.outcome.reason) + english_in(game.rules)


@pytest.mark.parametrize("move", ["e5", "Ngf6", "e3e4", "O-O", "zz", "e4=Q", "7...e4"])
def test_a_bad_chess_move(move):
    with pytest.raises(InputError) as caught:
        Match(load_game("chess")).parse(move)
    assert not english_in(str(caught.value))


@pytest.mark.parametrize(
    "fen", ["8/8", "8/8/8/8/8/8/8/8", "kk6/8/8/8/8/8/8/K7", "k7/8/8/8/8/8/8/K7 w - - x"]
)
def test_a_bad_fen(fen):
    with pytest.raises(InputError) as caught:
        load_game("chess").read_position(fen)
    assert not english_in(str(caught.value))


@pytest.mark.parametrize("moves", ["1. e4 (1. d4 *", "1. e4 {x", "1. e4 ) *", "1. e4 e5 2."])
def test_a_pgn_that_cannot_be_read(moves):
    (error,) = PGN.read(BytesIO(moves.encode()))
    assert isinstance(error, InputError)
    assert not english_in(str(error))


@pytest.mark.parametrize(
    "moves", ["1. e4 e4 *", "1. e4 -- *", "1. e4 O-O *", "1. f3 e5 2. g4 Qh4 1-0"]
)
def test_a_pgn_that_is_mended(moves):
    (record,) = PGN.read(BytesIO(moves.encode()))
    warning = PGN.mend(record, load_game("chess")).warning
    assert warning
    assert not english_in(warning)


def test_mixed_piece_letters_are_answered_with_every_language_that_is_read():
    (record,) = PGN.read(BytesIO(b"1. Sf3 Cf6 *"))
    with pytest.raises(InputError, match=f"English, {', '.join(LANGUAGES)}$") as caught:
        PGN.mend(record, load_game("chess"))
    assert not english_in(str(caught.value))
