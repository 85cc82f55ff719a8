/* A scan in one launch. A team runs the inputs of a run of iterations, scans their values in its
 * memory, and publishes their total. It then adds up the totals of the teams before it, and runs
 * the outputs. Teams take their runs in the order in which they start, so none waits for one that
 * has yet to get a unit.
 *
 * A team looks back only to the start of its batch, which has as many teams as a team has threads;
 * the last of each batch publishes the total of all so far. So the order of the additions depends
 * on the number of iterations alone, and results are reproducible. */
#include "nest/generate/generate.h"

enum { TICKET_WORD = 2 }; /* Of the scratch memory's header. */

/* One of the variables that are scanned. */
typedef struct {
    const IrStmt *reduce;
    IrVariable *values; /* A row for each thread, with the running totals of its part of the run. */
    IrVariable *totals; /* Of all the threads up to each. */
    IrVariable *before; /* The total of the earlier teams. */
    uint64_t own, all;  /* Where a team publishes its total, and that of all so far. */
} Scanned;

typedef struct {
    Generation *generation;
    LIST(Scanned) variables;
    IrExpr *run, *thread;
    int each, size;
    uint64_t state; /* Where a team says that it has published one total, or both. */
} Scanning;

static void fold(const IrBuilder *out, const Scanned *scanned, IrExpr *into, IrExpr *from)
{
    reduce_alone(out, scanned->reduce, into, from);
}

static IrExpr *identity_of(const Scanned *scanned)
{
    return fold_identity(reduction_operator(scanned->reduce), scanned->reduce->value->type);
}

static void prepare(Scanning *scanning, const IrBuilder *out)
{
    Expansion *expansion = &scanning->generation->expansion;
    FOR_EACH (reduce, scanning->generation->schedule->scan->reduces) {
        IrType *type = (*reduce)->value->type;
        uint64_t size = (uint64_t)scanning->size, room = ir_align_up(type->size, 4);
        /* An odd length keeps the rows in different banks. */
        IrType *row = ir_array_type(type, (uint64_t)scanning->each | 1);
        LIST_PUSH(scanning->variables,
                  (Scanned){*reduce, team_variable(expansion, "values", ir_array_type(row, size)),
                            team_variable(expansion, "totals", ir_array_type(type, size)),
                            ir_declare(out, "before", type),
                            team_scratch_reserve(expansion, room, room),
                            team_scratch_reserve(expansion, room, room)});
    }
    scanning->state = team_scratch_reserve(expansion, 4, 4);
    IrVariable *ticket = team_variable(expansion, "ticket", IR_UINT);
    IrExpr *tickets =
        QUOTE_EXPR("($1)$2 + $3", ir_pointer_type(IR_UINT),
                   ir_thread_global(out->unit, "ompicc_scratch", IR_WORD), (int)TICKET_WORD);
    QUOTE(out,
          "if ($1 == 0) {"
          "    $2 = ompicc_atomic_add32($3, 1);"
          "    if ($2 + 1 == ompicc_team_count()) ompicc_atomic_store32($3, 0);"
          "}"
          "ompicc_team_barrier();",
          scanning->thread, ticket, tickets);
    scanning->run = ir_variable(ir_define(out, "run", ir_variable(ticket)));
}

static IrExpr *value_at(const Scanning *scanning, const Scanned *scanned, IrExpr *position)
{
    return QUOTE_EXPR("$1[$2 / $3][$2 % $3]", scanned->values, position, scanning->each);
}

static void run_inputs(const Scanning *scanning, const IrBuilder *out)
{
    IrVariable *position = ir_new_variable("position", IR_UINT);
    IrBlock input = {0};
    IrBuilder inside = ir_into(out, &input);
    ir_emit_block(&inside, scanning->generation->schedule->scan->input);
    resolve_block(&scanning->generation->expansion, &input, THREADS_ONE);
    FOR_EACH (scanned, scanning->variables) {
        QUOTE(out, "for (let at = 0; at < $1; at += 1) $2[$3][at] = $4;", scanning->each,
              scanned->values, scanning->thread, identity_of(scanned));
        QUOTE(&inside, "$1 = $2;", value_at(scanning, scanned, ir_variable(position)),
              scanned->reduce->value);
    }
    QUOTE(out, "ompicc_team_barrier();");
    loops_emit_run(scanning->generation, out, scanning->run, input, position);
    QUOTE(out, "ompicc_team_barrier();");
}

