/* The loop is sequential, which is always right. What is found here lets kernel/ordered.c do
 * better: the block that needs the order, or how far the dependences reach. */
#include "lower/openmp/ordered.h"

#include "ast/constant.h"
#include "ast/walk.h"
#include "ir/flow.h"
#include "ir/usage.h"
#include "openmp/loop.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_OFFSET = 1 << 20 };

typedef struct {
    StmtList directives; /* Those with dependences. */
    bool is_unclear;
} Doacross;

static bool note_doacross(Walker *walker, Stmt *stmt)
{
    Doacross *found = walker->context;
    if (stmt->kind != STMT_DIRECTIVE)
        return true;
    const Directive *directive = stmt->directive.directive;
    if (directive_clause(directive, CLAUSE_DOACROSS))
        LIST_PUSH(found->directives, stmt);
    else
        found->is_unclear |= directive_is(directive, ON(ORDERED) | ON(METADIRECTIVE));
    return true;
}

static Doacross find_doacross(Stmt *body)
{
    Doacross found = {0};
    walk_stmt(&(Walker){.stmt = note_doacross, .context = &found}, body);
    return found;
}

/* Wavefronts ----------------------------------------------------------------------------------- */

static bool accept(const char **text, const char *word)
{
    *text += strspn(*text, " \t");
    bool matches = strncmp(*text, word, strlen(word)) == 0;
    *text += matches ? strlen(word) : 0;
    return matches;
}

/* Reads `i`, `i + 2` or `i - 2`, and what ends it, as a number of the loop's iterations. */
static bool read_offset(const char **text, const CanonicalLoop *loop, int64_t *offset)
{
    int64_t step = 1;
    if (!accept(text, loop->variable->name) ||
        (loop->step && !constant_integer(loop->step, &step)) || !step)
        return false;
    int sign = accept(text, "+") ? 1 : -accept(text, "-");
    char *end;
    int64_t distance = strtoll(*text, &end, 0);
    *text = end;
    if (distance < 0 || distance > MOST_OFFSET || distance % step)
        return false;
    *offset = (loop->subtracts ? -sign : sign) * distance / step;
    return accept(text, ",") || accept(text, ")");
}

static unsigned skew_of_clause(const Clause *clause, const LoopNest *nest)
{
    const char *text = strchr(clause->text, '(');
    if (!text || !accept(&text, "("))
        return 0;
    if (accept(&text, "source"))
        return 1;
    int64_t rows, columns;
    if (!accept(&text, "sink") || !accept(&text, ":") ||
        !read_offset(&text, &nest->loops.items[0], &rows) ||
        !read_offset(&text, &nest->loops.items[1], &columns) || rows > 0)
        return 0;
    return rows && columns > 0 ? (unsigned)((columns - rows - 1) / -rows) + 1 : 1;
}

/* Whether a clause would notice that the second loop is shared too. */
static bool counts_iterations(const Line *line)
{
    const Clause *schedule = line_clause(line, CLAUSE_SCHEDULE);
    return (schedule && schedule->keyword == KEYWORD_RUNTIME) ||
           line_clause(line, CLAUSE_LASTPRIVATE) || line_clause(line, CLAUSE_LINEAR) ||
           line_clause(line, CLAUSE_INDUCTION);
}

unsigned ordered_wavefront(const Line *line, const LoopNest **loops)
{
    const Clause *ordered = line_clause(line, CLAUSE_ORDERED);
    int64_t depth = 0;
    if (!ordered || !ordered->value.expr || !constant_integer(ordered->value.expr, &depth) ||
        depth < 2)
        return 0;
    const LoopNest *nest = *loops;
    if (nest->loops.count < 2)
        nest = counts_iterations(line) ? NULL : loop_analyze(line->last, line->body, 2);
    Doacross found = find_doacross(line->body);
    if (!nest || nest->box_depth < 2 || found.is_unclear)
        return 0;
    unsigned skew = 1;
    FOR_EACH (stmt, found.directives)
        FOR_EACH (clause, (*stmt)->directive.directive->clauses) {
            unsigned own = skew_of_clause(clause, nest);
            if (!own)
                return 0;
            skew = own > skew ? own : skew;
        }
    *loops = nest;
    return skew;
}

/* Blocks --------------------------------------------------------------------------------------- */

static bool stands_in(const Stmt *stmt, const Stmt *block)
{
    if (block->kind == STMT_BLOCK)
        FOR_EACH (child, block->block)
            if (*child == stmt)
                return true;
    return false;
}

static bool is_mark(const IrStmt *stmt)
{
    return stmt->kind == IR_BLOCK && stmt->is_setup && !stmt->body.count;
}

/* Moves what was emitted since the last mark into an ordered block, but for declarations. */
static void enclose_since_mark(const IrBuilder *out)
{
    size_t first = out->block->count;
    while (first && !is_mark(out->block->items[first - 1]))
        first--;
    IrBlock rest = block_part(*out->block, first, out->block->count), moved = {0};
    if (!first || !flow_is_straight(rest))
        return;
    out->block->count = first - 1;
    FOR_EACH (stmt, rest)
        LIST_PUSH(*((*stmt)->kind == IR_DECLARE ? out->block : &moved), *stmt);
    IrStmt *block = ir_emit(out, IR_BLOCK);
    block->body = moved;
    block->is_ordered = true;
}

/* If all from an iteration's first dependence to its last runs in order, they are all met. */
static void lower_dependence(Lowering *lowering, const Stmt *stmt)
{
    const Line *line = lowering->constructs->line;
    if (!line || !line->last->nest)
        return;
    Doacross found = find_doacross(line->body);
    if (found.is_unclear || found.directives.count < 2 ||
        !stands_in(found.directives.items[0], line->last->nest->body) ||
        !stands_in(LIST_LAST(found.directives), line->last->nest->body))
        return;
    if (stmt == found.directives.items[0])
        ir_emit(&lowering->out, IR_BLOCK)->is_setup = true;
    else if (stmt == LIST_LAST(found.directives))
        enclose_since_mark(&lowering->out);
}

void lower_ordered(Lowering *lowering, Stmt *stmt)
{
    if (!stmt->directive.body) {
        lower_dependence(lowering, stmt);
        return;
    }
    IrStmt *block = ir_emit(&lowering->out, IR_BLOCK);
    block->is_ordered = true;
    lowering->out.block = &block->body;
    lower_stmt(lowering, stmt->directive.body);
}
