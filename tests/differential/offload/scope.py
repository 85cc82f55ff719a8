"""What the generator knows at a point of a region, and the rule that keeps races out.

Wherever several teams, threads or lanes run, a `Frame` stands for them. It records how each piece
of storage has been claimed since their last barrier: for reading by all, or by one `Owner`. An
owner is a shared loop, whose iterations each keep to the elements that their counters select, or a
block that just one of them runs. Within what it owns, code may have any dependence.
"""

from __future__ import annotations

from dataclasses import dataclass, field, replace
from enum import Enum, auto

from .program import Lines

UNSIGNED_TYPES = ("unsigned", "unsigned long", "unsigned short", "unsigned char")
MOST_SERIAL_TRIPS = 100_000


@dataclass(frozen=True)
class Size:
    text: str
    value: int  # At least 1.

    def times(self, other: Size) -> Size:
        return Size(f"{self.text} * {other.text}", self.value * other.value)


@dataclass(frozen=True, eq=False)
class Counter:
    """A value from `below` up to, but not including, `size - above`."""

    text: str
    size: Size
    type: str = "int"
    below: int = 0
    above: int = 0

    @property
    def as_int(self) -> str:
        return self.text if self.type == "int" else f"(int){self.text}"


@dataclass(frozen=True)
class Subscript:
    """`form`, with the counter in place of {}. It is affine unless `slope` is None."""

    form: str
    counter: Counter | None = None
    slope: int | None = 0

    @property
    def text(self) -> str:
        return self.form.format(self.counter.text) if self.counter else self.form


@dataclass(frozen=True)
class Dimension:
    size: Size
    padding: int = 0
    is_sum: bool = False  # Of two sizes, for a subscript that adds two counters.

    @property
    def extent(self) -> Size:
        text = f"({self.size.text} + {self.padding})" if self.padding else self.size.text
        return Size(text, self.size.value + self.padding)


@dataclass(frozen=True)
class Alias:
    """A second pointer to some storage, `shift` places further along one dimension."""

    name: str
    dimension: int = 0
    shift: int = 0


@dataclass(eq=False)
class Storage:
    """An array, or a scalar if it has no dimensions."""

    name: str
    type: str
    dimensions: list[Dimension] = field(default_factory=list)
    is_input: bool = False  # Nothing writes it, so its values stay small.
    is_local: bool = False
    frames: tuple[Frame, ...] = ()  # Those round its declaration.
    aliases: list[Alias] = field(default_factory=list)
    rows: str = ""  # A pointer to its rows, as arrays.
    tail: int = 0  # Elements past the end, for a pointer that steps beyond its last access.

    def stride(self, dimension: int) -> Size:
        inner = [each.extent for each in self.dimensions[dimension + 1 :]]
        stride = inner[0] if inner else Size("1", 1)
        for extent in inner[1:]:
            stride = stride.times(extent)
        return stride

    @property
    def length(self) -> int:
        return self.stride(-1).value + self.tail


@dataclass(frozen=True, eq=False)
class Owner:
    counters: tuple[Counter, ...] = ()


@dataclass(frozen=True)
class Claim:
    owner: Owner | None = None  # None: all may read, and none may write.
    subscripts: dict[int, Subscript] = field(default_factory=dict)


@dataclass(frozen=True)
class Frame:
    owner: Owner | None = None  # None: all of them run this code.
    claims: dict[Storage, Claim] = field(default_factory=dict)


@dataclass(eq=False)
class SerialLoop:
    """Code in its body may add running pointers and indices to it."""

    counter: Counter
    first: str
    step: int
    outer_counters: tuple[Counter, ...]
    parent: SerialLoop | None
    before: Lines = field(default_factory=list)
    steps: Lines = field(default_factory=list)


@dataclass(eq=False)
class Directive:
    """Code in its body may add clauses to it, and declarations before it."""

    leaves: tuple[str, ...]
    clauses: list[str] = field(default_factory=list)
    target_clauses: list[str] = field(default_factory=list)
    before: Lines = field(default_factory=list)
    after: Lines = field(default_factory=list)
    results: list[str] = field(default_factory=list)  # Variables that its loop leaves a value in.


@dataclass(frozen=True)
class Operator:
    name: str
    identity: str
    updates: tuple[str, ...]  # Ways to combine {v} into {x}. The first also combines two copies.
    is_idempotent: bool = False