static void scan_in_team(const Scanning *scanning, const IrBuilder *out, const Scanned *scanned)
{
    IrExpr *total = ir_variable(ir_define(out, "total", identity_of(scanned)));
    IrBuilder row = *out;
    IrExpr *value = QUOTE_EXPR("$1[$2][$3]", scanned->values, scanning->thread,
                               loops_open_unrolled(&row, "at", (unsigned)scanning->each));
    fold(&row, scanned, total, value);
    QUOTE(&row, "$1 = $2;", value, total);

    IrVariable *distance = ir_define(out, "distance", ir_integer(IR_UINT, 1));
    IrBlock add = {0};
    fold(&(IrBuilder){out->unit, &add, out->at}, scanned, total,
         QUOTE_EXPR("$1[$2 - $3]", scanned->totals, scanning->thread, distance));
    QUOTE(out,
          "do {"
          "    $1[$2] = $3; ompicc_team_barrier();"
          "    if ($2 >= $4) $5"
          "    ompicc_team_barrier(); $4 *= 2;"
          "} while ($4 < $6);"
          "$1[$2] = $3; ompicc_team_barrier();",
          scanned->totals, scanning->thread, total, distance, &add, scanning->size);
}

static IrExpr *state_of(const Scanning *scanning, IrExpr *run)
{
    return team_scratch_address(&scanning->generation->expansion, IR_UINT, run,
                                ir_integer(IR_WORD, scanning->state));
}

/* The first team's total includes the variable's value before the loop, which only it reads. */
static void publish(const Scanning *scanning, const IrBuilder *outer, IrExpr *condition,
                    bool is_all)
{
    const Expansion *expansion = &scanning->generation->expansion;
    QUOTE(outer, "if ($1 == 0 && $2) {}", scanning->thread, condition);
    IrBuilder out = ir_into(outer, &LIST_LAST(*outer->block)->body);
    FOR_EACH (scanned, scanning->variables) {
        IrExpr *total = ir_variable(
            ir_define(&out, "total", QUOTE_EXPR("$1[$2]", scanned->totals, scanning->size - 1)));
        if (!is_all)
            QUOTE(&out, "if ($1 == 0) $2 = $3;", scanning->run, scanned->before,
                  scanned->reduce->target);
        fold(&out, scanned, total, ir_variable(scanned->before));
        scratch_publish(expansion, &out, scanning->run,
                        ir_integer(IR_WORD, is_all ? scanned->all : scanned->own), total);
        if (is_all)
            QUOTE(&out, "if ($1 + 1 == ompicc_team_count()) $2 = $3;", scanning->run,
                  scanned->reduce->target, total);
    }
    QUOTE(&out, "ompicc_fence(); ompicc_atomic_store32($1, $2);", state_of(scanning, scanning->run),
          1 + is_all);
}

