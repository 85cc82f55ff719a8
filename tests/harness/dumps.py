"""A test of one of the compiler's passes: a C file, with lines of what each region comes to."""

import re
from pathlib import Path

from .annotations import Annotations
from .installation import Failure, Installation, Skip

# A GPU's schedules, from the module that needs the least to be built.
_DEFAULT_MODULE = "opencl"
_HEADING = re.compile(r"^\S.*:(\d+): \S+, after \S+\n", re.MULTILINE)


def check_dumps(installation: Installation, source: Path, folder: Path) -> None:
    notes = Annotations(source)
    module = (notes.words("modules") or [_DEFAULT_MODULE])[0]
    if not (installation.prefix / "lib" / "ompicc" / f"{module}.so").exists():
        raise Skip(f"the {module} module is not installed")
    command = [installation.compiler_for(source), "-O2", "-c", str(source), f"--devs={module}"]
    command += notes.words("flags")
    command += ["--devopt", "--no-prebuild", "--devopt", f"--dump={notes.texts('dump')[0]}"]
    compiled = installation.run(command, folder)
    if compiled.status != 0:
        raise compiled.failure("the build failed")

    pieces = _HEADING.split(compiled.stdout)[1:]
    dumps = dict(zip(map(int, pieces[::2]), pieces[1::2], strict=True))
    shown = _by_region(notes.placed("shows"), dumps)
    lacked = _by_region(notes.placed("lacks"), dumps)
    for region, dump in dumps.items():
        if not shown[region]:
            raise Failure(f"nothing says what the region of line {region} shows:\n{dump}")
        lines = iter(dump.splitlines())
        for number, text in shown[region]:
            if not any(text in line for line in lines):
                raise Failure(f"line {number}: the dump does not go on to: {text}\n{dump}")
        for number, text in lacked[region]:
            if text in dump:
                raise Failure(f"line {number}: the dump has: {text}\n{dump}")


def _by_region(
    comments: list[tuple[int, str]], dumps: dict[int, str]
) -> dict[int, list[tuple[int, str]]]:
    """A comment is about the last region that starts before it."""
    found: dict[int, list[tuple[int, str]]] = {region: [] for region in dumps}
    for number, text in comments:
        earlier = [region for region in dumps if region <= number]
        if not earlier:
            raise Failure(f"line {number}: no region above it was dumped")
        found[max(earlier)].append((number, text))
    return found
