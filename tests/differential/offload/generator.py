"""From a seed, or from a tree of decisions, to a program."""

import random
from dataclasses import dataclass

from . import idioms, maps, nests, objects
from .choices import Choices, Tree
from .program import Program

# Seeds take the kinds in this rotation.
NESTS = ("nests", "products", "reductions") * 2
ROTATION = (*NESTS, "maps", *NESTS, "idioms")
KINDS = tuple(dict.fromkeys(ROTATION))
# Seeds from here on give C++.
FIRST_CXX_SEED = 10**9


@dataclass(frozen=True)
class Sample:
    seed: int
    scale: int
    tree: Tree
    program: Program


def kind_of(seed: int) -> str:
    return "objects" if seed >= FIRST_CXX_SEED else ROTATION[seed % len(ROTATION)]


def generate(seed: int, scale: int, tree: Tree | None = None) -> Sample:
    choices = Choices(tree or random.Random(seed))
    kind = kind_of(seed)
    if kind == "maps":
        program = maps.generate(choices)
    elif kind == "objects":
        program = objects.generate(choices)
    elif kind == "idioms":
        program = idioms.generate(choices, scale)
    else:
        program = nests.generate(choices, kind, scale)
    return Sample(seed, scale, choices.tree(), program)
