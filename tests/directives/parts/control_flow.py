"""Writes a random C program whose teams branch, loop and leave early around parallel regions.

Each kernel is written twice, with its directives and without, and the program compares the two.
No result depends on the number of teams or threads, and all arithmetic is unsigned.
"""

import argparse
import random
from collections.abc import Callable
from dataclasses import dataclass, replace

SCALARS = ("a", "b", "c")
PRELUDE = """\
#include <omp.h>
#include <stdio.h>
#include <string.h>

enum { ROWS = 5, WIDTH = 37 };
typedef unsigned Row[WIDTH];

static int differs(const char *name, void (*device)(Row *, int), void (*host)(Row *, int))
{
    Row got[ROWS], want[ROWS];
    for (int cell = 0; cell < ROWS * WIDTH; cell++)
        got[cell / WIDTH][cell % WIDTH] = cell * 2654435761u >> 7;
    memcpy(want, got, sizeof got);
    device(got, ROWS);
    host(want, ROWS);
    return memcmp(got, want, sizeof got) != 0 && printf("%s differs\\n", name);
}
"""
LOCALS = "unsigned a = row[0], b = row[1] + 1, c = 7, tile[WIDTH] = {0};"
RESULTS = "row[2] += a; row[3] += b; row[4] += c + tile[5];"

Lines = list[str]


@dataclass(frozen=True)
class Place:
    """What may be written at a point of the program."""

    depth: int
    exits: tuple[str, ...] = ()
    in_parallel: bool = False
    callee: str = ""

    def inside(self, *exits: str) -> "Place":
        return replace(self, depth=self.depth - 1, exits=(*self.exits, *exits))


