/* The cpu module's code for OMPICC_CHECK, which shows the runtime each access before making it,
 * with the user's name for the memory and the line. The library's go by the call that led there. */
#include "print/printer.h"

#include "ir/builtin.h"

#include <string.h>

bool checked_applies(const Printer *printer, const IrExpr *place)
{
    while (place->operands.count && place->operands.items[0]->type->kind != IR_POINTER)
        place = place->operands.items[0];
    return printer->checks_accesses && place->operands.count;
}

/* What the user would call the memory that an address or a place is in: `a`, `grid.cells`. */
static const char *memory_name(const IrExpr *expr)
{
    if (expr->kind == IR_VARIABLE)
        return expr->variable->name;
    if (!expr->operands.count)
        return "";
    const IrExpr *whole = expr->operands.items[expr->kind == IR_SELECT];
    const char *name = memory_name(whole);
    if (expr->kind != IR_MEMBER || ir_is_integer(expr->type) || expr->type->kind == IR_FLOAT)
        return name;
    const IrExpr *base = whole->kind == IR_DEREFERENCE ? whole->operands.items[0] : NULL;
    bool is_arrow = base && base->kind != IR_CAST &&
                    !(base->kind == IR_VARIABLE && base->variable->points_at_variable);
    const char *member = whole->type->record.fields.items[expr->field].name;
    return member ? arena_format("%s%s%s", name, is_arrow ? "->" : ".", member) : name;
}

static void print_site(Printer *printer, const char *name)
{
    const char *file = printer->marked.file ? printer->marked.file : "";
    text_write_literal(printer->out, name, strlen(name));
    fputs(", ", printer->out);
    text_write_literal(printer->out, file, strlen(file));
    fprintf(printer->out, ", %d", printer->marked.line);
}

void checked_open(Printer *printer, const IrExpr *address, bool is_write)
{
    if (printer->function->is_library) {
        fprintf(printer->out, "ompicc_checked_for_caller(%d, ", is_write);
        return;
    }
    /* A pointer that is itself being read or written lies in what holds it. */
    const IrExpr *holder = address->kind == IR_MEMBER ? address->operands.items[0] : address;
    fputs("ompicc_checked(", printer->out);
    print_site(printer, memory_name(holder));
    fprintf(printer->out, ", %d, ", is_write);
}

static const IrExpr *first_pointer(IrExprList arguments)
{
    FOR_EACH (argument, arguments)
        if ((*argument)->type->kind == IR_POINTER)
            return *argument;
    return NULL;
}

void checked_call(Printer *printer, const IrStmt *call)
{
    const IrExpr *pointer = first_pointer(call->arguments);
    if (!printer->checks_accesses || !pointer)
        return;
    const IrFunction *callee = call->kind == IR_CALL ? call->call.function : NULL;
    bool enters_library = callee && callee->is_library && !printer->function->is_library;
    if (call->kind != IR_EFFECT && !enters_library)
        return;
    const char *name = callee ? callee->name : ir_builtin_name(call->builtin);
    bool is_atomic = starts_with(name, "ompicc_atomic_");
    line_start(printer);
    if (is_atomic) {
        checked_open(printer, pointer, !starts_with(name, "ompicc_atomic_load"));
        expr_print(printer, pointer);
    } else {
        fputs("ompicc_note_caller(", printer->out);
        print_site(printer, name);
    }
    line_end(printer, ");");
    /* The library updates a narrow object through the whole word around it, which is no fault. */
    if (is_atomic && enters_library)
        line_print(printer, "ompicc_caller = 0;");
}
