/* The private copy of a C++ object is made, assigned and ended by its class's functions. */
#include "lower/internal.h"

/* Calls the function on the object, or on each element of an array. `source` may be NULL. */
static void apply(Lowering *lowering, const IrBuilder *outer, Decl *function, IrExpr *object,
                  IrExpr *source)
{
    IrBuilder out = *outer;
    while (object->type->kind == IR_ARRAY) {
        IrVariable *index = ir_define(&out, "element", ir_integer(IR_LONG, 0));
        QUOTE(&out, "for (; $1 < $2; $1 += 1) {}", index, (int64_t)object->type->array.length);
        out.block = &LIST_LAST(*out.block)->body;
        object = QUOTE_EXPR("$1[$2]", object, index);
        source = source ? QUOTE_EXPR("$1[$2]", source, index) : NULL;
    }
    IrExprList arguments = {0};
    LIST_PUSH(arguments, QUOTE_EXPR("&$1", object));
    if (source)
        LIST_PUSH(arguments, QUOTE_EXPR("&$1", source));
    ir_call(&out, NULL, symbol_function(lowering, function), arguments);
}

static Decl *special_function(Type *type, SpecialFunction which)
{
    const Type *element = type_innermost_element(type);
    return type_is_record(element) ? element->record->special[which] : NULL;
}

void object_begin(Lowering *lowering, Type *type, IrExpr *copy, IrExpr *original)
{
    Decl *start = special_function(type, original ? SPECIAL_COPIES : SPECIAL_CONSTRUCTS);
    Decl *end = special_function(type, SPECIAL_DESTROYS);
    if (start)
        apply(lowering, &lowering->out, start, copy, original);
    else if (original)
        lower_copy(lowering, ir_copy_expr(copy), ir_copy_expr(original), type);
    if (!end)
        return;
    Cleanup cleanup = {0};
    IrBuilder action = ir_into(&lowering->out, &cleanup.action);
    apply(lowering, &action, end, copy, NULL);
    LIST_PUSH(lowering->body->cleanups, cleanup);
}

void object_assign(Lowering *lowering, Type *type, IrExpr *original, IrExpr *copy)
{
    Decl *assignment = special_function(type, SPECIAL_ASSIGNS);
    if (assignment)
        apply(lowering, &lowering->out, assignment, original, copy);
    else
        lower_copy(lowering, ir_copy_expr(original), copy, type);
}
