"""The core, the session and the storage speak to a player in phrases, and store English."""

import json
import pickle
import shutil
from io import BytesIO

import pytest

import boardgames as bg
from boardgames import InputError, Match, Option, Outcome, Record, Rule, Standings, Tutorial
from boardgames.core import endings
from boardgames.core.game import how_to_play
from boardgames.core.phrase import tr, translate
from boardgames.core.status import ending
from boardgames.games.chess.pgn import PGN
from boardgames.plugins import shared
from boardgames.session.actions import Do
from boardgames.session.session import Session
from boardgames.session.setup import Setup, take_seats
from boardgames.storage import saved
from boardgames.storage.library import Library
from tests.languages.made_up import MADE_UP, english_in
from tests.support import SAMPLES, Race

OLD_REASONS = [
    "resignation",
    "by agreement",
    "White ran out of time",
    "Yellow ran out of time",
    "Black ran out of time, but White cannot win",
    "forfeit: 42",
    "1,000 plies were played",
    "checkmate",
    "stalemate",
    "insufficient material",
    "the fifty-move rule",
    "threefold repetition",
    "the king is taken",
    "no move is possible",
]
"""As releases 1.0 and 1.1 stored them: in English, with no code."""


def stored_with(reason):
    bg.load_game("chess")
    return saved.from_dict({"game": "chess", "moves": [], "result": "1-0", "reason": reason})


def shown_ending(record):
    game = bg.load_game(record.game)
    return ending(record.replay(game).outcome, [side.name for side in game.sides])


@pytest.mark.parametrize("reason", OLD_REASONS)
def test_an_old_reason_is_translated_and_is_written_back_as_it_was(reason):
    record = pickle.loads(pickle.dumps(stored_with(reason)))
    assert not english_in(record.reason)
    assert not english_in(shown_ending(record))
    replayed = Record.of(record.replay(bg.load_game("chess")))
    for written in map(json.loads, map(saved.to_text, (record, replayed))):
        assert written["reason"] == reason
        assert "reason_code" not in written


def test_an_old_reason_that_has_no_template_is_worded_by_the_rules():
    entry = {"game": "connect4", "moves": list("1212121"), "result": "1-0"}
    record = saved.from_dict(entry | {"reason": "four in a row"})
    assert shown_ending(record) == "Red wins: four in a row"
    assert not english_in(shown_ending(record))


@pytest.mark.parametrize("name", ["games-v1.json", "games-v2.json", "library-v1.sqlite"])
def test_the_reasons_in_old_files_are_translated(name, tmp_path):
    records = bg.read_games(shutil.copy(SAMPLES / name, tmp_path))
    finished = [record for record in records if record.reason]
    assert finished
    assert not any(english_in(shown_ending(record)) for record in finished)


def test_a_reason_is_translated_after_a_round_trip_through_pgn():
    bg.load_game("chess")
    reason = endings.TIMEOUT(side=tr("Black"))
    PGN.write(stream := BytesIO(), [Record("chess", result="1-0", reason=reason)])
    [record] = PGN.read(BytesIO(stream.getvalue()))
    assert record.reason == "Black ran out of time"
    assert not english_in(shown_ending(record))


def test_a_plugins_own_text_is_unchanged():
    class Plain(Race):
        how_to_play = Tutorial(Rule("Count {up}."), Rule("Reach\n ten."))

    texts = [*how_to_play(Plain()), stored_with("out of {luck}").reason]
    assert [translate(text, MADE_UP) for text in texts] == [
        "Count {up}.",
        "Reach ten.",
        "out of {luck}",
    ]
    assert english_in(ending(Outcome(None, "stalemate"), ())) == ["stalemate"]


@pytest.mark.parametrize(
    "text", [tr("Count.\n\nThen\n stop."), Tutorial(Rule(tr("Count.")), Rule(tr("Then\n stop.")))]
)
def test_each_paragraph_of_the_rules_is_translated(text):
    game = Race()
    game.how_to_play = pickle.loads(pickle.dumps(text))
    assert how_to_play(game) == ["Count.", "Then stop."]
    assert not any(map(english_in, how_to_play(game)))


def test_a_snapshot_has_shown_names_and_the_library_has_english():
    game = bg.load_game("connect4")
    with Session(shared(), Setup(game, take_seats(shared(), game, ("human", "human")))) as session:
        now = session.act(0, Do.RESIGN)
    assert now.ending == ("Player 2 wins", "resignation")
    assert not any(map(english_in, [*now.ending, now.sides[0].name, now.sides[0].label]))
    [entry] = (library := Library()).entries()
    library.close()
    assert (entry.first, entry.second) == ("Player 1", "Player 2")
    assert not english_in(entry.players)


@pytest.mark.parametrize(
    "mistake",
    [
        lambda: Match(bg.load_game("connect4")).replay("9"),
        lambda: Match(Race()).replay("9"),
        lambda: Option(1, low=0, high=5).read("9"),
        lambda: Option(1.0, low=0).read("-1"),
        lambda: bg.load_game("chess", x=1),
        lambda: bg.read_games("x"),
        lambda: saved.from_dict({"game": 1}),
    ],
)
def test_errors_are_phrases(mistake, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with pytest.raises(InputError) as caught:
        mistake()
    assert set(english_in(str(caught.value))) <= {"chess", "game"}


def test_a_translated_table_keeps_its_columns():
    table = str(Standings(["A", "B"], 1, (0, 10)))
    assert not english_in(table)
    heading, first, *_ = translate(table, MADE_UP).splitlines()
    assert heading[len(first) - 1] != " " == heading[len(first)]
