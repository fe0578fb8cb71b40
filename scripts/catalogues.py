"""Brings the gettext catalogues of the program and of the examples up to date with their source.

For each, it writes the template `messages.pot`, adds new messages to every language's `messages.po`
and removes the old ones, and compiles that to the `messages.mo` which the program reads.
"""

import argparse
from collections.abc import Iterator
from datetime import UTC, datetime
from io import BytesIO
from pathlib import Path
from typing import Any

from babel import Locale, UnknownLocaleError
from babel.messages import Catalog, Message
from babel.messages.extract import extract_from_file
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po, write_po

ROOT = Path(__file__).resolve().parent.parent
FOLDERS = [ROOT / "boardgames" / "locale", *sorted(ROOT.glob("examples/**/*locale"))]
"""Each holds the catalogues for the source beside it."""
TEMPLATE = "messages.pot"
KEYWORDS: dict[str, Any] = {"tr": None, "plural": (1, 2), "in_context": ((1, "c"), 2)}
HINT = "Translators:"
"""A comment that starts with this, just above a message, goes into the catalogues."""
FIXED_DATE = datetime(2027, 1, 1, tzinfo=UTC)  # So that a run alone changes no file.


def template_for(folder: Path) -> Catalog:
    template = _empty(None)
    for name in sorted(_sources(folder.parent)):
        found = extract_from_file("python", folder.parent / name, KEYWORDS, [HINT], None, True)
        for _, text, hints, context in found:
            template.add(text, None, [(name, 0)], auto_comments=hints, context=context)
    return template


def _sources(folder: Path) -> Iterator[str]:
    for path in folder.rglob("*.py"):
        if "tests" not in path.relative_to(folder).parts:
            yield path.relative_to(folder).as_posix()


def languages() -> list[str]:
    return sorted(path.parts[-3] for path in FOLDERS[0].glob("*/LC_MESSAGES/messages.po"))


def path_of(folder: Path, code: str) -> Path:
    return folder / code / "LC_MESSAGES" / "messages.po"


def read(path: Path) -> Catalog:
    with path.open("rb") as file:
        return read_po(file, abort_invalid=True)


def is_translated(message: Message) -> bool:
    forms = message.string if isinstance(message.string, tuple | list) else [message.string]
    return all(forms) and not message.fuzzy


def as_po(catalogue: Catalog, with_files: bool = False) -> bytes:
    write_po(file := BytesIO(), catalogue, 100, not with_files, ignore_obsolete=True)
    return file.getvalue().rstrip() + b"\n"


def as_mo(catalogue: Catalog) -> bytes:
    write_mo(file := BytesIO(), catalogue)
    return file.getvalue()


def _empty(code: str | None) -> Catalog:
    language = Locale.parse(code or "en").english_name
    return Catalog(
        code,
        header_comment=f"# The messages in {language}.",
        project="boardgames",
        version="1",
        msgid_bugs_address="none",
        creation_date=FIXED_DATE,
        revision_date=FIXED_DATE,
        last_translator="none",
        language_team="none",
        fuzzy=False,
    )


def update(folder: Path, codes: list[str]) -> None:
    template = template_for(folder)
    (folder / TEMPLATE).write_bytes(as_po(template, with_files=True))
    for code in codes:
        path = path_of(folder, code)
        catalogue = read(path) if path.exists() else _empty(code)
        catalogue.update(template, no_fuzzy_matching=True)
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(as_po(catalogue))
        path.with_suffix(".mo").write_bytes(as_mo(read(path)))
        if missing := sum(not is_translated(message) for message in catalogue if message.id):
            print(f"{path.relative_to(ROOT)}: {missing} to translate")


def language_code(text: str) -> str:
    try:
        Locale.parse(text)
    except (UnknownLocaleError, ValueError):
        raise argparse.ArgumentTypeError(f"{text!r} is not a code such as it or pt_PT") from None
    return text


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("new", nargs="*", type=language_code, help="the code of a language to add")
    codes = sorted({*languages(), *parser.parse_args().new})
    for folder in FOLDERS:
        update(folder, codes)


if __name__ == "__main__":
    main()
