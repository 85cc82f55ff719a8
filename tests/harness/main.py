"""The command line, the pool of workers and the count at the end."""

import argparse
import os
import tempfile
import textwrap
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from .discovery import Test, find_tests
from .installation import MODULES, ROOT, Failure, Installation, Skip

_OCLGRIND = ("oclgrind", "--data-races", "--global-mem-size", str(1 << 30))
_SHOWN_LINES = 40


def _parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description="Runs the tests against an installed ompicc.")
    add = parser.add_argument
    add("names", nargs="*", metavar="NAME", help="run the tests whose path contains a NAME")
    add("-x", "--exclude", action="append", default=[], metavar="NAME", help="leave these out")
    add("-m", "--module", action="append", choices=MODULES, help="default: each with a device")
    add("-j", "--jobs", type=int, default=len(os.sched_getaffinity(0)))
    add("--quick", action="store_true", help="only the cpu module, and no slow tests")
    add("--oclgrind", action="store_true", help="run the C tests under Oclgrind")
    add("--prefix", type=Path, default=ROOT / "install", help="the installation to test")
    add("--build", type=Path, default=ROOT / "build", help="where the unit tests were built")
    add("--timeout", type=float, default=600, help="seconds allowed for each command")
    add("--keep", type=Path, metavar="DIR", help="work in DIR, and keep the files")
    arguments = parser.parse_args()
    if not (arguments.prefix / "bin" / "ompicc").exists():
        parser.error(f"ompicc is not installed in {arguments.prefix}; run scripts/setup")
    return arguments


def _is_chosen(test: Test, arguments: argparse.Namespace) -> bool:
    if arguments.quick and test.slow:
        return False
    if arguments.oclgrind and not (test.module and test.path.endswith(".c")):
        return False
    if any(name in test.path for name in arguments.exclude):
        return False
    return not arguments.names or any(name in test.path for name in arguments.names)


def _run(test: Test, scratch: Path) -> str:
    """Prints the outcome and returns it."""
    folder = Path(tempfile.mkdtemp(prefix=f"{Path(test.path).stem}-", dir=scratch))
    start = time.monotonic()
    outcome, detail = "ok", ""
    try:
        test.check(folder)
    except Skip as skip:
        outcome, detail = "skip", f": {skip}"
    except Failure as failure:
        lines = str(failure).splitlines()
        if len(lines) > _SHOWN_LINES:
            lines[_SHOWN_LINES // 2 : -_SHOWN_LINES // 2] = ["..."]
        outcome, detail = "FAIL", "\n" + textwrap.indent("\n".join(lines), "        ")
    print(f"{outcome:4} {time.monotonic() - start:5.1f}s {test.name}{detail}\n", end="", flush=True)
    return outcome


def _run_all(arguments: argparse.Namespace, scratch: Path) -> int:
    launcher = _OCLGRIND if arguments.oclgrind else ()
    installation = Installation(
        arguments.prefix.resolve(), scratch / "cache", arguments.timeout, launcher
    )
    default = ["opencl"] if arguments.oclgrind else ["cpu"] if arguments.quick else MODULES
    devices = {module: installation.device_count(module) for module in arguments.module or default}
    print("devices:", ", ".join(f"{module} {count}" for module, count in devices.items()))
    if not any(devices.values()):
        raise Failure("the chosen modules have no device")

    found = find_tests(installation, devices, arguments.build.resolve())
    tests = [test for test in found if _is_chosen(test, arguments)]
    pool = ThreadPoolExecutor(arguments.jobs)
    try:
        outcomes = list(pool.map(lambda test: _run(test, scratch), tests))
    finally:
        pool.shutdown(cancel_futures=True)

    for test, outcome in zip(tests, outcomes, strict=True):
        if outcome == "FAIL":
            print("failed:", test.name)
    count = Counter(outcomes)
    if count["skip"]:
        print(f"{count['skip']} skipped")
    print(f"{count['ok']} passed, {count['FAIL']} failed")
    return 1 if count["FAIL"] or not tests else 0


def main() -> int:
    arguments = _parse_arguments()
    try:
        if arguments.keep:
            arguments.keep.mkdir(parents=True, exist_ok=True)
            return _run_all(arguments, arguments.keep.resolve())
        with tempfile.TemporaryDirectory(prefix="ompicc-tests-") as scratch:
            return _run_all(arguments, Path(scratch))
    except Failure as failure:
        print(failure)
        return 1
