#include "ir/text.h"

#include "base/arena.h"
#include "ir/builtin.h"
#include "ir/usage.h"

#include <inttypes.h>

enum { CONDITIONAL = 3, PREFIX = 14, POSTFIX = 15 };

const char *ir_type_text(const IrType *type)
{
    static const char *const integers[] = {[1] = "char", [2] = "short", [4] = "int", [8] = "long"};
    switch (type->kind) {
    case IR_VOID:
        break;
    case IR_INTEGER:
        return arena_format("%s%s", type->is_signed ? "" : "u", integers[type->size]);
    case IR_FLOAT:
        return type->size == 4 ? "float" : "double";
    case IR_POINTER:
        return arena_format("%s*", ir_type_text(type->pointer.target));
    case IR_ARRAY:
        return arena_format("%s[%" PRIu64 "]", ir_type_text(type->array.element),
                            type->array.length);
    case IR_RECORD:
        return type->record.name ? type->record.name : "record";
    }
    return "void";
}

static const char *list_text(IrExprList exprs)
{
    const char *text = "";
    FOR_EACH (expr, exprs)
        text = arena_format("%s%s%s", text, *text ? ", " : "", ir_expr_text(*expr));
    return text;
}

static int precedence_of(const IrExpr *expr)
{
    if (expr->kind == IR_UNARY || expr->kind == IR_BINARY)
        return ir_operator_precedence(expr->op);
    if (expr->kind == IR_SELECT)
        return CONDITIONAL;
    bool is_prefix =
        expr->kind == IR_DEREFERENCE || expr->kind == IR_ADDRESS || expr->kind == IR_CAST;
    return is_prefix ? PREFIX : POSTFIX;
}

/* `tighter` is 1 where an operand of the expression's own precedence needs parentheses. */
static const char *operand_text(const IrExpr *expr, size_t index, int tighter)
{
    const IrExpr *operand = expr->operands.items[index];
    bool is_loose = precedence_of(operand) < precedence_of(expr) + tighter;
    return arena_format(is_loose ? "(%s)" : "%s", ir_expr_text(operand));
}

const char *ir_expr_text(const IrExpr *expr)
{
    const char *first =
        expr->operands.count && expr->kind != IR_PURE_CALL ? operand_text(expr, 0, 0) : "";
    switch (expr->kind) {
    case IR_INTEGER_CONSTANT:
        return arena_format("%" PRId64, (int64_t)expr->integer);
    case IR_FLOAT_CONSTANT:
        return arena_format("%g", expr->real);
    case IR_VARIABLE:
        return expr->variable->name;
    case IR_GLOBAL:
        return expr->global->name;
    case IR_DEREFERENCE:
        return arena_format("*%s", first);
    case IR_ELEMENT:
        return arena_format("%s[%s]", first, ir_expr_text(expr->operands.items[1]));
    case IR_MEMBER:
        return arena_format("%s.%s", first,
                            expr->operands.items[0]->type->record.fields.items[expr->field].name);
    case IR_ADDRESS:
        return arena_format("&%s", first);
    case IR_FUNCTION_ADDRESS:
        return expr->function->name;
    case IR_UNARY:
        return arena_format("%s%s", ir_operator_spelling(expr->op), first);
    case IR_BINARY:
        return arena_format("%s %s %s", first, ir_operator_spelling(expr->op),
                            operand_text(expr, 1, 1));
    case IR_SELECT:
        return arena_format("%s ? %s : %s", first, operand_text(expr, 1, 1),
                            operand_text(expr, 2, 0));
    case IR_CAST:
        return arena_format("(%s)%s", ir_type_text(expr->type), first);
    case IR_PURE_CALL:
        break;
    }
    return arena_format("%s(%s)", ir_builtin_name(expr->builtin), list_text(expr->operands));
}

