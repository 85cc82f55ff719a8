"""The installed ompicc under test, and the way commands are run against it."""

import contextlib
import os
import re
import shlex
import signal
import subprocess
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
MODULES = ("cuda", "opencl", "cpu")


class Failure(Exception):
    """The test did not hold."""


class Skip(Exception):
    """The test needs hardware or a tool that is absent."""


@dataclass(frozen=True)
class Finished:
    command: Sequence[str]
    status: int
    stdout: str
    stderr: str

    def failure(self, why: str) -> Failure:
        return Failure(f"{why}\n$ {shlex.join(self.command)}\n{self.stdout}{self.stderr}")


@dataclass(frozen=True)
class Installation:
    prefix: Path
    cache: Path
    timeout: float
    launcher: Sequence[str]  # Goes before every command that uses a device.

    def compiler_for(self, source: Path) -> str:
        if source.suffix != ".cpp":
            return "ompicc"
        if not (self.prefix / "libexec" / "ompicc" / "ompicc-cxx").exists():
            raise Skip("ompicc was built without Clang")
        return "ompicxx"

    def run(
        self, command: Sequence[str], folder: Path, variables: Mapping[str, str] | None = None
    ) -> Finished:
        """Runs `command` in a process group of its own, so that a timeout ends all of it."""
        environment = {
            **os.environ,
            "OMPICC_VERIFY_PASSES": "1",
            "PATH": f"{self.prefix / 'bin'}{os.pathsep}{os.environ['PATH']}",
            "OMPICC_CACHE_DIR": str(self.cache),
            "OMP_TARGET_OFFLOAD": "mandatory",
            **(variables or {}),
        }
        with subprocess.Popen(
            command,
            cwd=folder,
            env=environment,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            encoding="utf-8",
            errors="replace",
            start_new_session=True,
        ) as process:
            try:
                return Finished(command, *_wait(process, self.timeout))
            except subprocess.TimeoutExpired:
                with contextlib.suppress(ProcessLookupError):
                    os.killpg(process.pid, signal.SIGKILL)
                finished = Finished(command, *_wait(process, None))
                raise finished.failure(f"not finished after {self.timeout:g} s") from None

    def device_count(self, module: str) -> int:
        if not (self.prefix / "lib" / "ompicc" / f"{module}.so").exists():
            return 0
        listed = self.run([*self.launcher, "ompiconf", f"--devinfo={module}"], self.prefix)
        if listed.status != 0:
            raise listed.failure(f"cannot list the devices of module {module}")
        numbers = re.search(r"provides device\(s\) :(.*)", listed.stdout)
        return len(numbers[1].split()) if numbers else 0


def _wait(process: "subprocess.Popen[str]", timeout: float | None) -> tuple[int, str, str]:
    stdout, stderr = process.communicate(timeout=timeout)
    return process.returncode, stdout, stderr
