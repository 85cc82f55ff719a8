#!/usr/bin/env python3
"""Writes the text of the device libraries as the C table that backend/devlibs.h declares."""

import sys
from pathlib import Path

FOLDERS = ("portable", "opencl", "cuda", "cpu")
SUFFIXES = (".c", ".h", ".cl", ".cu")
BYTES_PER_LINE = 24


def array(name: str, text: bytes) -> str:
    """Numbers rather than a string literal, whose length C allows a compiler to limit."""
    data = text + b"\0"
    rows = (data[start : start + BYTES_PER_LINE] for start in range(0, len(data), BYTES_PER_LINE))
    body = "".join(",".join(map(str, row)) + ",\n" for row in rows)
    return f"static const unsigned char {name}[] = {{\n{body}}};\n"


def table(files: list[Path]) -> str:
    arrays = "".join(array(f"text{i}", file.read_bytes()) for i, file in enumerate(files))
    rows = "".join(
        f'    {{"{file.parent.name}", "{file.name}", (const char *)text{i}, sizeof text{i} - 1}},\n'
        for i, file in enumerate(files)
    )
    return (
        f'#include "backend/devlibs.h"\n{arrays}'
        f"const DevlibFile devlib_files[] = {{\n{rows}    {{0}},\n}};\n"
    )


def main() -> None:
    output, depfile = map(Path, sys.argv[1:])
    root = Path(__file__).parent
    folders = [root / name for name in FOLDERS if (root / name).is_dir()]
    files = sorted(
        file for folder in folders for file in folder.iterdir() if file.suffix in SUFFIXES
    )
    output.write_text(table(files), encoding="utf-8")
    # A folder changes when a file is added to it, so the build notices new files.
    inputs = " ".join(str(path).replace(" ", "\\ ") for path in [root, *folders, *files])
    depfile.write_text(f"{output}: {inputs}\n", encoding="utf-8")


if __name__ == "__main__":
    main()
