"""A sequence of data constructs and regions, with the output that the model expects of it."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace

from .choices import Choices
from .present_table import Entry, Map, PresentTable
from .program import Lines, Program
from .shapes import Array, Integer, Place, Pointer, Struct, generate_data

ATTEMPTS = 6


@dataclass(frozen=True)
class Item:
    text: str
    place: Place
    mapper: str = ""
    iterator: str = ""
    others: tuple[Place, ...] = ()  # For the iterator's other values.


@dataclass(frozen=True)
class Clauses:
    text: str
    maps: list[Map]
    root: Place


def whole_item(c: Choices, place: Place) -> Item:
    """The place, or a section of it if it is an array."""
    text, type = place.text, place.type
    if isinstance(type, Array) and (place.is_pointee or c.chance(0.5)):
        first, length = 0, type.length
        if c.chance(0.35):
            first = c.between(0, type.length - 1)
            length = type.length - first - c.between(0, type.length - first - 1)
        lower = str(first) if first or not c.chance(0.3) else ""
        text += f"[{lower}:{length}{' + none' * c.chance(0.3)}]"
        place = place.section(first, length)
    element = type.element if isinstance(type, Array) else type
    names = [each.name for each in element.mappers] if isinstance(element, Struct) else []
    return Item(text, place, "deep" if "deep" in names and c.chance(0.5) else "")


def pointee_items(c: Choices, place: Place, probability: float) -> list[Item]:
    pointers = [leaf for leaf in place.leaves() if isinstance(leaf.type, Pointer)]
    is_table = isinstance(place.type, Array) and isinstance(place.type.element, Pointer)
    if is_table and c.chance(0.3):
        first, *others = (each.pointee() for each in pointers)
        assert isinstance(first.type, Array)
        text = f"{place.text}[k][0:{first.type.length}]"
        return [Item(text, first, "", f"iterator(k = 0 : {len(pointers)})", tuple(others))]
    items = []
    for pointer in pointers[:4]:
        if (each := c.branch()).chance(probability):
            items.append(whole_item(each, pointer.pointee()))
            items += pointee_items(each, pointer.pointee(), probability / 2)
    return items


def choose_items(c: Choices, root: Place, needs_root: bool) -> list[Item]:
    struct = root.parts()[0] if isinstance(root.type, Array) else root
    form = c.weighted(
        {
            "whole": 4,
            "members": 2 * isinstance(struct.type, Struct),
            "pointees": 2 * (not needs_root),
        }
    )
    if form == "whole":
        return [whole_item(c.branch(), root), *pointee_items(c.branch(), root, 0.35)]
    if form == "pointees":
        return pointee_items(c.branch(), root, 0.6)
    items = []
    for member in struct.parts():
        if (each := c.branch()).chance(0.6):
            if isinstance(member.type, Struct) and each.chance(0.4):
                member = each.pick(member.parts())
            items += [whole_item(each, member), *pointee_items(each, member, 0.7)]
    return items


class Sequencer:
    def __init__(self, c: Choices) -> None:
        self.data = generate_data(c)
        self.table = PresentTable()
        self.expected: Lines = []
        self.history: list[tuple[Place, list[Item]]] = []

    def clauses(
        self,
        c: Choices,
        types: Sequence[str],
        is_valid: Callable[[list[Map]], bool],
        directive: str,
    ) -> Clauses | None:
        for _ in range(ATTEMPTS):
            attempt = c.branch()
            if self.history and attempt.chance(0.5 if "exit" not in directive else 0.8):
                root, items = attempt.pick(self.history[::-1])
            else:
                root = attempt.pick(self.data.roots)
                items = choose_items(attempt.branch(), root, directive == "target")
            if directive == "target" and not any(item.place.block is root.block for item in items):
                continue
            clauses = self.typed(attempt.branch(), root, items, types, directive)
            if items and is_valid(clauses.maps):
                self.history.append((root, items))
                return clauses
        return None

    def typed(
        self, c: Choices, root: Place, items: list[Item], types: Sequence[str], directive: str
    ) -> Clauses:
        texts, maps, usual = [], [], c.pick(types)
        for item in c.shuffled(items):
            may_differ = "delete" not in types or usual != "delete"
            type = (
                c.pick([t for t in types if t != "delete"])
                if may_differ and c.chance(0.25)
                else usual
            )
            own = [m for each in (item.place, *item.others) for m in each.maps(type, item.mapper)]
            modifiers = [item.iterator, f"mapper({item.mapper})" * bool(item.mapper)]
            if directive == "target update":
                prefix = ", ".join(filter(None, modifiers))
                texts.append(f"{type}({f'{prefix} : ' * bool(prefix)}{item.text})")
            else:
                if len(own) == 1 and type in ("to", "from", "tofrom") and c.chance(0.2):
                    own, modifiers = [replace(own[0], is_always=True)], ["always", *modifiers]
                texts.append(f"map({', '.join(filter(None, [*modifiers, type]))} : {item.text})")
            maps += own
        is_whole = len(items) == 1 and items[0].text == root.text and not items[0].mapper
        if (
            directive == "target"
            and is_whole
            and texts[0].startswith("map(tofrom")
            and c.chance(0.6)
        ):
            texts = []
        return Clauses(" ".join([f"#pragma omp {directive}", *texts]), maps, root)

    def enter_data(self, c: Choices, _: int) -> Lines:
        clauses = self.clauses(c, ["to", "to", "alloc"], self.table.may_enter, "target enter data")
        if not clauses:
            return []
        self.table.enter(clauses.maps)
        return [clauses.text]

    def exit_data(self, c: Choices, _: int) -> Lines:
        types = ["from", "from", "release", "delete"]
        clauses = self.clauses(c, types, self.table.may_exit, "target exit data")
        if not clauses:
            return []
        self.table.exit(clauses.maps)
        return [clauses.text]

    def update(self, c: Choices, _: int) -> Lines:
        def is_valid(maps: list[Map]) -> bool:
            return self.table.is_well_defined(maps, moves_counts=False)

        clauses = self.clauses(c, [c.pick(["to", "from"])], is_valid, "target update")
        if not clauses:
            return []
        for each in clauses.maps:
            if each.type == "to":
                self.table.copy_to(each)
            elif each.type == "from":
                self.table.copy_from(each)
        return [clauses.text]

    def structured(self, c: Choices, directive: str, body: Callable[[Clauses], Lines]) -> Lines:
        types = ["tofrom", "tofrom", "to", "from", "alloc"]
        clauses = self.clauses(c, types, self.table.may_enter, directive)
        if not clauses:
            return []
        self.table.enter(clauses.maps)
        held = self.table.entries_of(clauses.maps)
        for entry in held:
            entry.holders += 1
        lines = body(clauses)
        for entry in held:
            entry.holders -= 1
        self.table.exit(clauses.maps)
        return [clauses.text, "{", *lines, "}"]

    def data_region(self, c: Choices, depth: int) -> Lines:
        inside = c.several(4, 0.6)
        return self.structured(c.branch(), "target data", lambda _: self.steps(inside, depth + 1))

    def reachable(self, place: Place, entry: Entry) -> Iterator[tuple[Place, Entry]]:
        """The integers that a region can get at from the place."""
        for leaf in place.leaves():
            if leaf.start in entry.values and isinstance(leaf.type, Integer):
                yield leaf, entry
            elif isinstance(target := entry.values.get(leaf.start), Entry) and target.count:
                yield from self.reachable(leaf.pointee(), target)

    def kernel(self, c: Choices, clauses: Clauses) -> Lines:
        maps = [each for each in clauses.maps if each.block is clauses.root.block]
        cells = list(self.reachable(clauses.root, self.table.entries_of(maps)[0]))
        lines, seen = [], 0
        for each in c.several(8, 0.7) if cells else []:
            leaf, entry = each.pick(cells)
            if isinstance(value := entry.values[leaf.start], int):
                lines.append(f"seen = seen * 31 + {leaf.text};")
                seen = (seen * 31 + value) % 2**32
            if leaf.type == Integer() and each.chance(0.6):
                entry.values[leaf.start] = self.data.number()
                lines.append(f"{leaf.text} = {entry.values[leaf.start]};")
        self.expected.append(f"seen {seen}")
        # An implicit map needs a mention.
        return ["seen = 0;", *(lines or [f"seen *= !&{clauses.root.text};"])]

    def target(self, c: Choices, _: int) -> Lines:
        inside = c.branch()
        lines = self.structured(c.branch(), "target", lambda clauses: self.kernel(inside, clauses))
        if not lines:
            return []
        return [f"{lines[0]} map(from : seen)", *lines[1:], r'printf("seen %u\n", seen);']

    def integers(self) -> list[Place]:
        return [
            leaf for each in self.data.blocks for leaf in each.leaves() if leaf.type == Integer()
        ]

    def store(self, leaf: Place) -> str:
        leaf.block.cells[leaf.start] = self.data.number()
        return f"{leaf.text} = {leaf.block.cells[leaf.start]};"

    def host_stores(self, c: Choices, _: int) -> Lines:
        return [self.store(each.pick(self.integers())) for each in c.several(8, 0.7, least=1)]

    def presence(self, c: Choices, _: int) -> Lines:
        leaf = c.pick(list(c.pick(self.data.blocks).leaves()))
        is_present = bool(self.table.find(leaf.block, leaf.start))
        entries = [entry for entry in self.table.entries if entry.block is leaf.block]
        if not is_present and any(entry.is_of_members for entry in entries):
            return []
        self.expected.append(f"{leaf.text} present {int(is_present)}")
        test = f"omp_target_is_present(&{leaf.text}, omp_get_default_device())"
        return [rf'printf("{leaf.text} present %d\n", !!{test});']

    def host_values(self, c: Choices, _: int) -> Lines:
        return self.shown(c.pick(self.data.blocks))

    def shown(self, block: Place) -> Lines:
        texts, values = [], []
        for leaf in block.leaves():
            cell = block.block.cells[leaf.start]
            if cell is not None:
                texts.append(leaf.text if isinstance(cell, int) else f"{leaf.text} == {cell.name}")
                values.append(str(cell) if isinstance(cell, int) else "1")
        self.expected.append(" ".join([block.text, *values]))
        return [rf'printf("{block.text}{" %d" * len(texts)}\n"{"".join(f", {t}" for t in texts)});']

    def steps(self, choices: list[Choices], depth: int) -> Lines:
        lines = []
        for each in choices:
            options: dict[Callable[[Choices, int], Lines], float] = {
                self.presence: 2,
                self.host_values: 1,
                self.host_stores: 3,
                self.enter_data: 3,
                self.exit_data: 2.5 * bool(self.table.entries),
                self.update: 2 * bool(self.table.entries),
                self.target: 2.5,
                self.data_region: 1.5 * (depth < 2),
            }
            lines += each.weighted(options)(each.branch(), depth)
        return lines

    def finish(self) -> Lines:
        """Shows all data, and leaves the device as it was for the next program."""
        lines = [line for block in self.data.blocks for line in self.shown(block)]
        for block in self.data.blocks:
            for entry in self.table.entries:
                cells = list(entry.values)[: None if entry.is_of_members else 1]
                for leaf in block.leaves() if entry.block is block.block else ():
                    lines += [
                        f"bytes = (char *)&{leaf.text};",
                        "#pragma omp target exit data map(delete : bytes[0:1])",
                    ] * (leaf.start in cells)
        return lines


def generate(c: Choices) -> Program:
    sequencer = Sequencer(c.branch())
    first = [line for each in c.several(1, 0.9) for line in sequencer.host_stores(each, 0)]
    steps = sequencer.steps(c.several(16, 0.7), 0)
    body = [
        "int none = opaque(0);",
        "unsigned seen;",
        "char *bytes;",
        *sequencer.data.setup,
        *first,
        *steps,
    ]
    return Program(sequencer.data.definitions, [*body, *sequencer.finish()], sequencer.expected)
