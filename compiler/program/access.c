/* Which captures a kernel reads and writes through, and whether it reaches memory in any other way.
 * That decides which of them may be `restrict`.
 *
 * Each pointer variable and each function's result gets the set of origins that it may have,
 * without regard to the order of statements or to who calls. A pointer that is read from memory or
 * made from a number may point anywhere, except in the device library: that makes pointers to the
 * runtime's own memory, and to what escaped to it. */
#include "program/access.h"

#include "base/arena.h"

enum { MOST_CAPTURES = 64, WIDEST_LOAD = 16 };

typedef struct {
    uint64_t captures;
    bool is_anywhere, is_runtime;
} Origin;

typedef struct {
    CaptureUse access;
    Table origins;   /* From an IrVariable, or an IrFunction for its result. */
    Table addressed; /* From an IrFunction to the Table of variables_addressed. */
    const IrFunction *function;
    bool changed;
} Analysis;

static Origin merge(Origin a, Origin b)
{
    return (Origin){a.captures | b.captures, a.is_anywhere || b.is_anywhere,
                    a.is_runtime || b.is_runtime};
}

static Origin origin_of(const Analysis *analysis, const void *key)
{
    const Origin *origin = table_get(&analysis->origins, key);
    return origin ? *origin : (Origin){0};
}

static Origin untraced(const Analysis *analysis)
{
    return (Origin){0, !analysis->function->is_library, analysis->function->is_library};
}

static void flow(Analysis *analysis, const void *key, Origin from)
{
    Origin old = origin_of(analysis, key), merged = merge(old, from);
    if (merged.captures == old.captures && merged.is_anywhere == old.is_anywhere &&
        merged.is_runtime == old.is_runtime)
        return;
    table_put(&analysis->origins, key, arena_copy(&merged, sizeof merged));
    analysis->changed = true;
}

static void note_read(Analysis *analysis, Origin origin)
{
    analysis->access.used |= origin.captures;
    analysis->access.reads_anywhere |= origin.is_anywhere;
    analysis->access.reaches_runtime |= origin.is_runtime;
}

static void note_write(Analysis *analysis, Origin origin)
{
    note_read(analysis, origin);
    analysis->access.written |= origin.captures;
    analysis->access.writes_anywhere |= origin.is_anywhere;
}

static void note_escape(Analysis *analysis, Origin origin)
{
    note_read(analysis, origin);
    analysis->access.escaped |= origin.captures;
    analysis->access.written |= origin.captures;
}

static bool is_traced(const Analysis *analysis, const IrFunction *function,
                      const IrVariable *variable)
{
    return !table_get(table_get(&analysis->addressed, function), variable);
}

static Origin evaluate(Analysis *analysis, const IrExpr *expr);

/* The origin of the place's address. */
static Origin locate(Analysis *analysis, const IrExpr *place)
{
    analysis->access.synchronises |= place->is_volatile;
    if (place->kind == IR_VARIABLE || (place->kind == IR_GLOBAL && place->global->is_per_thread))
        return (Origin){0};
    if (place->kind == IR_GLOBAL)
        return place->global->is_constant ? (Origin){.is_runtime = true} : untraced(analysis);
    if (place->kind == IR_ELEMENT)
        evaluate(analysis, place->operands.items[1]);
    const IrExpr *base = place->operands.items[0];
    return base->type->kind == IR_POINTER ? evaluate(analysis, base) : locate(analysis, base);
}

/* Notes what the expression reads. Returns the origin of its value, if that is a pointer. */
static Origin evaluate(Analysis *analysis, const IrExpr *expr)
{
    bool is_pointer = expr->type->kind == IR_POINTER;
    if (expr->kind == IR_VARIABLE && is_traced(analysis, analysis->function, expr->variable))
        return origin_of(analysis, expr->variable);
    if (ir_is_place(expr)) {
        note_read(analysis, locate(analysis, expr));
        return is_pointer ? untraced(analysis) : (Origin){0};
    }
    if (expr->kind == IR_ADDRESS)
        return locate(analysis, expr->operands.items[0]);
    Origin origin = {0};
    FOR_EACH (operand, expr->operands)
        origin = merge(origin, evaluate(analysis, *operand));
    if (expr->kind == IR_CAST && is_pointer && expr->operands.items[0]->type->kind != IR_POINTER)
        return untraced(analysis);
    if (expr->kind == IR_CAST && !is_pointer)
        note_escape(analysis, origin);
    /* `restrict` would let the vendor's compiler decide a comparison of two equal captures. */
    if (expr->kind == IR_BINARY && !is_pointer && origin.captures & (origin.captures - 1))
        analysis->access.escaped |= origin.captures;
    return is_pointer ? origin : (Origin){0};
}

