/* OpenMP 5.2, section 5.8.1: a clause of the `target` construct decides for the variables that it
 * names, `defaultmap` for the rest, and failing that a scalar is copied, a pointer is translated
 * and anything else is mapped. */
#include "planner/captures.h"

#include "openmp/sharing.h"
#include "planner/attachments.h"
#include "planner/extents.h"
#include "planner/linked.h"
#include "planner/maps.h"
#include "planner/members.h"

/* The device library has its own. */
static bool is_standard_stream(const Decl *variable)
{
    return variable->in_system_header &&
           library_name_has(variable->name, LIBRARY_IS_STANDARD_INPUT | LIBRARY_IS_STANDARD_OUTPUT |
                                                LIBRARY_IS_STANDARD_ERROR);
}

/* Whether the name means a `declare target` variable at the region, and not a thread's copy of it.
 */
static bool is_declared(const Directive *target, const Decl *variable)
{
    return declare_target_of(variable).kind != DECLARE_TARGET_NONE &&
           !sharing_is_private_on_host(target, variable);
}

static CaptureKind firstprivate_kind(const Use *use)
{
    const Type *type = use->variable->type;
    if (!type_is_scalar(type) || type->kind == TYPE_COMPLEX || type_size(type) > 8 ||
        use->needs_one_copy)
        return CAPTURE_COPY;
    return type->kind == TYPE_POINTER ? CAPTURE_DEVICE_POINTER : CAPTURE_VALUE;
}

static CaptureKind map_implicitly(DeviceConstruct *region, const Use *use, Keyword type)
{
    Decl *variable = use->variable;
    if (!type_is_complete(variable->type) && !type_is_variable_length(variable->type))
        error_at(use->at, "the size of '%s' is not known here; map a section, as in %s[0:n]",
                 variable->name, variable->name);
    maps_add_implicit(region, variable, type);
    return CAPTURE_MAPPED;
}

static CaptureKind kind_by_default(DeviceConstruct *region, const Use *use, Keyword rule)
{
    const Decl *variable = use->variable;
    if (rule == KEYWORD_NONE)
        error_at(use->at, "'%s' is in no clause of a 'target' construct with defaultmap(none)",
                 variable->name);
    if (rule == KEYWORD_FIRSTPRIVATE || rule == KEYWORD_NONE)
        return firstprivate_kind(use);
    if (rule != KEYWORD_DEFAULT)
        return map_implicitly(region, use, rule);
    /* The host cannot name a static local from outside its function, to give it a device copy. */
    if (!type_is_scalar(variable->type) || is_declared(region->directive, variable))
        return map_implicitly(region, use, KEYWORD_TOFROM);
    return variable->type->kind == TYPE_POINTER ? CAPTURE_POINTER : firstprivate_kind(use);
}

/* Returns false for a variable that the clauses of `target` say nothing of. */
static bool kind_by_clause(const DeviceConstruct *region, const Use *use, CaptureKind *kind)
{
    const Directive *target = region->directive;
    const Decl *variable = use->variable;
    const Item *on_device = directive_item(target, CLAUSE_HAS_DEVICE_ADDR, variable);
    bool is_pointer = variable->type->kind == TYPE_POINTER;
    if (directive_item(target, CLAUSE_IS_DEVICE_PTR, variable))
        *kind = is_pointer ? CAPTURE_DEVICE_POINTER : CAPTURE_DEVICE_ADDRESS;
    else if (on_device)
        *kind = is_pointer && on_device->base_pointer.expr ? CAPTURE_DEVICE_POINTER
                                                           : CAPTURE_DEVICE_ADDRESS;
    else if (maps_find_inside(region, variable))
        *kind = CAPTURE_MAPPED;
    else if (maps_find_behind(region, variable))
        *kind = CAPTURE_POINTER;
    else if (directive_item(target, CLAUSE_FIRSTPRIVATE, variable))
        *kind = firstprivate_kind(use);
    else
        return false;
    return true;
}

static bool is_private(const Directive *target, const Decl *variable)
{
    return directive_item(target, CLAUSE_PRIVATE, variable) ||
           directive_item(target, CLAUSE_USES_ALLOCATORS, variable);
}

static void capture(DeviceConstruct *region, const Use *use)
{
    const Directive *target = region->directive;
    Decl *variable = use->variable;
    bool is_device_global =
        is_declared(target, variable) &&
        (type_qualifiers(variable->type) & QUALIFIER_CONST ||
         (!variable->function && !directive_item(target, CLAUSE_FIRSTPRIVATE, variable)));
    if (is_private(target, variable)) {
        LIST_PUSH(region->privates, variable);
        return;
    }
    if (is_device_global || is_standard_stream(variable))
        return;

    CaptureKind kind;
    if (!kind_by_clause(region, use, &kind)) {
        Keyword rule = sharing_on_target(target, variable);
        if (rule == KEYWORD_PRIVATE) {
            LIST_PUSH(region->privates, variable);
            return;
        }
        kind = kind_by_default(region, use, rule);
    }
    LIST_PUSH(region->captures, (Capture){.kind = kind,
                                          .variable = variable,
                                          .is_written = use->is_assigned || use->is_address_taken});
}

void captures_decide(DeviceConstruct *region, const Uses *uses, DeclList linked)
{
    FOR_EACH (use, uses->variables)
        capture(region, *use);
    FOR_EACH (variable, uses->privatized)
        if (!table_get(&uses->by_variable, *variable))
            LIST_PUSH(region->privates, *variable);
    FOR_EACH (variable, linked)
        linked_add(region, *variable);
    members_add_used(region);
    attachments_add_followed(region);

    /* The list of maps no longer moves. */
    FOR_EACH (each, region->captures)
        if (each->kind == CAPTURE_MAPPED || each->kind == CAPTURE_POINTER)
            each->map = each->kind == CAPTURE_MAPPED ? maps_find_inside(region, each->variable)
                                                     : maps_find_behind(region, each->variable);
    extents_capture(region, uses->extents);
}