class Generator:
    def __init__(self, seed: int) -> None:
        self.random = random.Random(seed)
        self.names = 0

    def fresh(self, stem: str) -> str:
        self.names += 1
        return f"{stem}{self.names}"

    def value(self, *operands: str) -> str:
        pick = self.random.choice
        operator = pick(("+", "-", "^", "* 3u +"))
        return f"(({pick(operands)} {operator} {pick(operands)}) + {self.random.randrange(99)}u)"

    def uniform(self, place: Place) -> str:
        """A value that all threads of a team agree on. In a parallel region, only the scalars are
        sure not to be changed by a thread that has gone ahead."""
        cells = (f"{array}[{self.random.randrange(9)}]" for array in ("row", "tile"))
        return self.value(*SCALARS, *(() if place.in_parallel else cells))

    def test(self, place: Place) -> str:
        return f"{self.uniform(place)} % {self.random.randint(2, 4)} < 1"

    def block(self, place: Place) -> Lines:
        count = self.random.randint(1, 3)
        return ["{", *(line for _ in range(count) for line in self.statement(place)), "}"]

    def statement(self, place: Place) -> Lines:
        kinds: list[Callable[[Place], Lines]] = [self.assignment, self.shared_loop]
        if place.exits:
            kinds.append(self.leave)
        if place.callee and not place.in_parallel:
            kinds.append(self.call)
        if place.depth > 0:
            kinds += [self.branch, self.branch, self.loop, self.loop, self.switch]
            kinds += [] if place.in_parallel else [self.parallel]
        return self.random.choice(kinds)(place)

    def assignment(self, place: Place) -> Lines:
        cell = f"row[{self.random.randrange(9)}]"
        if not place.in_parallel:
            return [f"{self.random.choice((*SCALARS, cell))} += {self.uniform(place)};"]
        store = f"{cell} += {self.value(*SCALARS, 'tile[3]')};"
        if self.random.random() < 0.5:
            return ["#pragma omp single", store]
        return ["#pragma omp masked", store, "#pragma omp barrier"]

    def shared_loop(self, place: Place) -> Lines:
        schedule = self.random.choice(("", "", " schedule(static, 2)", " schedule(dynamic, 3)"))
        pragma = f"#pragma omp {'' if place.in_parallel else 'parallel '}for{schedule}"
        bound = self.random.choice(("WIDTH", f"(int)({self.value('b', 'c')} % WIDTH)"))
        header = f"for (int i = 0; i < {bound}; i++)"
        if not place.in_parallel and self.random.random() < 0.3:
            return [f"{pragma} reduction(+ : a)", header, "a += row[i] ^ tile[i];"]
        written, read = self.random.sample(("row", "tile"), 2)
        value = self.value(*SCALARS, "i", f"{read}[WIDTH - 1 - i]")
        return [pragma, header, f"if ({value} % 5) {written}[i] += {value};"]

    def parallel(self, place: Place) -> Lines:
        threads = self.random.choice(("", "", " num_threads(3)", " num_threads(1)", " if(a & 1)"))
        return [f"#pragma omp parallel{threads}", *self.block(Place(place.depth - 1, (), True))]

    def call(self, place: Place) -> Lines:
        return [f"c += {place.callee}(row);"]

    def leave(self, place: Place) -> Lines:
        return [f"if ({self.test(place)}) {self.random.choice(place.exits)};"]

    def branch(self, place: Place) -> Lines:
        lines = [f"if ({self.test(place)})", *self.block(place.inside())]
        if self.random.random() < 0.5:
            lines += ["else", *self.block(place.inside())]
        return lines

    def loop(self, place: Place) -> Lines:
        counter, count = self.fresh("k"), f"{self.uniform(place)} % 4"
        body = self.block(place.inside("break", "continue"))
        return self.random.choice(
            (
                [f"for (unsigned {counter} = 0; {counter} < {count}; {counter}++)", *body],
                [f"unsigned {counter} = {count};", f"while ({counter}-- > 0)", *body],
                [f"unsigned {counter} = 0;", "do", *body, f"while (++{counter} < {count});"],
            )
        )

    def switch(self, place: Place) -> Lines:
        lines = [f"switch ({self.uniform(place)} % 3) {{"]
        for label in self.random.sample(("case 0:", "case 1:", "default:"), 2):
            ending = self.random.choice(("break;", "break;", ""))
            lines += [label, *self.block(place.inside("break")), ending]
        return [*lines, "}"]

    def kernel(self, depth: int) -> Lines:
        """A function and its helper, with `@` where their names go."""
        helper = self.block(Place(depth - 1, ("return a",)))
        body = self.block(Place(depth, ("continue",), callee="@_helper"))
        target = "#pragma omp target map(rows[0:count])"
        opening = self.random.choice(
            (
                [target],
                [target, "#pragma omp teams distribute"],
                [target, "#pragma omp teams distribute num_teams(2) thread_limit(8)"],
            )
        )
        return [
            *("static unsigned @_helper(unsigned *row)", "{", LOCALS, *helper, "return b;", "}"),
            *("static void @(Row *rows, int count)", "{", *opening),
            *("for (int r = 0; r < count; r++) {", "unsigned *row = rows[r];", LOCALS),
            *(*body, RESULTS, "}", "}"),
        ]


def program(seeds: range, depth: int) -> str:
    lines = [PRELUDE]
    for seed in seeds:
        kernel = Generator(seed).kernel(depth)
        lines += [line.replace("@", f"device_{seed}") for line in kernel]
        lines += [line.replace("@", f"host_{seed}") for line in kernel if "#pragma" not in line]
    lines += ["int main(void)", "{", "int failures = 0;"]
    lines += ["#pragma omp target map(failures)", "failures = omp_is_initial_device();"]
    lines += [f'failures += differs("seed {n}", device_{n}, host_{n});' for n in seeds]
    return "\n".join([*lines, "return failures != 0;", "}"])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("seed", type=int, help="of the first kernel")
    parser.add_argument("count", type=int, help="of kernels, with consecutive seeds")
    parser.add_argument("--depth", type=int, default=3, help="of nested statements")
    options = parser.parse_args()
    print(program(range(options.seed, options.seed + options.count), options.depth))


if __name__ == "__main__":
    main()
