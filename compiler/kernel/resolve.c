/* Gives each construct the meaning that it has for the threads that reach it. Most need no more
 * than a thread's number, and become plain code here. */
#include "kernel/expansion.h"

#include "ir/inline.h"

/* Calls can multiply the code without end. The measure is block_size. */
enum { MOST_INLINED = 100000 };

typedef struct Frame {
    const IrFunction *function;
    const struct Frame *caller;
} Frame;

typedef struct {
    Expansion *expansion;
    ThreadSet threads;
    const Frame *inlined;
} Resolver;

static void resolve_in(Resolver resolver, IrBlock *block);

static ThreadSet thread_set(const Expansion *expansion, ThreadSetKind kind)
{
    if (kind != THREADS_UNKNOWN)
        return (ThreadSet){kind, ir_integer(IR_UINT, 0), ir_integer(IR_UINT, 1)};
    IrGlobal *level = ir_thread_global(expansion->kernel->unit, LEVEL_GLOBAL, IR_INT);
    IrGlobal *thread = ir_thread_global(expansion->kernel->unit, THREAD_GLOBAL, IR_UINT);
    IrGlobal *size = ir_thread_global(expansion->kernel->unit, SIZE_GLOBAL, IR_UINT);
    return (ThreadSet){kind, QUOTE_EXPR("$1 == 1 ? $2 : 0", level, thread),
                       QUOTE_EXPR("$1 == 1 ? $2 : 1", level, size)};
}

static Resolver alone(Resolver resolver)
{
    resolver.threads = thread_set(resolver.expansion, THREADS_ONE);
    return resolver;
}

/* Emits the body of a `parallel` region, and keeps the routines' answers right in it. */
static void emit_region(const IrBuilder *out, IrBlock body, ThreadSet threads)
{
    IrGlobal *level = used_global(out->unit, LEVEL_GLOBAL);
    IrGlobal *thread = used_global(out->unit, THREAD_GLOBAL);
    IrGlobal *size = used_global(out->unit, SIZE_GLOBAL);
    if (level && thread)
        QUOTE(out, "if (!$1) $2 = $3;", level, thread, threads.thread);
    if (level && size)
        QUOTE(out, "if (!$1) $2 = $3;", level, size, threads.size);
    if (level)
        QUOTE(out, "$1 += 1; $2 $1 -= 1;", level, &body);
    else
        ir_emit_block(out, body);
}

static IrVariable *define_thread_count(const IrBuilder *out, IrExpr *request)
{
    IrGlobal *wanted = used_global(out->unit, WANTED_GLOBAL);
    if (wanted)
        request = request ? QUOTE_EXPR("$1 ? $1 : $2", request, wanted) : ir_global(wanted);
    IrVariable *size = ir_define(out, "threads", QUOTE_EXPR("ompicc_team_size()"));
    if (request)
        QUOTE(out, "if ($1 > 0 && $1 < $2) $2 = $1;", request, size);
    return size;
}

/* The threads of a region start with the schedule that the initial thread has set. */
static void inherit_schedule(const IrBuilder *out, const IrBuilder *region)
{
    static const char *const names[] = {SCHEDULE_GLOBAL, CHUNK_GLOBAL};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        IrGlobal *global = used_global(out->unit, names[i]);
        if (global)
            QUOTE(region, "$1 = $2;", global, ir_define(out, "schedule", ir_global(global)));
    }
}

typedef struct {
    ReachCache *reach;
    Table entered, left;
    bool is_found;
} RecursionSearch;

/* It follows the calls that all the threads of a region make together. */
static bool find_recursion(IrStmt *stmt, void *context)
{
    RecursionSearch *search = context;
    IrFunction *callee = stmt->kind == IR_CALL ? stmt->call.function : NULL;
    if (!callee || table_get(&search->left, callee) ||
        !(reach_of_function(search->reach, callee) & REACH_BINDING))
        return stmt->kind != IR_CONSTRUCT;
    if (table_get(&search->entered, callee)) {
        search->is_found = true;
        return false;
    }
    table_put(&search->entered, callee, callee);
    ir_walk_block(callee->body, find_recursion, search);
    table_put(&search->left, callee, callee);
    return false;
}

