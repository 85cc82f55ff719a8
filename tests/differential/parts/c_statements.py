"""Random statements. Each is a list of lines, and ends after a bounded number of steps.

Side effects are always sequenced, so their order is the same for every compiler. What the program
computes is folded into the local variable `hash`.
"""

from __future__ import annotations

from collections.abc import Callable
from random import Random

from c_expressions import Expressions, integer_type, load, may_overflow, storable
from c_model import (
    BOOL,
    INT,
    Array,
    Floating,
    Integer,
    Place,
    Record,
    Scalar,
    Scope,
    Value,
    promoted,
)

Lines = list[str]


def indented(lines: Lines) -> Lines:
    return ["    " + line for line in lines]


def mixed(text: str, type_: Scalar) -> str:
    return f"mix{'_floating' if isinstance(type_, Floating) else ''}(&hash, {text})"


def mix_all(place: Place, level: int = 0) -> Lines:
    """Folds every scalar of `place` into the hash."""
    if isinstance(place.type, Array):
        index = f"e{level}"
        element = Place(f"{place.text}[{index}]", place.type.element)
        loop = f"for (int {index} = 0; {index} < {place.type.length}; {index}++) {{"
        return [" ".join([loop, *mix_all(element, level + 1), "}"])]
    if isinstance(place.type, Record):
        members = [Place(f"{place.text}.{each.name}", each.type) for each in place.type.members]
        return [line for member in members for line in mix_all(member, level)]
    return [mixed(place.text, place.type) + ";"]


