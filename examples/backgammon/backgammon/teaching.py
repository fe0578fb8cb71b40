"""How to play, and why a click is refused."""

from collections.abc import Sequence

from backgammon.board import PLACES
from backgammon.messages import tr
from backgammon.rules import BAR, HOME, MEN, OFF, START, State, last_man, next_hops
from boardgames import Rule, Tutorial


def _white_to_play(roll: tuple[int, int], white: dict[int, int], black: dict[int, int]) -> State:
    """The men are given by White's numbers. The rest have been borne off."""
    own = [white.get(point, 0) for point in range(1, BAR + 1)]
    other = [black.get(BAR - point, 0) for point in range(1, BAR + 1)]
    men = bytes([MEN - sum(own), *own]), bytes([MEN - sum(other), *other])
    return State(men, 0).rolled(roll)


_BLACK = {1: 2, 12: 5, 17: 3, 19: 5}
HOW_TO_PLAY = Tutorial(
    Rule(
        tr(
            "White's men travel round the board from point 24 to point 1, and Black's go the other "
            "way. Each die moves one man that many points. One man may use both."
        ),
        position=State((START, START), 0).rolled((3, 1)),
        task=tr("Play the 3 and the 1, and press Done."),
    ),
    Rule(
        tr(
            "You cannot land on a point that has two or more of the other side's men. So a pair is "
            "safe, and blocks the way. Doubles are played four times."
        ),
        position=State((START, START), 0).rolled((6, 1)),
        task=tr("Put two men on point 7."),
        answers="13/7 8/7",
    ),
    Rule(
        tr(
            "A man alone on a point can be hit. It goes to the bar in the middle, and starts again."
        ),
        position=_white_to_play((4, 2), {24: 2, 13: 5, 8: 3, 6: 5}, _BLACK | {1: 1, 7: 1}),
        task=tr("Hit the man on point 7 with one from point 13."),
        answers="13/7*",
    ),
    Rule(
        tr(
            "A man on the bar must come in before any other moves: on point 24 with a 1, on 23 "
            "with a 2, and so on. If it cannot, you lose your turn."
        ),
        position=_white_to_play((6, 4), {BAR: 1, 24: 1, 13: 5, 8: 3, 6: 5}, _BLACK),
        task=tr("Come in with the 4, and then play the 6."),
    ),
    Rule(
        tr(
            "Once all your men are home, on points 1 to 6, you bear them off into the tray. A die "
            "that is too high takes the last man. The first to bear off all fifteen wins."
        ),
        position=_white_to_play((6, 2), {4: 1, 2: 1}, {22: 2, 23: 2}),
        task=tr("Bear off your last two men."),
        answers="4/off 2/off",
    ),
)


def reason_for_refusal(state: State, clicks: Sequence[str]) -> str | None:
    places, (own, other) = PLACES[state.turn], state.men
    if not next_hops(state):
        return (
            tr("Press Done, or take a move back")
            if state.began
            else tr("You cannot move with this roll")
        )
    if clicks[0] not in places or not own[start := places.index(clicks[0])]:
        return None
    if start == OFF:
        return tr("A man that is borne off stays off")
    if own[BAR] and start != BAR:
        return tr("First bring in your man from the bar")
    ends = [end for (point, end), _ in next_hops(state) if point == start]
    end = places.index(clicks[-1]) if len(clicks) > 1 and clicks[-1] in places else None
    if end in ends or (ends and len(clicks) == 1):
        return tr("You must play both dice if you can, or else the higher")
    if end is None:
        return tr("That man cannot move with these dice") if len(clicks) == 1 else None
    if end == OFF and last_man(own) > HOME:
        return tr("First bring all your men home")
    if end > start:
        return tr("Your men move the other way")
    if end != OFF and other[BAR - end] > 1:
        return tr("That point is blocked")
    return tr("The dice do not take that man there")
