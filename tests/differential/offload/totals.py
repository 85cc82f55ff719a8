"""Accumulators: what reductions, atomics and critical sections combine values into."""

from dataclasses import replace

from .accesses import grouped, read
from .choices import Choices
from .program import TAG, Lines, only_sequential
from .scope import UNSIGNED_TYPES, Accumulator, Directive, Level, Operator, Scope, Total
from .values import Value, converted, value

PAIR = f"Pair{TAG}"
LIMITS = {
    "int": ("INT_MIN", "INT_MAX"),
    "long": ("LONG_MIN", "LONG_MAX"),
    "unsigned": ("0", "UINT_MAX"),
    "unsigned long": ("0", "ULONG_MAX"),
    "unsigned char": ("0", "UCHAR_MAX"),
    "float": ("-1e30f", "1e30f"),
    "double": ("-1e300", "1e300"),
}
# Sums of integers up to these sizes are exact in any order.
MOST_MAGNITUDE = {"float": 2**23, "int": 2**30, "long": 2**50, "double": 2**50}

SUM = Operator("+", "0", ("{x} += {v};", "{x} = {x} + {v};", "{x} = {v} + {x};", "{x} -= {v};"))


def operators(type: str) -> dict[Operator, float]:
    if type == PAIR:
        return {
            Operator(f"join{TAG}", f"({PAIR}){{0, 0}}", (f"{{x}} = joined{TAG}({{x}}, {{v}});",)): 1
        }
    least, most = LIMITS[type]
    is_integer = type not in ("float", "double")
    larger = ("if ({x} < {v}) {{ {x} = {v}; }}", "{x} = {x} < {v} ? {v} : {x};")
    smaller = ("if ({x} > {v}) {{ {x} = {v}; }}", "{x} = {x} > {v} ? {v} : {x};")
    suffix = type.replace(" ", "_") + TAG
    return {
        SUM: 8,
        Operator("max", least, larger, True): 2,
        Operator("min", most, smaller, True): 1,
        Operator("*", "1", ("{x} *= {v};", "{x} = {v} * {x};")): 1,
        Operator("^", "0", ("{x} ^= {v};", "{x} = {x} ^ {v};")): is_integer,
        Operator("|", "0", ("{x} |= {v};",), True): is_integer,
        Operator("&", f"({type})-1", ("{x} &= {v};",), True): is_integer / 2,
        Operator("&&", "1", ("{x} = {x} && {v};",), True): 0.5,
        Operator("||", "0", ("{x} = {x} || {v};",), True): 0.5,
        Operator(f"plus_{suffix}", "0", SUM.updates): 5,
        Operator(f"larger_{suffix}", least, larger, True): 0.5,
    }


def is_declared(operator: Operator) -> bool:
    return operator.name.endswith(TAG)


def is_logical(operator: Operator) -> bool:
    return operator.name in ("&&", "||")


def define(scope: Scope, type: str, operator: Operator) -> None:
    if not is_declared(operator):
        return
    lines = []
    if type == PAIR:
        lines = [
            f"typedef struct {{ unsigned long sum; unsigned bits; }} {PAIR};",
            f"static {PAIR} joined{TAG}({PAIR} a, {PAIR} b) {{",
            f"return ({PAIR}){{a.sum + b.sum, a.bits ^ b.bits}};",
            "}",
        ]
    combiner = operator.updates[operator.is_idempotent].format(x="omp_out", v="omp_in").rstrip(";")
    lines.append(
        f"#pragma omp declare reduction({operator.name} : {type} : {combiner})"
        f" initializer(omp_priv = {operator.identity})"
    )
    scope.unit.definitions[operator.name] = lines


