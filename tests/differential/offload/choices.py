"""The tree of decisions that makes a program.

A generator takes every decision from a `Choices`, and hands a branch of it to each part that it
makes. The decisions come from a seed, or from the tree of an earlier run. Any tree gives a valid
program, and a missing or zero decision gives the simplest, so a program is reduced by pruning its
tree.
"""

from __future__ import annotations

import random
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import TypeVar

T = TypeVar("T")


@dataclass(frozen=True)
class Tree:
    decisions: tuple[int, ...] = ()
    branches: tuple[Tree, ...] = ()
    is_list: bool = False


class Choices:
    def __init__(self, source: random.Random | Tree) -> None:
        self._source = source
        self._decisions: list[int] = []
        self._branches: list[Choices] = []
        self._is_list = False

    def tree(self) -> Tree:
        branches = tuple(branch.tree() for branch in self._branches)
        return Tree(tuple(self._decisions), branches, self._is_list)

    def _decide(self, weights: Sequence[float]) -> int:
        if isinstance(self._source, Tree):
            recorded = self._source.decisions[len(self._decisions) :]
            index = recorded[0] if recorded else 0
            if index >= len(weights) or not weights[index]:
                index = next(at for at, weight in enumerate(weights) if weight)
        else:
            index = self._source.choices(range(len(weights)), weights)[0]
        self._decisions.append(index)
        return index

    def chance(self, probability: float) -> bool:
        return bool(self._decide([max(1 - probability, 0), probability]))

    def between(self, low: int, high: int) -> int:
        return low + self._decide([1] * (high - low + 1))

    def pick(self, options: Sequence[T]) -> T:
        return options[self._decide([1] * len(options))]

    def weighted(self, options: Mapping[T, float]) -> T:
        return list(options)[self._decide(list(options.values()))]

    def shuffled(self, items: Sequence[T]) -> list[T]:
        left = list(items)
        return [left.pop(self.between(0, len(left) - 1)) for _ in items]

    def branch(self) -> Choices:
        source = self._source
        if isinstance(source, Tree):
            recorded = source.branches[len(self._branches) :]
            source = recorded[0] if recorded else Tree()
        self._branches.append(Choices(source))
        return self._branches[-1]

    def several(self, most: int, probability: float, least: int = 0) -> list[Choices]:
        """A branch for each item of a list. Each item past `least` has that probability."""
        items = self.branch()
        items._is_list = True
        if isinstance(items._source, Tree):
            count = max(least, min(most, len(items._source.branches)))
        else:
            count = least + sum(items._source.random() < probability for _ in range(least, most))
        return [items.branch() for _ in range(count)]
