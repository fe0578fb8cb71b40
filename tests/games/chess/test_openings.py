import csv
from collections import Counter

import pytest

import boardgames as bg
from boardgames import Match, Opening
from boardgames.games.chess import StandardChess
from tests.support import match_of, public_data

GAME = StandardChess()


def name_after(moves, position=None):
    match = match_of(GAME, moves, position)
    return match.history.opening_at(len(match.plies))


def replies(spec, moves):
    match, player = match_of(GAME, moves), bg.load_player(spec)
    decisions = (match.ask(player, seed, bg.Limits(depth=1)) for seed in range(300))
    return Counter(match.position.notate(decision.move) for decision in decisions)


def test_a_name_goes_by_the_position_and_stays_until_the_next():
    assert name_after("") is None
    assert name_after("e4 c5") == Opening("Sicilian Defense", "B20")
    assert name_after("Nf3 Nc6 e4 e5 Bb5") == name_after("e4 e5 Nf3 Nc6 Bb5")
    assert name_after("e4 e5 Nf3 Nc6 Bb5 h5 a4 Rh6").name == "Ruy Lopez"
    assert name_after("", match_of(GAME, "e4 e6").position_text).name == "French Defense"


def test_nearly_all_of_lichess_names_are_found():
    text = public_data("chess/openings/c.tsv").read_text("utf-8")
    rows = list(csv.DictReader(text.splitlines(), delimiter="\t"))
    found = [name_after(row["pgn"]) == Opening(row["name"], row["eco"]) for row in rows]
    assert sum(found) > 0.85 * len(rows)


@pytest.mark.parametrize("spec", ["easy", "medium", "hard", "level:n=1", "level:n=20"])
def test_the_first_reply_is_varied_and_never_odd(spec):
    played = replies(spec, "e4")
    assert (
        {"e5", "c5", "e6"}
        <= played.keys()
        <= {"e5", "c5", "e6", "c6", "d5", "d6", "Nf6", "g6", "Nc6"}
    )


@pytest.mark.parametrize("sound", [False, True])
def test_every_first_move_has_a_known_reply_and_none_is_on_the_rim(sound):
    for first in Match(GAME).position.by_notation:
        here = match_of(GAME, first).position
        known = [here.notate(move) for move in GAME.opening_choices(here.state, sound)]
        assert known, first
        assert not [move for move in known if move[-2] in "ah"], first


def test_a_known_move_is_scored_like_any_other():
    decision = Match(GAME).ask(bg.load_player("medium"), 1)
    assert (decision.depth, decision.line[0]) == (2, decision.move)


def test_only_the_lower_levels_play_doubtful_lines():
    match = match_of(GAME, "e4 e5")
    loose, sound = (
        {match.position.notate(move) for move in GAME.opening_choices(match.state, sound)}
        for sound in (False, True)
    )
    assert "Nf3" in sound
    assert "f4" in loose - sound
    assert "f4" in replies("level:n=4", "e4 e5")
    assert "f4" not in replies("level:n=10", "e4 e5")


def test_a_variant_has_no_book():
    class Other(StandardChess):
        def moves(self, state):
            return super().moves(state)[:3]

    assert Other().opening_choices(Match(Other()).state, False) == {}