def new_total(c: Choices, scope: Scope, is_scalar: bool = False) -> tuple[Total, Lines]:
    """Returns it with its declaration."""
    is_host = scope.level is Level.HOST
    types = dict.fromkeys(LIMITS, 1.0) | {"unsigned char": 0.3, "unsigned": 2, PAIR: 0.5}
    type = c.weighted(types)
    operator = c.weighted(operators(type))
    define(scope, type, operator)
    variable = Accumulator(scope.unit.name("total"), type, len(scope.frames))
    start = c.between(0, 1 if is_logical(operator) else 9)
    initial = f"{{{start}, 1}}" if type == PAIR else str(start)
    line = f"{type} {variable.name} = {initial};"
    # gcc 12 crashes on a logical reduction of a floating array in the host's version of `simd`.
    is_awkward = type == PAIR or (is_logical(operator) and type in ("float", "double"))
    if not is_scalar and not is_awkward and c.chance(scope.unit.profile.arrays):
        variable.length = c.pick([3, 4, 8, 17, 64, 300] if is_host else [3, 4, 8])
        elements = f"{initial}, {initial}, [{variable.length - 1}] = 1"
        line = f"{type} {variable.name}[{variable.length}] = {{{elements}}};"
        if c.chance(0.4):
            variable.first = c.between(0, min(variable.length - 2, 2))
            hidden = c.pick(["", " + none"]) if is_host else ""
            variable.section = f"[{variable.first}:{variable.length - variable.first}{hidden}]"
    if type != PAIR and not is_scalar and not is_declared(operator) and c.chance(0.2):
        variable.guard = "critical" if is_logical(operator) or c.chance(0.15) else "atomic"
    return Total(variable, operator, variable.name), [line]


def results(variable: Accumulator) -> list[str]:
    """Some of its parts, as expressions."""
    if variable.type == PAIR:
        return [f"{variable.name}.sum", f"{variable.name}.bits"]
    if variable.length:
        return [f"{variable.name}[{at}]" for at in range(min(variable.length, 3))]
    return [variable.name]


def shown(variable: Accumulator) -> Lines:
    if variable.length:
        return [f'SHOW("{variable.name}", {variable.name}, {variable.length});']
    return [f'SHOW("{part}", &{part}, 1);' for part in results(variable)]


def for_each_element(variable: Accumulator, statement: str) -> str:
    """`statement` has [] for the subscript."""
    if not variable.length:
        return statement.replace("[]", "")
    loop = f"for (int at = {variable.first}; at < {variable.length}; at++)"
    return f"{loop} {statement.replace('[]', '[at]')}"


def reduce_on(c: Choices, scope: Scope, directive: Directive, total: Total) -> Total:
    """Adds the clause, and for the sequential build the private copy that it stands for."""
    variable, operator = total.variable, total.operator
    # A signed copy that starts at its type's limit would overflow under another operator.
    may_change = variable.type in UNSIGNED_TYPES or operator.identity == "0"
    if total.is_exact and may_change and not is_logical(operator) and c.chance(0.45):
        others = {each: 1 for each, weight in operators(variable.type).items() if weight}
        if variable.type not in UNSIGNED_TYPES:
            others = {each: 1 for each in others if each.name in ("+", "max", "min", "*")}
        operator = c.pick([each for each in others if not is_logical(each)])
        define(scope, variable.type, operator)
    name, type = variable.name, variable.type
    directive.clauses.append(f"reduction({operator.name} : {name}{variable.section})")
    original = scope.unit.name("original")
    outer = f"{original}[]" if variable.length else f"(*{original})"
    directive.before += only_sequential(
        [
            "{",
            f"{type} *{original} = {'' if variable.length else '&'}{name};",
            f"{type} {name}{f'[{variable.length}]' if variable.length else ''};",
            for_each_element(variable, f"{name}[] = {operator.identity};"),
        ]
    )
    combination = for_each_element(variable, operator.updates[0].format(x=outer, v=f"{name}[]"))
    directive.after[:0] = only_sequential([combination, "}"])
    return Total(variable, operator, name, is_exact=total.is_exact, is_copy=True)


def prepare_copies(c: Choices, scope: Scope, reduced: list[Accumulator]) -> tuple[Lines, Scope]:
    """At the start of a region, sets private copies again or takes pointers to them."""
    lines, totals = [], []
    for total in scope.totals:
        variable, choices = total.variable, c.branch()
        if variable in reduced and choices.chance(0.3):
            lines.append(for_each_element(variable, f"{total.name}[] = {total.operator.identity};"))
        if variable in reduced and choices.chance(0.5 if variable.length else 0.15):
            pointer = scope.unit.name("mine")
            lines.append(f"{variable.type} *{pointer} = {'&' * (not variable.length)}{total.name};")
            total = replace(total, name=pointer if variable.length else f"(*{pointer})")
        totals.append(total)
    return lines, replace(scope, totals=tuple(totals))


