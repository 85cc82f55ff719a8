"""Checks one property of the assembly that clang has made of a kernel for an AMD GPU.

Usage: amd_isa.py critical|turns|fence|registers FILE
"""

import re
import sys
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

STORE = r"(flat|global)_store"
LOAD = r"(flat|global)_load"
ACQUIRE = r"(flat|global)_atomic_cmpswap"
INVALIDATE = r"buffer_(wbinvl1|gl1_inv)"


@dataclass
class Instruction:
    text: str
    loop: str | None  # The header of the innermost loop that holds it.


@dataclass
class Kernel:
    text: str
    instructions: list[Instruction]
    outer_loops: dict[str, str]

    def find(self, pattern: str) -> list[int]:
        return [i for i, each in enumerate(self.instructions) if re.match(pattern, each.text)]

    def loops_of(self, pattern: str) -> set[str | None]:
        return {self.instructions[i].loop for i in self.find(pattern)}


def read_kernel(path: Path) -> Kernel:
    """LLVM says in comments after each block's label which loop it is in."""
    kernel = Kernel(path.read_text(encoding="utf-8"), [], {})
    label, loop = "", None
    for line in kernel.text.splitlines():
        if block := re.match(r"\.L(BB\w+):|; %bb", line):
            label, loop = block[1], None
        if member := re.search(r"in Loop: Header=(\w+)", line):
            loop = member[1]
        elif "Loop Header" in line:
            loop = label
        elif outer := re.search(r"Parent Loop (\w+)", line):
            kernel.outer_loops[label] = outer[1]
        elif re.match(r"\t[a-z]", line):
            kernel.instructions.append(Instruction(line.strip(), loop))
    return kernel


def releases_inside_its_loop(kernel: Kernel) -> bool:
    loops = kernel.loops_of(ACQUIRE)
    return len(loops) == 1 and None not in loops and kernel.loops_of(STORE) == loops


def releases_inside_its_turn(kernel: Kernel) -> bool:
    turns = {kernel.outer_loops.get(loop or "") for loop in kernel.loops_of(ACQUIRE)}
    return len(turns) == 1 and None not in turns and kernel.loops_of(STORE) == turns


def reads_after_invalidating(kernel: Kernel) -> bool:
    """A team's total is stored before it counts itself, and the others' are read afresh."""
    (count,) = kernel.find(r"(flat|global)_atomic_add")
    store = max(i for i in kernel.find(STORE) if i < count)
    load = min(i for i in kernel.find(LOAD) if i > count)
    waits = kernel.find(r"s_waitcnt.*vmcnt\(0\)|s_waitcnt_vscnt")
    return any(store < i < count for i in waits) and any(
        count < i < load for i in kernel.find(INVALIDATE)
    )


def stays_in_registers(kernel: Kernel) -> bool:
    return re.findall(r"\.private_segment_fixed_size: (\d+)", kernel.text) == ["0"]


CHECKS: dict[str, Callable[[Kernel], bool]] = {
    "critical": releases_inside_its_loop,
    "turns": releases_inside_its_turn,
    "fence": reads_after_invalidating,
    "registers": stays_in_registers,
}

if __name__ == "__main__":
    check = CHECKS[sys.argv[1]]
    if not check(read_kernel(Path(sys.argv[2]))):
        sys.exit(f"{sys.argv[2]}: not so: {check.__name__.replace('_', ' ')}")
