"""C++ programs about temporaries, the order of destructors, references and conversions.

Each object writes what happens to it into a log, which is the result. Operands whose order C++
leaves open never both have effects, and no copy is made that a compiler may leave out.
"""

from __future__ import annotations

from dataclasses import dataclass, replace

from .choices import Choices
from .program import Lines, Program

NUMBERS = ("unsigned", "unsigned char", "short", "bool", "unsigned long", "signed char")


@dataclass(frozen=True)
class Scope:
    objects: tuple[str, ...] = ()  # Lvalues of `Base`, or of a class derived from it.
    numbers: tuple[str, ...] = ("n",)  # Lvalues of type `unsigned`.
    functions: int = 0
    depth: int = 0
    is_in_loop: bool = False

    def deeper(self) -> Scope:
        return replace(self, depth=self.depth + 1)


def classes(c: Choices) -> Lines:
    virtual = "virtual " * c.chance(0.5)
    base = "virtual Base@" if c.chance(0.2) else "Base@"
    moves = ["Base@(Base@ &&other) : log(other.log), id(other.id + 2) { note(3); }"] * c.chance(0.6)
    member = c.pick(["Base@ member{*log, id + 5};", "Base@ member[2] = {{*log, 6}, *this};", ""])
    return [
        "struct Base@ {",
        "unsigned long *log;",
        f"{c.pick(['unsigned', 'unsigned char'])} id;",
        "void note(unsigned event) const { *log = *log * 1000003 + id * 16 + event; }",
        "Base@(unsigned long &into, unsigned given = 9) : log(&into), id(given) { note(1); }",
        "Base@(const Base@ &other) : log(other.log), id(other.id + 1) { note(2); }",
        *moves,
        "Base@ &operator=(const Base@ &other) { id = other.id + 3; note(4); return *this; }",
        f"inline {virtual}~Base@() {{ note(5); }}",
        f"{virtual}unsigned get() const {{ note(6); return id; }}",
        "explicit operator bool() const { note(7); return id % 2; }",
        "};",
        f"struct Derived@ : {base} {{",
        "unsigned char tail = 11;",
        member,
        "Derived@(unsigned long &into, unsigned given) : Base@(into, given) { note(8); }",
        *["inline ~Derived@() { note(9); }"] * c.chance(0.7),
        "unsigned get() const { return Base@::get() + tail; }",
        "};",
        "struct Number@ {",
        "unsigned value;",
        "Number@(unsigned given) : value(given + 1) {}",
        "operator unsigned() const { return value * 3; }",
        "};",
        "static unsigned take@(Base@ given) { return given.get(); }",
        "static const Base@ &pass@(const Base@ &given) { return given; }",
        "static unsigned convert@(const Number@ &given) { return given; }",
        "static unsigned &choose@(bool first, unsigned &a, unsigned &b) { return first ? a : b; }",
    ]


def pure(c: Choices, scope: Scope) -> str:
    return c.pick([*scope.numbers, f"{c.between(0, 300)}u"])


def place(c: Choices, scope: Scope) -> str:
    a, b = c.pick(scope.numbers), c.pick(scope.numbers)
    return c.weighted({a: 3, f"({a} % 2 ? {a} : {b})": 1, f"choose@({b} % 3, {a}, {b})": 1})


def fresh(c: Choices, scope: Scope) -> str:
    """A prvalue of `Base`."""
    inner = scope.deeper()
    kind = c.between(0, 3 if scope.depth < 5 else 0)
    if kind == 1 and scope.functions:
        return f"function_{c.between(0, scope.functions - 1)}@(log, {number(c.branch(), inner)})"
    if kind == 2:
        return (
            f"({test(c.branch(), inner)} ? {fresh(c.branch(), inner)} : {fresh(c.branch(), inner)})"
        )
    if kind == 3:
        return f"Base@(pass@({any_object(c.branch(), inner)}))"
    return f"Base@(log, {number(c.branch(), inner) if c.chance(0.3) else pure(c, scope)})"


def any_object(c: Choices, scope: Scope) -> str:
    kind = c.between(0, 3)
    if kind == 1:
        return f"Derived@(log, {pure(c, scope)})"
    if kind == 2 and scope.objects:
        return f"static_cast<Base@ &&>({c.pick(scope.objects)})"
    return c.pick(scope.objects) if kind and scope.objects else fresh(c.branch(), scope)


def test(c: Choices, scope: Scope) -> str:
    inner = scope.deeper()
    kind = c.between(0, 2 if scope.depth < 5 else 0)
    if kind == 1:
        return f"({test(c.branch(), inner)} {c.pick(['&&', '||'])} {test(c.branch(), inner)})"
    if kind == 2:
        return f"!{any_object(c.branch(), inner)}"
    return f"({pure(c, scope)} % {c.between(2, 3)} == 0)"


