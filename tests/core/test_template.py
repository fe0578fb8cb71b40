import pickle
from dataclasses import replace
from io import BytesIO

import numpy as np
import pytest

import boardgames as bg
from boardgames import Choice, Gesture, Outcome, Record, Template
from boardgames.core import endings, template
from boardgames.games.chess.pgn import PGN
from boardgames.storage import schema
from boardgames.storage.saved import JSON
from tests.support import SAMPLES, Race, match_of


def written(kind, record):
    kind.write(stream := BytesIO(), [record])
    return stream.getvalue()


def test_a_stored_reason_is_worded_anew_from_its_code(monkeypatch):
    record = Record("chess", result="1-0", reason=endings.TIMEOUT(side="Black"))
    data = written(JSON, pickle.loads(pickle.dumps(record)))
    monkeypatch.setattr(endings.TIMEOUT, "words", "{side} hat keine Zeit mehr")
    [again] = JSON.read(BytesIO(data))
    assert again.reason == "Black hat keine Zeit mehr"
    assert b'[Termination "time forfeit"]' in written(PGN, again)


def test_a_reason_whose_plugin_is_gone_keeps_its_words_and_its_code():
    record = Record("gone", reason=Template("gone.points", "{n} points")(n=np.int64(3)))
    del template.TEMPLATES["gone.points"]
    [again] = JSON.read(BytesIO(written(JSON, record)))
    assert (again.reason, Outcome(0, again.reason).code) == ("3 points", "gone.points")


@pytest.mark.parametrize(
    ("words", "code"),
    [
        ("resignation", "resignation"),
        ("by agreement", "agreement"),
        ("White ran out of time", "timeout"),
        ("White ran out of time, but Black cannot win", "timeout-draw"),
        ("forfeit: it crashed", "forfeit"),
        ("1,000 plies were played", "ply-limit"),
        ("the fifty-move rule", "chess.fifty-moves"),
        ("a plugin's own", "a plugin's own"),
    ],
)
def test_the_words_that_version_1_stored_have_their_codes(words, code, monkeypatch):
    monkeypatch.setattr(endings.TIMEOUT, "words", "{side} is too slow")
    Template("greedy.anything", "{side}{side}")
    assert Outcome(None, words).code == code


def test_a_code_does_not_make_a_known_game_another():
    coded = Record("chess", result="1-0", reason=endings.AGREEMENT())
    assert schema.digest(coded) == schema.digest(
        Record("chess", result="1-0", reason="by agreement")
    )


def test_saved_games_of_version_2_open():
    [record] = bg.read_games(SAMPLES / "games-v2.json")
    assert template.to_json(record.reason)["arguments"] == {"side": "Black"}


def test_a_choice_that_is_relabelled_keeps_its_notation():
    class Labelled(Race):
        def gesture(self, state, move):
            return Gesture(choice=Choice(f"Geh {move} weiter", code=f"add{move}"))

    assert match_of(Labelled(), "add2").notation == ["add2"]
    assert replace(Choice("Offer"), label="Offer Two").word == "offer-two"
