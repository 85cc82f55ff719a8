/* Shared loops outside the flat form. The nest's iterations are numbered in order; teams take
 * ranges of those numbers, and threads take numbers from their team's ranges. */
#include "kernel/expansion.h"

#include "base/arena.h"

/* A short body is unrolled, so that a thread has several loads in flight. Not so where counts vary
 * from team to team: such loops are often short, and the vendors' own choice is faster. */
enum { SHORT_BODY = 60, ROUNDS_AT_ONCE = 4 };

Dimension share_dimension(const IrStmt *share, size_t index)
{
    IrExpr *const *arguments = share->arguments.items + 3 * index;
    return (Dimension){share->construct->variables.items[index], arguments[0], arguments[1],
                       arguments[2]};
}

void share_add_dimension(IrStmt *share, Dimension dimension)
{
    LIST_PUSH(share->construct->variables, dimension.variable);
    LIST_PUSH(share->arguments, dimension.count);
    LIST_PUSH(share->arguments, dimension.first);
    LIST_PUSH(share->arguments, dimension.step);
}

IrExpr *dimension_value(Dimension dimension, IrExpr *iteration)
{
    IrType *type = dimension.variable->type;
    if (type->kind == IR_POINTER)
        return QUOTE_EXPR("$1 + ($2)$3 * $4", dimension.first, IR_LONG, iteration, dimension.step);
    if (ir_is_constant(dimension.first, 0) && ir_is_constant(dimension.step, 1))
        return QUOTE_EXPR("($1)$2", type, iteration);
    /* Unsigned, because the product alone may be out of a signed variable's range. */
    return QUOTE_EXPR("($1)(($2)$3 + ($2)$4 * ($2)$5)", type, type->size > 4 ? IR_WORD : IR_UINT,
                      dimension.first, iteration, dimension.step);
}

IrStmt *dimension_loop(const IrBuilder *out, Dimension dimension, IrVariable *counter, IrExpr *end,
                       IrExpr *stride)
{
    IrVariable *variable = dimension.variable;
    ir_emit(out, IR_DECLARE)->variable = variable;
    ir_assign(out, ir_variable(variable), dimension_value(dimension, ir_variable(counter)));
    QUOTE(out, "for (; $1 < $2; $1 += $3, $4 += ($5)$3 * $6) {}", counter, end, stride, variable,
          dimension.step->type, dimension.step);
    return LIST_LAST(*out->block);
}

IrStmt *share_expand_counted(const IrBuilder *out, const IrStmt *share)
{
    Dimension dimension = share_dimension(share, 0);
    IrExpr *count = dimension.count;
    if (count->kind != IR_INTEGER_CONSTANT && count->kind != IR_VARIABLE)
        count = ir_variable(ir_define(out, arena_format("%s_count", dimension.variable->name),
                                      ir_copy_expr(count)));
    IrStmt *loop = NULL;
    if (ir_is_integer(dimension.variable->type) && dimension.variable->type->size >= 4 &&
        ir_is_constant(dimension.first, 0) && ir_is_constant(dimension.step, 1)) {
        ir_emit(out, IR_DECLARE)->variable = dimension.variable;
        QUOTE(out, "for ($1 = 0; $1 < ($2)$3; $1 += 1) {}", dimension.variable,
              dimension.variable->type, count);
        loop = LIST_LAST(*out->block);
    } else {
        IrVariable *counter = ir_define(out, "iteration", ir_cast(count->type, ir_int(0)));
        loop = dimension_loop(out, dimension, counter, count, ir_int(1));
    }
    loop->body = share->body;
    ir_prepend(&loop->other, share->other);
    return loop;
}

void share_locate(const IrBuilder *scope, const IrBuilder *out, const IrStmt *share, size_t depth,
                  IrVariable *number)
{
    IrVariable *rest = ir_define(out, "rest", ir_variable(number));
    for (size_t i = depth; i-- > 0;) {
        Dimension dimension = share_dimension(share, i);
        IrExpr *count = QUOTE_EXPR("($1)$2", rest->type, dimension.count);
        IrExpr *iteration = i ? QUOTE_EXPR("$1 % $2", rest, count) : ir_variable(rest);
        ir_emit(scope, IR_DECLARE)->variable = dimension.variable;
        ir_assign(out, ir_variable(dimension.variable), dimension_value(dimension, iteration));
        if (i)
            QUOTE(out, "$1 /= $2;", rest, count);
    }
}

static IrExpr *define(const IrBuilder *out, const char *name, IrType *type, IrExpr *value)
{
    value = ir_cast(type, value);
    return value->kind == IR_INTEGER_CONSTANT ? value : ir_variable(ir_define(out, name, value));
}

