/* A transformation is carried out on the tree, so the constructs around it and the lowering see
 * plain loops. The new loops count logical iterations from zero, in whatever order the directive
 * asks for, and the innermost works out the user's variables from those counters:
 *
 *     for (long floor = 0; floor < count; floor += size)
 *         for (long tile = floor; tile < min(floor + size, count); tile++) {
 *             int i = lower + tile * step;
 *             body
 *         }
 */
#include "openmp/transform.h"

#include "ast/constant.h"
#include "ast/walk.h"
#include "base/arena.h"
#include "base/table.h"
#include "check/make.h"
#include "openmp/loop.h"

static Expr *as_long(Expr *expr)
{
    return make_conversion(expr, type_basic(TYPE_LONG));
}

static Expr *number(int64_t value, Location at)
{
    return make_integer(type_basic(TYPE_LONG), value, at);
}

static Expr *value_of(Decl *variable)
{
    return make_value(make_name(variable, variable->at));
}

static Expr *lesser(Expr *a, Expr *b)
{
    return NEW(Expr, .kind = EXPR_CONDITIONAL, .at = a->at, .type = a->type,
               .conditional = {make_binary(BINARY_LESS, a, b), a, b});
}

static Stmt *declaration(Decl *variable, Expr *value)
{
    variable->initializer = arena_alloc(sizeof(Initializer));
    LIST_PUSH(variable->initializer->items, (InitializerItem){.type = value->type, .value = value});
    Stmt *stmt = NEW(Stmt, .kind = STMT_DECLARATION, .at = variable->at);
    LIST_PUSH(stmt->decls, variable);
    return stmt;
}

static Decl *counter_of(const Stmt *loop)
{
    return loop->loop.init->decls.items[0];
}

/* `for (long counter = first; counter < end; counter += step)`, as yet without a body. */
static Stmt *counting_loop(const CanonicalLoop *original, const char *role, Expr *first, Expr *end,
                           Expr *step)
{
    Location at = original->stmt->at;
    Decl *counter = NEW(Decl, .kind = DECL_VARIABLE, .at = at, .type = type_basic(TYPE_LONG),
                        .name = intern(arena_format("%s_%s", original->variable->name, role)),
                        .unit = original->variable->unit, .scope_depth = 2,
                        .function = original->variable->function, .is_defined = true);
    Expr *next = make_binary(BINARY_ADD, value_of(counter), step);
    return NEW(Stmt, .kind = STMT_FOR, .at = at, .span = original->stmt->span,
               .loop = {.init = declaration(counter, first),
                        .condition = make_binary(BINARY_LESS, value_of(counter), end),
                        .step = make_assignment(make_name(counter, at), next)});
}

static Stmt *whole_loop(const CanonicalLoop *loop, const char *role, Expr *step)
{
    return counting_loop(loop, role, number(0, loop->stmt->at), loop_iteration_count(loop), step);
}

static void bind_variable(Stmt *block, const CanonicalLoop *loop, Expr *value)
{
    Location at = loop->stmt->at;
    if (loop->declares_variable)
        LIST_PUSH(block->block, loop->stmt->loop.init);
    LIST_PUSH(block->block, NEW(Stmt, .kind = STMT_EXPRESSION, .at = at,
                                .expr = make_assignment(make_name(loop->variable, at), value)));
}

typedef struct {
    Stmt *old_loop, *new_loop;
} Rebinding;

static bool rebind_continue(Walker *walker, Stmt *stmt)
{
    const Rebinding *rebinding = walker->context;
    if (stmt->kind == STMT_CONTINUE && stmt->jump_target == rebinding->old_loop)
        stmt->jump_target = rebinding->new_loop;
    return true;
}

/* Nests `loops` around the original body, in which loop `k` is at iteration `iterations[k]`. */
static Stmt *assemble(const LoopNest *nest, StmtList loops, ExprList iterations)
{
    Stmt *block = NEW(Stmt, .kind = STMT_BLOCK, .at = nest->body->at, .span = nest->body->span);
    for (size_t k = 0; k < nest->loops.count; k++) {
        const CanonicalLoop *loop = &nest->loops.items[k];
        Expr *offset = make_binary(BINARY_MULTIPLY, iterations.items[k], loop_signed_step(loop));
        Expr *value = make_conversion(make_binary(BINARY_ADD, loop->lower, offset),
                                      type_unqualified(loop->variable->type));
        bind_variable(block, loop, value);
    }
    LIST_PUSH(block->block, nest->body);
    Rebinding rebinding = {LIST_LAST(nest->loops).stmt, LIST_LAST(loops)};
    walk_stmt(&(Walker){.stmt = rebind_continue, .context = &rebinding}, nest->body);

    Stmt *inner = block;
    for (size_t k = loops.count; k-- > 0;) {
        loops.items[k]->loop.body = inner;
        inner = loops.items[k];
    }
    return inner;
}

