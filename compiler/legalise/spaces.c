/* Address spaces, which OpenCL needs spelt out, and which tell CUDA's atomics from plain updates.
 *
 * A pointer variable gets the space of all that is assigned to it, or "any" if these differ. A
 * function is copied for each combination of spaces that it is called with. Pointers that are kept
 * in memory, or made from numbers, share one space: global, unless the kernel somewhere stores a
 * private or team address or turns one into a number, and then "any".
 *
 * While inferring, IR_SPACE_UNKNOWN is that of a null pointer, which suits every space. A type that
 * names its space already is believed. There is no recursion by now. */
#include "legalise/legalise.h"

#include "base/arena.h"

#include <string.h>

/* One copy of a function. */
typedef struct {
    IrFunction *function;
    Table addressed;
    Table spaces; /* From a pointer variable to its IrSpace. */
    IrSpace result;
    bool changed, is_applied;
    struct Inference *inference;
} Instance;

typedef struct Inference {
    Table instances; /* By function and spaces. */
    IrSpace stored;
    bool escapes; /* An address that is not global was stored, or became a number. */
} Inference;

static bool is_pointer(const IrExpr *expr)
{
    return expr && expr->type->kind == IR_POINTER;
}

static IrSpace join(IrSpace a, IrSpace b)
{
    if (a == IR_SPACE_UNKNOWN || b == IR_SPACE_UNKNOWN)
        return a == IR_SPACE_UNKNOWN ? b : a;
    return a == b ? a : IR_SPACE_ANY;
}

static IrSpace stored_space(const Instance *instance, const IrType *type)
{
    return type->pointer.space ? type->pointer.space : instance->inference->stored;
}

/* Returns NULL for a variable whose space is not inferred. */
static IrSpace *inferred_space(Instance *instance, const IrVariable *variable)
{
    IrSpace *space = table_get(&instance->spaces, variable);
    if (space || variable->type->pointer.space || table_get(&instance->addressed, variable))
        return space;
    space = NEW(IrSpace, IR_SPACE_UNKNOWN);
    table_put(&instance->spaces, variable, space);
    return space;
}

static IrSpace variable_space(Instance *instance, const IrVariable *variable)
{
    const IrSpace *space = inferred_space(instance, variable);
    return space ? *space : stored_space(instance, variable->type);
}

static IrSpace pointer_space(Instance *instance, const IrExpr *pointer);

static IrSpace place_space(Instance *instance, const IrExpr *place)
{
    if (place->kind == IR_VARIABLE)
        return IR_SPACE_PRIVATE;
    const IrExpr *base = place->operands.items[0];
    return is_pointer(base) ? pointer_space(instance, base) : place_space(instance, base);
}

static IrSpace pointer_space(Instance *instance, const IrExpr *pointer)
{
    IrExpr *const *operands = pointer->operands.items;
    if (pointer->kind == IR_VARIABLE)
        return variable_space(instance, pointer->variable);
    if (pointer->type->pointer.space || pointer->kind == IR_INTEGER_CONSTANT)
        return pointer->type->pointer.space;
    if (pointer->kind == IR_ADDRESS)
        return place_space(instance, operands[0]);
    if (pointer->kind == IR_SELECT)
        return join(pointer_space(instance, operands[1]), pointer_space(instance, operands[2]));
    if (!ir_is_place(pointer) && is_pointer(operands[0]))
        return pointer_space(instance, operands[0]);
    return instance->inference->stored;
}

/* Inferring ------------------------------------------------------------------------------------ */

static void widen(Instance *instance, IrSpace *space, IrSpace with)
{
    if (!space)
        return;
    instance->changed |= join(*space, with) != *space;
    *space = join(*space, with);
}

static Instance *instantiate(Inference *inference, const IrFunction *function, const char *spaces);

