"""Choosing a game and its players by question and answer."""

from collections.abc import Container, Mapping

from boardgames.ai.ladder import LEVELS
from boardgames.ai.players.levels import MATCH_TITLE, NumberedLevel
from boardgames.core.errors import InputError
from boardgames.core.game import AnyGame
from boardgames.core.options import read_pairs
from boardgames.core.phrase import tr
from boardgames.core.player import HUMAN
from boardgames.core.text import quoted
from boardgames.plugins import Registry
from boardgames.session import Setup, take_seats
from boardgames.session.matching import MATCH_ME
from boardgames.session.setup import USUAL_PLAYERS
from boardgames.terminal.console import Terminal
from boardgames.terminal.play import play
from boardgames.terminal.shell import QuitError


def launch(registry: Registry, terminal: Terminal) -> int:
    try:
        titles = {game_id: kind.title for game_id, kind in registry.games.items()}
        game_id = _pick(terminal, tr("Which game?"), titles, next(iter(titles)))
        game = _configure(terminal, registry, game_id)
        players = {HUMAN: registry.people[HUMAN]} | registry.offers(game) | registry.people
        players[MATCH_ME] = NumberedLevel.title
        first, second = (
            _with_level(
                terminal, _pick(terminal, tr("Who plays {side}?", side=side.name), players, usual)
            )
            for side, usual in zip(game.sides, USUAL_PLAYERS, strict=True)
        )
        names = ask_names(terminal, game, (first, second))
    except (EOFError, QuitError):
        return 0
    return play(registry, Setup(game, take_seats(registry, game, (first, second), names)), terminal)


def ask_names(terminal: Terminal, game: AnyGame, specs: tuple[str, str]) -> tuple[str, str]:
    first, second = (
        terminal.ask(tr("Name for {side}:", side=side.name)) if spec == HUMAN else ""
        for side, spec in zip(game.sides, specs, strict=True)
    )
    return first, second


def _ask(terminal: Terminal, prompt: str, choices: Container[str] = ()) -> str:
    """Ask, and leave on "quit" or "exit", unless that is one of the `choices`."""
    answer = terminal.ask(prompt)
    if answer.lower() in ("quit", "exit") and answer.lower() not in choices:
        raise QuitError
    return answer


def _with_default(terminal: Terminal, question: str, default: str) -> str:
    return f"{terminal.translated(question)} [{terminal.translated(default)}]"


def _typed(terminal: Terminal, title: str) -> tuple[str, str]:
    """The answers that choose a title: as it is shown, and in English."""
    return terminal.translated(title).lower(), title.lower()


def _pick(terminal: Terminal, question: str, titles: Mapping[str, str], default: str) -> str:
    numbered = {str(number): key for number, key in enumerate(titles, 1)}
    for number, key in numbered.items():
        terminal.say(f"  {number}. {terminal.translated(titles[key])}")
    accepted = numbered | {key: key for key in titles} | {"": default}
    accepted |= {name: key for key, title in titles.items() for name in _typed(terminal, title)}
    prompt = _with_default(terminal, question, titles[default])
    while (answer := _ask(terminal, prompt, accepted).lower()) not in accepted:
        complaint = tr(
            "{answer} is not on the list; type 1 to {last}, or {quit}.",
            answer=quoted(answer),
            last=len(titles),
            quit="quit",
        )
        terminal.complain(complaint)
    return accepted[answer]


def _with_level(terminal: Terminal, spec: str) -> str:
    question = tr("Which level, from {lowest} to {highest}?", lowest=LEVELS[0], highest=LEVELS[-1])
    prompt = _with_default(terminal, question, MATCH_TITLE)
    while spec == MATCH_ME:
        answer = _ask(terminal, prompt).lower()
        if answer in ("", *_typed(terminal, MATCH_TITLE)):
            break
        if answer in map(str, LEVELS):
            return NumberedLevel.spec(int(answer))
        terminal.complain(tr("{answer} is not a level.", answer=quoted(answer)))
    return spec


def _configure(terminal: Terminal, registry: Registry, game_id: str) -> AnyGame:
    game = registry.game(game_id)
    while game.settings:
        usual = " ".join(f"{key}={value}" for key, value in game.settings.items())
        answer = _ask(terminal, _with_default(terminal, tr("Options?"), usual))
        try:
            return registry.game(game_id, read_pairs(answer.replace(",", " ").split()))
        except InputError as error:
            terminal.complain(str(error))
    return game
