"""One large loop of a kind that has a schedule of its own, and that random nests seldom hit: scans,
slots from a counter, tallies, passes over rows, products of doubles, and tiles made by hand.

All numbers are small integers, so their sums are exact in any order.
"""

from collections.abc import Callable

from .choices import Choices
from .program import Lines, Program

GRID = "#pragma omp target teams distribute parallel for"
LENGTHS = (300, 0, 1, 255, 4096, 4097, 20011, 65536)
NUMBERS = ("int", "long", "unsigned", "float", "double")

# What an idiom declares and runs, in a program that has `in` and `out` of `size` elements mapped.
Idiom = Callable[[Choices, str], tuple[Lines, Lines]]


def header(c: Choices, name: str, count: str) -> str:
    type = c.pick(["int", "long"])
    upwards = f"{name} = 0; {name} < {count}; {name}++"
    downwards = f"{name} = {count} - 1; {name} >= 0; {name}--"
    odd = f"{name} = 1; {name} < {count}; {name} += 2"
    return f"for ({type} {c.weighted({upwards: 4, downwards: 1, odd: 1})}) {{"


def scan(c: Choices, type: str) -> tuple[Lines, Lines]:
    updates = {"+": "a += in[i];", "max": "a = in[i] + i % 977 > a ? in[i] + i % 977 : a;"}
    if type not in ("float", "double"):
        updates |= {"^": "a ^= in[i] * i;", "min": "if (in[i] < a) a = in[i];"}
    operator = c.pick(list(updates))
    inputs = [updates[operator], "kept += in[i] > 0;"]
    is_exclusive = c.chance(0.5)
    compacts = is_exclusive and c.chance(0.4)
    outputs = ["if (in[i] > 0) out[kept] = a;" if compacts else "out[i] = a + kept % 5;"]
    first, second = (outputs, inputs) if is_exclusive else (inputs, outputs)
    clauses = f"reduction(inscan, {operator} : a) reduction(inscan, + : kept)"
    region = [
        "#pragma omp target map(tofrom : a, kept)",
        f"#pragma omp parallel for {clauses}",
        header(c, "i", "size"),
        *first,
        f"#pragma omp scan {'exclusive' if is_exclusive else 'inclusive'}(a, kept)",
        *second,
        "}",
        'SHOW("a", &a, 1);',
    ]
    return [f"{type} a = {c.between(0, 2)};", "int kept = 0;"], region


def slots(c: Choices, type: str) -> tuple[Lines, Lines]:
    """Which iteration gets which slot is free, so only sums over the slots are shown."""
    amount = c.pick(["1", "2", "i % 3"])
    captures = [f"{{ slot = next; next += {amount}; }}"]
    captures += ["slot = next++;"] * (amount == "1")
    stores_first = ["out[i] += 1;"] * c.chance(0.2)
    region = [
        "long *owner = calloc(2 * size + 9, sizeof *owner), total = 0;",
        f"{GRID} map(tofrom : next, owner[0:2 * size + 9])",
        header(c, "i", "size"),
        *stores_first,
        f"if ({c.pick(['in[i] > 0', 'i % 1000 == 7', '1'])}) {{",
        "long slot;",
        "#pragma omp atomic capture",
        c.pick(captures),
        f"for (int k = 0; k < {amount}; k++) owner[slot + k] += i + 1;",
        "}",
        "}",
        "for (long at = 0; at < next; at++) total += owner[at] * (owner[at] % 101);",
        'SHOW("total", &total, 1);',
        'SHOW("next", &next, 1);',
        "free(owner);",
    ]
    return [f"{'long' if type == 'double' else 'int'} next = {c.between(0, 5)};"], region


def tally(c: Choices, type: str) -> tuple[Lines, Lines]:
    bins, shift = c.pick([7, 1, 100, 1000, 9000]), c.pick([0, 0, 3])
    second = c.pick(["more", "more", "shifted", "bins"])
    region = [
        f"{GRID} map(tofrom : bins[0:{bins + shift}], more[0:{bins + shift}])",
        header(c, "i", "size"),
        "#pragma omp atomic",
        f"shifted[i * 7 % {bins} - {shift}] {c.pick(['+=', '-='])} in[i];",
        "if (in[i] > 1) {",
        "#pragma omp atomic",
        f"{second}[i / 3 % {bins}]++;",
        "}",
        "}",
        *(f'SHOW("{name}", {name}, {bins + shift});' for name in ("bins", "more")),
        "free(bins);",
        "free(more);",
    ]
    room = f"calloc({bins + shift}, sizeof({type}))"
    return [f"{type} *bins = {room}, *more = {room}, *shifted = bins + {shift};"], region


def row_pass(c: Choices, at: str) -> Lines:
    test = c.pick([">", ">=", "<", "<="])
    body = c.pick(
        [
            [f"sum {c.pick(['+=', '-='])} in[{at}] * in[j];"],
            [f"best = in[{at}] > best ? in[{at}] : best;"],
            [f"if (in[{at}] {test} best) {{", f"best = in[{at}];", "where = j;", "}"],
            [f"out[{at}] = in[{at}] + best;", f"sum += out[{at}];"],
            [f"out[{at}] += where % 3;"],
            [f"sum += in[{at}];", f"out[{at}] = sum;"],
        ]
    )
    skips = ["if (j % 5 == i % 7) continue;"] * c.chance(0.2)
    return [header(c, "j", "length"), *skips, *body, "}"]


