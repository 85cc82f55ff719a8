/* What the parts of the splicer share. A function named `write_` adds lines to the open block. */
#pragma once

#include "base/arena.h"
#include "splice/splice.h"
#include "splice/writer.h"

typedef struct {
    const PlanTemporary *temporary;
    int depth; /* Of its block. */
} Declared;

typedef struct {
    Writer writer;
    LIST(Declared) declared; /* The construct's temporaries that are in scope. */
    int name_count;
} Splicer;

/* The storage of a list item, as C expressions that have no side effects. */
typedef struct {
    const char *lower, *length, *stride;
    const char *element; /* An lvalue of the type that one step passes over. */
} Dimension;

typedef struct {
    const char *base; /* What the dimensions subscript, or the item itself. */
    const char *begin;
    LIST(Dimension) dimensions;
} Place;

/* splice.c */

void write_host_code(Splicer *splicer, const HostCode *code);
const char *splicer_name(Splicer *splicer, const char *role);
const char *splicer_literal(const char *text);

/* items.c */

/* Declares the item's temporaries, unless they are in scope. */
Place write_place(Splicer *splicer, const PlanItem *item);
/* Opens a loop for each iterator. */
void write_iterators(Splicer *splicer, PlanIteratorList iterators);
/* Closes blocks in which there may be temporaries. */
void items_close_to(Splicer *splicer, int depth);
/* Whether the number of items is known only at run time, so that they go into `ompicc_list`. */
bool items_need_list(const PlanConstruct *construct);
/* Fills `ompicc_items` or `ompicc_list`. */
void write_items(Splicer *splicer, const PlanConstruct *construct);

/* construct.c */

void write_construct(Splicer *splicer, const PlanConstruct *construct);

/* layout.c */

const char *layout_assertion(const PlanLayout *layout);

/* image.c and markers.c */

void write_image(FILE *out, const Plan *plan, const Image *image);
/* Defines `ompicc_needs`, for the image. */
void write_markers(FILE *out, const IrUnit *ir);
/* The functions that have a marker. */
IrFunctionList markers_exported_functions(const IrUnit *ir);
