#!/usr/bin/env python3
"""Writes the text of the device libraries as the C table that base/devlibs.h declares."""

import sys
from pathlib import Path

FOLDERS = ("portable", "common", "opencl", "cuda", "cpu")
# The cpu module's code is called as this header says.
IMAGE_HEADER = "../runtime/include/ompicc/image.h"
BYTES_PER_LINE = 24


def array(name: str, text: bytes) -> str:
    """Numbers rather than a string literal, whose length C allows a compiler to limit."""
    data = text + b"\0"
    rows = (data[start : start + BYTES_PER_LINE] for start in range(0, len(data), BYTES_PER_LINE))
    body = "".join(",".join(map(str, row)) + ",\n" for row in rows)
    return f"static const unsigned char {name}[] = {{\n{body}}};\n"


def table(files: list[tuple[str, Path]]) -> str:
    arrays = "".join(array(f"text{i}", file.read_bytes()) for i, (_, file) in enumerate(files))
    rows = "".join(
        f'    {{"{folder}", "{file.name}", (const char *)text{i}, sizeof text{i} - 1}},\n'
        for i, (folder, file) in enumerate(files)
    )
    return (
        f'#include "base/devlibs.h"\n{arrays}'
        f"const DevlibFile devlib_files[] = {{\n{rows}    {{0}},\n}};\n"
    )


def main() -> None:
    output, depfile = map(Path, sys.argv[1:])
    root = Path(__file__).parent
    folders = [root / name for name in FOLDERS]
    files = [(folder.name, file) for folder in folders for file in sorted(folder.glob("*.[ch]"))]
    files.append(("cpu", root / IMAGE_HEADER))
    output.write_text(table(files), encoding="utf-8")
    # A folder changes when a file is added to it, so the build notices new files.
    inputs = [*folders, *(file for _, file in files)]
    escaped = " ".join(str(path).replace(" ", "\\ ") for path in inputs)
    depfile.write_text(f"{output}: {escaped}\n", encoding="utf-8")


if __name__ == "__main__":
    main()
