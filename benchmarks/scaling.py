#!/usr/bin/env python3
"""Measures how CPU time and memory grow with lines, regions, call depth and live mappings."""

import argparse
import os
import subprocess
import tempfile
from collections.abc import Callable
from pathlib import Path

HERE = Path(__file__).resolve().parent
STATEMENTS_IN_FUNCTION = 47
USUAL_MAPPINGS = 10000


def region(name: str, statement: str) -> str:
    return (
        f"void {name}(int n, double *a)\n{{\n"
        "#pragma omp target teams distribute parallel for map(a[0:n])\n"
        f"    for (int i = 0; i < n; i++) {{\n        {statement}\n    }}\n}}\n"
    )


def device_lines(count: int) -> str:
    """Functions of 50 lines, all of which one region calls."""
    functions = range(count // (STATEMENTS_IN_FUNCTION + 3))
    steps = "".join(f"    x = x * a[{k}] + {k};\n" for k in range(STATEMENTS_IN_FUNCTION - 1))
    definitions = "".join(
        f"static double part{index}(double x, double *a)\n{{\n{steps}    return x + {index};\n}}\n"
        for index in functions
    )
    calls = "\n".join(f"a[i] += part{index}(a[i], a);" for index in functions)
    return definitions + region("step", calls)


def regions(count: int) -> str:
    return "".join(region(f"step{index}", f"a[i] = 2 * a[i] + {index};") for index in range(count))


def call_depth(count: int) -> str:
    chain = "".join(
        f"static double level{index + 1}(double x) {{ return level{index}(x * x) + 1; }}\n"
        for index in range(count)
    )
    first = "static double level0(double x) { return x; }\n"
    return first + chain + region("step", f"a[i] = level{count}(a[i]);")


# With the size of a large file of an ordinary program.
SHAPES: dict[str, tuple[Callable[[int], str], int]] = {
    "lines of device code": (device_lines, 2000),
    "regions": (regions, 50),
    "call depth": (call_depth, 50),
}


def measure(command: list[str], folder: Path) -> str:
    """The CPU time of the command and its children, and the peak memory of the largest."""
    with subprocess.Popen(command, cwd=folder) as process:
        _, status, usage = os.wait4(process.pid, 0)
    if status:
        raise SystemExit(f"{command[0]} failed")
    return f"{usage.ru_utime + usage.ru_stime:.2f} s, {usage.ru_maxrss >> 10} MB"


def print_rows(ompicc: str, goal: list[str], factors: tuple[int, ...], folder: Path) -> None:
    for name, (generate, usual) in SHAPES.items():
        cells = []
        for factor in factors:
            (folder / "large.c").write_text(generate(usual * factor), encoding="utf-8")
            command = [ompicc, "--devopt", "--no-prebuild", "-w", *goal, "large.c"]
            cells.append(measure(command, folder))
        print(f"| {name} | {usual:,} |", " | ".join(cells), "|", flush=True)

    subprocess.run([ompicc, "--devs=cpu", "-O2", HERE / "live_mappings.c"], cwd=folder, check=True)
    cells = [measure(["./a.out", str(USUAL_MAPPINGS * factor)], folder) for factor in factors]
    print(f"| live mappings, at run time | {USUAL_MAPPINGS:,} |", " | ".join(cells), "|")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--prefix", type=Path, default=HERE.parent / "install")
    parser.add_argument(
        "--whole", action="store_true", help="include the host compiler's -O2; up to 10 times"
    )
    arguments = parser.parse_args()
    ompicc = str(arguments.prefix.resolve() / "bin" / "ompicc")
    goal = ["-O2", "-c"] if arguments.whole else ["-fsyntax-only"]
    factors = (1, 10) if arguments.whole else (1, 10, 100)

    print("| Input | Usual size |", " | ".join(f"{factor}x" for factor in factors), "|")
    print("|---" * (len(factors) + 2) + "|")
    with tempfile.TemporaryDirectory(prefix="ompicc-benchmark-") as folder:
        print_rows(ompicc, goal, factors, Path(folder))


if __name__ == "__main__":
    main()
