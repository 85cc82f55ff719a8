"""A generated program, and the C files that hold one or many."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

Lines = list[str]

# Marks a line that only the sequential build has. Such lines spell out the private copies that
# OpenMP's clauses make.
SEQUENTIAL = "~"
# Ends each name at file scope, and becomes a number that keeps the programs of one file apart.
TAG = "@"

SUPPORT = (Path(__file__).parent / "support.h").read_text()


@dataclass(frozen=True)
class Program:
    declarations: Lines
    body: Lines
    expected: Lines | None = None  # The output, if a model gives it and not a sequential build.
    is_long: bool = False  # It runs long enough to repay optimising the sequential build.
    suffix: str = ".c"

    def text(self, tag: str = "", is_sequential: bool = False) -> str:
        lines = [*self.declarations, f"static void program{TAG}(void) {{", *self.body, "}"]
        kept = [line for line in lines if is_sequential or not line.startswith(SEQUENTIAL)]
        return indented([line.removeprefix(SEQUENTIAL) for line in kept]).replace(TAG, tag)


def indented(lines: Lines) -> str:
    text, depth = "", 0
    for line in lines:
        depth -= line.startswith("}")
        text += ("" if line.startswith("#") else "    " * depth) + line + "\n"
        depth += line.endswith("{")
    return text


def only_sequential(lines: Lines) -> Lines:
    return [SEQUENTIAL + line for line in lines]


def batch_file(programs: Sequence[Program], is_sequential: bool) -> str:
    """Its arguments are the first program to run, and the seconds that each may take."""
    texts = [program.text(f"_{at}", is_sequential) for at, program in enumerate(programs)]
    main = [
        "#include <unistd.h>",
        "int main(int count, char **arguments) {",
        "void (*const programs[])(void) = {",
        *(f"program_{at}," for at in range(len(programs))),
        "};",
        f"for (int at = atoi(arguments[1]); at < {len(programs)}; at++) {{",
        "alarm(atoi(arguments[2]));",
        "programs[at]();",
        'puts("end");',
        "fflush(stdout);",
        "}",
        "}",
    ]
    return "\n".join([SUPPORT, *texts, indented(main)])


def test_file(program: Program, comment: str, expected: Lines) -> str:
    """The program alone, as a test for tests/run."""
    head = [f"// {comment}", "// flags: -w", *(f"// out: {line}" for line in expected), ""]
    main = indented(["int main(void) {", "program();", "}"])
    return "\n".join([*head, SUPPORT, program.text(), main])
