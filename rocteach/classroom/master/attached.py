"""The data files and pictures that lie beside a master. They travel inside the notebook."""

import ast
import base64
import json
import mimetypes
import re
import zlib
from collections.abc import Iterable, Mapping
from pathlib import Path, PurePosixPath
from urllib.parse import unquote

from rocteach.language import tr

MAX_MEGABYTES = 10
# In the class's notebook a question that varies is a string in code, where a quote has a backslash.
_PICTURE = re.compile(r"""!\[([^\]]*)\]\(\s*(<[^>]+>|[^\s)]+)(?:\s+\\?["'][^)]*)?\s*\)""")
_HTML_PICTURE = re.compile(r"""(<img\b[^>]*?\bsrc=\\?["'])([^"'\\]+)""")
_CODE = re.compile(r"(`+).*?\1", re.DOTALL)
_ADDRESS = re.compile(r"https?://|data:")
_SHOWN_EVERYWHERE = ("image/png", "image/jpeg", "image/gif")
_PACKED = re.compile(r"(?<=;base64,)[\w+/=]{64,}|(?<=\", \")eN[\w+/=]+(?=\"\)$)", re.MULTILINE)


def data_files(code: Iterable[str], folder: Path) -> dict[str, bytes]:
    """The files that a string in this code names. A master is never one."""
    nodes = (node for source in code for node in ast.walk(ast.parse(source)))
    texts = {node.value for node in nodes if isinstance(node, ast.Constant)}
    names = sorted(text for text in texts if isinstance(text, str) and not text.endswith(".md"))
    return _read(names, folder)


def pictures(prose: Iterable[str], folder: Path) -> dict[str, bytes]:
    return _read(_named_in(prose), folder)


def require_sendable(prose: Iterable[str], files: Mapping[str, bytes], folder: Path) -> None:
    for name in _named_in(prose):
        if name not in files or mimetypes.guess_type(name)[0] not in _SHOWN_EVERYWHERE:
            raise ValueError(
                tr(
                    "The picture {name} must be a PNG, JPEG or GIF file in {folder} or below it.",
                    name=name,
                    folder=folder,
                )
            )


def with_pictures(prose: str, files: Mapping[str, bytes]) -> str:
    """As data addresses, since Colab shows no attachments."""

    def address(link: str) -> str:
        if (name := _file_of(link)) not in files:
            return link
        content = base64.b64encode(files[name]).decode()
        return f"data:{mimetypes.guess_type(name)[0]};base64,{content}"

    if not files:
        return prose
    prose = _PICTURE.sub(lambda found: f"![{found[1]}]({address(found[2])})", prose)
    return _HTML_PICTURE.sub(lambda found: found[1] + address(found[2]), prose)


def unpacking_code(files: Mapping[str, bytes], level: int = 9) -> str:
    title = tr("Run this cell to unpack the data")
    lines = [f"# @title {title}", "from rocteach.classroom.handout import unpack", ""]
    for name, content in files.items():
        packed = base64.b64encode(zlib.compress(content, level)).decode()
        lines.append(f'unpack({json.dumps(name, ensure_ascii=False)}, "{packed}")')
    return "\n".join(lines)


def without_contents(source: str) -> str:
    """A cell's text, less the bytes of the files in it."""
    return _PACKED.sub("", source)


def _named_in(prose: Iterable[str]) -> list[str]:
    texts = [_CODE.sub("", text) for text in prose]
    found = (
        each for text in texts for kind in (_PICTURE, _HTML_PICTURE) for each in kind.findall(text)
    )
    return [_file_of(link) for _, link in found if not _ADDRESS.match(link)]


def _file_of(link: str) -> str:
    return unquote(link.strip("<>"))


def _read(names: Iterable[str], folder: Path) -> dict[str, bytes]:
    beside = {path.relative_to(folder).as_posix() for path in folder.rglob("*") if path.is_file()}
    paths = {name: folder / name for name in names if str(PurePosixPath(name)) in beside}
    if sum(path.stat().st_size for path in paths.values()) > MAX_MEGABYTES * 2**20:
        files, most = ", ".join(paths), MAX_MEGABYTES
        raise ValueError(
            tr(
                "A notebook can carry {most} MB of data and {most} MB of pictures. Shrink: {files}",
                most=most,
                files=files,
            )
        )
    return {name: path.read_bytes() for name, path in paths.items()}
