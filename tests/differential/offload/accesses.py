"""Chooses an element that code may read or write without a race, and spells the access."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace

from .choices import Choices
from .program import TAG
from .scope import (
    UNSIGNED_TYPES,
    Alias,
    Claim,
    Counter,
    Dimension,
    Scope,
    SerialLoop,
    Size,
    Storage,
    Subscript,
)

Subscripts = dict[int, Subscript]

MOST_PADDED_ELEMENTS = 1 << 24


@dataclass(frozen=True)
class Access:
    text: str
    storage: Storage


def grouped(text: str) -> str:
    depth = 0
    for character in text:
        depth += (character in "([") - (character in ")]")
        if character == " " and not depth:
            return f"({text})"
    return text


def plus(text: str, number: int) -> str:
    if text.isdigit():
        return str(int(text) + number)
    return f"{text} {'+' if number > 0 else '-'} {abs(number)}" if number else text


def affine_subscript(c: Choices, counter: Counter, dimension: Dimension, vary: float) -> Subscript:
    """Distinct values of the counter give distinct elements."""
    spare = dimension.extent.value - counter.size.value
    form = c.weighted(
        {
            "plain": 1,
            "shifted": 2 * vary,
            "reversed": vary / 2,
            "strided": 4 * (spare >= counter.size.value) * vary,
        }
    )
    if form == "shifted":
        shift = c.between(-counter.below, min(spare + counter.above, 2))
        return Subscript(plus("{}", shift), counter, 1)
    if form == "reversed":
        return Subscript(f"{counter.size.text} - 1 - {{}}", counter, -1)
    if form == "strided":
        return Subscript(plus("2 * {}", c.between(0, 1)), counter, 2)
    return Subscript("{}", counter, 1)


def irregular_subscript(c: Choices, scope: Scope, size: Size) -> Subscript:
    form = c.weighted({"first": 2, "last": 1, "sum": 3 * bool(scope.counters), "indirect": 1})
    if form == "first":
        return Subscript("0")
    if form == "last":
        return Subscript(plus(size.text, -1))
    if form == "sum":
        left, right = c.pick(scope.counters[::-1]).text, c.pick(scope.counters).text
        text = c.pick([left, f"{left} / 2", f"{left} + 1", f"{left} + {right}", f"3 * {left}"])
    else:
        text = f"(unsigned)(long){read(c.branch(), replace(scope, loop=None)).text}"
    return Subscript(f"{grouped(text)} % {grouped(size.text)}", slope=None)


def claim(c: Choices, scope: Scope, storage: Storage, writes: bool) -> Subscripts | None:
    """Claims the storage in each frame. Returns the subscripts that this fixes, or None."""
    depth = len(storage.frames)
    if writes and depth and scope.frames[depth - 1].owner is not storage.frames[-1].owner:
        return None
    wants_to_own = writes or (not storage.is_input and c.chance(0.7))
    fixed: Subscripts = {}
    claims = []
    for frame in scope.frames[depth:]:
        held = frame.claims.get(storage)
        if held is None:
            held = Claim()
            if wants_to_own and frame.owner:
                owned = own(c, scope, storage, frame.owner.counters, fixed)
                held = held if owned is None else Claim(frame.owner, owned)
        if (held.owner is not frame.owner) if held.owner else writes:
            return None
        if any(fixed.get(at, each) != each for at, each in held.subscripts.items()):
            return None
        fixed |= held.subscripts
        claims.append((frame, held))
    for frame, held in claims:
        frame.claims[storage] = held
    return fixed


def own(
    c: Choices, scope: Scope, storage: Storage, counters: Sequence[Counter], fixed: Subscripts
) -> Subscripts | None:
    """Gives each counter a dimension of its own."""
    owned = dict(fixed)
    for counter in counters:
        if any(each.counter is counter for each in owned.values()):
            continue
        free = [at for at in range(len(storage.dimensions)) if at not in owned]
        fitting = [at for at in free if storage.dimensions[at].size.value >= counter.size.value]
        if not fitting:
            return None
        at = min(fitting, key=lambda at: storage.dimensions[at].size.value)
        owned[at] = affine_subscript(c, counter, storage.dimensions[at], scope.twists)
    return owned


def choose_dimensions(
    c: Choices, scope: Scope, counters: list[Counter], free: int
) -> list[Dimension]:
    """The last `free` counters need no dimension of their own."""
    padding = c.between(1, 2) if c.chance(0.15 + scope.twists) else 0
    # Padding multiplies the size of a deep nest of short loops many times over.
    if math.prod(each.size.value + padding for each in counters) > MOST_PADDED_ELEMENTS:
        padding = 0
    dimensions = [Dimension(counter.size, padding) for counter in counters]
    if free > 1 and c.chance(0.05 + scope.twists / 2):
        left, right = dimensions.pop().size, dimensions.pop().size
        size = Size(f"({left.text} + {right.text})", left.value + right.value)
        dimensions.append(Dimension(size, padding, is_sum=True))
    elif dimensions and c.chance(scope.twists / 2):
        dimensions[-1] = Dimension(Size("2", 2).times(dimensions[-1].size), padding)
    return c.shuffled(dimensions) if c.chance(0.4) else dimensions


def new_storage(c: Choices, scope: Scope, wanted: Sequence[Counter], is_input: bool) -> Storage:
    unit = scope.unit
    owners = [] if is_input else [frame.owner for frame in scope.frames if frame.owner]
    needed = list(dict.fromkeys(counter for owner in owners for counter in owner.counters))
    counters, elements = list(needed), 1 if is_input else scope.shared_trips
    for counter in wanted:
        if counter not in counters and elements * counter.size.value <= unit.most_elements:
            counters.append(counter)
            elements *= counter.size.value
    dimensions = choose_dimensions(c.branch(), scope, counters, len(counters) - len(needed))
    type = c.pick(UNSIGNED_TYPES) if unit.wraps and c.chance(scope.twists / 2) else unit.type
    is_member = unit.box and (dimensions or unit.box.endswith("->")) and c.chance(0.7)
    stem = "in" if is_input else "out"
    name = (
        unit.box + unit.name(stem) if is_member else unit.name(stem, type + " *" * bool(dimensions))
    )
    storage = Storage(name, type, dimensions, is_input)
    unit.storage.append(storage)
    return storage


def moving_pointer(scope: Scope, loop: SerialLoop, storage: Storage, step: Size) -> str:
    """A member that looks invariant, but that the loop moves to and fro through its address."""
    view, where, start = scope.unit.name("view"), scope.unit.name("where"), storage.name
    loop.before.append(f"struct {{ {storage.type} *at; }} {view} = {{{start}}};")
    loop.before.append(f"{storage.type} **{where} = &{view}.at;")
    loop.steps.append(f"*{where} = *{where} == {start} ? {start} + {step.text} : {start}")
    return f"{view}.at"


def choose_alias(c: Choices, scope: Scope, storage: Storage, fixed: Subscripts) -> Alias | None:
    odds = 0.5 if storage in scope.read_early else scope.unit.profile.aliases
    if storage.is_local or not c.chance(odds):
        return None
    free = [at for at, each in enumerate(storage.dimensions) if at not in fixed and each.padding]
    at = c.pick(free) if free else 0
    shift = c.between(0, storage.dimensions[at].padding) if free else 0
    if shift and scope.loop and c.chance(0.3):
        return Alias(moving_pointer(scope, scope.loop, storage, storage.stride(at)), at, shift)
    for alias in storage.aliases:
        if (alias.dimension, alias.shift) == (at, shift):
            return alias
    storage.aliases.append(Alias(scope.unit.name("alias", f"{storage.type} *"), at, shift))
    return storage.aliases[-1]


def free_subscript(
    c: Choices, scope: Scope, dimension: Dimension, unused: list[Counter], vary: float
) -> Subscript:
    if dimension.is_sum and len(unused) > 1:
        left, right = unused[-2:]
        if left.size.value + right.size.value <= dimension.size.value:
            del unused[-2:]
            sign = c.pick(["+", f"+ {right.size.text} -"])
            return Subscript(f"{left.text} {sign} {right.text}", slope=None)
    fitting = [each for each in unused if each.size.value <= dimension.size.value]
    if not fitting or c.chance(scope.twists / 2):
        fitting = [each for each in scope.counters if each.size.value <= dimension.size.value]
        if not fitting or c.chance(0.5):
            return irregular_subscript(c, scope, dimension.size)
        fitting = [c.pick(fitting[::-1])]
    counter = max(fitting, key=lambda each: each.size.value)
    if counter in unused:
        unused.remove(counter)
    return affine_subscript(c, counter, dimension, vary)


def offset(subscripts: Sequence[str], strides: Sequence[str]) -> str:
    terms = [
        text if stride == "1" else f"{grouped(text)} * {stride}"
        for text, stride in zip(subscripts, strides, strict=True)
        if text != "0"
    ]
    return " + ".join(terms) or "0"


def running_access(
    c: Choices,
    scope: Scope,
    loop: SerialLoop,
    base: Access,
    terms: list[tuple[Subscript, str]],
    is_used_once: bool,
) -> str | None:
    """Spells the access by a pointer or an index that the loop advances, if it is affine."""
    moving = [(each, stride) for each, stride in terms if each.counter is loop.counter]
    still = [each for each, _ in terms if each.counter is not loop.counter]
    if len(moving) > 1 or any(
        each.slope is None or (each.counter and each.counter not in loop.outer_counters)
        for each in still
    ):
        return None
    starts = [
        each.form.replace("{}", grouped(loop.first)) if each.counter is loop.counter else each.text
        for each, _ in terms
    ]
    start = offset(starts, [stride for _, stride in terms])
    slope, stride = ((moving[0][0].slope or 0) * loop.step, moving[0][1]) if moving else (0, "1")
    step = str(abs(slope)) if stride == "1" else f"{abs(slope)} * {stride}".removeprefix("1 * ")
    # A pointer may not go below its array, not even after its last use or in an empty loop.
    is_forward = not moving or (slope > 0 and loop.step > 0)
    if is_forward and not base.storage.is_local and c.chance(0.6):
        name = scope.unit.name("next", f"{base.storage.type} *")
        loop.before.append(f"{base.storage.type} *{name} = {base.text} + {grouped(start)};")
        base.storage.tail = max(base.storage.tail, 2 * (slope + 2) * base.storage.stride(0).value)
        if step == "1" and is_used_once and c.chance(0.5):
            return f"(*{name}++)"
        text = f"(*{name})"
    else:
        name = scope.unit.name("index", "long")
        loop.before.append(f"{c.pick(['int', 'long'])} {name} = (int)({start});")
        text = f"{base.text}[{name}]"
    if slope:
        loop.steps.append(f"{name} {'+' if slope > 0 else '-'}= {step}")
    return text


def direct_access(
    c: Choices, scope: Scope, base: Access, subscripts: list[str], strides: list[str]
) -> str:
    storage, index, has_rows = base.storage, offset(subscripts, strides), len(subscripts) > 1
    form = c.weighted(
        {"flat": 8, "sum": 1, "row": has_rows, "rows": has_rows, "call": has_rows, "long": 1}
    )
    rest = offset(subscripts[1:], strides[1:])
    if form == "sum":
        return f"(*({base.text} + ({index})))"
    if form == "row":
        return f"({base.text} + {offset(subscripts[:1], strides[:1])})[{rest}]"
    if form == "rows" and strides[0] == storage.stride(0).text and len(subscripts) == 2:
        if scope.is_in_callee:
            return f"(({storage.type} (*)[{strides[0]}]){base.text})[{subscripts[0]}][{rest}]"
        if base.text == storage.name and not storage.is_local:
            storage.rows = storage.rows or scope.unit.name("rows")
            return f"{storage.rows}[{subscripts[0]}][{rest}]"
    if form == "call":
        scope.unit.definitions["place"] = [
            f"static inline long place{TAG}(int row, int column, int width) {{",
            "return (long)row * width + column;",
            "}",
        ]
        return f"{base.text}[place{TAG}({subscripts[0]}, {rest}, {strides[0]})]"
    if form == "long":
        index = offset([f"(size_t){grouped(subscripts[0])}", *subscripts[1:]], strides)
    return f"{base.text}[{index}]"


def spell(
    c: Choices,
    scope: Scope,
    storage: Storage,
    fixed: Subscripts,
    wanted: Sequence[Counter],
    vary: float,
    is_used_once: bool,
) -> Access:
    alias = choose_alias(c.branch(), scope, storage, fixed)
    base = Access(alias.name if alias else storage.name, storage)
    if not storage.dimensions:
        return Access(f"(*{alias.name})", storage) if alias else base
    unused = [each for each in wanted if all(s.counter is not each for s in fixed.values())]
    subscripts = []
    for at, dimension in enumerate(storage.dimensions):
        if alias and alias.dimension == at:
            dimension = replace(dimension, padding=dimension.padding - alias.shift)
        choices = c.branch()
        subscripts.append(fixed.get(at) or free_subscript(choices, scope, dimension, unused, vary))
    strides = [storage.stride(at).text for at in range(len(subscripts))]
    # Rows that overlap look like rows that do not.
    if len(strides) > 1 and max(fixed, default=-1) < len(strides) - 2 and c.chance(scope.twists):
        strides[-2] = c.pick([f"({strides[-2]} - 1)", f"({strides[-2]} / 2)", "1"])
    if scope.loop and c.chance(0.25):
        terms = list(zip(subscripts, strides, strict=True))
        if text := running_access(c.branch(), scope, scope.loop, base, terms, is_used_once):
            return Access(text, storage)
    texts = [each.text for each in subscripts]
    return Access(direct_access(c.branch(), scope, base, texts, strides), storage)


def some_counters(c: Choices, scope: Scope) -> list[Counter]:
    return [counter for counter in scope.counters[-3:] if c.chance(0.75)]


def access(
    c: Choices,
    scope: Scope,
    writes: bool,
    wanted: Sequence[Counter] | None,
    reuse: float,
    like: Storage | None,
    vary: float,
) -> Access:
    wanted = some_counters(c.branch(), scope) if wanted is None else wanted
    known = [
        each for each in (*scope.unit.storage, *scope.locals) if not writes or not each.is_input
    ]
    search = c.branch()
    candidates = [like] if like else []
    if known and search.chance(reuse):
        candidates += [search.pick(known[::-1]) for _ in range(3)]
    for storage in candidates:
        if (fixed := claim(search, scope, storage, writes)) is not None:
            return spell(c.branch(), scope, storage, fixed, wanted, vary, not writes)
    if writes and any(frame.owner is None for frame in scope.frames):
        raise NothingToWrite
    is_input = not writes and not search.chance(scope.twists)
    storage = new_storage(search, scope, wanted, is_input)
    fixed = claim(search, scope, storage, writes)
    assert fixed is not None
    return spell(c.branch(), scope, storage, fixed, wanted, vary, not writes)


class NothingToWrite(Exception):
    """Code that every team or thread runs can write only its own variables."""


def read(
    c: Choices,
    scope: Scope,
    wanted: Sequence[Counter] | None = None,
    reuse: float = 0.6,
    like: Storage | None = None,
    vary: float | None = None,
) -> Access:
    """The text may step a pointer, so it must be used just once."""
    return access(c, scope, False, wanted, reuse, like, scope.twists if vary is None else vary)


def write(
    c: Choices,
    scope: Scope,
    wanted: Sequence[Counter] | None = None,
    reuse: float = 0.6,
    like: Storage | None = None,
) -> Access:
    return access(c, scope, True, wanted, reuse, like, scope.twists)


def read_changing(c: Choices, scope: Scope) -> Access:
    """Reads what later code can write: a scalar, or an element of an array that fits any loop."""
    longest = max(scope.unit.sizes, key=lambda size: size.value)
    wanted = [Counter("0", longest)] if c.chance(0.5) else []
    return read(c.branch(), scope, [], like=new_storage(c.branch(), scope, wanted, False))
