"""The statements of a region."""

import re
from collections.abc import Callable
from dataclasses import replace

from .accesses import NothingToWrite, grouped, read, read_changing, write
from .choices import Choices
from .constructs import binds_outside, construct, nested_leaves, nested_options
from .loops import Body, choose_size, declaration, repeated, serial_loop, shared_nest
from .program import TAG, Lines
from .scope import Counter, Dimension, Directive, Level, Owner, Scope, Size
from .totals import is_logical, known_value, may_update, new_total, operand, results, update_total
from .values import Value, combined, condition, converted, loaded, value

MOST_DEPTH = 5


def store(c: Choices, scope: Scope, term: Value) -> Lines:
    """Puts the value somewhere, mostly in a way that depends on what came before."""
    try:
        target = write(c.branch(), scope)
    except NothingToWrite:
        return []
    text, wraps = grouped(term.text), scope.unit.wraps
    form = c.weighted({"set": 2, "add": 3, "from": 3, "scale": 2 * wraps, "negate": 1})
    if form == "from":
        other = read(c.branch(), scope, like=target.storage, vary=0.7).text
        return [f"{target.text} = {other}{' * 3u' * wraps} + {text};"]
    if form == "scale":
        return [f"{target.text} = {target.text} * 5u + {text};"]
    if form == "negate":
        return [f"{target.text} = {text} - {target.text};"]
    return [f"{target.text} {'=' if form == 'set' else '+='} {term.text};"]


def assignment(c: Choices, scope: Scope) -> Lines:
    return store(c.branch(), scope, value(c.branch(), scope))


def stencil(c: Choices, scope: Scope) -> Lines:
    wanted = scope.counters[-3:]
    centre = read(c.branch(), scope, wanted, reuse=scope.twists)
    term = loaded(scope, centre)
    for point in c.several(6, 0.5, least=1):
        neighbour = read(point.branch(), scope, wanted, like=centre.storage, vary=2)
        term = combined(term, point.pick("+-"), loaded(scope, neighbour))
    return store(c.branch(), scope, term)


def twist(c: Choices, scope: Scope) -> Lines:
    return [line for each in c.several(1, scope.twists) for line in statement(each, scope)]


def factor(c: Choices, scope: Scope, counters: list[Counter]) -> Value:
    return loaded(scope, read(c, scope, counters, reuse=scope.twists))


def summand(c: Choices, scope: Scope, outer: tuple[Counter, ...], summed: Counter) -> Value:
    """One factor for a row sum, and two for a product."""
    form = c.weighted({"row": 1, "product": 5, "any": 4 * scope.twists})
    if form == "any":
        return value(c.branch(), scope)
    if form == "row":
        return factor(c.branch(), scope, [*outer[-2:], summed])
    left = factor(c.branch(), scope, [*(outer[-3:-1] or outer), summed])
    return combined(left, "*", factor(c.branch(), scope, [summed, *outer[1:][-1:]]))


def accumulation(c: Choices, scope: Scope, target: str) -> Lines:
    def body(c: Choices, inner: Scope) -> Lines:
        term = summand(c.branch(), inner, scope.counters, inner.counters[-1]).text
        forms = {"{x} += {v};": 6.0, "{x} = {x} + ({v});": 2, "{x} -= {v};": 0.5}
        forms["{x} = {x} * 3u + ({v});"] = 4 * scope.twists * scope.unit.wraps
        forms["{x} = ({v}) - {x};"] = 2 * scope.twists
        lines = [c.weighted(forms).format(x=target, v=term)]
        if c.chance(scope.twists):
            lines = [f"if ({condition(c.branch(), inner)}) {{", *lines, "}"]
        return [*twist(c.branch(), inner), *lines, *twist(c.branch(), inner)]

    return serial_loop(c, scope, body)