/* One run of iterations each, the longer ones first. */
static Iterations split_evenly(Iterations whole, IrExpr *id, IrExpr *count)
{
    const IrBuilder *out = &whole.out;
    IrType *type = whole.end->type;
    IrExpr *size = QUOTE_EXPR("$1 - $2", whole.end, whole.first);
    IrExpr *each = define(out, "each", type, QUOTE_EXPR("$1 / $2", size, count));
    IrExpr *longer = define(out, "longer", type, QUOTE_EXPR("$1 % $2", size, count));
    IrExpr *first =
        define(out, "first", type,
               QUOTE_EXPR("$1 + $2 * $3 + ($2 < $4 ? $2 : $4)", whole.first, id, each, longer));
    IrExpr *end =
        define(out, "end", type, QUOTE_EXPR("$1 + $2 + ($3 < $4)", first, each, id, longer));
    return (Iterations){*out, first, end, ir_int(1)};
}

/* Chunks dealt round robin. */
static Iterations split_in_chunks(Iterations whole, IrExpr *id, IrExpr *count, IrExpr *chunk)
{
    const IrBuilder *out = &whole.out;
    IrVariable *start = ir_declare(out, "chunk", IR_WORD);
    QUOTE(out, "for ($1 = $2 + ($7)$3 * $4; $1 < $5; $1 += ($7)$6 * $4) {}", start, whole.first, id,
          chunk, whole.end, count, IR_WORD);
    IrBuilder inner = ir_into(out, &LIST_LAST(*out->block)->body);
    IrExpr *end = define(&inner, "end", whole.end->type,
                         QUOTE_EXPR("$1 - $2 > $3 ? $2 + $3 : $1", whole.end, start, chunk));
    return (Iterations){inner, ir_cast(end->type, ir_variable(start)), end, ir_int(1)};
}

/* Where the schedule is ours, neighbours take neighbouring iterations on a GPU, and on a CPU each
 * takes a run. */
static Iterations split(const OmpiccTarget *target, Iterations whole, IrExpr *id, IrExpr *count,
                        IrExpr *chunk)
{
    if (chunk && !ir_is_constant(chunk, 0))
        return split_in_chunks(whole, id, count, chunk);
    if (chunk || target->is_cpu)
        return split_evenly(whole, id, count);
    return (Iterations){whole.out, QUOTE_EXPR("($1)($2 + $3)", whole.end->type, whole.first, id),
                        whole.end, count};
}

/* Only by asking who it is can a thread tell `schedule(static)` from any other. But the iterations
 * of a chunk run in order, and a program may rely on that. */
static IrExpr *binding_chunk(const Kernel *kernel, IrExpr *chunk)
{
    return chunk && (sees_geometry(kernel) || !ir_is_constant(chunk, 0)) ? chunk : NULL;
}

/* The chunk size that omp_set_schedule asks for, or NULL if the region never calls it. Chunks of
 * any kind of schedule may be dealt round robin. */
static IrExpr *runtime_chunk(const Kernel *kernel, Iterations whole, ThreadSet threads)
{
    enum { STATIC = 1, DYNAMIC, GUIDED, KINDS = 7 }; /* Of omp_sched_t. */
    IrGlobal *kind = used_global(kernel->unit, SCHEDULE_GLOBAL),
             *chunk = used_global(kernel->unit, CHUNK_GLOBAL);
    if (!kind || !chunk)
        return NULL;
    IrExpr *plain = QUOTE_EXPR("$1 & $2", kind, (int)KINDS);
    IrExpr *takes_run = kernel->target->is_cpu
                            ? QUOTE_EXPR("$1 != $2 && $1 != $3", plain, (int)DYNAMIC, (int)GUIDED)
                            : QUOTE_EXPR("$1 == $2", plain, (int)STATIC);
    return define(&whole.out, "chunk_size", IR_WORD,
                  QUOTE_EXPR("$1 > 0 ? $1 : $2 && $3 > $4 ? ($3 - $4 - 1) / $5 + 1 : 1", chunk,
                             takes_run, whole.end, whole.first, threads.size));
}