def rows(c: Choices, type: str) -> tuple[Lines, Lines]:
    at = c.weighted({"i * width + j": 3, "j * height + i": 1})
    length = c.weighted({"width": 2, "i * 37 % (width + 1)": 1})
    region = [
        f"{GRID} map(tofrom : result[0:height + 1])",
        header(c, "i", "height"),
        f"int length = {length}, where = -1;",
        f"{type} sum = 1, best = 0;",
        *(line for each in c.several(3, 0.4, least=1) for line in row_pass(each, at)),
        "result[i] = (long)sum + (long)best + where;",
        "}",
        'SHOW("result", result, height);',
        "free(result);",
    ]
    return [
        f"int width = opaque({c.pick([40, 17, 300, 1031, 4100, 9])}), height = size / width;",
        "long *result = calloc(height + 1, sizeof *result);",
    ], region


def product(c: Choices, _type: str) -> tuple[Lines, Lines]:
    left, right = c.pick(["i * n + k", "k * n + i"]), c.pick(["k * n + j", "j * n + k"])
    factors = c.shuffled([f"({c.pick(['', '2.0 * '])}(double)in[{left}])", f"in[{right}]"])
    region = [
        GRID,
        "for (int i = 0; i < n; i++) {",
        f"for (int j = {c.pick(['0', '0', 'i'])}; j < n; j++) {{",
        "double sum = j;",
        f"for (int k = 0; k < depth; k++) sum {c.pick(['+=', '-='])} {' * '.join(factors)};",
        "out[i * n + j] = (long)sum % 1000;",
        "}",
        "}",
    ]
    return [
        "int n = 0;",
        "while ((n + 1L) * (n + 1) <= size) n++;",
        f"int depth = n < 99 ? n : {c.pick([8, 33, 99])};",
    ], region


def ragged(c: Choices, _type: str) -> tuple[Lines, Lines]:
    """Very many short rows, and a few long ones."""
    first = c.pick(["i", "i / 2", "0"])
    term = c.pick(["in[j % size] * scale", "in[(i + j) % size]", "in[j % size] * j"])
    skips = ["if (j % 5 == i % 7) continue;"] * c.chance(0.3)
    region = [
        GRID,
        header(c, "i", "size"),
        f"int length = i % {c.pick([1009, 50021])} == 3 ? {c.pick([300, 33, 1500])} : in[i] != 0;",
        "double sum = 1, scale = i % 3;",
        f"for (int j = {first}; j < {first} + length + i % 4; j += {c.pick([1, 1, 2])}) {{",
        *skips,
        f"sum {c.pick(['+=', '-='])} {term};",
        "}",
        "out[i] = ((long)sum % 1000 + 1000) % 1000;",
        "}",
    ]
    return [], region


def tile_loop(c: Choices, name: str) -> Lines:
    start, end = f"{name}t", f"{name}t + tile"
    loop = f"for (int {name} = {start}; {name} < {{}}; {name}++) {{{{"
    spellings: dict[tuple[str, ...], int] = {
        (loop.format(f"({end} < n ? {end} : n)"),): 3,
        (loop.format(f"{end} && {name} < n"),): 2,
        (loop.format(f"{start} + (n - {start} > tile ? tile : n - {start})"),): 1,
        (f"int {name}e = {end};", f"if ({name}e > n) {name}e = n;", loop.format(f"{name}e")): 2,
        (loop.format(f"({end} - 1 < n ? {end} - 1 : n)"),): 1,
    }
    return list(c.weighted(spellings))


def tiled(c: Choices, _type: str) -> tuple[Lines, Lines]:
    """Each team has its own rows, so any dependence within them is allowed."""
    names = ["i", "j", *["k"] * c.chance(0.5)]
    updates = [
        f"out[i * n + j] += in[j * n + {names[-1]}];",
        f"out[i * n + j] = ((long)out[i * n + j] * 3 + {names[-1]} + 100) % 101;",
        "out[i * n + j] += j - jt;",
        "out[i * n + j] = ((long)out[i * n + (j ? j - 1 : 0)] + 1) % 50;",
        "out[it * n + j] = ((long)out[it * n + j] * 2 + i) % 97;",
    ]
    outer = ["i", *c.shuffled(names[1:])]
    region = [
        GRID,
        *(f"for (int {name}t = 0; {name}t < n; {name}t += tile) {{" for name in outer),
        *(line for name in c.shuffled(names) for line in tile_loop(c, name)),
        c.pick(updates),
        *["}"] * (2 * len(names)),
    ]
    tile = c.pick(["16", "opaque(16)", "opaque(7)", "1", "opaque(500)"])
    return [
        "int n = 0;",
        "while ((n + 1L) * (n + 1) <= size && n < 150) n++;",
        f"const int tile = {tile};",
    ], region


def generate(c: Choices, scale: int) -> Program:
    idioms: list[Idiom] = [scan, slots, tally, rows, rows, product, ragged, tiled]
    idiom = c.pick(idioms)
    type = c.pick(["int", "float", "double"] if idiom is product else NUMBERS)
    size = c.pick(LENGTHS) * c.pick([1, scale * scale // 2 or 1])
    declarations, region = idiom(c.branch(), type)
    body = [
        f"long size = opaque({size});",
        f"{type} *in = malloc((size + 1) * sizeof *in), *out = calloc(size + 1, sizeof *out);",
        f"FILL({type}, in, size + 1, {c.between(0, 9)})",
        *declarations,
        "#pragma omp target data map(to : in[0:size + 1]) map(tofrom : out[0:size + 1])",
        "{",
        *region,
        "}",
        'SHOW("out", out, size);',
        "free(in);",
        "free(out);",
    ]
    return Program([], body, is_long=size > LENGTHS[-1])
