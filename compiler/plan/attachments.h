/* Lets a region reach sections that a data construct mapped through a struct's pointer. */
#pragma once

#include "openmp/uses.h"
#include "plan/plan.h"

typedef struct {
    const Plan *plan;
    Table mapped_places; /* The variables and pointees that data constructs map a part of. */
    Table by_variable;   /* An ItemList of the sections behind each record variable's members. */
} Attachments;

Attachments attachments_find(const Plan *plan);
void attachments_add(const Attachments *attachments, DeviceConstruct *region, const Uses *uses);
