/* Lvalues: finding the object that an expression designates, reading it and writing it.
 *
 * A variable-length array is designated by its first element of fixed size, so subscripts of any
 * depth add up to one index. */
#include "lower/internal.h"

#include <assert.h>

static Lvalue lvalue_at(IrExpr *place, Type *type, bool is_unaligned)
{
    return (Lvalue){place, type, NULL, is_unaligned};
}

static IrExpr *viewed_as(IrType *type, IrExpr *place)
{
    IrExpr *start = place->type->kind == IR_ARRAY ? place : ir_address(place);
    return ir_dereference(ir_cast(ir_pointer_type(type), start));
}

/* An access through a record's type would promise the record's alignment, even for a `char`. */
static IrExpr *field_place(Lvalue record, size_t index)
{
    if (!record.is_unaligned)
        return ir_member(record.place, index);
    const IrField *field = &record.place->type->record.fields.items[index];
    return QUOTE_EXPR("*($1)(($2)&$3 + $4)", ir_pointer_type(field->type), ir_pointer_type(IR_BYTE),
                      record.place, (int64_t)field->offset);
}

Lvalue lvalue_member(Lvalue record, Member *member)
{
    const FieldUse *use = type_field_of(member);
    Lvalue field =
        lvalue_at(field_place(record, use->index),
                  type_qualified(member->type, type_qualifiers(record.type) & QUALIFIER_VOLATILE),
                  record.is_unaligned || use->is_bytes);
    if (use->is_bytes)
        field.place = viewed_as(lower_type(member->type), field.place);
    if (member->is_bit_field)
        field.bit_field = member;
    return field;
}

/* A subscript needs no conversion to long. */
static IrExpr *without_widening(IrExpr *index)
{
    bool widens = index->kind == IR_CAST && index->type->size == 8 &&
                  index->operands.items[0]->type->kind == IR_INTEGER;
    return widens ? index->operands.items[0] : index;
}

/* The object `index` places after `first`. */
static Lvalue advanced(Lowering *lowering, Lvalue first, IrExpr *index)
{
    IrExpr *place = first.place;
    if (!ir_is_constant(index, 0))
        index =
            ir_binary(IR_MULTIPLY, ir_cast(IR_LONG, index), lower_unit_count(lowering, first.type));
    if (place->kind == IR_ELEMENT) {
        IrExpr *sum = ir_binary(IR_ADD, ir_cast(IR_LONG, place->operands.items[1]), index);
        first.place = ir_element(place->operands.items[0], without_widening(sum));
    } else if (place->type->kind == IR_VOID) {
        first.place =
            viewed_as(place->type, ir_element(ir_address(viewed_as(IR_BYTE, place)), index));
    } else {
        first.place = ir_element(ir_address(place), without_widening(index));
    }
    return first;
}

static Lvalue first_element(Lvalue array)
{
    IrExpr *place =
        type_is_variable_length(array.type) ? array.place : ir_element(array.place, ir_int(0));
    return lvalue_at(place, array.type->base, array.is_unaligned);
}

Lvalue lvalue_element(Lowering *lowering, Lvalue array, IrExpr *index)
{
    return advanced(lowering, first_element(array), index);
}

IrExpr *lvalue_address(Lvalue lvalue)
{
    return ir_address(lvalue.place);
}

/* Whether finding the place reads nothing but variables. */
static bool is_direct(const IrExpr *place)
{
    FOR_EACH (operand, place->operands) {
        bool is_aggregate = !ir_is_scalar((*operand)->type);
        if (is_aggregate ? !is_direct(*operand)
                         : (*operand)->operands.count || (*operand)->kind == IR_GLOBAL)
            return false;
    }
    return true;
}

Lvalue lvalue_pinned(Lowering *lowering, Lvalue lvalue)
{
    if (!is_direct(lvalue.place))
        lvalue.place = ir_dereference(lower_saved(lowering, "storage", lvalue_address(lvalue)));
    return lvalue;
}

