"""Train AI: choose a game and a method, watch it learn, and then play it."""

import math
import random
import re
from collections.abc import Sequence
from functools import partial

from boardgames.ai.learning import curve
from boardgames.ai.learning.recipe import (
    METHODS,
    VALUE,
    Recipe,
    default_agent,
    obstacle,
    recipe_for,
)
from boardgames.ai.players.learned import Learned, model_path
from boardgames.core.errors import InputError
from boardgames.core.game import AnyGame
from boardgames.core.phrase import all_of, joined, number, tr, translate, with_commas
from boardgames.core.player import HUMAN
from boardgames.core.text import clean_name
from boardgames.jobs.training import train
from boardgames.jobs.worker import Task, Worker
from boardgames.session import Setup, take_seats
from boardgames.window.panels.learning_curve import draw_curve
from boardgames.window.panels.options_form import GameForm
from boardgames.window.panels.sample_game import SampleGame
from boardgames.window.screen import Host, Screen
from boardgames.window.screens.setup import own_name
from boardgames.window.ui import lists, widgets
from boardgames.window.ui.layout import Area
from boardgames.window.ui.text_field import TextField
from boardgames.wording import shown_name

LENGTHS = (0.002, 0.01, 0.05, 0.2, 0.5, 1, 2, 5)
"""The choices of length, as multiples of a method's default number of games."""
MINUTES = (0.25, 0.5, 1, 2, 5, 10, 20, 60)
"""The choices of length for a method that trains for a set time."""
FIRST_LENGTH, FIRST_MINUTES = 0.05, 2
EXAM_RESULTS = {
    "random": tr("{score:.0%} against random moves"),
    "novice": tr("{score:.0%} against itself as a novice"),
}
SECONDS_TO_SAVE = 30
# Translators: this, Pupil, Scholar and Prodigy are names for models. Use no punctuation.
NAMES = (tr("Rookie"), tr("Pupil"), tr("Scholar"), tr("Prodigy"))
NOT_IN_A_NAME = r'[/\\:*?"<>|,=]|^\.|\.$'


