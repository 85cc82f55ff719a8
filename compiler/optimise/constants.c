/* Constant globals. A number that is read from one at a constant place is known now. A small table
 * of numbers is printed into the source as well, so that the vendor's compiler knows the rest once
 * it has unrolled a loop. Whatever takes an address goes on using the runtime's copy. */
#include "optimise/optimise.h"

#include "base/arena.h"

#include <math.h>

/* Threads that read different elements of OpenCL's constant memory take turns. */
enum { LONGEST_PRINTED_TABLE = 96 };

/* Returns what is to be read instead of the place, or NULL. */
typedef IrExpr *Reader(IrExpr *place, Program *program);

typedef struct {
    Program *program;
    Reader *read;
} Reading;

static void visit_value(const Reading *reading, IrExpr **slot);

/* The values that an expression is made of, or that say where a place is. */
static void visit_operands(const Reading *reading, IrExpr *expr)
{
    FOR_EACH (operand, expr->operands) {
        bool is_read = expr->kind != IR_ADDRESS && ir_is_scalar((*operand)->type);
        if (is_read)
            visit_value(reading, operand);
        else
            visit_operands(reading, *operand);
    }
}

static void visit_value(const Reading *reading, IrExpr **slot)
{
    IrExpr *expr = *slot;
    if (!expr)
        return;
    visit_operands(reading, expr);
    bool is_number = expr->type->kind == IR_INTEGER || expr->type->kind == IR_FLOAT;
    IrExpr *value = is_number && ir_is_place(expr) ? reading->read(expr, reading->program) : NULL;
    if (value)
        *slot = value;
    else if (expr->kind == IR_CAST && expr->operands.items[0]->kind == IR_FLOAT_CONSTANT)
        *slot = ir_cast(expr->type, expr->operands.items[0]);
}

static bool visit_stmt(IrStmt *stmt, void *reading)
{
    if (stmt->target)
        visit_operands(reading, stmt->target);
    visit_value(reading, &stmt->value);
    FOR_EACH (argument, stmt->arguments)
        visit_value(reading, argument);
    return true;
}

static bool is_known(const IrGlobal *global)
{
    return global->is_constant && global->is_defined && !global->is_link &&
           global->linkage != IR_WEAK && !global->relocations.count;
}

/* Returns the global that the place lies in, if it is known where, and adds that to `offset`. */
static const IrGlobal *locate(const IrExpr *place, uint64_t *offset)
{
    if (place->is_volatile)
        return NULL;
    if (place->kind == IR_GLOBAL)
        return place->global;
    if (place->kind != IR_MEMBER && place->kind != IR_ELEMENT)
        return NULL;
    const IrExpr *base = place->operands.items[0];
    if (place->kind == IR_MEMBER) {
        *offset += base->type->record.fields.items[place->field].offset;
        return locate(base, offset);
    }
    const IrExpr *index = place->operands.items[1];
    if (base->type->kind != IR_ARRAY || index->kind != IR_INTEGER_CONSTANT ||
        index->integer >= base->type->array.length)
        return NULL;
    *offset += index->integer * place->type->size;
    return locate(base, offset);
}

static IrExpr *read_number(IrExpr *place, Program *program)
{
    (void)program;
    uint64_t offset = 0;
    const IrGlobal *global = locate(place, &offset);
    return global && is_known(global) ? ir_initial_number(global, offset, place->type) : NULL;
}

void constants_fold(Program *program)
{
    program_walk_stmts(program, visit_stmt, &(Reading){program, read_number});
}

/* An infinity has no spelling that an initialiser can use. */
static bool is_printable(const IrGlobal *global, IrType *number)
{
    uint64_t size = global->type->size;
    if (!is_known(global) || !size || size > LONGEST_PRINTED_TABLE * number->size)
        return false;
    for (uint64_t offset = 0; number->kind == IR_FLOAT && offset < size; offset += number->size)
        if (!isfinite(ir_initial_number(global, offset, number)->real))
            return false;
    return true;
}

static IrExpr *read_printed_table(IrExpr *place, Program *program)
{
    IrExpr *root = place;
    while (root->kind == IR_ELEMENT && root->operands.items[0]->type->kind == IR_ARRAY)
        root = root->operands.items[0];
    if (root->kind != IR_GLOBAL || place->is_volatile ||
        !ir_same_type(root->type, root->global->type) || !is_printable(root->global, place->type))
        return NULL;
    /* It is in no list of symbols, which is how the later passes know to leave it alone. */
    const ProgramSymbol *symbol = table_get(&program->symbols, root->global);
    root->global = arena_copy(root->global, sizeof *root->global);
    root->global->name = symbol->name;
    return place;
}

void constants_embed(Program *program)
{
    program_walk_stmts(program, visit_stmt, &(Reading){program, read_printed_table});
}