/* The threads take their chunks in turn, with a barrier after each. */
static Iterations split_in_turn(Iterations whole, const IrStmt *share, ThreadSet threads,
                                IrExpr *chunk)
{
    const IrBuilder *out = &whole.out;
    /* A row of a wavefront may be one iteration to the user. */
    IrExpr *unit = share->construct->skew ? share_dimension(share, 1).count : ir_int(1);
    if (!chunk || ir_is_constant(chunk, 0))
        chunk = define(out, "each", IR_WORD,
                       QUOTE_EXPR("$1 == $2 ? 1 : (($1 - $2) / $4 / $3 + 1) * $4", whole.end,
                                  whole.first, threads.size, unit));
    IrVariable *turn = ir_define(out, "turn", ir_integer(IR_UINT, 0));
    Iterations range = split_in_chunks(whole, ir_int(0), ir_int(1), chunk);
    QUOTE(&range.out, "if ($1 == $2) {}", turn, threads.thread);
    IrStmt *mine = LIST_LAST(*range.out.block);
    ir_construct(&range.out, IR_BARRIER);
    QUOTE(&range.out, "$1 = ($1 + 1) % $2;", turn, threads.size);
    range.out.block = &mine->body;
    return range;
}

/* Thread 0 takes them all. */
static Iterations leave_to_first(Iterations whole, ThreadSet threads)
{
    QUOTE(&whole.out, "if ($1 == 0) {}", threads.thread);
    whole.out.block = &LIST_LAST(*whole.out.block)->body;
    return whole;
}

static Iterations split_in_order(Kernel *kernel, Iterations range, IrStmt *share, ThreadSet threads,
                                 IrExpr *chunk)
{
    if (!chunk && ordered_in_waves(kernel, share, threads, &range))
        return range;
    if ((!chunk || ir_is_constant(chunk, 1)) && ordered_in_rounds(kernel, share, threads, &range))
        return range;
    return sees_geometry(kernel) ? split_in_turn(range, share, threads, chunk)
                                 : leave_to_first(range, threads);
}

static bool is_loop_or_call(const IrStmt *stmt, const void *unused)
{
    (void)unused;
    return stmt->kind == IR_LOOP || stmt->kind == IR_CALL;
}

/* Iterations without a loop or a call take equal times, so dealing them out balances as well. */
static bool is_on_demand(const Expansion *expansion, const IrStmt *share, ThreadSet threads)
{
    return share->construct->schedule != IR_STATIC && threads.kind == THREADS_TEAM &&
           !has_fact(expansion, OMPICC_FACT_ONE_THREAD) &&
           (sees_geometry(expansion->kernel) || ir_any_stmt(share->body, is_loop_or_call, NULL));
}

/* A thread takes the next chunks when it is free, from a count of 32 bits that the team shares. In
 * a loop with more chunks than that can count, several pass for one. The barriers after the loop
 * keep the clearing of the count apart from both its last use and its next. */
static Iterations split_on_demand(Expansion *expansion, Iterations whole, ThreadSet threads,
                                  IrExpr *chunk, IrScheduleKind kind)
{
    enum { MOST_CHUNKS = 1 << 30 };
    const IrBuilder *out = &whole.out;
    if (!expansion->chunks_taken)
        expansion->chunks_taken = team_variable(expansion, "chunks_taken", IR_UINT);
    IrExpr *size = define(out, "size", IR_WORD, QUOTE_EXPR("$1 - $2", whole.end, whole.first));
    chunk = chunk ? chunk : ir_int(1);
    chunk = define(out, "chunk_size", IR_WORD,
                   QUOTE_EXPR("$1 * ($2 / $1 / $3 + 1)", chunk, size, (int)MOST_CHUNKS));
    IrExpr *chunks =
        define(out, "chunks", IR_UINT, QUOTE_EXPR("$1 / $2 + ($1 % $2 != 0)", size, chunk));
    QUOTE(out, "while (1) {}");
    IrBuilder inner = ir_into(out, &LIST_LAST(*out->block)->body);
    IrVariable *taken = ir_declare(&inner, "taken", IR_UINT);
    IrExpr *wanted = ir_integer(IR_UINT, 1);
    if (kind == IR_GUIDED) {
        QUOTE(&inner, "$1 = ompicc_atomic_load32(&$2);", taken, expansion->chunks_taken);
        wanted =
            define(&inner, "wanted", IR_UINT,
                   QUOTE_EXPR("$1 < $2 ? ($2 - $1 - 1) / $3 + 1 : 1", taken, chunks, threads.size));
    }
    QUOTE(&inner, "$1 = ompicc_atomic_add32(&$2, $3); if ($1 >= $4) break;", taken,
          expansion->chunks_taken, wanted, chunks);
    IrType *type = whole.end->type;
    IrExpr *first =
        define(&inner, "first", type, QUOTE_EXPR("$1 + $2 * $3", whole.first, taken, chunk));
    IrExpr *end = define(&inner, "end", type,
                         QUOTE_EXPR("$1 - $2 > $3 ? $4 + $3 * $5 : $6", chunks, taken, wanted,
                                    first, chunk, whole.end));
    ir_construct(out, IR_BARRIER);
    QUOTE(out, "if ($1 == 0) $2 = 0;", threads.thread, expansion->chunks_taken);
    ir_construct(out, IR_BARRIER);
    return (Iterations){inner, first, end, ir_int(1)};
}

