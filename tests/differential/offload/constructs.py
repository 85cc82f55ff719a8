"""Directives: any legal nesting of them, their clauses, and what each does to the scope."""

from dataclasses import replace

from .choices import Choices
from .loops import Body, SharedNest, shared_nest
from .program import Lines
from .scope import Accumulator, Counter, Directive, Level, Owner, Scope, Size, Total
from .totals import prepare_copies, reduce_on
from .values import value

Leaves = tuple[str, ...]

# Stands for the map clauses, which are known only when the whole program is.
MAPS = "$maps"
LOOP_LEAVES = ("distribute", "for", "loop", "simd", "loop bind(thread)")

IN_SERIAL = {
    "parallel for": 6,
    "parallel": 3,
    "parallel for simd": 1,
    "parallel loop": 1,
    "simd": 2,
}
IN_TEAMS = {
    "distribute parallel for": 8,
    "distribute": 4,
    "loop": 2,
    "distribute parallel for simd": 1,
    "distribute simd": 1,
}
IN_PARALLEL = {"for": 8, "for simd": 1, "loop": 1}


def has_loop(leaves: Leaves) -> bool:
    return leaves[-1] in LOOP_LEAVES


def region_leaves(c: Choices, scope: Scope) -> Leaves:
    blocks = scope.unit.profile.constructs
    options: dict[str, float] = {f"teams {name}": weight for name, weight in IN_TEAMS.items()}
    options |= {name: weight / 3 for name, weight in IN_SERIAL.items()}
    options |= {"teams": 8 * blocks, "parallel": 5 * blocks, "": 8 * blocks}
    return ("target", *c.weighted(options).split())


def nested_options(scope: Scope) -> dict[str, float]:
    if scope.level is Level.SIMD:
        return {}
    clutter = scope.unit.profile.clutter
    if scope.may_share and scope.level is Level.TEAMS:
        partial = {"distribute": 4 * clutter, "parallel for": clutter, "parallel": clutter / 2}
        return {**IN_TEAMS, **partial}
    if scope.may_share:
        return {**IN_PARALLEL, "simd": 0.3}
    if scope.level is Level.TEAMS:
        return {"parallel for": 2, "parallel": 1}
    if scope.is_in_parallel:
        return {"simd": 4, "loop bind(thread)": 1, "parallel for": 1}
    return {**IN_SERIAL, "simd": 2 * clutter, "loop bind(thread)": clutter / 2}


def nested_leaves(c: Choices, scope: Scope) -> Leaves:
    name = c.weighted(nested_options(scope))
    return (name,) if "bind" in name else tuple(name.split())


def binds_outside(leaves: Leaves) -> bool:
    """Whether the enclosing teams or threads share the construct's loop."""
    return leaves[0] in ("distribute", "for", "loop")


def choose_teams(c: Choices, directive: Directive, scope: Scope) -> Scope:
    is_one = c.chance(scope.unit.profile.ones + 0.2 * (not has_loop(directive.leaves)))
    count = c.pick(["1", "none + 1"]) if is_one else c.weighted({"": 12, "2": 1, "none + 7": 1})
    limit = c.weighted({"": 16, "1": 1, "3": 1, "64": 1, "none + 33": 1})
    directive.clauses += [f"num_teams({count})"] * bool(count)
    directive.clauses += [f"thread_limit({limit})"] * bool(limit)
    return replace(
        scope,
        has_many_teams=not is_one,
        has_one_thread=limit == "1",
        has_few_threads=bool(count),
    )


def choose_threads(c: Choices, directive: Directive, scope: Scope) -> bool:
    """Returns whether there is just one."""
    ones = ["num_threads(1)", "num_threads(none + 1)", "if(parallel : none)", "if(parallel : 0)"]
    if c.chance(scope.unit.profile.ones * (0.8 if directive.leaves[0] == "target" else 0.3)):
        directive.clauses.append(c.pick(ones))
        return True
    if c.chance(0.15):
        directive.clauses.append(f"num_threads({c.pick(['2', '5', '32', 'none + 48'])})")
    return scope.has_one_thread


