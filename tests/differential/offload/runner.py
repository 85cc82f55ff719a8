"""Builds many programs into one executable, runs them, and gives each a verdict of its own."""

import os
import re
import signal
import subprocess
import tempfile
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

from .program import Lines, Program, batch_file

# In place of a module: the host compiler's own OpenMP, which checks the generator.
HOST = "host"
SANITIZERS = ["-fsanitize=address,undefined,float-cast-overflow", "-fno-sanitize-recover=all"]


@dataclass(frozen=True)
class Settings:
    prefix: Path
    module: str
    seconds: int  # For one program to build, and again to run.
    flags: list[str] = field(default_factory=list)


@dataclass(frozen=True)
class Outcome:
    output: Lines
    failure: str = ""  # "build", "crash", "hang", or "wrong" in a verdict.
    message: str = ""


@dataclass(frozen=True)
class Verdict:
    expected: Lines
    failure: str = ""  # As in an outcome, or "invalid" if the sequential build failed.
    message: str = ""

    @property
    def signature(self) -> str:
        """What reduction must preserve."""
        return self.failure + re.sub(
            r"'[^']*'|\S*\d\S*", "", self.message * (self.failure != "wrong")
        )


def execute(command: list[str], folder: Path, seconds: int) -> tuple[int, str, str]:
    environment = os.environ | {
        "OMP_TARGET_OFFLOAD": "mandatory",
        # No kernel is ever wanted again, and a campaign's would crowd out the user's.
        "OMPICC_CACHE_SIZE": "0",
        "CUDA_CACHE_DISABLE": "1",
        "POCL_CACHE_DIR": str(folder),
        "TMPDIR": str(folder),
        "OMP_WAIT_POLICY": "passive",
    }
    with subprocess.Popen(
        command,
        cwd=folder,
        env=environment,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
        errors="replace",
        start_new_session=True,
    ) as process:
        try:
            output, errors = process.communicate(timeout=seconds)
        except subprocess.TimeoutExpired:
            with suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGKILL)
            return -signal.SIGALRM, process.communicate()[0], "out of time"
    return process.returncode, output, errors


def complaint(status: int, errors: str) -> str:
    lines = errors.strip().splitlines()
    telling = [line for line in lines if re.search("error|Assertion", line, re.IGNORECASE)]
    return (telling or lines[-1:] or [f"status {status}"])[0][:300]


def run_built(programs: Sequence[Program], folder: Path, seconds: int) -> list[Outcome]:
    """Starts again after a program that stops the process, or may have left maps behind."""
    count = len(programs)
    outcomes: list[Outcome] = []
    while (first := len(outcomes)) < count:
        command = ["./programs", str(first), str(seconds)]
        status, output, errors = execute(command, folder, seconds * (count - first + 1))
        outcomes += [Outcome(text.splitlines()) for text in output.split("end\n")[:-1]]
        if status or len(outcomes) < count:
            failure = "hang" if status == -signal.SIGALRM else "crash"
            del outcomes[count - 1 :]
            outcomes.append(Outcome([], failure, complaint(status, errors)))
        for at in range(first, len(outcomes)):
            if programs[at].expected not in (None, outcomes[at].output):
                del outcomes[at + 1 :]
                break
    return outcomes


def build_and_run(
    programs: Sequence[Program], compiler: list[str], is_sequential: bool, seconds: int
) -> list[Outcome]:
    """A file that does not build is halved until the programs at fault stand alone."""
    if not programs:
        return []
    with tempfile.TemporaryDirectory(prefix="ompicc-fuzz-") as name:
        folder = Path(name)
        source = folder / f"programs{programs[0].suffix}"
        source.write_text(batch_file(programs, is_sequential))
        command = [*compiler, "-w", source.name, "-o", "programs"]
        status, _, errors = execute(command, folder, seconds + 5 * len(programs))
        if not status:
            return run_built(programs, folder, seconds)
    if len(programs) == 1:
        return [Outcome([], "build", complaint(status, errors))]
    halves = programs[: len(programs) // 2], programs[len(programs) // 2 :]
    return [
        each for half in halves for each in build_and_run(half, compiler, is_sequential, seconds)
    ]


def verdict(expected: Outcome, actual: Outcome) -> Verdict:
    if expected.failure:
        return Verdict([], "invalid", expected.message)
    if actual.failure or actual.output == expected.output:
        return Verdict(expected.output, actual.failure, actual.message)
    pairs = zip([*expected.output, "nothing"], [*actual.output, "nothing"], strict=False)
    right, wrong = next(pair for pair in pairs if pair[0] != pair[1])
    return Verdict(expected.output, "wrong", f"expected {right}, got {wrong}")


def judge(programs: Sequence[Program], settings: Settings) -> list[Verdict]:
    is_cxx = programs[0].suffix == ".cpp"
    host = os.environ.get("OMPICC_CXX", "c++") if is_cxx else os.environ.get("OMPICC_CC", "cc")
    sequential = [host, "-O1" if any(program.is_long for program in programs) else "-O0"]
    compiler = [
        str(settings.prefix / "bin" / ("ompicxx" if is_cxx else "ompicc")),
        f"--devs={settings.module}",
    ]
    compiler += ["--devopt", "--no-prebuild", "--devopt", "-j1"]
    if settings.module == HOST:
        sequential += SANITIZERS
        compiler = [host, "-fopenmp"]
    unmodelled = [program for program in programs if program.expected is None]
    references = iter(build_and_run(unmodelled, sequential, True, settings.seconds))
    outcomes = build_and_run(programs, compiler + settings.flags, False, settings.seconds)
    return [
        verdict(next(references) if program.expected is None else Outcome(program.expected), actual)
        for program, actual in zip(programs, outcomes, strict=True)
    ]
