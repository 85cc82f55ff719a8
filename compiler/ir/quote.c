/* A recursive-descent reader of templates. They are ours, so a mistake in one is an assertion. */
#include "ir/quote.h"

#include "ir/builtin.h"
#include "ir/walk.h"

#include <assert.h>
#include <ctype.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    const char *next;
    const Hole *holes;
    Table locals; /* From `let`: name to IrVariable. */
} Reader;

Hole hole_of_expr(const IrExpr *expr)
{
    return (Hole){HOLE_EXPR, .expr = expr};
}

Hole hole_of_variable(IrVariable *variable)
{
    return hole_of_expr(variable ? ir_variable(variable) : NULL);
}

Hole hole_of_global(IrGlobal *global)
{
    return hole_of_expr(ir_global(global));
}

Hole hole_of_number(int64_t number)
{
    return hole_of_expr(ir_integer(number == (int)number ? IR_INT : IR_LONG, (uint64_t)number));
}

Hole hole_of_type(IrType *type)
{
    return (Hole){HOLE_TYPE, .type = type};
}

Hole hole_of_function(IrFunction *function)
{
    return (Hole){HOLE_FUNCTION, .function = function};
}

Hole hole_of_block(const IrBlock *block)
{
    return (Hole){HOLE_BLOCK, .block = block};
}

/* Tokens --------------------------------------------------------------------------------------- */

static size_t token_length(Reader *reader)
{
    reader->next += strspn(reader->next, " \n");
    const char *text = reader->next;
    size_t length = *text == '$';
    while (isalnum(text[length]) || text[length] == '_')
        length++;
    if (length || !*text)
        return length;
    length = strchr("<>&|", *text) && text[1] == *text ? 2 : 1;
    return length + (strchr("<>&|+-*/%^=!", *text) && text[length] == '=');
}

static bool accept(Reader *reader, const char *token)
{
    size_t length = token_length(reader);
    if (length != strlen(token) || memcmp(reader->next, token, length) != 0)
        return false;
    reader->next += length;
    return true;
}

static void expect(Reader *reader, const char *token)
{
    if (!accept(reader, token))
        assert(!"a malformed template");
}

static const char *peek(Reader *reader)
{
    size_t length = token_length(reader);
    return intern_span(reader->next, length);
}

static const char *take(Reader *reader)
{
    const char *token = peek(reader);
    reader->next += strlen(token);
    return token;
}

static const Hole *accept_hole(Reader *reader, unsigned kind)
{
    const char *token = peek(reader);
    const Hole *hole = *token == '$' ? &reader->holes[token[1] - '1'] : NULL;
    if (!hole || hole->kind != kind)
        return NULL;
    take(reader);
    return hole;
}

/* Expressions ---------------------------------------------------------------------------------- */

static IrExpr *read_expr(Reader *reader);
static IrExpr *read_unary(Reader *reader);

static IrExprList read_arguments(Reader *reader)
{
    IrExprList arguments = {0};
    expect(reader, "(");
    while (!accept(reader, ")")) {
        LIST_PUSH(arguments, read_expr(reader));
        accept(reader, ",");
    }
    return arguments;
}

static IrExpr *read_primary(Reader *reader)
{
    const Hole *hole = accept_hole(reader, HOLE_EXPR);
    if (hole)
        return ir_copy_expr(hole->expr);
    if (accept(reader, "(")) {
        const Hole *cast = accept_hole(reader, HOLE_TYPE);
        IrExpr *inner = cast ? NULL : read_expr(reader);
        expect(reader, ")");
        return cast ? ir_cast(cast->type, read_unary(reader)) : inner;
    }
    const char *token = take(reader);
    if (isdigit(*token))
        return ir_int((int)strtol(token, NULL, 0));
    IrVariable *local = table_get(&reader->locals, token);
    if (local)
        return ir_variable(local);
    IrBuiltin builtin = IR_BUILTIN_COUNT;
    if (!ir_builtin_find(token, &builtin))
        assert(!"an unknown name in a template");
    return ir_pure_call(builtin, read_arguments(reader));
}

