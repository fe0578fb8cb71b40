from contextlib import closing
from random import Random
from threading import Timer

import pytest

from boardgames.core.clock import TimeControl
from boardgames.core.draft import draft_of
from boardgames.session import resumed
from boardgames.session.actions import Do, Play, RefusedError
from boardgames.storage.library import Library
from boardgames.web.party import MAX_TABS
from tests.support import BUILT_IN, EXAMPLES, names_of_parts, needs
from tests.web.hosts import farewell


def presence(now):
    return now.sides[1].presence


def test_a_move_out_of_turn_illegal_repeated_or_old_changes_nothing(host, enter):
    guest = enter((game := host()).link())
    assert guest.refused("move", text="4") == "It is not your turn"
    game.act(0, Play("4"))
    old = guest.until(lambda state: state["yours"])["revision"]
    assert "No such column" in guest.refused("move", text="9")
    guest.play("3")
    game.act(0, Play("4"))
    guest.until(lambda state: state["yours"])
    for revision in (old, None, True, "4"):
        assert guest.refused("move", text="3", revision=revision) == "The position has changed"
    for do in ("hint", "pause", "restart", ["move"], None):
        assert "does not understand" in guest.refused(do)
    assert enter(game.link(None)).refused("resign") == "You are only watching"
    assert (game.moves, game.now.over) == (["4", "3", "4"], False)


def test_a_resting_host_is_woken_by_a_move_and_hears_it_only_when_it_polls(host, enter):
    guest = enter((game := host(specs=("guest", "human"))).link(0))
    with game.lock:
        Timer(0.05, guest.send, ["move"], {"text": "3"}).start()
        game.party.wait(3_600)
        assert not game.session.snapshot.history.plies
    assert game.sees(lambda now: now.history.plies)


def test_the_first_browser_keeps_the_seat_until_the_host_frees_it(host, enter):
    game = host()
    assert presence(game.now) == "awaited"
    first = enter(link := game.link())
    first.socket.close()
    assert game.sees(lambda now: presence(now) == "away")
    second = enter(link, "x" * 32)
    assert (second.state["you"], "is taken" in second.refusals[0]) == (None, True)
    back = enter(link)
    assert (back.state["you"], presence(game.now)) == (1, "here")
    with game.lock:
        game.party.free(1)
    assert farewell(back.socket) == (4000, "The host has freed this seat")
    assert (game.link() != link, enter(game.link(), "x" * 32).state["you"]) == (True, 1)


def test_the_oldest_of_too_many_tabs_gives_way(host, enter):
    link = host().link()
    oldest, *others = (enter(link) for _ in range(MAX_TABS + 1))
    assert farewell(oldest.socket) == (4000, "The game is open in another tab")
    assert [tab.state["you"] for tab in others] == [1] * MAX_TABS


def test_another_address_keeps_the_port(host, enter):
    link = (game := host()).link()
    with game.lock:
        game.party.move_to("127.0.0.1")
    assert (game.link(), enter(link).state["you"]) == (link, 1)


def test_the_host_cannot_sweep_a_game_away_and_may_ask_for_a_rematch_again(host):
    game = host()
    game.act(0, Play("4"))
    with pytest.raises(RefusedError, match="consent"):
        game.act(0, Do.RESTART)
    for side, action in ((0, Do.RESIGN), (0, Do.REMATCH), (1, Do.DECLINE), (0, Do.REMATCH)):
        now = game.act(side, action)
    assert (now.round, now.proposal) == (1, "Ann wants a rematch")


def test_each_offer_needs_the_other_sides_consent(host, enter):
    guest = enter((game := host()).link())
    assert "no move to take back" in guest.refused("takeback")
    game.act(0, Play("4"))
    guest.play("3")
    game.act(0, Play("5"))
    guest.until(lambda state: state["yours"])
    guest.send("takeback")
    assert game.sees(lambda now: now.proposal == "Guest asks for a takeback")
    assert "Nothing has been offered" in guest.refused("accept", terms="takeback")
    assert len(game.act(0, Do.DECLINE).history.plies) == 3
    assert "declined" in guest.refused("takeback")
    assert len(game.act(0, Do.UNDO).history.plies) == 3
    assert guest.refused("accept", terms="draw") == "The offer has changed"
    guest.send("accept", terms="takeback")
    assert game.sees(lambda now: len(now.history.plies) == 2)

    game.act(0, Do.OFFER_DRAW)
    game.act(0, Play("1"))
    guest.until(lambda state: state["yours"] and state["moves"][-1][2] == "1")
    guest.send("accept", terms="draw")
    guest.until(lambda state: state["headline"] == "Draw")
    assert game.act(0, Do.REMATCH).round == 1
    guest.send("rematch")
    assert guest.until(lambda state: not state["moves"])["you"] == 0
    with pytest.raises(RefusedError, match="not over"):
        game.act(1, Do.REMATCH)


