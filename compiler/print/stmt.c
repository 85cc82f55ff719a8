/* Statements. The IR declares a variable apart from its first value, and has no head to its loops;
 * they are printed together, as a person would write them, wherever that means the same. */
#include "print/printer.h"

#include "ir/flow.h"

#include <assert.h>

static bool is_action(const IrStmt *stmt)
{
    return stmt->kind == IR_ASSIGN || stmt->kind == IR_CALL || stmt->kind == IR_EFFECT;
}

static bool are_actions(IrBlock block)
{
    FOR_EACH (stmt, block)
        if (!is_action(*stmt))
            return false;
    return true;
}

static bool initialises(const IrStmt *stmt, const IrStmt *declaration)
{
    if (declaration->kind != IR_DECLARE || !is_action(stmt) || !stmt->target ||
        !ir_is_variable(stmt->target, declaration->variable) || stmt->target->is_volatile)
        return false;
    FOR_EACH (argument, stmt->arguments)
        if (ir_mentions(*argument, declaration->variable))
            return false;
    return !ir_mentions(stmt->value, declaration->variable);
}

static void print_definition(Printer *printer, const IrStmt *initialisation)
{
    fprintf(printer->out,
            "%s = ", type_declare_variable(printer, initialisation->target->variable, "", ""));
    expr_print_source(printer, initialisation);
}

static void print_inside(Printer *printer, IrBlock block)
{
    printer->depth++;
    stmt_print_block(printer, block);
    printer->depth--;
}

static void print_braced(Printer *printer, IrBlock block)
{
    line_print(printer, "{");
    print_inside(printer, block);
    line_print(printer, "}");
}

/* Loops ---------------------------------------------------------------------------------------- */

/* Whether the loop's step fits in the head of a `for`. */
static bool has_head(const IrStmt *loop)
{
    return !loop->loop.tests_after && are_actions(loop->other);
}

/* Whether the variable that `initialisation` sets is the loop's alone. */
static bool belongs_to_loop(const Printer *printer, const IrStmt *initialisation,
                            const IrStmt *loop)
{
    const IrVariable *variable = initialisation->target->variable;
    if (loop->kind != IR_LOOP || !has_head(loop) || !ir_mentions(loop->value, variable))
        return false;
    const StmtNumbers *last =
        table_get(&printer->numbers, table_get(&printer->last_mentions, variable));
    const StmtNumbers *numbers = table_get(&printer->numbers, loop);
    return last->first <= numbers->last;
}

static void print_loop_hints(Printer *printer, const IrStmt *loop)
{
    if (printer->options.dialect != OMPICC_CPU) {
        if (loop->loop.unroll)
            line_print(printer, "#pragma unroll %d", loop->loop.unroll);
    } else if (loop->value && has_head(loop)) {
        if (loop->loop.unroll)
            line_print(printer, "#pragma GCC unroll %d", loop->loop.unroll);
    }
}

static void print_loop_head(Printer *printer, const IrStmt *loop, const IrStmt *initialisation)
{
    bool steps = has_head(loop) && loop->other.count;
    if (loop->value && !steps && !initialisation) {
        fputs("while (", printer->out);
        expr_print(printer, loop->value);
        return;
    }
    fputs("for (", printer->out);
    if (initialisation)
        print_definition(printer, initialisation);
    fputs(loop->value ? "; " : ";", printer->out);
    if (loop->value)
        expr_print(printer, loop->value);
    fputc(';', printer->out);
    for (size_t i = 0; steps && i < loop->other.count; i++) {
        fputs(i ? ", " : " ", printer->out);
        expr_print_action(printer, loop->other.items[i]);
    }
}

static void print_loop_body(Printer *printer, const IrStmt *loop)
{
    IrLabel *outer = printer->next_iteration;
    bool steps_inside = !has_head(loop) && loop->other.count;
    IrLabel *next = printer->next_iteration = steps_inside ? ir_new_label("next") : NULL;
    printer->depth++;
    (steps_inside ? print_braced : stmt_print_block)(printer, loop->body);
    if (next && name_of(printer, next))
        line_print(printer, "%s:;", name_of(printer, next));
    if (steps_inside)
        stmt_print_block(printer, loop->other);
    printer->depth--;
    printer->next_iteration = outer;
}

static void print_loop(Printer *printer, const IrStmt *loop, const IrStmt *initialisation)
{
    print_loop_hints(printer, loop);
    line_mark(printer, loop->at);
    line_start(printer);
    if (!loop->loop.tests_after) {
        print_loop_head(printer, loop, initialisation);
        line_end(printer, ") {");
        print_loop_body(printer, loop);
        line_print(printer, "}");
        return;
    }
    line_end(printer, "do {");
    print_loop_body(printer, loop);
    line_start(printer);
    fputs("} while (", printer->out);
    expr_print(printer, loop->value ? loop->value : ir_int(1));
    line_end(printer, ");");
}

