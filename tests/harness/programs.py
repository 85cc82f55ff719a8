"""A test that is one C or C++ file: refused with the errors that it names, or built and run."""

import difflib
import re
from pathlib import Path

from .annotations import DIAGNOSTICS, Annotations
from .installation import ROOT, Failure, Finished, Installation, Skip

_CASES = ROOT / "tests" / "cases"
_LOG_LINES = 12
_DIAGNOSTIC = re.compile(rf"^(.*?):(\d+):\d+: ({'|'.join(DIAGNOSTICS)}): (.*)$", re.MULTILINE)
_LEFT_OUT = re.compile(r"opencl device '.*' is left out: the program requires")
_OCLGRIND_REPORT = re.compile(r"^\tKernel: |^OCLGRIND FATAL", re.MULTILINE)


def check_refused(installation: Installation, source: Path, folder: Path) -> None:
    compiled = _compile(installation, source, folder, ["-c"])
    if compiled.status != 1:
        raise compiled.failure(f"ompicc exited with {compiled.status}, not 1")
    _check_diagnostics(source, compiled)
    if left := [path.name for path in folder.iterdir()]:
        raise Failure(f"the failed build left {left}")


def check_runs(
    installation: Installation, source: Path, folder: Path, module: str, devices: int
) -> None:
    notes = Annotations(source)
    others = [str(source.parent / name) for name in notes.words("with")]
    options = [f"--devs={module}", *others, "-o", "program", "-lm"]
    compiled = _compile(installation, source, folder, options)
    for log in folder.glob("*_ompicc_*.log"):
        head = log.read_text(errors="replace").splitlines()[:_LOG_LINES]
        raise compiled.failure("\n".join(["generated code was rejected:", *head]))
    if compiled.status != 0:
        raise compiled.failure("the build failed")
    _check_diagnostics(source, compiled)

    command = [*installation.launcher, "./program", *notes.words("args")]
    variables = dict(word.split("=", 1) for word in notes.words("env"))
    for device in range(devices):
        chosen = {"OMP_DEFAULT_DEVICE": str(device)} if device else {}
        _check_result(notes, installation.run(command, folder, chosen | variables), device)


def _compile(
    installation: Installation, source: Path, folder: Path, options: list[str]
) -> Finished:
    flags = Annotations(source).words("flags")
    if source.is_relative_to(_CASES):
        # Some of them store to a firstprivate scalar, to see that the host's is left alone.
        flags.append("-Wno-ompicc-lost-store")
    # The run builds the very variants that it launches. The scenarios cover building ahead.
    flags += ["--devopt", "--no-prebuild"]
    command = [
        installation.compiler_for(source),
        "-O2",
        f"-I{_CASES}",
        str(source),
        *options,
        *flags,
    ]
    return installation.run(command, folder)


def _check_diagnostics(source: Path, compiled: Finished) -> None:
    """Every expected diagnostic is on its line, and no other line has an error or a warning."""
    notes = Annotations(source)
    given = [
        (kind, int(line), text)
        for file, line, kind, text in _DIAGNOSTIC.findall(compiled.stderr)
        if Path(file).name == source.name
    ]
    expected = [(kind, *placed) for kind in DIAGNOSTICS for placed in notes.placed(kind)]
    for kind, line, text in expected:
        if not any(one[:2] == (kind, line) and text in one[2] for one in given):
            raise compiled.failure(f"line {line} lacks the {kind}: {text}")
    for kind, line, text in given:
        if kind in ("error", "warning") and not any(one[:2] == (kind, line) for one in expected):
            raise compiled.failure(f"line {line} has an unexpected {kind}: {text}")


def _check_result(notes: Annotations, ran: Finished, device: int) -> None:
    if _LEFT_OUT.search(ran.stderr):
        raise Skip("the device does not meet the program's requirements")
    wanted_status = (notes.words("exit") or ["0"])[0]
    if not (ran.status != 0 if wanted_status == "nonzero" else ran.status == int(wanted_status)):
        raise ran.failure(f"device {device}: exit status {ran.status}, not {wanted_status}")
    wanted, printed = notes.texts("out"), ran.stdout.splitlines()
    if wanted and printed != wanted:
        difference = difflib.unified_diff(wanted, printed, "expected", "printed", lineterm="")
        raise Failure("\n".join([f"device {device}: wrong output", *difference, ran.stderr]))
    for text in notes.texts("stderr"):
        if text not in ran.stderr:
            raise ran.failure(f"device {device}: standard error lacks: {text}")
    if _OCLGRIND_REPORT.search(ran.stderr):
        raise ran.failure("Oclgrind has a report")