/* Threads meet only in the kernel itself, and recursion cannot be inlined into it. */
static bool meets_in_recursion(Kernel *kernel, const IrStmt *parallel)
{
    RecursionSearch search = {.reach = &kernel->reach};
    ir_walk_block(parallel->body, find_recursion, &search);
    return search.is_found;
}

static void resolve_parallel(Resolver resolver, const IrBuilder *out, IrStmt *parallel)
{
    if (resolver.threads.kind != THREADS_INITIAL ||
        meets_in_recursion(resolver.expansion->kernel, parallel)) {
        resolver = alone(resolver);
        resolve_in(resolver, &parallel->body);
        IrBuilder inner = ir_into(out, &ir_emit(out, IR_BLOCK)->body);
        emit_region(&inner, parallel->body, resolver.threads);
        return;
    }
    bool takes_all = !parallel->value && !used_global(out->unit, WANTED_GLOBAL);
    IrExpr *size = takes_all ? QUOTE_EXPR("ompicc_team_size()")
                             : ir_variable(define_thread_count(out, parallel->value));
    resolver.threads = (ThreadSet){THREADS_TEAM, QUOTE_EXPR("ompicc_team_thread()"), size};
    resolve_in(resolver, &parallel->body);
    IrBlock start = {0};
    inherit_schedule(out, &(IrBuilder){out->unit, &start, out->at});
    IrStmt *resolved = ir_construct(out, IR_PARALLEL);
    resolved->body = start;
    resolved->value = takes_all ? NULL : ir_copy_expr(size);
    IrBuilder inner = ir_into(out, &resolved->body);
    emit_region(&inner, parallel->body, resolver.threads);
}

static void resolve_share(Resolver resolver, const IrBuilder *out, IrStmt *share)
{
    bool is_leader = resolver.threads.kind == THREADS_INITIAL;
    resolve_in(is_leader ? resolver : alone(resolver), &share->body);
    resolve_in(alone(resolver), &share->other);
    if (share->construct->level == IR_LEVEL_NONE) {
        share_expand_counted(out, share);
        return;
    }
    IrStmt *block = ir_emit(out, IR_BLOCK);
    IrBuilder inner = ir_into(out, &block->body);
    share_expand(resolver.expansion, &inner, share, resolver.threads);
    /* A sequential loop has brought a barrier. */
    if (resolver.threads.kind == THREADS_UNKNOWN)
        resolve_in(resolver, &block->body);
}

/* Among threads that are known only at run time, which can see each other's private variables. */
static void meet_unknown(ThreadSet threads, const IrBuilder *out, IrStmt *stmt)
{
    if (is_construct(stmt, IR_BARRIER)) {
        QUOTE(out, "ompicc_threads_meet($1);", threads.size);
        return;
    }
    bool reduces = is_construct(stmt, IR_REDUCE);
    IrExpr *mine = reduces ? stmt->value : stmt->target;
    IrVariable *first = ir_declare(out, "first", ir_pointer_type(mine->type));
    QUOTE(out, "$1 = ompicc_threads_share(&$2, $3, $4);", first, mine, threads.thread,
          threads.size);
    if (reduces) {
        IrBlock combine = {0};
        IrBuilder turn = ir_into(out, &combine);
        reduce_alone(&turn, stmt, QUOTE_EXPR("*$1", first), mine);
        QUOTE(out,
              "for (let turn = 1; turn < $1; turn += 1) {"
              "    if (turn == $2) $3"
              "    ompicc_threads_meet($1);"
              "}",
              threads.size, threads.thread, &combine);
    }
    IrBlock finish = {0};
    IrBuilder last = ir_into(out, &finish);
    if (reduces && stmt->target)
        reduce_alone(&last, stmt, stmt->target, mine);
    else
        QUOTE(&last, "$1 = *$2;", mine, first);
    QUOTE(out, "if (($1 == 0) == $2) $3 ompicc_threads_meet($4);", threads.thread,
          reduces && stmt->target, &finish, threads.size);
}