/* What `pointer` points at. It looks into the expression, to keep track of packed arrays. */
static Lvalue pointee(Lowering *lowering, Expr *pointer)
{
    if (pointer->kind == EXPR_CAST && pointer->cast.kind == CAST_ARRAY_DECAY)
        return first_element(lower_lvalue(lowering, pointer->cast.operand));
    if (pointer->kind == EXPR_UNARY && pointer->unary.op == UNARY_ADDRESS)
        return lower_lvalue(lowering, pointer->unary.operand);
    if (pointer->kind == EXPR_BINARY && pointer->binary.op == BINARY_ADD) {
        Lvalue first = pointee(lowering, pointer->binary.left);
        return advanced(lowering, first, lower_value(lowering, pointer->binary.right));
    }
    Type *type = pointer->type->base;
    IrExpr *place = ir_dereference(lower_value(lowering, pointer));
    return lvalue_at(place, type, (uint64_t)type_alignment(type) < place->type->alignment);
}

static Lvalue compound_literal(Lowering *lowering, Decl *literal)
{
    if (literal->storage != STORAGE_AUTOMATIC)
        return lvalue_at(symbol_variable(lowering, literal), literal->type, false);
    IrExpr *place = lower_lasting_object(lowering, "literal", literal->type);
    lower_initialize(lowering, (Value){ir_copy_expr(place), literal->type}, literal->initializer);
    return lvalue_at(place, literal->type, false);
}

/* A record or a complex number that is no lvalue, such as the result of a call. */
static Lvalue temporary(Lowering *lowering, Expr *expr)
{
    IrExpr *place = lower_value(lowering, expr);
    /* An array in it may decay, and the pointer leave this branch of the expression. */
    if (lowering->body->statement_block) {
        IrExpr *value = place;
        place = lower_lasting_object(lowering, "value", expr->type);
        lower_move(lowering, ir_copy_expr(place), value);
    }
    return lvalue_at(place, expr->type, false);
}

static Lvalue unary_lvalue(Lowering *lowering, Expr *expr)
{
    if (expr->unary.op == UNARY_DEREFERENCE)
        return pointee(lowering, expr->unary.operand);
    Lvalue whole = lower_lvalue(lowering, expr->unary.operand);
    return lvalue_at(ir_member(whole.place, expr->unary.op == UNARY_IMAGINARY), expr->type,
                     whole.is_unaligned);
}

static Lvalue designated(Lowering *lowering, Expr *expr)
{
    if (expr->kind == EXPR_MEMBER)
        return lvalue_member(lower_lvalue(lowering, expr->member.base), expr->member.member);
    if (expr->kind == EXPR_INDEX) {
        Lvalue first = pointee(lowering, expr->index.base);
        return advanced(lowering, first, lower_value(lowering, expr->index.index));
    }
    if (expr->kind == EXPR_UNARY)
        return unary_lvalue(lowering, expr);
    if (expr->kind == EXPR_COMPOUND_LITERAL) {
        locals_evaluate_extents(lowering, expr->extents);
        return compound_literal(lowering, expr->literal);
    }
    if (expr->kind == EXPR_STRING) {
        IrType *type = lower_type(expr->type);
        IrGlobal *string = symbol_string(lowering, type, expr->string.bytes, expr->string.size);
        return lvalue_at(ir_global(string), expr->type, false);
    }
    assert(expr->kind == EXPR_NAME);
    return lvalue_at(lower_variable(lowering, expr->decl), expr->type, false);
}

static bool designates(const Expr *expr)
{
    if (expr->kind == EXPR_UNARY)
        return expr->unary.op == UNARY_DEREFERENCE || expr->unary.op == UNARY_REAL ||
               expr->unary.op == UNARY_IMAGINARY;
    return expr->kind == EXPR_MEMBER || expr->kind == EXPR_INDEX || expr->kind == EXPR_NAME ||
           expr->kind == EXPR_COMPOUND_LITERAL || expr->kind == EXPR_STRING;
}

Lvalue lower_lvalue(Lowering *lowering, Expr *expr)
{
    if (!designates(expr))
        return temporary(lowering, expr);
    Location outer = lowering->out.at;
    if (expr->at.file)
        lowering->out.at = expr->at;
    lower_check_type(lowering, expr->type);
    Lvalue lvalue = designated(lowering, expr);
    if (lvalue.bit_field && type_is_wide_integer(lvalue.type))
        lower_fail(lowering, expr->at, "a bit-field of 128-bit type cannot be used on the device");
    lowering->out.at = outer;
    return lvalue;
}

