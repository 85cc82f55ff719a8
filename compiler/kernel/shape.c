/* What the host can know of a launch before it: the kernel's own expressions for its trip counts
 * and sizes, traced back to the captures and computed from their values on the host. */
#include "kernel/nest.h"

#include "base/arena.h"

#include <stddef.h>
#include <string.h>

#define FIELD(name) ((int)(offsetof(struct ompicc_shape, name) / sizeof(unsigned long)))

typedef struct {
    const IrFunction *kernel;
    Usage usage;
    Table definitions; /* From a variable to the one assignment to it, or to itself if several. */
    Table values;      /* From a variable to what it is on the host. */
    Table in_indices, callees;
    IrVariable *captures, *shape;
    IrBuilder out;
    bool read_memory; /* The device's copy of that may differ. */
    bool has_counts, in_parallel;
} Shape;

static bool note_definition(IrStmt *stmt, void *context)
{
    Shape *shape = context;
    IrVariable *variable =
        stmt->target && !is_construct(stmt, IR_SHARE) ? ir_root_variable(stmt->target) : NULL;
    if (variable) {
        bool is_only = stmt->kind == IR_ASSIGN && !table_get(&shape->definitions, variable);
        table_put(&shape->definitions, variable, is_only ? (void *)stmt : (void *)variable);
    }
    if (is_construct(stmt, IR_REDUCE) && ir_root_variable(stmt->value))
        table_put(&shape->definitions, ir_root_variable(stmt->value),
                  ir_root_variable(stmt->value));
    return true;
}

static IrExpr *capture_word(const Shape *shape, const IrVariable *variable)
{
    for (size_t i = 0; i < shape->kernel->parameters.count; i++)
        if (shape->kernel->parameters.items[i] == variable)
            return QUOTE_EXPR("$1[$2]", shape->captures, (int)i);
    return NULL;
}

static IrExpr *on_host(Shape *shape, IrExpr *expr);

static IrExpr *variable_on_host(Shape *shape, IrVariable *variable)
{
    const IrExpr *known = table_get(&shape->values, variable);
    if (known)
        return ir_copy_expr(known);
    const IrStmt *definition = table_get(&shape->definitions, variable);
    IrExpr *word = capture_word(shape, variable);
    if (table_get(&shape->usage.addressed, variable) || (const void *)definition == variable ||
        !word == !definition)
        return NULL;
    if (word)
        return ir_cast(variable->type, word);
    table_put(&shape->definitions, variable, variable); /* It may be defined by itself. */
    IrExpr *value = on_host(shape, definition->value);
    if (value) {
        value = ir_variable(ir_define(&shape->out, variable->name, value));
        table_put(&shape->values, variable, value);
    }
    return ir_copy_expr(value);
}

/* The host's address of a mapped variable or of a member of one. */
static IrExpr *address_on_host(const Shape *shape, const IrExpr *place)
{
    const IrExpr *base = place->operands.items[0];
    if (place->kind == IR_DEREFERENCE)
        return base->kind == IR_VARIABLE && base->variable->points_at_variable
                   ? capture_word(shape, base->variable)
                   : NULL;
    IrExpr *record = base->kind == IR_MEMBER || base->kind == IR_DEREFERENCE
                         ? address_on_host(shape, base)
                         : NULL;
    int64_t offset = (int64_t)base->type->record.fields.items[place->field].offset;
    return record ? QUOTE_EXPR("$1 + $2", record, offset) : NULL;
}

static IrExpr *operation_on_host(Shape *shape, const IrExpr *expr)
{
    IrExpr *copy = ir_copy_expr(expr);
    FOR_EACH (operand, copy->operands)
        if (!(*operand = on_host(shape, *operand)))
            return NULL;
    if (expr->kind != IR_BINARY || (expr->op != IR_DIVIDE && expr->op != IR_REMAINDER))
        return copy;
    /* The kernel may never get to this division. */
    return QUOTE_EXPR("$1 == 0 || $1 == -1 ? 0 : $2", copy->operands.items[1], copy);
}

