/* A function that device code names is device code, and so is what the initializer of a device
 * variable names.
 *
 * OpenMP gives no meaning to a device function's use of a global that no directive declares. A
 * device copy made at start-up would silently miss what the host stores later, so such a variable
 * is treated as `link`, and the regions that reach it map it. */
#include "plan/symbols.h"

#include "ast/constant.h"
#include "base/arena.h"
#include "openmp/analyze.h"
#include "parse/parse.h"
#include "plan/linked.h"
#include "plan/unchanged.h"

static Table uses_by_symbol, implicit_symbols;

static const Uses *uses_of_symbol(Decl *decl)
{
    Uses *uses = table_get(&uses_by_symbol, decl);
    if (uses)
        return uses;
    uses = arena_alloc(sizeof *uses);
    table_put(&uses_by_symbol, decl, uses);
    if (decl->kind == DECL_VARIABLE) {
        *uses = uses_of_initializer(decl->initializer);
    } else if (parse_function_body(decl)) {
        analyze_function(decl, true);
        *uses = uses_of_function(decl);
    }
    return uses;
}

/* A search of all that some code reaches, kept in a list so that long chains need no stack. */
typedef struct {
    DeclList reached;
    Table is_reached;
} Search;

static void reach(Search *search, Decl *decl)
{
    if (table_get(&search->is_reached, decl))
        return;
    table_put(&search->is_reached, decl, decl);
    LIST_PUSH(search->reached, decl);
}

static void mark_implicit(Decl *decl, DeclareTargetKind kind)
{
    DeclareTargetKind earlier = declare_target_of(decl).kind;
    bool is_revised = earlier == DECLARE_TARGET_LINK && table_get(&implicit_symbols, decl);
    if (earlier != DECLARE_TARGET_NONE && !is_revised)
        return;
    declare_target_set(decl, (DeclareTarget){kind, KEYWORD_ANY, .at = decl->at});
    table_put(&implicit_symbols, decl, decl);
}

/* What the variable's initializer takes the addresses of: strings, functions and objects. */
static ExprList addressed_by(const Decl *variable)
{
    ExprList targets = {0};
    Constant value;
    if (variable->initializer)
        FOR_EACH (item, variable->initializer->items)
            if (item->type->kind == TYPE_POINTER && constant_evaluate(item->value, &value) &&
                value.kind == CONSTANT_ADDRESS)
                LIST_PUSH(targets, (Expr *)value.base);
    return targets;
}

static bool may_change(const Decl *variable)
{
    return variable->kind == DECL_VARIABLE && variable->is_defined && !variable->function &&
           variable->storage == STORAGE_STATIC && !declare_is_threadprivate(variable) &&
           !(type_qualifiers(variable->type) & QUALIFIER_CONST);
}

/* Whether the host may change the variable or what it points at, and a copy of its bytes would
 * serve the device. That needs each address in it to be of a variable that can be mapped too. */
static bool follows_host(const Decl *variable)
{
    ExprList targets = addressed_by(variable);
    if (targets.count == 0)
        return may_change(variable);
    FOR_EACH (target, targets)
        if ((*target)->kind != EXPR_NAME || !may_change((*target)->decl) ||
            addressed_by((*target)->decl).count > 0)
            return false;
    return type_size(variable->type) <= LINKED_ARRAY_BYTES;
}

static void reach_variable(Search *search, const Decl *user, const Use *use, bool can_be_mapped)
{
    Decl *variable = use->variable;
    if (variable->function || (variable->in_system_header && !variable->is_defined &&
                               declare_target_of(variable).kind == DECLARE_TARGET_NONE))
        return;
    reach(search, variable);
    if (declare_is_groupprivate(variable))
        error_at(use->at,
                 "only a target region's own text can use the 'groupprivate' variable '%s'; pass "
                 "its address",
                 variable->name);

    bool needs_fixed_address =
        use->is_in_static_initializer ||
        (user->kind == DECL_VARIABLE && declare_target_of(user).kind != DECLARE_TARGET_LINK);
    if (needs_fixed_address || !follows_host(variable)) {
        mark_implicit(variable, DECLARE_TARGET_ENTER);
    } else if (declare_target_of(variable).kind == DECLARE_TARGET_NONE) {
        mark_implicit(variable, can_be_mapped ? DECLARE_TARGET_LINK : DECLARE_TARGET_ENTER);
        if (!can_be_mapped)
            warning_at(use->at,
                       "'%s' is used on the device but is in no 'declare target' directive, so the "
                       "device keeps its initial value",
                       variable->name);
    }
}