/* Returns the counter of the loop, which is the last statement of `range.out`. */
static IrVariable *emit_iterations(Iterations range, IrStmt *share, bool may_unroll)
{
    const IrBuilder *out = &range.out;
    IrVariable *counter = ir_define(out, "iteration", ir_cast(range.end->type, range.first));
    size_t depth = share->construct->variables.count;
    if (depth == 1) {
        IrStmt *loop =
            dimension_loop(out, share_dimension(share, 0), counter, range.end, range.stride);
        loop->body = share->body;
        if (may_unroll && share->construct->level == IR_LEVEL_THREADS &&
            block_size(share->body) <= SHORT_BODY &&
            !ir_any_stmt(share->body, is_loop_or_call, NULL))
            loop->loop.unroll = ROUNDS_AT_ONCE;
        ir_prepend(&loop->other, share->other);
        return counter;
    }
    IrBlock head = {0};
    IrBuilder body = ir_into(out, &head);
    /* The variables stand outside the loop, so that the tail sees them too. */
    share_locate(out, &body, share, depth, counter);
    QUOTE(out, "for (; $1 < $2; $1 += $3) { $4 $5 }", counter, range.end, range.stride, &head,
          &share->body);
    ir_prepend(&LIST_LAST(*out->block)->other, share->other);
    return counter;
}

static Iterations whole_range(const IrBuilder *out, const IrStmt *share)
{
    IrExpr *total = ir_copy_expr(share_dimension(share, 0).count);
    if (share->construct->variables.count > 1 || (share->construct->level & IR_LEVEL_TEAMS))
        total = ir_cast(IR_WORD, total);
    for (size_t i = 1; i < share->construct->variables.count; i++)
        total = QUOTE_EXPR("$1 * $2", total, share_dimension(share, i).count);
    return (Iterations){*out, ir_integer(total->type, 0), define(out, "total", total->type, total),
                        ir_int(1)};
}

void share_expand(Expansion *expansion, const IrBuilder *out, IrStmt *share, ThreadSet threads)
{
    const IrConstruct *construct = share->construct;
    bool over_teams = construct->level & IR_LEVEL_TEAMS;
    bool over_threads = (construct->level & IR_LEVEL_THREADS) && threads.kind >= THREADS_TEAM;
    Kernel *kernel = expansion->kernel;
    IrExpr *team_chunk = binding_chunk(kernel, share->target);
    IrExpr *thread_chunk = binding_chunk(kernel, share->value);
    IrExpr *team = QUOTE_EXPR("ompicc_team_id()"), *teams = QUOTE_EXPR("ompicc_team_count()");
    bool on_demand = over_threads && is_on_demand(expansion, share, threads);

    Iterations range = whole_range(out, share);
    if (over_teams && over_threads && !team_chunk && !thread_chunk && !on_demand &&
        !sees_geometry(kernel)) {
        range = split(kernel->target, range,
                      QUOTE_EXPR("($1)$2 * $3 + $4", IR_WORD, team, threads.size, threads.thread),
                      QUOTE_EXPR("($1)$2 * $3", IR_WORD, teams, threads.size), NULL);
    } else {
        if (over_teams)
            range = split(kernel->target, range, team, teams,
                          over_threads && !team_chunk ? ir_int(0) : team_chunk);
        if (over_threads && construct->is_runtime)
            thread_chunk = runtime_chunk(kernel, range, threads);
        if (over_threads && (construct->is_sequential || construct->is_scan))
            range = split_in_order(kernel, range, share, threads, thread_chunk);
        else if (on_demand)
            range = split_on_demand(expansion, range, threads, thread_chunk, construct->schedule);
        else if (over_threads)
            range = split(kernel->target, range, threads.thread, threads.size, thread_chunk);
    }
    bool may_unroll =
        table_get(&expansion->regular_shares, share) && kernel->target->unrolls_in_part;
    IrVariable *counter = emit_iterations(range, share, may_unroll);
    if (share == expansion->one_pass && has_fact(expansion, OMPICC_FACT_ONE_PASS)) {
        IrBuilder step = ir_into(out, &LIST_LAST(*range.out.block)->other);
        QUOTE(&step, "$1 = $2;", counter, range.end);
    }
}