def sum_in_scalar(c: Choices, scope: Scope) -> Lines:
    unit = scope.unit
    name = unit.name("sum", unit.type)
    target = write(c.branch(), scope, scope.counters, reuse=scope.twists).text
    start = c.weighted({"0": 4, "1": 1, target: 1})
    is_exposed = c.chance(0.5)
    inner = scope.with_local(name, unit.type) if is_exposed else scope
    if c.chance(0.2):
        callee = in_callee(inner)
        lines = [*accumulation(c.branch(), callee, name), f"return {name};"]
        lines = [f"{name} = {call(scope, unit.type, lines)};"]
    else:
        lines = accumulation(c.branch(), inner, name)
    may_add = unit.wraps or (start != target and not is_exposed)
    finish = c.weighted({"= {}": 4, "+= {}": may_add, "= 2 * {}": may_add}).format(name)
    first = f"{declaration(c, scope, unit.type, name)}{name} = {start};"
    return [first, *lines, *twist(c.branch(), inner), f"{target} {finish};"]


def sum_in_memory(c: Choices, scope: Scope) -> Lines:
    target = write(c.branch(), scope, scope.counters, reuse=scope.twists).text
    lines = [f"{target} = 0;"] if c.chance(0.6) else []
    return [*lines, *accumulation(c.branch(), scope, target)]


def sum_of_rows(c: Choices, scope: Scope) -> Lines:
    """The summed loop stands outside the loop over the results."""
    width = choose_size(c, scope, False, False)
    wide = repeated(scope, width, False, False)
    depth = choose_size(c, wide, False, False)
    result = write(c.branch(), scope, [*scope.counters, Counter("0", width)], reuse=0).storage

    def clear(c: Choices, inner: Scope) -> Lines:
        wanted = [*scope.counters, inner.counters[-1]]
        return [f"{write(c, inner, wanted, reuse=0, like=result).text} = 0;"]

    def summed(c: Choices, middle: Scope) -> Lines:
        counter = middle.counters[-1]
        left = factor(c.branch(), middle, [*scope.counters[-2:], counter])
        name = scope.unit.name("left", scope.unit.type)
        is_hoisted = "++" in left.text or c.chance(0.4)

        def add(c: Choices, inner: Scope) -> Lines:
            column = inner.counters[-1]
            target = write(c.branch(), inner, [*scope.counters, column], reuse=0, like=result)
            right = factor(c.branch(), inner, [counter, column])
            term = combined(Value(name, left.bound) if is_hoisted else left, "*", right)
            return [f"{target.text} += {term.text};", *twist(c.branch(), inner)]

        lines = [f"{scope.unit.type} {name} = {left.text};"] * is_hoisted
        return [*lines, *twist(c.branch(), middle), *serial_loop(c.branch(), middle, add, width)]

    lines = [line for each in c.several(1, 0.7) for line in serial_loop(each, scope, clear, width)]
    return [*lines, *twist(c.branch(), scope), *serial_loop(c.branch(), scope, summed, depth)]


def product(c: Choices, scope: Scope) -> Lines:
    is_outermost = len(scope.counters) < 2
    form = c.weighted({sum_in_scalar: 3, sum_in_memory: 2, sum_of_rows: 2 if is_outermost else 0.3})
    if form is not sum_of_rows and c.chance(0.7 if is_outermost else 0.05):
        return serial_loop(c.branch(), scope, form)
    return form(c.branch(), scope)


def in_callee(scope: Scope) -> Scope:
    level = Level.SIMD if scope.level is Level.TEAMS else scope.level
    return replace(
        scope.nested(),
        level=level,
        is_in_callee=True,
        totals=(),
        loop=None,
        directive=None,
        may_jump=False,
        may_single_out=False,
    )


