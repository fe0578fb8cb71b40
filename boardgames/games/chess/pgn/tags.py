"""The Result, Termination and TimeControl tags: read leniently, written strictly."""

import re

from boardgames import Record
from boardgames.core.endings import (
    AGREEMENT,
    FORFEIT,
    PLY_LIMIT,
    RESIGNATION,
    TIMEOUT,
    TIMEOUT_DRAW,
)
from boardgames.core.record import RESULTS, time_controls
from boardgames.core.template import as_coded
from boardgames.games.chess import endings

FORFEITS = {"+/-": "1-0", "+--": "1-0", "-/+": "0-1", "--+": "0-1"}
REASON_TAG = "TerminationDetails"
TERMINATIONS = (
    "abandoned",
    "adjudication",
    "death",
    "emergency",
    "normal",
    "rules infraction",
    "time forfeit",
    "unterminated",
)
TERMINATION_BY_CODE = {
    **{ending.code: "normal" for ending in (*endings.ALL, RESIGNATION, AGREEMENT)},
    TIMEOUT.code: "time forfeit",
    TIMEOUT_DRAW.code: "time forfeit",
    FORFEIT.code: "rules infraction",
    PLY_LIMIT.code: "adjudication",
}


def normalise_result(text: str) -> str:
    plain = re.sub("[\u2010-\u2015\u2212:]", "-", "".join(text.split()))
    plain = plain.replace("½", "1/2").replace("0.5", "1/2")
    return "1/2-1/2" if plain == "1/2" else plain


def read_result(text: str) -> str:
    plain = normalise_result(text)
    return plain if plain in RESULTS else FORFEITS.get(plain, "*")


def is_unusual_result(text: str) -> bool:
    """Whether it is non-standard, such as 0-0. Such a tag is kept, and written back."""
    return normalise_result(text) not in (*RESULTS, "", "?")


def result_tag(record: Record) -> str:
    given = record.tags.get("Result", "")
    fits = is_unusual_result(given) and read_result(given) in ("*", record.result)
    return given if fits else record.result


def pop_reason(tags: dict[str, str]) -> str:
    """Why the game ended. Removes the tags that `reason_tags` can write again from that."""
    given = tags.get("Termination", "")
    reason = tags.pop(REASON_TAG, "") or given
    if given == _termination(reason) or (given == reason and _termination_by_code(reason)):
        tags.pop("Termination", None)
    return reason


def reason_tags(record: Record) -> dict[str, str]:
    if not record.reason:
        return {}
    usual = _termination(record.reason, "unterminated" if record.result == "*" else "normal")
    termination = record.tags.get("Termination", usual)
    details = {} if termination == record.reason else {REASON_TAG: record.reason}
    return {"Termination": termination} | details


def clock_tags(record: Record) -> dict[str, str]:
    """TimeControl, which holds one clock in whole seconds; other clocks get extra tags."""
    if not (controls := time_controls(record)):
        return {}
    first, second = (
        f"{max(1, round(60 * each.minutes))}+{round(each.increment)}" for each in controls
    )
    if controls[0] != controls[1]:
        return {"WhiteTimeControl": first, "BlackTimeControl": second}
    exact = f"{round(60 * controls[0].minutes, 6):g}+{controls[0].increment:g}"
    return {"TimeControl": first} | ({} if exact == first else {"TimeControlDetails": exact})


def _termination(reason: str, otherwise: str = "normal") -> str:
    return reason if reason.lower() in TERMINATIONS else _termination_by_code(reason) or otherwise


def _termination_by_code(reason: str) -> str:
    return TERMINATION_BY_CODE.get(as_coded(reason).code, "")
