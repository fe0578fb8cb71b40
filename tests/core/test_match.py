import pytest

from boardgames import IllegalMoveError, InputError, Match, Outcome
from boardgames.core.errors import PluginError
from tests.support import Race, match_of


def test_an_illegal_move_changes_nothing(registry):
    match = match_of(registry.game("connect4"), "44")
    revision = match.revision
    with pytest.raises(IllegalMoveError):
        match.play(7)
    assert (match.notation, match.revision) == (["4", "4"], revision)


def test_a_new_move_ends_redo(registry):
    match = match_of(registry.game("connect4"), "45")
    match.undo()
    match.redo()
    assert match.notation == ["4", "5"]
    match.undo()
    match.replay("1")
    assert not match.can_redo


def test_the_revision_never_repeats(registry):
    match = match_of(registry.game("connect4"), "4")
    seen = [match.revision]
    for change in (
        match.undo,
        match.redo,
        lambda: match.end(Outcome(0, "resignation")),
        match.undo,
    ):
        change()
        seen.append(match.revision)
    assert len(set(seen)) == 5


def test_a_live_match_ends_at_a_claimable_draw_but_written_moves_go_past_it(registry):
    match = match_of(registry.game("chess"), "Nf3 Nf6 Ng1 Ng8 " * 2)
    assert match.outcome.reason == "threefold repetition"
    with pytest.raises(IllegalMoveError, match="already drawn"):
        match.play(match.parse("e4"))
    match.replay("e4")
    assert match.outcome is None


def test_a_side_may_move_twice():
    assert [ply.side for ply in match_of(Race(), "c1 f1 g1 h1").plies] == [0, 1, 1, 0]


def test_a_position_needs_a_game_that_reads_one():
    with pytest.raises(InputError, match="no position text"):
        Match(Race(), "anything")


def test_a_game_that_raises_is_named():
    class Broken(Race):
        def play(self, state, move):
            raise SystemExit("no more")

    with pytest.raises(PluginError, match="Race failed: SystemExit: no more"):
        Match(Broken()).play(1)