static IrExpr *read_unary(Reader *reader)
{
    if (accept(reader, "*"))
        return ir_dereference(read_unary(reader));
    if (accept(reader, "&"))
        return ir_address(read_unary(reader));
    for (IrOperator op = IR_NEGATE; op <= IR_NOT; op++)
        if (accept(reader, ir_operator_spelling(op)))
            return ir_unary(op, read_unary(reader));
    IrExpr *expr = read_primary(reader);
    while (accept(reader, "[")) {
        expr = ir_element(expr, read_expr(reader));
        expect(reader, "]");
    }
    return expr;
}

static bool find_binary(const char *token, size_t length, IrOperator *found)
{
    for (*found = IR_MULTIPLY; *found <= IR_OR; ++*found) {
        const char *spelling = ir_operator_spelling(*found);
        if (strlen(spelling) == length && memcmp(spelling, token, length) == 0)
            return true;
    }
    return false;
}

static IrExpr *read_binary(Reader *reader, int lowest)
{
    IrExpr *left = read_unary(reader);
    for (;;) {
        const char *token = peek(reader);
        IrOperator op = IR_ADD;
        if (!find_binary(token, strlen(token), &op) || ir_operator_precedence(op) < lowest)
            return left;
        take(reader);
        left = ir_binary(op, left, read_binary(reader, ir_operator_precedence(op) + 1));
    }
}

static IrExpr *read_expr(Reader *reader)
{
    IrExpr *condition = read_binary(reader, 0);
    if (!accept(reader, "?"))
        return condition;
    IrExpr *if_true = read_expr(reader);
    expect(reader, ":");
    return ir_select(condition, if_true, read_expr(reader));
}

/* Statements ----------------------------------------------------------------------------------- */

/* A function, or else a builtin with effects. */
typedef struct {
    IrFunction *function;
    IrBuiltin builtin;
    IrType *result; /* NULL if the template has no call here. */
} Callee;

static Callee accept_callee(Reader *reader, IrUnit *unit)
{
    const Hole *hole = accept_hole(reader, HOLE_FUNCTION);
    if (hole)
        return (Callee){.function = hole->function, .result = hole->function->result};
    const char *name = peek(reader);
    Callee callee = {0};
    if (!isalpha(*name) || table_get(&reader->locals, name))
        return callee;
    if (!ir_builtin_find(name, &callee.builtin))
        callee.function = unit->library(unit, name);
    else if (ir_builtin_kind(callee.builtin) != BUILTIN_EFFECT)
        return callee;
    callee.result = callee.function ? callee.function->result : ir_builtin_result(callee.builtin);
    take(reader);
    return callee;
}

static void read_call(Reader *reader, const IrBuilder *out, IrExpr *target, Callee callee)
{
    if (callee.function)
        ir_call(out, target, callee.function, read_arguments(reader));
    else
        ir_effect(out, target, callee.builtin, read_arguments(reader));
}

static void read_let(Reader *reader, const IrBuilder *out)
{
    const char *name = take(reader);
    expect(reader, "=");
    Callee callee = accept_callee(reader, out->unit);
    IrVariable *variable = callee.result ? ir_declare(out, name, callee.result)
                                         : ir_define(out, name, read_expr(reader));
    if (callee.result)
        read_call(reader, out, ir_variable(variable), callee);
    table_put(&reader->locals, name, variable);
}

static void read_simple(Reader *reader, const IrBuilder *out)
{
    if (accept(reader, "let")) {
        read_let(reader, out);
        return;
    }
    Callee callee = accept_callee(reader, out->unit);
    if (callee.result) {
        read_call(reader, out, NULL, callee);
        return;
    }
    IrExpr *target = read_unary(reader);
    const char *token = take(reader);
    IrOperator op = IR_ADD;
    callee = accept_callee(reader, out->unit);
    if (callee.result)
        read_call(reader, out, target, callee);
    else if (find_binary(token, strlen(token) - 1, &op))
        ir_assign(out, target, ir_binary(op, ir_copy_expr(target), read_expr(reader)));
    else
        ir_assign(out, target, read_expr(reader));
}

