"""Runs the commands that a page shows after `$`, and compares their output with the page's.

`...` stands for any lines where it is a line of its own, and else for any part of one line.
"""

import re
import subprocess
import sys
import textwrap
from pathlib import Path

_SOURCE = re.compile(r"Put this in `(.*)`:\n\n((?: {4}.*\n)+)")
_SESSION = re.compile(r"^ {4}\$ (.*)\n((?: {4}(?!\$ ).*\n)*)", re.MULTILINE)


def pattern_of(quoted: str) -> str:
    lines = [line[4:] for line in quoted.splitlines()]
    return "".join(
        r"(?:.*\n)*" if line == "..." else ".*".join(map(re.escape, line.split("..."))) + r"\n"
        for line in lines
    )


def main() -> None:
    page = Path(sys.argv[1]).read_text(encoding="utf-8")
    for name, text in _SOURCE.findall(page):
        Path(name).write_text(textwrap.dedent(text), encoding="utf-8")
    sessions = _SESSION.findall(page)
    if not sessions:
        sys.exit("the page shows no command")
    for command, quoted in sessions:
        ran = subprocess.run(command.split(), check=True, stdout=subprocess.PIPE, encoding="utf-8")
        if not re.fullmatch(pattern_of(quoted) + r"\n*", ran.stdout):
            sys.exit(f"{command}\nthe page has:\n{quoted}but it prints:\n{ran.stdout}")


if __name__ == "__main__":
    main()