def call(scope: Scope, type: str, body: Lines) -> str:
    """Makes a function of the lines, which takes by value what they use and do not declare."""
    unit, text = scope.unit, "\n".join(body)
    names = dict.fromkeys(re.findall(r"(?<![\w.>])[a-z]+\d*\b", text))
    declared = re.findall(
        r"(?:(?:int|long|unsigned|short|char|size_t|float|double) )+\*?(\w+)", text
    )
    used = [name for name in names if name in unit.types and name not in declared]
    name = unit.name("function") + TAG
    parameters = ", ".join(f"{unit.types[each]} {each}".replace("* ", "*") for each in used)
    unit.definitions[name] = [f"static {type} {name}({parameters or 'void'}) {{", *body, "}"]
    return f"{name}({', '.join(used)})"


def procedure(c: Choices, scope: Scope) -> Lines:
    return [f"{call(scope, 'void', block(c, in_callee(scope)))};"]


def loop(c: Choices, scope: Scope) -> Lines:
    return serial_loop(c, scope, block)


def branch(c: Choices, scope: Scope) -> Lines:
    lines = block(c.branch(), scope.nested())
    for each in c.several(1, 0.3):
        lines += ["} else {", *block(each, scope.nested())]
    return [f"if ({condition(c.branch(), scope)}) {{", *lines, "}"]


def jump(c: Choices, scope: Scope) -> Lines:
    return [f"if ({condition(c.branch(), scope)}) {c.pick(['continue', 'break'])};"]


def one_iteration(c: Choices, scope: Scope, body: Body | None = None) -> Lines:
    """A block that one iteration of a shared loop runs, and that so owns what it touches."""
    owner, alone = scope.frames[-1].owner, Owner()
    assert owner
    tests = [
        f"{each.as_int} == {c.weighted({str(each.below): 4, f'{each.size.text} / 2': 1})}"
        for each in owner.counters
    ]
    frames = [replace(each, owner=alone) if each.owner is owner else each for each in scope.frames]
    inner = replace(scope.nested(), frames=tuple(frames), may_single_out=False, loop=None)
    return [f"if ({' && '.join(tests)}) {{", *(body or block)(c.branch(), inner), "}"]


def overwrite(c: Choices, scope: Scope) -> Lines:
    """Changes what was read further out, so that the read may be neither repeated nor hoisted."""
    storage = c.pick(scope.read_early[::-1])

    def change(c: Choices, scope: Scope) -> Lines:
        target = write(c.branch(), scope, like=storage).text
        return [f"{target} += {value(c.branch(), scope, 0).text};"]

    if scope.may_single_out and c.chance(0.3 if storage.dimensions else 1):
        return one_iteration(c.branch(), scope, change)
    return change(c.branch(), scope)


def one_thread(c: Choices, scope: Scope) -> Lines:
    name = c.pick(["single", "masked", "single nowait"])
    inner = scope if scope.is_alone else scope.with_owner(Owner())
    inner = replace(inner.nested(), level=Level.SERIAL, may_jump=False, loop=None)
    lines = [f"#pragma omp {name}", "{", *block(c.branch(), inner), "}"]
    if name == "single":
        scope.pass_barrier()
    return lines


def barrier(_: Choices, scope: Scope) -> Lines:
    scope.pass_barrier()
    return ["#pragma omp barrier"]


def time_steps(c: Choices, scope: Scope) -> Lines:
    name = scope.unit.name("step", "int")
    inner = repeated(scope, Size("2", 2), False, False).with_counters(Counter(name, Size("2", 2)))
    lines = region_block(c, replace(inner, depth=scope.depth + 1))
    if scope.level is Level.PARALLEL:
        lines += barrier(c, scope)
    return [f"for (int {name} = 0; {name} < 2; {name}++) {{", *lines, "}"]


def update(c: Choices, scope: Scope) -> Lines:
    total = c.pick([each for each in scope.totals[::-1] if may_update(scope, each)])
    return update_total(c.branch(), scope, total)


def use_total(c: Choices, scope: Scope) -> Lines:
    known = [term for each in scope.totals if (term := known_value(scope, each))]
    return store(c.branch(), scope, c.pick(known)) if known else []