static Stmt *tile(const LoopNest *nest, const Clause *sizes)
{
    StmtList loops = {0};
    ExprList iterations = {0};
    for (size_t k = 0; k < nest->loops.count; k++)
        LIST_PUSH(loops,
                  whole_loop(&nest->loops.items[k], "floor", as_long(sizes->values.items[k].expr)));
    for (size_t k = 0; k < nest->loops.count; k++) {
        const CanonicalLoop *loop = &nest->loops.items[k];
        Expr *floor = value_of(counter_of(loops.items[k]));
        Expr *end = make_binary(BINARY_ADD, floor, as_long(sizes->values.items[k].expr));
        LIST_PUSH(loops, counting_loop(loop, "tile", floor, lesser(end, loop_iteration_count(loop)),
                                       number(1, loop->stmt->at)));
        LIST_PUSH(iterations, value_of(counter_of(LIST_LAST(loops))));
    }
    return assemble(nest, loops, iterations);
}

static Stmt *reverse(const LoopNest *nest)
{
    const CanonicalLoop *loop = &nest->loops.items[0];
    Expr *one = number(1, loop->stmt->at);
    StmtList loops = {0};
    ExprList iterations = {0};
    LIST_PUSH(loops, whole_loop(loop, "reversed", one));
    Expr *last = make_binary(BINARY_SUBTRACT, loop_iteration_count(loop), one);
    LIST_PUSH(iterations, make_binary(BINARY_SUBTRACT, last, value_of(counter_of(loops.items[0]))));
    return assemble(nest, loops, iterations);
}

static Stmt *interchange(const LoopNest *nest, const Clause *permutation)
{
    StmtList originals = {0}, loops = {0};
    ExprList iterations = {0};
    FOR_EACH (loop, nest->loops) {
        LIST_PUSH(originals, whole_loop(loop, "index", number(1, loop->stmt->at)));
        LIST_PUSH(iterations, value_of(counter_of(LIST_LAST(originals))));
    }
    int64_t count = (int64_t)originals.count;
    for (int64_t k = 0; k < count; k++) {
        int64_t position = count - k;
        if (permutation && (!constant_integer(permutation->values.items[k].expr, &position) ||
                            position < 1 || position > count || !originals.items[position - 1])) {
            error_at(permutation->at, "'permutation' must list each of 1 to %lld once",
                     (long long)count);
            return NULL;
        }
        LIST_PUSH(loops, originals.items[position - 1]);
        originals.items[position - 1] = NULL;
    }
    return assemble(nest, loops, iterations);
}

/* The branches of a metadirective share one body, whose jumps can belong to only one loop. */
static bool report_continue(Walker *walker, Stmt *stmt)
{
    if (stmt->kind == STMT_CONTINUE && stmt->jump_target == walker->context)
        error_at(stmt->at, "a loop that a metadirective may transform cannot have a 'continue'");
    return true;
}

static bool check_perfect(const Directive *directive)
{
    FOR_EACH (loop, directive->nest->loops) {
        if (!loop->is_rectangular || loop->before.count > 0 || loop->after.count > 0) {
            error_at(loop->stmt->at, "'%s' needs perfectly nested loops with independent bounds",
                     directive_name(directive->kind));
            return false;
        }
    }
    return true;
}

void transform_loops(Directive *directive, Stmt *body)
{
    const Clause *list = directive_clause(
        directive, directive->kind == DIRECTIVE_TILE ? CLAUSE_SIZES : CLAUSE_PERMUTATION);
    size_t depth = list ? list->values.count : directive->kind == DIRECTIVE_INTERCHANGE ? 2 : 1;
    const LoopNest *nest = directive->nest = loop_analyze(directive, body, (int64_t)depth);
    if (!nest || !check_perfect(directive))
        return;
    if (directive->kind != DIRECTIVE_UNROLL && directive_is(directive->parent, ON(METADIRECTIVE)))
        walk_stmt(&(Walker){.stmt = report_continue, .context = LIST_LAST(nest->loops).stmt},
                  nest->body);
    if (directive->kind == DIRECTIVE_TILE && list)
        directive->generated = tile(nest, list);
    else if (directive->kind == DIRECTIVE_REVERSE)
        directive->generated = reverse(nest);
    else if (directive->kind == DIRECTIVE_INTERCHANGE)
        directive->generated = interchange(nest, list);
    else /* Unrolling changes nothing that a program can see, and the vendors' compilers do it. */
        directive->generated = nest->loops.items[0].stmt;
}
