"""Waiting for a file of games to be read or written."""

from collections.abc import Callable

from boardgames.core.text import plural
from boardgames.jobs.transfer import Count
from boardgames.jobs.worker import Task
from boardgames.window.screen import Host, Screen
from boardgames.window.ui import widgets
from boardgames.window.ui.layout import centred, cut_bottom, cut_top, inset


class TransferScreen(Screen):
    """It goes back when the work ends and then, if any game was moved, tells what `done` says."""

    def __init__(
        self, host: Host, title: str, task: Task[Count, None], done: Callable[[Count], str]
    ) -> None:
        super().__init__(host)
        self._title, self._task, self._done = title, task, done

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
        summary = task.failure or (self._done(count) if count.good else "")
        remarks = [remark for remark in (summary, *count.remarks) if remark]
        if count.good and (task.failure or count.bad or count.cut or count.news):
            title = "It could not be finished" if task.failure else "Some games had problems"
            host.dialogs.tell(title, *remarks)
        elif remarks:
            host.dialogs.notify(". ".join(remarks))

    def draw(self) -> None:
        ui, theme = self.ui, self.ui.theme
        box = centred(ui.area, 440, 176)
        ui.rounded(box, theme.panel, 16, theme.border)
        room = inset(box, 24)
        ui.text(self._title, cut_top(room, 30, 6), 20, bold=True)
        so_far = plural((self._task.latest or Count()).good, "game")
        ui.text(f"{so_far} so far", cut_top(room, 22), 14, theme.muted)
        widgets.button(ui, "back", cut_bottom(room, 42), self.host.back, "Stop", keys=("escape",))