static Instance *callee_of(Instance *instance, const IrStmt *call)
{
    char *spaces = arena_alloc(call->arguments.count + 1);
    for (size_t i = 0; i < call->arguments.count; i++) {
        const IrExpr *argument = call->arguments.items[i];
        spaces[i] = (char)('0' + (is_pointer(argument) ? pointer_space(instance, argument) : 0));
    }
    return instantiate(instance->inference, call->call.function, spaces);
}

static bool infer_stmt(IrStmt *stmt, void *context)
{
    Instance *instance = context;
    if (stmt->kind == IR_RETURN && is_pointer(stmt->value))
        widen(instance, &instance->result, pointer_space(instance, stmt->value));
    if (is_pointer(stmt->target) && stmt->target->kind == IR_VARIABLE)
        widen(instance, inferred_space(instance, stmt->target->variable),
              stmt->kind == IR_CALL ? callee_of(instance, stmt)->result
                                    : pointer_space(instance, stmt->value));
    return true;
}

/* `spaces` has a digit for each parameter. */
static Instance *instantiate(Inference *inference, const IrFunction *function, const char *spaces)
{
    const char *key = intern(arena_format("%p %s", (const void *)function, spaces));
    Instance *instance = table_get(&inference->instances, key);
    if (instance)
        return instance;
    IrFunction *copy = ir_copy_function(function);
    instance = NEW(Instance, copy, variables_addressed(copy), .inference = inference);
    table_put(&inference->instances, key, instance);
    for (size_t i = 0; i < copy->parameters.count; i++)
        if (copy->parameters.items[i]->type->kind == IR_POINTER)
            widen(instance, inferred_space(instance, copy->parameters.items[i]), spaces[i] - '0');
    do {
        instance->changed = false;
        ir_walk_block(copy->body, infer_stmt, instance);
    } while (instance->changed);
    return instance;
}

/* Writing the spaces into the types ------------------------------------------------------------ */

static IrType *in_space(const IrType *type, IrSpace space)
{
    return ir_pointer_type_in(type->pointer.target, space);
}

/* The types of `*slot` have their spaces. */
static void convert(Instance *instance, IrExpr **slot, IrSpace space)
{
    IrSpace from = (*slot)->type->pointer.space;
    IrType *type = in_space((*slot)->type, space);
    bool is_local = space == IR_SPACE_TEAM || space == IR_SPACE_PRIVATE;
    if (from == space)
        return;
    if ((*slot)->kind == IR_INTEGER_CONSTANT || (from == IR_SPACE_UNKNOWN && is_local)) {
        *slot = ir_integer(type, 0);
        return;
    }
    instance->inference->escapes |= space == IR_SPACE_GLOBAL && from != IR_SPACE_UNKNOWN &&
                                    instance->inference->stored == IR_SPACE_GLOBAL;
    IrExpr *cast = NEW(IrExpr, .kind = IR_CAST, .type = type);
    LIST_PUSH(cast->operands, *slot);
    *slot = cast;
}

static void apply_cast(Instance *instance, IrExpr **slot)
{
    IrExpr *cast = *slot, **operand = cast->operands.items;
    if (is_pointer(cast) && ir_same_type(cast->type, (*operand)->type))
        *slot = *operand;
    else if (is_pointer(*operand) && !is_pointer(cast) && cast->type->size == 8)
        convert(instance, operand, instance->inference->stored);
}

static void apply_expr(IrExpr **slot, void *context)
{
    Instance *instance = context;
    IrExpr *expr = *slot, **operands = expr->operands.items;
    if (is_pointer(expr))
        expr->type = in_space(expr->type, pointer_space(instance, expr));
    if (expr->kind == IR_CAST) {
        apply_cast(instance, slot);
    } else if (expr->kind == IR_SELECT || expr->kind == IR_BINARY) {
        IrExpr **pair = operands + (expr->kind == IR_SELECT);
        if (!is_pointer(pair[0]) || !is_pointer(pair[1]))
            return;
        IrSpace space = join(pair[0]->type->pointer.space, pair[1]->type->pointer.space);
        convert(instance, &pair[0], space);
        convert(instance, &pair[1], space);
    }
}

