"""Bring the message catalogues up to date with the code, and compile them.

python -m tools.catalogue        after changing a message, or a translation
python -m tools.catalogue de     start a catalogue for another language
"""

import argparse
import io
from pathlib import Path

from babel.messages import Catalog
from babel.messages.extract import extract_from_dir
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po, write_po

from rocteach.language import DOMAIN, LANGUAGES, LOCALE

ROOT = Path(__file__).parent.parent
_SOURCES = [("**.py", "python"), ("**.html", "jinja2.ext:babel_extract")]
_HEADER = dict.fromkeys(["project", "last_translator", "language_team"], DOMAIN)


def catalogue_path(language: str) -> Path:
    return LOCALE / language / "LC_MESSAGES" / f"{DOMAIN}.po"


def messages_in_code() -> Catalog:
    template = Catalog()
    for folder in ("rocteach", "tools"):
        for name, _, message, comments, _ in extract_from_dir(
            ROOT / folder,
            _SOURCES,
            {"**.html": {"silent": "false"}},
            keywords={"tr": None},
            comment_tags=["Translators:"],
        ):
            template.add(message, locations=[(f"{folder}/{name}", None)], auto_comments=comments)
    return template


def read_catalogue(language: str) -> Catalog:
    path = catalogue_path(language)
    if not path.exists():
        return Catalog(locale=language, header_comment="", fuzzy=False, **_HEADER)
    return read_po(io.BytesIO(path.read_bytes()), abort_invalid=True)


def compiled(catalogue: Catalog) -> bytes:
    file = io.BytesIO()
    write_mo(file, catalogue)
    return file.getvalue()


def save(catalogue: Catalog, language: str) -> None:
    path = catalogue_path(language)
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("wb") as file:
        write_po(file, catalogue, width=0, sort_by_file=True, ignore_obsolete=True)
    path.with_suffix(".mo").write_bytes(compiled(read_catalogue(language)))


def untranslated(catalogue: Catalog) -> list[str]:
    """A reworded message keeps its old translation, marked fuzzy until someone has checked it."""
    return [m.id for m in catalogue if m.id and (m.fuzzy or not m.string)]


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("languages", nargs="*", default=LANGUAGES[1:])
    template = messages_in_code()
    for language in parser.parse_args().languages:
        catalogue = read_catalogue(language)
        catalogue.update(template, update_creation_date=False)
        save(catalogue, language)
        waiting = len(untranslated(catalogue))
        print(f"{catalogue_path(language)}: {waiting} of {len(catalogue)} to translate")


if __name__ == "__main__":
    main()
