/* Local variables: what each stands for, and what must happen when its scope is left.
 *
 * A variable is bound to a place, which need not be a variable of the IR: in a kernel it may be
 * what a parameter points at, and inside a construct a private copy. Variable-length arrays lie on
 * the device stack. Their release, like a `cleanup` attribute's call, is repeated at each way out.
 */
#include "lower/internal.h"

#include "base/arena.h"
#include "check/make.h"

enum { STACK_ALIGNMENT = 16, LARGEST_PRIVATE_TABLE = 128 };

static void bind(Lowering *lowering, const void *key, IrExpr *value)
{
    Body *body = lowering->body;
    LIST_PUSH(body->bindings, (Binding){key, table_get(&body->places, key)});
    table_put(&body->places, key, value);
}

void lower_bind(Lowering *lowering, Decl *variable, IrExpr *place)
{
    bind(lowering, variable, place);
}

void lower_bind_extent(Lowering *lowering, Extent *extent, IrExpr *length)
{
    bind(lowering, extent, length);
}

IrExpr *lower_variable(Lowering *lowering, Decl *variable)
{
    IrExpr *place = table_get(&lowering->body->places, variable);
    if (place)
        return ir_copy_expr(place);
    if (variable->storage != STORAGE_AUTOMATIC)
        return symbol_variable(lowering, variable);
    if (diagnostic_error_count())
        lower_abandon(lowering);
    lower_fail(lowering, lowering->out.at, "'%s' is not available on the device here",
               variable->name);
}

void locals_evaluate_extents(Lowering *lowering, ExtentList extents)
{
    FOR_EACH (extent, extents) {
        if (!(*extent)->length)
            continue;
        IrExpr *length = lower_value(lowering, (*extent)->length);
        if (length->kind == IR_CAST && ir_is_integer(length->operands.items[0]->type))
            length = length->operands.items[0];
        const char *name = length->kind == IR_VARIABLE
                               ? arena_format("%s_extent", length->variable->name)
                               : "extent";
        bind(lowering, *extent, lower_saved(lowering, name, ir_cast(IR_LONG, length)));
    }
}

/* Leaving scopes ------------------------------------------------------------------------------- */

ScopeMark lower_open_scope(Lowering *lowering)
{
    return (ScopeMark){lowering->body->bindings.count, lowering->body->cleanups.count};
}

void lower_close_scope(Lowering *lowering, ScopeMark mark)
{
    Body *body = lowering->body;
    while (body->cleanups.count > mark.cleanup_count)
        ir_emit_block(&lowering->out, body->cleanups.items[--body->cleanups.count].action);
    while (body->bindings.count > mark.binding_count) {
        Binding binding = body->bindings.items[--body->bindings.count];
        table_put(&body->places, binding.key, binding.earlier);
    }
}

void locals_leave(Lowering *lowering, const char *destination)
{
    for (size_t i = lowering->body->cleanups.count; i-- > 0;) {
        const Cleanup *cleanup = &lowering->body->cleanups.items[i];
        Span live = cleanup->live;
        if (!destination ||
            (live.begin && !span_contains(live, (Span){destination, destination + 1})))
            ir_emit_block(&lowering->out, ir_copy_block(cleanup->action, NULL));
    }
}

/* Objects -------------------------------------------------------------------------------------- */

/* Returns a variable that points at the bytes, which last until the scope is left. */
static IrVariable *allocate_on_stack(Lowering *lowering, const char *name, IrType *type,
                                     IrExpr *size)
{
    IrVariable *start = ir_declare(&lowering->out, name, ir_pointer_type(type));
    QUOTE(&lowering->out, "$1 = ompicc_stack_allocate($2);", start, size);
    Cleanup release = {0};
    IrBuilder action = ir_into(&lowering->out, &release.action);
    QUOTE(&action, "ompicc_stack_release($1);", start);
    LIST_PUSH(lowering->body->cleanups, release);
    return start;
}

void locals_release_on_return(Lowering *lowering)
{
    allocate_on_stack(lowering, "stack_mark", IR_BYTE, ir_int(0));
}

static IrExpr *new_variable(Lowering *lowering, const char *name, IrType *type, uint64_t alignment)
{
    IrVariable *variable = ir_declare(&lowering->out, name, type);
    if (alignment > type->alignment)
        variable->alignment = alignment;
    return ir_variable(variable);
}

