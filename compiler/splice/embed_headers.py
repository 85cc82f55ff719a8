#!/usr/bin/env python3
"""Writes the declarations in the runtime's headers as a C string that needs no preprocessor."""

import json
import re
import sys
from pathlib import Path


def declarations(header: Path) -> list[str]:
    text = re.sub(r"/\*.*?\*/", "", header.read_text(encoding="utf-8"), flags=re.DOTALL)
    lines = (line.rstrip() for line in text.splitlines())
    return [line for line in lines if line and not line.startswith("#")]


def main() -> None:
    output, *headers = map(Path, sys.argv[1:])
    rows = [json.dumps(line + "\n") for header in headers for line in declarations(header)]
    body = "\n".join(rows)
    output.write_text(f"const char runtime_declarations[] =\n{body};\n", encoding="utf-8")


if __name__ == "__main__":
    main()
