"""Writes a C file of random programs, each of which runs on the host and then on the device.

The host's version is compiled by the host compiler alone, so it is the reference. The executable
names each program whose results differ, and exits with 1 if any does. A program depends only on its
seed: `generate.py SEED 1` gives it by itself.
"""

from __future__ import annotations

import argparse
from dataclasses import replace
from random import Random

from c_expressions import Expressions, storable
from c_model import (
    INTEGERS,
    SCALARS,
    UNSIGNED,
    UNSIGNED_CHAR,
    UNSIGNED_LONG,
    UNSIGNED_SHORT,
    Array,
    Function,
    Member,
    Place,
    Record,
    Scope,
    Type,
    declaration,
)
from c_statements import Lines, Statements, indented, mix_all

STEPS = 12

# Seeds take turns at these: a function that a region calls, the region's own text, and the
# sequential part of a team around parallel loops.
FORMS = ("function", "region", "team")


class Program:
    def __init__(self, seed: int) -> None:
        self.seed = seed
        self.random = Random(seed)
        # Few types, so that most pointers find objects of theirs in every kind of storage.
        self.scalars = self.random.sample(SCALARS, 5)
        self.records: list[Record] = []
        self.scope = Scope()
        self.lines: Lines = [f"/* Seed {seed} */"]

    def type(self, depth: int) -> Type:
        chance = self.random.random()
        if depth > 0 and chance < 0.25:
            return Array(self.type(depth - 1), self.random.randint(1, 3))
        if depth > 0 and self.records and chance < 0.5:
            return self.random.choice(self.records)
        return self.random.choice(self.scalars)

    def member(self, name: str) -> Member:
        if self.random.random() < 0.3:
            type_ = self.random.choice([each for each in INTEGERS if "enum" not in each.name])
            return Member(name, type_, self.random.randint(1, type_.bits))
        return Member(name, self.type(1))

    def member_text(self, member: Member) -> str:
        if not member.width:
            aligned = " __attribute__((aligned(16)))" if self.random.random() < 0.05 else ""
            return f"{declaration(member.type, member.name)}{aligned};"
        padding = self.random.choice(["", "", "", "", "int : 0; ", "unsigned : 3; "])
        return f"{padding}{declaration(member.type, member.name)} : {member.width};"

    def add_struct(self, index: int) -> None:
        members = tuple(self.member(f"m{each}") for each in range(self.random.randint(1, 5)))
        packing = self.random.choice(["", "", "", "", "attribute", "1", "2", "4"])
        record = Record(f"struct s{self.seed}_{index}", members, False, bool(packing))
        attribute = " __attribute__((packed))" if packing == "attribute" else ""
        text = f"{record.name} {{ {' '.join(map(self.member_text, members))} }}{attribute};"
        if packing.isdigit():
            self.lines += [f"#pragma pack(push, {packing})", text, "#pragma pack(pop)"]
        else:
            self.lines.append(text)
        self.records.append(record)

    def add_union(self) -> None:
        """Its members have one size and no padding, so any can be read after any was stored."""
        types: list[Type] = [
            UNSIGNED_LONG,
            Array(UNSIGNED, 2),
            Array(UNSIGNED_SHORT, 4),
            Array(UNSIGNED_CHAR, 8),
        ]
        chosen = self.random.sample(types, 2)
        members = tuple(Member(f"m{index}", type_) for index, type_ in enumerate(chosen))
        record = Record(f"union u{self.seed}", members, True, False)
        fields = " ".join(f"{declaration(each.type, each.name)};" for each in members)
        self.lines.append(f"{record.name} {{ {fields} }};")
        self.records.append(record)

    def constant_initializer(self, type_: Type) -> str:
        return Expressions(self.random, Scope()).initializer(type_, 0)

    def add_globals(self) -> None:
        for index in range(3):
            place = Place(f"g{self.seed}_{index}", self.type(2), is_writable=index > 0)
            prefix = "static " if place.is_writable else "static const "
            initializer = self.constant_initializer(place.type)
            self.lines.append(f"{prefix}{declaration(place.type, place.text)} = {initializer};")
            self.scope.objects.append(place)

    def locals(self, scope: Scope, count: int) -> Lines:
        """Objects and then pointers, all of which live to the end of the function."""
        expressions = Expressions(self.random, scope)
        lines = ["unsigned long hash = 0;"]
        for index in range(count):
            place = Place(f"v{index}", self.type(2))
            initializer = expressions.initializer(place.type, 2)
            lines.append(f"{declaration(place.type, place.text)} = {initializer};")
            scope.objects.append(place)
        for index in range(count):
            type_ = self.random.choice([*self.scalars, *self.records])
            address = expressions.address(type_, 1, is_writable=True)
            if not address:
                continue
            pointer = declaration(type_, "*")
            if self.random.random() < 0.3:
                lines.append(f"struct {{ char tag; {pointer}to; }} p{index} = {{.to = {address}}};")
                scope.pointers.append(Place(f"p{index}.to", type_))
            else:
                lines.append(f"{pointer}p{index} = {address};")
                scope.pointers.append(Place(f"p{index}", type_))
        return lines

    def add_function(self, index: int) -> None:
        name = f"f{self.seed}_{index}"
        result, value, target = self.random.choices(self.scalars, k=3)
        function = Function(name, result, value, self.random.choice(self.records), target)
        objects = [replace(each, is_writable=False) for each in self.scope.objects]
        objects += [Place("value", value), Place("record", function.record)]
        objects.append(Place("(*target)", target, is_writable=False))
        scope = Scope(objects, functions=self.scope.functions[-1:])
        body = self.locals(scope, 2)
        statements = Statements(self.random, scope)
        statements.exits.append("return hash % 100")
        body += statements.statement(1) + statements.statement(1)
        body.append(f"return {storable(statements.expressions.value(2), result).text};")
        parameters = (
            f"{value.name} value, {function.record.name} record, const {target.name} *target"
        )
        self.lines += [f"static {result.name} {name}({parameters})", "{", *indented(body), "}"]
        if self.random.random() < 0.2:
            self.lines.append(f"static __typeof__({name}) *{name}_pointer = {name};")
            function = replace(function, callee=f"{name}_pointer")
        self.scope.functions.append(function)

    def body(self, has_parallel_loops: bool) -> Lines:
        lines = self.locals(self.scope, 5)
        statements = Statements(self.random, self.scope, has_parallel_loops)
        for step in range(STEPS - 1):
            lines += [*statements.statement(2), f"results[{step}] = hash;"]
        for place in self.scope.objects:
            lines += mix_all(place)
        return ["{", *indented([*lines, f"results[{STEPS - 1}] = hash;"]), "}"]

    def add_runs(self, form: str) -> None:
        mapped = f"struct mapped{self.seed}"
        members = tuple(Member(f"m{index}", self.type(2)) for index in range(4))
        fields = " ".join(f"{declaration(each.type, each.name)};" for each in members)
        initializer = self.constant_initializer(Record(mapped, members, False, False))
        self.scope.objects += [Place(f"mapped->{each.name}", each.type) for each in members]
        body = self.body(form == "team")
        run = f"run{self.seed}"
        construct = "target teams num_teams(1)" if form == "team" else "target"
        self.lines += [
            f"{mapped} {{ {fields} }};",
            f"static void {run}({mapped} *mapped, unsigned long *results)",
            *[line for line in body if "#pragma" not in line],
            "#pragma omp end declare target",
            f"static int check{self.seed}(void)",
            "{",
            f"    {mapped} on_host = {initializer}, on_device = on_host, *mapped = &on_device;",
            f"    unsigned long expected[{STEPS}] = {{0}}, results[{STEPS}] = {{0}};",
            f"#pragma omp {construct} map(mapped[:1], results)",
            *indented([f"{run}(mapped, results);"] if form == "function" else body),
            f"    {run}(&on_host, expected);",
            f"    return differ({self.seed}, expected, results, {STEPS});",
            "}",
        ]

    def text(self) -> str:
        self.lines.append("#pragma omp declare target")
        if self.random.random() < 0.4:
            self.add_union()
        for index in range(2):
            self.add_struct(index)
        self.add_globals()
        for index in range(2):
            self.add_function(index)
        self.add_runs(FORMS[self.seed % len(FORMS)])
        return "\n".join(self.lines) + "\n"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("seed", type=int, help="of the first program")
    parser.add_argument("count", type=int, help="how many programs, with consecutive seeds")
    arguments = parser.parse_args()
    seeds = range(arguments.seed, arguments.seed + arguments.count)
    print('#include "support.h"\n')
    for seed in seeds:
        print(Program(seed).text())
    print("int main(void)\n{\n    int failures = 0;")
    for seed in seeds:
        print(f"    failures += check{seed}();")
    print(f'    printf("%d of {len(seeds)} agree\\n", {len(seeds)} - failures);')
    print("    return failures > 0;\n}")


if __name__ == "__main__":
    main()
