from contextlib import closing

import pytest

from boardgames import InputError
from boardgames.core.clock import TimeControl
from boardgames.session import Session, resumed
from boardgames.session.actions import Do, Play, RefusedError
from boardgames.storage.library import Library
from tests.session.test_session import do, moves, poll_until, session_of
from tests.support import needs


@pytest.fixture
def registry(install_plugin):
    return install_plugin("gamble", "from tests.support import Gamble", "Gamble")


def rolled(session, *actions):
    for action in actions:
        do(session, action)
        poll_until(session, lambda now: not now.is_rolling)
    return moves(session)


def test_nobody_can_choose_a_roll_and_it_is_stored_once_it_can_be_seen(registry):
    with session_of(registry, "gamble") as session, closing(Library()) as library:
        assert not do(session, "risk").gestures
        with pytest.raises(RefusedError, match="wait for the dice"):
            session.act(0, Play("5"))
        assert len(session.poll(hold=True).history.plies) == 1
        shown = session.poll().history.plies[-1]
        assert library.record(session.library_id).moves == ("risk", shown.text)


def test_neither_undo_nor_resuming_gives_a_new_roll(registry):
    needs(registry, "backgammon")
    with session_of(registry, "backgammon") as session:
        for _ in range(6):
            poll_until(session, lambda now: now.gestures)
            do(session, next(iter(session.snapshot.gestures)))
        rolls = rolled(session, Do.GO_ON)[::2]
        assert len(rolled(session, *[Do.UNDO] * 6)) == 1
        assert not session.snapshot.can_undo
        game_id = session.library_id
    with (
        closing(Library()) as library,
        Session(registry, resumed(registry, library, game_id)) as on,
    ):
        for _ in range(6):
            rolled(on, list(on.snapshot.gestures)[-1])
        assert moves(on)[::2] == rolls
        assert "Undone" not in str(on.record().tags)


def test_a_game_that_is_undone_to_its_start_still_keeps_its_roll(registry):
    with session_of(registry, "gamble") as session, closing(Library()) as library:
        _, roll = rolled(session, "risk")
        do(session, Do.UNDO)
        tags = library.record(session.library_id).tags
        assert [tags[tag] for tag in tags if tag.startswith("UndoneRolls")] == [roll]


def test_trying_another_die_and_undoing_it_gives_no_new_roll(install_plugin):
    source = """
        from tests.support import Gamble

        class TwoDice(Gamble):
            def chances(self, state):
                return dict.fromkeys([(), range(100), range(100, 200)][state[2]], 1)

            def play(self, state, move):
                if state[2]:
                    return super().play(state, 1)
                return *state[:2], 1 if move == "walk" else 2
    """
    with session_of(install_plugin("two_dice", source, "TwoDice"), "gamble") as session:
        seen = []
        for move in ("walk", "risk", "walk", "risk"):
            seen.append(rolled(session, move)[-1])
            do(session, Do.UNDO)
        assert seen[:2] == seen[2:]


def test_a_seed_repeats_the_rolls_of_a_round(registry):
    def rolls(seed):
        with session_of(registry, "gamble", seed=seed) as session:
            return rolled(session, "risk", "risk", "risk")

    assert [rolls(n) for n in range(5)] == [rolls(n) for n in range(5)] != [rolls(0)] * 5


def test_a_roll_takes_no_time_and_earns_none(registry):
    clock = [0.0]
    with session_of(registry, "gamble", now=lambda: clock[0], clock=TimeControl(1, 5)) as session:
        do(session, "risk")
        clock[0] += 30
        assert [side.seconds for side in session.poll().sides] == [65, 60]


def test_two_people_enter_real_dice_and_may_correct_one(registry):
    with session_of(registry, "gamble", real_dice=True) as session, closing(Library()) as library:
        do(session, "risk")
        assert list(session.poll().gestures) == ["1", "5"]
        assert rolled(session, "1", Do.UNDO, "5") == ["risk", "5"]
        assert resumed(registry, library, session.library_id).real_dice
    with pytest.raises(InputError, match="two people at this computer"):
        session_of(registry, "gamble", ("human", "easy"), real_dice=True)
    with pytest.raises(InputError, match="has no dice"):
        session_of(registry, "chess", real_dice=True)
