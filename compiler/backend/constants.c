/* A number that is read from a constant global, at a constant place, is known now. */
#include "backend/program.h"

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

static IrExpr *known_value(const IrExpr *place)
{
    IrType *type = place->type;
    uint64_t offset = 0;
    const IrGlobal *global = locate(place, &offset);
    if (!global || !global->is_constant || !global->is_defined || global->is_link ||
        global->relocations.count || (type->kind != IR_INTEGER && type->kind != IR_FLOAT))
        return NULL;
    union {
        unsigned char bytes[8];
        uint64_t integer;
        float narrow;
        double wide;
    } value = {0};
    for (uint64_t i = 0; i < type->size && offset + i < global->byte_count; i++)
        value.bytes[i] = global->bytes[offset + i];
    if (type->kind == IR_INTEGER)
        return ir_integer(type, value.integer);
    return ir_real(type, type->size == 4 ? value.narrow : value.wide);
}

static void fold_value(IrExpr **slot);

static void fold_operands(IrExpr *expr)
{
    for (size_t i = 0; i < expr->operands.count; i++) {
        if (expr->kind == IR_ADDRESS)
            fold_operands(expr->operands.items[i]);
        else
            fold_value(&expr->operands.items[i]);
    }
}

static void fold_value(IrExpr **slot)
{
    if (!*slot)
        return;
    fold_operands(*slot);
    IrExpr *value = known_value(*slot);
    if (value)
        *slot = value;
    else if ((*slot)->kind == IR_CAST && (*slot)->operands.items[0]->kind == IR_FLOAT_CONSTANT)
        *slot = ir_cast((*slot)->type, (*slot)->operands.items[0]);
}

static bool fold_stmt(IrStmt *stmt, void *unused)
{
    (void)unused;
    if (stmt->target)
        fold_operands(stmt->target);
    fold_value(&stmt->value);
    FOR_EACH (argument, stmt->arguments)
        fold_value(argument);
    return true;
}

void constants_fold(Program *program)
{
    program_walk_stmts(program, fold_stmt, NULL);
}
