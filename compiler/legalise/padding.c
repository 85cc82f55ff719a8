/* An atomic on one or two bytes works on the aligned word around them. That word must lie inside
 * the variable, or the vendor's compiler may drop the access. So in a program with such atomics,
 * a variable that they could reach, and that is not whole words, shares a union with some. */
#include "legalise/legalise.h"

#include "ir/library.h"

#include "base/arena.h"

enum { WORD_SIZE = 4 };

typedef struct {
    Table addressed;
    Table places; /* From a padded variable to what stands for it. */
} Padding;

static void note_address(IrExpr **slot, void *addressed)
{
    IrVariable *variable =
        (*slot)->kind == IR_ADDRESS ? ir_root_variable((*slot)->operands.items[0]) : NULL;
    if (variable && variable->type->alignment < WORD_SIZE)
        table_put(addressed, variable, variable);
}

/* Declares the union, and returns the variable's place in it. */
static IrExpr *pad(Padding *padding, const IrBuilder *out, const IrVariable *variable)
{
    IrType *type = ir_record_type("padded", true);
    ir_record_append(type, "value", variable->type);
    ir_record_append(type, "word", IR_UINT);
    IrVariable *padded = ir_declare(out, variable->name, type);
    padded->alignment = variable->alignment > WORD_SIZE ? variable->alignment : 0;
    padded->in_team_memory = variable->in_team_memory;
    IrExpr *place = ir_member(ir_variable(padded), 0);
    table_put(&padding->places, variable, place);
    return ir_copy_expr(place);
}

static bool pad_declaration(const IrBuilder *out, IrStmt *stmt, void *context)
{
    Padding *padding = context;
    return stmt->kind == IR_DECLARE && table_get(&padding->addressed, stmt->variable) &&
           pad(padding, out, stmt->variable);
}

static void pad_in_function(IrUnit *unit, IrFunction *function)
{
    Padding padding = {0};
    IrBlock prologue = {0};
    IrBuilder out = {unit, &prologue, function->at};
    ir_walk_exprs(function->body, note_address, &padding.addressed);
    FOR_EACH (parameter, function->parameters)
        if (table_get(&padding.addressed, *parameter))
            ir_assign(&out, pad(&padding, &out, *parameter), ir_variable(*parameter));
    ir_rewrite_block(unit, &function->body, pad_declaration, &padding);
    ir_substitute(function->body, &padding.places);
    ir_prepend(&function->body, prologue);
}

void padding_for_atomics(Program *program)
{
    if (library_is_used(&program->unit, LIBRARY_UPDATES_WHOLE_WORD))
        FOR_EACH (function, program->unit.functions)
            pad_in_function(&program->unit, *function);
}