def numbering(c: Choices, scope: Scope) -> Lines:
    """Records the order of the iterations."""
    count = write(c.branch(), scope, [], reuse=0).text
    return [f"{write(c.branch(), scope, scope.counters, reuse=0).text} = {count}++;"]


def use_local(c: Choices, scope: Scope) -> Lines:
    if not scope.locals:
        return []
    local = read(c.branch(), scope, like=c.pick(scope.locals[::-1]))
    return store(c.branch(), scope, loaded(scope, local))


def body_for(directive: Directive) -> Body:
    return region_block if directive.leaves[-1] in ("target", "teams", "parallel") else loop_block


def nested_construct(c: Choices, scope: Scope) -> Lines:
    directive = Directive(nested_leaves(c, scope))
    inside, inner = c.branch(), scope
    lines: Lines = []
    parts: list[str] = []
    profile = scope.unit.profile
    odds = (0.1 + profile.totals / 2) * (1 if scope.counters else profile.clutter)
    if not binds_outside(directive.leaves) and c.chance(odds):
        total, lines = new_total(c.branch(), scope)
        inner, parts = replace(scope, totals=(*scope.totals, total)), results(total.variable)
    lines += construct(inside, inner, directive, body_for(directive))
    for part in parts + directive.results:
        lines += store(c.branch(), scope, converted(scope, part))
    return lines


def scan(c: Choices, scope: Scope) -> Lines:
    names = ["simd"] if scope.is_in_parallel else ["parallel for", "simd", "parallel for simd"]
    name, is_inclusive = c.pick(names), not c.chance(0.5)
    total, lines = new_total(c.branch(), scope, is_scalar=True)
    # gcc 12 crashes on the host's version of such a scan.
    if "simd" in name and is_logical(total.operator) and total.variable.type in ("float", "double"):
        return lines
    inner = replace(scope.nested(), loop=None, directive=None, totals=())
    nest = shared_nest(c.branch(), inner, 1, is_spread=False, may_split=False)
    # The two phases have distinct owners, since nothing but the total may pass between them.
    inner = nest.scope.with_frame(Owner(nest.distinct))
    term = scope.unit.name("term")
    adding = [
        f"{total.variable.type} {term} = {operand(c.branch(), inner, total)};",
        total.operator.updates[0].format(x=total.name, v=term),
    ]
    inner = inner.with_owner(Owner(nest.distinct))
    using = store(c.branch(), inner, converted(scope, results(total.variable)[0]))
    first, second = (adding, using) if is_inclusive else (using, adding)
    return [
        *lines,
        f"#pragma omp {name} reduction(inscan, {total.operator.name} : {total.name})",
        *nest.opening,
        *["{", *first, "}"],
        f"#pragma omp scan {'inclusive' if is_inclusive else 'exclusive'}({total.name})",
        *["{", *second, "}"],
        "}",
        *store(c.branch(), scope, converted(scope, results(total.variable)[0])),
    ]


def statement(c: Choices, scope: Scope) -> Lines:
    unit = scope.unit
    unit.statements_left -= 1
    deeper = (unit.statements_left > 0 and scope.depth < MOST_DEPTH) / (1 + scope.depth / 2)
    may_write = all(frame.owner for frame in scope.frames)
    in_parallel = scope.may_share and scope.level is Level.PARALLEL
    may_nest = deeper * bool(nested_options(scope))
    may_repeat = in_parallel or (scope.is_alone and not scope.counters and not scope.frames)
    may_scan = may_write and scope.level is Level.SERIAL and not scope.is_concurrent
    options: dict[Callable[[Choices, Scope], Lines], float] = {
        assignment: 5,
        update: 5 * any(may_update(scope, each) for each in scope.totals),
        loop: 5 * deeper,
        nested_construct: (2 if scope.is_in_parallel else 6) * unit.profile.constructs * may_nest,
        product: 3 * unit.profile.products * deeper * may_write,
        stencil: 0.7 * may_write,
        overwrite: 2 * may_write * bool(scope.read_early),
        branch: 1.5 * deeper,
        procedure: deeper,
        jump: 0.7 * scope.may_jump,
        use_total: bool(scope.totals),
        one_iteration: 2 * deeper * scope.may_single_out,
        one_thread: 4 * deeper * in_parallel,
        barrier: in_parallel,
        time_steps: 2 * deeper * may_repeat * (scope.loop is None) * bool(may_nest),
        scan: 1.5 * unit.profile.totals * deeper * may_scan,
    }
    return c.weighted(options)(c.branch(), scope)


