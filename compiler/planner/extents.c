/* The `n` of `double a[n]` may have changed since the declaration, so the host cannot evaluate it
 * again. It measures instead, with `sizeof`, some variable or typedef that has the type. */
#include "planner/extents.h"

#include "ast/walk.h"
#include "base/arena.h"
#include "base/table.h"
#include "openmp/item.h"

typedef struct {
    const Pragma *place;
    Table captures; /* By extent. */
} Measurer;

static void measure(Walker *walker, Decl *decl)
{
    Measurer *measurer = walker->context;
    if (!decl->name || !type_is_variably_modified(decl->type) ||
        pragma_lookup(measurer->place, decl->name) != decl)
        return;
    const char *object = decl->kind == DECL_TYPEDEF ? arena_format("(*(%s *)0)", decl->name)
                                                    : variable_spelling(decl);
    for (Type *type = decl->type; type->kind == TYPE_POINTER || type->kind == TYPE_ARRAY;
         type = type->base) {
        const char *element = arena_format("%s[0]", object);
        Extent *extent = type->kind == TYPE_ARRAY ? type->array.extent : NULL;
        if (extent && !table_get(&measurer->captures, extent)) {
            const char *length =
                arena_format("(sizeof %s ? sizeof %s / sizeof %s : 0)", element, object, element);
            table_put(&measurer->captures, extent,
                      NEW(Capture, .kind = CAPTURE_EXTENT, .array = type, .extent = length));
        }
        object = element;
    }
}

void extents_capture(DeviceConstruct *region, ExtentList extents)
{
    if (extents.count == 0)
        return;
    const FunctionDefinition *definition = region->function->definition;
    Measurer measurer = {.place = &region->directive->pragma};
    Walker walker = {.decl = measure, .context = &measurer};
    FOR_EACH (parameter, definition->parameters)
        measure(&walker, *parameter);
    walk_stmt(&walker, definition->body);

    FOR_EACH (extent, extents) {
        const Capture *capture = table_get(&measurer.captures, *extent);
        if (capture)
            LIST_PUSH(region->captures, *capture);
        else
            error_at(region->directive->at,
                     "this region uses a variable-length array type that no name in scope has; "
                     "give the type a typedef");
    }
}
