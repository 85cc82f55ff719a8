/* What the parts of the splicer share. A function named `splice_` writes the replacement of a
 * directive's statement; one named `write_` adds lines to the block that is open. */
#pragma once

#include "base/arena.h"
#include "splice/splice.h"
#include "splice/writer.h"

/* The target region whose host version is being written. */
typedef struct {
    const DeviceConstruct *construct;
    bool keeps_teams; /* Otherwise it runs as one team, without `teams` and `distribute`. */
    /* A function that it calls may have a `loop` that wants a team's threads. */
    bool may_call_loop;
} HostRegion;

typedef struct {
    Writer writer;
    const Plan *plan;
    Table region_entries;     /* From a region to its place in the plan's list. */
    const HostRegion *region; /* NULL outside one. */
    bool has_orphaned_loop;   /* Some device function has a `loop` in no other construct. */
    Table hoisted;  /* From an expression in a clause to the temporary that holds its value. */
    int name_count; /* Numbers the temporaries. */
} Splicer;

/* The storage of a list item, as C expressions that have no side effects. */
typedef struct {
    const char *lower, *length, *stride;
    const char *element; /* An lvalue of the type that one step passes over. */
} Dimension;

typedef struct {
    const char *base;    /* What the dimensions subscript, or the item itself. */
    const char *pointer; /* The base pointer, or NULL. */
    const char *begin;
    LIST(Dimension) dimensions;
} Place;

/* splice.c */

/* Copies the statement of the line that `stmt` is on, with the directives in it replaced. */
void splice_body(Splicer *splicer, Stmt *stmt);
/* Copies the text from `begin` to `end`, with the directives in `stmt` replaced. */
void splice_text(Splicer *splicer, Stmt *stmt, const char *begin, const char *end);
const char *splicer_name(Splicer *splicer, const char *role);
const char *splicer_literal(const char *text);

/* edits.c */

HostEditList edits_collect(Unit *unit, const Plan *plan);
/* The pointer through which a `use_device_addr` block reaches the variable. */
const char *edits_device_alias(const Decl *variable);
/* Whether `use_device_addr` or `use_device_ptr` redirects the item's variable, and not its value.
 */
bool edits_needs_alias(const Clause *clause, const Item *item);
/* For an item of `use_device_addr` behind a pointer in memory, the name of the variable that holds
 * that pointer's address and its device value. NULL for any other. */
const char *edits_pointer_view(const Clause *clause, const Item *item);
/* The variable as host code under `directive` must spell it. */
const char *edits_spelling(const Directive *directive, const Decl *variable);

/* items.c */

/* Evaluates the parts of the item that have side effects. */
Place write_place(Splicer *splicer, const Item *item);
/* Opens a loop for each iterator. */
void write_iterators(Splicer *splicer, IteratorList iterators);
/* Whether the number of items is known only at run time, so that they go into `ompicc_list`. */
bool items_need_list(const DeviceConstruct *construct);
/* Fills `ompicc_items` or `ompicc_list`. */
void write_items(Splicer *splicer, const DeviceConstruct *construct);

/* construct.c */

void splice_target(Splicer *splicer, const DeviceConstruct *region);
void splice_target_data(Splicer *splicer, const DeviceConstruct *construct);
void splice_data_motion(Splicer *splicer, const DeviceConstruct *construct);
void splice_dispatch(Splicer *splicer, Stmt *stmt);
void splice_interop(Splicer *splicer, const Directive *directive);
/* Whether any of the unit's constructs becomes a task. */
bool constructs_defer(const Plan *plan);

/* host_version.c */

void write_host_version(Splicer *splicer, const DeviceConstruct *region);
/* Opens blocks in which the variables are private. Those in `copied` keep their values. */
void write_private_copies(Splicer *splicer, DeclList fresh, DeclList copied);

/* host_directive.c */

/* Writes a line as the host compiler can take it. A `target` leaf is passed over. */
void splice_host_directive(Splicer *splicer, Stmt *stmt);

/* transform.c */

void splice_transformation(Splicer *splicer, Stmt *stmt);

/* layout.c */

/* For the records that only the region's function can name. */
void write_local_layouts(Splicer *splicer, const DeviceConstruct *region);
void write_file_layouts(FILE *out, const Plan *plan);

/* image.c and markers.c */

void write_image(FILE *out, const Unit *unit, const Plan *plan, const Image *image);
/* Defines `ompicc_needs`, for the image. */
void write_markers(FILE *out, const IrUnit *ir);
/* The functions that have a marker. */
IrFunctionList markers_exported_functions(const IrUnit *ir);
