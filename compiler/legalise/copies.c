/* Mesa's optimiser does not see that the copy of a whole record is read through a union or a cast,
 * and may drop it. So there a record is copied member by member. */
#include "legalise/legalise.h"

static void emit_copy(const IrBuilder *out, IrExpr *to, IrExpr *from);

static void copy_elements(const IrBuilder *out, IrExpr *to, IrExpr *from)
{
    IrVariable *index = ir_declare(out, "copied", IR_LONG);
    IrBlock body = {0};
    IrBuilder inner = ir_into(out, &body);
    emit_copy(&inner, QUOTE_EXPR("$1[$2]", to, index), QUOTE_EXPR("$1[$2]", from, index));
    QUOTE(out, "for ($1 = 0; $1 < $2; $1 += 1) $3", index, to->type->array.length, &body);
}

static IrExpr *as_words(IrExpr *place)
{
    const IrType *type = place->type;
    IrType *word = ir_integer_type(type->alignment < 8 ? type->alignment : 8, false);
    return QUOTE_EXPR("*($1)&$2", ir_pointer_type(ir_array_type(word, type->size / word->size)),
                      place);
}

static void emit_copy(const IrBuilder *out, IrExpr *to, IrExpr *from)
{
    const IrType *type = to->type;
    if (!type->size)
        return;
    if (type->kind == IR_ARRAY)
        copy_elements(out, to, from);
    else if (type->kind != IR_RECORD)
        ir_assign(out, to, from);
    else if (type->record.is_union)
        copy_elements(out, as_words(to), as_words(from));
    else
        for (size_t i = 0; i < type->record.fields.count; i++)
            emit_copy(out, ir_member(ir_copy_expr(to), i), ir_member(ir_copy_expr(from), i));
}

static IrExpr *pinned(const IrBuilder *out, IrExpr *place)
{
    if (place->kind == IR_VARIABLE)
        return ir_copy_expr(place);
    IrExpr *object = ir_dereference(ir_variable(ir_define(out, "object", ir_address(place))));
    object->is_volatile = place->is_volatile;
    return object;
}

static bool split(const IrBuilder *out, IrStmt *stmt, void *unused)
{
    (void)unused;
    IrExpr *target = stmt->target;
    if (!target || target->type->kind != IR_RECORD || stmt->kind == IR_ZERO)
        return false;
    IrExpr *source = stmt->value;
    if (stmt->kind != IR_ASSIGN || !ir_is_place(source)) {
        source = stmt->target = ir_variable(ir_declare(out, "copy", target->type));
        LIST_PUSH(*out->block, stmt);
    }
    /* Either place may be found through the very memory that is written. */
    emit_copy(out, pinned(out, target), pinned(out, source));
    return true;
}

void copies_split(Program *program)
{
    program_rewrite(program, split, NULL);
}
