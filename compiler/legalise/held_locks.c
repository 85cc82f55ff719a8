/* A walk keeps the count of the locks that are held. Wherever two paths join they must agree on it,
 * or it is not known. */
#include "legalise/held_locks.h"

#include "base/arena.h"
#include "ir/flow.h"
#include "ir/library.h"

#include <limits.h>

enum { UNREACHED = INT_MIN, UNKNOWN = INT_MAX };

typedef struct {
    const LockSurvey *survey;
    Table at_labels;
    int *at_break, *at_continue, *at_case; /* NULL where those leave the stretch. */
    int at_exits;
    bool is_lost;
} Walk;

static int joined(int a, int b)
{
    return a == UNREACHED ? b : b == UNREACHED || a == b ? a : UNKNOWN;
}

/* UNREACHED for a statement that calls nothing to do with locks. */
static int change_by(const LockSurvey *survey, const IrStmt *stmt)
{
    if (library_is_called(stmt, LIBRARY_TAKES_LOCK))
        return 1;
    if (library_is_called(stmt, LIBRARY_GIVES_LOCK))
        return -1;
    if (library_is_called(stmt, LIBRARY_MAY_TAKE_LOCK))
        return UNKNOWN;
    const int *change =
        stmt->kind == IR_CALL ? table_get(&survey->functions, stmt->call.function) : NULL;
    return change ? *change : UNREACHED;
}

bool locks_are_used(const LockSurvey *survey, IrBlock block)
{
    FOR_EACH (next, block) {
        const IrStmt *stmt = *next;
        if (!table_get(&survey->settled, stmt) &&
            (change_by(survey, stmt) != UNREACHED || locks_are_used(survey, stmt->body) ||
             locks_are_used(survey, stmt->other)))
            return true;
    }
    return false;
}

static int jump(Walk *walk, int *destination, int held)
{
    destination = destination ? destination : &walk->at_exits;
    *destination = joined(*destination, held);
    return UNREACHED;
}

static int walk_block(Walk *walk, IrBlock block, int held);

static int walk_loop(Walk *walk, const IrStmt *loop, int held)
{
    int *outer_break = walk->at_break, *outer_continue = walk->at_continue;
    int at_break = UNREACHED, at_continue = UNREACHED;
    walk->at_break = &at_break;
    walk->at_continue = &at_continue;
    int at_end = walk_block(walk, loop->body, held);
    at_end = walk_block(walk, loop->other, joined(at_end, at_continue));
    walk->at_break = outer_break;
    walk->at_continue = outer_continue;
    walk->is_lost |= joined(held, at_end) == UNKNOWN;
    return joined(at_break, loop->value ? joined(held, at_end) : UNREACHED);
}

static int walk_switch(Walk *walk, const IrStmt *choice, int held)
{
    int *outer_break = walk->at_break, *outer_case = walk->at_case, at_break = held;
    walk->at_break = &at_break;
    walk->at_case = &held;
    int at_end = walk_block(walk, choice->body, UNREACHED);
    walk->at_break = outer_break;
    walk->at_case = outer_case;
    return joined(at_break, at_end);
}

static int walk_stmt(Walk *walk, const IrStmt *stmt, int held)
{
    int *at_label = stmt->kind == IR_LABEL || stmt->kind == IR_GOTO
                        ? table_get(&walk->at_labels, stmt->label)
                        : NULL;
    if (table_get(&walk->survey->settled, stmt) ||
        (stmt->kind == IR_IF && stmt->value->kind == IR_GLOBAL &&
         stmt->value->global == walk->survey->stop_flag))
        return held;
    if (stmt->kind == IR_LABEL) {
        /* Code that only a later jump reaches has not been counted. */
        jump(walk, at_label, held);
        walk->is_lost |= *at_label == UNREACHED;
        return *at_label;
    }
    if (stmt->kind == IR_GOTO || stmt->kind == IR_RETURN) {
        jump(walk, at_label, held);
        walk->is_lost |= at_label && *at_label == UNKNOWN;
        return UNREACHED;
    }
    if (stmt->kind == IR_BREAK || stmt->kind == IR_CONTINUE)
        return jump(walk, stmt->kind == IR_BREAK ? walk->at_break : walk->at_continue, held);
    if (stmt->kind == IR_CASE)
        return walk->at_case ? joined(held, *walk->at_case) : UNKNOWN;
    if (stmt->kind == IR_LOOP || stmt->kind == IR_SWITCH)
        return (stmt->kind == IR_LOOP ? walk_loop : walk_switch)(walk, stmt, held);
    if (stmt->kind == IR_IF)
        return joined(walk_block(walk, stmt->body, held), walk_block(walk, stmt->other, held));
    int change = change_by(walk->survey, stmt);
    if (change == UNREACHED || held == UNREACHED)
        return walk_block(walk, stmt->body, held);
    return change == UNKNOWN || held == UNKNOWN ? UNKNOWN : held + change;
}

static int walk_block(Walk *walk, IrBlock block, int held)
{
    FOR_EACH (stmt, block)
        held = walk_stmt(walk, *stmt, held);
    return held;
}

static bool note_label(IrStmt *stmt, void *labels)
{
    if (stmt->kind == IR_LABEL)
        table_put(labels, stmt->label, NEW(int, UNREACHED));
    return true;
}

static int change_over(const LockSurvey *survey, IrBlock block)
{
    Walk walk = {survey, .at_exits = UNREACHED};
    ir_walk_block(block, note_label, &walk.at_labels);
    int at_end = walk_block(&walk, block, 0);
    return walk.is_lost ? UNKNOWN : joined(at_end, walk.at_exits);
}

void locks_note_function(LockSurvey *survey, const IrFunction *function)
{
    if (!locks_are_used(survey, function->body))
        return;
    int change = change_over(survey, function->body);
    table_put(&survey->functions, function, NEW(int, change == UNREACHED ? UNKNOWN : change));
}

typedef struct {
    Table labels;
    size_t jumps;
} Entrances;

static bool count_jump(IrStmt *stmt, void *context)
{
    Entrances *entrances = context;
    entrances->jumps += stmt->kind == IR_GOTO && table_get(&entrances->labels, stmt->label);
    return true;
}

bool locks_are_balanced(const LockSurvey *survey, IrBlock function, IrBlock stretch)
{
    Entrances inner = {0};
    ir_walk_block(stretch, note_label, &inner.labels);
    Entrances all = inner;
    ir_walk_block(stretch, count_jump, &inner);
    ir_walk_block(function, count_jump, &all);
    return inner.jumps == all.jumps && !flow_has_case(stretch) && change_over(survey, stretch) == 0;
}