/* Other statements ----------------------------------------------------------------------------- */

static void print_around(Printer *printer, const char *before, const IrExpr *value,
                         const char *after)
{
    line_start(printer);
    fputs(before, printer->out);
    if (value)
        expr_print(printer, value);
    line_end(printer, after);
}

static void print_if(Printer *printer, const IrStmt *stmt)
{
    print_around(printer, "if (", stmt->value, ") {");
    print_inside(printer, stmt->body);
    while (stmt->other.count == 1 && stmt->other.items[0]->kind == IR_IF) {
        stmt = stmt->other.items[0];
        line_mark(printer, stmt->at);
        print_around(printer, "} else if (", stmt->value, ") {");
        print_inside(printer, stmt->body);
    }
    if (stmt->other.count) {
        line_print(printer, "} else {");
        print_inside(printer, stmt->other);
    }
    line_print(printer, "}");
}

/* C wants a statement after a label, and takes a declaration for none. */
static void print_label(Printer *printer, const IrStmt *stmt)
{
    printer->depth--;
    if (stmt->kind == IR_LABEL)
        line_print(printer, "%s:;", name_label(printer, stmt->label));
    else
        print_around(printer, stmt->value ? "case " : "default", stmt->value, ":;");
    printer->depth++;
}

/* C++ forbids a jump past an initialisation. */
static bool can_merge(const Printer *printer, IrBlock block)
{
    return !printer->checks_accesses && !flow_has_entrance(block);
}

static bool needs_braces(const Printer *printer, IrBlock block)
{
    IrStmt *const *stmts = block.items;
    if (block.count == 3 && initialises(stmts[1], stmts[0]) &&
        belongs_to_loop(printer, stmts[1], stmts[2]))
        return !can_merge(printer, block);
    FOR_EACH (stmt, block)
        if ((*stmt)->kind == IR_DECLARE)
            return true;
    return false;
}

static void print_stmt(Printer *printer, const IrStmt *stmt)
{
    if (stmt->kind != IR_LOOP && stmt->kind != IR_BLOCK && stmt->kind != IR_DECLARE)
        line_mark(printer, stmt->at);
    switch (stmt->kind) {
    case IR_DECLARE:
        if (!checked_has_declared(printer, stmt->variable))
            line_print(printer, "%s;", type_declare_variable(printer, stmt->variable, "", ""));
        break;
    case IR_ASSIGN:
    case IR_CALL:
    case IR_EFFECT:
        checked_call(printer, stmt);
        line_start(printer);
        expr_print_action(printer, stmt);
        line_end(printer, ";");
        break;
    case IR_BLOCK:
        (needs_braces(printer, stmt->body) ? print_braced : stmt_print_block)(printer, stmt->body);
        break;
    case IR_IF:
        print_if(printer, stmt);
        break;
    case IR_LOOP:
        print_loop(printer, stmt, NULL);
        break;
    case IR_SWITCH:
        print_around(printer, "switch (", stmt->value, ") {");
        print_inside(printer, stmt->body);
        line_print(printer, "}");
        break;
    case IR_CASE:
    case IR_LABEL:
        print_label(printer, stmt);
        break;
    case IR_BREAK:
        line_print(printer, "break;");
        break;
    case IR_CONTINUE:
        if (printer->next_iteration)
            line_print(printer, "goto %s;", name_label(printer, printer->next_iteration));
        else
            line_print(printer, "continue;");
        break;
    case IR_RETURN:
        print_around(printer, stmt->value ? "return " : "return", stmt->value, ";");
        break;
    case IR_GOTO:
        line_print(printer, "goto %s;", name_label(printer, stmt->label));
        break;
    case IR_STOP:
        line_print(printer, "ompicc_stop();");
        break;
    case IR_ZERO:
    case IR_CONSTRUCT:
        assert(!"the back end removes these");
        break;
    }
}

void stmt_print_block(Printer *printer, IrBlock block)
{
    bool merges = can_merge(printer, block);
    for (size_t i = 0; i < block.count; i++) {
        IrStmt *const *stmts = block.items + i;
        size_t left = block.count - i;
        if (!merges || left < 2 || !initialises(stmts[1], stmts[0])) {
            print_stmt(printer, stmts[0]);
        } else if (left > 2 && belongs_to_loop(printer, stmts[1], stmts[2])) {
            print_loop(printer, stmts[2], stmts[1]);
            i += 2;
        } else {
            line_mark(printer, stmts[1]->at);
            line_start(printer);
            print_definition(printer, stmts[1]);
            line_end(printer, ";");
            i++;
        }
    }
}
