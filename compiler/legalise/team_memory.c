/* OpenCL lets only a kernel's entry declare team memory, so the body takes a pointer to each such
 * variable, as a further parameter. For an array it is a pointer to the first element. */
#include "legalise/legalise.h"

typedef struct {
    IrFunction *kernel;
    IrVariableList variables;
    Table pointers; /* From each of `variables` to its parameter. */
} Hoisting;

static bool take_declaration(const IrBuilder *out, IrStmt *stmt, void *context)
{
    (void)out;
    Hoisting *hoisting = context;
    if (stmt->kind != IR_DECLARE || !stmt->variable->in_team_memory)
        return false;
    IrType *type = stmt->variable->type;
    IrType *target = type->kind == IR_ARRAY ? type->array.element : type;
    IrVariable *pointer =
        ir_new_variable(stmt->variable->name, ir_pointer_type_in(target, IR_SPACE_TEAM));
    LIST_PUSH(hoisting->variables, stmt->variable);
    LIST_PUSH(hoisting->kernel->parameters, pointer);
    table_put(&hoisting->pointers, stmt->variable, pointer);
    return true;
}

static IrVariable *pointer_to(const Hoisting *hoisting, const IrExpr *expr)
{
    return expr->kind == IR_VARIABLE ? table_get(&hoisting->pointers, expr->variable) : NULL;
}

static void lower_element(IrExpr **slot, void *hoisting)
{
    IrExpr **base = (*slot)->kind == IR_ELEMENT ? (*slot)->operands.items : NULL;
    if (base && (*base)->type->kind == IR_ARRAY && pointer_to(hoisting, *base))
        *base = ir_variable(pointer_to(hoisting, *base));
}

static void lower_whole(IrExpr **slot, void *hoisting)
{
    const IrExpr *use = *slot;
    IrVariable *pointer = pointer_to(hoisting, use);
    if (!pointer)
        return;
    *slot = QUOTE_EXPR("*($1)$2", ir_pointer_type_in(use->type, IR_SPACE_TEAM), pointer);
    (*slot)->is_volatile = use->is_volatile;
}

IrVariableList team_memory_hoist(IrFunction *kernel)
{
    Hoisting hoisting = {.kernel = kernel};
    ir_rewrite_block(NULL, &kernel->body, take_declaration, &hoisting);
    ir_walk_exprs(kernel->body, lower_element, &hoisting);
    ir_walk_exprs(kernel->body, lower_whole, &hoisting);
    return hoisting.variables;
}