IrExpr *lower_place(Lowering *lowering, Expr *expr)
{
    Lvalue lvalue = lower_lvalue(lowering, expr);
    if (lvalue.bit_field || (lvalue.is_unaligned && lvalue.place->type->alignment > 1))
        lower_fail(lowering, expr->at, "'%s' is %s, which the device cannot use here",
                   expr_spelling(expr), lvalue.bit_field ? "a bit-field" : "a packed member");
    return lvalue.place;
}

/* Reading and writing -------------------------------------------------------------------------- */

void lower_copy_bytes(Lowering *lowering, IrExpr *to, IrExpr *from, IrExpr *size)
{
    QUOTE(&lowering->out, "memcpy(&$1, &$2, $3);", to, from, size);
}

void lower_copy(Lowering *lowering, IrExpr *to, IrExpr *from, Type *type)
{
    if (type->kind != TYPE_ARRAY) {
        ir_assign(&lowering->out, to, from);
        return;
    }
    IrVariable *index = ir_declare(&lowering->out, "index", IR_LONG);
    IrBlock *block = lowering->out.block, body = {0};
    lowering->out.block = &body;
    Lvalue target = lvalue_element(lowering, lvalue_at(to, type, false), ir_variable(index));
    Lvalue source = lvalue_element(lowering, lvalue_at(from, type, false), ir_variable(index));
    lower_copy(lowering, target.place, source.place, type->base);
    lowering->out.block = block;

    IrExpr *length = type->array.extent ? table_get(&lowering->body->places, type->array.extent)
                                        : ir_integer(IR_LONG, (uint64_t)type->array.length);
    QUOTE(&lowering->out, "for ($1 = 0; $1 < ($2)$3; $1 += 1) { $4 }", index, IR_LONG, length,
          &body);
}

IrExpr *lower_reinterpreted(Lowering *lowering, IrExpr *value, IrType *type)
{
    if (!ir_is_place(value))
        value = ir_variable(ir_define(&lowering->out, "value", value));
    IrVariable *copy = ir_declare(&lowering->out, "copy", type);
    lower_copy_bytes(lowering, ir_variable(copy), value, ir_integer(IR_WORD, type->size));
    return ir_variable(copy);
}

static bool needs_bytes(Lvalue lvalue)
{
    return lvalue.is_unaligned && lvalue.place->type->alignment > 1;
}

static IrExpr *accessed_place(Lvalue lvalue)
{
    lvalue.place->is_volatile = lvalue.type->qualifiers & QUALIFIER_VOLATILE;
    return lvalue.place;
}

IrExpr *lvalue_load(Lowering *lowering, Lvalue lvalue)
{
    if (lvalue.bit_field)
        return bit_field_load(lvalue);
    if (needs_bytes(lvalue))
        return lower_reinterpreted(lowering, lvalue.place, lvalue.place->type);
    if (!(lvalue.type->qualifiers & QUALIFIER_ATOMIC))
        return accessed_place(lvalue);
    IrExpr *value = lower_atomic_load(lowering, lvalue.place);
    QUOTE(&lowering->out, "ompicc_flush();");
    return value;
}

void lvalue_store(Lowering *lowering, Lvalue lvalue, IrExpr *value)
{
    if (lvalue.bit_field) {
        bit_field_store(lowering, lvalue, value);
    } else if (needs_bytes(lvalue)) {
        IrVariable *aligned =
            ir_define(&lowering->out, "value", ir_cast(lvalue.place->type, value));
        lower_copy_bytes(lowering, lvalue.place, ir_variable(aligned),
                         ir_integer(IR_WORD, aligned->type->size));
    } else if (lvalue.type->qualifiers & QUALIFIER_ATOMIC) {
        QUOTE(&lowering->out, "ompicc_flush();");
        lower_atomic_store(lowering, lvalue.place, value);
        QUOTE(&lowering->out, "ompicc_flush();");
    } else {
        lower_move(lowering, accessed_place(lvalue), value);
    }
}