@dataclass(eq=False)
class Accumulator:
    name: str
    type: str
    depth: int  # The number of frames round its declaration.
    length: int = 0  # Of an array.
    section: str = ""
    first: int = 0  # Of the section.
    guard: str = ""  # The directive for each update, if it is not reduced.
    magnitude: int = 0  # A bound on the sum of all that is added.


@dataclass(frozen=True)
class Total:
    """An accumulator as some code sees it."""

    variable: Accumulator
    operator: Operator
    name: str
    is_shared: bool = False  # Only a worksharing loop's reduction may touch it.
    is_exact: bool = True  # Its value does not depend on how the work was shared.
    is_copy: bool = False


class Level(Enum):
    """Decides which constructs may be nested here."""

    HOST = auto()
    TEAMS = auto()
    PARALLEL = auto()
    SERIAL = auto()
    SIMD = auto()


@dataclass(frozen=True)
class Profile:
    """What a kind of program is rich in. All are probabilities or weights."""

    twists: float
    totals: float
    products: float
    constructs: float
    aliases: float = 0
    ones: float = 0  # Clauses that force one team or one thread.
    arrays: float = 0  # Among the accumulators.
    clutter: float = 1  # What keeps a region from being one loop that all its threads share.


@dataclass
class Unit:
    """The program so far."""

    profile: Profile
    type: str
    scale: int
    box: str  # What precedes the name of a member of the struct, if the program has one.
    statements_left: int
    sizes: list[Size] = field(default_factory=list)
    storage: list[Storage] = field(default_factory=list)
    types: dict[str, str] = field(default_factory=dict)
    definitions: dict[str, Lines] = field(default_factory=dict)
    names: int = 0

    @property
    def wraps(self) -> bool:
        return self.type in UNSIGNED_TYPES

    @property
    def most_elements(self) -> int:
        return 40_000 * self.scale**2

    @property
    def most_trips(self) -> int:
        return 400_000 * self.scale**3

    def name(self, stem: str, type: str = "") -> str:
        """A new name. One that has a type can be passed to a function."""
        self.names += 1
        name = f"{stem}{self.names}"
        if type:
            self.types[name] = type
        return name


@dataclass(frozen=True)
class Scope:
    unit: Unit
    level: Level = Level.HOST
    frames: tuple[Frame, ...] = ()
    counters: tuple[Counter, ...] = ()
    locals: tuple[Storage, ...] = ()
    totals: tuple[Total, ...] = ()
    read_early: tuple[Storage, ...] = ()  # By a declaration or a loop's bound round this code.
    loop: SerialLoop | None = None
    directive: Directive | None = None
    depth: int = 0
    trips: int = 1
    serial_trips: int = 1
    shared_trips: int = 1
    is_alone: bool = True  # The innermost teams or parallel construct has one team or thread.
    has_many_teams: bool = False
    has_one_thread: bool = False
    has_few_threads: bool = False
    is_in_parallel: bool = False
    is_in_callee: bool = False
    is_unreached: bool = False
    is_concurrent: bool = False  # In `loop` or `order(concurrent)`.
    may_jump: bool = False
    may_share: bool = False  # A worksharing construct or `distribute` may stand here.
    may_single_out: bool = False  # The counters of the innermost frame's owner may be tested.

    @property
    def twists(self) -> float:
        return self.unit.profile.twists

    def nested(self) -> Scope:
        """The scope of a block that may run any number of times."""
        return replace(self, depth=self.depth + 1, may_share=False)

    def with_owner(self, owner: Owner) -> Scope:
        return replace(self, frames=(*self.frames[:-1], Frame(owner, self.frames[-1].claims)))

    def with_frame(self, owner: Owner | None) -> Scope:
        return replace(self, frames=(*self.frames, Frame(owner)))

    def with_counters(self, *counters: Counter) -> Scope:
        return replace(self, counters=(*self.counters, *counters))

    def with_local(self, name: str, type: str, *dimensions: Dimension) -> Scope:
        local = Storage(name, type, list(dimensions), is_local=True, frames=self.frames)
        return replace(self, locals=(*self.locals, local))

    def pass_barrier(self) -> None:
        if not self.is_alone:
            self.frames[-1].claims.clear()
