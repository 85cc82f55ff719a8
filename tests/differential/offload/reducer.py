"""Makes a failing program small by pruning its tree of decisions, which keeps it valid."""

import re
import time
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from itertools import islice

from .choices import Tree
from .generator import Sample, generate
from .program import Program
from .runner import Verdict

Judge = Callable[[Sequence[Program]], list[Verdict]]

CANDIDATES_AT_ONCE = 8


def descendants(tree: Tree) -> Iterator[Tree]:
    for branch in tree.branches:
        yield branch
        yield from descendants(branch)


def prunings(tree: Tree) -> Iterator[Tree]:
    """Every tree that is one edit simpler."""
    yield Tree()
    for at, decision in enumerate(tree.decisions):
        for smaller in {0, decision // 2} - {decision}:
            yield replace(
                tree, decisions=(*tree.decisions[:at], smaller, *tree.decisions[at + 1 :])
            )
    for at, branch in enumerate(tree.branches):
        before, after = tree.branches[:at], tree.branches[at + 1 :]
        if tree.is_list:
            yield replace(tree, branches=before + after)
            for inner in descendants(branch):
                if inner.is_list and inner.branches:
                    yield replace(tree, branches=before + inner.branches + after)
        if any(branch.decisions) or branch.branches:
            for pruned in prunings(branch):
                yield replace(tree, branches=(*before, pruned, *after))


def weight(sample: Sample) -> tuple[int, int]:
    text = sample.program.text()
    return len(re.sub(r"\d+", "0", text)), sum(map(int, re.findall(r"\b\d+", text)))


def essence(sample: Sample) -> str:
    return re.sub(r"(?<=[a-z])\d+", "", sample.program.text())


def reduce(
    sample: Sample, verdict: Verdict, judge: Judge, seconds: float
) -> tuple[Sample, Verdict]:
    """Never tries the same text twice."""
    deadline, tried = time.monotonic() + seconds, {essence(sample)}
    # A candidate is most likely to keep the fault if it loses about what the last success lost.
    ambition = 0.5
    while time.monotonic() < deadline:
        trees = prunings(sample.tree)
        made = (generate(sample.seed, sample.scale, tree) for tree in trees)
        current = weight(sample)
        smaller = {essence(each): each for each in made if weight(each) < current}
        goal = current[0] * ambition
        fresh = [each for text, each in smaller.items() if text not in tried]
        queue = iter(sorted(fresh, key=lambda each: (weight(each)[0] < goal, weight(each))))
        while batch := list(islice(queue, CANDIDATES_AT_ONCE)):
            tried |= {essence(each) for each in batch}
            verdicts = zip(batch, judge([each.program for each in batch]), strict=True)
            failing = [pair for pair in verdicts if pair[1].signature == verdict.signature]
            if failing:
                sample, verdict = failing[0]
                ambition = (weight(sample)[0] / current[0]) ** 2
                break
            if time.monotonic() > deadline:
                break
        else:
            break
    return sample, verdict