def number(c: Choices, scope: Scope) -> str:
    inner = scope.deeper()
    kind = c.between(0, 8 if scope.depth < 5 else 0)
    if not kind:
        return pure(c, scope)
    if kind == 1:
        return f"{any_object(c.branch(), inner)}.get()"
    if kind == 2:
        return f"take@({any_object(c.branch(), inner)})"
    value = number(c.branch(), inner)
    if kind == 3:
        return f"({test(c.branch(), inner)} ? {value} : {number(c.branch(), inner)})"
    if kind == 4:
        return f"({place(c, scope)} {c.pick(['=', '+=', '^='])} {value})"
    if kind == 5:
        return f"unsigned(static_cast<{c.pick(NUMBERS)}>({value}) {c.pick(['*', '-', '>>'])} 3)"
    if kind == 6:
        return f"convert@({value})"
    if kind == 7:
        return f"({number(c.branch(), inner)}, {value})"
    return f"[&] {{ return {value}; }}()"


def declaration(c: Choices, scope: Scope) -> tuple[Lines, Scope]:
    name = f"v{scope.depth}_{len(scope.objects)}_{len(scope.numbers)}"
    kind = c.between(0, 6)
    if kind > 4:
        line = f"unsigned &{name} = {place(c, scope)};"
        line = line if kind == 5 else f"unsigned {name} = {number(c.branch(), scope)};"
        return [line], replace(scope, numbers=(*scope.numbers, name))
    value = pure(c, scope)
    line, lvalue = [
        (f"Base@ {name} = {any_object(c.branch(), scope)};", name),
        (f"Derived@ {name}(log, {value});", name),
        (f"Base@ &&{name} = Derived@(log, {value});", name),
        (f"Base@ {name}[2] = {{{fresh(c.branch(), scope)}, {{log}}}};", f"{name}[1]"),
        (f"auto {name} = [kept = {fresh(c.branch(), scope)}] {{ return kept.get(); }};", ""),
    ][kind]
    if not lvalue:
        return [line, f"log += {name}();"], replace(scope, numbers=(*scope.numbers, "n"))
    return [line], replace(scope, objects=(*scope.objects, lvalue))


def statement(c: Choices, scope: Scope) -> Lines:
    inner = scope.deeper()
    kind = c.between(0, 6 if scope.depth < 3 else 2)
    if kind == 1 and scope.objects:
        return [f"static_cast<Base@ &>({c.pick(scope.objects)}) = {any_object(c.branch(), scope)};"]
    if kind == 2:
        ways = [f"return {fresh(c.branch(), scope)};", *["break;", "continue;"] * scope.is_in_loop]
        return [f"if ({test(c.branch(), scope)}) {c.pick(ways)}"]
    if kind == 3:
        head = c.pick([test(c.branch(), scope), f"Base@ own = {fresh(c.branch(), scope)}"])
        return [
            f"if ({head}) {{",
            *block(c.branch(), inner),
            "} else {",
            *block(c.branch(), inner),
            "}",
        ]
    if kind == 4:
        at = f"at{scope.depth}"
        head = f"for (unsigned {at} = 0; Base@(log, {at}).get() < 2; {at} += !!Base@(log, 1)) {{"
        return [head, *block(c.branch(), replace(inner, is_in_loop=True)), "}"]
    if kind == 5:
        return [f"delete new {c.pick(['Base@', 'Derived@'])}(log, {pure(c, scope)});"]
    return [f"log += {number(c.branch(), scope)};"]


def block(c: Choices, scope: Scope) -> Lines:
    lines: Lines = []
    for each in c.several(5, 0.6, least=1):
        if each.chance(0.4):
            more, scope = declaration(each, scope)
            lines += more
        else:
            lines += statement(each, scope)
    return [*lines, f"log += {' + '.join(scope.numbers)};"]


def generate(c: Choices) -> Program:
    declarations = classes(c.branch())
    functions = c.several(3, 0.6, least=1)
    for index, each in enumerate(functions):
        declarations += [
            f"static Base@ function_{index}@(unsigned long &log, unsigned n) {{",
            *block(each, Scope(functions=index)),
            "return {log, n};",
            "}",
        ]
    body = [
        "unsigned long logs[12] = {};",
        "#pragma omp target teams distribute parallel for",
        f"for (int i = 0; i < 12; i++) function_{len(functions) - 1}@(logs[i], i);",
        'SHOW("logs", logs, 12);',
    ]
    return Program(declarations, body, suffix=".cpp")
