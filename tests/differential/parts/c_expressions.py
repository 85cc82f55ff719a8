"""Random expressions that have no undefined behaviour.

Each value carries bounds. An operator is applied as it stands where the bounds show it to be safe,
so that C's implicit conversions are exercised, and to narrowed or unsigned operands otherwise.
"""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from random import Random

from c_model import (
    DOUBLE,
    FLOAT,
    FLOATING_LIMIT,
    INT,
    INTEGERS,
    LONG,
    SCALARS,
    UNSIGNED,
    UNSIGNED_CHAR,
    UNSIGNED_LONG,
    Array,
    Floating,
    Integer,
    Place,
    Record,
    Scalar,
    Scope,
    Type,
    Value,
    common,
    declaration,
    promoted,
)

SUFFIXES = {INT: "", UNSIGNED: "u", LONG: "L", UNSIGNED_LONG: "ull"}


def any_value(text: str, type_: Scalar) -> Value:
    if isinstance(type_, Floating):
        return Value(text, type_, -FLOATING_LIMIT, FLOATING_LIMIT)
    return Value(text, type_, type_.low, type_.high)


def bounded(text: str, type_: Integer, low: int, high: int) -> Value:
    fits = type_.low <= low and high <= type_.high
    return Value(text, type_, low, high) if fits else any_value(text, type_)


def load(place: Place) -> Value:
    assert isinstance(place.type, Integer | Floating)
    if place.width is None or isinstance(place.type, Floating):
        return any_value(place.text, place.type)
    held = Integer("", place.width, place.type.signed)
    if place.width <= 32:
        return Value(place.text, INT if held.high <= INT.high else UNSIGNED, held.low, held.high)
    # gcc and clang differ in the type that a wider bit-field has in arithmetic.
    return Value(f"({place.type.name}){place.text}", place.type, held.low, held.high)


def limited(value: Value) -> Value:
    """A floating value that an object may hold."""
    if max(-value.low, value.high) <= FLOATING_LIMIT:
        return value
    return any_value(f"limit({value.text})", DOUBLE)


def storable(value: Value, type_: Scalar, width: int | None = None) -> Value:
    """A value whose conversion to `type_` is defined."""
    if isinstance(type_, Floating):
        return limited(value)
    if isinstance(value.type, Integer):
        return value
    held = Integer("", width or type_.bits, type_.signed)
    value = limited(value)
    if held.low <= value.low and value.high <= held.high:
        return value
    return Value(f"(int){value.text}", INT, value.low, value.high)


def cast(value: Value, type_: Scalar) -> Value:
    if isinstance(type_, Floating):
        size = 2 * max(-value.low, value.high)
        return Value(f"({type_.name}){value.text}", type_, -size, size)
    value = storable(value, type_)
    return bounded(f"({type_.name}){value.text}", type_, value.low, value.high)


def integer_type(value: Value) -> Integer:
    assert isinstance(value.type, Integer)
    return value.type


def arithmetic_bounds(op: str, a: Value, b: Value) -> tuple[int, int]:
    results = [
        x + y if op == "+" else x - y if op == "-" else x * y
        for x in (a.low, a.high)
        for y in (b.low, b.high)
    ]
    return min(results), max(results)


def may_overflow(op: str, a: Value, b: Value) -> bool:
    type_ = common(integer_type(a), integer_type(b))
    low, high = arithmetic_bounds(op, a, b)
    return type_.signed and (low < type_.low or high > type_.high)


