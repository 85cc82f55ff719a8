/* Calls, and the addresses of functions. */
#include "lower/internal.h"

#include "ast/constant.h"
#include "base/arena.h"
#include "check/make.h"
#include "ir/builtin.h"

#include <string.h>

/* Whom to call --------------------------------------------------------------------------------- */

/* A system header's inline definition, such as a fortified `memcpy`, yields to the device's own. */
static bool is_users_own(const Decl *function)
{
    return function->alias ||
           (function->definition && !(function->is_inline_only && function->in_system_header));
}

static bool takes_foreign_floats(const Type *function)
{
    bool found = type_is_foreign_float(function->base);
    FOR_EACH (parameter, function->function.parameters)
        found |= type_is_foreign_float(*parameter);
    return found;
}

static void check_available(Lowering *lowering, const Decl *function)
{
    DeclareTarget target = symbol_target(lowering->body->symbols, function);
    Location at = lowering->out.at;
    lower_check_type(lowering, function->type);
    if (target.kind != DECLARE_TARGET_NONE && target.device_type == KEYWORD_HOST)
        lower_fail(lowering, at, "'%s' is called on the device but is declared 'device_type(host)'",
                   function->name);
    if (function->definition || function->alias || symbol_may_be_elsewhere(function))
        return;
    if (takes_foreign_floats(function->type))
        lower_fail(lowering, at,
                   "'%s' is called on the device, which has no 'long double' arithmetic",
                   function->name);
    lower_fail(lowering, at, "'%s' is called on the device but has no device definition",
               function->name);
}

IrExpr *lower_function_address(Lowering *lowering, Decl *function)
{
    Provided provided;
    if (is_users_own(function) || !provided_find(function, NULL, true, &provided)) {
        check_available(lowering, function);
        return ir_function_address(symbol_function(lowering, function));
    }
    if (function->type->function.is_variadic && library_declaration(provided.name))
        return ir_function_address(symbol_function(lowering, library_declaration(provided.name)));
    return ir_function_address(symbol_stand_in(lowering, function));
}

/* Arguments ------------------------------------------------------------------------------------ */

/* A provided function that asks for a `long double`, as `nexttoward` does, takes it as a double if
 * that loses nothing. */
static Expr *unwidened(Expr *argument)
{
    if (argument->type->kind != TYPE_LDOUBLE)
        return argument;
    Constant constant;
    Type *narrow = type_basic(TYPE_DOUBLE);
    if (constant_evaluate(argument, &constant))
        return (double)constant.real == constant.real ? make_conversion(argument, narrow)
                                                      : argument;
    if (argument->kind != EXPR_CAST || argument->cast.kind != CAST_CONVERT)
        return argument;
    Expr *source = argument->cast.operand;
    bool fits = source->type->kind == TYPE_DOUBLE || type_size(source->type) < type_size(narrow);
    return fits ? make_conversion(source, narrow) : argument;
}

static ValueList lower_arguments(Lowering *lowering, const Expr *call, const Provided *provided)
{
    ValueList values = {0};
    unsigned dropped = provided ? provided->dropped : 0;
    FOR_EACH (argument, call->call.arguments) {
        if (dropped & 1)
            lower_discarded(lowering, *argument);
        else
            LIST_PUSH(values, lower_typed(lowering, provided ? unwidened(*argument) : *argument));
        dropped >>= 1;
    }
    return values;
}

Value lower_text(Lowering *lowering, const char *text)
{
    size_t size = strlen(text) + 1;
    Type *character = type_basic(TYPE_CHAR);
    IrGlobal *array =
        symbol_string(lowering, ir_array_type(lower_type(character), size), text, size);
    return (Value){QUOTE_EXPR("&$1[0]", array), type_pointer(character)};
}

static void add_location(Lowering *lowering, ValueList *arguments, Location at)
{
    LIST_PUSH(*arguments, lower_text(lowering, at.file ? at.file : ""));
    LIST_PUSH(*arguments, (Value){ir_int(at.line), type_basic(TYPE_INT)});
}

/* Without a prototype, the definition tells; and without that, the call itself. */
static TypeList parameter_types(const Type *type, const Decl *function, ValueList arguments)
{
    TypeList types = {0};
    if (type->function.has_prototype)
        return type->function.parameters;
    if (function && function->definition)
        FOR_EACH (parameter, function->definition->parameters)
            LIST_PUSH(types, (*parameter)->type);
    else
        FOR_EACH (argument, arguments)
            LIST_PUSH(types, argument->type);
    return types;
}

static IrExprList passed(Lowering *lowering, const Type *type, const Decl *function,
                         ValueList arguments)
{
    TypeList types = parameter_types(type, function, arguments);
    if (arguments.count < types.count)
        lower_fail(lowering, lowering->out.at, "this call passes %zu arguments, but %zu are needed",
                   arguments.count, types.count);
    IrExprList list = {0};
    for (size_t i = 0; i < types.count; i++)
        LIST_PUSH(list, lower_convert(lowering, arguments.items[i], types.items[i]));
    if (type->function.is_variadic)
        LIST_PUSH(list, variadic_pack(lowering, arguments.count - types.count,
                                      arguments.items + types.count));
    return list;
}

/* Calls ---------------------------------------------------------------------------------------- */

static IrExpr *result_if(Lowering *lowering, IrType *type, bool is_used)
{
    return is_used && type->kind != IR_VOID ? lower_result(lowering, type) : NULL;
}

