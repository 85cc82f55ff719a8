"""Random data for maps: arrays, nested structs with mappers, and tables of pointers."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field, replace

from .choices import Choices
from .present_table import Block, Map
from .program import TAG, Lines


@dataclass(frozen=True)
class Integer:
    is_length: bool = False  # Mappers read it, so it never changes.


@dataclass(frozen=True)
class Array:
    element: Type
    length: int


@dataclass(frozen=True)
class Pointer:
    target: Array


@dataclass(frozen=True)
class Mapper:
    name: str  # Empty for the default one.
    pointers: tuple[tuple[str, str], ...]  # The members that it follows, and their map types.


@dataclass(frozen=True)
class Struct:
    name: str
    members: tuple[tuple[str, Type], ...]
    mappers: tuple[Mapper, ...]


Type = Integer | Array | Pointer | Struct

LENGTH = 4


def cell_count(type: Type) -> int:
    if isinstance(type, Array):
        return type.length * cell_count(type.element)
    return sum(cell_count(each) for _, each in type.members) if isinstance(type, Struct) else 1


def declared(type: Type, declarator: str) -> str:
    if isinstance(type, Array):
        return declared(type.element, f"{declarator}[{type.length}]")
    if isinstance(type, Pointer):
        return declared(type.target.element, f"*{declarator}")
    return f"{type.name if isinstance(type, Struct) else 'int'} {declarator}"


@dataclass(frozen=True)
class Place:
    """An lvalue. What a pointer points at is an array that has the pointer's text."""

    text: str
    type: Type
    block: Block
    start: int = 0
    base_pointer: tuple[Block, int] | None = None
    is_member: bool = False
    is_pointee: bool = False

    def parts(self) -> list[Place]:
        if isinstance(self.type, Array):
            named = [(f"{self.text}[{at}]", self.type.element) for at in range(self.type.length)]
        elif isinstance(self.type, Struct):
            has_arrow = self.block.is_on_heap and not self.start and not self.is_member
            owner = self.text.removesuffix("[0]") + "->" if has_arrow else self.text + "."
            named = [(owner + name, type) for name, type in self.type.members]
        else:
            return []
        parts, start = [], self.start
        is_member = self.is_member or isinstance(self.type, Struct)
        for text, type in named:
            parts.append(Place(text, type, self.block, start, self.base_pointer, is_member))
            start += cell_count(type)
        return parts

    def leaves(self) -> Iterator[Place]:
        if isinstance(self.type, Integer | Pointer):
            yield self
        for part in self.parts():
            yield from part.leaves()

    def pointee(self) -> Place:
        block = self.block.cells[self.start]
        assert isinstance(self.type, Pointer) and isinstance(block, Block)
        return Place(self.text, self.type.target, block, 0, (self.block, self.start), False, True)

    def section(self, first: int, length: int) -> Place:
        """For mapping only: its parts have no valid text."""
        assert isinstance(self.type, Array)
        start = self.start + first * cell_count(self.type.element)
        return replace(self, type=Array(self.type.element, length), start=start)

    def maps(self, type: str, mapper: str = "") -> list[Map]:
        """What mapping it maps, mappers included."""
        cells = range(self.start, self.start + cell_count(self.type))
        own = Map(self.block, cells, type, False, self.is_member, self.base_pointer)
        return [own, *self._followed(type, mapper)]

    def _followed(self, type: str, name: str) -> Iterator[Map]:
        if isinstance(self.type, Struct):
            members = dict(zip((each for each, _ in self.type.members), self.parts(), strict=True))
            for mapper in self.type.mappers:
                for member, written in mapper.pointers if mapper.name == name else ():
                    yield from members[member].pointee().maps(decayed(written, type))
            name = ""
        for part in self.parts():
            yield from part._followed(type, name)


def decayed(in_mapper: str, in_clause: str) -> str:
    """OpenMP 5.2, table 5.3."""
    if in_mapper == "tofrom" or in_clause in ("alloc", "release", "delete"):
        return in_clause
    return in_mapper if in_mapper in in_clause else "alloc"


