"""A program of loop nests: its sizes and data on the host, and its target regions."""

from dataclasses import replace

from .choices import Choices
from .constructs import MAPS, construct, region_leaves
from .program import TAG, Lines, Program
from .scope import Directive, Profile, Scope, Size, Storage, Unit
from .statements import body_for
from .totals import new_total, shown

PROFILES = {
    "nests": Profile(twists=0.3, totals=0.15, products=0.15, constructs=1),
    "products": Profile(twists=0.07, totals=0.03, products=2, constructs=0.15),
    "reductions": Profile(twists=0.12, totals=0.8, products=0.05, constructs=1.5),
}

AWKWARD = [2, 3, 1, 5, 7, 8, 15, 16, 17, 24, 31, 32, 33, 40, 47, 48, 63, 64, 65, 67, 70, 129]
LONG = [257, 1000, 1024, 4099, 20000, 32771]


def choose_sizes(c: Choices, unit: Unit) -> Lines:
    """Returns their declarations, but for members of the struct."""
    lines = ["int none = opaque(0), *nowhere = NULL;"]
    unit.types |= {"none": "int", "nowhere": "int *"}
    for name in ("n", "m", "p", "few", "many"):
        size = c.branch()
        if name == "few":
            number = size.between(1, 6)
        elif name == "many":
            number = size.pick(LONG) * unit.scale**2
        else:
            number = size.pick(AWKWARD) * unit.scale + size.between(0, 1) * (unit.scale > 1)
        form = size.weighted({"variable": 4, "constant": 1, "member": 4 * bool(unit.box)})
        if name in ("few", "many") and not size.chance(1 - unit.profile.products / 3):
            continue
        if form == "variable":
            unit.types[name] = size.weighted({"int": 6, "long": 1})
            lines.append(f"{unit.types[name]} {name} = opaque({number});")
        text = {"variable": name, "constant": str(number), "member": unit.box + name}[form]
        unit.sizes.append(Size(text, number))
    return lines


def region(c: Choices, scope: Scope) -> Lines:
    directive = Directive(region_leaves(c, scope))
    inside = c.branch()
    before: Lines = []
    after: Lines = []
    for each in c.several(2, scope.unit.profile.totals * 0.8):
        total, declared = new_total(each, scope)
        scope = replace(scope, totals=(*scope.totals, total))
        directive.target_clauses.append(f"map(tofrom : {total.name}{total.variable.section})")
        before += declared
        after += shown(total.variable)
    lines = construct(inside, scope, directive, body_for(directive))
    after += [f'SHOW("{name}", &{name}, 1);' for name in directive.results]
    return [*before, *lines, *after]


def is_member(unit: Unit, name: str) -> bool:
    return bool(unit.box) and name.startswith(unit.box)


def declare_box(unit: Unit) -> tuple[Lines, Lines]:
    """The struct through which regions reach some sizes and data: its type, and its variable."""
    if not unit.box:
        return [], []
    sizes = [size for size in unit.sizes if is_member(unit, size.text)]
    members = ["int unused;", *(f"int {size.text.removeprefix(unit.box)};" for size in sizes)]
    for each in unit.storage:
        if is_member(unit, each.name):
            star = "*" * bool(each.dimensions)
            members.append(f"{each.type} {star}{each.name.removeprefix(unit.box)};")
    variable = "box = {0}" if unit.box == "box." else "contents = {0}, *box = &contents"
    values = [f"{size.text} = opaque({size.value});" for size in sizes]
    return ["typedef struct {", *members, f"}} Box{TAG};"], [f"Box{TAG} {variable};", *values]


