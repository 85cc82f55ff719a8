"""Makes a failing program small by pruning its tree of decisions, which keeps it valid."""

import re
import time
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import islice

from .choices import Tree
from .generator import Sample, generate
from .program import Program
from .runner import Verdict

Judge = Callable[[Sequence[Program]], list[Verdict]]

CANDIDATES_AT_ONCE = 8


@dataclass(frozen=True)
class Edit:
    place: tuple[int, ...]  # The path to the node, and then what tells its edits apart.
    depth: int
    node: Tree
    gain: int

    def applied(self, tree: Tree, level: int = 0) -> Tree:
        if level == self.depth:
            return self.node
        branches = list(tree.branches)
        branches[self.place[level]] = self.applied(branches[self.place[level]], level + 1)
        return replace(tree, branches=tuple(branches))


def descendants(tree: Tree) -> Iterator[Tree]:
    for branch in tree.branches:
        yield branch
        yield from descendants(branch)


def bulk(tree: Tree) -> int:
    return sum(map(bool, tree.decisions)) + sum(1 + bulk(each) for each in tree.branches)


def simpler_nodes(tree: Tree) -> Iterator[Tree]:
    yield Tree()
    for at, decision in enumerate(tree.decisions):
        for smaller in (0, decision // 2):
            yield replace(
                tree, decisions=(*tree.decisions[:at], smaller, *tree.decisions[at + 1 :])
            )
    for at, branch in enumerate(tree.branches if tree.is_list else ()):
        inner = [each.branches for each in descendants(branch) if each.is_list and each.branches]
        for items in ((), *inner):
            yield replace(tree, branches=tree.branches[:at] + items + tree.branches[at + 1 :])


def edits(tree: Tree, path: tuple[int, ...] = ()) -> Iterator[Edit]:
    whole = bulk(tree)
    for number, node in enumerate(simpler_nodes(tree)):
        if node != tree:
            yield Edit((*path, -number, len(tree.branches)), len(path), node, whole - bulk(node))
    for at, branch in enumerate(tree.branches):
        yield from edits(branch, (*path, at))


def weight(text: str) -> tuple[int, int]:
    return len(re.sub(r"\d+", "0", text)), sum(map(int, re.findall(r"\b\d+", text)))


def candidates(sample: Sample, spent: set[tuple[int, ...]]) -> Iterator[tuple[Edit, Sample]]:
    """Smaller programs, the boldest edits first."""
    current, seen = weight(sample.program.text()), set()
    for edit in sorted(edits(sample.tree), key=lambda edit: -edit.gain):
        if edit.place not in spent:
            spent.add(edit.place)
            candidate = generate(sample.seed, sample.scale, edit.applied(sample.tree))
            text = candidate.program.text()
            if weight(text) < current and text not in seen:
                seen.add(text)
                yield edit, candidate


def reduce(
    sample: Sample, verdict: Verdict, judge: Judge, seconds: float
) -> tuple[Sample, Verdict]:
    """An edit that did not help is tried again only when all the others have been."""
    deadline = time.monotonic() + seconds
    spent: set[tuple[int, ...]] = set()
    has_progressed = False
    queue = candidates(sample, spent)
    while time.monotonic() < deadline:
        batch = list(islice(queue, CANDIDATES_AT_ONCE))
        verdicts = judge([candidate.program for _, candidate in batch])
        failing = [
            (edit, candidate, found)
            for (edit, candidate), found in zip(batch, verdicts, strict=True)
            if found.signature == verdict.signature
        ]
        if failing:
            _, sample, verdict = failing[0]
            spent -= {edit.place for edit, _, _ in failing}
            queue, has_progressed = candidates(sample, spent), True
        elif not batch:
            if not has_progressed:
                break
            spent.clear()
            queue, has_progressed = candidates(sample, spent), False
    return sample, verdict