class Expressions:
    def __init__(self, random: Random, scope: Scope) -> None:
        self.random = random
        self.scope = scope

    def constant(self) -> Value:
        type_ = self.random.choice(list(SUFFIXES))
        number = self.random.choice(
            [
                self.random.randrange(10),
                self.random.randrange(300),
                type_.high >> self.random.randrange(type_.bits),
                self.random.randrange(type_.high),
            ]
        )
        digits = hex(number) if self.random.random() < 0.3 else str(number)
        if type_.signed and self.random.random() < 0.3:
            return Value(f"(-{digits}{SUFFIXES[type_]})", type_, -number, -number)
        return Value(digits + SUFFIXES[type_], type_, number, number)

    def floating_constant(self) -> Value:
        type_ = self.random.choice([FLOAT, DOUBLE])
        number = round(self.random.uniform(-100, 100), self.random.randrange(1, 12))
        return Value(f"({number:.12f}{'f' if type_ == FLOAT else ''})", type_, -100, 100)

    def index(self, length: int, depth: int) -> str:
        if depth <= 0 or self.random.random() < 0.4:
            return str(self.random.randrange(length))
        return f"(unsigned){self.integer(depth - 1).text} % {length}"

    def part(self, place: Place, depth: int) -> Place:
        """An element or member of `place`."""
        if isinstance(place.type, Array):
            index = self.index(place.type.length, depth)
            is_plain = not place.is_addressable or self.random.random() < 0.8
            text = f"{place.text}[{index}]" if is_plain else f"(*({place.text} + {index}))"
            return replace(place, text=text, type=place.type.element)
        assert isinstance(place.type, Record)
        member = self.random.choice(place.type.members)
        is_plain = not (place.type.is_packed or place.type.is_union or member.width)
        return Place(
            f"{place.text}.{member.name}",
            member.type,
            member.width,
            place.is_writable,
            place.is_addressable and is_plain,
        )

    def place(self, suits: Callable[[Place], bool], depth: int) -> Place | None:
        targets = [replace(each, text=f"(*{each.text})") for each in self.scope.pointers]
        for _ in range(60 if self.scope.objects else 0):
            place = self.random.choice(self.scope.objects + targets)
            while not suits(place) and isinstance(place.type, Array | Record):
                place = self.part(place, depth)
            if suits(place):
                return place
        return None

    def address(self, type_: Type, depth: int, is_writable: bool) -> str | None:
        def suits(place: Place) -> bool:
            return place.type == type_ and place.is_addressable and place.is_writable >= is_writable

        first, second = self.place(suits, depth), self.place(suits, depth)
        if not first or not second:
            return None
        if depth <= 0:
            return f"&{first.text}"
        pointer = declaration(type_, "*")
        return self.random.choice(
            [
                f"&{first.text}",
                f"({self.value(depth - 1).text} ? &{first.text} : &{second.text})",
                f"({pointer})(uintptr_t)&{first.text}",
                f"({pointer})pick({self.index(2, 1)}, &{first.text}, &{second.text})",
            ]
        )

    def leaf(self, kind: type, depth: int) -> Value:
        chance = self.random.random()
        if kind is Integer and self.scope.counters and chance < 0.15:
            return self.random.choice(self.scope.counters)
        place = self.place(lambda place: isinstance(place.type, kind), depth)
        if place and chance < 0.8:
            return load(place)
        return self.constant() if kind is Integer else self.floating_constant()

    def narrowed(self, value: Value) -> Value:
        return cast(value, self.random.choice([each for each in INTEGERS if each.bits <= 16]))

    def arithmetic(self, depth: int) -> Value:
        op = self.random.choice("+-*")
        a, b = self.integer(depth), self.integer(depth)
        if may_overflow(op, a, b) and self.random.random() < 0.5:
            a, b = self.narrowed(a), self.narrowed(b)
        if may_overflow(op, a, b):
            is_wide = common(integer_type(a), integer_type(b)).bits == 64
            a = cast(a, UNSIGNED_LONG if is_wide else UNSIGNED)
        type_ = common(integer_type(a), integer_type(b))
        return bounded(f"({a.text} {op} {b.text})", type_, *arithmetic_bounds(op, a, b))

    def divisor(self, depth: int) -> Value:
        """Neither 0 nor -1."""
        value = self.integer(depth)
        type_ = promoted(integer_type(value))
        if not type_.signed:
            return any_value(f"({value.text} | 1)", type_)
        return Value(f"(({value.text} & 124) - 62)", type_, -62, 62)

    def division(self, depth: int) -> Value:
        a, b = self.integer(depth), self.divisor(depth)
        type_ = common(integer_type(a), integer_type(b))
        return any_value(f"({a.text} {self.random.choice('/%')} {b.text})", type_)

    def bitwise(self, depth: int) -> Value:
        a, b = self.integer(depth), self.integer(depth)
        type_ = common(integer_type(a), integer_type(b))
        return any_value(f"({a.text} {self.random.choice('&|^')} {b.text})", type_)

    def shift(self, depth: int) -> Value:
        value = self.integer(depth)
        type_ = promoted(integer_type(value))
        count = f"({self.integer(depth).text} & {type_.bits - 1})"
        if type_.signed or self.random.random() < 0.5:
            return Value(f"({value.text} >> {count})", type_, min(value.low, 0), max(value.high, 0))
        return any_value(f"({value.text} << {count})", type_)

    def unary(self, depth: int) -> Value:
        value = self.integer(depth)
        type_ = promoted(integer_type(value))
        if self.random.random() < 0.5 or (type_.signed and value.low == type_.low):
            return bounded(f"(~{value.text})", type_, ~value.high, ~value.low)
        return bounded(f"(-{value.text})", type_, -value.high, -value.low)

    def comparison(self, depth: int) -> Value:
        op = self.random.choice(["<", ">", "<=", ">=", "==", "!=", "&&", "||", "&& !"])
        return Value(f"({self.value(depth).text} {op} {self.value(depth).text})", INT, 0, 1)

    def choice(self, depth: int) -> Value:
        a, b = self.integer(depth), self.integer(depth)
        text = f"({self.value(depth).text} ? {a.text} : {b.text})"
        type_ = common(integer_type(a), integer_type(b))
        return bounded(text, type_, min(a.low, b.low), max(a.high, b.high))

    def conversion(self, depth: int) -> Value:
        return cast(self.value(depth), self.random.choice(INTEGERS))

    def inspection(self, depth: int) -> Value:
        """The size of an object, or a byte of it."""
        whole = self.place(lambda place: isinstance(place.type, Record | Array), 0)
        if whole and self.random.random() < 0.5:
            return any_value(f"(sizeof {whole.text})", UNSIGNED_LONG)
        type_ = self.random.choice(SCALARS[1:])
        address = self.address(type_, depth, is_writable=False)
        if not address:
            return self.constant()
        byte = f"{self.random.randrange(8)} % sizeof({type_.name})"
        return any_value(f"((const unsigned char *){address})[{byte}]", UNSIGNED_CHAR)

    def call(self, depth: int) -> Value:
        if not self.scope.functions:
            return self.constant()
        function = self.random.choice(self.scope.functions)
        record = self.place(lambda place: place.type == function.record, depth)
        address = self.address(function.target, depth, is_writable=False)
        arguments = [
            storable(self.value(depth), function.value).text,
            record.text if record else self.literal(function.record, depth),
            address or f"&{self.literal(function.target, depth)}",
        ]
        value = any_value(f"{function.callee}({', '.join(arguments)})", function.result)
        return value if isinstance(value.type, Integer) else cast(value, LONG)

    def integer(self, depth: int) -> Value:
        if depth <= 0 or self.random.random() < 0.15:
            return self.leaf(Integer, depth)
        forms = [self.arithmetic, self.arithmetic, self.arithmetic, self.division, self.bitwise]
        forms += [self.bitwise, self.shift, self.unary, self.comparison, self.choice]
        forms += [self.conversion, self.conversion, self.inspection, self.call]
        return self.random.choice(forms)(depth - 1)

    def floating(self, depth: int) -> Value:
        if depth <= 0 or self.random.random() < 0.2:
            return self.leaf(Floating, depth)
        a, b = limited(self.floating(depth - 1)), self.value(depth - 1)
        if isinstance(b.type, Floating):
            b = limited(b)
        type_ = DOUBLE if DOUBLE in (a.type, b.type) else FLOAT
        op = self.random.choice("+-*/cn")
        if op == "c":
            return cast(b, self.random.choice([FLOAT, DOUBLE]))
        if op == "n":
            return Value(f"(-{a.text})", a.type, -a.high, -a.low)
        if op == "/":
            text = f"({a.text} / ({b.text} > 1 ? {b.text} : 3))"
            return any_value(text, type_)
        size = 2 * max(abs(bound) for bound in arithmetic_bounds(op, a, b))
        return Value(f"({a.text} {op} {b.text})", type_, -size, size)

    def value(self, depth: int) -> Value:
        return self.floating(depth) if self.random.random() < 0.2 else self.integer(depth)

    def literal(self, type_: Scalar | Record, depth: int) -> str:
        text = self.initializer(type_, depth)
        return f"({type_.name}){text}" if isinstance(type_, Record) else f"({type_.name}){{{text}}}"

    def initializer(self, type_: Type, depth: int, width: int | None = None) -> str:
        if isinstance(type_, Integer | Floating):
            if self.scope.objects:
                return storable(self.value(min(depth, 1)), type_, width).text
            is_floating = isinstance(type_, Floating)
            return (self.floating_constant() if is_floating else self.constant()).text
        if isinstance(type_, Array):
            parts = [(f"[{index}]", type_.element, width) for index in range(type_.length)]
        else:
            parts = [(f".{member.name}", member.type, member.width) for member in type_.members]
        count = self.random.randint(1, len(parts))
        if isinstance(type_, Record) and type_.is_union:
            count = 1
        is_designated = self.random.random() < 0.4
        chosen = self.random.sample(parts, count) if is_designated else parts[:count]
        items = [
            (f"{name} = " if is_designated else "") + self.initializer(part, depth - 1, bits)
            for name, part, bits in chosen
        ]
        return "{" + ", ".join(items) + "}"
