"""A bubblewrap sandbox that shows Python, its libraries and the shipped data, and nothing else."""

import shutil
import site
import subprocess
import sys
from collections.abc import Iterable
from pathlib import Path

import rocteach
from rocteach import bundle
from rocteach.classroom.sandbox.values import SCRATCH_BYTES
from rocteach.language import tr

HOME = "/tmp"
PACKAGE = Path(rocteach.__file__).parent
_MASTERS = "rocteach/bundled/assignments"
_NEWER_BUBBLEWRAP = """
conda create -y -p ~/bubblewrap -c conda-forge bubblewrap
sudo ln -s ~/bubblewrap/bin/bwrap /usr/local/bin/bwrap
"""
_APPARMOR_REFUSALS = ("setting up uid map: Permission denied", "Failed RTM_NEWADDR")
_APPARMOR_PROFILE = """
sudo tee /etc/apparmor.d/bwrap <<'END'
abi <abi/4.0>,
profile bwrap "{program}" flags=(unconfined) {{
  userns,
}}
END
sudo apparmor_parser -r /etc/apparmor.d/bwrap
"""


def sandbox_command(private: Iterable[Path]) -> list[str]:
    """The words to put before a command. `private` folders stay hidden wherever they lie."""
    program = shutil.which("bwrap")
    if program is None:
        raise _no_sandbox(tr("bubblewrap is not installed"))
    command = [program, "--unshare-all", "--unshare-user", "--disable-userns", "--cap-drop", "ALL"]
    command += ["--uid", "65534", "--gid", "65534", "--hostname", "sandbox"]
    command += ["--die-with-parent", "--new-session", "--proc", "/proc", "--dev", "/dev"]
    for scratch in (HOME, "/dev/shm"):
        command += ["--size", str(SCRATCH_BYTES), "--tmpfs", scratch]
    shown = _shown()
    for path in shown:
        command += ["--ro-bind", str(path.resolve()), str(path)]
    interpreter = Path(sys.executable)
    if {interpreter, *interpreter.parents}.isdisjoint(shown):
        command += ["--symlink", str(interpreter.resolve()), str(interpreter)]
    for path in _hidden(shown, [*private, *_installed_masters(shown)]):
        if path.is_dir():
            command += ["--tmpfs", str(path), "--remount-ro", str(path)]
        else:
            command += ["--ro-bind", "/dev/null", str(path)]
    command += ["--remount-ro", "/dev", "--remount-ro", "/", "--chdir", HOME]

    trial = subprocess.run([*command, sys.executable, "-Sc", ""], capture_output=True, env={})
    if trial.returncode:
        raise _no_sandbox(trial.stderr.decode(errors="replace").strip(), program)
    return command


def _shown() -> list[Path]:
    """Parts of each prefix and never the whole, which may be a home, a checkout or a course."""
    prefixes = {Path(prefix) for prefix in ("/", "/usr", sys.prefix, sys.base_prefix)}
    prefixes |= {prefix.resolve() for prefix in prefixes}
    paths = {prefix / part for prefix in prefixes for part in ("lib", "lib64", "pyvenv.cfg")}
    paths |= {Path("/bin"), Path("/usr/bin"), Path(sys.executable).resolve()}
    paths |= {Path(folder) for folder in library_folders()}
    paths |= {PACKAGE, bundle.DATA, Path("/etc/ld.so.cache"), Path("/etc/alternatives")}
    paths = {path for path in paths if path.exists()}
    return sorted(path for path in paths if paths.isdisjoint(path.parents))


def library_folders() -> list[str]:
    own = [site.getusersitepackages()] if site.ENABLE_USER_SITE else []
    return [*own, *site.getsitepackages()]


def _installed_masters(shown: list[Path]) -> list[Path]:
    """Every installed copy, those of other Pythons under the same prefix included."""
    patterns = (_MASTERS, f"python*/*-packages/{_MASTERS}")
    copies = [copy for path in shown for pattern in patterns for copy in path.glob(pattern)]
    return [bundle.ASSIGNMENTS, *copies]


def _hidden(shown: list[Path], private: list[Path]) -> list[Path]:
    """Where the private paths would appear, by every name that links give them."""
    places = {
        path / secret.resolve().relative_to(path.resolve())
        for path in shown
        for secret in private
        if secret.exists() and secret.resolve().is_relative_to(path.resolve())
    }
    return sorted(place for place in places if places.isdisjoint(place.parents))


def _no_sandbox(cause: str, program: str = "") -> ValueError:
    steps = _steps(cause, program)
    return ValueError(
        tr(
            "Students' code needs a sandbox, and none can be had here ({cause}).\n{steps}\nFor "
            "work that you trust, add --no-sandbox: it then runs with your own rights.",
            cause=cause,
            steps=steps,
        )
    )


def _steps(cause: str, program: str) -> str:
    if "Unknown option" in cause:
        advice = tr("This bubblewrap is older than 0.8, as on Ubuntu 22.04. Get conda-forge's:")
        return f"{advice}\n{_NEWER_BUBBLEWRAP}"
    if any(refusal in cause for refusal in _APPARMOR_REFUSALS):
        advice = tr(
            "AppArmor refuses it in this way on Ubuntu 24.04 and later. To allow it, run once:"
        )
        return f"{advice}\n{_APPARMOR_PROFILE.format(program=Path(program).resolve())}"
    return tr(
        "On Linux, install bubblewrap and allow it user namespaces. On Windows, grade inside "
        "WSL, and on macOS inside a container: docs/platforms.md has the steps."
    )
