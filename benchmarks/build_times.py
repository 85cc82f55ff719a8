#!/usr/bin/env python3
"""Times the compiler itself: against gcc on a workload and on stencils, and with parallel jobs."""

import argparse
import os
import resource
import statistics
import subprocess
import tempfile
import time
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

HERE = Path(__file__).resolve().parent
REGIONS = 40
STENCILS = 30
JOBS = (1, 2, 4)


class Seconds(NamedTuple):
    wall: float
    processor: float


def many_regions() -> str:
    functions = [
        f"void step{index}(int n, double *a)\n{{\n"
        "#pragma omp target teams distribute parallel for map(tofrom: a[0:n])\n"
        f"    for (int i = 0; i < n; i++)\n        a[i] = sin(a[i]) + {index};\n}}\n"
        for index in range(REGIONS)
    ]
    return "\n".join(["#include <math.h>\n", *functions])


def stencil(index: int) -> str:
    """A step of a wave solver. Rank, radius and type vary, and every third loops over its taps."""
    rank, radius, real = 2 + index % 2, 1 + index // 2 % 4, ("float", "double")[index // 8 % 2]
    strides = ["nj * nk", "nk", "1"] if rank == 3 else ["nj", "1"]
    axes = "ijk"[:rank]

    def taps(distance: int | str) -> str:
        return "".join(
            f" + w[{distance}] * (now[at + {distance} * {step}] + now[at - {distance} * {step}])"
            for step in strides
        )

    if index % 3 == 2:
        rest = f"for (int r = 1; r <= order; r++) sum = sum{taps('r')};"
    else:
        rest = f"sum = sum{''.join(taps(distance + 1) for distance in range(radius))};"
    loops = " ".join(f"for (int {i} = {radius}; {i} < n{i} - {radius}; {i}++)" for i in axes)
    return f"""
void step{index}(int ni, int nj, int nk, int order, {real} *next, const {real} *now,
    const {real} *before, const {real} *speed, const {real} *w)
{{
#pragma omp target teams distribute parallel for collapse({rank})
    {loops} {{
        int at = {" + ".join(f"{i} * {step}" for i, step in zip(axes, strides, strict=True))};
        {real} sum = w[0] * now[at];
        {rest}
        next[at] = 2 * now[at] - before[at] + speed[at] * speed[at] * sum / {index + 3};
    }}
}}
"""


def processor_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def seconds(command: Sequence[str], rounds: int) -> Seconds:
    """Each round starts with empty caches, ours and the vendors'."""
    wall, processor = [], []
    for _ in range(rounds):
        with tempfile.TemporaryDirectory(prefix="ompicc-benchmark-") as folder:
            caches = ("OMPICC_CACHE_DIR", "POCL_CACHE_DIR", "CUDA_CACHE_PATH")
            environment = {**os.environ, **{name: f"{folder}/{name}" for name in caches}}
            start, used = time.perf_counter(), processor_seconds()
            subprocess.run(command, cwd=folder, env=environment, check=True)
            wall.append(time.perf_counter() - start)
            processor.append(processor_seconds() - used)
    return Seconds(statistics.median(wall), statistics.median(processor))


def compare(name: str, ompicc: Sequence[str], arguments: Sequence[str], rounds: int) -> None:
    gcc = seconds(["gcc", "-fopenmp", "-foffload=disable", *arguments], rounds)
    ours = seconds([*ompicc, *arguments], rounds)
    print(
        f"{name}: gcc {gcc.wall:.3f} s, ompicc {ours.wall:.3f} s, ratio {ours.wall / gcc.wall:.2f};"
        f" in processor time {ours.processor / gcc.processor:.2f}",
        flush=True,
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--prefix", type=Path, default=HERE.parent / "install")
    ompicc = str(parser.parse_args().prefix.resolve() / "bin" / "ompicc")

    workload = ["-O2", "-c", str(HERE / "workloads" / "cg.c")]
    compare("cg.c", [ompicc, "--devs=opencl"], workload, rounds=9)

    with tempfile.TemporaryDirectory(prefix="ompicc-benchmark-") as folder:
        source = Path(folder) / "regions.c"
        source.write_text("".join(map(stencil, range(STENCILS))), encoding="utf-8")
        compare(f"{STENCILS} stencils", [ompicc], ["-O3", "-c", str(source)], rounds=3)

        source.write_text(many_regions(), encoding="utf-8")
        for jobs in JOBS:
            command = [ompicc, "--devs=all", "--devopt", f"-j{jobs}", "-O2", "-c", str(source)]
            wall = seconds(command, rounds=1).wall
            print(f"{REGIONS} regions, -j{jobs}: {wall:.1f} s", flush=True)


if __name__ == "__main__":
    main()
