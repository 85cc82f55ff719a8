#!/usr/bin/env python3
"""Times the compiler itself: against gcc on one workload, and with parallel jobs on 40 regions."""

import argparse
import os
import statistics
import subprocess
import tempfile
import time
from collections.abc import Sequence
from pathlib import Path

HERE = Path(__file__).resolve().parent
REGIONS = 40
JOBS = (1, 2, 4)


def many_regions() -> str:
    functions = [
        f"void step{index}(int n, double *a)\n{{\n"
        "#pragma omp target teams distribute parallel for map(tofrom: a[0:n])\n"
        f"    for (int i = 0; i < n; i++)\n        a[i] = sin(a[i]) + {index};\n}}\n"
        for index in range(REGIONS)
    ]
    return "\n".join(["#include <math.h>\n", *functions])


def seconds(command: Sequence[str], rounds: int) -> float:
    """Each round starts with empty caches, ours and the vendors'."""
    times = []
    for _ in range(rounds):
        with tempfile.TemporaryDirectory(prefix="ompicc-benchmark-") as folder:
            caches = ("OMPICC_CACHE_DIR", "POCL_CACHE_DIR", "CUDA_CACHE_PATH")
            environment = {**os.environ, **{name: f"{folder}/{name}" for name in caches}}
            start = time.perf_counter()
            subprocess.run(command, cwd=folder, env=environment, check=True)
            times.append(time.perf_counter() - start)
    return statistics.median(times)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--prefix", type=Path, default=HERE.parent / "install")
    ompicc = str(parser.parse_args().prefix.resolve() / "bin" / "ompicc")

    workload = ["-O2", "-c", str(HERE / "workloads" / "cg.c")]
    gcc = seconds(["gcc", "-fopenmp", "-foffload=disable", *workload], rounds=9)
    ours = seconds([ompicc, "--devs=opencl", "--devopt", "--no-prebuild", *workload], rounds=9)
    print(f"cg.c: gcc {gcc:.3f} s, ompicc {ours:.3f} s, ratio {ours / gcc:.2f}")

    with tempfile.TemporaryDirectory(prefix="ompicc-benchmark-") as folder:
        source = Path(folder) / "regions.c"
        source.write_text(many_regions(), encoding="utf-8")
        for jobs in JOBS:
            command = [ompicc, "--devs=all", "--devopt", f"-j{jobs}", "-O2", "-c", str(source)]
            print(f"{REGIONS} regions, -j{jobs}: {seconds(command, rounds=1):.1f} s", flush=True)


if __name__ == "__main__":
    main()