static Value call_function(Lowering *lowering, Decl *decl, ValueList arguments, bool is_used)
{
    IrFunction *function = symbol_function(lowering, decl);
    IrExprList list = passed(lowering, decl->type, decl, arguments);
    if (!decl->type->function.has_prototype && !decl->definition && !function->parameters.count)
        FOR_EACH (argument, list)
            LIST_PUSH(function->parameters, ir_new_variable("argument", (*argument)->type));
    if (list.count != function->parameters.count)
        lower_fail(lowering, lowering->out.at, "'%s' is called with different numbers of arguments",
                   decl->name);
    IrExpr *result = result_if(lowering, function->result, is_used);
    ir_call(&lowering->out, ir_copy_expr(result), function, list);
    return (Value){result, decl->type->base};
}

Value call_library(Lowering *lowering, const char *name, size_t count, const Value *arguments)
{
    ValueList list = {(Value *)arguments, count, count};
    return call_function(lowering, library_declaration(intern(name)), list, true);
}

/* The C type of a builtin's parameter or result. */
static Type *c_type_of(const IrType *type)
{
    if (type->kind == IR_POINTER)
        return type_pointer(c_type_of(type->pointer.target));
    if (type->kind == IR_FLOAT)
        return type_basic(type->size == 4 ? TYPE_FLOAT : TYPE_DOUBLE);
    if (type->kind == IR_VOID)
        return type_basic(TYPE_VOID);
    return type_basic(type_kind_with_sign(type->size == 4 ? TYPE_INT : TYPE_LONG, type->is_signed));
}

static Value call_builtin(Lowering *lowering, IrBuiltin builtin, ValueList arguments, bool is_used)
{
    IrExprList list = {0};
    for (size_t i = 0; i < arguments.count; i++)
        LIST_PUSH(list, lower_convert(lowering, arguments.items[i],
                                      c_type_of(ir_builtin_parameter(builtin, i))));
    Type *type = c_type_of(ir_builtin_result(builtin));
    if (ir_builtin_kind(builtin) != BUILTIN_EFFECT)
        return (Value){ir_cast(lower_type(type), ir_pure_call(builtin, list)), type};
    IrExpr *result = result_if(lowering, lower_type(type), is_used);
    ir_effect(&lowering->out, ir_copy_expr(result), builtin, list);
    return (Value){result, type};
}

static Value call_provided(Lowering *lowering, Provided provided, Expr *call, bool is_used)
{
    Value result = {0};
    if (intrinsic_expand(lowering, provided.name, call, &result))
        return result;
    ValueList arguments = lower_arguments(lowering, call, &provided);
    if (provided.is_located)
        add_location(lowering, &arguments, call->at);
    IrBuiltin builtin = IR_BUILTIN_COUNT;
    if (ir_builtin_find(provided.name, &builtin))
        return call_builtin(lowering, builtin, arguments, is_used);
    return call_function(lowering, library_declaration(provided.name), arguments, is_used);
}

Value call_by_name(Lowering *lowering, Decl *function, Expr *call, bool is_used)
{
    if (!is_users_own(function)) {
        Provided provided;
        Value result = {0};
        if (function->is_builtin &&
            intrinsic_expand_atomic(lowering, function->name, call, &result))
            return result;
        if (provided_find(function, call, is_used, &provided))
            return call_provided(lowering, provided, call, is_used);
    }
    check_available(lowering, function);
    return call_function(lowering, function, lower_arguments(lowering, call, NULL), is_used);
}

static Value call_through_pointer(Lowering *lowering, Expr *call, bool is_used)
{
    Type *type = call->call.callee->type->base;
    IrExpr *callee = lower_value(lowering, call->call.callee);
    IrExprList arguments = passed(lowering, type, NULL, lower_arguments(lowering, call, NULL));
    IrExpr *result = result_if(lowering, lower_type(type->base), is_used);
    IrStmt *stmt = ir_emit(&lowering->out, IR_CALL);
    stmt->target = ir_copy_expr(result);
    stmt->value = callee;
    stmt->arguments = arguments;
    stmt->call.result = lower_type(type->base);
    return (Value){result, type->base};
}

IrExpr *lower_call(Lowering *lowering, Expr *call, bool is_used)
{
    Value result = expr_called_function(call) ? variant_lower_call(lowering, call, is_used)
                                              : call_through_pointer(lowering, call, is_used);
    if (is_used && !result.ir)
        lower_fail(lowering, call->at,
                   "this call has no value on the device; is a header missing?");
    return is_used ? lower_convert(lowering, result, call->type) : NULL;
}

void call_forward(Lowering *lowering, Decl *function)
{
    Location at = lowering->body->reach->at;
    Type *result = function->type->base;
    Expr *call = NEW(Expr, EXPR_CALL, at, .type = result,
                     .call.callee = make_value(make_name(function, at)));
    TypeList types = function->type->function.parameters;
    for (size_t i = 0; i < types.count; i++) {
        Decl *parameter = NEW(Decl, DECL_VARIABLE, "argument", at, .type = types.items[i]);
        lower_bind(lowering, parameter, ir_variable(lowering->body->function->parameters.items[i]));
        LIST_PUSH(call->call.arguments, make_value(make_name(parameter, at)));
    }
    IrExpr *value = lower_value(lowering, call);
    ir_emit(&lowering->out, IR_RETURN)->value = value;
}
