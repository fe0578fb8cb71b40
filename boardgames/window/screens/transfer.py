"""Waiting for a file of games to be read or written."""

from collections.abc import Callable

from boardgames.core.text import plural
from boardgames.jobs.transfer import Count, Transfer
from boardgames.window.screen import Host, Screen
from boardgames.window.ui import widgets
from boardgames.window.ui.layout import centred, cut_bottom, cut_top, inset


class TransferScreen(Screen):
    """It goes back when the work ends and then, if any game was moved, tells what `done` says."""

    def __init__(
        self, host: Host, title: str, transfer: Transfer, done: Callable[[Count], str]
    ) -> None:
        super().__init__(host)
        self._title, self._transfer, self._done = title, transfer, done

    def close(self) -> None:
        self._transfer.close()

    def update(self) -> None:
        transfer, host = self._transfer, self.host
        if transfer.poll():
            self.ui.redraw()
        if transfer.running or host.screen is not self:
            return
        count = transfer.count
        host.back()
        summary = transfer.failure or (self._done(count) if count.good else "")
        remarks = [remark for remark in (summary, *count.remarks) if remark]
        if count.good and (count.bad or count.cut or count.news):
            host.tell("Some games had problems", *remarks)
        elif remarks:
            host.notify(". ".join(remarks))

    def draw(self) -> None:
        ui, theme = self.ui, self.ui.theme
        box = centred(ui.area, 440, 176)
        ui.rounded(box, theme.panel, 16, theme.border)
        room = inset(box, 24)
        ui.text(self._title, cut_top(room, 30, 6), 20, bold=True)
        ui.text(
            f"{plural(self._transfer.count.good, 'game')} so far",
            cut_top(room, 22),
            14,
            theme.muted,
        )
        widgets.button(ui, "back", cut_bottom(room, 42), self.host.back, "Stop", keys=("escape",))