/* A thread for each earlier team of the batch, and one for the last of the batch before. */
static void look_back(const Scanning *scanning, const IrBuilder *out)
{
    Expansion *expansion = &scanning->generation->expansion;
    IrVariable *member =
        ir_define(out, "member", QUOTE_EXPR("$1 % $2", scanning->run, scanning->size));
    IrVariable *wants_all =
        ir_define(out, "wants_all", QUOTE_EXPR("$1 == $2", scanning->thread, member));
    QUOTE(out, "if ($1 <= $2 && $1 < $3) {}", scanning->thread, member, scanning->run);
    IrBuilder mine = ir_into(out, &LIST_LAST(*out->block)->body);
    IrExpr *other = ir_variable(
        ir_define(&mine, "other", QUOTE_EXPR("$1 - $2 - 1", scanning->run, scanning->thread)));
    IrVariable *state = ir_declare(&mine, "state", IR_UINT);
    QUOTE(&mine, "do $1 = ompicc_atomic_load32($2); while ($1 <= $3); ompicc_fence();", state,
          state_of(scanning, other), wants_all);
    FOR_EACH (scanned, scanning->variables) {
        IrExpr *offset = QUOTE_EXPR("$1 ? $2 : $3", wants_all, ir_integer(IR_WORD, scanned->all),
                                    ir_integer(IR_WORD, scanned->own));
        ir_assign(&mine, ir_variable(scanned->before),
                  scratch_fetch(expansion, &mine, other, offset, scanned->before->type));
    }
    FOR_EACH (scanned, scanning->variables) {
        IrStmt *over_team = ir_copy_block(block_of((IrStmt *)scanned->reduce), NULL).items[0];
        over_team->value = ir_variable(scanned->before);
        reduce_over_team(expansion, out, over_team, QUOTE_EXPR("ompicc_team_size()"), ir_int(1));
    }
}

static void replace_total(IrExpr **slot, void *context)
{
    IrExpr *const *pair = context;
    if (ir_same_expr(*slot, pair[0]))
        *slot = ir_copy_expr(pair[1]);
}

static void run_outputs(const Scanning *scanning, const IrBuilder *out)
{
    const Scan *scan = scanning->generation->schedule->scan;
    IrVariable *position = ir_new_variable("position", IR_UINT);
    IrBlock output = {0};
    IrBuilder inside = ir_into(out, &output);
    IrExpr *last = QUOTE_EXPR("$1 - $2", position, (int)scan->is_exclusive);
    FOR_EACH (scanned, scanning->variables) {
        IrExpr *total = ir_variable(ir_define(&inside, "total", ir_variable(scanned->before)));
        IrBlock earlier = {0}, own = {0};
        fold(&(IrBuilder){out->unit, &earlier, out->at}, scanned, total,
             QUOTE_EXPR("$1[$2 / $3 - 1]", scanned->totals, last, scanning->each));
        fold(&(IrBuilder){out->unit, &own, out->at}, scanned, total,
             value_at(scanning, scanned, last));
        QUOTE(&inside, "if ($1 >= $2) { if ($3 >= $4) $5 $6 }", position, (int)scan->is_exclusive,
              last, scanning->each, &earlier, &own);
        ir_walk_exprs(scan->output, replace_total, (IrExpr *[]){scanned->reduce->target, total});
    }
    ir_emit_block(&inside, scan->output);
    resolve_block(&scanning->generation->expansion, &output, THREADS_ONE);
    loops_emit_run(scanning->generation, out, scanning->run, output, position);
}

void scan_emit(Generation *generation, const IrBuilder *out)
{
    const Schedule *schedule = generation->schedule;
    Scanning scanning = {generation, .thread = QUOTE_EXPR("ompicc_team_thread()"),
                         .each = (int)schedule->run, .size = (int)schedule->group_size};
    generation->nest->kernel->traits.flags |= OMPICC_CLEARS_SCRATCH;
    generation->nest->kernel->traits.facts |= OMPICC_FACT_WHOLE_SUBGROUPS;
    prepare(&scanning, out);
    run_inputs(&scanning, out);
    FOR_EACH (scanned, scanning.variables) {
        scan_in_team(&scanning, out, scanned);
        QUOTE(out, "$1 = $2;", scanned->before, identity_of(scanned));
    }
    publish(&scanning, out, ir_int(1), false);
    look_back(&scanning, out);
    publish(&scanning, out,
            QUOTE_EXPR("($1 + 1) % $2 == 0 || $1 + 1 == ompicc_team_count()", scanning.run,
                       scanning.size),
            true);
    run_outputs(&scanning, out);
}
