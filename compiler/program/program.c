/* What the passes share: walks over a whole program, and keeping its lists true. */
#include "program/program.h"

void program_walk_stmts(Program *program, IrStmtVisitor *visit, void *context)
{
    FOR_EACH (function, program->unit.functions)
        ir_walk_block((*function)->body, visit, context);
}

void program_walk_exprs(Program *program, IrExprVisitor *visit, void *context)
{
    FOR_EACH (function, program->unit.functions)
        ir_walk_exprs((*function)->body, visit, context);
}

void program_rewrite(Program *program, IrRewriter *rewrite, void *context)
{
    /* A rewriter may join more functions, which are rewritten in their turn. */
    for (size_t i = 0; i < program->unit.functions.count; i++)
        ir_rewrite_block(&program->unit, &program->unit.functions.items[i]->body, rewrite, context);
}

static void note_address(IrExpr **slot, void *addressed)
{
    const IrExpr *place = (*slot)->kind == IR_ADDRESS ? (*slot)->operands.items[0] : NULL;
    if (place && place->kind == IR_VARIABLE)
        table_put(addressed, place->variable, place->variable);
}

Table variables_addressed(const IrFunction *function)
{
    Table addressed = {0};
    ir_walk_exprs(function->body, note_address, &addressed);
    return addressed;
}

typedef struct {
    IrUnit *unit;
    Table seen;
} Listing;

static void list_global(IrExpr **slot, void *context)
{
    Listing *listing = context;
    if ((*slot)->kind != IR_GLOBAL)
        return;
    IrGlobal *global = (*slot)->global;
    if (global->is_per_thread) {
        /* One that was dropped and asked for again exists twice. */
        IrGlobal *first = table_get(&listing->seen, global->name);
        if (first) {
            (*slot)->global = first;
            return;
        }
        table_put(&listing->seen, global->name, global);
    }
    if (!table_get(&listing->seen, global))
        LIST_PUSH(listing->unit->globals, global);
    table_put(&listing->seen, global, global);
}

void program_prune(Program *program)
{
    IrFunctionList reached = graph_post_order(program->roots);
    program->unit.functions.count = 0;
    FOR_EACH (function, reached)
        LIST_PUSH(program->unit.functions, *function);

    Listing listing = {.unit = &program->unit};
    __typeof__(program->unit.globals) old = program->unit.globals;
    program->unit.globals = (__typeof__(old)){0};
    /* The cpu code of another file may use a per-thread global that this code does not. */
    FOR_EACH (global, old)
        if ((*global)->is_per_thread && program->target->is_native && program->needs_other_files)
            list_global(&(IrExpr *){ir_global(*global)}, &listing);
    program_walk_exprs(program, list_global, &listing);
}