def may_update(scope: Scope, total: Total) -> bool:
    variable = total.variable
    if variable.guard and (scope.is_concurrent or scope.level is Level.TEAMS):
        return False
    if variable.guard == "critical" and (
        scope.has_many_teams or scope.level is Level.SIMD or scope.trips > 5000
    ):
        return False
    is_counted_once = all(frame.owner for frame in scope.frames[variable.depth :])
    return not total.is_shared and (is_counted_once or total.operator.is_idempotent)


def operand(c: Choices, scope: Scope, total: Total) -> str:
    variable, name = total.variable, total.operator.name
    term = value(c.branch(), scope, 1)
    is_unsigned = variable.type in UNSIGNED_TYPES or variable.type == PAIR
    if scope.unit.wraps and not is_unsigned:
        term = Value(f"(int)({grouped(term.text)} % 9) - 3", 5)
    text = grouped(term.text)
    if is_logical(total.operator):
        return f"({text} {'!=' if name == '&&' else '=='} {c.pick([3, 9, 77])})"
    if name == "*":
        return f"((unsigned)(long){text} | 1)" if is_unsigned else f"({text} == 1 ? -1 : 1)"
    if total.operator.is_idempotent and scope.counters:
        # Without a counter, a few iterations would settle the result.
        counter = c.pick(scope.counters[::-1])
        text = f"((long){text} % 7 + {counter.as_int})"
        term = Value(text, 7 + counter.size.value)
    if not is_unsigned:
        added = term.bound * (1 if total.operator.is_idempotent else scope.trips)
        if variable.magnitude + added > MOST_MAGNITUDE[variable.type]:
            return "0"
        variable.magnitude += added
    is_integer = variable.type not in ("float", "double")
    if variable.type == PAIR:
        return f"({PAIR}){{(long){text}, 1}}"
    return f"(long){text}" if is_integer and scope.unit.type in ("float", "double") else text


def element(c: Choices, scope: Scope, total: Total) -> str:
    """The last element of an array is left as it is, so that code may read it."""
    variable = total.variable
    if not variable.length:
        return total.name
    count = variable.length - variable.first - 1
    if scope.counters and not c.chance(0.5):
        key = c.pick(scope.counters[::-1]).text
    else:
        key = f"(unsigned)(long){read(c.branch(), replace(scope, loop=None)).text}"
    return f"{total.name}[{f'{variable.first} + ' * bool(variable.first)}{key} % {count}]"


def update_total(c: Choices, scope: Scope, total: Total) -> Lines:
    variable, operator = total.variable, total.operator
    target, term = element(c.branch(), scope, total), operand(c.branch(), scope, total)
    form = c.pick(operator.updates)
    lines = []
    if variable.guard or form.count("{v}") > 1 or c.chance(0.2):
        name = scope.unit.name("term")
        lines, term = [f"{variable.type} {name} = {term};"], name
    if operator == SUM and variable.magnitude + scope.trips < 2**23 and c.chance(0.25):
        variable.magnitude += scope.trips
        lines, form = [], c.pick(["{x}++;", "{x} += 1;", "--{x};"])
    if variable.guard == "critical":
        lines.append("#pragma omp critical")
    elif variable.guard:
        kind = " compare" if operator.name in ("max", "min") else c.pick(["", " update"])
        lines.append(f"#pragma omp atomic{kind}")
    return [*lines, form.format(x=target, v=term)]


def known_value(scope: Scope, total: Total) -> Value | None:
    """A part of the accumulator that code can read here and get one answer."""
    variable = total.variable
    is_limit = total.operator.identity not in ("0", "1") and variable.type not in UNSIGNED_TYPES
    if variable.type == PAIR or variable.guard or total.is_shared or is_limit:
        return None
    if variable.length:
        return converted(scope, f"{total.name}[{variable.length - 1}]")
    return converted(scope, total.name) if total.is_exact else None