static void bind(Analysis *analysis, const IrFunction *function, const IrVariable *variable,
                 Origin origin)
{
    if (is_traced(analysis, function, variable))
        flow(analysis, variable, origin);
    else
        note_escape(analysis, origin);
}

static void store(Analysis *analysis, const IrExpr *target, Origin value)
{
    if (target->kind == IR_VARIABLE) {
        bind(analysis, analysis->function, target->variable, value);
        return;
    }
    note_write(analysis, locate(analysis, target));
    note_escape(analysis, value);
}

static Origin analyse_call(Analysis *analysis, const IrStmt *call)
{
    const IrFunction *callee = call->call.function;
    bool is_known = callee && callee->is_defined;
    for (size_t i = 0; i < call->arguments.count; i++) {
        Origin origin = evaluate(analysis, call->arguments.items[i]);
        if (is_known)
            bind(analysis, callee, callee->parameters.items[i], origin);
        else
            note_escape(analysis, origin);
    }
    if (is_known)
        return origin_of(analysis, callee);
    note_write(analysis, (Origin){.is_anywhere = true});
    return (Origin){0};
}

static bool analyse_stmt(IrStmt *stmt, void *context)
{
    Analysis *analysis = context;
    Origin value = stmt->value ? evaluate(analysis, stmt->value) : (Origin){0};
    if (stmt->kind == IR_CALL) {
        value = analyse_call(analysis, stmt);
    } else {
        FOR_EACH (argument, stmt->arguments)
            note_write(analysis, evaluate(analysis, *argument));
    }
    analysis->access.synchronises |= stmt->kind == IR_EFFECT;
    if (stmt->kind == IR_RETURN)
        flow(analysis, analysis->function, value);
    else if (stmt->target && stmt->kind == IR_CONSTRUCT && stmt->construct->kind == IR_SHARE)
        evaluate(analysis, stmt->target);
    else if (stmt->target)
        store(analysis, stmt->target, value);
    return true;
}

CaptureUse access_analyse(Program *program)
{
    const IrFunction *kernel = program->roots.items[0];
    if (kernel->parameters.count > MOST_CAPTURES)
        return (CaptureUse){.reads_anywhere = true, .writes_anywhere = true};
    Analysis analysis = {0};
    FOR_EACH (function, program->unit.functions)
        table_put(&analysis.addressed, *function,
                  NEW(Table, variables_addressed(*function).entries));
    for (size_t i = 0; i < kernel->parameters.count; i++)
        if (kernel->parameters.items[i]->type->kind == IR_POINTER)
            bind(&analysis, kernel, kernel->parameters.items[i],
                 (Origin){.captures = UINT64_C(1) << i});
    do {
        analysis.changed = false;
        /* Down the calls for the arguments, and up again for the results. */
        size_t count = program->unit.functions.count;
        for (size_t i = 0; i < 2 * count; i++) {
            analysis.function =
                program->unit.functions.items[i < count ? count - 1 - i : i - count];
            ir_walk_block(analysis.function->body, analyse_stmt, &analysis);
        }
    } while (analysis.changed);
    if (analysis.access.writes_anywhere)
        analysis.access.written = analysis.access.used;
    return analysis.access;
}

uint64_t access_restrictable(const CaptureUse *use, bool communicates)
{
    if (use->writes_anywhere)
        return 0;
    bool is_watched = use->reads_anywhere || use->synchronises || communicates;
    return use->used & ~use->escaped & ~(is_watched ? use->written : 0);
}

/* Knowing an alignment lets neighbouring loads become one. On CUDA it costs the read-only cache, so
 * it is kept for pointers to records, whose members are the likeliest neighbours. */
uint64_t access_worth_aligning(const Program *program, const CaptureUse *use)
{
    uint64_t used = use->used, mask = 0;
    if (program->target->aligns_scalars || program->target->is_native)
        return program->target->aligns_scalars ? used : 0;
    for (size_t i = 0; used; i++, used >>= 1) {
        const IrType *type = program->roots.items[0]->parameters.items[i]->type;
        const IrType *target = used & 1 ? type->pointer.target : ir_void_type();
        while (target->kind == IR_ARRAY && target->size > WIDEST_LOAD)
            target = target->array.element;
        if (!ir_is_scalar(target) && target->alignment < WIDEST_LOAD &&
            target->size % (2 * target->alignment) == 0)
            mask |= UINT64_C(1) << i;
    }
    return mask;
}