def declare_local(c: Choices, scope: Scope) -> tuple[Lines, Scope]:
    unit = scope.unit
    if c.chance(0.15 * unit.profile.clutter):
        length, name = c.pick([2, 4, 9]), unit.name("scratch", f"{unit.type} *")
        line = f"{unit.type} {name}[{length}] = {{{value(c.branch(), scope).text}}};"
        return [line], scope.with_local(name, unit.type, Dimension(Size(str(length), length)))
    name = unit.name("local", unit.type)
    if c.chance(0.5):
        source = read_changing(c.branch(), scope)
        start = source.text
        scope = replace(scope, read_early=(*scope.read_early, source.storage))
    else:
        start = value(c.branch(), scope).text
    line = f"{declaration(c, scope, unit.type, name)}{name} = {start};"
    return [line], scope.with_local(name, unit.type)


def declare_locals(c: Choices, scope: Scope, probability: float) -> tuple[Lines, Scope]:
    lines = []
    for each in c.several(2, probability):
        declared, scope = declare_local(each, scope)
        lines += declared
    return lines, scope


def statements(choices: list[Choices], scope: Scope) -> Lines:
    return [line for each in choices for line in statement(each, scope)]


def block(c: Choices, scope: Scope) -> Lines:
    lines, scope = declare_locals(c, scope, 0.15)
    return lines + statements(c.several(3, 0.3, least=1), scope)


def updates(c: Choices, scope: Scope, probability: float) -> Lines:
    lines = []
    for total in scope.totals:
        for each in c.several(1, probability):
            lines += update_total(each, scope, total) if may_update(scope, total) else []
    return lines


def loop_block(c: Choices, scope: Scope) -> Lines:
    """The body of a shared loop."""
    profile = scope.unit.profile
    lines, scope = declare_locals(c, scope, profile.twists / 2)
    may_write = all(frame.owner for frame in scope.frames) and scope.depth < MOST_DEPTH
    is_distributed = scope.level is Level.SERIAL and not scope.is_in_parallel
    options: dict[Body, float] = {
        statement: 1,
        product: 3 * profile.products * may_write,
        stencil: 0.5 * profile.products * may_write,
        nested_construct: (1 + 3 * profile.products) * (is_distributed and may_write),
    }
    for each in c.several(1, 0.5 if scope.totals else 0.98):
        lines += each.weighted(options)(each.branch(), scope)
    lines += statements(c.several(2, profile.twists), scope)
    for each in c.several(1, 0.6) if may_write and scope.read_early else ():
        lines += overwrite(each.branch(), scope) + use_local(each.branch(), scope)
    for each in c.several(1, 0.5):
        lines += use_total(each, scope)
    for each in c.several(1, 0.6) if not scope.frames else ():
        lines += numbering(each, scope)
    return lines + updates(c.branch(), scope, 0.85)


def region_block(c: Choices, scope: Scope) -> Lines:
    """Code before, between and after the constructs of a target, teams or parallel region."""
    lines, scope = declare_locals(c, scope, 0.4)
    lines += updates(c.branch(), scope, 0.5)
    clutter = scope.unit.profile.clutter
    lines += statements(c.several(2, scope.twists * clutter), scope)
    for each in c.several(3, 0.25 * clutter, least=1):
        lines += (nested_construct if scope.depth < MOST_DEPTH else statement)(each.branch(), scope)
        lines += statements(each.several(2, scope.twists * clutter), scope)
    return lines
