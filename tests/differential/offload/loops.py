"""Loops in many spellings. However it is written, a loop's counter stays within one `Size`."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from .accesses import grouped, plus, read_changing
from .choices import Choices
from .program import Lines
from .scope import MOST_SERIAL_TRIPS, Counter, Scope, SerialLoop, Size, Storage
from .values import condition

Body = Callable[[Choices, Scope], Lines]


@dataclass(frozen=True)
class Range:
    low: str
    high: str
    below: int = 0
    above: int = 0
    may_cross: bool = False  # `low` may be greater than `high`.
    loads: tuple[Storage, ...] = ()


@dataclass(frozen=True)
class Header:
    type: str
    name: str
    start: str
    test: str
    advance: str
    counter: Counter
    first: str  # The counter's first value, and its step.
    step: int


def choose_size(c: Choices, scope: Scope, is_shared: bool, is_spread: bool) -> Size:
    """`is_spread`: enough threads share the loop that it may be long."""
    most = scope.unit.most_trips // scope.trips
    if is_shared:
        most = min(most, scope.unit.most_elements // scope.shared_trips)
    if not is_spread:
        most = min(most, MOST_SERIAL_TRIPS // scope.serial_trips)
    sizes = {size: 1.0 if size.value <= most else 0 for size in scope.unit.sizes}
    # Only a long loop is sure to be spread over many teams.
    if is_shared and not scope.counters:
        sizes = {size: odds * (3 if size.value > 250 else 1) for size, odds in sizes.items()}
    sizes[Size("1", 1)] = 0.01
    return c.weighted(sizes)


def repeated(scope: Scope, size: Size, is_shared: bool, is_spread: bool) -> Scope:
    return replace(
        scope,
        trips=scope.trips * size.value,
        shared_trips=scope.shared_trips * (size.value if is_shared else 1),
        serial_trips=scope.serial_trips * (1 if is_spread else size.value),
    )


def triangular_range(c: Choices, outer: Counter, size: Size) -> Range:
    return c.pick(
        [
            Range("0", f"{outer.as_int} + 1"),
            Range("0", outer.as_int, above=1),
            Range(outer.as_int, size.text),
            Range(f"{outer.as_int} + 1", size.text, below=1),
        ]
    )


def choose_range(c: Choices, scope: Scope, size: Size, may_load: bool) -> Range:
    outer = [each for each in scope.counters if each.size.value <= size.value]
    twists = scope.twists
    form = c.weighted(
        {
            "whole": 1,
            "interior": 0.1 + twists / 2,
            "triangular": twists * bool(outer),
            "empty": twists / 4,
            "loaded": twists * may_load / 2,
        }
    )
    if form == "interior":
        below, above = c.between(0, 1), c.between(0, 1)
        return Range(str(below), plus(size.text, -above), below, above, may_cross=True)
    if form == "triangular":
        return triangular_range(c, c.pick(outer[::-1]), size)
    if form == "empty":
        return Range(c.pick(["0", size.text]), "none", may_cross=True)
    if form == "loaded":
        # The loop may change what it loads here.
        load = read_changing(c.branch(), replace(scope, loop=None))
        high = f"(int)((unsigned)(long){load.text} % ({size.text} + 1))"
        return Range("0", high, may_cross=True, loads=(load.storage,))
    return Range("0", size.text)


def choose_header(c: Choices, scope: Scope, size: Size, span: Range, vary: float) -> Header:
    # gcc rejects an unsigned variable that is compared with a constant zero.
    may_be_unsigned = size.value > 1
    type = c.weighted(
        {
            "int": 1,
            "long": vary,
            "unsigned": vary * may_be_unsigned,
            "size_t": vary * may_be_unsigned,
            "short": vary / 2 * (size.value < 32000),
            "unsigned char": vary / 2 * (size.value < 250) * may_be_unsigned,
        }
    )
    name = scope.unit.name("i", type)
    stride = c.between(2, 3) if c.chance(vary / 3) else 1
    is_down, base = c.chance(vary / 2), int(c.chance(vary / 2))
    if is_down and type in ("unsigned", "size_t", "unsigned char"):
        base = stride
    low, high = plus(span.low, base), plus(span.high, base)
    if is_down:
        start, first = plus(span.high, base - 1), plus(span.high, -1)
        test = c.pick([f"{name} >= {low}", f"{name} > {plus(span.low, base - 1)}"])
    else:
        start, first = low, span.low
        tests = {f"{name} < {high}": 1, f"{high} > {name}": vary / 2}
        tests[f"{name} <= {plus(span.high, base - 1)}"] = 2 if base else vary * (type == "int")
        tests[f"{name} != {high}"] = vary / 2 * (stride == 1 and not span.may_cross)
        test = c.weighted(tests)
    sign = "-" if is_down else "+"
    advance = f"{name}{sign * 2}" if stride == 1 else f"{name} {sign}= {stride}"
    counter = Counter(grouped(plus(name, -base)), size, type, span.below, span.above)
    return Header(type, name, start, test, advance, counter, first, -stride if is_down else stride)


def declaration(c: Choices, scope: Scope, type: str, name: str) -> str:
    """What precedes a variable's first assignment: its type, or nothing if a clause has it."""
    directive = scope.directive
    if not directive or not c.chance(0.1):
        return f"{type} "
    directive.before.append(f"{type} {name} = 0;")
    directive.clauses.append(f"private({name})")
    return ""


