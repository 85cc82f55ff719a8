#include "nest/describe/reduction.h"

#include "base/arena.h"

/* Arithmetic in a wider type of the same kind gives the same integer, or rounds a little less. */
static IrExpr *without_conversions(IrExpr *expr, const IrType *type)
{
    while (expr->kind == IR_CAST && expr->type->kind == type->kind &&
           expr->type->size >= type->size && expr->operands.items[0]->type->kind == type->kind &&
           expr->operands.items[0]->type->size >= type->size)
        expr = expr->operands.items[0];
    return expr;
}

static bool is_same(const IrExpr *expr, const void *other)
{
    return ir_same_expr(expr, other);
}

/* Of two operands, the index of the one that is not the place; -1 unless the other is. */
static int find_operand(IrExpr *const *pair, const IrExpr *place)
{
    for (int i = 1; i >= 0; i--)
        if (ir_same_expr(without_conversions(pair[1 - i], place->type), place))
            return ir_any_expr(pair[i], is_same, place) ? -1 : i;
    return -1;
}

/* For `test`, which holds when the place is to take `value`. A comparison in another type would not
 * be that of the values which the place takes. */
static Fold fold_extreme(IrExpr *place, const IrExpr *test, IrExpr *value, bool is_negated)
{
    if (test->kind != IR_BINARY || test->op < IR_LESS || test->op > IR_GREATER_EQUAL)
        return (Fold){FOLD_NONE};
    int index = find_operand(test->operands.items, place);
    if (index < 0 || !ir_same_expr(test->operands.items[index], value) ||
        value->type != place->type)
        return (Fold){FOLD_NONE};
    bool is_less = (test->op == IR_LESS || test->op == IR_LESS_EQUAL) == (index == 0);
    return (Fold){is_less != is_negated ? FOLD_MIN : FOLD_MAX, place, value, false};
}

static FoldOperator operator_of(const IrExpr *value)
{
    static const FoldOperator operators[] = {
        [IR_ADD] = FOLD_ADD,         [IR_SUBTRACT] = FOLD_ADD,  [IR_MULTIPLY] = FOLD_MULTIPLY,
        [IR_BIT_AND] = FOLD_BIT_AND, [IR_BIT_OR] = FOLD_BIT_OR, [IR_BIT_XOR] = FOLD_BIT_XOR,
        [IR_AND] = FOLD_AND,         [IR_OR] = FOLD_OR};
    if (value->kind == IR_BINARY)
        return operators[value->op];
    if (value->kind != IR_PURE_CALL)
        return FOLD_NONE;
    if (value->builtin == IR_BUILTIN_fmin || value->builtin == IR_BUILTIN_fminf)
        return FOLD_MIN;
    return value->builtin == IR_BUILTIN_fmax || value->builtin == IR_BUILTIN_fmaxf ? FOLD_MAX
                                                                                   : FOLD_NONE;
}

Fold reduction_fold(const IrStmt *stmt)
{
    if (stmt->kind == IR_IF && stmt->body.count == 1 && !stmt->other.count &&
        stmt->body.items[0]->kind == IR_ASSIGN)
        return fold_extreme(stmt->body.items[0]->target, stmt->value, stmt->body.items[0]->value,
                            false);
    if (stmt->kind != IR_ASSIGN || stmt->target->is_volatile ||
        stmt->target->type->kind == IR_POINTER)
        return (Fold){FOLD_NONE};
    IrExpr *place = stmt->target, *value = without_conversions(stmt->value, place->type);
    IrExpr *const *operands = value->operands.items;
    if (value->kind == IR_SELECT) {
        int index = find_operand(operands + 1, place);
        return index < 0 ? (Fold){FOLD_NONE}
                         : fold_extreme(place, operands[0], operands[1 + index], index);
    }
    FoldOperator op = operator_of(value);
    int index = op == FOLD_NONE ? -1 : find_operand(operands, place);
    bool subtracts = value->kind == IR_BINARY && value->op == IR_SUBTRACT;
    if (index < 0 || (subtracts && index == 0))
        return (Fold){FOLD_NONE};
    return (Fold){op, place, operands[index], subtracts};
}

