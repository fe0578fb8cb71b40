"""`boardgames new`."""

import shutil
from argparse import ArgumentParser, Namespace
from importlib.resources import files
from pathlib import Path
from string import Template

from boardgames.core.errors import InputError
from boardgames.core.text import quoted
from boardgames.plugins import ID_PATTERN
from boardgames.storage.atomic import naming

FILES = {
    "game.txt": "$module.py",
    "pyproject.txt": "pyproject.toml",
    "readme.txt": "README.md",
    "test.txt": "tests/test_$module.py",
}


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("name", metavar="NAME", help="the new folder, and the game's id")


def run(options: Namespace) -> int:
    name = options.name
    if not ID_PATTERN.fullmatch(name) or not name[-1].isalnum():
        raise InputError(
            f"{quoted(name)} cannot be a game's id: use up to 40 small letters and digits, "
            "beginning with a letter, with - or _ between them"
        )
    if name in options.registry.games:
        raise InputError(f"a game called {name} is installed already")
    words = name.replace("-", " ").replace("_", " ").title()
    values = {
        "id": name,
        "module": f"{name.replace('-', '_')}_game",  # The suffix avoids shadowing, say, `random`.
        "title": words,
        "cls": f"{words.replace(' ', '')}Game",
    }
    folder = Path(name)
    with naming(folder, "create"):
        folder.mkdir()
        try:
            (folder / "tests").mkdir()
            for source, target in FILES.items():
                text = (files(__package__) / "template" / source).read_text("utf-8")
                path = folder / Template(target).substitute(values)
                path.write_text(Template(text).substitute(values), "utf-8")
        except OSError:
            shutil.rmtree(folder)
            raise
    print(f"Created {name}. Next:\n  python -m pip install -e ./{name}\n  boardgames play {name}")
    return 0