def opening(header: Header, declared: str) -> str:
    return f"for ({declared}{header.name} = {header.start}; {header.test}; {header.advance}) {{"


def split_counter(
    c: Choices, scope: Scope, whole: Counter, rows: Size, columns: Size
) -> tuple[Lines, list[Counter], list[Counter]]:
    """Returns declarations, counters that together tell iterations apart, and other counters."""
    row, column = scope.unit.name("row", "int"), scope.unit.name("column", "int")
    width = grouped(columns.text)
    remainder = c.pick([f"{whole.text} % {width}", f"{whole.text} - {row} * {width}"])
    lines = [f"int {row} = {whole.text} / {width};", f"int {column} = {remainder};"]
    others = []
    if c.chance(scope.twists):
        size, name = c.pick(scope.unit.sizes), scope.unit.name("column", "int")
        lines.append(f"int {name} = {plus(whole.text, c.between(0, 1)).join('()')} % {size.text};")
        others.append(Counter(name, size))
    return lines, [Counter(row, rows), Counter(column, columns)], others


def add_cursor(c: Choices, scope: Scope, loop: SerialLoop) -> tuple[Counter, Lines]:
    """An index that runs beside the counter, but is not always an affine function of it."""
    form = c.weighted({"conditional": 1, "wrapping": 0.5, "carried": 2 * bool(loop.parent)})
    type = "unsigned char" if form == "wrapping" else "int"
    name = scope.unit.name("cursor", type)
    if form == "wrapping":
        loop.before.append(f"{type} {name} = {c.pick([250, 255, 200])};")
        return Counter(name, Size("256", 256), type), [f"{name} += {c.between(1, 3)};"]
    if form == "carried" and loop.parent:
        loop.parent.before.append(f"int {name} = 0;")
        return Counter(name, loop.parent.counter.size.times(loop.counter.size)), [f"{name}++;"]
    loop.before.append(f"int {name} = 0;")
    return Counter(name, loop.counter.size), [f"{name} += {condition(c.branch(), scope)};"]


