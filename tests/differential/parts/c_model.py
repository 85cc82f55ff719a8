"""C's types and objects, as far as the generator of random programs needs them."""

from __future__ import annotations

from dataclasses import dataclass, field


@dataclass(frozen=True)
class Integer:
    name: str
    bits: int
    signed: bool

    @property
    def low(self) -> int:
        return -(1 << (self.bits - 1)) if self.signed else 0

    @property
    def high(self) -> int:
        return (1 << (self.bits - self.signed)) - 1


@dataclass(frozen=True)
class Floating:
    name: str


@dataclass(frozen=True)
class Array:
    element: Type
    length: int


@dataclass(frozen=True)
class Member:
    name: str
    type: Type
    width: int | None = None


@dataclass(frozen=True)
class Record:
    name: str
    members: tuple[Member, ...]
    is_union: bool
    is_packed: bool


Scalar = Integer | Floating
Type = Scalar | Array | Record

BOOL = Integer("_Bool", 1, False)
INT = Integer("int", 32, True)
UNSIGNED = Integer("unsigned", 32, False)
LONG = Integer("long", 64, True)
UNSIGNED_LONG = Integer("unsigned long", 64, False)
UNSIGNED_CHAR = Integer("unsigned char", 8, False)
UNSIGNED_SHORT = Integer("unsigned short", 16, False)
INTEGERS = (
    BOOL,
    Integer("signed char", 8, True),
    UNSIGNED_CHAR,
    Integer("short", 16, True),
    UNSIGNED_SHORT,
    INT,
    UNSIGNED,
    Integer("enum level", 32, True),
    LONG,
    UNSIGNED_LONG,
    Integer("long long", 64, True),
    Integer("unsigned long long", 64, False),
)
FLOAT = Floating("float")
DOUBLE = Floating("double")
SCALARS: tuple[Scalar, ...] = (*INTEGERS, FLOAT, DOUBLE)

# No floating object ever holds more, so that nothing overflows and no NaN arises.
FLOATING_LIMIT = 1 << 20


def promoted(type_: Integer) -> Integer:
    if type_.bits < 32:
        return INT
    return {
        (32, True): INT,
        (32, False): UNSIGNED,
        (64, True): LONG,
        (64, False): UNSIGNED_LONG,
    }[type_.bits, type_.signed]


def common(a: Integer, b: Integer) -> Integer:
    return max(promoted(a), promoted(b), key=lambda type_: (type_.bits, not type_.signed))


def declaration(type_: Type, declarator: str) -> str:
    if isinstance(type_, Array):
        return declaration(type_.element, f"{declarator}[{type_.length}]")
    return f"{type_.name} {declarator}"


@dataclass(frozen=True)
class Value:
    """An expression without side effects, and bounds on what it can give."""

    text: str
    type: Scalar
    low: int
    high: int


@dataclass(frozen=True)
class Place:
    """An lvalue."""

    text: str
    type: Type
    width: int | None = None
    is_writable: bool = True
    is_addressable: bool = True


@dataclass(frozen=True)
class Function:
    """`Scalar name(Scalar, Record, Scalar *)`, which stores only to its own locals."""

    callee: str
    result: Scalar
    value: Scalar
    record: Record
    target: Scalar


@dataclass
class Scope:
    """What the code being written may use."""

    objects: list[Place] = field(default_factory=list)
    pointers: list[Place] = field(default_factory=list)  # With the type that they point at.
    counters: list[Value] = field(default_factory=list)
    functions: list[Function] = field(default_factory=list)
