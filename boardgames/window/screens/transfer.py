"""Waiting for a file of games to be read or written."""

from collections.abc import Callable
from typing import Any

from boardgames.core.phrase import sentences, tr
from boardgames.jobs.transfer import Count
from boardgames.jobs.worker import Task
from boardgames.window.screen import Host, Screen
from boardgames.window.ui import widgets


class TransferScreen(Screen):
    """Closes when the task ends. Unless every game was bad, it shows what `done` returns."""

    def __init__(
        self, host: Host, title: str, task: Task[Count, Any], done: Callable[[Count], str]
    ) -> None:
        super().__init__(host)
        self._title = title
        self._task = task
        self._done = done

    def close(self) -> None:
        self._task.close()

    def update(self) -> None:
        task, host = self._task, self.host
        if task.poll():
            self.ui.redraw()
        if task.running or host.screen is not self:
            return
        count = task.latest or Count()
        host.back()
        summary = task.failure or (self._done(count) if count.good or not count.bad else "")
        remarks = [remark for remark in (summary, *count.remarks) if remark]
        if count.good and (task.failure or count.bad or count.cut or count.news):
            title = (
                tr("It could not be finished") if task.failure else tr("Some games had problems")
            )
            host.dialogs.tell(title, *remarks)
        elif remarks:
            host.dialogs.notify(sentences(*remarks))

    def draw(self) -> None:
        ui, theme = self.ui, self.ui.theme
        box = ui.area.centred(self.host.dialogs.width_for(self._title, 440), 176)
        ui.rounded(box, theme.panel, 16, theme.border)
        room = box.inset(24)
        ui.text(self._title, room.cut_top(30, 6), 20, bold=True)
        games = (self._task.latest or Count()).good
        so_far = tr.plural("{count:,} game so far", "{count:,} games so far", games)
        ui.text(so_far, room.cut_top(22), 14, theme.muted)
        widgets.button(
            ui, "back", room.cut_bottom(42), self.host.back, tr("Stop"), keys=("escape",)
        )
