/* The initial values of automatic objects, as assignments.
 *
 * The front end gives a flat list of stores at offsets. Each is traced back to the members and
 * elements that lead there, so that the code names them and the vendor's compiler can keep the
 * object in registers. A long list of constants is copied from a global instead. */
#include "lower/internal.h"

#include "ast/walk.h"

enum { MOST_CONSTANT_STORES = 64 };

static bool is_target(Type *type, int64_t offset, const InitializerItem *item)
{
    return offset == 0 && !item->bit_field && type->kind == item->type->kind &&
           ir_same_type(lower_type(type), lower_type(item->type));
}

static bool holds(Type *type, int64_t offset, const InitializerItem *item);

/* The member through which the item's target, `offset` bytes into the record, is reached. */
static Member *member_towards(const Type *record, int64_t offset, const InitializerItem *item)
{
    FOR_EACH (member, record->record->members) {
        int64_t rest = offset - (*member)->offset;
        if ((*member)->is_bit_field ? *member == item->bit_field && rest == 0
                                    : rest >= 0 && holds((*member)->type, rest, item))
            return *member;
    }
    return NULL;
}

static bool holds(Type *type, int64_t offset, const InitializerItem *item)
{
    if (offset >= type_size(type))
        return false;
    if (is_target(type, offset, item))
        return true;
    if (type->kind == TYPE_ARRAY)
        return holds(type->base, offset % type_size(type->base), item);
    return type_is_record(type) && member_towards(type, offset, item);
}

static Lvalue target_of(Lowering *lowering, Lvalue object, const InitializerItem *item)
{
    for (int64_t offset = item->offset;
         !object.bit_field && !is_target(object.type, offset, item);) {
        if (object.type->kind == TYPE_ARRAY) {
            int64_t size = type_size(object.type->base);
            object =
                lvalue_element(lowering, object, ir_integer(IR_LONG, (uint64_t)(offset / size)));
            offset %= size;
        } else {
            Member *member = member_towards(object.type, offset, item);
            object = lvalue_member(object, member);
            offset -= member->offset;
        }
    }
    /* Nobody else sees the object yet (C11 7.17.2.2). */
    object.type = type_unqualified(object.type);
    return object;
}

static int64_t stored_size(const InitializerItem *item)
{
    int64_t size = type_size(item->type);
    bool is_shorter = item->type->kind == TYPE_ARRAY && (int64_t)item->value->string.size < size;
    return is_shorter ? (int64_t)item->value->string.size : size;
}

static void store_string(Lowering *lowering, Lvalue array, const InitializerItem *item)
{
    int64_t size = stored_size(item), step = type_size(array.type->base);
    if (size / step > MOST_CONSTANT_STORES) {
        lower_copy_bytes(lowering, array.place, lower_lvalue(lowering, item->value).place,
                         ir_integer(IR_WORD, (uint64_t)size));
        return;
    }
    for (int64_t offset = 0; offset < size; offset += step) {
        uint64_t character = 0;
        for (int64_t byte = step; byte-- > 0;)
            character = character << 8 | (unsigned char)item->value->string.bytes[offset + byte];
        Lvalue whole = {ir_copy_expr(array.place), array.type, NULL, array.is_unaligned};
        Lvalue element = lvalue_element(lowering, whole, ir_int((int)(offset / step)));
        lvalue_store(lowering, element, ir_integer(element.place->type, character));
    }
}

/* Whether the stores, one after another, leave no byte of the object unwritten. */
static bool fills(const Initializer *initializer, Type *type)
{
    int64_t filled = 0;
    FOR_EACH (item, initializer->items) {
        if (item->bit_field || item->offset != filled)
            return false;
        filled += stored_size(item);
    }
    return filled == type_size(type);
}

static void copy_constants(Lowering *lowering, IrExpr *place, const Initializer *initializer)
{
    IrGlobal *constants = symbol_new_global(lowering, "initial_values", place->type);
    constants->is_constant = true;
    static_data_fill(lowering, constants, initializer);
    lower_copy_bytes(lowering, place, ir_global(constants), ir_integer(IR_WORD, place->type->size));
}

/* GNU's `[1 ... 5] = f()` stores one expression several times, but evaluates it once. Returns the
 * values of such expressions. */
static Table shared_values(Lowering *lowering, const Initializer *initializer)
{
    Table seen = {0}, values = {0};
    FOR_EACH (item, initializer->items) {
        Expr *expr = item->value;
        if (!expr_has_side_effects(expr))
            continue;
        if (table_get(&seen, expr) && !table_get(&values, expr))
            table_put(
                &values, expr,
                ir_variable(ir_define(&lowering->out, "shared", lower_value(lowering, expr))));
        table_put(&seen, expr, expr);
    }
    return values;
}

void lower_initialize(Lowering *lowering, Value place, const Initializer *initializer)
{
    if (initializer->items.count > MOST_CONSTANT_STORES && static_data_is_constant(initializer)) {
        copy_constants(lowering, place.ir, initializer);
        return;
    }
    if (type_is_variable_length(place.type))
        QUOTE(&lowering->out, "memset(&$1, 0, $2);", place.ir, lower_sizeof(lowering, place.type));
    else if (!fills(initializer, place.type))
        ir_emit(&lowering->out, IR_ZERO)->target = ir_copy_expr(place.ir);

    Table shared = shared_values(lowering, initializer);
    FOR_EACH (item, initializer->items) {
        if (item->value->kind == EXPR_INVALID || type_size(item->type) == 0) {
            lower_discarded(lowering, item->value);
            continue;
        }
        if (!holds(place.type, item->offset, item))
            lower_fail(lowering, item->value->at, "this initializer lies outside its object");
        Lvalue object = {ir_copy_expr(place.ir), place.type, NULL, false};
        Lvalue target = target_of(lowering, object, item);
        IrExpr *value = ir_copy_expr(table_get(&shared, item->value));
        if (item->type->kind == TYPE_ARRAY)
            store_string(lowering, target, item);
        else
            lvalue_store(lowering, target, value ? value : lower_value(lowering, item->value));
    }
}
