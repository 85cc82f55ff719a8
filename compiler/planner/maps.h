/* Builds the list of storage that a device construct maps. */
#pragma once

#include "planner/decisions.h"

/* Adds the items of the construct's `map`, `to` and `from` clauses. */
void maps_add_explicit(DeviceConstruct *construct);
/* Adds a whole variable that no clause maps. `type` may be PRESENT. */
void maps_add_implicit(DeviceConstruct *region, Decl *variable, Keyword type);
/* Adds `pointer[:0]`, which moves no data and attaches the pointer to what is present. */
void maps_add_attachment(DeviceConstruct *region, const Item *pointer);
/* Adds a map, by the default mapper of its type if there is one. */
void maps_add(DeviceConstruct *construct, Map map);

/* The first map of storage in the variable itself, or NULL. */
const Map *maps_find_inside(const DeviceConstruct *construct, const Decl *variable);
/* The first map of storage that the variable points at, or NULL. */
const Map *maps_find_behind(const DeviceConstruct *construct, const Decl *pointer);
