#!/usr/bin/env python3
"""Measures what ompicc costs besides its kernels, through each module.

Start-up is the time from starting a program to its first result, with kernels cached, against the
same program on the vendor's API. Device memory is what NVIDIA's driver reports beyond an empty
context, so nothing else may be using the GPU.
"""

import argparse
import os
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

HERE = Path(__file__).resolve().parent
SOURCES = HERE / "overheads"
MEGABYTE = 1e6


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("-m", "--module", action="append", choices=["cuda", "opencl"], help="default: both")
    add("--prefix", type=Path, default=HERE.parent / "install", help="where ompicc is installed")
    add("--starts", type=int, default=9, help="of each program (default: %(default)s)")
    add("--launches", type=int, default=1_000_000, help="(default: %(default)s)")
    return parser.parse_args()


def run(folder: str, *command: str | Path) -> str:
    environment = {**os.environ, "OMP_TARGET_OFFLOAD": "mandatory"}
    return subprocess.check_output(command, cwd=folder, env=environment, text=True)


def readings(folder: str, *command: str) -> dict[str, float]:
    return {
        name: float(value) for name, value in map(str.split, run(folder, *command).splitlines())
    }


def build(folder: str, module: str, prefix: Path) -> None:
    if module == "cuda":
        run(folder, "nvcc", "-cubin", "-arch=native", SOURCES / "twice.cu")
        run(folder, "nvcc", "-cudart=none", SOURCES / "first_cuda.c", "-lcuda", "-o", "vendor")
    else:
        run(folder, "cc", SOURCES / "first_opencl.c", "-lOpenCL", "-o", "vendor")
    ompicc = prefix.resolve() / "bin" / "ompicc"
    for name in ("first_openmp", "memory"):
        run(folder, ompicc, "-O2", f"--devs={module}", SOURCES / f"{name}.c", "-o", name)


def time_to_result(folder: str, program: str) -> float:
    start = time.monotonic()
    return readings(folder, program)["result"] - start


def report_start(folder: str, starts: int) -> None:
    # The two take turns, and the first two rounds fill the caches.
    rounds = [
        (time_to_result(folder, "./first_openmp"), time_to_result(folder, "./vendor"))
        for _ in range(2 + starts)
    ]
    ours, vendors = (statistics.median(times) for times in zip(*rounds[2:], strict=True))
    print(f"  first result after {ours * 1e3:.1f} ms, against {vendors * 1e3:.1f} ms", end="")
    print(f" on the vendor's API: ratio {ours / vendors:.2f}")


def report_memory(folder: str, launches: int) -> None:
    seen = readings(folder, "./vendor", "memory") | readings(folder, "./memory", str(launches))
    if "used" in seen:
        used, mapped = (seen["used"] - seen["empty"]) / MEGABYTE, seen["mapped"] / MEGABYTE
        print(f"  {used:.0f} MB of device memory for {mapped:.0f} MB mapped", end="")
        print(f": ratio {used / mapped:.3f}")
    for side in ("host", "device"):
        if f"{side}_late" in seen:
            growth = (seen[f"{side}_late"] - seen[f"{side}_early"]) / MEGABYTE
            print(f"  {side} memory grew by {growth:.2f} MB over {launches} launches")


def main() -> int:
    arguments = parse_arguments()
    for module in arguments.module or ["cuda", "opencl"]:
        print(f"{module}:", flush=True)
        with tempfile.TemporaryDirectory(prefix="ompicc-benchmark-") as folder:
            try:
                build(folder, module, arguments.prefix)
                report_start(folder, arguments.starts)
                report_memory(folder, arguments.launches)
            except (OSError, subprocess.CalledProcessError) as error:
                print(error, file=sys.stderr)
                return 1
    return 0


if __name__ == "__main__":
    sys.exit(main())
