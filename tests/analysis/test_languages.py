"""A review is shown in the reader's language, whichever version stored it."""

import json
import pickle

import pytest

from boardgames import Score
from boardgames.analysis import reasons
from boardgames.analysis.faults import Fault, faults_in
from boardgames.analysis.review import Finding, Mark, Review
from boardgames.analysis.stored import from_plain, to_plain
from boardgames.core.phrase import Phrase, translate
from boardgames.core.player import Thought
from boardgames.games.chess import StandardChess
from boardgames.games.chess import reasons as chess
from boardgames.games.connect4 import ConnectFour
from boardgames.languages.catalogues import Translated
from tests.languages.made_up import MADE_UP, english_in
from tests.support import match_of

REASONS = {
    "misses a win in 1": reasons.MISSES_A_WIN(moves=1),
    "allows a win in 12": reasons.ALLOWS_A_WIN(moves=12),
    "misses a forced win": reasons.MISSES_A_FORCED_WIN(),
    "allows a forced win": reasons.ALLOWS_A_FORCED_WIN(),
    "loses at once": reasons.LOSES_AT_ONCE(),
    "ends in a draw": reasons.ENDS_IN_A_DRAW(),
    "leaves b2 unblocked": reasons.LEAVES_UNBLOCKED(place="b2"),
    "leaves column 4 unblocked": reasons.LEAVES_A_COLUMN(place="4"),
    "cuts chances from 57% to 1%": reasons.CUTS_CHANCES(before=0.571, after=0.0),
    "gives stalemate": chess.GIVES_STALEMATE(),
    "misses mate in 2": chess.MISSES_MATE(moves=2),
    "allows mate in 1": chess.ALLOWS_MATE(moves=1),
    "leaves the king to be taken": chess.LEAVES_THE_KING(),
    "misses taking the king": chess.MISSES_THE_KING(),
    "loses a knight": chess.LOSES(more="N", less=""),
    "loses two pawns": chess.LOSES(more="PP", less=""),
    "loses the queen for a pawn": chess.LOSES(more="Q", less="P"),
    "misses winning a rook for a bishop": chess.MISSES_WINNING(more="R", less="B"),
}
"""By the text that version 1.1 stored."""
NAMES = ("A", "B")


def review_with(why, best=None, got=None, solves=False):
    """A game of one move, which is a blunder. `got` is the opponent's score after it."""
    review = Review(match_of(StandardChess(), "f3").history, solves)
    before = Thought("e4", best or Score(30), line=["e4"], proven=solves)
    after = Thought("e5", got or Score(300), line=["e5"], proven=solves)
    review.add(Finding(0, before, Mark("blunder", why, ("e4",), ("e5",))), Finding(1, after))
    return review


def stored_and_read(review):
    return from_plain(json.loads(json.dumps(to_plain(review))), review.history)


@pytest.mark.parametrize(("text", "why"), REASONS.items())
def test_a_stored_reason_is_translated_with_a_code_or_without(text, why):
    assert why == text
    assert english_in(why) == []
    for stored in (why, text):
        once = stored_and_read(review_with(stored))
        for review in (once, stored_and_read(once)):
            read = pickle.loads(pickle.dumps(review.mark(0).why))
            assert (read, read.code) == (text, why.code)
            assert translate(read, MADE_UP) == translate(why, MADE_UP)
            assert english_in(review.remark(0)) == []


@pytest.mark.parametrize(
    ("formerly", "why", "text"),
    [
        (
            "loses the queen, a rook and a pawn for two knights",
            chess.LOSES(more="PRQ", less="NN"),
            "loses material (-1 queen, -1 rook, -1 pawn, +2 knights)",
        ),
        ("loses four pawns", chess.LOSES(more="PPPP", less=""), "loses material (-4 pawns)"),
        (
            "misses winning two bishops for a rook",
            chess.MISSES_WINNING(more="BB", less="R"),
            "misses winning material (+2 bishops, -1 rook)",
        ),
    ],
)
def test_a_rare_trade_is_given_as_a_list_in_other_languages(formerly, why, text):
    read = stored_and_read(review_with(formerly)).mark(0).why
    assert read == why == formerly
    untranslated = Translated("en_GB")
    assert translate(read, untranslated) == translate(why, untranslated) == text
    assert english_in(read) == english_in(why) == []


@pytest.mark.parametrize(
    "text",
    [
        "gives up a {corner}",
        "loses a mill",
        "loses a rook for nothing",
        "misses winning a race",
        "",
    ],
)
def test_an_unknown_reason_is_kept_as_it_is(text):
    review = stored_and_read(stored_and_read(review_with(text)))
    assert translate(review.mark(0).why, MADE_UP) == text


@pytest.mark.parametrize(
    ("code", "arguments"),
    [
        ("misses-win", {"moves": float("inf")}),
        ("cuts-chances", {"before": None, "after": "x"}),
        ("chess.loses", {"more": ["N"], "less": 3}),
    ],
)
def test_damaged_arguments_leave_the_stored_words(code, arguments):
    assert reasons.stored_reason({"code": code, "arguments": arguments, "words": "bad"}) == "bad"


def test_an_old_reason_still_tells_the_kind_of_fault():
    review = stored_and_read(review_with("loses a rook and a pawn"))
    assert faults_in(review, 0) == {0: Fault.LOST_MATERIAL}


@pytest.mark.parametrize("result", ["win", "draw"])
def test_the_summary_and_the_conclusion_are_translated(result):
    scores = Score(result=result, plies=3), Score(result="win", plies=5)
    review = stored_and_read(review_with("loses at once", *scores, solves=True))
    conclusion = review.conclusion(NAMES)
    assert conclusion == f"Move 1, by A: f3 lost the {result}. e4 would have kept it."
    texts = [conclusion, *map(review.verdict, (0, 1)), *(review.lead(n, NAMES) for n in (0, 1))]
    assert [english_in(text) for text in texts] == [[]] * 5


def test_a_column_is_named_in_the_readers_language():
    review = Review(match_of(ConnectFour(), "1").history, False)
    mark = Mark("mistake", reasons.LEAVES_A_COLUMN(place="4"), ("4",), ())
    review.add(Finding(0, Thought("4", Score()), mark))
    assert review.remark(0) == "Mistake: leaves column 4 unblocked; column 4 was better"
    assert english_in(review.remark(0)) == []


def test_remarks_for_a_file_stay_english():
    (comment,) = review_with(REASONS["loses a knight"]).notes()[0].comments
    assert comment == "Blunder: loses a knight; e4 was better."
    assert not isinstance(comment, Phrase)
