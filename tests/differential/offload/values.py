"""Expressions whose results are exact.

A program computes in one type. In an unsigned type anything goes. In a signed or floating type a
`Value` is a small integer, and an assignment adds it to at most one operand that may be large, so
magnitudes grow no faster than the number of statements that have run.
"""

from dataclasses import dataclass

from .accesses import Access, grouped, read
from .choices import Choices
from .scope import Scope


@dataclass(frozen=True)
class Value:
    text: str
    bound: int


def loaded(scope: Scope, access: Access) -> Value:
    if scope.unit.wraps:
        is_same = access.storage.type == scope.unit.type
        return Value(access.text if is_same else f"({scope.unit.type}){access.text}", 0)
    return Value(access.text, 3) if access.storage.is_input else converted(scope, access.text)


def converted(scope: Scope, text: str) -> Value:
    """Makes a value of an integer of any type and size."""
    if scope.unit.wraps:
        return Value(f"({scope.unit.type})(long){grouped(text)}", 0)
    return Value(f"(int)((long){grouped(text)} % 5)", 4)


def combined(left: Value, operator: str, right: Value) -> Value:
    bound = left.bound * right.bound if operator == "*" else left.bound + right.bound
    return Value(f"{grouped(left.text)} {operator} {grouped(right.text)}", bound)


def value(c: Choices, scope: Scope, depth: int = 2) -> Value:
    form = c.weighted(
        {
            "constant": 1,
            "counter": 1.5 * bool(scope.counters),
            "load": 6,
            "local": 4 * bool(scope.locals),
            "trap": 8 * scope.is_unreached,
            "binary": 3 * depth,
            "choice": 0.3 * depth,
        }
    )
    if form == "constant":
        return Value(f"{c.between(1, 3)}{'u' * scope.unit.wraps}", 3)
    if form == "counter":
        return converted(scope, c.pick(scope.counters[::-1]).text)
    if form == "trap":
        return converted(scope, c.pick(["*nowhere", "7 / none", "nowhere[none]"]))
    if form == "local":
        return loaded(scope, read(c.branch(), scope, like=c.pick(scope.locals[::-1])))
    if form == "load":
        return loaded(scope, read(c.branch(), scope))
    left, right = value(c.branch(), scope, depth - 1), value(c.branch(), scope, depth - 1)
    if form == "choice":
        text = f"{condition(c.branch(), scope)} ? {left.text} : {right.text}"
        return Value(text, max(left.bound, right.bound))
    return combined(left, c.pick("+*-^" if scope.unit.wraps else "+*-"), right)


def condition(c: Choices, scope: Scope) -> str:
    form = c.weighted({"data": 2, "parity": bool(scope.counters), "order": len(scope.counters) > 1})
    if form == "data":
        return f"(long){read(c.branch(), scope).text} % 3 {c.pick(['!=', '=='])} 0"
    left = c.pick(scope.counters[::-1]).as_int
    if form == "parity":
        return f"{left} % {c.between(2, 5)} {c.pick(['!=', '=='])} 1"
    return f"{left} {c.pick(['<', '!=', '>=', '=='])} {c.pick(scope.counters).as_int}"