static IrExpr *new_objects(Lowering *lowering, const char *name, IrType *type, IrExpr *count,
                           uint64_t alignment)
{
    if (count->kind == IR_INTEGER_CONSTANT && (int64_t)count->integer > 0) {
        IrType *array = ir_array_type(type, count->integer);
        return ir_element(new_variable(lowering, name, array, alignment), ir_int(0));
    }
    IrExpr *size = QUOTE_EXPR("($1)$2 * $3", IR_WORD, count, type->size);
    if (alignment <= STACK_ALIGNMENT)
        return ir_dereference(ir_variable(allocate_on_stack(lowering, name, type, size)));

    IrVariable *room =
        allocate_on_stack(lowering, "room", IR_BYTE, QUOTE_EXPR("$1 + $2", size, alignment));
    IrExpr *start = QUOTE_EXPR("($1)($2 + (-($3)$2 & $4))", ir_pointer_type(type), room, IR_WORD,
                               alignment - 1);
    return ir_dereference(ir_variable(ir_define(&lowering->out, name, start)));
}

IrExpr *lower_new_objects(Lowering *lowering, const char *name, IrType *type, IrExpr *count)
{
    return new_objects(lowering, name, type, count, type->alignment);
}

static IrExpr *new_object(Lowering *lowering, const char *name, Type *type, int alignment)
{
    lower_check_type(lowering, type);
    if (type_alignment(type) > alignment)
        alignment = type_alignment(type);
    if (!type_is_variable_length(type))
        return new_variable(lowering, name, lower_type(type), (uint64_t)alignment);
    return new_objects(lowering, name, lower_type(type), lower_unit_count(lowering, type),
                       (uint64_t)alignment);
}

IrExpr *lower_new_object(Lowering *lowering, const char *name, Type *type)
{
    return new_object(lowering, name, type, 0);
}

IrExpr *lower_new_aligned_local(Lowering *lowering, Decl *variable, int alignment)
{
    if (variable->requested_alignment > alignment)
        alignment = variable->requested_alignment;
    IrExpr *place = new_object(lowering, variable->name, variable->type, alignment);
    lower_bind(lowering, variable, place);
    return ir_copy_expr(place);
}

IrExpr *lower_new_local(Lowering *lowering, Decl *variable)
{
    return lower_new_aligned_local(lowering, variable, 0);
}

/* Declarations --------------------------------------------------------------------------------- */

static void add_cleanup_call(Lowering *lowering, Decl *variable)
{
    Decl *function = unit_lookup(variable->unit, intern(variable->cleanup));
    if (!function || function->kind != DECL_FUNCTION)
        lower_fail(lowering, variable->at,
                   "the cleanup function '%s' is not declared at file scope", variable->cleanup);
    Expr *call = NEW(Expr, EXPR_CALL, variable->at, .type = function->type->base,
                     .call.callee = make_value(make_name(function, variable->at)));
    LIST_PUSH(call->call.arguments, make_unary(UNARY_ADDRESS, make_name(variable, variable->at)));

    Cleanup cleanup = {0};
    IrBlock *block = lowering->out.block;
    lowering->out.block = &cleanup.action;
    lower_discarded(lowering, call);
    lowering->out.block = block;
    LIST_PUSH(lowering->body->cleanups, cleanup);
}

/* Every thread would otherwise build its own copy, each time that it comes by. */
static bool is_constant_table(const Decl *variable)
{
    return type_qualifiers(variable->type) == QUALIFIER_CONST && variable->initializer &&
           type_size(variable->type) > LARGEST_PRIVATE_TABLE &&
           static_data_is_constant(variable->initializer);
}

void locals_declare(Lowering *lowering, Decl *decl)
{
    locals_evaluate_extents(lowering, decl->extents);
    if (decl->kind != DECL_VARIABLE || decl->storage != STORAGE_AUTOMATIC)
        return;
    if (is_constant_table(decl)) {
        lower_bind(lowering, decl, symbol_variable(lowering, decl));
        return;
    }
    Body *body = lowering->body;
    size_t first_cleanup = body->cleanups.count;
    IrExpr *place = lower_new_local(lowering, decl);
    if (decl->initializer)
        lower_initialize(lowering, (Value){place, decl->type}, decl->initializer);
    if (decl->cleanup)
        add_cleanup_call(lowering, decl);
    for (size_t i = first_cleanup; i < body->cleanups.count; i++)
        body->cleanups.items[i].live = (Span){decl->name_span.begin, body->scope_end};
}
