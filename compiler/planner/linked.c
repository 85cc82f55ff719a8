#include "planner/linked.h"

#include "openmp/mapper.h"
#include "planner/maps.h"

void linked_add(DeviceConstruct *region, Decl *variable)
{
    const Pragma *pragma = &region->directive->pragma;
    if (!maps_find_inside(region, variable) && pragma_lookup(pragma, variable->name) == variable &&
        mapper_find(pragma, NULL, type_innermost_element(variable->type)))
        maps_add_implicit(region, variable, KEYWORD_TOFROM);
}