static const char *share_text(const IrStmt *share)
{
    static const char *const levels[] = {"counted", "distribute", "for", "distribute for"};
    const IrConstruct *construct = share->construct;
    const char *text = construct->is_concurrent ? "concurrent" : levels[construct->level];
    for (size_t i = 0; i < construct->variables.count; i++) {
        IrExpr *const *arguments = share->arguments.items + 3 * i;
        text = arena_format("%s (%s from %s by %s, %s times)", text,
                            construct->variables.items[i]->name, ir_expr_text(arguments[1]),
                            ir_expr_text(arguments[2]), ir_expr_text(arguments[0]));
    }
    return text;
}

static const char *construct_text(const IrStmt *stmt, const char *target, const char *value)
{
    static const char *const names[] = {
        [IR_TEAMS] = "teams",     [IR_PARALLEL] = "parallel",   [IR_MASKED] = "masked",
        [IR_BARRIER] = "barrier", [IR_BROADCAST] = "broadcast", [IR_REDUCE] = "reduce"};
    if (is_construct(stmt, IR_SHARE))
        return share_text(stmt);
    return arena_format("%s%s%s%s%s", names[stmt->construct->kind], *value ? " " : "", value,
                        *target ? " into " : "", target);
}

static const char *head_text(const IrStmt *stmt)
{
    const char *target = stmt->target ? ir_expr_text(stmt->target) : "";
    const char *value = stmt->value ? ir_expr_text(stmt->value) : "";
    const char *equals = stmt->target ? " = " : "";
    switch (stmt->kind) {
    case IR_DECLARE:
        return arena_format("%s%s %s", stmt->variable->in_team_memory ? "team " : "",
                            ir_type_text(stmt->variable->type), stmt->variable->name);
    case IR_ASSIGN:
        return arena_format("%s = %s", target, value);
    case IR_ZERO:
        return arena_format("zero %s", target);
    case IR_CALL:
        return arena_format("%s%s%s(%s)", target, equals,
                            stmt->call.function ? stmt->call.function->name : value,
                            list_text(stmt->arguments));
    case IR_EFFECT:
        return arena_format("%s%s%s(%s)", target, equals, ir_builtin_name(stmt->builtin),
                            list_text(stmt->arguments));
    case IR_BLOCK:
        return "block";
    case IR_IF:
        return arena_format("if %s", value);
    case IR_LOOP:
        return arena_format("%swhile %s", stmt->loop.tests_after ? "do " : "", value);
    case IR_SWITCH:
        return arena_format("switch %s", value);
    case IR_CASE:
        return arena_format("case %s", value);
    case IR_BREAK:
        return "break";
    case IR_CONTINUE:
        return "continue";
    case IR_RETURN:
        return arena_format("return %s", value);
    case IR_LABEL:
        return arena_format("%s:", stmt->label->name);
    case IR_GOTO:
        return arena_format("goto %s", stmt->label->name);
    case IR_STOP:
        return "stop";
    case IR_CONSTRUCT:
        break;
    }
    return construct_text(stmt, target, value);
}

void ir_print_block(FILE *out, IrBlock block, int depth)
{
    for (size_t i = 0; i < block.count; i++) {
        const IrStmt *stmt = block.items[i],
                     *next = i + 1 < block.count ? block.items[i + 1] : NULL;
        fprintf(out, "%*s%s", 4 * depth, "", head_text(stmt));
        if (stmt->kind == IR_DECLARE && next && next->kind == IR_ASSIGN &&
            ir_is_variable(next->target, stmt->variable))
            fprintf(out, " = %s", ir_expr_text(block.items[++i]->value));
        fputc('\n', out);
        ir_print_block(out, stmt->body, depth + 1);
        if (stmt->other.count)
            fprintf(out, "%*s%s\n", 4 * depth, "", stmt->kind == IR_IF ? "else" : "then");
        ir_print_block(out, stmt->other, depth + 1);
    }
}

void ir_print_function(FILE *out, const IrFunction *function)
{
    fprintf(out, "%s %s(", function->is_kernel ? "kernel" : ir_type_text(function->result),
            function->name);
    FOR_EACH (parameter, function->parameters)
        fprintf(out, "%s%s %s", parameter == function->parameters.items ? "" : ", ",
                ir_type_text((*parameter)->type), (*parameter)->name);
    fputs(")\n", out);
    ir_print_block(out, function->body, 1);
}