def declare_storage(unit: Unit, storage: Storage, salt: int, memory: str) -> Lines:
    name, type = storage.name, storage.type
    if storage.dimensions:
        declared = "" if is_member(unit, name) else f"{type} *"
        lines = [f"{declared}{name} = {memory};", f"FILL({type}, {name}, {storage.length}, {salt})"]
    else:
        lines = [f"{'' if is_member(unit, name) else type + ' '}{name} = {salt % 3 + 1};"]
    if storage.rows:
        lines.append(f"{type} (*{storage.rows})[{storage.stride(0).text}] = (void *){name};")
    for alias in storage.aliases:
        start = f"&{name}"
        if storage.dimensions:
            start = f"{name} + {alias.shift * storage.stride(alias.dimension).value}"
        lines.append(f"{type} *{alias.name} = {start} + none;")
    return lines


def map_clauses(unit: Unit, storage: list[Storage]) -> list[str]:
    items: dict[str, list[str]] = {"to": [], "tofrom": []}
    for each in storage:
        if each.dimensions or not is_member(unit, each.name):
            section = f"[0:{each.length}]" if each.dimensions else ""
            items["to" if each.is_input else "tofrom"].append(each.name + section)
    return [f"map({type} : {', '.join(names)})" for type, names in items.items() if names]


def with_data(c: Choices, unit: Unit, regions: Lines) -> Lines:
    """Allocates, maps and shows the storage that the regions have asked for."""
    arrays = [each for each in unit.storage if each.dimensions]
    pooled = [each for each in arrays if each.type == unit.type] if c.chance(0.15) else []
    length = sum(each.length for each in pooled)
    before = [f"{unit.type} *pool = malloc({length} * sizeof *pool);"] * bool(pooled)
    after = []
    for salt, each in enumerate(unit.storage):
        memory = f"malloc({each.length} * sizeof({each.type}))"
        if each in pooled:
            memory = f"pool + {sum(other.length for other in pooled[: pooled.index(each)])}"
        before += declare_storage(unit, each, salt, memory)
        if not each.is_input:
            address = "&" * (not each.dimensions) + each.name
            after.append(f'SHOW("{each.name}", {address}, {each.length});')
    after += [f"free({each.name});" for each in arrays if each not in pooled]
    after += ["free(pool);"] * bool(pooled)

    box = {"": [], "box.": ["map(tofrom : box)"], "box->": ["map(tofrom : box[0:1])"]}[unit.box]
    maps = box + map_clauses(unit, unit.storage)
    if maps and (c.chance(0.3) or any(each.aliases or each.rows for each in unit.storage)):
        regions = [" ".join(["#pragma omp target data", *maps]), "{", *regions, "}"]
        maps = map_clauses(unit, [each for each in unit.storage if not each.dimensions])
    if pooled:
        regions = [f"#pragma omp target data map(tofrom : pool[0:{length}])", "{", *regions, "}"]
    return [*before, *(line.replace(MAPS, " ".join(maps)).rstrip() for line in regions), *after]


def generate(c: Choices, kind: str, scale: int) -> Program:
    profile = PROFILES[kind]
    # Rare features meet more often if each program is rich in some of them.
    profile = replace(
        profile,
        twists=profile.twists * c.pick([1, 0.2, 1.8]),
        aliases=c.pick([0.02, 0.15, 0.6]),
        ones=c.weighted({0.03: 2, 0.25: profile.constructs, 0.8: profile.constructs}),
        arrays=c.pick([0.1, 0.1, 0.9]),
        clutter=c.weighted({1: 2, 0.05: 3}),
    )
    type = c.weighted(
        {"unsigned": 4, "unsigned long": 1, "int": 1, "long": 0.5, "double": 2, "float": 2}
    )
    box = c.weighted({"": 6, "box->": 2, "box.": 1})
    unit = Unit(profile, type, scale, box, statements_left=c.pick([2, 6, 14]))
    if box:
        unit.types["box"] = f"Box{TAG}" + " *" * (box == "box->")
    sizes = choose_sizes(c.branch(), unit)
    regions = [line for each in c.several(2, 0.1, least=1) for line in region(each, Scope(unit))]
    box_type, box_variable = declare_box(unit)
    definitions = [line for lines in unit.definitions.values() for line in lines]
    body = [*sizes, *box_variable, *with_data(c.branch(), unit, regions)]
    return Program([*box_type, *definitions], body, is_long=scale > 1)