static void complete(Search *search, bool can_be_mapped)
{
    for (size_t i = 0; i < search->reached.count; i++) {
        Decl *decl = search->reached.items[i];
        DeclareTarget target = declare_target_of(decl);
        if (target.device_type == KEYWORD_HOST ||
            (target.kind == DECLARE_TARGET_LINK && !table_get(&implicit_symbols, decl)))
            continue;
        if (decl->kind == DECL_FUNCTION)
            mark_implicit(decl, DECLARE_TARGET_ENTER);
        const Uses *uses = uses_of_symbol(decl);
        FOR_EACH (function, uses->functions)
            reach(search, *function);
        FOR_EACH (use, uses->variables)
            reach_variable(search, decl, *use, can_be_mapped);
    }
}

/* A constant table of strings, functions or other constants is of no use as a copy of the host's
 * bytes. A record's function is left alone if nothing could call it, for it may be host code. */
static bool is_table_of_constants(const Decl *variable, const Uses *of_region)
{
    if (variable->storage != STORAGE_STATIC || !(type_qualifiers(variable->type) & QUALIFIER_CONST))
        return false;
    bool may_call = of_region->has_function_pointers ||
                    type_innermost_element(variable->type)->kind == TYPE_POINTER;
    ExprList targets = addressed_by(variable);
    FOR_EACH (target, targets) {
        const Type *type = (*target)->type;
        if (type->kind == TYPE_FUNCTION
                ? !may_call
                : (*target)->kind != EXPR_STRING && !(type_qualifiers(type) & QUALIFIER_CONST))
            return false;
    }
    return targets.count > 0;
}

/* `static const char *names[]` is the usual spelling of such a table, and lacks the second const.
 */
static void add_missing_const(Decl *variable)
{
    static Table judged;
    if (variable->storage != STORAGE_STATIC || variable->type->kind != TYPE_ARRAY ||
        type_qualifiers(variable->type) & QUALIFIER_CONST || table_get(&judged, variable) ||
        declare_target_of(variable).kind != DECLARE_TARGET_NONE ||
        declare_is_threadprivate(variable))
        return;
    table_put(&judged, variable, variable);
    ExprList targets = addressed_by(variable);
    FOR_EACH (target, targets)
        if ((*target)->kind != EXPR_STRING)
            return;
    if (targets.count && unchanged_variable(variable))
        variable->type = type_qualified(variable->type, QUALIFIER_CONST);
}

static void reach_from_region(Search *search, const Uses *uses)
{
    FOR_EACH (function, uses->functions)
        reach(search, *function);
    FOR_EACH (use, uses->variables) {
        Decl *variable = (*use)->variable;
        add_missing_const(variable);
        if (is_table_of_constants(variable, uses))
            mark_implicit(variable, DECLARE_TARGET_ENTER);
        if (declare_target_of(variable).kind != DECLARE_TARGET_NONE)
            reach(search, variable);
    }
}

static void list_symbols(Plan *plan, const Unit *unit)
{
    FOR_EACH (cursor, unit->decls) {
        Decl *decl = *cursor;
        DeviceSymbol symbol = {decl, declare_target_of(decl), decl->is_defined,
                               table_get(&implicit_symbols, decl) != NULL};
        if (symbol.target.kind == DECLARE_TARGET_NONE || symbol.target.device_type == KEYWORD_HOST)
            continue;
        if (decl->kind == DECL_VARIABLE)
            LIST_PUSH(plan->variables, symbol);
        else if (decl->definition)
            LIST_PUSH(plan->functions, symbol);
    }
}

void symbols_find(Plan *plan, const Unit *unit, const Uses *of_regions)
{
    Search from_regions = {0}, from_declared = {0};
    for (size_t i = 0; i < plan->regions.count; i++)
        reach_from_region(&from_regions, &of_regions[i]);
    complete(&from_regions, true);
    FOR_EACH (decl, unit->decls)
        if (declare_target_of(*decl).kind != DECLARE_TARGET_NONE)
            reach(&from_declared, *decl);
    complete(&from_declared, false);
    list_symbols(plan, unit);
}

DeclList symbols_linked(const Plan *plan, const Uses *of_region)
{
    DeclList linked = {0};
    bool has_links = false;
    FOR_EACH (variable, plan->variables)
        has_links |= variable->target.kind == DECLARE_TARGET_LINK;
    if (!has_links)
        return linked;

    Search search = {0};
    reach_from_region(&search, of_region);
    complete(&search, true);
    FOR_EACH (decl, search.reached)
        if (declare_target_of(*decl).kind == DECLARE_TARGET_LINK && !(*decl)->function)
            LIST_PUSH(linked, *decl);
    return linked;
}
