"""Turns the files under tests/ and samples/ into a list of tests, one for each module."""

import os
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from .annotations import Annotations
from .dumps import check_dumps
from .installation import MODULES, ROOT, Installation, Skip
from .programs import check_refused, check_runs
from .scenarios import check_scenario, check_unit

# What lies in these folders serves other tests.
_NOT_TESTS = {"parts", "unit", "harness"}


@dataclass(frozen=True)
class Test:
    path: str
    module: str | None
    check: Callable[[Path], None]  # Takes an empty folder to work in.
    slow: bool = False

    @property
    def name(self) -> str:
        return f"{self.path} [{self.module}]" if self.module else self.path


def find_tests(installation: Installation, devices: Mapping[str, int], build: Path) -> list[Test]:
    """`devices` gives the number of devices for each module that is to be tested."""
    paths = [
        *(ROOT / "tests").rglob("*.c"),
        *(ROOT / "tests").rglob("*.cpp"),
        *(ROOT / "tests").rglob("*.sh"),
        *(ROOT / "samples").glob("*.c"),
        *(ROOT / "samples").glob("*.cpp"),
    ]
    tests = [
        Test(f"tests/unit/{path.name}", None, partial(check_unit, installation, path))
        for path in sorted((build / "tests" / "unit").glob("*"))
        if path.is_file() and os.access(path, os.X_OK)
    ]
    for path in sorted(paths):
        if _NOT_TESTS.isdisjoint(path.relative_to(ROOT).parts):
            tests += _tests_of(installation, devices, path)
    return tests


def _tests_of(installation: Installation, devices: Mapping[str, int], path: Path) -> Iterator[Test]:
    notes = Annotations(path)
    test = partial(Test, str(path.relative_to(ROOT)), slow=notes.words("suite") == ["slow"])
    named = notes.words("modules")
    is_scenario = path.suffix == ".sh"
    if is_scenario and not named:
        yield test(None, partial(check_scenario, installation, path, module="cpu"))
        return
    if not is_scenario and notes.texts("error"):
        yield test(None, partial(check_refused, installation, path))
        return

    if not is_scenario and notes.texts("dump"):
        yield test(None, partial(check_dumps, installation, path))
        return

    wanted = MODULES if named in ([], ["each"]) else named
    modules = [module for module in wanted if module in devices]
    present = [module for module in modules if devices[module]]
    for module in present:
        if is_scenario:
            yield test(module, partial(check_scenario, installation, path, module=module))
        else:
            count = devices[module]
            yield test(
                module, partial(check_runs, installation, path, module=module, devices=count)
            )
    if modules and not present:
        yield test(modules[0], _skip_for_no_device)


def _skip_for_no_device(_folder: Path) -> None:
    raise Skip("no device")