class TrainingScreen(Screen):
    def __init__(self, host: Host) -> None:
        super().__init__(host)
        self._titles = {game_id: kind.title for game_id, kind in host.registry.games.items()}
        self._length = FIRST_LENGTH
        self._minutes = float(FIRST_MINUTES)
        self._resume = False
        words = [translate(name, self.ui.language) for name in NAMES]
        names = (f"{word} {n}" if n > 1 else word for n in range(1, 10**6) for word in words)
        self._name = TextField(next(name for name in names if not model_path(name).exists()))
        self._agent: str = VALUE
        self._choose_game(next(iter(self._titles)))
        self.task: Task[curve.Progress, None] | None = None
        self._model: tuple[AnyGame, str] | None = None
        self._earlier: list[curve.Point] = []
        """The model's learning curve from earlier runs."""

    def close(self) -> None:
        if self.task:
            self.task.interrupt()
            while self.done and self.task.poll(SECONDS_TO_SAVE):
                pass
            self.task.close()

    def update(self) -> None:
        if self.task and self.task.poll():
            self.ui.redraw(0.1)
            if self.task.failure:
                self.host.dialogs.notify(self.task.failure)

    def draw(self) -> None:
        ui = self.ui
        room = widgets.page(ui, 1100, 660)
        widgets.heading(ui, room, tr("Train AI"), self.host.back)
        form = room.cut_right(330, 24)
        game = self._form.game  # Its options may have ruled the method out.
        self._agent = default_agent(game) if obstacle(self._agent, game) else self._agent
        self._draw_progress(room)
        main = form.cut_bottom(54, 10)
        if self.task and self.task.running:
            self._draw_summary(form, self.task)
            stop = None if self.task.interrupted else self.task.interrupt
            widgets.main_button(ui, "stop", main, stop, tr("Stop"), "pause")
        elif self._model and self.task and self.done and not self.task.failure:
            widgets.button(ui, "more", form.cut_bottom(44, 10), self._train_more, tr("Train more"))
            self._draw_summary(form, self.task)
            play = partial(self._play, *self._model)
            widgets.main_button(ui, "play", main, play, tr("Play against it"), "play")
        else:
            self._draw_form(form)
            widgets.main_button(ui, "train", main, self._ask_to_start, tr("Start training"), "play")

    def _draw_form(self, room: Area) -> None:
        ui, game = self.ui, self._form.game

        def labelled(label: str) -> Area:
            widgets.caption(ui, label, room.cut_top(20, 2))
            return room.cut_top(42, 10)

        lists.select(
            ui,
            "game",
            labelled(tr.in_context("which game, such as chess", "Game")),
            self._titles,
            game.id,
            self._choose_game,
        )
        self._form.draw(room.cut_top(self._form.height))
        methods = {key: method for key, method in METHODS.items() if not obstacle(key, game)}
        titles = {key: method.title for key, method in methods.items()}
        notes = {key: method.description for key, method in methods.items()}
        change = partial(setattr, self, "_agent")
        lists.select(ui, "method", labelled(tr("Method")), titles, self._agent, change, notes)
        timed = self._agent == VALUE
        name, steps = ("_minutes", MINUTES) if timed else ("_length", LENGTHS)
        place = steps.index(getattr(self, name))
        less, more = (
            partial(setattr, self, name, steps[n]) if 0 <= n < len(steps) else None
            for n in (place - 1, place + 1)
        )
        box = labelled(tr("Time to learn") if timed else tr("Games to play"))
        length = _duration(self._minutes) if timed else number(self._recipe().games)
        widgets.stepper(ui, "length", box, length, less, more)
        self._name.draw(ui, "model name", labelled(tr("Its name")), tr("Name"))
        if self._name.text.strip() and model_path(clean_name(self._name.text)).exists():
            row = room.cut_top(40)
            change = partial(setattr, self, "_resume")
            label = tr("Build on what it has learned")
            widgets.switch(ui, "resume", row, label, self._resume, change)

    def _draw_summary(self, room: Area, task: Task[curve.Progress, None]) -> None:
        ui, theme = self.ui, self.ui.theme
        assert self._model
        game, name = self._model
        ui.rounded(room, theme.panel, 18, theme.border)
        room = room.inset(22)
        ui.text(name, room.cut_top(32), 24, bold=True)
        facts = joined("  ·  ", [game.title, METHODS[self._agent].title])
        widgets.caption(ui, facts, room.cut_top(22, 14))
        if not task.running:
            ui.paragraph(
                tr("It is saved, and is now one of the opponents."), room.cut_bottom(42, 8)
            )
        newest = next((report for report in reversed(task.reports) if report.sample), None)
        self.sample.draw(ui, room, newest)

    def _draw_progress(self, box: Area) -> None:
        ui, theme, task = self.ui, self.ui.theme, self.task
        ui.rounded(box, theme.panel, 18, theme.border)
        room = box.inset(24, 20)
        if task is None:
            words = tr(
                "It learns by playing itself, knowing only the rules at first."
                " The lines will show how often it wins test games, so higher is better."
            )
            lines = max(2, len(ui.wrap(words, room.width, 14, 4)))
            ui.paragraph(words, room.cut_bottom(22 * lines, 12), 14, align="center")
            earlier = self._earlier if self._continues(self._resume) else []
            before = earlier[-1].games if earlier else 0
            draw_curve(ui, room, curve.series(earlier), before + self._games)
            return
        total = self._games
        share = task.latest.share if task.latest else 0.0
        status = tr.plural(
            "{done:,} of {count:,} game", "{done:,} of {count:,} games", total, done=self.done
        )
        if self._agent == VALUE:
            left = _time_left(self._minutes * (1 - share)) if task.running else ""
            status = with_commas([tr.plural("{count:,} game", "{count:,} games", self.done), left])
        if task.running and (task.interrupted or not task.reports):
            status = tr("Saving…") if task.interrupted else tr("Getting ready…")
        widgets.progress(ui, room.cut_bottom(40, 16), share, status)
        ui.paragraph(_meaning(self.points), room.cut_bottom(64, 14), 14.5, theme.text)
        before = next((point.games for point in self._earlier[-1:] or self.points), 0)
        draw_curve(ui, room, curve.series(self.points), before + total)

    @property
    def points(self) -> list[curve.Point]:
        reports = self.task.reports if self.task else []
        return self._earlier + [report.point for report in reports if report.point]

    @property
    def done(self) -> int:
        return self.task.latest.done if self.task and self.task.latest else 0

    def _continues(self, resume: bool) -> bool:
        """Whether the form is set to continue training the last model."""
        return resume and self._model is not None and self._model[1] == clean_name(self._name.text)

    @property
    def _games(self) -> int:
        """The number of games in the run. For a timed run it is an estimate, rounded up."""
        if self._agent != VALUE:
            return self._recipe().games
        latest = self.task.latest if self.task else None
        if not (latest and latest.share and self.task):
            return 1_000
        guess = latest.done / latest.share
        return int(1.5 ** math.ceil(math.log(guess, 1.5))) if self.task.running else latest.done

    def _recipe(self, resume: bool = False, seed: int | None = None) -> Recipe:
        game = self._form.game
        if self._agent == VALUE:
            return recipe_for(VALUE, game, minutes=self._minutes, seed=seed)
        games = max(10, round(recipe_for(self._agent, game).games * self._length))
        return recipe_for(self._agent, game, resume, games=games, seed=seed)

    def _choose_game(self, game_id: str) -> None:
        self._form = GameForm(self.host, game_id, {})
        self._agent = default_agent(self._form.game)

    def _ask_to_start(self) -> None:
        game = self._form.commit()
        name = clean_name(self._name.text)
        if not name or re.search(NOT_IN_A_NAME, name):
            signs = '/ \\ : * ? " < > | , ='
            raise InputError(
                tr("give it a name without {signs} or a dot at either end", signs=signs)
            )
        exists = model_path(name).exists()
        start = partial(self._start, game, name, exists and self._resume)
        if exists and not self._resume:
            detail = tr("All that it has learned is lost.")
            self.host.dialogs.ask(tr("Replace {name}?", name=name), detail, tr("Replace"), start)
        else:
            start()

    def _start(self, game: AnyGame, name: str, resume: bool) -> None:
        seed = random.getrandbits(32)
        path = model_path(name)
        recipe = self._recipe(resume, seed)
        self._earlier = self._earlier if self._continues(resume) else []
        self.task = Worker(once=True).start(train, game.id, game.settings, recipe, path, resume)
        self._model = game, name
        self.sample = SampleGame(game)
        self.ui.ignore_double_click()

    def _train_more(self) -> None:
        self._earlier = self.points
        self.task = None
        self._resume = True

    def _play(self, game: AnyGame, name: str) -> None:
        specs = HUMAN, f"{Learned.id}:name={name}"
        seats = take_seats(self.host.registry, game, specs, (own_name(self.host), ""))
        self.host.open_session(Setup(game, seats))


