"""The time control's drop-down list, and the dialog for a custom one."""

from contextlib import suppress
from functools import partial

from boardgames.core.clock import MAX_INCREMENT, MAX_MINUTES, TimeControl
from boardgames.core.errors import InputError
from boardgames.core.phrase import Phrase, tr, with_commas, with_detail
from boardgames.window.screen import Host
from boardgames.window.ui import lists, widgets
from boardgames.window.ui.layout import Area
from boardgames.window.ui.text_field import TextField
from boardgames.wording import shown_name

USUAL = ("1+0", "3+0", "3+2", "5+0", "5+3", "10+0", "15+10", "30+20")
OTHER = "other"
NO_CLOCK = tr("No clock")
HEADS = tr("Minutes"), tr("Seconds a move")


class ClockForm:
    """`controls` has a time control for each seat, or is empty for no clock."""

    def __init__(self, host: Host, first: object, second: object) -> None:
        self._host = host
        self.controls: list[TimeControl] = []
        with suppress(InputError):
            self.controls = [TimeControl.read(str(text or first)) for text in (first, second)]

    def title(self, names: list[str]) -> str:
        """Of the present choice."""
        if len(set(self.controls)) > 1:
            return with_commas(map(_with_name, map(shown_name, names), self.controls))
        return _title(self.controls[0]) if self.controls else NO_CLOCK

    def draw(self, box: Area, names: list[str]) -> None:
        titles = {"": NO_CLOCK} | {text: _title(TimeControl.read(text)) for text in USUAL}
        chosen = " against ".join(dict.fromkeys(map(str, self.controls)))
        titles[chosen] = self.title(names)
        names = list(map(shown_name, names))
        titles[OTHER] = tr("Another, or one for each…")
        lists.select(self._host.ui, "clock", box, titles, chosen, partial(self._pick, names))

    def _pick(self, names: list[str], text: str) -> None:
        if text == OTHER:
            self._ask(names)
        elif text in ("", *USUAL):
            self.controls = [TimeControl.read(text)] * 2 if text else []

    def _ask(self, names: list[str]) -> None:
        ui, dialogs = self._host.ui, self._host.dialogs
        given = self.controls or [TimeControl(10, 5)] * 2
        fields = [[TextField(part, 8) for part in str(control).split("+")] for control in given]

        def accept() -> None:
            self.controls = [_read(name, *pair) for name, pair in zip(names, fields, strict=True)]
            dialogs.close()

        def draw() -> None:
            room = dialogs.box(tr("Clocks"), 460, 284)
            buttons = room.cut_bottom(42)
            heads = room.cut_top(22, 4)
            heads.cut_left(150)
            for title, place in zip(HEADS, heads.columns(2), strict=True):
                widgets.caption(ui, title, place)
            for side, name in enumerate(names):
                row = room.cut_top(42, 10)
                ui.text(name, row.cut_left(140, 10), 15, bold=True)
                minutes, seconds = row.columns(2)
                fields[side][0].draw(ui, f"minutes {side}", minutes, "0")
                fields[side][1].draw(ui, f"seconds {side}", seconds, "0")
            dialogs.cancel_or_done(buttons, accept, tr("Done"))

        dialogs.open(draw, "minutes 0")


def _read(name: str, minutes: TextField, seconds: TextField) -> TimeControl:
    try:
        return TimeControl.read(f"{minutes.text}+{seconds.text or 0}".replace(",", "."))
    except InputError:
        raise InputError(
            tr(
                "{name} needs more than 0 minutes, up to {minutes:,}, "
                "and from 0 to {seconds:,} seconds a move",
                name=name,
                minutes=MAX_MINUTES,
                seconds=MAX_INCREMENT,
            )
        ) from None


def _title(control: TimeControl) -> str:
    minutes, seconds = control.minutes, control.increment
    if seconds:
        return tr("{minutes:g} min + {seconds:g} s a move", minutes=minutes, seconds=seconds)
    return tr("{minutes:g} min", minutes=minutes)


def _with_name(name: str, control: TimeControl) -> str:
    return with_detail(name if isinstance(name, Phrase) else name[:8], str(control))