static bool note_selection(IrStmt *stmt, void *context)
{
    Selection *selection = context, found = {.stmt = stmt};
    if (stmt->kind != IR_IF || stmt->other.count || stmt->body.count < 2)
        return true;
    Usage usage = usage_of_block(stmt->body);
    FOR_EACH (next, stmt->body) {
        IrExpr *target = (*next)->target;
        if ((*next)->kind != IR_ASSIGN || target->kind != IR_VARIABLE ||
            target->type->kind == IR_POINTER || !ir_is_scalar(target->type) ||
            table_get(&usage.read, target->variable))
            return true;
        LIST_PUSH(found.variables, target->variable);
        if (fold_extreme(target, stmt->value, (*next)->value, false).op) {
            found.best = target->variable;
            found.value = (*next)->value;
        }
    }
    if (found.best && usage.writes.count == stmt->body.count)
        *selection = found;
    return true;
}

static bool mentions_selected(IrBlock block, const Selection *selection)
{
    FOR_EACH (next, block) {
        IrStmt own = **next;
        own.body = own.other = (IrBlock){0};
        Usage usage = usage_of_stmt(&own);
        bool is_selection = *next == selection->stmt;
        FOR_EACH (variable, selection->variables)
            if ((usage_mentions(&usage, *variable) &&
                 !(is_selection && *variable == selection->best)) ||
                (own.kind == IR_DECLARE && own.variable == *variable))
                return true;
        if (!is_selection && (mentions_selected((*next)->body, selection) ||
                              mentions_selected((*next)->other, selection)))
            return true;
    }
    return false;
}

const Selection *reduction_selection(IrBlock block)
{
    Selection *selection = NEW(Selection, .stmt = NULL);
    ir_walk_block(block, note_selection, selection);
    return selection->stmt && !mentions_selected(block, selection) ? selection : NULL;
}

FoldOperator reduction_operator(const IrStmt *reduce)
{
    if (!reduce->construct->is_builtin || reduce->body.count != 1)
        return FOLD_NONE;
    return reduction_fold(reduce->body.items[0]).op;
}

static bool same_optional_expr(const IrExpr *a, const IrExpr *b)
{
    return a && b ? ir_same_expr(a, b) : a == b;
}

static bool same_blocks(IrBlock a, IrBlock b, Table *renamed)
{
    for (size_t i = 0; i < a.count && a.count == b.count; i++) {
        const IrStmt *left = a.items[i];
        IrStmt *right = b.items[i];
        if (left->kind != right->kind || left->arguments.count != right->arguments.count ||
            (left->kind == IR_CALL && left->call.function != right->call.function) ||
            (left->kind == IR_EFFECT && left->builtin != right->builtin) || left->kind == IR_GOTO)
            return false;
        if (left->kind == IR_DECLARE)
            table_put(renamed, right->variable, ir_variable(left->variable));
        ir_substitute(block_of(right), renamed);
        for (size_t j = 0; j < left->arguments.count; j++)
            if (!ir_same_expr(left->arguments.items[j], right->arguments.items[j]))
                return false;
        if (!same_optional_expr(left->target, right->target) ||
            !same_optional_expr(left->value, right->value) ||
            !same_blocks(left->body, right->body, renamed) ||
            !same_blocks(left->other, right->other, renamed))
            return false;
    }
    return a.count == b.count;
}

bool reduction_same_combiner(const IrStmt *a, const IrStmt *b)
{
    Table renamed = {0};
    for (size_t i = 0; i < a->construct->variables.count; i++)
        table_put(&renamed, b->construct->variables.items[i],
                  ir_variable(a->construct->variables.items[i]));
    return a->value->type == b->value->type &&
           same_blocks(a->body, ir_copy_block(b->body, NULL), &renamed);
}

IrStmt *reduction_of_variable(IrBlock stmts, const IrVariable *variable)
{
    FOR_EACH (stmt, stmts)
        if (is_construct(*stmt, IR_REDUCE) && ir_is_variable((*stmt)->value, variable))
            return *stmt;
    return NULL;
}

bool reduction_only_accumulates(IrBlock block, const IrVariable *variable, FoldOperator op)
{
    FOR_EACH (next, block) {
        const IrStmt *stmt = *next;
        Fold fold = reduction_fold(stmt);
        if (op != FOLD_NONE && fold.op == op && ir_is_variable(fold.place, variable))
            continue;
        FOR_EACH (argument, stmt->arguments)
            if (ir_mentions(*argument, variable))
                return false;
        if (ir_mentions(stmt->target, variable) || ir_mentions(stmt->value, variable) ||
            !reduction_only_accumulates(stmt->body, variable, op) ||
            !reduction_only_accumulates(stmt->other, variable, op))
            return false;
    }
    return true;
}
