"""Where the shipped lessons, assignments and data are."""

from pathlib import Path

_PACKAGE = Path(__file__).parent
# A wheel carries them inside the package; a checkout keeps them beside it.
_ROOT = _PACKAGE / "bundled" if (_PACKAGE / "bundled").is_dir() else _PACKAGE.parent

ASSIGNMENTS = _ROOT / "assignments"
DATA = _ROOT / "data"
FONTS = {"normal": DATA / "fonts/Sarabun-Regular.ttf", "bold": DATA / "fonts/Sarabun-Bold.ttf"}
NOTEBOOKS = _ROOT / "notebooks"


def lesson_folder(language: str) -> Path:
    return NOTEBOOKS if language == "en" else NOTEBOOKS / language