static IrExpr *on_host(Shape *shape, IrExpr *expr)
{
    if (expr->type->kind != IR_INTEGER)
        return NULL;
    switch (expr->kind) {
    case IR_INTEGER_CONSTANT:
        return ir_copy_expr(expr);
    case IR_VARIABLE:
        return variable_on_host(shape, expr->variable);
    case IR_DEREFERENCE:
    case IR_MEMBER: {
        IrExpr *address = address_on_host(shape, expr);
        shape->read_memory |= address != NULL;
        return address ? QUOTE_EXPR("*($1)$2", ir_pointer_type(expr->type), address) : NULL;
    }
    case IR_UNARY:
    case IR_BINARY:
    case IR_SELECT:
    case IR_CAST:
        return operation_on_host(shape, expr);
    case IR_FLOAT_CONSTANT:
    case IR_GLOBAL:
    case IR_ELEMENT:
    case IR_ADDRESS:
    case IR_FUNCTION_ADDRESS:
    case IR_PURE_CALL:
        break;
    }
    return NULL;
}

static IrExpr *product_on_host(Shape *shape, const IrStmt *share, size_t first, size_t end)
{
    IrExpr *product = ir_integer(IR_WORD, 1);
    for (size_t i = first; product && i < end; i++) {
        IrExpr *count = on_host(shape, share_dimension(share, i).count);
        product = count ? ir_binary(IR_MULTIPLY, product, count) : NULL;
    }
    return product;
}

static void raise_to(Shape *shape, int field, IrExpr *value)
{
    if (value)
        QUOTE(&shape->out, "if ($3 > 0 && $1[$2] < $3) $1[$2] = $3;", shape->shape, field, value);
}

static void describe_counts(Shape *shape, const IrStmt *share)
{
    share = share_interchanged(share);
    size_t end = share->construct->variables.count;
    bool is_exact = true;
    for (int axis = 0; axis < 3; axis++) {
        size_t first = axis == 2 || !end ? 0 : end - 1;
        IrExpr *count = product_on_host(shape, share, first, end);
        if (count)
            QUOTE(&shape->out, "$1[$2] = $3;", shape->shape, FIELD(counts) + axis, count);
        is_exact &= count != NULL;
        end = first;
    }
    QUOTE(&shape->out, "$1[$2] = $3;", shape->shape, FIELD(is_exact),
          is_exact && !shape->read_memory);
    shape->has_counts = true;

    InnerNest nest = nest_find(share);
    for (size_t i = 0; i < nest.depth; i++)
        raise_to(shape, FIELD(nested_counts) + (int)i,
                 on_host(shape, nest.loops[i].dimension.count));
}

static void describe_parallel(Shape *shape, const IrStmt *parallel)
{
    IrExpr *threads = parallel->value ? on_host(shape, parallel->value) : NULL;
    raise_to(shape, FIELD(threads), threads);
    QUOTE(&shape->out, "$1[$2] |= $3 <= 0;", shape->shape, FIELD(wants_more),
          threads ? threads : ir_int(0));
}

/* Of a function that sequential code calls, only the sizes of its teams of threads count. */
static bool describe_callee(IrStmt *stmt, void *context)
{
    Shape *shape = context;
    IrFunction *callee = stmt->kind == IR_CALL ? stmt->call.function : NULL;
    if (callee && !table_get(&shape->callees, callee)) {
        table_put(&shape->callees, callee, callee);
        ir_walk_block(callee->body, describe_callee, shape);
    }
    if (is_construct(stmt, IR_PARALLEL))
        describe_parallel(shape, stmt);
    return !is_construct(stmt, IR_PARALLEL);
}

static void add_bytes(Shape *shape, int field, IrExpr *count, uint64_t size)
{
    enum { PADDING = 16 };
    IrExpr *known = on_host(shape, count);
    if (known)
        QUOTE(&shape->out, "$1[$2] += $3 * $4 + $5;", shape->shape, field, known, (int64_t)size,
              (int)PADDING);
}