def choose_schedules(c: Choices, directive: Directive, nest: SharedNest, is_ordered: bool) -> None:
    leaves, clauses = directive.leaves, directive.clauses
    if nest.depth > 1:
        clauses.append(f"collapse({nest.depth})")
    chunk = c.pick(["", ", 1", ", 3", ", 64", ", none + 5"])
    if "distribute" in leaves and nest.is_rectangular and (is_ordered or c.chance(0.1)):
        clauses.append(f"dist_schedule(static{'' if is_ordered else chunk})")
    if "for" in leaves and nest.is_rectangular and (is_ordered or c.chance(0.2)):
        kind = "static" if is_ordered else c.pick(["static", "dynamic", "guided"])
        clauses.append(f"schedule({kind}{chunk})")
    if "simd" in leaves and c.chance(0.2):
        clauses.append(c.pick(["simdlen(4)", "safelen(8)"]))


def enter_leaves(scope: Scope, leaves: Leaves, owner: Owner | None, is_one_thread: bool) -> Scope:
    """`owner` is None if one thread runs the iterations in order."""
    for leaf in leaves:
        if leaf in ("teams", "parallel"):
            is_alone = is_one_thread if leaf == "parallel" else not scope.has_many_teams
            scope = replace(
                scope if is_alone else scope.with_frame(None),
                level=Level.TEAMS if leaf == "teams" else Level.PARALLEL,
                is_alone=is_alone,
                is_in_parallel=leaf == "parallel",
                may_share=True,
            )
        elif leaf == "target":
            scope = replace(scope, level=Level.SERIAL)
        else:
            if owner and (scope.is_alone or leaf in ("simd", "loop bind(thread)")):
                scope = scope.with_frame(owner)
            elif owner:
                scope = scope.with_owner(owner)
            scope = replace(
                scope,
                level=Level.SIMD if leaf == "simd" else Level.SERIAL,
                is_concurrent=scope.is_concurrent or leaf.startswith("loop"),
                may_share=False,
                may_single_out=owner is not None,
            )
    return scope


def pass_total(c: Choices, scope: Scope, directive: Directive, total: Total) -> Total | None:
    """How the construct's body sees the accumulator, if at all."""
    leaves = directive.leaves
    if total.variable.guard or leaves == ("target",):
        return total
    if total.is_shared:
        may_reduce = scope.may_share and leaves[0] in ("for", "loop")
        return reduce_on(c, scope, directive, total) if may_reduce else None
    if leaves in (("for",), ("distribute",)):
        return total
    if leaves[0] in ("for", "loop"):
        return None
    if leaves[-1] in ("parallel", "teams") and c.chance(0.3 if leaves[-1] == "parallel" else 0.1):
        return Total(total.variable, total.operator, total.variable.name, True, False)
    return reduce_on(c, scope, directive, total)


def leave_values(
    c: Choices, scope: Scope, directive: Directive, nest: SharedNest
) -> tuple[Lines, Scope]:
    """May add a `lastprivate` or a `linear` variable. Returns the code that sets it."""
    leaves, unit = directive.leaves, scope.unit
    is_possible = nest.is_whole and not binds_outside(leaves) and leaves[-1] in ("for", "simd")
    if not is_possible or not c.chance(scope.twists / 2):
        return [], scope
    if nest.depth == 1 and "distribute" not in leaves and c.chance(0.5):
        name, step = unit.name("running", "int"), c.between(1, 3)
        directive.before.append(f"int {name} = 0;")
        directive.clauses.append(f"linear({name} : {step})")
        lines = [f"{name} += {step};"]
        size = Size(str(step), step).times(Size(str(nest.trips), nest.trips))
        scope = scope.with_counters(Counter(f"({name} - 1)", size))
    else:
        name = unit.name("last", unit.type)
        directive.before.append(f"{unit.type} {name} = 0;")
        directive.clauses.append(f"lastprivate({name})")
        lines = [f"{name} = {value(c.branch(), scope).text};"]
        scope = scope.with_local(name, unit.type)
    directive.target_clauses.append(f"map(tofrom : {name})")
    directive.results.append(name)
    return lines, scope


