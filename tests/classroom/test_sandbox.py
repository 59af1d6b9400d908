"""What a student's code can reach, tried on files and a listener made here."""

import json
import os
import shutil
import socket
import subprocess
import sys
import sysconfig
import venv
from contextlib import closing

import pytest

from rocteach import bundle
from rocteach.classroom.sandbox import bubblewrap
from rocteach.classroom.sandbox.kernel import Kernel
from rocteach.classroom.sandbox.process import Limits
from tests.classroom.classes import Class, cell, sandbox_or_skip


def value_of(code, limits):
    with closing(Kernel(limits)) as kernel:
        outputs, cause = kernel.run(code)
        assert not cause, outputs
        return kernel.fetch("result")


def test_student_code_reaches_nothing_of_the_teachers(tmp_path, monkeypatch):
    sandbox_or_skip()
    room = Class(tmp_path, {"1": "Student 01", "2": "Student 02"})
    other = room.hand_in("2.ipynb", b"")
    (diary := tmp_path / "diary.txt").write_text("private")
    monkeypatch.setenv("TEACHERS_TOKEN", "private")
    files = {
        "diary": diary,
        "other submission": other,
        "seed": room.course / "course.json",
        "private master": room.master_file,
        "shipped master": bundle.ASSIGNMENTS / "hw1.md",
    }
    with socket.create_server(("127.0.0.1", 0)) as listener:
        attempts = {name: f"open({str(path)!r}, 'rb').read()" for name, path in files.items()}
        attempts["writing"] = f"open({str(tmp_path / 'left.txt')!r}, 'w')"
        attempts["environment"] = "os.environ['TEACHERS_TOKEN']"
        attempts["network"] = f"socket.create_connection({listener.getsockname()}, 5)"
        attempts["teacher's process"] = f"open('/proc/{os.getpid()}/environ')"
        code = "import os, socket\n" + "".join(
            f"try:\n {attempt}; print({name!r})\nexcept (OSError, KeyError): pass\n"
            for name, attempt in attempts.items()
        )
        room.hand_in("1.ipynb", room.solved("1", missed=code + "print('done')"))

        def reached(*options):
            room.grade(*options)
            graded = json.loads((room.course / "autograded/1/example/example.ipynb").read_bytes())
            return cell(graded, "missed-answer")["outputs"][0]["text"].splitlines()

        assert reached() == ["done"]
        assert not (tmp_path / "left.txt").exists()
        assert reached("--no-sandbox", "--force") == [*attempts, "done"]


@pytest.mark.parametrize("relative", [False, True])
def test_a_master_that_needs_the_teachers_files_is_not_handed_out(tmp_path, monkeypatch, relative):
    sandbox_or_skip()
    room = Class(tmp_path, {"1": "Student 01"})
    monkeypatch.chdir(tmp_path)
    (size := tmp_path / "size.txt").write_text("2000")
    path = size.name if relative else str(size)
    room.master_file.write_text(
        room.master_file.read_text().replace("2000", f"int(open({path!r}).read())")
    )
    assert room.assign({"2": "Student 02"}, "--replace") == 1
    assert ("FileNotFoundError" if relative else "code has no files") in room.said
    assert not list(room.course.rglob("2.ipynb"))


def test_a_solution_mended_to_need_the_teachers_files_fails_nobody(tmp_path):
    sandbox_or_skip()
    room = Class(tmp_path, {"1": "Student 01"})
    room.hand_in("1.ipynb", room.solved("1"))
    (one := tmp_path / "one.txt").write_text("1")
    master = room.master_file.read_text()
    room.master_file.write_text(
        master.replace("= 1 - missed", f"= int(open({str(one)!r}).read()) - missed")
    )
    assert room.run("grade", "example", room.inbox) == 1
    assert "code has no files" in room.said
    assert not (room.course / "grades").exists()


def test_no_variable_of_the_teachers_is_left_in_the_sandbox(monkeypatch):
    monkeypatch.setenv("TEACHERS_TOKEN", "private")
    code = "import glob\nresult = str([open(p).read() for p in glob.glob('/proc/[0-9]*/environ')])"
    variables = value_of(code, Limits(sandbox_or_skip()))
    assert "MPLBACKEND" in variables
    assert "TEACHERS_TOKEN" not in variables


def test_scratch_space_is_small_and_private():
    limits = Limits(sandbox_or_skip())
    fill = """
import os
def megabytes(folder):
    for count in range(300):
        try:
            with open(f"{folder}/part{count}", "wb") as file: file.write(bytes(2**20))
        except OSError: return count
result = [megabytes(folder) for folder in ("/tmp", "/dev/shm", "/dev", "/")]
"""
    assert value_of(fill, limits) == pytest.approx([100, 100, 0, 0], abs=2)
    assert value_of("import os\nresult = os.path.exists('/tmp/part0')", limits) is False


def test_the_shipped_data_are_readable():
    code = "from rocteach import bundle\nresult = len(bundle.FONTS['bold'].read_bytes())"
    assert value_of(code, Limits(sandbox_or_skip())) == bundle.FONTS["bold"].stat().st_size


