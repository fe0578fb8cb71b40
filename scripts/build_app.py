"""Builds the stand-alone app for this system into dist/. It needs Python alone.

Linux gets a folder and a .tar.gz, macOS a .app and a .dmg, and Windows a folder and a .zip.
"""

import os
import platform
import shutil
import subprocess
import sys
import tempfile
import tomllib
import venv
from collections.abc import Iterator
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
BUILD, DIST = ROOT / "build", ROOT / "dist"
EXAMPLES = sorted(project.parent for project in ROOT.glob("examples/*/pyproject.toml"))
NAME = "Boardgames"
ICON = BUILD / f"{NAME}.png"
NOTICES = (ROOT / "LICENSE", ROOT / "README.md")
"""They go beside the app. The README credits the data that the app holds."""
PYTHON = BUILD / "venv" / ("Scripts" if sys.platform == "win32" else "bin") / "python"

DRAW_ICON = """
import os, sys
os.environ["SDL_VIDEODRIVER"] = "dummy"
import pygame
from boardgames.window.board.art import logo
pygame.display.set_mode((1, 1))
pygame.image.save(logo(1024), sys.argv[1])
"""

PYINSTALLER_OPTIONS = [
    *("--name", NAME, "--icon", ICON, "--osx-bundle-identifier", "boardgames-kit"),
    *("--distpath", DIST, "--workpath", BUILD / "work", "--specpath", BUILD),
    *("--windowed", "--noconfirm", "--clean", "--log-level", "WARN"),
    # The sources go in too: the cache of compiled code is named by their hash.
    *("--collect-all", "boardgames"),
    # Entry points and versions are read from these.
    *("--copy-metadata", "boardgames-kit", "--copy-metadata", "numba"),
    # Of these three, only the data is used.
    *("--collect-data", "bitbully_databases", "--collect-data", "ttf_opensans"),
    *("--collect-data", "ocn"),
    *("--collect-submodules", "websockets"),  # It imports them by name.
    *("--collect-all", "chardet"),  # Its models are data.
    *("--exclude-module", "tkinter", "--exclude-module", "PIL"),
]
TRIALS = ("solve 4453", "best chess --player master", "best hex --player learned")


def example_options() -> Iterator[str]:
    """Nothing imports a plugin by name, so each must be named here, with its entry points."""
    for folder in EXAMPLES:
        project = tomllib.loads((folder / "pyproject.toml").read_text("utf-8"))["project"]
        yield from ("--copy-metadata", project["name"])
        # A package's files are collected with it.
        for data in (*folder.glob("*.model.npz"), *folder.glob("*.puzzles.tsv")):
            yield from ("--add-data", f"{data}{os.pathsep}.")
        for catalogues in folder.glob("*.locale"):
            yield from ("--add-data", f"{catalogues}{os.pathsep}{catalogues.name}")
        for target in project["entry-points"]["boardgames"].values():
            module = target.partition(":")[0]
            yield from (
                "--collect-all" if (folder / module).is_dir() else "--hidden-import",
                module,
            )


def run(*command: object) -> None:
    subprocess.run([str(word) for word in command], check=True, cwd=BUILD)


def try_it() -> None:
    """What the app lacks shows only when it is run."""
    inside = f"{NAME}.app/Contents/MacOS" if sys.platform == "darwin" else NAME
    with tempfile.TemporaryDirectory() as folder:
        os.environ.update(BOARDGAMES_HOME=folder, BOARDGAMES_CACHE=folder)
        for command in TRIALS:
            run(DIST / inside / NAME, *command.split())


def pack() -> Path:
    version = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]["version"]
    system = {"Darwin": "macos"}.get(platform.system(), platform.system().lower())
    stem = DIST / f"boardgames-{version}-{system}-{platform.machine().lower()}"
    if system == "macos":
        stage, image = BUILD / "image", Path(f"{stem}.dmg")
        shutil.rmtree(stage, ignore_errors=True)
        shutil.copytree(DIST / f"{NAME}.app", stage / f"{NAME}.app", symlinks=True)
        for notice in NOTICES:
            shutil.copy(notice, stage)
        (stage / "Applications").symlink_to("/Applications")
        run(
            "hdiutil",
            "create",
            "-ov",
            "-format",
            "UDZO",
            "-volname",
            NAME,
            "-srcfolder",
            stage,
            image,
        )
        return image
    for extra in (*NOTICES, ICON):
        shutil.copy(extra, DIST / NAME)
    return Path(
        shutil.make_archive(str(stem), "zip" if system == "windows" else "gztar", DIST, NAME)
    )


def main() -> None:
    venv.create(BUILD / "venv", clear=True, with_pip=True)
    run(PYTHON, "-m", "pip", "install", "--quiet", f"{ROOT}[app]", *EXAMPLES)
    run(PYTHON, "-c", DRAW_ICON, ICON)
    entry = shutil.copy(ROOT / "scripts" / "app_entry.py", BUILD)  # Away from the checkout's code.
    run(PYTHON, "-m", "PyInstaller", *PYINSTALLER_OPTIONS, *example_options(), entry)
    try_it()
    print(pack())


if __name__ == "__main__":
    main()