def pragmas(c: Choices, directive: Directive) -> Lines:
    leaves, clauses = list(directive.leaves), directive.clauses
    if leaves[0] != "target":
        return [" ".join(["#pragma omp", *leaves, *clauses])]
    maps = [*directive.target_clauses, MAPS]
    if len(leaves) > 1 and c.chance(0.2):
        inner = " ".join(["#pragma omp", *leaves[1:], *clauses])
        return [" ".join(["#pragma omp target", *maps]), inner]
    return [" ".join(["#pragma omp", *leaves, *clauses, *maps])]


def open_loops(
    c: Choices, scope: Scope, directive: Directive, has_one_team: bool, is_one_thread: bool
) -> tuple[Lines, Lines, Scope]:
    leaves = directive.leaves
    has_one_thread = (
        is_one_thread if "parallel" in leaves else "for" not in leaves or scope.is_alone
    )
    may_order = has_one_team and has_one_thread and leaves[-1] in ("for", "distribute")
    is_spread = not has_one_team and not scope.has_few_threads
    depth = c.weighted({1: 5, 2: 4, 3: 1, 4: 0.1})
    nest = shared_nest(c.branch(), scope, depth, is_spread)
    is_ordered = may_order and nest.is_rectangular and c.chance(0.85)
    choose_schedules(c.branch(), directive, nest, is_ordered)
    owner = None if is_ordered else Owner(nest.distinct)
    inner = enter_leaves(nest.scope, leaves, owner, is_one_thread)
    lines, inner = leave_values(c.branch(), inner, directive, nest)
    return [*nest.opening, *lines], ["}"] * depth, replace(inner, directive=directive)


def construct(c: Choices, scope: Scope, directive: Directive, body: Body) -> Lines:
    inside, leaves = c.branch(), directive.leaves
    inner = replace(scope.nested(), loop=None, directive=None, may_jump=False, may_single_out=False)
    if "teams" in leaves:
        inner = choose_teams(c.branch(), directive, inner)
    is_one_thread = "parallel" in leaves and choose_threads(c.branch(), directive, inner)
    if has_loop(leaves):
        has_one_team = not inner.has_many_teams or not {"teams", "distribute"} & set(leaves)
        opening, closing, inner = open_loops(
            c.branch(), inner, directive, has_one_team, is_one_thread
        )
        totals, reduced = pass_totals(c.branch(), scope, directive, is_alone=False)
        inner = replace(inner, totals=totals)
    else:
        inner = enter_leaves(inner, leaves, None, is_one_thread)
        totals, reduced = pass_totals(c.branch(), scope, directive, inner.is_alone)
        lines, inner = prepare_copies(c.branch(), replace(inner, totals=totals), reduced)
        opening, closing = ["{", *lines], ["}"]
    lines = [*opening, *body(inside, inner), *closing]

    if scope.level is Level.PARALLEL and binds_outside(leaves):
        if leaves[0] == "for" and not reduced and c.chance(0.3):
            directive.clauses.append("nowait")
        else:
            scope.pass_barrier()
    return [*directive.before, *pragmas(c.branch(), directive), *lines, *directive.after]


def pass_totals(
    c: Choices, scope: Scope, directive: Directive, is_alone: bool
) -> tuple[tuple[Total, ...], list[Accumulator]]:
    """Returns the totals that the body sees, and those that the directive reduces."""
    totals, reduced = [], []
    for outer in scope.totals:
        count = len(directive.clauses)
        if total := pass_total(c.branch(), scope, directive, outer):
            totals.append(replace(total, is_exact=total.is_exact and is_alone))
            reduced += [total.variable] * (len(directive.clauses) - count)
    return tuple(totals), reduced