def serial_loop(c: Choices, scope: Scope, body: Body, size: Size | None = None) -> Lines:
    """The body finds the loop's counter last in its scope."""
    inside, shape = c.branch(), c.branch()
    may_split = size is None
    size = rows = size or choose_size(shape, scope, False, False)
    columns = None
    if may_split and shape.chance(scope.twists / 4):
        columns = choose_size(shape, repeated(scope, rows, False, False), False, False)
        size = rows.times(columns)
    span = choose_range(shape.branch(), scope, size, may_load=True)
    header = choose_header(shape.branch(), scope, size, span, 0.1 + scope.twists)
    loop = SerialLoop(header.counter, header.first, header.step, scope.counters, scope.loop)
    is_whole = (span.low, span.high, header.step) == ("0", size.text, 1)
    form = shape.weighted({"for": 8, "while": 1, "countdown": is_whole, "do": is_whole / 2})
    inner = repeated(scope.nested(), size, False, False)
    inner = replace(
        inner,
        loop=loop,
        read_early=scope.read_early + span.loads,
        is_unreached=scope.is_unreached or span.high == "none",
        may_jump=form in ("for", "countdown"),
    )
    head: Lines = []
    tail: Lines = []
    if shape.chance(scope.twists / 2):
        cursor, tail = add_cursor(shape.branch(), replace(scope, loop=None), loop)
        inner = inner.with_counters(cursor)
    inner = inner.with_counters(header.counter)
    if columns:
        head, parts, others = split_counter(shape.branch(), scope, header.counter, rows, columns)
        inner = inner.with_counters(*others, *parts)
    lines = [*head, *body(inside, inner), *tail]
    if form in ("while", "do") or shape.chance(0.5):
        lines += [f"{step};" for step in loop.steps]
    else:
        header = replace(header, advance=", ".join([header.advance, *loop.steps]))
    declared = declaration(shape, scope, header.type, header.name)
    start = f"{declared}{header.name} = {header.start};"
    if form == "while":
        lines = [start, f"while ({header.test}) {{", *lines, f"{header.advance};", "}"]
    elif form == "do":
        lines = [start, "do {", *lines, f"{header.advance};", f"}} while ({header.test});"]
    elif form == "countdown":
        left = scope.unit.name("left")
        top = f"for (int {left} = {size.text}; {left} > 0; {left}--, {header.advance}) {{"
        lines = [start, top, *lines, "}"]
    else:
        lines = [opening(header, declared), *lines, "}"]
    return [*loop.before, *lines]


@dataclass(frozen=True)
class SharedNest:
    opening: Lines
    depth: int
    distinct: tuple[Counter, ...]  # Together they tell the iterations apart.
    scope: Scope
    is_rectangular: bool
    is_whole: bool  # Every counter takes all values of its size.
    trips: int


def shared_nest(
    c: Choices, scope: Scope, depth: int, is_spread: bool, may_split: bool = True
) -> SharedNest:
    """The loops that a directive is associated with."""
    is_triangular = depth > 1 and c.chance(scope.twists / 2)
    vary = 0 if is_triangular else 0.1 + scope.twists
    lines: Lines = []
    distinct: list[Counter] = []
    inner, is_whole = scope, not is_triangular
    for level in range(depth):
        shape = c.branch()
        size = rows = choose_size(shape, inner, True, is_spread)
        columns = None
        if may_split and level == depth - 1 and not is_triangular and shape.chance(0.2):
            columns = choose_size(shape, repeated(inner, rows, True, is_spread), True, is_spread)
            size = rows.times(columns)
        span = choose_range(shape.branch(), scope, size, may_load=False)
        if is_triangular and level and distinct[-1].size.value <= size.value:
            span = triangular_range(shape, distinct[-1], size)
        header = choose_header(shape.branch(), scope, size, span, vary)
        is_whole &= (span.low, span.high, abs(header.step)) == ("0", size.text, 1)
        lines.append(opening(header, f"{header.type} "))
        inner = repeated(inner, size, True, is_spread).with_counters(header.counter)
        if columns:
            head, parts, others = split_counter(shape, scope, header.counter, rows, columns)
            lines += head
            if shape.chance(0.3):
                inner = inner.with_counters(*others, *parts)
                parts = [header.counter]
            else:
                inner = replace(inner, counters=(*inner.counters[:-1], *others, *parts))
            distinct += parts
        else:
            distinct.append(header.counter)
    return SharedNest(
        lines,
        depth,
        tuple(distinct),
        inner,
        not is_triangular,
        is_whole,
        inner.trips // scope.trips,
    )
