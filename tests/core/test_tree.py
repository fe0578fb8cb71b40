import copy
import pickle
from random import Random

import pytest

from boardgames import InputError, Line, Match, Note, Record
from boardgames.core.tree import with_notes
from tests.support import match_of, random_match

DEEP = Line(
    moves=("c5", "Nf3"), comments=("Or",), notes={1: Note((), (1,), (Line(moves=("c3",)),))}
)
UNPLAYABLE = Line(moves=("e6", "Ke3"))
NOTED = Record(
    "chess",
    moves=("e4", "e5", "Nf3"),
    comments=("First",),
    notes={1: Note(("Solid",), (5,), (DEEP, Line(moves=("e5", "f4")), UNPLAYABLE))},
)


@pytest.fixture
def match(registry):
    return NOTED.replay(registry.game("chess"))


def texts(nodes):
    return [node.ply.text for node in nodes]


def test_a_record_comes_back_from_its_tree(match):
    assert texts(match.root.children[0].children) == ["e5", "c5", "e5"]
    assert Record.of(match) == NOTED


def test_a_match_goes_to_any_node_and_a_move_there_is_a_variation(match):
    end, branch = match.node, match.root.children[0].children[1]
    match.go_to(branch.children[1])
    assert (match.notation, match.turn) == (["e4", "c5", "c3"], 1)
    match.go_to(branch)
    match.replay("d4")
    match.go_to(end)
    variations = Record.of(match).notes[1].variations[0].notes[1].variations
    assert variations == (Line(moves=("c3",)), Line(moves=("d4",)))
    with pytest.raises(InputError, match="another match"):
        Match(match.game).go_to(end)


def test_a_move_after_undo_replaces_the_one_taken_back(registry):
    match = match_of(registry.game("connect4"), "445")
    match.undo()
    match.undo()
    match.replay("1")
    assert (texts(match.root.children[0].children), match.can_redo) == (["1"], False)
    assert Record.of(match).notes == {}


def test_the_first_moves_make_a_match_of_their_own(match):
    match.up_to(1).replay("d5")
    assert Record.of(match) == NOTED


@pytest.mark.parametrize("duplicate", [copy.deepcopy, lambda m: pickle.loads(pickle.dumps(m))])
def test_a_long_match_can_be_copied(registry, duplicate):
    game = registry.game("connect4", {"width": 20, "height": 20, "connect": 20})
    match = random_match(game, Random(1), 399)
    match.undo()
    twin = duplicate(match)
    twin.redo()
    assert (twin.notation[:-1], len(twin.node.path()), len(match.plies)) == (
        match.notation,
        400,
        398,
    )


def test_a_known_move_is_not_added_twice_and_a_replaced_node_is_gone(registry):
    match = match_of(registry.game("connect4"), "44")
    old = match.node
    match.go_to(match.root)
    match.replay("44")
    assert (match.node, Record.of(match).notes) == (old, {})
    match.undo()
    match.replay("3")
    with pytest.raises(InputError, match="replaced"):
        match.go_to(old)


def reviews_note(kind, mark):
    return {0: Note((f"{kind}: loses a rook; Kh1 was better.",), (mark,))}


@pytest.mark.parametrize("own", [(1,), (2,), (4,), (6, 14)])
def test_a_persons_marks_outlast_any_number_of_reviews(own):
    notes = {0: Note(("Mine",), own)}
    for kind, mark in (("Blunder", 4), ("Blunder", 4), ("Mistake", 2), ("Inaccuracy", 6)) * 2:
        notes = with_notes(notes, reviews_note(kind, mark))
        mine, remark = notes[0].comments
        assert (notes[0].marks, mine, remark.startswith(kind)) == (own, "Mine", True)


def test_a_reviews_own_mark_gives_way_to_the_next_reviews():
    first = with_notes({}, reviews_note("Blunder", 4))
    assert with_notes(first, reviews_note("Mistake", 2)) == reviews_note("Mistake", 2)
