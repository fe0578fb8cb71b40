import json

import pytest

from boardgames import InputError
from boardgames.storage.pasted import read_pasted, read_start
from tests.support import Race, match_of, run

FEN = "7k/8/6K1/8/8/8/8/R7 w - - 0 1"


def readings(registry, game, text):
    return [
        read_start(registry, game, position=text),
        read_start(registry, game, moves=text),
        read_pasted(registry, game, text),
    ]


@pytest.mark.parametrize(
    "text",
    [
        "1. e4 e5 2. Nf3 1-0",
        "1.e4 {good} e5 2.Nf3 *",
        '"e4, e5, Nf3"',
        "1. e4! $1 e5 (1... c5) 2. Nf3",
        "1. e4 e5 2. Sf3",
        '[Event "x"]\r\n[Result "0-1"]\r\n\r\n1. e4 e5 2. Nf3 0-1\r\n',
        '[Event "x"] [Result "0-1"] 1. e4 e5 2. Nf3 0-1',
    ],
)
def test_chess_moves_as_people_copy_them(registry, text):
    for match in readings(registry, registry.game("chess"), text):
        assert (match.notation, match.outcome) == (["e4", "e5", "Nf3"], None)


@pytest.mark.parametrize(
    "text",
    [
        f"{FEN};",
        f'"{FEN}"',
        f'[FEN "{FEN}"]',
        f'[Event "x"]\n[FEN "{FEN}"]\n\n*',
        FEN.replace("0 1", 'bm Ra8#; id "t.1";'),
        f"https://example.org/analysis/standard/{FEN.replace(' ', '_')}?color=white",
        f"https://example.org/analysis?fen={FEN.replace(' ', '+').replace('/', '%2F')}&tab=x",
    ],
)
def test_a_position_as_people_copy_it(registry, text):
    assert {m.position_text for m in readings(registry, registry.game("chess"), text)} == {FEN}


@pytest.mark.parametrize("text", ["ddec", "D1 d2 e1 c1", "1. 4 4 2. 5 3 *", "44 53", "4,4,5,3"])
def test_connect_four_moves_as_people_write_them(registry, text):
    for match in readings(registry, registry.game("connect4"), text):
        assert match.notation == list("4453")


def test_any_game_may_have_move_numbers_and_moves_go_on_from_a_position(registry):
    assert read_pasted(registry, Race(), "1. b1 d1 *").state == match_of(Race(), "b1 d1").state
    match = read_start(registry, registry.game("chess"), FEN, "1. Tb1 (1. Ta8#) Kg8")
    assert (match.start_text, match.notation) == (FEN, ["Rb1", "Kg8"])


@pytest.mark.parametrize(
    ("game_id", "text", "cause"),
    [
        ("chess", "1. e4 e5 2. Ke3", "Ke3 is illegal"),
        ("chess", "e4 -- d4", "'--' is not a move"),
        ("chess", '[Event "x"]\n\n1. e4 Ke6 2. d4 *', "Black's move 1: Ke6 is illegal"),
        ("chess", '[Event "x"]\n1. e4 *\n[Event "y"]\n1. d4 *', "several games"),
        ("chess", "e4 e5 Re2", "Re2 is illegal"),
        ("chess", "e4 e5; Nf3", "is not a move"),
        ("chess", "8/8 w", "bad FEN"),
        ("chess", "hello there", "is not a move"),
        ("chess", " ", "nothing to paste"),
        ("connect4", "d1 d3", "misses d3"),
        ("connect4", "4" * 1_000_001, "longer than"),
    ],
    ids=lambda value: value[:12],
)
def test_text_that_fits_no_reading_gets_the_likeliest_cause(registry, game_id, text, cause):
    with pytest.raises(InputError, match=cause):
        read_pasted(registry, registry.game(game_id), text)


def test_the_commands_take_such_text():
    result = run("best", "chess", "--position", "1.f3 e5 2.g4 0-1", "--json")
    assert json.loads(result.stdout)["move"] == "Qh4#"
