"""Choosing a game and its players by question and answer."""

from collections.abc import Container, Mapping

from boardgames.ai.ladder import LEVELS
from boardgames.ai.players.levels import MATCH_TITLE, NumberedLevel
from boardgames.core.errors import InputError
from boardgames.core.game import AnyGame
from boardgames.core.options import read_pairs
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
        game_id = _pick(terminal, "Which game?", titles, next(iter(titles)))
        game = _configure(terminal, registry, game_id)
        players = {HUMAN: registry.people[HUMAN]} | registry.offers(game) | registry.people
        players[MATCH_ME] = NumberedLevel.title
        first, second = (
            _with_level(terminal, _pick(terminal, f"Who plays {side.name}?", players, usual))
            for side, usual in zip(game.sides, USUAL_PLAYERS, strict=True)
        )
        names = ask_names(terminal, game, (first, second))
    except (EOFError, QuitError):
        return 0
    return play(registry, Setup(game, take_seats(registry, game, (first, second), names)), terminal)


def ask_names(terminal: Terminal, game: AnyGame, specs: tuple[str, str]) -> tuple[str, str]:
    first, second = (
        terminal.ask(f"Name for {side.name}:") if spec == HUMAN else ""
        for side, spec in zip(game.sides, specs, strict=True)
    )
    return first, second


def _ask(terminal: Terminal, prompt: str, choices: Container[str] = ()) -> str:
    """Ask, and leave on "quit" or "exit", unless that is one of the `choices`."""
    answer = terminal.ask(prompt)
    if answer.lower() in ("quit", "exit") and answer.lower() not in choices:
        raise QuitError
    return answer


def _pick(terminal: Terminal, question: str, titles: Mapping[str, str], default: str) -> str:
    numbered = {str(number): key for number, key in enumerate(titles, 1)}
    for number, key in numbered.items():
        terminal.say(f"  {number}. {titles[key]}")
    accepted = numbered | {key: key for key in titles} | {"": default}
    accepted |= {title.lower(): key for key, title in titles.items()}
    prompt = f"{question} [{titles[default]}]"
    while (answer := _ask(terminal, prompt, accepted).lower()) not in accepted:
        terminal.complain(f"{quoted(answer)} is not on the list; type 1 to {len(titles)}, or quit.")
    return accepted[answer]


def _with_level(terminal: Terminal, spec: str) -> str:
    prompt = f"Which level, from {LEVELS[0]} to {LEVELS[-1]}? [{MATCH_TITLE}]"
    while spec == MATCH_ME:
        answer = _ask(terminal, prompt).lower()
        if answer in ("", MATCH_TITLE.lower()):
            break
        if answer in map(str, LEVELS):
            return NumberedLevel.spec(int(answer))
        terminal.complain(f"{quoted(answer)} is not a level.")
    return spec


def _configure(terminal: Terminal, registry: Registry, game_id: str) -> AnyGame:
    game = registry.game(game_id)
    while game.settings:
        usual = " ".join(f"{key}={value}" for key, value in game.settings.items())
        answer = _ask(terminal, f"Options? [{usual}]")
        try:
            return registry.game(game_id, read_pairs(answer.replace(",", " ").split()))
        except InputError as error:
            terminal.complain(error)
    return game
