"""From a seed, or from a tree of decisions, to a program."""

import random
from dataclasses import dataclass

from . import maps, nests
from .choices import Choices, Tree
from .program import Program

# Seeds take the kinds in this rotation.
ROTATION = ("nests", "products", "reductions", "nests", "products", "reductions", "maps")
KINDS = tuple(dict.fromkeys(ROTATION))


@dataclass(frozen=True)
class Sample:
    seed: int
    scale: int
    tree: Tree
    program: Program


def kind_of(seed: int) -> str:
    return ROTATION[seed % len(ROTATION)]


def generate(seed: int, scale: int, tree: Tree | None = None) -> Sample:
    choices = Choices(tree or random.Random(seed))
    kind = kind_of(seed)
    program = maps.generate(choices) if kind == "maps" else nests.generate(choices, kind, scale)
    return Sample(seed, scale, choices.tree(), program)
