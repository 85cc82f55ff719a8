"""Tests that judge themselves by their exit status: shell scenarios and unit test executables."""

from pathlib import Path

from .installation import ROOT, Installation, Skip

_SKIPPED = 77


def check_scenario(installation: Installation, script: Path, folder: Path, module: str) -> None:
    variables = {
        "BASH_ENV": str(ROOT / "tests" / "harness" / "scenario.bash"),
        "HERE": str(script.parent),
        "ROOT": str(ROOT),
        "PREFIX": str(installation.prefix),
        "MODULE": module,
    }
    ran = installation.run(["bash", str(script)], folder, variables)
    if ran.status == _SKIPPED:
        raise Skip(ran.stderr.strip().rpartition("\n")[2])
    if ran.status != 0:
        raise ran.failure(f"exit status {ran.status}")


def check_unit(installation: Installation, executable: Path, folder: Path) -> None:
    ran = installation.run([str(executable)], folder)
    if ran.status != 0:
        raise ran.failure(f"exit status {ran.status}")