def _meaning(points: Sequence[curve.Point]) -> str:
    """The chart in a sentence."""
    if not points:
        return ""
    first, last = points[0].scores, points[-1].scores
    parts = []
    for name, score in last.items():
        form = EXAM_RESULTS.get(name, tr("{score:.0%} against {opponent}"))
        result = form.format(score=score, opponent=shown_name(name.capitalize()))
        if len(points) > 1 and name in first:
            result = tr("{result} (at first, {score:.0%})", result=result, score=first[name])
        parts.append(result)
    if len(points) > 1:
        return tr("In test games it now scores {results}.", results=all_of(parts))
    # Translators: {results} is such as "90% against random moves and 40% against Easy".
    return tr("In test games it scores {results}.", results=all_of(parts))


def _duration(minutes: float) -> str:
    if minutes < 1:
        return tr.plural("{count:,} second", "{count:,} seconds", math.ceil(60 * minutes))
    return tr.plural("{count:,} minute", "{count:,} minutes", round(minutes))


def _time_left(minutes: float) -> str:
    if minutes < 1:
        seconds = math.ceil(60 * minutes)
        return tr.plural("{count:,} second to go", "{count:,} seconds to go", seconds)
    return tr.plural("{count:,} minute to go", "{count:,} minutes to go", round(minutes))
