/* Per-thread globals. A GPU has no such storage, so those that functions share go into a struct of
 * the kernel's, whose address the functions that need it take as a first parameter. The rest are
 * plain variables of the kernel. On the cpu module they are thread-local, and only need clearing.
 */
#include "legalise/legalise.h"

#include "base/arena.h"

#include <string.h>

typedef struct {
    Program *program;
    IrType *type;
    Table fields; /* From a shared IrGlobal to its index. */
    Table locals; /* From any other to its IrVariable. */
    Table users;  /* The functions that need the struct. */
    IrFunction *function;
    IrExpr *place; /* The struct, as `function` sees it. */
} Context;

/* Without what makes the name unique, which the printer sees to. */
static const char *short_name(const IrGlobal *global)
{
    static const char prefix[] = "ompicc_";
    const char *name = global->name;
    if (strncmp(name, prefix, strlen(prefix)) == 0)
        name += strlen(prefix);
    return arena_string(name, strcspn(name, ". "));
}

static bool is_per_thread(const IrExpr *expr)
{
    return expr->kind == IR_GLOBAL && expr->global->is_per_thread;
}

static void note_shared(IrExpr **slot, void *argument)
{
    Context *context = argument;
    if (!is_per_thread(*slot))
        return;
    const IrGlobal *global = (*slot)->global;
    table_put(&context->users, context->function, context->function);
    if (!table_get(&context->fields, global))
        table_put(&context->fields, global,
                  NEW(size_t, ir_record_append(context->type, short_name(global), global->type)));
}

static void lower_use(IrExpr **slot, void *argument)
{
    const Context *context = argument;
    if (!is_per_thread(*slot))
        return;
    const size_t *field = table_get(&context->fields, (*slot)->global);
    *slot = field ? ir_member(ir_copy_expr(context->place), *field)
                  : ir_variable(table_get(&context->locals, (*slot)->global));
}

static bool pass_context(IrStmt *stmt, void *argument)
{
    const Context *context = argument;
    ir_walk_own_exprs(stmt, lower_use, argument);
    if (stmt->kind == IR_CALL && table_get(&context->users, stmt->call.function)) {
        IrExprList arguments = {0};
        LIST_PUSH(arguments, ir_address(ir_copy_expr(context->place)));
        FOR_EACH (given, stmt->arguments)
            LIST_PUSH(arguments, *given);
        stmt->arguments = arguments;
    }
    return true;
}

static IrExpr *take_context(IrFunction *function, IrType *type)
{
    IrVariableList parameters = {0};
    LIST_PUSH(parameters, ir_new_variable("thread", ir_pointer_type(type)));
    FOR_EACH (parameter, function->parameters)
        LIST_PUSH(parameters, *parameter);
    function->parameters = parameters;
    return ir_dereference(ir_variable(parameters.items[0]));
}

static void own_context(Context *context, IrFunction *kernel)
{
    IrBlock prologue = {0};
    IrBuilder out = {&context->program->unit, &prologue, {0}};
    bool is_shared = context->type->record.fields.count;
    context->place = is_shared ? ir_variable(ir_declare(&out, "thread", context->type)) : NULL;
    FOR_EACH (global, context->program->unit.globals) {
        if (!(*global)->is_per_thread)
            continue;
        if (!table_get(&context->fields, *global))
            table_put(&context->locals, *global,
                      ir_declare(&out, short_name(*global), (*global)->type));
        ir_emit(&out, IR_ZERO)->target = ir_global(*global);
    }
    ir_prepend(&kernel->body, prologue);
}

void context_lower(Program *program)
{
    program_prune(program);
    IrFunction *kernel = program->roots.items[0];
    Context context = {program, .type = ir_record_type("thread", false)};
    FOR_EACH (function, program->unit.functions) {
        context.function = *function;
        if (*function != kernel)
            ir_walk_exprs((*function)->body, note_shared, &context);
    }
    graph_mark_callers(&program->unit, &context.users);
    FOR_EACH (function, program->unit.functions) {
        if (*function == kernel)
            own_context(&context, kernel);
        else if (table_get(&context.users, *function))
            context.place = take_context(*function, context.type);
        ir_walk_block((*function)->body, pass_context, &context);
    }
}

void context_clear(Program *program)
{
    FOR_EACH (body, program->roots) {
        IrBlock prologue = {0};
        IrBuilder out = {&program->unit, &prologue, {0}};
        FOR_EACH (global, program->unit.globals)
            if ((*global)->is_per_thread)
                ir_emit(&out, IR_ZERO)->target = ir_global(*global);
        ir_prepend(&(*body)->body, prologue);
    }
}
