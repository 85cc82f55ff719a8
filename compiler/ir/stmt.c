/* The constructors of statements, and of what they name. */
#include "ir/build.h"

#include "base/arena.h"
#include "base/table.h"
#include "ir/builtin.h"

#include <assert.h>

IrVariable *ir_new_variable(const char *name, IrType *type)
{
    return NEW(IrVariable, .name = name, .type = type);
}

IrLabel *ir_new_label(const char *name)
{
    return NEW(IrLabel, name);
}

IrGlobal *ir_find_global(const IrUnit *unit, const char *name)
{
    FOR_EACH (global, unit->globals)
        if ((*global)->name == name)
            return *global;
    return NULL;
}

IrGlobal *ir_thread_global(IrUnit *unit, const char *name, IrType *type)
{
    name = intern(name);
    IrGlobal *global = ir_find_global(unit, name);
    if (!global) {
        global = NEW(IrGlobal, .name = name, .type = type, .linkage = IR_COMMON, .is_defined = true,
                     .is_per_thread = true);
        LIST_PUSH(unit->globals, global);
    }
    return global;
}

IrBuilder ir_into(const IrBuilder *builder, IrBlock *block)
{
    return (IrBuilder){builder->unit, block, builder->at};
}

IrStmt *ir_emit(const IrBuilder *builder, IrStmtKind kind)
{
    IrStmt *stmt = arena_alloc(sizeof *stmt);
    stmt->kind = kind;
    stmt->at = builder->at;
    LIST_PUSH(*builder->block, stmt);
    return stmt;
}

void ir_emit_block(const IrBuilder *builder, IrBlock block)
{
    FOR_EACH (stmt, block)
        LIST_PUSH(*builder->block, *stmt);
}

void ir_prepend(IrBlock *block, IrBlock first)
{
    IrBlock whole = {0};
    FOR_EACH (stmt, first)
        LIST_PUSH(whole, *stmt);
    FOR_EACH (stmt, *block)
        LIST_PUSH(whole, *stmt);
    *block = whole;
}

IrVariable *ir_declare(const IrBuilder *builder, const char *name, IrType *type)
{
    return ir_emit(builder, IR_DECLARE)->variable = ir_new_variable(name, type);
}

IrVariable *ir_define(const IrBuilder *builder, const char *name, IrExpr *value)
{
    IrVariable *variable = ir_declare(builder, name, value->type);
    ir_assign(builder, ir_variable(variable), value);
    return variable;
}

void ir_assign(const IrBuilder *builder, IrExpr *target, IrExpr *value)
{
    assert(ir_is_place(target) && target->type->kind != IR_ARRAY);
    IrStmt *assign = ir_emit(builder, IR_ASSIGN);
    assign->target = target;
    assign->value = ir_cast(target->type, value);
}

/* Emits a call whose result reaches `target`, through a variable if it must be converted. */
static IrStmt *emit_call(const IrBuilder *builder, IrStmtKind kind, IrExpr *target, IrType *result)
{
    bool converts = target && !ir_same_type(target->type, result);
    IrVariable *between = converts ? ir_declare(builder, "result", result) : NULL;
    IrStmt *call = ir_emit(builder, kind);
    call->target = converts ? ir_variable(between) : target;
    if (converts)
        ir_assign(builder, target, ir_variable(between));
    return call;
}

void ir_call(const IrBuilder *builder, IrExpr *target, IrFunction *function, IrExprList arguments)
{
    assert(arguments.count == function->parameters.count);
    IrStmt *call = emit_call(builder, IR_CALL, target, function->result);
    call->call.function = function;
    call->call.result = function->result;
    for (size_t i = 0; i < arguments.count; i++)
        LIST_PUSH(call->arguments,
                  ir_cast(function->parameters.items[i]->type, arguments.items[i]));
}

void ir_effect(const IrBuilder *builder, IrExpr *target, IrBuiltin builtin, IrExprList arguments)
{
    assert(arguments.count == ir_builtin_parameter_count(builtin));
    IrStmt *effect = emit_call(builder, IR_EFFECT, target, ir_builtin_result(builtin));
    effect->builtin = builtin;
    for (size_t i = 0; i < arguments.count; i++)
        LIST_PUSH(effect->arguments, ir_cast(ir_builtin_parameter(builtin, i), arguments.items[i]));
}

IrStmt *ir_construct(const IrBuilder *builder, IrConstructKind kind)
{
    IrStmt *stmt = ir_emit(builder, IR_CONSTRUCT);
    stmt->construct = NEW(IrConstruct, .kind = kind);
    return stmt;
}
