"""Runs random offload programs on a device, and reports those that go wrong by their seeds."""

import argparse
import os
import shlex
import time
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from itertools import count, islice
from pathlib import Path

from .generator import FIRST_CXX_SEED, KINDS, generate, kind_of
from .program import test_file
from .reducer import reduce
from .runner import HOST, Settings, Verdict, judge

ROOT = Path(__file__).resolve().parents[3]


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("--prefix", type=Path, default=ROOT / "install", help="the installation to test")
    add("-m", "--module", default="cpu", choices=["cpu", "opencl", "cuda", HOST])
    add("--seed", type=int, default=0, help="the first seed")
    add("--count", type=int, default=100, help="the number of programs")
    add("--kind", action="append", choices=KINDS, help="only seeds of this kind; may be repeated")
    add("--cxx", action="store_true", help="programs about the objects of C++ instead")
    add("--scale", type=int, default=1, choices=range(1, 17), metavar="1..16", help="of sizes")
    add("-j", "--jobs", type=int, default=len(os.sched_getaffinity(0)))
    add("--batch", type=int, default=20, help="programs in one executable")
    add("--time-limit", type=float, default=float("inf"), help="seconds in which batches start")
    add("--timeout", type=int, default=60, help="seconds for one program")
    add("--flags", type=shlex.split, default=[], help="more options for ompicc")
    add("--reduce", type=float, default=0, metavar="SECONDS", help="time to reduce each failure")
    add("--keep", type=Path, default=Path("fuzz-failures"), help="the folder for failures")
    add("--print", action="store_true", help="print the first program, and run nothing")
    return parser.parse_args()


def batches(options: argparse.Namespace) -> Iterator[list[int]]:
    # The host has no present table to compare with the model.
    kinds = options.kind or [kind for kind in KINDS if (kind, options.module) != ("maps", HOST)]
    first = options.seed % FIRST_CXX_SEED + FIRST_CXX_SEED if options.cxx else options.seed
    wanted = (seed for seed in count(first) if kind_of(seed) in (*kinds, "objects"))
    seeds = islice(wanted, options.count)
    while batch := list(islice(seeds, options.batch)):
        yield batch


def settings_of(options: argparse.Namespace) -> Settings:
    return Settings(options.prefix.resolve(), options.module, options.timeout, options.flags)


def keep(options: argparse.Namespace, seed: int, verdict: Verdict) -> None:
    sample = generate(seed, options.scale)
    if options.reduce:
        check = partial(judge, settings=settings_of(options))
        sample, verdict = reduce(sample, verdict, check, options.reduce)
    path = options.keep / f"{options.module}-{seed}{sample.program.suffix}"
    options.keep.mkdir(parents=True, exist_ok=True)
    comment = f"{verdict.failure}: {verdict.message}"
    path.write_text(test_file(sample.program, comment, verdict.expected))
    print(f"seed {seed} ({kind_of(seed)}): {comment}; see {path}", flush=True)


def run_batch(options: argparse.Namespace, deadline: float, seeds: list[int]) -> list[bool]:
    """Returns whether each program that was run is right."""
    if time.monotonic() > deadline:
        return []
    programs = [generate(seed, options.scale).program for seed in seeds]
    verdicts = judge(programs, settings_of(options))
    for seed, verdict in zip(seeds, verdicts, strict=True):
        if verdict.failure:
            keep(options, seed, verdict)
    return [not verdict.failure for verdict in verdicts]


def main() -> int:
    options = parse_arguments()
    if options.print:
        print(generate(next(batches(options))[0], options.scale).program.text(), end="")
        return 0
    start = time.monotonic()
    with ProcessPoolExecutor(options.jobs) as pool:
        work = partial(run_batch, options, start + options.time_limit)
        results = [each for batch in pool.map(work, batches(options)) for each in batch]
    seconds = time.monotonic() - start
    print(f"{sum(results)} of {len(results)} agree, in {seconds:.0f} s")
    return 0 if results and all(results) else 1
