/* The mappers that the file declares. */
#pragma once

#include "openmp/directive.h"

void mapper_declare(Directive *directive);
/* Returns the mapper for a record at a directive, or NULL. `name` is NULL for the default one,
 * which a record also has if one of its members does. */
const Mapper *mapper_find(const Pragma *place, const char *name, Type *type);
/* The members of a record that have a default mapper, with those of its anonymous members. */
ItemList mapper_members(const Pragma *place, const Item *record);
