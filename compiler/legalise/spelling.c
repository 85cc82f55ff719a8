/* Removes what some dialect cannot spell. OpenCL has no memset, so objects are cleared member by
 * member, which also lets them stay in registers. C++ has no objects of size zero, so the printer
 * leaves such members out and gives such variables a byte. */
#include "legalise/legalise.h"

/* Longer arrays are cleared by a loop. */
enum { MOST_UNROLLED = 4 };

static IrExpr *view(IrExpr *place, uint64_t offset, IrType *type)
{
    return QUOTE_EXPR("*($1)(($2)&$3 + $4)", ir_pointer_type(type), ir_pointer_type(IR_BYTE), place,
                      offset);
}

static void emit_clear(const IrBuilder *out, IrExpr *place);

static void clear_array(const IrBuilder *out, IrExpr *place)
{
    uint64_t length = place->type->array.length;
    if (length <= MOST_UNROLLED && place->type->array.element->kind != IR_ARRAY) {
        for (uint64_t i = 0; i < length; i++)
            emit_clear(out, QUOTE_EXPR("$1[$2]", place, i));
        return;
    }
    IrVariable *index = ir_declare(out, "cleared", length > INT32_MAX ? IR_LONG : IR_INT);
    IrBlock body = {0};
    IrBuilder inner = ir_into(out, &body);
    emit_clear(&inner, QUOTE_EXPR("$1[$2]", place, index));
    QUOTE(out, "for ($1 = 0; $1 < $2; $1 += 1) $3", index, length, &body);
}

static void clear_gap(const IrBuilder *out, IrExpr *place, uint64_t from, uint64_t to)
{
    if (from < to)
        emit_clear(out, view(place, from, ir_array_type(IR_BYTE, to - from)));
}

static void clear_record(const IrBuilder *out, IrExpr *place)
{
    const IrType *type = place->type;
    uint64_t done = 0;
    for (size_t i = 0; i < type->record.fields.count; i++) {
        const IrField *field = &type->record.fields.items[i];
        if (field->offset + field->type->size <= done || !field->type->size)
            continue;
        clear_gap(out, place, done, field->offset);
        emit_clear(out, ir_member(ir_copy_expr(place), i));
        done = field->offset + field->type->size;
    }
    clear_gap(out, place, done, type->size);
}

static void emit_clear(const IrBuilder *out, IrExpr *place)
{
    if (place->type->kind == IR_ARRAY)
        clear_array(out, place);
    else if (place->type->kind == IR_RECORD)
        clear_record(out, place);
    else
        ir_assign(out, place, ir_int(0));
}

static void reach_empty_member(IrExpr **slot, void *unused)
{
    (void)unused;
    IrExpr *member = *slot;
    if (member->kind != IR_MEMBER || member->type->size)
        return;
    IrExpr *record = member->operands.items[0];
    *slot = view(record, record->type->record.fields.items[member->field].offset, member->type);
}

/* An array of unknown length is printed with length one, which an index must not be held to. */
static void index_without_bound(IrExpr **slot, void *unused)
{
    (void)unused;
    IrExpr **base = (*slot)->kind == IR_ELEMENT ? (*slot)->operands.items : NULL;
    if (base && (*base)->type->kind == IR_ARRAY && !(*base)->type->array.length)
        *base = ir_cast(ir_pointer_type((*slot)->type), ir_address(*base));
}

static bool legalise_stmt(const IrBuilder *out, IrStmt *stmt, void *unused)
{
    ir_walk_own_exprs(stmt, reach_empty_member, unused);
    ir_walk_own_exprs(stmt, index_without_bound, unused);
    IrExpr *target = stmt->target;
    if (target && !target->type->size) {
        stmt->target = NULL;
        return stmt->kind != IR_CALL;
    }
    if (stmt->kind != IR_ZERO || !target)
        return false;
    /* The place may be found through the very memory that is cleared. */
    if (!ir_is_scalar(target->type) && !ir_root_variable(target))
        target = ir_dereference(ir_variable(ir_define(out, "object", ir_address(target))));
    emit_clear(out, target);
    return true;
}

void spelling_legalise(Program *program)
{
    program_rewrite(program, legalise_stmt, NULL);
}