static void describe_index_part(IrExpr **slot, void *context)
{
    Shape *shape = context;
    IrExpr *word = (*slot)->kind == IR_VARIABLE ? capture_word(shape, (*slot)->variable) : NULL;
    if (word && (*slot)->type->kind == IR_INTEGER && (*slot)->type->size == 8 &&
        !table_get(&shape->in_indices, (*slot)->variable)) {
        table_put(&shape->in_indices, (*slot)->variable, word);
        QUOTE(&shape->out, "$1[$2] |= ($3)$4 < 0 ? -$4 : $4;", shape->shape, FIELD(index_bits),
              IR_LONG, word);
    }
}

/* See index.c. */
static void describe_index(IrExpr **slot, void *shape)
{
    if ((*slot)->kind == IR_ELEMENT)
        ir_walk_expr(&(*slot)->operands.items[1], describe_index_part, shape);
}

static bool describe(IrStmt *stmt, void *context)
{
    Shape *shape = context;
    if (is_construct(stmt, IR_SHARE) && !shape->has_counts)
        describe_counts(shape, stmt);
    else if (is_construct(stmt, IR_SHARE))
        raise_to(shape, FIELD(inner_count),
                 product_on_host(shape, stmt, 0, stmt->construct->variables.count));
    else if (is_construct(stmt, IR_PARALLEL) && !shape->in_parallel)
        describe_parallel(shape, stmt);
    else if (is_construct(stmt, IR_REDUCE) && stmt->arguments.count &&
             stmt->arguments.items[0]->kind != IR_INTEGER_CONSTANT)
        add_bytes(shape, FIELD(team_bytes), stmt->arguments.items[0],
                  ir_align_up(stmt->value->type->size, 4));
    else if (stmt->kind == IR_CALL && stmt->call.function &&
             strcmp(stmt->call.function->name, "ompicc_stack_allocate") == 0)
        add_bytes(shape, FIELD(stack_bytes), stmt->arguments.items[0], 1);
    else if (stmt->kind == IR_CALL && !shape->in_parallel)
        describe_callee(stmt, shape);
    if (!is_construct(stmt, IR_PARALLEL) || shape->in_parallel)
        return true;
    shape->in_parallel = true;
    ir_walk_block(stmt->body, describe, shape);
    shape->in_parallel = false;
    return false;
}

static Shape start_shape(const IrFunction *kernel, IrBlock *body)
{
    Shape shape = {.kernel = kernel,
                   .usage = usage_of_block(kernel->body),
                   .captures = ir_new_variable("captures", ir_pointer_type(IR_WORD)),
                   .shape = ir_new_variable("shape", ir_pointer_type(IR_WORD)),
                   .out = {.block = body}};
    ir_walk_block(kernel->body, note_definition, &shape);
    return shape;
}

bool shape_knows_exactly(const IrFunction *kernel, IrExpr *expr)
{
    IrBlock unused = {0};
    Shape shape = start_shape(kernel, &unused);
    return on_host(&shape, expr) && !shape.read_memory;
}

bool shape_knows_counts(const IrFunction *kernel, const IrStmt *share)
{
    for (size_t i = 0; i < share->construct->variables.count; i++)
        if (!shape_knows_exactly(kernel, share_dimension(share, i).count))
            return false;
    return true;
}

static bool has_unknown_length(const IrStmt *stmt, const void *shape)
{
    return is_construct(stmt, IR_REDUCE) && stmt->arguments.count &&
           !on_host((Shape *)shape, stmt->arguments.items[0]);
}

bool shape_knows_lengths(const IrFunction *kernel)
{
    IrBlock unused = {0};
    Shape shape = start_shape(kernel, &unused);
    return !ir_any_stmt(kernel->body, has_unknown_length, &shape);
}

IrFunction *kernel_shape_function(const IrFunction *kernel)
{
    IrFunction *function =
        NEW(IrFunction, .name = kernel->name, .result = ir_void_type(), .is_defined = true);
    Shape shape = start_shape(kernel, &function->body);
    LIST_PUSH(function->parameters, shape.captures);
    LIST_PUSH(function->parameters, shape.shape);
    ir_walk_block(kernel->body, describe, &shape);
    ir_walk_exprs(kernel->body, describe_index, &shape);
    return function;
}
