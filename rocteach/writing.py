"""Write a file whole or not at all."""

from pathlib import Path

from rocteach.language import tr


def write(path: Path, content: str | bytes) -> None:
    """Replace a file in one step, so that an interruption leaves the old one whole."""
    data = content.encode(errors="replace") if isinstance(content, str) else content
    if path.is_file() and path.read_bytes() == data:
        return
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".{path.name}.part")
    try:
        draft.write_bytes(data)
        draft.replace(path)
    except PermissionError as error:
        raise refusal(path) from error
    finally:
        draft.unlink(missing_ok=True)


def refusal(path: Path) -> PermissionError:
    """Windows gives the same error for a file that is open as for one that is read-only."""
    return PermissionError(
        tr(
            "{path} cannot be written, and is as it was. If it is open in Excel or another "
            "program, close it and run the command again. Otherwise check its permissions.",
            path=path,
        )
    )