static void read_stmt(Reader *reader, const IrBuilder *out);

static void read_body(Reader *reader, const IrBuilder *out, IrBlock *body)
{
    IrBuilder inner = ir_into(out, body);
    read_stmt(reader, &inner);
}

static IrExpr *read_condition(Reader *reader)
{
    expect(reader, "(");
    IrExpr *condition = ir_condition(read_expr(reader));
    expect(reader, ")");
    return condition;
}

static void read_if(Reader *reader, const IrBuilder *out)
{
    IrStmt choice = {IR_IF, out->at, .value = read_condition(reader)};
    read_body(reader, out, &choice.body);
    if (accept(reader, "else"))
        read_body(reader, out, &choice.other);
    if (choice.value->kind == IR_INTEGER_CONSTANT)
        ir_emit_block(out, choice.value->integer ? choice.body : choice.other);
    else
        *ir_emit(out, IR_IF) = choice;
}

/* Reads simple statements, separated by commas, up to `end`. */
static void read_clause(Reader *reader, const IrBuilder *out, const char *end)
{
    while (!accept(reader, end)) {
        read_simple(reader, out);
        accept(reader, ",");
    }
}

static void read_for(Reader *reader, const IrBuilder *out)
{
    expect(reader, "(");
    read_clause(reader, out, ";");
    IrStmt *loop = ir_emit(out, IR_LOOP);
    if (!accept(reader, ";")) {
        loop->value = ir_condition(read_expr(reader));
        expect(reader, ";");
    }
    IrBuilder step = ir_into(out, &loop->other);
    read_clause(reader, &step, ")");
    read_body(reader, out, &loop->body);
}

/* Reads a statement that ends in a semicolon, up to it. */
static void read_terminated(Reader *reader, const IrBuilder *out)
{
    if (accept(reader, "do")) {
        IrStmt *loop = ir_emit(out, IR_LOOP);
        loop->loop.tests_after = true;
        read_body(reader, out, &loop->body);
        expect(reader, "while");
        loop->value = read_condition(reader);
    } else if (accept(reader, "break")) {
        ir_emit(out, IR_BREAK);
    } else if (accept(reader, "continue")) {
        ir_emit(out, IR_CONTINUE);
    } else if (accept(reader, "return")) {
        ir_emit(out, IR_RETURN)->value = *peek(reader) == ';' ? NULL : read_expr(reader);
    } else {
        read_simple(reader, out);
    }
}

static void read_stmt(Reader *reader, const IrBuilder *out)
{
    const Hole *hole = accept_hole(reader, HOLE_BLOCK);
    if (hole) {
        ir_emit_block(out, *hole->block);
    } else if (accept(reader, "{")) {
        while (!accept(reader, "}"))
            read_stmt(reader, out);
    } else if (accept(reader, "if")) {
        read_if(reader, out);
    } else if (accept(reader, "for")) {
        read_for(reader, out);
    } else if (accept(reader, "while")) {
        IrStmt *loop = ir_emit(out, IR_LOOP);
        loop->value = read_condition(reader);
        read_body(reader, out, &loop->body);
    } else {
        read_terminated(reader, out);
        expect(reader, ";");
    }
}

void quote_stmts(const IrBuilder *builder, const char *text, const Hole *holes)
{
    Reader reader = {.next = text, .holes = holes};
    while (token_length(&reader))
        read_stmt(&reader, builder);
}

IrExpr *quote_expr(const char *text, const Hole *holes)
{
    Reader reader = {.next = text, .holes = holes};
    IrExpr *expr = read_expr(&reader);
    assert(!token_length(&reader));
    return expr;
}
