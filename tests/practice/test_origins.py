import json
from dataclasses import replace

import pytest

from boardgames.analysis.reasons import LEAVES_A_COLUMN
from boardgames.analysis.review import Mark
from boardgames.core.phrase import translate
from boardgames.core.puzzle import Puzzle
from boardgames.core.record import Record
from boardgames.games.connect4 import ConnectFour
from boardgames.practice.finding import puzzle_at
from boardgames.practice.missed import from_text, to_text
from boardgames.practice.origins import in_a_game
from tests.languages.made_up import MADE_UP, english_in
from tests.support import match_of


def test_a_stored_puzzle_says_where_it_is_from_in_the_readers_language():
    mark = Mark("blunder", LEAVES_A_COLUMN(place="4"), ("4",), ())
    puzzle = puzzle_at(match_of(ConnectFour(), "1").history, 0, ["4"], mark)
    record = Record("connect4", names=("Easy", ""), tags={"Date": "2020.??.??"})
    text = to_text(replace(puzzle, source=in_a_game(puzzle.source, record)))
    source = from_text(text).source
    mistake = "In the game it was column 1, which leaves column 4 unblocked"
    assert source == json.loads(text)["source"] == f"{mistake}. Easy \N{EN DASH} ?, 2020"
    assert english_in(source) == []


@pytest.mark.parametrize(("text", "is_ours"), [("From computer play", True), ("checkmate", False)])
def test_a_source_without_a_code_is_translated_only_if_the_program_wrote_it(text, is_ours):
    source = from_text(to_text(Puzzle(game="connect4", solution=("4",), source=text))).source
    assert source == text
    assert (translate(source, MADE_UP) != text) == is_ours
