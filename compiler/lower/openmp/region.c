/* A target region becomes a kernel, with a parameter for each capture. */
#include "lower/openmp/construct.h"

#include "base/arena.h"

static IrVariable *add_parameter(IrFunction *kernel, const char *name, IrType *type)
{
    IrVariable *parameter = ir_new_variable(name, type);
    LIST_PUSH(kernel->parameters, parameter);
    return parameter;
}

static void capture_value(Lowering *lowering, IrFunction *kernel, Decl *variable)
{
    IrType *type = lower_type(variable->type);
    if (ir_is_scalar(type)) {
        lower_bind(lowering, variable, ir_variable(add_parameter(kernel, variable->name, type)));
        return;
    }
    /* A complex float fits a word too. */
    IrVariable *bits = add_parameter(kernel, variable->name, IR_WORD);
    IrExpr *place = lower_new_local(lowering, variable);
    for (size_t part = 0; part < 2; part++)
        QUOTE(&lowering->out, "$1 = ompicc_float_of_bits($2 >> $3);",
              ir_member(ir_copy_expr(place), part), bits, 32 * (int)part);
}

static void capture(Lowering *lowering, IrFunction *kernel, const Capture *capture)
{
    Decl *variable = capture->variable;
    switch (capture->kind) {
    case CAPTURE_VALUE:
    case CAPTURE_POINTER:
    case CAPTURE_DEVICE_POINTER:
        capture_value(lowering, kernel, variable);
        break;
    case CAPTURE_MAPPED:
    case CAPTURE_DEVICE_ADDRESS:
    case CAPTURE_COPY: {
        IrType *type = ir_pointer_type(lower_type(variable->type));
        IrVariable *address = add_parameter(kernel, variable->name, type);
        address->points_at_variable = capture->kind != CAPTURE_DEVICE_ADDRESS;
        lower_bind(lowering, variable, ir_dereference(ir_variable(address)));
        break;
    }
    case CAPTURE_EXTENT:
        lower_bind_extent(lowering, capture->array->array.extent,
                          ir_variable(add_parameter(kernel, "extent", IR_WORD)));
        break;
    }
}

/* An array is declared only if it is the target's own, as an inner construct has another. */
static void declare_private(Lowering *lowering, const Directive *target, Decl *variable)
{
    bool is_own = directive_item(target, CLAUSE_PRIVATE, variable);
    for (const Directive *leaf = target->inner_leaf; leaf; leaf = leaf->inner_leaf)
        is_own &= !directive_item(leaf, CLAUSE_PRIVATE, variable);
    if (is_own || type_is_scalar(variable->type))
        object_begin(lowering, variable->type, lower_new_local(lowering, variable), NULL);
}

/* All of a device's memory is alike to us, so every allocator is the default one. */
static void declare_allocators(Lowering *lowering, const Directive *target)
{
    FOR_EACH (clause, target->clauses)
        if (clause->kind == CLAUSE_USES_ALLOCATORS)
            FOR_EACH (item, clause->items)
                if (item->variable && item->variable->kind == DECL_VARIABLE)
                    QUOTE(&lowering->out, "$1 = 1;", lower_new_local(lowering, item->variable));
}

IrFunction *lower_region(Lowering *lowering, const DeviceConstruct *region)
{
    const Directive *target = region->directive;
    IrFunction *kernel = NEW(IrFunction, .name = intern(region->name), .at = target->at,
                             .result = ir_void_type(), .is_defined = true, .is_kernel = true);
    lowering->out.block = &kernel->body;
    lowering->out.at = target->at;
    lowering->constructs = NEW(ConstructScope, .directive = target);
    FOR_EACH (each, region->captures) {
        capture(lowering, kernel, each);
        if (region->teams && each->kind == CAPTURE_MAPPED)
            team_static_warn(each->variable);
    }
    kernel->is_from_cxx = region->function->label;
    ScopeMark mark = lower_open_scope(lowering);
    FOR_EACH (variable, region->privates)
        declare_private(lowering, target, *variable);
    declare_allocators(lowering, target);
    lower_stmt(lowering, region->stmt->directive.body);
    lower_close_scope(lowering, mark);
    ir_prepend(&kernel->body, lowering->prologue);
    ir_emit_block(&lowering->out, lowering->epilogue);
    return kernel;
}

VariantChoiceList lower_callees(Lowering *lowering, Decl *callee)
{
    const ConstructScope *scope = lowering->constructs;
    if (!lowering->decisions || (scope && scope->skips_variants))
        return (VariantChoiceList){0};
    return variant_choices(callee, (VariantContext){true, scope ? scope->directive : NULL});
}