static void apply_variable(Instance *instance, IrVariable *variable)
{
    if (variable->type->kind == IR_POINTER)
        variable->type = in_space(variable->type, variable_space(instance, variable));
}

static void apply_instance(Instance *instance);

static bool apply_call(Instance *instance, const IrBuilder *out, IrStmt *call)
{
    Instance *callee = callee_of(instance, call);
    apply_instance(callee);
    IrFunction *function = call->call.function = callee->function;
    call->call.result = function->result;
    for (size_t i = 0; i < call->arguments.count; i++)
        if (is_pointer(call->arguments.items[i]))
            convert(instance, &call->arguments.items[i],
                    function->parameters.items[i]->type->pointer.space);
    IrExpr *target = call->target;
    if (!is_pointer(target) || target->type->pointer.space == callee->result)
        return false;
    call->target = ir_variable(ir_declare(out, "result", function->result));
    LIST_PUSH(*out->block, call);
    IrStmt *store = ir_emit(out, IR_ASSIGN);
    store->target = target;
    store->value = ir_copy_expr(call->target);
    convert(instance, &store->value, target->type->pointer.space);
    return true;
}

static bool apply_stmt(const IrBuilder *out, IrStmt *stmt, void *context)
{
    Instance *instance = context;
    ir_walk_own_exprs(stmt, apply_expr, instance);
    if (stmt->kind == IR_DECLARE)
        apply_variable(instance, stmt->variable);
    if (stmt->kind == IR_RETURN && is_pointer(stmt->value))
        convert(instance, &stmt->value, instance->result);
    if (stmt->kind == IR_ASSIGN && is_pointer(stmt->value))
        convert(instance, &stmt->value, stmt->target->type->pointer.space);
    return stmt->kind == IR_CALL && apply_call(instance, out, stmt);
}

static void apply_instance(Instance *instance)
{
    if (instance->is_applied)
        return;
    instance->is_applied = true;
    IrFunction *function = instance->function;
    FOR_EACH (parameter, function->parameters)
        apply_variable(instance, *parameter);
    if (function->result->kind == IR_POINTER)
        function->result = in_space(function->result, instance->result);
    ir_rewrite_block(NULL, &function->body, apply_stmt, instance);
}

/* A test of a pointer's alignment lets no address escape, and its low bits are the same in every
 * space. Narrow numbers are not taken for addresses, so this makes it one. */
static void narrow_alignment_test(IrExpr **slot, void *unused)
{
    (void)unused;
    IrExpr *test = *slot, **operands = test->operands.items;
    if (test->kind != IR_BINARY || operands[1]->kind != IR_INTEGER_CONSTANT ||
        operands[0]->kind != IR_CAST || !is_pointer(operands[0]->operands.items[0]))
        return;
    uint64_t number = operands[1]->integer;
    bool masks = test->op == IR_BIT_AND || (test->op == IR_REMAINDER && !(number & (number - 1)));
    if (masks && number <= UINT16_MAX)
        operands[0] = ir_cast(operands[0]->type, ir_cast(IR_UINT, operands[0]->operands.items[0]));
}

IrSpace spaces_infer(Program *program)
{
    program_walk_exprs(program, narrow_alignment_test, NULL);
    const IrFunction *kernel = program->roots.items[0];
    char *spaces = arena_alloc(kernel->parameters.count + 1);
    memset(spaces, '0' + IR_SPACE_GLOBAL, kernel->parameters.count);

    Inference inference = {.stored = IR_SPACE_GLOBAL};
    Instance *root = instantiate(&inference, kernel, spaces);
    apply_instance(root);
    if (inference.escapes) {
        inference = (Inference){.stored = IR_SPACE_ANY};
        root = instantiate(&inference, kernel, spaces);
        apply_instance(root);
    }
    program->roots.items[0] = root->function;
    program_prune(program);
    return inference.stored;
}