static void resolve_meeting(Resolver resolver, const IrBuilder *out, IrStmt *stmt)
{
    bool reduces = is_construct(stmt, IR_REDUCE);
    if (reduces && !stmt->construct->level) {
        reduce_alone(out, stmt, stmt->target, stmt->value);
    } else if (reduces && (stmt->construct->level & IR_LEVEL_TEAMS)) {
        if (resolver.threads.kind != THREADS_TEAM)
            stmt->construct->level = IR_LEVEL_TEAMS;
        LIST_PUSH(*out->block, stmt);
    } else if (resolver.threads.kind == THREADS_TEAM) {
        LIST_PUSH(*out->block, stmt);
    } else if (resolver.threads.kind == THREADS_UNKNOWN) {
        meet_unknown(resolver.threads, out, stmt);
    } else if (reduces && stmt->target) {
        reduce_alone(out, stmt, stmt->target, stmt->value);
    }
}

static void resolve_construct(Resolver resolver, const IrBuilder *out, IrStmt *stmt)
{
    if (resolver.threads.kind == THREADS_UNKNOWN && !resolver.threads.thread)
        resolver.threads = thread_set(resolver.expansion, THREADS_UNKNOWN);
    switch (stmt->construct->kind) {
    case IR_TEAMS:
        resolve_in(resolver, &stmt->body);
        ir_emit_block(out, stmt->body);
        break;
    case IR_PARALLEL:
        resolve_parallel(resolver, out, stmt);
        break;
    case IR_SHARE:
        resolve_share(resolver, out, stmt);
        break;
    case IR_MASKED:
        resolve_in(resolver.threads.kind == THREADS_INITIAL ? resolver : alone(resolver),
                   &stmt->body);
        QUOTE(out, "if ($1 == $2) $3", resolver.threads.thread, stmt->value, &stmt->body);
        break;
    case IR_BARRIER:
    case IR_BROADCAST:
    case IR_REDUCE:
        resolve_meeting(resolver, out, stmt);
        break;
    }
}

static bool has_room_to_inline(Expansion *expansion, const IrStmt *call)
{
    if (expansion->inlined_size > MOST_INLINED)
        return false;
    expansion->inlined_size += block_size(call->call.function->body);
    if (expansion->inlined_size > MOST_INLINED)
        error_at(expansion->kernel->function->at,
                 "this region grows past %d operations, because each call of a function that holds "
                 "a construct, such as '%s', gets a copy of it; call them from loops",
                 MOST_INLINED, call->call.function->name);
    return expansion->inlined_size <= MOST_INLINED;
}

/* Inlines the call if the callee has constructs that bind to these threads. */
static bool resolve_call(Resolver resolver, const IrBuilder *out, const IrStmt *call)
{
    IrFunction *callee = call->call.function;
    ThreadSetKind threads = resolver.threads.kind;
    unsigned needed = threads == THREADS_INITIAL ? REACH_PARALLEL
                      : threads == THREADS_TEAM  ? REACH_BINDING
                                                 : 0;
    if (!needed || !callee ||
        !(reach_of_function(&resolver.expansion->kernel->reach, callee) & needed))
        return false;
    for (const Frame *frame = resolver.inlined; frame; frame = frame->caller)
        if (frame->function == callee)
            return false;
    if (!has_room_to_inline(resolver.expansion, call))
        return false;
    IrBlock body = {0};
    IrBuilder inner = ir_into(out, &body);
    inline_call(&inner, call);
    resolver.inlined = &(Frame){callee, resolver.inlined};
    resolve_in(resolver, &body);
    ir_emit(out, IR_BLOCK)->body = body;
    return true;
}

static void resolve_in(Resolver resolver, IrBlock *block)
{
    IrBlock old = *block;
    *block = (IrBlock){0};
    FOR_EACH (item, old) {
        IrStmt *stmt = *item;
        IrBuilder out = {resolver.expansion->kernel->unit, block, stmt->at};
        if (stmt->kind == IR_CONSTRUCT) {
            resolve_construct(resolver, &out, stmt);
        } else if (stmt->kind != IR_CALL || !resolve_call(resolver, &out, stmt)) {
            resolve_in(resolver, &stmt->body);
            resolve_in(resolver, &stmt->other);
            LIST_PUSH(*block, stmt);
        }
    }
}

void resolve_block(Expansion *expansion, IrBlock *block, ThreadSetKind threads)
{
    /* Unknown threads are looked up only where a construct needs it. */
    ThreadSet known =
        threads == THREADS_UNKNOWN ? (ThreadSet){.kind = threads} : thread_set(expansion, threads);
    resolve_in((Resolver){expansion, known, NULL}, block);
}
