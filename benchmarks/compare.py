"""Builds the workloads with ompicc and with a yardstick, runs them in turn, and prints the ratios.

On a GPU the yardstick is the same algorithm in hand-written CUDA, or for the suite `loops` the
vendor's libraries. On a CPU it is the same source, compiled by gcc for the host. A time counts
only if the program checked its result and found it right.
"""

import argparse
import json
import math
import os
import re
import shlex
import statistics
import subprocess
import sys
import tempfile
from collections.abc import Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

HERE = Path(__file__).resolve().parent
FLAT = {"triad", "dot", "jacobi", "heat3d", "gemm", "nbody", "scatter", "cg", "transfer"}
TIMEOUT = 300

Times = dict[str, float]


@dataclass(frozen=True)
class Program:
    column: str
    build: Sequence[str]  # All but the output.
    name: str
    verdicts: Sequence[str] = ("ok",)


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("device", choices=["gpu", "cpu"], help="which yardstick and which sizes")
    add("names", nargs="*", metavar="WORKLOAD", help="default: all")
    add("-m", "--module", action="append", choices=["cuda", "opencl", "cpu"])
    add("--suite", type=Path, default=HERE / "workloads", help="a folder of workloads")
    add("--prefix", type=Path, default=HERE.parent / "install", help="where ompicc is installed")
    add("--flags", default="-O3", help="for ompicc (default: %(default)s)")
    add("--rounds", type=int, default=1, help="run everything this often, and take the median")
    add("--json", type=Path, metavar="FILE", help="also write the times, in seconds")
    return parser.parse_args()


def list_programs(arguments: argparse.Namespace, sources: Sequence[Path]) -> list[Program]:
    """The yardstick comes first."""
    headers = f"-I{HERE / 'workloads'}"
    if arguments.device == "gpu":
        nvcc = ["nvcc", "-O3", "-arch=native", "-Xcompiler", "-fopenmp", headers]
        nvcc += [*map(str, arguments.suite.glob("*.cu")), "-lcublas", "-lcusparse"]
        programs = [Program("CUDA", nvcc, "all")]
        modules = arguments.module or ["cuda", "opencl"]
    else:
        # A workload that finds itself on the host says so in place of its verdict.
        gcc = ["gcc", "-O3", "-fopenmp", "-foffload=disable", headers]
        programs = [Program("gcc", [*gcc, str(s), "-lm"], s.stem, ["ON-HOST"]) for s in sources]
        modules = arguments.module or ["cpu", "opencl"]
    ompicc = [str(arguments.prefix.resolve() / "bin" / "ompicc"), *shlex.split(arguments.flags)]
    ompicc += [headers, "-fopenacc"]
    return programs + [
        Program(module, [*ompicc, f"--devs={module}", str(source), "-lm"], source.stem)
        for module in modules
        for source in sources
    ]


def output_of(command: Sequence[str]) -> str | None:
    """Returns None, having said why, if the command did not finish."""
    try:
        done = subprocess.run(
            command, capture_output=True, text=True, errors="replace", timeout=TIMEOUT, check=False
        )
    except (OSError, subprocess.TimeoutExpired) as error:
        print(error, file=sys.stderr)
        return None
    sys.stderr.write(done.stderr)
    return done.stdout


def build(program: Program, folder: Path) -> Path | None:
    executable = folder / f"{program.name}.{program.column}"
    output_of([*program.build, "-o", str(executable)])
    return executable if executable.exists() else None


def measure(program: Program, executable: Path, size: Sequence[str]) -> Times:
    times = {}
    output = output_of([str(executable), *size]) or ""
    for name, seconds, verdict in re.findall(r"^(\w+) (\S+) (\S+)$", output, re.MULTILINE):
        if verdict in program.verdicts:
            times[name] = float(seconds)
        else:
            print(f"{name} through {program.column}: {verdict}", file=sys.stderr)
    return times


def measure_all(programs: Sequence[Program], size: Sequence[str], rounds: int) -> dict[str, Times]:
    samples: dict[str, dict[str, list[float]]] = {program.column: {} for program in programs}
    with tempfile.TemporaryDirectory(prefix="ompicc-benchmark-") as folder:
        with ThreadPoolExecutor(len(os.sched_getaffinity(0))) as pool:
            executables = list(pool.map(lambda program: build(program, Path(folder)), programs))
        for _ in range(rounds):
            for program, executable in zip(programs, executables, strict=True):
                times = measure(program, executable, size) if executable else {}
                for name, seconds in times.items():
                    samples[program.column].setdefault(name, []).append(seconds)
    return {
        column: {name: statistics.median(all_) for name, all_ in by_name.items()}
        for column, by_name in samples.items()
    }


def print_table(names: Sequence[str], columns: Mapping[str, Times]) -> None:
    (yardstick, base), *modules = columns.items()

    def milliseconds(times: Times, name: str) -> str:
        return f"{times[name] * 1e3:.3f}" if name in times else "failed"

    def mean_ratio(times: Times, among: Sequence[str]) -> str:
        if not all(name in times and name in base for name in among):
            return "-"
        return f"{statistics.geometric_mean([times[name] / base[name] for name in among]):.2f}"

    def slowest(times: Times) -> list[str]:
        return [max(names, key=lambda name: times.get(name, math.inf) / base.get(name, 1))]

    def print_row(label: str, first: str, pairs: Sequence[tuple[str, str]]) -> None:
        print(f"{label:<24}{first:>12}", *(f"{time:>12}{ratio:>7}" for time, ratio in pairs))

    print_row("workload", f"{yardstick} ms", [(f"{module} ms", "ratio") for module, _ in modules])
    for name in names:
        pairs = [(milliseconds(times, name), mean_ratio(times, [name])) for _, times in modules]
        print_row(name, milliseconds(base, name), pairs)
    flat = [name for name in names if name in FLAT]
    for label, among in (("geometric mean", names), ("of the flat workloads", flat)):
        if among:
            print_row(label, "", [("", mean_ratio(times, among)) for _, times in modules])
    print_row("worst", "", [("", mean_ratio(times, slowest(times))) for _, times in modules])


def main() -> int:
    arguments = parse_arguments()
    on_cpu = arguments.device == "cpu"
    available = sorted(source.stem for source in arguments.suite.glob("*.c"))
    # The host copies nothing, so there a transfer has no yardstick.
    names = arguments.names or [name for name in available if not on_cpu or name != "transfer"]
    if unknown := set(names) - set(available):
        sys.exit(f"no workload {', '.join(sorted(unknown))}; there are: {', '.join(available)}")

    programs = list_programs(arguments, [arguments.suite / f"{name}.c" for name in names])
    columns = measure_all(programs, ["small"] if on_cpu else [], arguments.rounds)
    print_table(names, columns)
    if arguments.json:
        arguments.json.write_text(json.dumps(columns, indent=2) + "\n", encoding="utf-8")
    return 0 if all(name in times for name in names for times in columns.values()) else 1
