"""The reasons for ending a game that do not come from its rules."""

from boardgames.core.game import shown_side
from boardgames.core.language import Language
from boardgames.core.phrase import Phrase, tr, translate
from boardgames.core.template import Template, as_coded


def _timeout(side: str) -> str:
    return tr("{side} ran out of time", side=shown_side(side))


def _timeout_draw(side: str, other: str) -> str:
    late, other = shown_side(side), shown_side(other)
    return tr("{side} ran out of time, but {other} cannot win", side=late, other=other)


def _ply_limit(plies: int | str) -> str:
    count = int(str(plies).replace(",", ""))  # It is text if it comes from the stored words.
    return tr.plural("{count:,} ply was played", "{count:,} plies were played", count)


RESIGNATION = Template("resignation", tr("resignation"), formerly="resignation")
AGREEMENT = Template("agreement", tr("by agreement"), formerly="by agreement")
TIMEOUT_DRAW = Template(
    "timeout-draw",
    _timeout_draw,
    formerly="(?P<side>.+) ran out of time, but (?P<other>.+) cannot win",
)
TIMEOUT = Template("timeout", _timeout, formerly="(?P<side>.+) ran out of time")
FORFEIT = Template("forfeit", tr("forfeit: {cause}"), formerly="(?s)forfeit: (?P<cause>.+)")
PLY_LIMIT = Template("ply-limit", _ply_limit, formerly="(?P<plies>.+) plies were played")
_FROM_OTHER_PROGRAMS = (
    tr.in_context("how a game ended", "normal"),
    tr.in_context("how a game ended", "time forfeit"),
    tr.in_context("how a game ended", "abandoned"),
    tr.in_context("how a game ended", "adjudication"),
    tr.in_context("how a game ended", "rules infraction"),
    tr.in_context("how a game ended", "unterminated"),
)


def stored_ending(text: str) -> str:
    """A reason from a file, as a phrase. It gains no code, so it is written back as it was."""
    return Phrase(text, _recognised, (text,)) if text and not isinstance(text, Phrase) else text


def _recognised(language: Language, text: str) -> str:
    usual = (reason for reason in _FROM_OTHER_PROGRAMS if reason == text.lower())
    return translate(next(usual, None) or as_coded(text), language)
