"""A model of a device's data environment, by the rules of OpenMP 5.2.

Memory is a set of blocks of cells. The model also says which constructs have one meaning: the
generator leaves out the others.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field


@dataclass(eq=False)
class Block:
    """A variable or an allocation. A cell is an integer, a pointer to a block, or undefined."""

    name: str
    cells: list[int | Block | None] = field(default_factory=list)
    is_array: bool = False  # Of integers.
    is_on_heap: bool = False


@dataclass(frozen=True)
class Map:
    """A list item, or a part of one that a mapper yields."""

    block: Block
    cells: range
    type: str
    is_always: bool = False
    is_member: bool = False  # It is less than a whole element of its block.
    base_pointer: tuple[Block, int] | None = None


@dataclass(eq=False)
class Entry:
    block: Block
    values: dict[int, int | Entry | None]  # An attached pointer's value is its target's entry.
    is_of_members: bool
    count: int = 0
    holders: int = 0  # The structured regions that count on it.


def cells_by_block(maps: Sequence[Map]) -> dict[Block, set[int]]:
    cells: dict[Block, set[int]] = {}
    for each in maps:
        cells.setdefault(each.block, set()).update(each.cells)
    return cells


class PresentTable:
    def __init__(self) -> None:
        self.entries: list[Entry] = []

    def find(self, block: Block, cell: int) -> Entry | None:
        return next((e for e in self.entries if e.block is block and cell in e.values), None)

    def entries_of(self, maps: Sequence[Map]) -> list[Entry]:
        found = (self.find(each.block, each.cells.start) for each in maps)
        return list(dict.fromkeys(entry for entry in found if entry))

    def is_well_defined(self, maps: Sequence[Map], moves_counts: bool = True) -> bool:
        for block, cells in cells_by_block(maps).items():
            own = [each for each in maps if each.block is block]
            if not self._fits(block, cells, any(each.is_member for each in own), moves_counts):
                return False
            distinct = {(each.cells, each.type, each.is_always): each for each in own}.values()
            if len(distinct) > 1 and not all(each.is_member for each in distinct):
                return False
            if sum(len(each.cells) for each in distinct) > len(cells):
                return False
        return all(self._has_base_pointer(each, maps) for each in maps)

    def _fits(self, block: Block, cells: set[int], is_member: bool, moves_counts: bool) -> bool:
        entries = [entry for entry in self.entries if entry.block is block]
        touched = [entry for entry in entries if cells & entry.values.keys()]
        if not touched:
            return not entries or not (is_member or any(each.is_of_members for each in entries))
        # Members that were mapped together may share a count or have one each.
        if touched[0].is_of_members and moves_counts:
            return cells == touched[0].values.keys()
        return cells <= touched[0].values.keys()

    def _has_base_pointer(self, item: Map, maps: Sequence[Map]) -> bool:
        if not item.base_pointer:
            return True
        block, cell = item.base_pointer
        return bool(self.find(block, cell)) or cell in cells_by_block(maps).get(block, ())

    def may_enter(self, maps: Sequence[Map]) -> bool:
        """Only integers may be left undefined, since the host needs its pointers and lengths."""
        return self.is_well_defined(maps) and all(
            "to" in each.type or each.block.is_array or self.find(each.block, each.cells.start)
            for each in maps
        )

    def may_exit(self, maps: Sequence[Map]) -> bool:
        if not self.is_well_defined(maps):
            return False
        is_deletion = any(each.type == "delete" for each in maps)
        return all(
            not entry.holders or (entry.count > entry.holders and not is_deletion)
            for entry in self.entries_of(maps)
        )

    def enter(self, maps: Sequence[Map]) -> None:
        created = []
        for block, cells in cells_by_block(maps).items():
            if not self.find(block, min(cells)):
                is_member = any(each.is_member for each in maps if each.block is block)
                created.append(Entry(block, dict.fromkeys(sorted(cells)), is_member))
        self.entries += created
        for entry in self.entries_of(maps):
            entry.count += 1
        for each in maps:
            [entry] = self.entries_of([each])
            if "to" in each.type and (entry in created or each.is_always):
                self.copy_to(each)
            holder = self.find(*each.base_pointer) if each.base_pointer else None
            if each.base_pointer and holder:
                cell = each.base_pointer[1]
                if entry in created or holder in created:
                    holder.values[cell] = entry
                elif holder.values[cell] is not entry:
                    # Whether it is attached anew is left open.
                    holder.values[cell] = None

    def exit(self, maps: Sequence[Map]) -> None:
        for entry in self.entries_of(maps):
            own = [each for each in maps if self.entries_of([each]) == [entry]]
            entry.count = 0 if any(each.type == "delete" for each in own) else entry.count - 1
            for each in own:
                if "from" in each.type and (not entry.count or each.is_always):
                    self.copy_from(each)
        self.entries = [entry for entry in self.entries if entry.count]

    def copy_to(self, item: Map) -> None:
        for entry in self.entries_of([item]):
            for cell in item.cells:
                if not isinstance(value := item.block.cells[cell], Block):
                    entry.values[cell] = value

    def copy_from(self, item: Map) -> None:
        for entry in self.entries_of([item]):
            for cell in item.cells:
                value = entry.values[cell]
                if not isinstance(item.block.cells[cell], Block) and not isinstance(value, Entry):
                    item.block.cells[cell] = value