class Statements:
    def __init__(self, random: Random, scope: Scope, has_parallel_loops: bool = False) -> None:
        self.random = random
        self.scope = scope
        self.expressions = Expressions(random, scope)
        self.has_parallel_loops = has_parallel_loops
        self.names = 0
        self.loop_depth = 0
        self.exits: list[str] = []

    def name(self, stem: str) -> str:
        self.names += 1
        return f"{stem}{self.names}"

    def condition(self) -> str:
        return self.expressions.comparison(1).text

    def compound_assignment(self, place: Place) -> str | None:
        type_ = place.type
        if not isinstance(type_, Integer) or type_ == BOOL or (place.width or 0) > 32:
            return None
        old, value = load(place), self.expressions.integer(2)
        op = self.random.choice(["+", "-", "*", "/", "%", "&", "|", "^", ">>", "++", "--"])
        if op in ("++", "--"):
            if may_overflow(op[0], old, Value("1", INT, 1, 1)):
                return None
            return self.random.choice([f"{place.text}{op}", f"{op}{place.text}"])
        if op in "+-*" and may_overflow(op, old, value):
            return f"{place.text} {op}= (unsigned long){value.text}"
        if op in "/%":
            return f"{place.text} {op}= {self.expressions.divisor(1).text}"
        if op == ">>":
            return f"{place.text} >>= {value.text} & {promoted(integer_type(old)).bits - 1}"
        return f"{place.text} {op}= {value.text}"

    def store(self) -> str:
        place = self.expressions.place(
            lambda place: place.is_writable and isinstance(place.type, Integer | Floating), 2
        )
        if not place:
            return "hash++"
        assert isinstance(place.type, Integer | Floating)
        text = self.compound_assignment(place) if self.random.random() < 0.5 else None
        if not text:
            value = storable(self.expressions.value(3), place.type, place.width)
            text = f"{place.text} = {value.text}"
        return mixed(text, place.type) if self.random.random() < 0.3 else text

    def stores(self, _depth: int) -> Lines:
        chance = self.random.random()
        if chance < 0.7:
            return [f"{self.store()};"]
        if chance < 0.8:
            return [f"{self.condition()} {self.random.choice(['&&', '||'])} ({self.store()}, 1);"]
        if chance < 0.9:
            return [f"{self.condition()} ? (void)({self.store()}) : (void)({self.store()});"]
        return [f"mix(&hash, ({{ unsigned long before = hash; {self.store()}; before; }}) & 0xff);"]

    def observation(self, _depth: int) -> Lines:
        value = self.expressions.value(3)
        return [mixed(value.text, value.type) + ";"]

    def record_copy(self, depth: int) -> Lines:
        target = self.expressions.place(
            lambda place: place.is_writable and isinstance(place.type, Record), 1
        )
        if not target or not isinstance(target.type, Record):
            return self.stores(depth)
        source = self.expressions.place(lambda place: place.type == target.type, 1) or target
        literal = self.expressions.literal(target.type, 1)
        choices = [source.text, literal, f"{self.condition()} ? {source.text} : {literal}"]
        return [f"{target.text} = {self.random.choice(choices)};"]

    def pointer_change(self, depth: int) -> Lines:
        pointers = [each for each in self.scope.pointers if each.is_writable]
        if not pointers:
            return self.stores(depth)
        pointer = self.random.choice(pointers)
        address = self.expressions.address(pointer.type, 1, is_writable=True)
        if not address:
            return self.stores(depth)
        return [f"mix(&hash, {pointer.text} == {address});", f"{pointer.text} = {address};"]

    def block(self, depth: int) -> Lines:
        count = self.random.randint(1, 3)
        return indented([line for _ in range(count) for line in self.statement(depth - 1)])

    def branch(self, depth: int) -> Lines:
        lines = [f"if {self.condition()} {{", *self.block(depth)]
        if self.random.random() < 0.5:
            lines += ["} else {", *self.block(depth)]
        return [*lines, "}"]

    def loop(self, depth: int) -> Lines:
        counter, count = self.name("i"), self.expressions.index(4, 1)
        self.scope.counters.append(Value(counter, INT, 0, 4))
        self.loop_depth += 1
        body = self.block(depth)
        self.loop_depth -= 1
        self.scope.counters.pop()
        start = f"{{ int {counter} = 0;"
        forms = [
            (f"for (int {counter} = 0; {counter} <= {count}; {counter}++) {{", "}"),
            (f"{start} while ({counter}++ <= {count}) {{", "} }"),
            (f"{start} do {{", f"}} while (++{counter} <= {count}); }}"),
        ]
        head, tail = self.random.choice(forms)
        return [head, *body, tail]

    def selection(self, depth: int) -> Lines:
        labels = ["case -1", "case 0", "case 1", "case 2 ... 3", "default"]
        lines = [f"switch ((int){self.expressions.integer(2).text} % 5) {{"]
        for label in self.random.sample(labels, self.random.randint(1, 3)):
            lines += [f"{label}:;", *self.block(depth)]
            if self.random.random() < 0.7:
                lines.append("    break;")
        return [*lines, "}"]

    def labelled_block(self, depth: int) -> Lines:
        label = self.name("done")
        self.exits.append(f"goto {label}")
        lines = ["{", *self.block(depth), *indented(self.jump(depth)), *self.block(depth), "}"]
        self.exits.pop()
        return [*lines, f"{label}:;"]

    def jump(self, depth: int) -> Lines:
        jumps = self.exits + (["break", "continue"] if self.loop_depth else [])
        if not jumps:
            return self.stores(depth)
        return [f"if {self.condition()} {self.random.choice(jumps)};"]

    def variable_length_array(self, _depth: int) -> Lines:
        array, index = self.name("rows"), self.name("i")
        length = f"{self.expressions.index(4, 2)} + 1"
        return [
            f"{{ long {array}[{length}][2]; "
            f"for (size_t {index} = 0; {index} < sizeof {array} / sizeof *{array}; {index}++) "
            f"{array}[{index}][1] = {self.expressions.integer(1).text} ^ {index}; "
            f"mix(&hash, {array}[sizeof {array} / 16 - 1][1]); }}"
        ]

    def parallel_loop(self, _depth: int) -> Lines:
        """Its iterations only read what the other statements write."""
        index, total = self.name("i"), self.name("total")
        self.scope.counters.append(Value(index, INT, 0, 9))
        value = self.expressions.integer(2)
        self.scope.counters.pop()
        return [
            f"{{ unsigned long {total} = 0;",
            f"#pragma omp parallel for reduction(+: {total})",
            f"for (int {index} = 0; {index} < 10; {index}++) {total} += {value.text};",
            f"mix(&hash, {total}); }}",
        ]

    def statement(self, depth: int) -> Lines:
        forms: list[Callable[[int], Lines]] = [self.stores] * 8
        forms += [self.observation] * 3
        forms += [self.record_copy, self.pointer_change, self.pointer_change, self.jump]
        forms += [self.variable_length_array] * (self.random.random() < 0.2)
        forms += [self.parallel_loop] * (3 * self.has_parallel_loops)
        if depth > 0:
            forms += [self.branch, self.branch, self.loop, self.loop]
            forms += [self.selection, self.labelled_block]
        return self.random.choice(forms)(depth)