def test_a_takeback_goes_back_to_the_askers_own_move(host, enter):
    game = host(specs=("guest", "human"))
    (guest := enter(game.link(0))).play("4")
    game.act(1, Play("3"))
    guest.until(lambda state: state["yours"])
    guest.send("takeback")
    assert game.sees(lambda now: now.offer == 0)
    assert game.act(1, Do.ACCEPT).history.plies == ()


def test_against_the_computer_a_guest_needs_nobodys_consent(host, enter):
    guest = enter((game := host(specs=("random", "guest"))).link())
    guest.play("4")
    guest.until(lambda state: len(state["moves"]) == 3)
    guest.send("takeback")
    guest.until(lambda state: len(state["moves"]) == 1)
    guest.send("resign")
    guest.until(lambda state: state["headline"] == "You lost this one")
    guest.send("rematch")
    assert (guest.until(lambda state: state["yours"])["you"], game.now.round) == (0, 2)


def test_the_clocks_wait_for_the_guest_but_not_for_one_who_is_away(host, enter):
    game = host(clock=TimeControl(5))
    assert not game.act(0, Play("4")).sides[1].clock_runs
    guest = enter(game.link())
    assert guest.state["sides"][1]["runs"]
    guest.socket.close()
    assert game.sees(lambda now: presence(now) == "away" and now.sides[1].clock_runs)


def test_the_game_is_saved_once_under_the_guests_name_and_goes_on_with_a_new_link(
    registry, host, enter
):
    game = host()
    game.act(0, Play("4"))
    (guest := enter(game.link())).send("name", text=" Zo\x1b[31më\n" + "x" * 99)
    guest.play("3")
    game.close()
    with closing(Library()) as library:
        (entry,) = library.entries()
        setup = resumed(registry, library, entry.id)
    assert (entry.second, entry.plies) == ("Zoë " + "x" * 36, 2)
    assert (setup.seats[1].is_guest, setup.seats[1].name, setup.hints) == (
        True,
        entry.second,
        False,
    )


@pytest.mark.parametrize("game_id", BUILT_IN + EXAMPLES)
def test_any_game_can_be_played_by_taps_alone(registry, host, enter, game_id, monkeypatch):
    needs(registry, game_id)
    monkeypatch.setattr("boardgames.web.server.BURST", 1_000)
    game, rng = host(game_id, ("guest", "guest")), Random(1)
    monkeypatch.setattr("boardgames.session.session.GUEST_REPLY_DELAY", 0)
    guests = [enter(game.link(seat)) for seat in (0, 1)]
    while len(game.moves) < 30 and not (now := game.now).over:
        if now.is_rolling:
            continue
        word, gesture = rng.choice(list(now.position.written_gestures.items()))
        (guest := guests[now.turn]).until(lambda state: state["revision"] == now.revision)
        steps, draft, button = gesture.steps, draft_of(now.position), word
        if word not in draft.gestures:
            steps, button = [], "done"
            for name in names_of_parts(draft, now.position.by_notation[word]):
                steps += draft.gestures[name].steps
                draft = draft.after(name)
        for step in steps:
            guest.send("tap", place=now.view.layout.cells.index(step.cells[0]))
        if gesture.choice or not steps or button == "done":
            guest.send("move", text=button)
        told = guest.until(lambda state: state["revision"] > now.revision)["moves"]
        assert told[len(now.history.plies)][2] == word


def test_a_computer_replies_only_once_the_guests_move_has_been_seen(host, enter):
    clock = [0.0]
    game = host(specs=("guest", "random"), now=lambda: clock[0])
    guest = enter(game.link(0))
    guest.play("4")
    assert game.sees(lambda now: now.thought and not now.thinking)
    clock[0] = 0.5
    assert (guest.refused("tap", place=3), game.moves) == ("It is not your turn", ["4"])
    clock[0] = 1.0
    assert game.sees(lambda now: len(now.history.plies) == 2)


def test_the_page_says_what_became_of_each_offer(host, enter):
    game = host(moves="4455")
    guest = enter(game.link())

    def hears(words):
        guest.until(lambda state: (state["detail"], state["offer"]) == (words, None))

    def asks(what):
        guest.send(what)
        guest.until(lambda state: state["offer"])

    asks("takeback")
    game.act(0, Do.ACCEPT)
    hears("A move has been taken back")
    game.act(0, Do.UNDO)
    guest.until(lambda state: state["offer"])
    guest.send("decline", terms="takeback")
    hears("You have declined the takeback")
    asks("draw")
    guest.send("withdraw")
    hears("You have withdrawn the offer of a draw")
    with pytest.raises(RefusedError):
        game.act(0, Do.ACCEPT)
    guest.play("1")
    asks("takeback")
    game.act(0, Play("7"))
    hears("Ann has played on, so there is no takeback")


def test_a_place_that_is_no_whole_number_does_nothing_in_how_to_play(host, enter):
    guest = enter(host().link())
    guest.send("rules", step=0)
    guest.send("tap", place=1.0, **{"in rules": True})
    guest.send("tap", place=1, **{"in rules": True})
    guest.until(lambda state: state.get("rules", {}).get("task") == "That's it!")