def test_memory_is_summed_over_child_processes():
    code = """
import os, time
for _ in range(3):
    if os.fork() == 0:
        held = b"x" * 400 * 2**20
        break
time.sleep(60)
"""
    with closing(Kernel(Limits(sandbox_or_skip(), megabytes=1024))) as kernel:
        assert kernel.run(code)[1] == "out_of_memory"


def test_a_submission_has_a_total_time_too(monkeypatch):
    monkeypatch.setattr("rocteach.classroom.sandbox.kernel.TIME_LIMITS_PER_SUBMISSION", 2)
    with closing(Kernel(Limits((), seconds=1.5))) as kernel:
        causes = [kernel.run("import time; time.sleep(0.6)")[1] for _ in range(8)]
        assert kernel.run("pass")[1] == "timeout"
    assert (causes[0], causes[-1]) == ("", "timeout")


@pytest.mark.skipif(sys.platform != "linux", reason="pins processes to one core")
def test_waiting_for_a_busy_core_is_not_counted():
    pin = f"import os, time; os.sched_setaffinity(0, [{min(os.sched_getaffinity(0))}])\n"
    compute = "end = time.process_time() + 0.6\nwhile time.process_time() < end: pass"
    with closing(Kernel(Limits((), seconds=1.5))) as kernel:
        kernel.run(pin)
        others = [
            subprocess.Popen([sys.executable, "-Sc", pin + "while 1: pass"]) for _ in range(5)
        ]
        try:
            assert kernel.run(compute)[1] == ""
        finally:
            for other in others:
                other.kill()
                other.wait()
        assert kernel.run("while True: pass")[1] == "timeout"


LOOK_AROUND = """
import subprocess, sys
from pathlib import Path
from rocteach.classroom.sandbox.bubblewrap import sandbox_command
command = sandbox_command([Path(sys.argv[2])])
look = "import sys, pathlib; print(*pathlib.Path(sys.argv[1]).rglob('*'), sep='\\\\n')"
subprocess.run([*command, sys.executable, "-c", look, sys.argv[1]], check=True, env={})
"""


@pytest.mark.parametrize(
    ("environment", "course", "editable"),
    [
        ("checkout/.venv", "course", True),
        ("checkout", "checkout/data/course", True),
        ("course/venv", "course", False),
        (".", "lib/course", False),
    ],
)
def test_no_master_shows_in_any_layout(tmp_path, environment, course, editable):
    sandbox_or_skip()
    home, checkout = tmp_path, tmp_path / "checkout"
    venv.create(home / environment, symlinks=True)
    packages = next((home / environment).glob("lib/python*/site-packages"))
    for secret in (
        checkout / "assignments/secret.md",
        checkout / ".git/secret",
        packages / "rocteach/bundled/assignments/secret.md",
        packages.parent.with_name("python3.0")
        / "site-packages/rocteach/bundled/assignments/secret",
        home / course / "assignments/secret.md",
        home / "bin/secret.sh",
        home / "secret.txt",
    ):
        secret.parent.mkdir(parents=True, exist_ok=True)
        secret.touch()
    package = (checkout if editable else packages) / "rocteach"
    code_only = shutil.ignore_patterns("bundled")
    shutil.copytree(bubblewrap.PACKAGE, package, dirs_exist_ok=True, ignore=code_only)
    folders = [package.parent, sysconfig.get_path("purelib")]
    (packages / "paths.pth").write_text("\n".join(map(str, folders)))

    python = home / environment / "bin/python"
    command = [python, "-c", LOOK_AROUND, home, home / course]
    seen = subprocess.run(command, capture_output=True, text=True, cwd=home, check=True).stdout
    assert str(package / "classroom/sandbox/runner.py") in seen
    assert "secret" not in seen


@pytest.mark.parametrize(
    ("complaint", "advice"),
    [
        ("", "not installed"),
        ("bwrap: no user namespaces", "WSL"),
        ("bwrap: Unknown option --disable-userns", "-c conda-forge bubblewrap"),
        ("bwrap: setting up uid map: Permission denied", "sudo tee /etc/apparmor.d/bwrap"),
        ("bwrap: loopback: Failed RTM_NEWADDR: Operation not permitted", '/bwrap" flags='),
    ],
)
@pytest.mark.skipif(sys.platform == "win32", reason="stands in for bubblewrap with a shell script")
def test_without_a_sandbox_grading_stops_and_names_the_ways_on(
    tmp_path, monkeypatch, complaint, advice
):
    room = Class(tmp_path, {"1": "Student 01"})
    room.hand_in("1.ipynb", room.solved("1"))
    monkeypatch.setenv("PATH", str(tmp_path))
    if complaint:
        (tmp_path / "bwrap").write_text(f"#!/bin/sh\necho '{complaint}' >&2; exit 1")
        (tmp_path / "bwrap").chmod(0o755)
    assert room.run("grade", "example", room.inbox) == 1
    for words in (complaint, advice, "--no-sandbox"):
        assert words in room.said
    assert not (room.course / "autograded").exists()
    assert room.grade("--no-sandbox")["1"]["score"] == "3"
