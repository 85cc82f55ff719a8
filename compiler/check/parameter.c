/* The parameters of a function declarator. They keep their scope, which a definition's body takes
 * up again. */
#include "ast/walk.h"
#include "base/arena.h"
#include "check/declaration.h"
#include "check/scope.h"

Parameters *parameters_begin(Checker *checker)
{
    scope_open(checker);
    return NEW(Parameters, .scope = checker->context.scope);
}

/* C11 6.7.6.3p7 */
static void adjust_array(Decl *parameter, const Declarator *declarator)
{
    const Type *array = parameter->type;
    unsigned qualifiers =
        declarator->derivations.count ? declarator->derivations.items[0].qualifiers : 0;
    parameter->type = type_qualified(type_pointer(array->base), qualifiers);
    ExtentList *extents = &parameter->extents;
    if (extents->count && LIST_LAST(*extents) == array->array.extent &&
        !expr_has_side_effects(array->array.extent->length))
        extents->count--;
}

static Decl *new_parameter(Checker *checker, Specifiers *specifiers, Declarator *declarator)
{
    TypeName name = check_declarator(checker, specifiers, declarator);
    Decl *parameter = declarator_decl(checker, DECL_VARIABLE, specifiers, declarator, name);
    parameter->is_parameter = parameter->is_defined = true;
    if (name.type->kind == TYPE_ARRAY)
        adjust_array(parameter, declarator);
    else if (name.type->kind == TYPE_FUNCTION)
        parameter->type = type_pointer(name.type);
    return parameter;
}

Parameters *parameters_add(Checker *checker, Parameters *parameters, Specifiers *specifiers,
                           Declarator *declarator)
{
    Decl *parameter = new_parameter(checker, specifiers, declarator);
    parameters->has_prototype = true;
    if (parameter->type->kind == TYPE_VOID && !parameter->name && !parameters->decls.count)
        return parameters;
    if (parameter->type->kind == TYPE_VOID)
        parameter->type =
            type_invalid(check_problem(checker, parameter->at, "a parameter cannot be void"));
    if (parameter->name)
        scope_bind(checker, parameters->scope, SPACE_ORDINARY, parameter->name, parameter);
    LIST_PUSH(parameters->decls, parameter);
    return parameters;
}

Parameters *parameters_add_name(Checker *checker, Parameters *parameters, Site site,
                                const char *name)
{
    Specifiers implicit_int = {.site = site, .type = type_basic(TYPE_INT)};
    parameters_add(checker, parameters, &implicit_int, declarator_new(name, site));
    parameters->has_prototype = false;
    return parameters;
}

Parameters *parameters_finish(Checker *checker, Parameters *parameters, bool is_variadic)
{
    scope_close(checker);
    parameters->is_variadic = is_variadic;
    parameters->has_prototype |= is_variadic;
    return parameters;
}

void parameters_redeclare(Checker *checker, Specifiers *specifiers, Declarator *declarator)
{
    Decl *listed = scope_find_innermost(checker, SPACE_ORDINARY, declarator->name);
    if (listed && listed->is_parameter)
        *listed = *new_parameter(checker, specifiers, declarator);
    else
        check_problem(checker, declarator->name_site.at, "'%s' is not a parameter",
                      declarator->name);
}

Type *parameters_function_type(const Parameters *parameters, Type *result)
{
    Type *type = NEW(Type, .kind = TYPE_FUNCTION, .base = type_unqualified(result),
                     .function = {.is_variadic = parameters->is_variadic,
                                  .has_prototype = parameters->has_prototype});
    for (size_t i = 0; parameters->has_prototype && i < parameters->decls.count; i++)
        LIST_PUSH(type->function.parameters, type_unqualified(parameters->decls.items[i]->type));
    return type;
}