@dataclass
class Data:
    definitions: Lines = field(default_factory=list)
    setup: Lines = field(default_factory=list)
    structs: list[Struct] = field(default_factory=list)
    roots: list[Place] = field(default_factory=list)
    blocks: list[Place] = field(default_factory=list)  # Each by its own name.
    numbers: int = 0

    def number(self) -> int:
        self.numbers += 1
        return self.numbers


def member_type(c: Choices, data: Data) -> Type:
    integers = Array(Integer(), LENGTH)
    options: dict[Type, float] = {Integer(): 2, Pointer(integers): 4, Array(Integer(), 2): 1}
    if data.structs:
        inner = c.pick(data.structs[::-1])
        options |= {inner: 3, Pointer(Array(inner, c.between(1, 2))): 2, Array(inner, 2): 0.7}
    return c.weighted(options)


def define_struct(c: Choices, data: Data) -> None:
    name = f"Record{len(data.structs)}{TAG}"
    members: list[tuple[str, Type]] = [("length", Integer(is_length=True))]
    for each in c.several(3, 0.6, least=1):
        members.insert(
            each.between(0, len(members)), (f"m{data.number()}", member_type(each, data))
        )
    lines = [f"{declared(type, member)};" for member, type in members]
    data.definitions += ["typedef struct {", *lines, f"}} {name};"]
    mappers = []
    for mapper in [each for each, odds in (("", 0.5), ("deep", 0.3)) if c.chance(odds)]:
        pointers, clauses = [], ["map(r)"]
        for member, type in members:
            if isinstance(type, Pointer) and not c.chance(0.2):
                is_flat = type.target.element == Integer()
                written = c.weighted({"tofrom": 4, "to": 1, "from": is_flat / 2})
                length = "r.length" if is_flat else type.target.length
                pointers.append((member, written))
                clauses.append(f"map({written} : r.{member}[0:{length}])")
        head = f"{mapper} : " * bool(mapper) + f"{name} r"
        data.definitions.append(f"#pragma omp declare mapper({head}) {' '.join(clauses)}")
        mappers.append(Mapper(mapper, tuple(pointers)))
    data.structs.append(Struct(name, tuple(members), tuple(mappers)))


def allocate(c: Choices, data: Data, type: Type, is_on_heap: bool) -> Place:
    name = f"{'heap' if is_on_heap else 'variable'}{data.number()}"
    is_array = isinstance(type, Array) and type.element == Integer()
    place = Place(name, type, Block(name, [], is_array, is_on_heap), is_pointee=is_on_heap)
    if is_on_heap and isinstance(type, Array):
        data.setup.append(
            f"{declared(Pointer(type), name)} = calloc({type.length}, sizeof *{name});"
        )
    else:
        data.setup.append(f"{declared(type, name)} = {{0}};")
    for leaf in place.leaves():
        if isinstance(leaf.type, Pointer):
            alike = [b for b in data.blocks if b.type == leaf.type.target and b.is_pointee]
            is_shared = alike and c.chance(0.08)
            target = (
                c.pick(alike) if is_shared else allocate(c.branch(), data, leaf.type.target, True)
            )
            place.block.cells.append(target.block)
            data.setup.append(f"{leaf.text} = {target.text};")
        elif leaf.type == Integer(is_length=True):
            place.block.cells.append(LENGTH)
            data.setup.append(f"{leaf.text} = {LENGTH};")
        else:
            place.block.cells.append(0)
    data.blocks.append(place)
    return place


def generate_data(c: Choices) -> Data:
    data = Data()
    for each in c.several(3, 0.6):
        define_struct(each, data)
    for each in c.several(3, 0.4, least=1):
        table = Array(Pointer(Array(Integer(), LENGTH)), 3)
        options: dict[Type, float] = {Array(Integer(), 8): 1, table: 1}
        if data.structs:
            struct = each.pick(data.structs[::-1])
            options |= {struct: 3, Array(struct, 1): 1.5, Array(struct, 2): 1}
        type = each.weighted(options)
        is_on_heap = isinstance(type, Array) and each.chance(0.6)
        data.roots.append(allocate(each.branch(), data, type, is_on_heap))
    return data
