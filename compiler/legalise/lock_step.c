/* Locks, where the lanes of a sub-group run in lock step. There a lane that leaves a loop waits at
 * its end for the others, so if it holds the lock that they spin for, none goes on.
 *
 * A `critical` gives its lock back inside the loop that takes it. The vendor's compiler would see
 * that this is the loop's last turn and move it out, so the loop is made to end on a value that it
 * cannot know. Code that calls the lock routines is run by one lane at a time:
 *
 *     omp_set_lock(l);              for (turn = 0; turn < 64; turn += 1)
 *     ...                   ->          if (turn == lane) {
 *     omp_unset_lock(l);                    omp_set_lock(l); ... omp_unset_lock(l);
 *                                       }
 *
 * Whoever a lane then waits for is in another sub-group, and goes on. That takes a stretch of code
 * that no lane enters or leaves with a lock. Where none is found, all between two barriers is one.
 */
#include "legalise/legalise.h"

#include "base/arena.h"
#include "ir/flow.h"
#include "ir/library.h"
#include "ir/usage.h"
#include "legalise/held_locks.h"

typedef struct {
    Program *program;
    LockSurvey survey;
    Table meeting; /* The functions that reach a barrier or a shuffle. */
} Guarding;

static bool is_or_calls_meeting(const IrStmt *stmt, const void *meeting)
{
    return is_meeting(stmt) || (stmt->kind == IR_CALL && table_get(meeting, stmt->call.function));
}

static bool meets(const Guarding *guarding, IrStmt *stmt)
{
    return ir_any_stmt(block_of(stmt), is_or_calls_meeting, &guarding->meeting);
}

/* The stretch's variables stay outside the loop, for the code after it. */
static void emit_in_turns(Guarding *guarding, const IrBuilder *out, IrBlock stretch)
{
    IrBlock body = {0};
    FOR_EACH (stmt, stretch)
        LIST_PUSH(*((*stmt)->kind == IR_DECLARE ? out->block : &body), *stmt);
    IrBlock jumps = flow_defer_jumps(out, &body).jumps;
    IrExpr *thread = QUOTE_EXPR("(ompicc_local_id(2) * ompicc_local_size(1) + ompicc_local_id(1)) *"
                                "    ompicc_local_size(0) + ompicc_local_id(0)");
    IrVariable *turn = ir_define(out, "turn", QUOTE_EXPR("ompicc_unknown_zero()"));
    QUOTE(out,
          "for (; $1 < ompicc_turn_count(); $1 += 1 + ompicc_unknown_zero())"
          "    if ($1 == $2 % ompicc_turn_count()) $3",
          turn, thread, &body);
    table_put(&guarding->survey.settled, LIST_LAST(*out->block), turn);
    ir_emit_block(out, jumps);
}

/* The end of the shortest stretch from `first` that gives back what it takes, or zero. */
static size_t end_of_stretch(Guarding *guarding, IrBlock function, IrBlock block, size_t first)
{
    for (size_t end = first + 1; end <= block.count && !meets(guarding, block.items[end - 1]);
         end++)
        if (locks_are_balanced(&guarding->survey, function, block_part(block, first, end)))
            return end;
    return 0;
}

/* Inner stretches first, as those are shorter. */
static void guard_stretches(Guarding *guarding, IrFunction *function, IrBlock *block)
{
    FOR_EACH (stmt, *block) {
        guard_stretches(guarding, function, &(*stmt)->body);
        guard_stretches(guarding, function, &(*stmt)->other);
    }
    IrBlock guarded = {0};
    for (size_t first = 0, end; first < block->count; first = end) {
        IrStmt *stmt = block->items[first];
        end = locks_are_used(&guarding->survey, block_of(stmt))
                  ? end_of_stretch(guarding, function->body, *block, first)
                  : 0;
        if (end) {
            emit_in_turns(guarding, &(IrBuilder){&guarding->program->unit, &guarded, stmt->at},
                          block_part(*block, first, end));
        } else {
            LIST_PUSH(guarded, stmt);
            end = first + 1;
        }
    }
    *block = guarded;
}

static void guard_between_meetings(Guarding *guarding, IrBlock *block)
{
    IrBlock guarded = {0};
    for (size_t first = 0, end = 0; first < block->count; first = ++end) {
        while (end < block->count && !meets(guarding, block->items[end]))
            end++;
        IrBuilder out = {&guarding->program->unit, &guarded, block->items[first]->at};
        IrBlock stretch = block_part(*block, first, end);
        if (locks_are_used(&guarding->survey, stretch))
            emit_in_turns(guarding, &out, stretch);
        else
            ir_emit_block(&out, stretch);
        if (end < block->count) {
            guard_between_meetings(guarding, &block->items[end]->body);
            guard_between_meetings(guarding, &block->items[end]->other);
            LIST_PUSH(guarded, block->items[end]);
        }
    }
    *block = guarded;
}

/* A thread that stops in the body must have said so before it waits for the other lanes. */
static bool guard_critical(const IrBuilder *out, IrStmt *loop, void *unused)
{
    (void)unused;
    if (loop->kind != IR_LOOP || !loop->body.count ||
        !library_is_called(loop->body.items[0], LIBRARY_ENTERS_CRITICAL))
        return false;
    DeferredJumps deferred = flow_defer_jumps(out, &loop->body);
    loop->value = QUOTE_EXPR("($1 | $2) == ompicc_unknown_zero()", loop->body.items[0]->target,
                             deferred.is_taken);
    LIST_PUSH(*out->block, loop);
    ir_emit_block(out, deferred.jumps);
    return true;
}

void lock_step_guard(Program *program)
{
    Guarding guarding = {program, .survey.stop_flag =
                                      ir_find_global(&program->unit, intern("ompicc_stopped"))};
    IrFunctionList functions = graph_post_order(program->roots);
    FOR_EACH (next, functions) {
        IrFunction *function = *next;
        if (ir_any_stmt(function->body, is_or_calls_meeting, &guarding.meeting))
            table_put(&guarding.meeting, function, function);
        if (function->is_library)
            continue;
        ir_rewrite_block(&program->unit, &function->body, guard_critical, NULL);
        if (locks_are_used(&guarding.survey, function->body))
            guard_stretches(&guarding, function, &function->body);
        locks_note_function(&guarding.survey, function);
    }
    IrFunction *kernel = program->roots.items[0];
    if (locks_are_used(&guarding.survey, kernel->body))
        guard_between_meetings(&guarding, &kernel->body);
}
