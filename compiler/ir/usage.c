#include "ir/usage.h"

bool is_fence(const IrStmt *stmt)
{
    return stmt->kind == IR_EFFECT &&
           (stmt->builtin == IR_BUILTIN_ompicc_fence || stmt->builtin == IR_BUILTIN_ompicc_flush);
}

bool is_among_lanes(const IrStmt *stmt)
{
    return stmt->kind == IR_EFFECT && (stmt->builtin == IR_BUILTIN_ompicc_subgroup_barrier ||
                                       stmt->builtin == IR_BUILTIN_ompicc_shuffle_down ||
                                       stmt->builtin == IR_BUILTIN_ompicc_shuffle_first ||
                                       stmt->builtin == IR_BUILTIN_ompicc_lanes_barrier ||
                                       stmt->builtin == IR_BUILTIN_ompicc_lanes_shuffle);
}

bool is_meeting(const IrStmt *stmt)
{
    return is_among_lanes(stmt) ||
           (stmt->kind == IR_EFFECT && (stmt->builtin == IR_BUILTIN_ompicc_group_barrier ||
                                        stmt->builtin == IR_BUILTIN_ompicc_team_barrier));
}

bool is_construct(const IrStmt *stmt, IrConstructKind kind)
{
    return stmt->kind == IR_CONSTRUCT && stmt->construct->kind == kind;
}

static bool has_construct_kind(const IrStmt *stmt, const void *kind)
{
    return is_construct(stmt, *(const IrConstructKind *)kind);
}

bool contains_construct(IrBlock block, IrConstructKind kind)
{
    return ir_any_stmt(block, has_construct_kind, &kind);
}

static bool is_any_construct(const IrStmt *stmt, const void *unused)
{
    (void)unused;
    return stmt->kind == IR_CONSTRUCT;
}

bool holds_construct(const IrStmt *stmt)
{
    return stmt->kind == IR_CONSTRUCT || ir_any_stmt(stmt->body, is_any_construct, NULL) ||
           ir_any_stmt(stmt->other, is_any_construct, NULL);
}

IrBlock block_of(IrStmt *stmt)
{
    IrBlock block = {0};
    LIST_PUSH(block, stmt);
    return block;
}

static bool note_declared(IrStmt *stmt, void *declared)
{
    if (stmt->kind == IR_DECLARE)
        table_put(declared, stmt->variable, stmt->variable);
    if (stmt->kind == IR_CONSTRUCT)
        FOR_EACH (variable, stmt->construct->variables)
            table_put(declared, *variable, *variable);
    return true;
}

Table declared_variables(IrBlock block)
{
    Table declared = {0};
    ir_walk_block(block, note_declared, &declared);
    return declared;
}

static void count_expr(IrExpr **slot, void *count)
{
    (void)slot;
    ++*(size_t *)count;
}

size_t block_size(IrBlock block)
{
    size_t count = block.count;
    ir_walk_exprs(block, count_expr, &count);
    return count;
}

static IrVariable *pointer_base(const IrExpr *pointer)
{
    if (pointer->kind == IR_VARIABLE)
        return pointer->variable;
    bool is_derived = pointer->kind == IR_BINARY || pointer->kind == IR_CAST;
    if (is_derived && pointer->operands.items[0]->type->kind == IR_POINTER)
        return pointer_base(pointer->operands.items[0]);
    return pointer->kind == IR_ADDRESS ? place_base(pointer->operands.items[0]) : NULL;
}

IrVariable *place_base(const IrExpr *place)
{
    if (place->kind != IR_DEREFERENCE && place->kind != IR_ELEMENT && place->kind != IR_MEMBER)
        return NULL;
    const IrExpr *base = place->operands.items[0];
    return base->type->kind == IR_POINTER ? pointer_base(base) : place_base(base);
}

typedef enum { ACCESS_READ, ACCESS_WRITE, ACCESS_ADDRESS } Access;

static void note(Table *set, IrVariableList *list, IrVariable *variable)
{
    if (!table_get(set, variable))
        LIST_PUSH(*list, variable);
    table_put(set, variable, variable);
}

static void use_variable(Usage *usage, IrVariable *variable, Access access)
{
    if (access == ACCESS_ADDRESS)
        table_put(&usage->addressed, variable, variable);
    if (access == ACCESS_WRITE)
        note(&usage->written, &usage->writes, variable);
    else
        note(&usage->read, &usage->reads, variable);
}

static void use(Usage *usage, IrExpr *expr, Access access)
{
    if (!expr)
        return;
    usage->is_impure |=
        expr->is_volatile || (expr->kind == IR_GLOBAL && expr->global->is_per_thread);
    bool is_part = expr->kind == IR_MEMBER ||
                   (expr->kind == IR_ELEMENT && expr->operands.items[0]->type->kind == IR_ARRAY);
    if (expr->kind == IR_VARIABLE) {
        use_variable(usage, expr->variable, access);
    } else if (ir_is_place(expr) && !is_part) {
        usage->reads_memory |= access == ACCESS_READ;
        usage->writes_memory |= access == ACCESS_WRITE;
    }
    Access first = is_part ? access : expr->kind == IR_ADDRESS ? ACCESS_ADDRESS : ACCESS_READ;
    for (size_t i = 0; i < expr->operands.count; i++)
        use(usage, expr->operands.items[i], i == 0 ? first : ACCESS_READ);
}

static bool use_stmt(IrStmt *stmt, void *context)
{
    Usage *usage = context;
    use(usage, stmt->target, is_construct(stmt, IR_SHARE) ? ACCESS_READ : ACCESS_WRITE);
    use(usage, stmt->value, ACCESS_READ);
    if (is_construct(stmt, IR_REDUCE))
        use(usage, stmt->value, ACCESS_WRITE);
    FOR_EACH (argument, stmt->arguments)
        use(usage, *argument, ACCESS_READ);
    if (stmt->kind == IR_CALL || stmt->kind == IR_EFFECT || stmt->kind == IR_STOP)
        usage->is_impure = usage->reads_memory = usage->writes_memory = true;
    return true;
}

Usage usage_of_block(IrBlock block)
{
    Usage usage = {0};
    ir_walk_block(block, use_stmt, &usage);
    return usage;
}

Usage usage_of_stmt(IrStmt *stmt)
{
    return usage_of_block(block_of(stmt));
}

Usage usage_of_expr(IrExpr *expr)
{
    Usage usage = {0};
    use(&usage, expr, ACCESS_READ);
    return usage;
}

bool usage_mentions(const Usage *usage, const IrVariable *variable)
{
    return table_get(&usage->read, variable) || table_get(&usage->written, variable);
}

IrBlock block_part(IrBlock block, size_t first, size_t end)
{
    IrBlock part = {0};
    for (size_t i = first; i < end; i++)
        LIST_PUSH(part, block.items[i]);
    return part;
}
